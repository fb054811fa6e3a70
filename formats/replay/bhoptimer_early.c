/* bhoptimer's two forms from before it had a header. They hold frames, and no time. */
#include "formats/replay/bhoptimer.h"

#include "base/encoding.h"
#include "base/number.h"
#include "formats/replay/formats.h"
#include "formats/replay/frame_rules.h"
#include "formats/replay/header.h"
#include "formats/replay/packed.h"

static struct recording *add_early_recording(const struct input *file, const char *form,
                                             struct capture *out)
{
    struct recording *rec = capture_add_recording(out);
    rec->rules = "bhoptimer-legacy";
    rec->may_lack_finish = true;
    bhoptimer_read_path(file->name, out, rec);
    capture_add_fact(out, "form", form);
    return rec;
}

static bool detect_binary(const struct input *head)
{
    struct cursor in = cursor_over(head->bytes, head->size);
    int64_t count = 0;
    return bhoptimer_first_line(&in, "{V2}", &count);
}

static bool read_binary(const struct input *file, struct capture *out, struct error *err)
{
    struct cursor in = cursor_over(file->bytes, file->size);
    int64_t count = 0;
    bhoptimer_first_line(&in, "{V2}", &count);
    struct recording *rec = add_early_recording(file, "V2", out);
    return header_is_whole(&in, err) && check_count(count, "frame count", 0, err) &&
           packed_read(&in, PACKED_FLAGS, 0, (size_t)count, out, rec, err);
}

const struct replay_format bhoptimer_early_reader = {
    .name = "bhoptimer", .detect = detect_binary, .read = read_binary};

enum text_field { FIELD_X, FIELD_Y, FIELD_Z, FIELD_PITCH, FIELD_YAW, FIELD_BUTTONS, FIELD_COUNT };

/* Removes the text up to `separator` from `rest`, and returns it trimmed. */
static struct text take_until(struct text *rest, char separator)
{
    const char *end = memchr(rest->chars, separator, rest->length);
    const struct text part = {rest->chars, end ? (size_t)(end - rest->chars) : rest->length};
    const size_t used = part.length + (end != NULL);
    *rest = (struct text){rest->chars + used, rest->length - used};
    return text_trim(part);
}

/* Returns the first field that is not a usable number, with its place; or FIELD_COUNT. */
static size_t parse_line(struct text line, struct frame *frame, const char **place)
{
    double values[FIELD_COUNT];
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        *place = line.chars;
        const struct text field = i == FIELD_BUTTONS ? line : take_until(&line, '|');
        if (!parse_number(field.chars, field.length, &values[i]) ||
            fabs(values[i]) > (i == FIELD_BUTTONS ? UINT32_MAX : LIMIT_COORDINATE))
            return i;
    }
    *frame = (struct frame){.x = (float)values[FIELD_X],
                            .y = (float)values[FIELD_Y],
                            .z = (float)values[FIELD_Z],
                            .pitch = (float)values[FIELD_PITCH],
                            .yaw = (float)values[FIELD_YAW],
                            .buttons = (uint32_t)(int64_t)values[FIELD_BUTTONS]};
    return FIELD_COUNT;
}

static bool detect_text(const struct input *head)
{
    char preview[256];
    text_preview(head->bytes, head->size, preview, sizeof preview);
    struct text rest = text_trim((struct text){preview, strlen(preview)});
    struct frame frame;
    const char *place = NULL;
    return parse_line(take_until(&rest, '\n'), &frame, &place) == FIELD_COUNT;
}

static bool read_lines(struct text rest, struct recording *rec, struct error *err)
{
    static const char *const names[FIELD_COUNT] = {"x", "y", "z", "pitch", "yaw", "buttons"};
    for (size_t number = 1; rest.length > 0; number++) {
        const char *start = rest.chars;
        const struct text line = take_until(&rest, '\n');
        if (line.length == 0)
            continue;
        struct frame frame;
        const char *place = NULL;
        const size_t field = parse_line(line, &frame, &place);
        if (field == FIELD_COUNT) {
            if (!recording_add(rec, &frame, err))
                return false;
        } else if (rest.length == 0 && rest.chars[-1] != '\n') {
            rec->truncated = true;
        } else {
            return error_line(err, number, (size_t)(place - start) + 1,
                              "%s is missing or is not a usable number", names[field]);
        }
    }
    return true;
}

static bool read_text(const struct input *file, struct capture *out, struct error *err)
{
    struct recording *rec = add_early_recording(file, "text", out);
    rec->columns = choose_columns(out, COLUMN_PITCH | COLUMN_YAW | COLUMN_BUTTONS);
    struct buffer storage = {0};
    struct text text;
    const bool read =
        text_decode(file->bytes, file->size, &storage, &text, err) && read_lines(text, rec, err);
    buffer_free(&storage);
    return read;
}

const struct replay_format bhoptimer_text_reader = {
    .name = "bhoptimer", .detect = detect_text, .read = read_text};
