/* Honest replays pass, and tampered copies of them are caught. The log gives both counts. */

#include "tests/support/corpus.h"
#include "tests/support/random.h"
#include "tests/support/scenario.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <string.h>

static const char *const consistent_replays[] = {
    "bhop_bfur",     "bhop_bfur-66tick", "bhop_horoshechnenko", "bhop_enlightened",
    "bhop_ambience", "bhop_fur",         "bhop_dream_gauntlet"};

enum { PLACES_FOR_EACH_CUT = 5 };

struct trial_run {
    struct replay_copy honest;
    struct verify_options options;
    size_t caught;
};

static struct trial_run begin(const char *name)
{
    struct arena *arena = scenario_arena();
    return (struct trial_run){replay_copy_of(corpus_file(
                                  arena_format(arena, "replays/bhoptimer/%s.replay", name), arena)),
                              options_with_zones(corpus_path("zones", arena)), 0};
}

static const struct finding *must_catch(struct trial_run *run, const struct replay_copy *copy,
                                        enum verdict verdict, enum finding_code code)
{
    const struct result *result = examined(written(copy), &run->options);
    assert_verdict(result, verdict);
    ck_assert_msg(finding_of(result, code) != NULL, "%s has no %s", result->file,
                  finding_words()[code]);
    run->caught++;
    return finding_of(result, code);
}

static void forge_headers(struct trial_run *run)
{
    struct replay_copy copy = run->honest;
    copy.header.time -= 0.001F;
    must_catch(run, &copy, VERDICT_MISMATCH, FINDING_TIME_DIFFERS);

    /* A teleport into the end is stored with a fraction of 0, which can only be lowered past it. */
    copy = run->honest;
    copy.header.end_fraction -= 0.1F;
    mend_time(&copy);
    must_catch(run, &copy, VERDICT_MISMATCH, FINDING_END_DIFFERS);

    copy = run->honest;
    copy.header.pre_frames += 5;
    copy.header.run_frames -= 5;
    mend_time(&copy);
    must_catch(run, &copy, VERDICT_MISMATCH, FINDING_START_DIFFERS);

    copy = run->honest;
    copy.header.tickrate *= 1.02F;
    mend_time(&copy);
    must_catch(run, &copy, VERDICT_REVIEW, FINDING_PHYSICS);
}

/* In the air, in one pose, under gravity alone, at running speed or more, and touching no wall. */
static bool is_undisturbed(const struct replay_copy *copy, size_t first, size_t end)
{
    const float interval = 1 / copy->header.tickrate;
    for (const struct frame *at = copy->frames + first - 3; at < copy->frames + end + 3; at++) {
        const float turn =
            hypotf(at[0].x - 2 * at[-1].x + at[-2].x, at[0].y - 2 * at[-1].y + at[-2].y);
        const float drop = at[0].z - 2 * at[-1].z + at[-2].z;
        if ((at->flags & STATE_GROUND) ||
            (at->flags & STATE_DUCKED) != (at[-1].flags & STATE_DUCKED) ||
            at->movetype != MOVETYPE_WALK || fabsf(drop + 800 * interval * interval) > 0.004F ||
            turn > 70 * interval || hypotf(at[0].x - at[-1].x, at[0].y - at[-1].y) < 250 * interval)
            return false;
    }
    return true;
}

static void cut_frames(struct trial_run *run, size_t count, uint64_t *seed)
{
    const struct bhoptimer_header *header = &run->honest.header;
    for (size_t done = 0; done < PLACES_FOR_EACH_CUT;) {
        const size_t first =
            (size_t)header->pre_frames + 10 + random_below(seed, (uint64_t)header->run_frames - 40);
        if (!is_undisturbed(&run->honest, first, first + count))
            continue;
        struct replay_copy copy = run->honest;
        remove_frames(&copy, first, count);
        ck_assert_int_eq(must_catch(run, &copy, VERDICT_REVIEW, FINDING_FRAMES_CUT)->frame,
                         (int64_t)first);
        done++;
    }
}

static void hasten(struct trial_run *run)
{
    struct replay_copy copy = run->honest;
    resample(&copy, 1.02);
    const struct result *result = examined(written(&copy), &run->options);
    ck_assert(result->verdict == VERDICT_REVIEW || result->verdict == VERDICT_MISMATCH);
    ck_assert_ptr_nonnull(finding_of(result, FINDING_PHYSICS));
    ck_assert_double_lt(result->flight.share, 0.3);
    run->caught++;
}

START_TEST(tampered_copies_are_caught)
{
    uint64_t seed = (uint64_t)_i;
    struct trial_run run = begin(consistent_replays[_i]);
    const struct result *honest = examined(written(&run.honest), &run.options);
    assert_verdict(honest, VERDICT_CONSISTENT);
    ck_assert_double_ge(honest->flight.share, 0.89);
    forge_headers(&run);
    cut_frames(&run, 1, &seed);
    cut_frames(&run, 3, &seed);
    cut_frames(&run, 10, &seed);
    hasten(&run);
    printf("%s: honest, and %zu tampered copies caught\n", consistent_replays[_i], run.caught);
    fflush(stdout);
}
END_TEST

START_TEST(a_start_moved_to_the_last_landing_is_late)
{
    struct trial_run run = begin("bhop_ambience");
    struct verify_options on_ground = run.options;
    on_ground.stages = STAGES_OF_TIME;
    on_ground.settings.value[SETTING_START] = START_GROUND;
    const struct crossing start = examined(written(&run.honest), &on_ground)->run.start;
    struct replay_copy copy = run.honest;
    ck_assert_int_gt((int32_t)start.frame, copy.header.pre_frames);
    copy.header.run_frames -= (int32_t)start.frame - copy.header.pre_frames;
    copy.header.pre_frames = (int32_t)start.frame;
    copy.header.start_fraction = (float)start.fraction;
    mend_time(&copy);
    ck_assert_int_eq(must_catch(&run, &copy, VERDICT_REVIEW, FINDING_LATE_START)->frame,
                     (int64_t)start.frame);
    printf("bhop_ambience: 1 more tampered copy caught\n");
    fflush(stdout);
}
END_TEST

START_TEST(cut_and_damaged_files)
{
    const struct trial_run run = begin(consistent_replays[_i]);
    struct input file = written(&run.honest);
    file.size -= 40 * 20 + 7;
    const struct result *result = examined(file, &run.options);
    assert_verdict(result, VERDICT_CONSISTENT);
    ck_assert_ptr_nonnull(finding_of(result, FINDING_TRUNCATED));
    file.size /= 2;
    result = examined(file, &run.options);
    assert_verdict(result, VERDICT_UNVERIFIABLE);
    ck_assert_ptr_nonnull(finding_of(result, FINDING_TRUNCATED));

    static const char *const fields[] = {"frame count", "tick rate", "position"};
    struct replay_copy damaged[] = {run.honest, run.honest, run.honest};
    damaged[0].header.run_frames = INT32_MAX;
    damaged[1].header.tickrate = NAN;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (i == 2)
            damaged[i].frames[500].y = NAN;
        result = examined(written(&damaged[i]), &run.options);
        assert_verdict(result, VERDICT_UNREADABLE);
        ck_assert_msg(strstr(result->error_message, fields[i]) != NULL, "%s",
                      result->error_message);
    }
}
END_TEST

START_TEST(the_time_owes_nothing_to_the_header)
{
    static const char *const others[] = {"bhop_hyable", "bhop_overline"};
    const size_t index = (size_t)_i;
    struct trial_run run = begin(
        index < COUNT_OF(others) ? others[index] : consistent_replays[index - COUNT_OF(others)]);
    run.options.stages = STAGES_OF_TIME;
    const struct run honest = examined(written(&run.honest), &run.options)->run;
    struct bhoptimer_header *header = &run.honest.header;
    header->run_frames += header->pre_frames + header->post_frames - 10;
    header->pre_frames = 3;
    header->post_frames = 7;
    header->time = 1;
    header->start_fraction = header->end_fraction = 0.5F;
    const struct run blind = examined(written(&run.honest), &run.options)->run;
    ck_assert_double_gt(honest.time, 9);
    ck_assert_double_eq(blind.time, honest.time);
    ck_assert_double_eq(blind.exact_time, honest.exact_time);
    ck_assert_uint_eq(blind.start.frame, honest.start.frame);
    ck_assert_double_eq(blind.end.fraction, honest.end.fraction);
}
END_TEST

void add_tests(TCase *tests)
{
    corpus_require();
    use_scenario_fixture(tests);
    tcase_add_loop_test(tests, tampered_copies_are_caught, 0, COUNT_OF(consistent_replays));
    tcase_add_test(tests, a_start_moved_to_the_last_landing_is_late);
    tcase_add_loop_test(tests, cut_and_damaged_files, 0, COUNT_OF(consistent_replays));
    tcase_add_loop_test(tests, the_time_owes_nothing_to_the_header, 0,
                        COUNT_OF(consistent_replays) + 2);
}
