/* Which recording a finish line goes to, and with what time. */
#include "formats/demo/finish_line.h"
#include "tests/support/suite.h"

enum { FRAMES = 1000, FIRST_TICK = 5000, NOBODY = -1 };

static const char *const names[] = {"ann", "jo ann", "x finished (N) in 1.5"};

static const struct {
    const char *line, *pattern, *chosen_player;
    int32_t finisher;
    double time, last_digit;
} rows[] = {
    {"[Timer] ann finished (Normal) in 3.25", NULL, NULL, 0, 3.25, 0.01},
    {"[Timer] jo ann finished (Normal) in 3.25", NULL, NULL, 1, 3.25, 0.01},
    {"[Timer] annie finished (Normal) in 3.25", NULL, NULL, 0, 3.25, 0.01},
    {"[Timer] ann finished (Normal (auto)) in 3.25", NULL, NULL, 0, 3.25, 0.01},
    {"[Timer] joann finished (Normal) in 3.25", NULL, NULL, NOBODY, 0, 0},
    {"ann was killed by x finished (N) in 1.5", NULL, NULL, NOBODY, 0, 0},
    {"You finished (Normal) in 3.25", NULL, NULL, NOBODY, 0, 0},
    {"[Surf] ann finished [Bonus 1] in 3.25 (WR +0.10)", NULL, NULL, 0, 3.25, 0.01},
    {"SurfTimer | jo ann finished in 00:03.25. PB -00:01.00", NULL, NULL, 1, 3.25, 0.01},
    {"KZ | ann finished in PRO 00:03.25 [KZT]", NULL, NULL, 0, 3.25, 0.01},
    {"KZ | ann finished in NUB 0:00:03.25 [VNL]", NULL, NULL, 0, 3.25, 0.01},
    {"[Influx] ann finished Main in 00:03.25! (PB 00:04.00)", NULL, NULL, 0, 3.25, 0.01},
    {"ann finished downloading in 3.25", NULL, NULL, NOBODY, 0, 0},
    /* With no group, the time is the first number that has a colon or decimals. */
    {"ann did lap 2. It took 0:04.500.", "did lap", NULL, 0, 4.5, 0.001},
    {"v1.2: ann did lap 2 in 0:07", "did lap", NULL, 0, 7, 1},
    {"ann did lap 2.", "did lap", NULL, NOBODY, 0, 0},
    {"jo ann took 4,5 s, 1.0 behind", "took ([0-9,]+)", NULL, 1, 4.5, 0.1},
    {"Done in 4.5", "Done in (.*)", "jo ann", 1, 4.5, 0.1},
    {"Done in 4.5", "Done in (.*)", NULL, NOBODY, 0, 0},
};

START_TEST(a_line_goes_to_the_player_whom_it_is_about)
{
    int32_t ticks[FRAMES];
    for (int32_t i = 0; i < FRAMES; i++)
        ticks[i] = FIRST_TICK + i;
    struct capture capture = {0};
    capture_reset(&capture);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct recording *rec = capture_add_recording(&capture);
        rec->player.name = names[i];
        rec->interval_seconds = 0.01;
        rec->count = FRAMES;
        rec->tick = rec->server_tick = ticks;
    }
    *LIST_ADD(&capture.arena, &capture.recordings.items[0].former_names) = "annie";
    *LIST_ADD(&capture.arena, &capture.messages) =
        (struct message){.server_tick = FIRST_TICK + 900, .text = rows[_i].line};
    struct finish_lines lines = {0};
    struct error err = {0};
    ck_assert(finish_lines_compile(&lines, rows[_i].pattern, &err));
    claim_finish_lines(&lines, &capture, rows[_i].chosen_player);
    finish_lines_free(&lines);

    for (int32_t i = 0; i < (int32_t)COUNT_OF(names); i++)
        ck_assert_uint_eq(capture.recordings.items[i].claims.count, i == rows[_i].finisher);
    if (rows[_i].finisher != NOBODY) {
        const struct claim *claim = capture.recordings.items[rows[_i].finisher].claims.items;
        ck_assert_double_eq(claim->time, rows[_i].time);
        ck_assert_double_eq_tol(claim->last_digit, rows[_i].last_digit, 1e-12);
        ck_assert_int_eq(claim->end_frame, 900);
        ck_assert_int_eq(claim->start_frame, 900 - (int64_t)(100 * rows[_i].time));
    }
    capture_free(&capture);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_line_goes_to_the_player_whom_it_is_about, 0, COUNT_OF(rows));
}
