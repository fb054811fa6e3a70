/* Recognising a frames CSV, and reading its rows. */
#include "formats/replay/frames_csv_parts.h"

#include "base/encoding.h"
#include "base/number.h"
#include "formats/replay/formats.h"
#include "formats/replay/header.h"

#include <stdio.h>
#include <string.h>

static const char magic[] = "ticktrace frames";

struct frames_reader {
    struct csv csv;
    int32_t places[CELL_COUNT]; /* in the table, or -1 */
    int32_t event_place;
    struct claim unfinished; /* the start and splits seen since the last `finish` event */
    struct capture *out;
    struct recording *rec;
};

static bool begins_with_number(const char *text)
{
    text = text ? text + strspn(text, "\r\n ") : "";
    return is_digit(text[*text == '-']);
}

static bool detect_frames(const struct input *head)
{
    char preview[STREAM_HEAD_BYTES + 1];
    const bool is_text = text_preview(head->bytes, head->size, preview, sizeof preview);
    char *rest = NULL;
    for (char *line = strtok_r(preview, "\r\n", &rest); line;
         line = strtok_r(NULL, "\r\n", &rest)) {
        const char *start = line + strspn(line, " \t\",;|?");
        const bool is_comment = *start == '#';
        if (is_comment) {
            start += strspn(start, "# ");
            if (starts_with_nocase(start, magic) &&
                strspn(start + strlen(magic), " 0123456789") > 1)
                return true;
            if (starts_with_nocase(start, "ticktrace events"))
                return false;
        }
        /* A header row that is commented out counts only if numbers follow it. ticktrace's own
         * results in CSV also have the columns x, y and z, and are told apart by `kind` and
         * `schema`. */
        if (csv_line_has_cell(start, "x") && csv_line_has_cell(start, "y") &&
            csv_line_has_cell(start, "z") && (!is_comment || begins_with_number(rest)))
            return is_text &&
                   !(csv_line_has_cell(start, "kind") && csv_line_has_cell(start, "schema"));
    }
    return false;
}

static bool is_header(const struct csv *csv)
{
    return csv_column(csv, "x") >= 0 && csv_column(csv, "y") >= 0 && csv_column(csv, "z") >= 0;
}

static bool read_version(const struct csv *csv, struct capture *out, struct error *err)
{
    int64_t version = 1;
    for (size_t i = 0; i < csv->keys.count; i++) {
        const char *name = csv->keys.items[i].name;
        int64_t stated = 0;
        if (starts_with_nocase(name, magic) && name[strlen(magic)] == ' ' &&
            parse_integer(name + strlen(magic) + 1, 0, INT32_MAX, &stated))
            version = stated;
    }
    return accept_version(out, version, 1, 1, err);
}

static bool find_columns(struct frames_reader *reader, struct error *err)
{
    for (size_t i = 0; i < CELL_COUNT; i++)
        if (!csv_unique_column(&reader->csv, frames_columns[i].name, &reader->places[i], err))
            return false;
    return csv_unique_column(&reader->csv, "event", &reader->event_place, err);
}

/* A column of the player's state that is empty in the first row was not recorded. */
static uint32_t recorded_columns(const struct frames_reader *reader)
{
    uint32_t columns = 0;
    for (size_t i = 0; i < CELL_COUNT; i++)
        if (frames_columns[i].is_input ? reader->places[i] >= 0
                                       : *csv_text(&reader->csv, reader->places[i]) != '\0')
            columns |= frames_columns[i].columns;
    return columns;
}

static bool read_cell(struct frames_reader *reader, enum frames_cell cell, double *value,
                      struct error *err)
{
    const struct frames_column *column = &frames_columns[cell];
    struct csv *csv = &reader->csv;
    const int32_t place = reader->places[cell];
    const bool is_empty = !*csv_text(csv, place);
    if (column->columns && !(reader->rec->columns & column->columns))
        return is_empty ||
               csv_fail(csv, place, "is in a column that the first row left empty", err);
    if (is_empty && column->is_input)
        return true;
    if (column->is_whole) {
        int64_t number = 0;
        const bool read =
            csv_integer(csv, place, (int64_t)column->min, (int64_t)column->max, &number, err);
        *value = (double)number;
        return read;
    }
    if (!csv_number(csv, place, value, err))
        return false;
    if (*value >= column->min && *value <= column->max)
        return true;
    char fault[96];
    snprintf(fault, sizeof fault, "is past the limit for %s, which is from %.0f to %.0f",
             column->name, column->min, column->max);
    return csv_fail(csv, place, fault, err);
}

static bool read_frame(struct frames_reader *reader, struct frame *frame, struct error *err)
{
    double values[CELL_COUNT] = {0};
    for (enum frames_cell cell = 0; cell < CELL_COUNT; cell++)
        if (reader->places[cell] >= 0 && !read_cell(reader, cell, &values[cell], err))
            return false;
    *frame = (struct frame){.x = (float)values[CELL_X],
                            .y = (float)values[CELL_Y],
                            .z = (float)values[CELL_Z],
                            .pitch = (float)values[CELL_PITCH],
                            .yaw = (float)values[CELL_YAW],
                            .forwardmove = (float)values[CELL_FORWARDMOVE],
                            .sidemove = (float)values[CELL_SIDEMOVE],
                            .hull_height = (float)values[CELL_HULL_HEIGHT],
                            .tick = (int32_t)values[CELL_TICK],
                            .server_tick = (int32_t)values[CELL_SERVER_TICK],
                            .buttons = (uint32_t)(int64_t)values[CELL_BUTTONS],
                            .flags = (uint32_t)(int64_t)values[CELL_FLAGS],
                            .movetype = (uint8_t)values[CELL_MOVETYPE]};
    const struct recording *rec = reader->rec;
    if (!rec->tick || rec->count == 0 || frame->tick > rec->tick[rec->count - 1])
        return true;
    char problem[96];
    snprintf(problem, sizeof problem, "does not come after the previous row's tick, %.16s",
             whole(rec->tick[rec->count - 1]).text);
    return csv_fail(&reader->csv, reader->places[CELL_TICK], problem, err);
}

static bool read_split(struct frames_reader *reader, struct text number, struct error *err)
{
    double value = 0;
    if (!parse_number(number.chars, number.length, &value) || value < 0 || value > INT32_MAX ||
        value != floor(value))
        return csv_fail(&reader->csv, reader->event_place,
                        "needs a whole number after 'split:', as in split:2", err);
    *LIST_ADD(&reader->out->arena, &reader->unfinished.splits) =
        (struct claim_split){ZONE_STAGE, (int32_t)value, (int64_t)reader->rec->count - 1, NAN};
    return true;
}

/* The event belongs to the frame that was just added. */
static bool read_event(struct frames_reader *reader, struct text name, struct error *err)
{
    struct recording *rec = reader->rec;
    struct arena *arena = &reader->out->arena;
    const size_t frame = rec->count - 1;
    const size_t prefix = strlen("split:");
    if (starts_with_nocase(name.chars, "split:"))
        return read_split(reader,
                          text_trim((struct text){name.chars + prefix, name.length - prefix}), err);
    if (text_equals_nocase(name, "teleport")) {
        rec->state[frame] |= STATE_TELEPORT;
    } else if (text_equals_nocase(name, "start")) {
        reader->unfinished = claim_of(NAN);
        reader->unfinished.start_frame = (int64_t)frame;
    } else if (text_equals_nocase(name, "finish")) {
        reader->unfinished.end_frame = (int64_t)frame;
        *LIST_ADD(arena, &rec->claims) = reader->unfinished;
        reader->unfinished = claim_of(NAN);
    } else {
        *LIST_ADD(arena, &rec->events) =
            (struct frame_event){frame, frames_decode_text(arena, name)};
    }
    return true;
}

static bool read_events(struct frames_reader *reader, struct error *err)
{
    for (const char *at = csv_text(&reader->csv, reader->event_place); *at; at += *at == '|') {
        const size_t length = strcspn(at, "|");
        const struct text name = text_trim((struct text){at, length});
        if (name.length > 0 && !read_event(reader, name, err))
            return false;
        at += length;
    }
    return true;
}

static bool read_rows(struct frames_reader *reader, struct error *err)
{
    struct recording *rec = reader->rec;
    while (csv_next(&reader->csv, err)) {
        if (rec->count == 0)
            rec->columns = recorded_columns(reader);
        struct frame frame;
        if (!read_frame(reader, &frame, err) || !recording_add(rec, &frame, err) ||
            !read_events(reader, err))
            return false;
    }
    /* Ticks that merely number the frames say nothing, and timing is quicker without them. */
    if (rec->tick && rec->tick[0] == 0 && (size_t)rec->tick[rec->count - 1] == rec->count - 1)
        recording_drop_columns(rec, COLUMN_TICK);
    return err->code == ERROR_NONE;
}

static bool read_frames(const struct input *file, struct capture *out, struct error *err)
{
    struct frames_reader reader = {
        .unfinished = claim_of(NAN), .out = out, .rec = capture_add_recording(out)};
    const bool read = csv_open(&reader.csv, file, is_header, "the columns x, y and z", err) &&
                      read_version(&reader.csv, out, err) && find_columns(&reader, err) &&
                      read_rows(&reader, err) &&
                      frames_read_keys(&reader.csv, out, reader.rec, err) &&
                      frames_read_claim_keys(&reader.csv, &reader.unfinished, out, reader.rec, err);
    csv_close(&reader.csv);
    return read;
}

const struct replay_format frames_csv_reader = {
    .name = "frames-csv", .detect = detect_frames, .read = read_frames};
