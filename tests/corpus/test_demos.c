#include "base/number.h"
#include "formats/demo/demo.h"
#include "tests/support/corpus.h"
#include "tests/support/suite.h"

#include <string.h>

struct reading {
    struct arena arena;
    struct capture capture;
    struct demo_counts counts;
    struct error err;
};

static bool read_demo(struct reading *reading, const char *name)
{
    *reading = (struct reading){.capture.wanted_columns = COLUMNS_ALL};
    const struct input in = corpus_file(name, &reading->arena);
    capture_reset(&reading->capture);
    return demo_read(&in, &reading->capture, &reading->counts, &reading->err);
}

static void release(struct reading *reading)
{
    capture_free(&reading->capture);
    arena_free(&reading->arena);
}

static const struct {
    const char *name;
    size_t snapshots, players;
    double seconds;
    bool truncated;
} demos[] = {
    {"demos/csgo-sourcetv.dem", 901, 4, 28.17, false},
    {"demos/csgo-unfinished.dem", 124, 0, 3.84, true},
    {"demos/css-pov.dem", 561, 0, 8.505, false},
    {"demos/hl2-pov.dem", 1370, 1, 20.55, false},
    {"demos/portal-pov.dem", 1100, 1, 55.14, false},
    {"demos/portal-sourcetv.dem", 904, 1, 54.22, false},
    {"demos/portal2-coop-pov.dem", 388, 2, 20.28, false},
    {"demos/tf2-jump-sourcetv.dem", 14207, 1, 852.51, false},
    {"demos/tf2-pov.dem", 111, 1, 1.725, false},
};

START_TEST(every_snapshot_uses_exactly_its_bits)
{
    struct reading reading;
    ck_assert_msg(read_demo(&reading, demos[_i].name), "%s", reading.err.message);
    ck_assert_msg(reading.counts.faults == 0, "%s", reading.capture.damage);
    ck_assert_uint_eq(reading.counts.snapshots, demos[_i].snapshots);
    ck_assert_uint_eq(reading.counts.exact_snapshots, demos[_i].snapshots);
    ck_assert_double_eq_tol(reading.capture.length_seconds, demos[_i].seconds, 0.05);
    size_t players = 0;
    for (size_t i = 0; i < reading.capture.recordings.count; i++) {
        const struct recording *rec = &reading.capture.recordings.items[i];
        players += rec->count > 0;
        ck_assert_int_eq(rec->truncated, demos[_i].truncated);
        size_t rising = 1;
        while (rising < rec->count && step_ticks(rec, rising) > 0)
            rising++;
        ck_assert_uint_ge(rising, rec->count);
    }
    ck_assert_uint_eq(players, demos[_i].players);
    release(&reading);
}
END_TEST

enum { ENTITY, SERVER_TICK, CLOCK, X, Y, Z, FLAGS, HULL_TOP, ROW_NUMBERS };

static struct frame find_sample(const struct capture *capture, const double *row)
{
    for (size_t i = 0; i < capture->recordings.count; i++) {
        const struct recording *rec = &capture->recordings.items[i];
        for (size_t k = 0; k < rec->count && rec->player.entity == row[ENTITY]; k++)
            if (rec->server_tick[k] == row[SERVER_TICK])
                return recording_frame(rec, k);
    }
    ck_abort_msg("entity %g has no sample at server tick %g", row[ENTITY], row[SERVER_TICK]);
    return (struct frame){0};
}

static void check_row(char *line)
{
    char *rest = NULL;
    struct reading reading;
    ck_assert(read_demo(&reading, strtok_r(line, "\t", &rest)));
    double row[ROW_NUMBERS];
    for (size_t i = 0; i < ROW_NUMBERS; i++)
        ck_assert(parse_real(strtok_r(NULL, "\t", &rest), &row[i]));
    const struct frame frame = find_sample(&reading.capture, row);
    ck_assert_double_eq(frame.tick, row[CLOCK]);
    ck_assert_float_eq(frame.x, (float)row[X]);
    ck_assert_float_eq(frame.y, (float)row[Y]);
    ck_assert_float_eq(frame.z, (float)row[Z]);
    ck_assert_double_eq(frame.flags, row[FLAGS]);
    ck_assert_float_eq(frame.hull_height, (float)row[HULL_TOP]);
    release(&reading);
}

START_TEST(every_expected_position_matches)
{
    struct arena arena = {0};
    const struct input table = corpus_file("expected-positions.tsv", &arena);
    char *rest = NULL;
    strtok_r(arena_text(&arena, (const char *)table.bytes, table.size), "\n", &rest);
    size_t rows = 0;
    for (char *line = strtok_r(NULL, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        check_row(line);
        rows++;
    }
    ck_assert_uint_ge(rows, 15);
    arena_free(&arena);
}
END_TEST

START_TEST(the_finish_line_is_the_servers_and_chat_is_not)
{
    struct reading reading;
    ck_assert(read_demo(&reading, "demos/tf2-jump-sourcetv.dem"));
    size_t finishes = 0, chat_lines = 0;
    for (size_t i = 0; i < reading.capture.messages.count; i++) {
        const struct message *message = &reading.capture.messages.items[i];
        if (strstr(message->text, "beat the map record: 01:49.87")) {
            ck_assert(!message->typed && message->place == MESSAGE_CHAT);
            ck_assert_int_eq(strncmp(message->text, "Tempus | (", 10), 0);
            finishes++;
        }
        chat_lines += strstr(message->text, " :  ") && message->typed;
    }
    ck_assert_uint_eq(finishes, 1);
    ck_assert_uint_eq(chat_lines, 4);
    release(&reading);
}
END_TEST

/* In the air a step is the velocity times the interval, and the mouse turns the view. */
START_TEST(the_recorder_has_velocity_and_mouse_counts)
{
    struct reading reading;
    ck_assert(read_demo(&reading, "demos/hl2-pov.dem"));
    const struct recording *rec = reading.capture.recordings.items;
    ck_assert(rec->is_recorder);
    size_t steps = 0, fitting_steps = 0, turns = 0, fitting_turns = 0;
    for (size_t i = 1; i < rec->count; i++) {
        if (!(rec->state[i] & STATE_GROUND) && fabsf(rec->velocity_x[i]) > 50) {
            steps++;
            fitting_steps += fabs(frame_step(rec, i).x - rec->velocity_x[i] * 0.015) < 0.07;
        }
        if (rec->mouse[i].x != 0) {
            turns++;
            fitting_turns +=
                (rec->mouse[i].x > 0) == (remainderf(rec->yaw[i] - rec->yaw[i - 1], 360) < 0);
        }
    }
    ck_assert_msg(steps > 100 && fitting_steps > steps * 9 / 10, "%zu of %zu", fitting_steps,
                  steps);
    ck_assert_msg(turns > 100 && fitting_turns > turns * 9 / 10, "%zu of %zu", fitting_turns,
                  turns);
    release(&reading);
}
END_TEST

/* The runner scrolls to jump, so inputs that were a tick out would often miss. */
START_TEST(every_jump_falls_on_its_button)
{
    struct reading reading;
    ck_assert(read_demo(&reading, "demos/hl2-pov.dem"));
    const struct recording *rec = reading.capture.recordings.items;
    ck_assert_uint_eq(rec->columns, COLUMNS_ALL);
    size_t jumps = 0;
    for (size_t i = 1; i < rec->count; i++) {
        if ((rec->state[i - 1] & ~rec->state[i] & STATE_GROUND) && rec->z[i] > rec->z[i - 1]) {
            ck_assert(rec->buttons[i] & ~rec->buttons[i - 1] & BUTTON_JUMP);
            jumps++;
        }
    }
    ck_assert_uint_ge(jumps, 10);
    release(&reading);
}
END_TEST

/* Portal 2 counts the partner's origin from a grid cell, so a misreading jumps at each border. */
START_TEST(a_portal_2_partner_moves_smoothly)
{
    struct reading reading;
    ck_assert(read_demo(&reading, "demos/portal2-coop-pov.dem"));
    const struct recording *rec = reading.capture.recordings.items;
    size_t leaps = 0;
    for (size_t i = 1; i < rec->count; i++)
        leaps += vec3_flat_length(frame_step(rec, i)) > 6 * (double)step_ticks(rec, i);
    ck_assert_uint_le(leaps, 1);
    ck_assert_float_gt(fabsf(rec->x[rec->count - 1] - rec->x[0]), 500);
    release(&reading);
}
END_TEST

START_TEST(the_2004_engine_is_refused_with_its_header)
{
    struct reading reading;
    ck_assert(!read_demo(&reading, "demos/hl2-2004-pov.dem"));
    ck_assert_int_eq(reading.err.code, ERROR_UNSUPPORTED);
    ck_assert_ptr_nonnull(strstr(reading.err.message, "Half-Life 2 on the 2004 engine"));
    ck_assert_str_eq(reading.capture.recordings.items->map, "d1_canals_12");
    ck_assert_double_eq(reading.capture.recordings.items->interval_seconds, 0.015);
    release(&reading);
}
END_TEST

void add_tests(TCase *tests)
{
    corpus_require();
    tcase_add_loop_test(tests, every_snapshot_uses_exactly_its_bits, 0, COUNT_OF(demos));
    tcase_add_test(tests, every_expected_position_matches);
    tcase_add_test(tests, the_finish_line_is_the_servers_and_chat_is_not);
    tcase_add_test(tests, the_recorder_has_velocity_and_mouse_counts);
    tcase_add_test(tests, every_jump_falls_on_its_button);
    tcase_add_test(tests, a_portal_2_partner_moves_smoothly);
    tcase_add_test(tests, the_2004_engine_is_refused_with_its_header);
}
