/* The keys of a frames CSV that describe what the timer claimed. */
#include "formats/replay/frames_csv_parts.h"

#include "base/number.h"

#include <stdlib.h>
#include <string.h>

/* The claim that a key is about, and what is needed to fill it. */
struct claim_target {
    struct claim *claim;
    const struct recording *rec;
    struct arena *arena;
};

/* The first frame at or after a tick. Past the last frame, each tick counts as one more. */
static int64_t frame_at_tick(const struct recording *rec, int64_t tick)
{
    const int64_t last = (int64_t)rec->count - 1;
    const int64_t last_tick = last < 0 ? last : frame_tick(rec, (size_t)last);
    if (tick > last_tick)
        return last + tick - last_tick;
    size_t frame = 0;
    BISECT(frame, rec->count, frame_tick(rec, frame) < tick);
    return (int64_t)frame;
}

static bool parse_frame(const char *text, const struct recording *rec, int64_t *frame)
{
    /* A header may put a split at the sum of two unsigned 32-bit counts. */
    const int64_t latest = INT64_C(1) << 34;
    int64_t tick = 0;
    if (!parse_integer(text, INT32_MIN, latest, &tick))
        return false;
    *frame = frame_at_tick(rec, tick);
    return true;
}

/* Whether the text is exactly `count` words. */
static bool split_words(const char *text, struct arena *arena, const char **words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const size_t length = strcspn(text, " ");
        words[i] = arena_text(arena, text, length);
        text += length + strspn(text + length, " ");
    }
    return !*text && *words[count - 1];
}

static bool set_time(const char *text, const struct claim_target *to)
{
    const bool is_duration = parse_duration(text, &to->claim->time, &to->claim->last_digit);
    if (!is_duration)
        to->claim->last_digit = 0;
    /* Plain seconds are read again, since only this gives back every bit of an exported time. */
    double seconds = 0;
    if (!parse_real(text, &seconds))
        return is_duration;
    to->claim->time = seconds;
    return true;
}

static bool set_precision(const char *text, const struct claim_target *to)
{
    return frames_parse_real(text, &to->claim->last_digit) && to->claim->last_digit >= 0 &&
           to->claim->last_digit <= 1;
}

static bool set_slack(const char *text, const struct claim_target *to)
{
    return parse_int32(text, 0, INT32_MAX, &to->claim->slack_ticks);
}

static bool set_float_sum(const char *text, const struct claim_target *to)
{
    return parse_boolean(text, &to->claim->may_be_float_sum);
}

static bool set_hidden_fractions(const char *text, const struct claim_target *to)
{
    return parse_boolean(text, &to->claim->may_hide_fractions);
}

static bool set_frames(const char *text, const struct claim_target *to)
{
    const int32_t index = word_index(frames_claim_words, text);
    if (index >= 0)
        to->claim->frames = (enum claim_frames)index;
    return index >= 0;
}

static bool set_start_tick(const char *text, const struct claim_target *to)
{
    return parse_frame(text, to->rec, &to->claim->start_frame);
}

static bool set_finish_tick(const char *text, const struct claim_target *to)
{
    return parse_frame(text, to->rec, &to->claim->end_frame);
}

static bool set_start_fraction(const char *text, const struct claim_target *to)
{
    return frames_parse_real(text, &to->claim->start_fraction);
}

static bool set_end_fraction(const char *text, const struct claim_target *to)
{
    return frames_parse_real(text, &to->claim->end_fraction);
}

static bool set_jumps(const char *text, const struct claim_target *to)
{
    return parse_integer(text, 0, UINT32_MAX, &to->claim->statistics.jumps);
}

static bool set_strafes(const char *text, const struct claim_target *to)
{
    return parse_integer(text, 0, UINT32_MAX, &to->claim->statistics.strafes);
}

static bool set_sync(const char *text, const struct claim_target *to)
{
    double *sync = &to->claim->statistics.sync;
    return frames_parse_real(text, sync) && *sync >= 0 && *sync <= 1;
}

static bool add_split(const char *text, const struct claim_target *to)
{
    const char *words[4];
    struct claim_split split = {.frame = UNKNOWN, .time = NAN};
    if (!split_words(text, to->arena, words, COUNT_OF(words)) ||
        word_index(frames_split_words, words[0]) < 0 ||
        !parse_int32(words[1], 0, INT32_MAX, &split.number) ||
        (!equal_nocase(words[2], "?") && !parse_frame(words[2], to->rec, &split.frame)) ||
        (!equal_nocase(words[3], "?") && !frames_parse_real(words[3], &split.time)))
        return false;
    split.type = word_index(frames_split_words, words[0]) == 0 ? ZONE_STAGE : ZONE_CHECKPOINT;
    *LIST_ADD(to->arena, &to->claim->splits) = split;
    return true;
}

static bool add_cut(const char *text, const struct claim_target *to)
{
    const char *words[3];
    struct claim_cut *cut = LIST_ADD(to->arena, &to->claim->cuts);
    return split_words(text, to->arena, words, COUNT_OF(words)) &&
           parse_int32(words[0], 0, INT32_MAX, &cut->stage) &&
           parse_integer(words[1], 0, INT32_MAX, &cut->ticks_so_far) &&
           parse_int32(words[2], INT32_MIN, INT32_MAX, &cut->attempts);
}

struct claim_key {
    const char *name;
    bool (*apply)(const char *text, const struct claim_target *to);
    const char *expected;
};

static const struct claim_key claim_keys[] = {
    {"claimed_time", set_time, "a time such as 64.25 or 1:04.25"},
    {"claim_precision", set_precision, "seconds from 0 to 1"},
    {"claim_slack_ticks", set_slack, "a whole number from 0"},
    {"claim_float_sum", set_float_sum, "yes or no"},
    {"claim_hidden_fractions", set_hidden_fractions, "yes or no"},
    {"claim_frames", set_frames, "rough, counted or exact"},
    {"claim_start_tick", set_start_tick, "a tick"},
    {"claim_finish_tick", set_finish_tick, "a tick"},
    {"claim_start_fraction", set_start_fraction, "a number"},
    {"claim_end_fraction", set_end_fraction, "a number"},
    {"claim_jumps", set_jumps, "a whole number from 0"},
    {"claim_strafes", set_strafes, "a whole number from 0"},
    {"claim_sync", set_sync, "a number from 0 to 1"},
    {"claim_split", add_split, "'stage' or 'checkpoint', a number, a tick and a time"},
    {"claim_cut", add_cut, "a stage, a count of ticks and a count of attempts"},
};

/* The key's row, or NULL. `run` is N if the name begins "run N", and otherwise 0. */
static const struct claim_key *identify(const struct csv_key *key, size_t *run)
{
    const char *name = key->name;
    *run = 0;
    if (starts_with_nocase(name, "run ") && name[4] >= '1' && name[4] <= '9') {
        char *end = NULL;
        *run = strtoul(name + 4, &end, 10);
        name = end;
    }
    for (size_t i = 0; *key->value && i < COUNT_OF(claim_keys); i++)
        if (csv_same_name(name, claim_keys[i].name))
            return &claim_keys[i];
    return NULL;
}

/* Adds the claims that only keys describe. A key "run N ..." adds claim N if that is the next one,
 * and a key without a number adds the first if there is none. */
static bool add_claims(const struct csv *csv, const struct claim *unfinished, struct arena *arena,
                       struct recording *rec, struct error *err)
{
    const size_t finished = rec->claims.count;
    for (size_t i = 0; i < csv->keys.count; i++) {
        const struct csv_key *key = &csv->keys.items[i];
        size_t run = 0;
        if (!identify(key, &run) || (run > 0 ? run : 1) <= rec->claims.count)
            continue;
        if (run > rec->claims.count + 1)
            return error_line(err, key->line, 1, "%.60s: there is no run %zu before it", key->name,
                              rec->claims.count + 1);
        const struct claim claim = rec->claims.count == finished ? *unfinished : claim_of(NAN);
        *LIST_ADD(arena, &rec->claims) = claim;
    }
    return true;
}

/* Applies every key of the file that `row` of claim_keys describes. For each claim, `seen` holds 1
 * + the index of the last such key, or 0, so that a repeat with another value is refused. */
static bool apply_row(const struct csv *csv, const struct claim_key *row, size_t *seen,
                      struct arena *arena, struct recording *rec, struct error *err)
{
    const bool is_list = row->apply == add_split || row->apply == add_cut;
    for (size_t i = 0; i < csv->keys.count; i++) {
        const struct csv_key *key = &csv->keys.items[i];
        size_t run = 0;
        if (identify(key, &run) != row)
            continue;
        const size_t index = (run > 0 ? run : rec->claims.count) - 1;
        const struct claim_target to = {&rec->claims.items[index], rec, arena};
        if (seen[index] > 0 && !is_list &&
            !equal_nocase(key->value, csv->keys.items[seen[index] - 1].value))
            return frames_key_fail(key, "the value that this run was given before", err);
        /* Keys say more of a split than its event does, so they replace the events. */
        if (seen[index] == 0 && row->apply == add_split)
            to.claim->splits.count = 0;
        seen[index] = i + 1;
        if (!row->apply(key->value, &to))
            return frames_key_fail(key, row->expected, err);
    }
    return true;
}

bool frames_read_claim_keys(const struct csv *csv, const struct claim *unfinished,
                            struct capture *out, struct recording *rec, struct error *err)
{
    bool read = add_claims(csv, unfinished, &out->arena, rec, err);
    for (size_t i = 0; read && rec->claims.count > 0 && i < COUNT_OF(claim_keys); i++) {
        size_t *seen = memory_new(rec->claims.count, sizeof *seen);
        read = apply_row(csv, &claim_keys[i], seen, &out->arena, rec, err);
        free(seen);
    }
    for (size_t i = 0; i < rec->claims.count; i++) {
        struct claim *claim = &rec->claims.items[i];
        claim->counting_is_unknown = claim->frames == FRAMES_ROUGH && claim->slack_ticks == 0;
    }
    return read;
}
