/* The replays of shavit's bhoptimer, versions 1 to 12. */
#include "formats/replay/bhoptimer.h"

#include "base/number.h"
#include "base/path.h"
#include "formats/replay/file_name.h"
#include "formats/replay/formats.h"
#include "formats/replay/header.h"
#include "formats/replay/packed.h"

enum {
    NEWEST_VERSION = 12,
    MAX_BONUSES = 8, /* the plugin has nine tracks: the main one and eight bonuses */
    MAX_STYLE = 255, /* a header stores the style in one byte */
    MAX_DIGITS = 12, /* of the first line's number, so that it cannot overflow */
};

/* The plugin saves some frames from before the start and after the finish, for its replay bots. */
struct frame_counts {
    size_t before, run, after;
};

static bool take_literal(struct cursor *in, const char *text)
{
    const size_t length = strlen(text);
    return cursor_left(in) >= length && memcmp(in->bytes + in->offset, text, length) == 0 &&
           cursor_take(in, length);
}

bool bhoptimer_first_line(struct cursor *in, const char *tag, int64_t *number)
{
    *number = 0;
    size_t digits = 0;
    for (; digits < in->size && digits < MAX_DIGITS && is_digit((char)in->bytes[digits]); digits++)
        *number = *number * 10 + (in->bytes[digits] - '0');
    if (digits == 0 || !cursor_take(in, digits) || !take_literal(in, ":{SHAVITREPLAYFORMAT}") ||
        !take_literal(in, tag))
        return false;
    take_literal(in, "\r");
    /* A file that ends here is still bhoptimer's, and is reported as cut. */
    return cursor_u8(in) == '\n' || in->overrun;
}

void bhoptimer_read_path(const char *path, struct capture *out, struct recording *rec)
{
    struct text name = file_stem(path);
    if (name.length == 0)
        return;
    rec->track = 0;
    strip_number(&name, "_", MAX_BONUSES, &rec->track);
    map_from_name(out, rec, name);
    const struct text folder = path_parent_name(path);
    parse_int32(arena_text(&out->arena, folder.chars, folder.length), 0, MAX_STYLE, &rec->style);
}

static bool read_map_and_track(struct cursor *in, const char *path, struct capture *out,
                               struct recording *rec, struct error *err)
{
    const char *map = out->format_version >= 3 ? cursor_cstr(in, &out->arena) : "";
    if (*map)
        rec->map = map;
    else
        bhoptimer_read_path(path, out, rec);
    if (out->format_version < 3)
        return true;
    const uint8_t style = cursor_u8(in);
    const uint8_t track = cursor_u8(in);
    if (!header_is_whole(in, err))
        return false;
    rec->style = style;
    rec->track = track;
    return true;
}

static bool take_pre_run_count(struct cursor *in, size_t *count, struct error *err)
{
    const size_t offset = in->offset;
    const int32_t stored = cursor_i32(in);
    *count = stored < 0 ? 0 : (size_t)stored;
    return check_count((int64_t)*count, "pre-run frame count", offset, err);
}

static uint64_t take_steam_id(struct cursor *in, struct capture *out)
{
    if (out->format_version >= 4)
        return steam_id_of_account(cursor_u32(in));
    uint64_t steam_id = 0;
    return parse_steam_id(cursor_cstr(in, &out->arena), &steam_id) ? steam_id : 0;
}

/* Before version 7 the run's count includes the frames around it, so those are taken off. `offset`
 * is where that count is stored. */
static bool separate_run_count(struct frame_counts *counts, int32_t version, size_t offset,
                               struct error *err)
{
    const size_t around = counts->before + counts->after;
    if (version >= 7)
        return check_count((int64_t)(counts->run + around), "frame count", offset, err);
    if (counts->run < around)
        return error_at(err, offset,
                        "the frame count, %zu, is less than the %zu pre-run and post-run frames "
                        "that it includes",
                        counts->run, around);
    counts->run -= around;
    return true;
}

/* From the pre-run count to the fractions. */
static bool read_run(struct cursor *in, struct frame_counts *counts, struct capture *out,
                     struct recording *rec, struct error *err)
{
    const int32_t version = out->format_version;
    if (version >= 3 && !take_pre_run_count(in, &counts->before, err))
        return false;
    const size_t count_offset = in->offset;
    double time = 0;
    if (!take_count(in, "frame count", &counts->run, err) || !take_real(in, "time", &time, err))
        return false;
    struct claim *claim = add_claim(out, rec, time);
    rec->player.steam_id = take_steam_id(in, out);
    if (version >= 5 && (!take_count(in, "post-run frame count", &counts->after, err) ||
                         !take_tickrate(in, &rec->interval_seconds, err)))
        return false;
    if (version >= 8 && (!take_real(in, "start fraction", &claim->start_fraction, err) ||
                         !take_real(in, "end fraction", &claim->end_fraction, err)))
        return false;
    if (!header_is_whole(in, err) || !separate_run_count(counts, version, count_offset, err))
        return false;

    claim->start_frame = (int64_t)counts->before;
    claim->end_frame = (int64_t)(counts->before + counts->run);
    claim->frames = FRAMES_EXACT;
    claim->counting_is_unknown = false;
    /* Up to version 8 the timer may have added up a float, and the frames may be one off from S and
     * E. Version 8 stores fractions, so its count has no slack. */
    if (version <= 8) {
        claim_counted(claim, claim->start_frame, claim->end_frame);
        claim->slack_ticks = version < 8;
    }
    /* Release 2.6.0, which wrote version 4, began to add the fractions. */
    claim->may_hide_fractions = version >= 4 && version < 8;
    rec->may_lack_finish = counts->after == 0;
    return true;
}

/* Version 2 added the flags and move type, and version 6 the mouse and moves. */
static size_t frame_size(int32_t version)
{
    if (version >= 6)
        return PACKED_STAGE;
    return version >= 2 ? PACKED_MOUSE : PACKED_FLAGS;
}

static bool read_bhoptimer(const struct input *file, struct capture *out, struct error *err)
{
    struct cursor in = cursor_over(file->bytes, file->size);
    int64_t number = 0;
    bhoptimer_first_line(&in, "{FINAL}", &number);
    if (!accept_version(out, number, 1, NEWEST_VERSION, err))
        return false;
    const int32_t version = out->format_version;
    struct recording *rec = capture_add_recording(out);
    rec->rules = version > 8 ? "bhoptimer" : "bhoptimer-legacy";
    rec->style_set = "bhoptimer";
    /* Every release that wrote version 8 had the first formula, and twelve days of builds the
     * second. */
    if (version == 8) {
        rec->rules = "bhoptimer-2021";
        rec->older_rules = "bhoptimer";
    }

    struct frame_counts counts = {0};
    if (!read_map_and_track(&in, file->name, out, rec, err) ||
        !read_run(&in, &counts, out, rec, err))
        return false;
    add_number_fact(out, "pre_run_frames", (int64_t)counts.before);
    add_number_fact(out, "run_frames", (int64_t)counts.run);
    add_number_fact(out, "post_run_frames", (int64_t)counts.after);
    const size_t total = counts.before + counts.run + counts.after;
    /* From version 10 on, the surf fork uses the same numbers for another layout. A file is
     * streamed only if its size is exactly that of this layout; any other is read whole, so that
     * its frames can decide. Version 10 is never streamed, as it stores each position in the
     * following frame. */
    const uint64_t exact_size =
        in.offset + (version >= 12 ? 4U : 0U) + (uint64_t)total * PACKED_STAGE;
    if (out->stream && (version == 10 || (version > 10 && out->stream->known_size != exact_size)))
        return error_set(err, ERROR_UNSUPPORTED, "the layout cannot be told from the head alone");
    if (!out->stream && version >= 10 && bhoptimer_is_surf(in, version, total))
        return bhoptimer_read_surf(&in, total, out, rec, err);
    if (version >= 12)
        out->recorded_at = cursor_u32(&in);
    return header_is_whole(&in, err) &&
           packed_read(&in, frame_size(version), version == 10, total, out, rec, err);
}

static bool detect_bhoptimer(const struct input *head)
{
    struct cursor in = cursor_over(head->bytes, head->size);
    int64_t version = 0;
    return bhoptimer_first_line(&in, "{FINAL}", &version);
}

const struct replay_format bhoptimer_reader = {
    .name = "bhoptimer", .detect = detect_bhoptimer, .read = read_bhoptimer, .can_stream = true};
