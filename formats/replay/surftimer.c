/* The replays of SurfTimer, and the headers of ckSurf's and KZTimer's, which have the same magic
 * number. KZTimer's may hold an IP address, so no message quotes a header's text. */
#include "base/number.h"
#include "base/text.h"
#include "formats/replay/file_name.h"
#include "formats/replay/formats.h"
#include "formats/replay/header.h"
#include "formats/replay/packed.h"

enum { MAX_NUMBER = 999 }; /* of a style, stage or bonus in the file's name */

/* The time is text, either "mm:ss:cc" or "mm:ss.cc", where cc is hundredths of a second. */
static bool take_time(struct cursor *in, struct arena *arena, double *seconds)
{
    char *text = arena_string(arena, cursor_str8(in, arena));
    char *colon = strrchr(text, ':');
    if (colon && colon != strchr(text, ':') && !strchr(text, '.'))
        *colon = '.';
    double last_digit = 0;
    return colon && parse_duration(text, seconds, &last_digit);
}

static void read_name(const char *path, struct capture *out, struct recording *rec)
{
    struct text name = file_stem(path);
    strip_word(&name, ".rec"); /* a replay that was beaten is kept as NAME.rec.bak */
    if (name.length == 0)
        return;
    rec->track = 0;
    rec->style = 0;
    strip_number(&name, "_style_", MAX_NUMBER, &rec->style);
    if (strip_number(&name, "_stage_", MAX_NUMBER, &rec->stage) && rec->stage == 0)
        rec->stage = UNKNOWN;
    /* ckSurf has one bonus, and gives it no number. */
    if (!strip_number(&name, "_bonus_", MAX_NUMBER, &rec->track) && strip_word(&name, "_Bonus"))
        rec->track = 1;
    map_from_name(out, rec, name);
}

/* Where SurfTimer has the time, KZTimer's version 2 has an IP address and a Steam ID first. */
static bool read_time(struct cursor *in, struct capture *out, struct recording *rec,
                      struct error *err)
{
    const size_t offset = in->offset;
    double time = 0;
    bool found = take_time(in, &out->arena, &time);
    if (!header_is_whole(in, err))
        return false;
    const bool is_kztimer = !found && out->format_version == 2;
    if (is_kztimer) {
        if (!parse_steam_id(cursor_str8(in, &out->arena), &rec->player.steam_id))
            rec->player.steam_id = 0;
        found = take_time(in, &out->arena, &time);
    }
    if (!found)
        return error_at(err, offset, "the time is %s",
                        in->overrun ? "not of the form mm:ss:cc, or the header is cut short"
                                    : "not of the form mm:ss:cc");
    struct claim *claim = add_claim(out, rec, time);
    claim->last_digit = 0.01;
    claim->slack_ticks = 1;
    claim->counting_is_unknown = false;

    rec->allows_checkpoints = is_kztimer;
    if (is_kztimer)
        rec->why_no_frames = "KZTimer records inputs and only occasional positions";
    else if (out->format_version == 1)
        rec->why_no_frames = "ckSurf and KZTimer record inputs and only occasional positions";
    return true;
}

/* ckSurf records 64 frames a second, and goes on for 3 s after the finish. */
static void check_tail(struct capture *out, struct recording *rec)
{
    const double recorded = (double)rec->header_frame_count / 64;
    const double tail = recorded - rec->claims.items[0].time;
    if (tail < 2.9 || tail > 3.2)
        rec->header_doubt = arena_format(
            &out->arena,
            "at 64 ticks per second the header's %zu frames last %s s, but ckSurf records the run "
            "and about 3 s more; another tick rate, lag or a changed time would explain that",
            rec->header_frame_count, fixed(recorded, 2).text);
}

static bool read_surftimer(const struct input *file, struct capture *out, struct error *err)
{
    struct cursor in = cursor_over(file->bytes, file->size);
    if (!take_version(&in, 2, out, err))
        return false;
    struct recording *rec = capture_add_recording(out);
    rec->rules = "ticks";
    rec->style_set = "surftimer";
    rec->settings.value[SETTING_GAME] = GAME_CSGO;
    read_name(file->name, out, rec);
    if (!read_time(&in, out, rec, err))
        return false;
    rec->player.name = null_if_empty(cursor_str8(&in, &out->arena));
    const int32_t checkpoints = cursor_i32(&in);
    cursor_take(&in, 5 * sizeof(float)); /* the first position and angles */
    size_t count = 0;
    if (!take_count(&in, "frame count", &count, err))
        return false;
    add_number_fact(out, "checkpoints", checkpoints);
    if (rec->why_no_frames) {
        rec->header_frame_count = count;
        if (out->format_version == 1)
            check_tail(out, rec);
        return true;
    }
    rec->claims.items[0].end_frame = (int64_t)count - 1;
    return packed_read(&in, PACKED_MOUSE, 0, count, out, rec, err);
}

static bool detect_surftimer(const struct input *head)
{
    return starts_with_u32(head, 0xBAADF00D);
}

const struct replay_format surftimer_reader = {
    .name = "surftimer", .detect = detect_surftimer, .read = read_surftimer};
