/* What a server's variables, as a demo records them, mean for a run. */
#include "tests/support/scenario.h"
#include "tests/support/suite.h"
#include "tests/support/write_demo.h"

#include <string.h>

enum { FIRST_TICK = 100, LAST_FRAME = 450 };

/* The worked case runs from frame 16 to frame 404. */
static const struct {
    const char *variable;
    struct {
        int32_t frame;
        const char *value;
    } changes[2];
    enum finding_code code;
    enum severity severity;
    const char *words; /* NULL for no finding */
} rows[] = {
    {"host_timescale", {{5, "0.5"}}, FINDING_HOST_TIMESCALE, SEVERITY_WARNING, "was already 0.5"},
    {"host_timescale",
     {{200, "2"}},
     FINDING_HOST_TIMESCALE,
     SEVERITY_WARNING,
     "during the run to 2"},
    {"host_timescale", {{2, "0.5"}, {5, "1"}}, FINDING_HOST_TIMESCALE, SEVERITY_NOTE, NULL},
    {"host_timescale", {{200, "1"}}, FINDING_HOST_TIMESCALE, SEVERITY_NOTE, NULL},
    {"host_timescale", {{430, "0.5"}}, FINDING_HOST_TIMESCALE, SEVERITY_NOTE, NULL},
    {"sv_cheats", {{5, "1"}}, FINDING_SV_CHEATS, SEVERITY_NOTE, "was already 1"},
    {"sv_cheats",
     {{5, "1"}, {200, "0"}},
     FINDING_SV_CHEATS,
     SEVERITY_WARNING,
     "during the run to 0"},
    {"sv_cheats", {{2, "1"}, {5, "0"}}, FINDING_SV_CHEATS, SEVERITY_NOTE, NULL},
};

START_TEST(only_what_holds_during_the_run_counts)
{
    struct demo_writer demo = demo_begin((struct demo_plan){.engine = ENGINE_ORANGE_BOX});
    demo_put_user(&demo, 1, "runner", 1001);
    for (int32_t frame = 0; frame <= LAST_FRAME; frame++) {
        for (size_t i = 0; i < COUNT_OF(rows[_i].changes); i++)
            if (rows[_i].changes[i].value && rows[_i].changes[i].frame == frame)
                demo_put_variable(&demo, rows[_i].variable, rows[_i].changes[i].value);
        const struct written_entity runner = {1, 0, WRITE_ENTER, .x = -24 + 2.5f * (float)frame,
                                              .flags = 1};
        demo_put_snapshot(&demo,
                          &(struct written_snapshot){FIRST_TICK + frame, .entities = {runner}});
    }
    const struct verify_options options = worked_options();
    const struct result *result = examined(demo_end(&demo), &options);
    ck_assert_double_eq_tol(result->run.time, 3.872, 1e-6);
    size_t found = 0;
    for (size_t i = 0; i < result->findings.count; i++) {
        const struct finding *finding = &result->findings.items[i];
        found += finding->code == rows[_i].code &&
                 (!rows[_i].words || (finding->severity == rows[_i].severity &&
                                      strstr(finding->message, rows[_i].words)));
    }
    ck_assert_uint_eq(found, rows[_i].words != NULL);
    buffer_free(&demo.file);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scenario_fixture(tests);
    tcase_add_loop_test(tests, only_what_holds_during_the_run_counts, 0, COUNT_OF(rows));
}
