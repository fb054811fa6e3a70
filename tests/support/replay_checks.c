#include "tests/support/replay_checks.h"

#include "formats/replay/frames_csv.h"
#include "timing/rules.h"

#include <string.h>

struct replay_fixture replay;

static void free_fixture(void)
{
    capture_free(&replay.capture);
    arena_free(&replay.arena);
}

void use_replay_fixture(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, free_fixture);
}

struct input text_input(const char *text)
{
    return (struct input){"a.csv", (const uint8_t *)text, strlen(text)};
}

static const struct recording *read_into(struct input in, struct capture *capture)
{
    struct error err = {0};
    capture->wanted_columns = COLUMNS_ALL;
    ck_assert_msg(replay_read(&in, capture, &err), "%s", err.message);
    ck_assert_uint_eq(capture->recordings.count, 1);
    return &capture->recordings.items[0];
}

const struct recording *must_read(struct input in)
{
    return read_into(in, &replay.capture);
}

void must_refuse(struct input in, enum error_code code, const char *words)
{
    struct error err = {0};
    ck_assert_msg(!replay_read(&in, &replay.capture, &err), "read, in spite of: %s", words);
    ck_assert_msg(strstr(err.message, words), "'%s' lacks '%s'", err.message, words);
    ck_assert_msg(strstr(err.message, in.name) == err.message, "'%s' names no file", err.message);
    ck_assert_int_eq(err.code, code);
}

const char *fact_named(const char *name)
{
    for (size_t i = 0; i < replay.capture.facts.count; i++)
        if (strcmp(replay.capture.facts.items[i].name, name) == 0)
            return replay.capture.facts.items[i].value;
    return "";
}

void assert_same_frame(struct frame got, struct frame expected, uint32_t columns)
{
    const uint32_t flags = got.flags ^ expected.flags;
    const struct {
        uint32_t column;
        bool same;
    } fields[] = {
        {COLUMN_GROUND, !(flags & STATE_GROUND)},
        {COLUMN_DUCKED, !(flags & STATE_DUCKED)},
        {COLUMN_TICK, got.tick == expected.tick},
        {COLUMN_SERVER_TICK, got.server_tick == expected.server_tick},
        {COLUMN_HULL, got.hull_height == expected.hull_height},
        {COLUMN_YAW, got.yaw == expected.yaw},
        {COLUMN_MOVES,
         got.forwardmove == expected.forwardmove && got.sidemove == expected.sidemove},
        {COLUMN_MOVETYPE, got.movetype == expected.movetype},
        {COLUMN_BUTTONS, got.buttons == expected.buttons},
        {COLUMN_PITCH, got.pitch == expected.pitch},
        {COLUMN_FLAGS, flags == 0},
        {COLUMN_VELOCITY, got.velocity_x == expected.velocity_x &&
                              got.velocity_y == expected.velocity_y &&
                              got.velocity_z == expected.velocity_z},
        {COLUMN_MOUSE, got.mouse.x == expected.mouse.x && got.mouse.y == expected.mouse.y},
        {COLUMN_UPMOVE, got.upmove == expected.upmove},
    };
    /* Check logs every assertion that passes, which is too slow for each field of each frame. */
    if (got.x != expected.x || got.y != expected.y || got.z != expected.z)
        ck_abort_msg("frame %d has another position", expected.tick);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if ((columns & fields[i].column) && !fields[i].same)
            ck_abort_msg("frame %d differs in column %#x", expected.tick, fields[i].column);
}

static bool same_real(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

static void assert_same_claim(const struct claim *a, const struct claim *b)
{
    ck_assert(same_real(a->time, b->time) && a->last_digit == b->last_digit);
    ck_assert(a->slack_ticks == b->slack_ticks && a->may_be_float_sum == b->may_be_float_sum);
    ck_assert(a->counting_is_unknown == b->counting_is_unknown);
    ck_assert(a->may_hide_fractions == b->may_hide_fractions);
    ck_assert_int_eq(a->start_frame, b->start_frame);
    ck_assert_int_eq(a->end_frame, b->end_frame);
    ck_assert_int_eq(a->frames, b->frames);
    ck_assert(same_real(a->start_fraction, b->start_fraction));
    ck_assert(same_real(a->end_fraction, b->end_fraction));
    ck_assert(a->statistics.jumps == b->statistics.jumps);
    ck_assert(a->statistics.strafes == b->statistics.strafes);
    ck_assert(same_real(a->statistics.sync, b->statistics.sync));
    ck_assert_uint_eq(a->splits.count, b->splits.count);
    for (size_t i = 0; i < a->splits.count; i++) {
        const struct claim_split *p = &a->splits.items[i], *q = &b->splits.items[i];
        ck_assert(p->type == q->type && p->number == q->number && p->frame == q->frame);
        ck_assert(same_real(p->time, q->time));
    }
    ck_assert_uint_eq(a->cuts.count, b->cuts.count);
    for (size_t i = 0; i < a->cuts.count; i++) {
        const struct claim_cut *p = &a->cuts.items[i], *q = &b->cuts.items[i];
        ck_assert(p->stage == q->stage && p->ticks_so_far == q->ticks_so_far);
        ck_assert(p->attempts == q->attempts);
    }
}

static void assert_same_header(const struct recording *a, const struct recording *b)
{
    ck_assert_pstr_eq(a->map, b->map);
    ck_assert(a->track == b->track && a->stage == b->stage && a->style == b->style);
    ck_assert_pstr_eq(a->player.name, b->player.name);
    ck_assert(a->player.steam_id == b->player.steam_id && a->player.entity == b->player.entity);
    ck_assert(a->interval_seconds == b->interval_seconds && a->hull_width == b->hull_width);
    ck_assert_pstr_eq(a->rules, b->rules);
    ck_assert_pstr_eq(a->older_rules, b->older_rules);
    ck_assert_mem_eq(a->settings.value, b->settings.value, SETTING_COUNT);
    ck_assert(a->cut_ticks == b->cut_ticks && a->start_offset_lost == b->start_offset_lost);
    ck_assert(a->truncated == b->truncated && a->missing_frames == b->missing_frames);
    ck_assert(a->is_session == b->is_session);
    ck_assert(a->may_lack_start == b->may_lack_start && a->may_lack_finish == b->may_lack_finish);
    ck_assert(a->allows_checkpoints == b->allows_checkpoints);
    ck_assert_int_eq(a->stated_teleports, b->stated_teleports);
    ck_assert_pstr_eq(a->style_set, b->style_set);
    ck_assert_pstr_eq(a->category.mode, b->category.mode);
    ck_assert_int_eq(a->category.time_type, b->category.time_type);
    ck_assert_uint_eq(a->columns | COLUMN_FLAGS, (b->columns & COLUMNS_FOR_EXPORT) | COLUMN_FLAGS);
}

static void assert_same_lists(const struct recording *a, const struct recording *b)
{
    ck_assert_uint_eq(a->claims.count, b->claims.count);
    for (size_t i = 0; i < a->claims.count; i++)
        assert_same_claim(&a->claims.items[i], &b->claims.items[i]);
    ck_assert_uint_eq(a->events.count, b->events.count);
    for (size_t i = 0; i < a->events.count; i++) {
        ck_assert_uint_eq(a->events.items[i].frame, b->events.items[i].frame);
        ck_assert_str_eq(a->events.items[i].name, b->events.items[i].name);
    }
    ck_assert_uint_eq(a->timers.count, b->timers.count);
    for (size_t i = 0; i < a->timers.count; i++) {
        ck_assert_str_eq(a->timers.items[i].name, b->timers.items[i].name);
        ck_assert(a->timers.items[i].interval_seconds == b->timers.items[i].interval_seconds);
    }
}

void assert_export_is_faithful(const struct recording *rec)
{
    struct buffer csv = {0};
    frames_csv_write_header(&csv, rec);
    frames_csv_write_rows(&csv, rec, 0, rec->count / 2);
    frames_csv_write_rows(&csv, rec, rec->count / 2, rec->count - rec->count / 2);
    struct capture capture = {0};
    const struct recording *copy = read_into((struct input){"-", csv.bytes, csv.size}, &capture);
    ck_assert_str_eq(capture.format, "frames-csv");
    assert_same_header(copy, rec);
    assert_same_lists(copy, rec);
    ck_assert_uint_eq(copy->count, rec->count);
    ck_assert(memcmp(copy->state, rec->state, rec->count) == 0);
    for (size_t i = 0; i < rec->count; i++)
        assert_same_frame(recording_frame(copy, i), recording_frame(rec, i), COLUMNS_FOR_EXPORT);
    capture_free(&capture);
    buffer_free(&csv);
}

double time_from_claim(const struct recording *rec, double interval_seconds)
{
    const struct claim *claim = &rec->claims.items[0];
    const struct rule_set *rules = rule_set_named(rec->rules);
    ck_assert_ptr_nonnull(rules);
    const struct tally tally = {.start_tick = claim->start_frame,
                                .end_tick = claim->end_frame,
                                .start_fraction = claim->start_fraction,
                                .end_fraction = claim->end_fraction};
    return rule_set_ticks(rules, rec, tally) * interval_seconds;
}
