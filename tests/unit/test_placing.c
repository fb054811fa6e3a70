#include "formats/record/records.h"
#include "match/leaderboard.h"
#include "tests/support/suite.h"
#include "tests/support/zone_samples.h"

/* Account 1 has two rows on the first board, and the last two rows are of nobody. */
static const char table[] = "map,auth,mode,time\n"
                            "a,1,,10.00\na,1,,10.50\na,2,,11.00\na,3,,12.00\na,,,13.00\na,,,14.00\n"
                            "kz,1,KZT,20.00\nkz,2,VNL,15.00\nkz,3,KZT,21.00\nsolo,1,,5.00\n";

static const struct {
    const char *map, *mode;
    uint32_t account;
    double time;
    int64_t place, of;
    double best; /* 0 for none */
} runs[] = {
    {"a", NULL, 9, 9, 1, 6, 10},    /* a new player's record */
    {"a", NULL, 9, 11, 2, 6, 10},   /* a tie, behind one player's two rows */
    {"a", NULL, 9, 15, 6, 6, 10},   /* last */
    {"a", NULL, 1, 10, 1, 5, 10.5}, /* the record itself, which beat the player's own */
    {"a", NULL, 1, 9, 1, 5, 10},    /* faster than the player's row */
    {"a", NULL, 2, 12.5, 3, 5, 10}, /* slower than it */
    {"kz", "KZTimer", 3, 21, 2, 2, 20}, {"kz", "KZTimer", 1, 20, 1, 2, 21},
    {"kz", "SimpleKZ", 1, 30, 1, 1, 0}, {"solo", NULL, 1, 5, 1, 1, 0},
    {"new", NULL, 1, 5, 1, 1, 0},       {NULL, NULL, 1, 5, UNKNOWN, 0, 0},
};

START_TEST(a_run_is_placed_among_the_other_players_bests)
{
    struct leaderboard board = {0};
    struct error err;
    const struct input in = input_of_text("r", table);
    ck_assert(records_parse(&in, &board.records, &err));
    leaderboard_index(&board);
    struct board_run run = {.name = {.map = runs[_i].map, .category.mode = runs[_i].mode},
                            .file = "run",
                            .player.steam_id = steam_id_of_account(runs[_i].account),
                            .claimed_time = NAN};
    /* A row of nobody's would be taken for the run of any player who has none. */
    if (runs[_i].account != 9)
        run.record = leaderboard_find(&board, &run, runs[_i].time);
    const struct placing placing = leaderboard_placing(&board, &run, runs[_i].time);
    ck_assert_int_eq(placing.place, runs[_i].place);
    ck_assert_int_eq(placing.of, runs[_i].of);
    ck_assert_double_eq(placing.best ? placing.best->time : 0, runs[_i].best);
    leaderboard_free(&board);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_run_is_placed_among_the_other_players_bests, 0, COUNT_OF(runs));
}
