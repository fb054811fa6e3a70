#include "formats/replay/frames_csv.h"

#include "base/number.h"
#include "formats/replay/frames_csv_parts.h"

#include <inttypes.h>
#include <stdlib.h>

static bool is_frame(const struct recording *rec, int64_t frame)
{
    return frame >= 0 && frame < (int64_t)rec->count;
}

/* Whether `finish` events can tell the claims apart. If not, keys alone describe them. */
static bool claims_have_events(const struct recording *rec)
{
    const struct claim *claims = rec->claims.items;
    for (size_t i = 0; rec->claims.count > 1 && i < rec->claims.count; i++)
        if (!is_frame(rec, claims[i].end_frame) ||
            (i > 0 && claims[i].end_frame <= claims[i - 1].end_frame))
            return false;
    return true;
}

/* Whether an event on this frame would be read back as part of claim `index`. */
static bool is_within_claim(const struct recording *rec, size_t index, int64_t frame)
{
    const struct claim *claim = &rec->claims.items[index];
    return is_frame(rec, frame) && (index == 0 || frame >= claim[-1].end_frame) &&
           (claim->end_frame == UNKNOWN || frame <= claim->end_frame);
}

static struct digits tick_text(const struct recording *rec, int64_t frame)
{
    return frame == UNKNOWN ? (struct digits){"?"} : whole(claim_frame_tick(rec, frame));
}

/* Where keys go, and the run that they are about; 0 for the recording or its only claim. */
struct key_writer {
    struct buffer *out;
    size_t run;
};

static void begin_key(struct key_writer keys, const char *name)
{
    if (keys.run > 0)
        buffer_format(keys.out, "# run %zu %s: ", keys.run, name);
    else
        buffer_format(keys.out, "# %s: ", name);
}

static void key_if(bool wanted, struct key_writer keys, const char *name, const char *value)
{
    if (!wanted)
        return;
    begin_key(keys, name);
    buffer_format(keys.out, "%s\n", value);
}

static void text_key(struct key_writer keys, const char *name, const char *text)
{
    if (!text)
        return;
    begin_key(keys, name);
    frames_encode_text(keys.out, text);
    buffer_char(keys.out, '\n');
}

static void whole_key(struct key_writer keys, const char *name, int64_t value, int64_t min)
{
    key_if(value >= min, keys, name, whole(value).text);
}

static void real_key(struct key_writer keys, const char *name, double value)
{
    key_if(!isnan(value), keys, name, shortest(value).text);
}

static void write_identity(struct key_writer keys, const struct recording *rec)
{
    text_key(keys, "map", rec->map);
    whole_key(keys, "track", rec->track, 0);
    whole_key(keys, "stage", rec->stage, 1);
    whole_key(keys, "style", rec->style, 0);
    text_key(keys, "style_set", rec->style_set);
    text_key(keys, "mode", rec->category.mode);
    text_key(keys, "time_type", time_type_word(rec->category.time_type));
    text_key(keys, "player", rec->player.name);
    /* The reader accepts only the ID of an individual account, so any other kind is made one. */
    const uint64_t steam_id = steam_id_of_account(account_of_steam_id(rec->player.steam_id));
    whole_key(keys, "steam_id", (int64_t)steam_id, 1);
    whole_key(keys, "entity", rec->player.entity, 1);
}

static void write_conditions(struct key_writer keys, const struct recording *rec)
{
    key_if(rec->interval_seconds > 0, keys, "tick_interval", shortest(rec->interval_seconds).text);
    text_key(keys, "rules", rec->rules);
    text_key(keys, "older_rules", rec->older_rules);
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (rec->settings.value[setting] != SETTING_UNSET)
            text_key(keys, setting_name(setting),
                     setting_word(setting, rec->settings.value[setting]));
    key_if(rec->hull_width > 0, keys, "hull_width", shortest(rec->hull_width).text);
    whole_key(keys, "cut_ticks", rec->cut_ticks, 1);
    key_if(rec->start_offset_lost, keys, "start_offset_lost", "yes");
    key_if(!(rec->columns & COLUMN_GROUND), keys, "ground_recorded", "no");
    key_if(!(rec->columns & COLUMN_DUCKED), keys, "duck_recorded", "no");
    key_if(rec->truncated, keys, "missing_frames", whole((int64_t)rec->missing_frames).text);
    key_if(rec->may_lack_start, keys, "may_lack_start", "yes");
    key_if(rec->may_lack_finish, keys, "may_lack_finish", "yes");
    key_if(rec->allows_checkpoints, keys, "allows_checkpoints", "yes");
    whole_key(keys, "stated_teleports", rec->stated_teleports, 0);
    key_if(rec->is_session, keys, "session", "yes");
    for (size_t i = 0; i < rec->timers.count; i++) {
        buffer_string(keys.out, "# timer ");
        frames_encode_name(keys.out, rec->timers.items[i].name);
        buffer_format(keys.out, ": %s\n", shortest(rec->timers.items[i].interval_seconds).text);
    }
}

static void write_claim_lists(struct key_writer keys, const struct recording *rec,
                              const struct claim *claim)
{
    for (size_t i = 0; i < claim->splits.count; i++) {
        const struct claim_split *split = &claim->splits.items[i];
        begin_key(keys, "claim_split");
        buffer_format(keys.out, "%s %" PRId32 " %s %s\n",
                      frames_split_words[split->type != ZONE_STAGE], split->number,
                      tick_text(rec, split->frame).text,
                      isnan(split->time) ? "?" : shortest(split->time).text);
    }
    for (size_t i = 0; i < claim->cuts.count; i++) {
        const struct claim_cut *cut = &claim->cuts.items[i];
        begin_key(keys, "claim_cut");
        buffer_format(keys.out, "%" PRId32 " %" PRId64 " %" PRId32 "\n", cut->stage,
                      cut->ticks_so_far, cut->attempts);
    }
}

static void write_claim(struct buffer *out, const struct recording *rec, size_t index,
                        bool has_events)
{
    const struct claim *claim = &rec->claims.items[index];
    const struct key_writer keys = {out, rec->claims.count > 1 ? index + 1 : 0};
    const bool is_last = index + 1 == rec->claims.count;
    real_key(is_last ? (struct key_writer){out, 0} : keys, "claimed_time", claim->time);
    key_if(!isnan(claim->time), keys, "claim_precision", shortest(claim->last_digit).text);
    whole_key(keys, "claim_slack_ticks", claim->slack_ticks, 1);
    key_if(claim->may_be_float_sum, keys, "claim_float_sum", "yes");
    key_if(claim->may_hide_fractions, keys, "claim_hidden_fractions", "yes");
    text_key(keys, "claim_frames", frames_claim_words[claim->frames]);
    key_if(claim->start_frame != UNKNOWN &&
               !(has_events && is_within_claim(rec, index, claim->start_frame)),
           keys, "claim_start_tick", tick_text(rec, claim->start_frame).text);
    key_if(claim->end_frame != UNKNOWN && !(has_events && is_frame(rec, claim->end_frame)), keys,
           "claim_finish_tick", tick_text(rec, claim->end_frame).text);
    real_key(keys, "claim_start_fraction", claim->start_fraction);
    real_key(keys, "claim_end_fraction", claim->end_fraction);
    whole_key(keys, "claim_jumps", claim->statistics.jumps, 0);
    whole_key(keys, "claim_strafes", claim->statistics.strafes, 0);
    real_key(keys, "claim_sync", claim->statistics.sync);
    write_claim_lists(keys, rec, claim);
}

static bool is_written(const struct recording *rec, enum frames_cell cell)
{
    const uint32_t columns = frames_columns[cell].columns;
    return columns == 0 || (columns & (rec->columns | COLUMN_TICK | COLUMN_FLAGS));
}

void frames_csv_write_header(struct buffer *out, const struct recording *rec)
{
    buffer_string(out, "# ticktrace frames 1\n");
    write_identity((struct key_writer){out, 0}, rec);
    write_conditions((struct key_writer){out, 0}, rec);
    const bool has_events = claims_have_events(rec);
    for (size_t i = 0; i < rec->claims.count; i++)
        write_claim(out, rec, i, has_events);
    for (enum frames_cell cell = 0; cell < CELL_COUNT; cell++)
        if (is_written(rec, cell))
            buffer_format(out, "%s,", frames_columns[cell].name);
    buffer_string(out, "event\n");
}

static void write_numbers(struct buffer *out, const struct recording *rec, size_t index)
{
    const struct frame frame = recording_frame(rec, index);
    const double values[CELL_COUNT] = {[CELL_TICK] = frame.tick,
                                       [CELL_X] = frame.x,
                                       [CELL_Y] = frame.y,
                                       [CELL_Z] = frame.z,
                                       [CELL_PITCH] = frame.pitch,
                                       [CELL_YAW] = frame.yaw,
                                       [CELL_BUTTONS] = frame.buttons,
                                       [CELL_FLAGS] = frame.flags,
                                       [CELL_MOVETYPE] = frame.movetype,
                                       [CELL_FORWARDMOVE] = frame.forwardmove,
                                       [CELL_SIDEMOVE] = frame.sidemove,
                                       [CELL_HULL_HEIGHT] = frame.hull_height,
                                       [CELL_SERVER_TICK] = frame.server_tick};
    for (enum frames_cell cell = 0; cell < CELL_COUNT; cell++) {
        if (!is_written(rec, cell))
            continue;
        const struct digits digits = frames_columns[cell].is_whole
                                         ? whole((int64_t)values[cell])
                                         : shortest_float((float)values[cell]);
        buffer_string(out, digits.text);
        buffer_char(out, ',');
    }
}

/* Adds the bar that joins a cell's events, unless this is its first. */
static struct buffer *next_event(struct buffer *out)
{
    if (out->bytes[out->size - 1] != ',')
        buffer_char(out, '|');
    return out;
}

static int compare_to_split(const void *frame, const void *split)
{
    return COMPARE(*(const int64_t *)frame, ((const struct claim_split *)split)->frame);
}

static void write_claim_events(struct buffer *out, const struct recording *rec, size_t index,
                               int64_t frame)
{
    const struct claim *claim = &rec->claims.items[index];
    if (!is_within_claim(rec, index, frame))
        return;
    if (claim->start_frame == frame)
        buffer_string(next_event(out), "start");
    /* These events only repeat the keys, so nothing is lost where the search misses one. */
    const struct claim_split *split =
        claim->splits.count == 0 ? NULL
                                 : bsearch(&frame, claim->splits.items, claim->splits.count,
                                           sizeof *split, compare_to_split);
    if (split)
        buffer_format(next_event(out), "split:%" PRId32, split->number);
    if (claim->end_frame == frame)
        buffer_string(next_event(out), "finish");
}

void frames_csv_write_rows(struct buffer *out, const struct recording *rec, size_t first,
                           size_t count)
{
    const size_t claim_count = claims_have_events(rec) ? rec->claims.count : 0;
    size_t claim = 0;
    size_t event = 0;
    for (size_t i = first; i < first + count; i++) {
        write_numbers(out, rec, i);
        if (rec->state[i] & STATE_TELEPORT)
            buffer_string(next_event(out), "teleport");
        while (claim + 1 < claim_count && rec->claims.items[claim].end_frame < (int64_t)i)
            claim++;
        /* The next run may start on the frame on which this one finishes. */
        for (size_t each = claim; each < claim_count && each < claim + 2; each++)
            write_claim_events(out, rec, each, (int64_t)i);
        for (; event < rec->events.count && rec->events.items[event].frame <= i; event++)
            if (rec->events.items[event].frame == i)
                frames_encode_name(next_event(out), rec->events.items[event].name);
        buffer_char(out, '\n');
    }
}
