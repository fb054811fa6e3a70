/* The audit against the simulation, through the files that carry firings from one to the other. */
#include "drift/simulate.h"
#include "drift/timer_audit.h"
#include "formats/event/events_csv.h"
#include "formats/event/log.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"
#include "tests/support/write_events.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { TRIALS = 600, MAX_STALLS = 8 };

enum medium { AS_CSV, AS_CSV_FROM_THE_MIDDLE, AS_LOG, AS_LOG_WITHOUT_TICK, MEDIA };

struct trial {
    struct simulated_timer timer;
    struct stall stalls[MAX_STALLS];
    struct simulation plan;
    struct event_log truth;
    char label[160];
    struct audits audits;
    struct arena arena;
};

static void choose(struct trial *t, uint64_t *seed, enum scheduler_model model, bool stalls)
{
    static const double ticks[] = {0.01,     0.015,     0.03,      1.0 / 64,
                                   1.0 / 66, 1.0 / 128, 1 / 102.4, 1.0 / 85};
    static const double intervals[] = {0.1, 0.2, 0.25, 0.5, 1, 1.5, 2, 5, 30, 60};
    const double interval = random_below(seed, 2)
                                ? intervals[random_below(seed, COUNT_OF(intervals))]
                                : (double)(10 + random_below(seed, 500)) / 100;
    *t = (struct trial){.timer = {"t", interval, false}, .truth = event_log_empty()};
    t->audits.arena = &t->arena;
    t->plan = (struct simulation){.model = model,
                                  .tick_seconds = ticks[random_below(seed, COUNT_OF(ticks))],
                                  .uptime_seconds = (double)random_below(seed, 2) * 7777,
                                  .duration_seconds = interval * random_between(seed, 60, 300) + 60,
                                  .timers = &t->timer,
                                  .timer_count = 1,
                                  .stalls = t->stalls,
                                  .stall_count = stalls};
    t->stalls[0] =
        (struct stall){t->plan.duration_seconds * random_between(seed, 0.2, 0.5),
                       interval * random_between(seed, 2, 5) + random_between(seed, 3, 9)};
    snprintf(t->label, sizeof t->label, "%s, tick %g, interval %g, %g s, stall %g,%g",
             scheduler_model_names[model], t->plan.tick_seconds, interval, t->plan.duration_seconds,
             t->stalls[0].at_seconds, stalls ? t->stalls[0].length_seconds : 0);
    struct error err;
    ck_assert(simulate(&t->plan, &t->truth, &err));
}

static void simulate_with_stalls(struct trial *t, size_t count)
{
    struct error err;
    t->plan.stall_count = count;
    event_log_free(&t->truth);
    t->truth = event_log_empty();
    ck_assert(simulate(&t->plan, &t->truth, &err));
    snprintf(t->label, sizeof t->label, "%s, tick %g, interval %g, %zu stalls from %g,%g",
             scheduler_model_names[t->plan.model], t->plan.tick_seconds, t->timer.interval_seconds,
             count, t->stalls[0].at_seconds, t->stalls[0].length_seconds);
}

static void read_as_log(const struct trial *t, uint64_t *seed, struct buffer *file,
                        struct event_log *log)
{
    struct error err;
    write_log(file, &t->truth, random_between(seed, 0, 1), false);
    struct event_pattern patterns[] = {
        {"t", t->timer.interval_seconds, "t fired"},
        {"u", t->plan.timers[t->plan.timer_count - 1].interval_seconds, "u fired"}};
    struct stream *stream = stream_over(file->bytes, file->size);
    ck_assert(
        log_read(stream, &(struct event_patterns){{patterns, t->plan.timer_count, 2}}, log, &err));
    stream_close(stream);
}

static const struct audit *audit_through(struct trial *t, uint64_t *seed, enum medium medium)
{
    struct buffer file = {0};
    struct event_log log = event_log_empty();
    struct error err;
    if (medium >= AS_LOG) {
        log.tick_seconds = medium == AS_LOG ? t->plan.tick_seconds : 0;
        read_as_log(t, seed, &file, &log);
    } else {
        write_events_csv(&file, &t->truth);
        ck_assert(events_csv_read(&(struct input){"e.csv", file.bytes, file.size}, &log, &err));
    }
    if (medium == AS_CSV_FROM_THE_MIDDLE) {
        log.origin = NAN;
        log.firings.count -= 7;
        memmove(log.firings.items, log.firings.items + 7,
                log.firings.count * sizeof(struct firing));
    }
    audit_timers(&log, &t->audits);
    event_log_free(&log);
    buffer_free(&file);
    return &t->audits.all.items[t->audits.all.count - 1];
}

static bool names_model(const struct audit *audit, enum scheduler_model model)
{
    for (size_t i = 0; i < audit->models.count; i++)
        if (strcmp(audit->models.items[i], scheduler_model_names[model]) == 0)
            return true;
    return false;
}

static void release(struct trial *t)
{
    event_log_free(&t->truth);
    arena_free(&t->arena);
}

#define EXPECT(condition)                                                                          \
    ck_assert_msg(condition, "%s: %s, medium %d: %s", #condition, t.label, medium,                 \
                  audit->explanation)

START_TEST(the_audit_recovers_what_was_simulated)
{
    uint64_t seed = 3;
    for (int32_t i = 0; i < TRIALS; i++) {
        struct trial t;
        choose(&t, &seed, (enum scheduler_model)(i % MODEL_COUNT), false);
        const double count = (double)t.truth.firings.count;
        const double drift = t.truth.firings.items[t.truth.firings.count - 1].time -
                             t.truth.origin - count * t.timer.interval_seconds;
        for (enum medium medium = 0; medium < MEDIA; medium++) {
            const struct audit *audit = audit_through(&t, &seed, medium);
            const double band = audit->band_seconds;
            EXPECT(names_model(audit, t.plan.model));
            EXPECT(audit->findings.count == 0 && audit->missed == 0);
            EXPECT(drift < 2 * band || audit->verdict == DRIFT_DRIFTING);
            EXPECT(drift > 0.1 + t.plan.tick_seconds || audit->verdict != DRIFT_DRIFTING);
            if (medium != AS_CSV)
                continue;
            EXPECT(fabs(audit->drift - drift) < 1e-6);
            EXPECT(fabs(audit->drift_per_firing * count - drift) < 2 * band);
            EXPECT((audit->verdict == DRIFT_DRIFTING) == (drift > band + 1e-6));
        }
        release(&t);
    }
}
END_TEST

START_TEST(a_timer_that_keeps_its_deadlines_is_steady)
{
    uint64_t seed = 4;
    for (int32_t i = 0; i < TRIALS; i++) {
        struct trial t;
        choose(&t, &seed, i % 2 ? MODEL_CORRECTED : MODEL_SOURCEMOD, i % 4 < 2);
        for (enum medium medium = 0; medium < MEDIA; medium++) {
            const struct audit *audit = audit_through(&t, &seed, medium);
            EXPECT(audit->verdict == DRIFT_STEADY);
            EXPECT(audit->stalls == (int64_t)t.plan.stall_count);
            EXPECT(audit->doubled == 0 && audit->early == 0);
            EXPECT((audit->missed > 0) == (t.plan.model == MODEL_SOURCEMOD && audit->stalls > 0));
        }
        release(&t);
    }
}
END_TEST

START_TEST(a_stall_does_not_hide_the_model)
{
    uint64_t seed = 5;
    for (int32_t i = 0; i < TRIALS; i++) {
        struct trial t;
        choose(&t, &seed, (enum scheduler_model)(i % MODEL_COUNT), true);
        const enum medium medium = AS_CSV;
        const struct audit *audit = audit_through(&t, &seed, medium);
        EXPECT(names_model(audit, t.plan.model) && audit->stalls == 1);
        EXPECT(!names_model(audit,
                            t.plan.model == MODEL_CORRECTED ? MODEL_SOURCEMOD : MODEL_CORRECTED) ||
               t.plan.model == MODEL_AMXX);
        release(&t);
    }
}
END_TEST

START_TEST(stalls_that_interrupt_the_catching_up_lose_no_firing)
{
    uint64_t seed = 6;
    for (int32_t i = 0; i < TRIALS; i++) {
        struct trial t;
        choose(&t, &seed, i % 2 ? MODEL_CORRECTED : MODEL_AMXX, true);
        if (t.plan.model == MODEL_AMXX)
            t.timer.interval_seconds = fmax(t.timer.interval_seconds, 0.2);
        const size_t count = 2 + random_below(&seed, MAX_STALLS - 1);
        for (size_t j = 1; j < count; j++) {
            const struct stall *before = &t.stalls[j - 1];
            t.stalls[j] = (struct stall){before->at_seconds + before->length_seconds +
                                             random_between(&seed, 0.05, 0.7),
                                         random_between(&seed, 0.3, 9)};
        }
        t.plan.duration_seconds += 400;
        simulate_with_stalls(&t, count);
        for (enum medium medium = 0; medium < MEDIA; medium++) {
            const struct audit *audit = audit_through(&t, &seed, medium);
            EXPECT(audit->verdict == DRIFT_STEADY);
            EXPECT(audit->missed == 0 && audit->doubled == 0 && audit->early == 0);
            EXPECT(audit->stalls >= 1 && audit->stalls <= (int64_t)count);
        }
        release(&t);
    }
}
END_TEST

START_TEST(a_stall_that_a_log_cannot_show_is_no_drift)
{
    uint64_t seed = 7;
    for (int32_t i = 0; i < TRIALS; i++) {
        struct trial t;
        choose(&t, &seed, MODEL_SOURCEMOD, true);
        t.timer.interval_seconds = 0.1 * (double)(1 + random_below(&seed, 10));
        t.plan.duration_seconds = 120;
        t.stalls[0] =
            (struct stall){random_between(&seed, 30, 90), random_between(&seed, 0.2, 1.1)};
        simulate_with_stalls(&t, 1);
        for (enum medium medium = 0; medium < MEDIA; medium++) {
            const struct audit *audit = audit_through(&t, &seed, medium);
            EXPECT(audit->verdict == DRIFT_STEADY);
            EXPECT(audit->stalls <= 1 && audit->doubled == 0 && audit->early == 0);
        }
        release(&t);
    }
}
END_TEST

START_TEST(brief_stalls_do_not_hide_the_model)
{
    uint64_t seed = 8;
    for (int32_t i = 0; i < TRIALS; i++) {
        struct trial t;
        choose(&t, &seed, (enum scheduler_model)(i % MODEL_COUNT), true);
        const size_t count = 1 + random_below(&seed, 4);
        for (size_t j = 0; j < count; j++)
            t.stalls[j] = (struct stall){t.plan.duration_seconds * random_between(&seed, 0.1, 0.9),
                                         random_between(&seed, 0.02, 0.6)};
        simulate_with_stalls(&t, count);
        const enum medium medium = AS_CSV;
        const struct audit *audit = audit_through(&t, &seed, medium);
        EXPECT(names_model(audit, t.plan.model));
        release(&t);
    }
}
END_TEST

START_TEST(sound_timers_keep_their_order_through_stalls)
{
    uint64_t seed = 9;
    for (int32_t i = 0; i < TRIALS; i++) {
        struct trial t;
        choose(&t, &seed, i % 2 ? MODEL_CORRECTED : MODEL_SOURCEMOD, true);
        const struct simulated_timer timers[] = {
            t.timer, {"u", (double)(10 + random_below(&seed, 300)) / 100, false}};
        t.plan.timers = timers;
        t.plan.timer_count = COUNT_OF(timers);
        t.plan.duration_seconds = 200;
        /* Whole seconds can hide brief stalls, so only the tables get those. */
        const bool brief = i % 4 < 2;
        for (size_t j = 0; j < 3; j++)
            t.stalls[j] =
                (struct stall){random_between(&seed, 10, 150),
                               brief ? random_between(&seed, 0.1, 3) : random_between(&seed, 3, 9)};
        simulate_with_stalls(&t, random_below(&seed, 4));
        for (enum medium medium = 0; medium < (brief ? AS_LOG : MEDIA); medium++)
            audit_through(&t, &seed, medium);
        for (size_t j = 0; j < t.audits.all.count; j++) {
            const struct audit *audit = &t.audits.all.items[j];
            const enum medium medium = (enum medium)(j / 2);
            for (size_t k = 0; k < audit->findings.count; k++)
                EXPECT(strcmp(audit->findings.items[k].code, "order") != 0);
        }
        release(&t);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_audit_recovers_what_was_simulated);
    tcase_add_test(tests, a_timer_that_keeps_its_deadlines_is_steady);
    tcase_add_test(tests, a_stall_does_not_hide_the_model);
    tcase_add_test(tests, stalls_that_interrupt_the_catching_up_lose_no_firing);
    tcase_add_test(tests, a_stall_that_a_log_cannot_show_is_no_drift);
    tcase_add_test(tests, brief_stalls_do_not_hide_the_model);
    tcase_add_test(tests, sound_timers_keep_their_order_through_stalls);
}
