#include "batch/pool.h"

#include "base/limits.h"
#include "batch/feed.h"
#include "batch/worker.h"
#include "io/sink.h"
#include "platform/process.h"

#include <stdlib.h>

/* How far each worker may run ahead of a slow file that must be delivered first. */
enum { SLOTS_PER_THREAD = 32 };

/* The bytes of files that all workers together may hold without taking turns. */
#define SHARED_FILE_BYTES (128 * MIB)

struct slot {
    struct job_results results;
    size_t files_begun;
    bool is_done;
};

struct pool {
    const struct task *task;
    const struct pool_options *options;
    struct budget budget;

    struct lock feed_lock; /* over these two; taken before `order_lock` */
    struct feed feed;
    size_t jobs_begun;

    struct lock order_lock; /* over these, and each slot's `is_done` */
    size_t jobs_delivered;
    bool is_delivering, is_stopped;

    struct slot *slots; /* a ring, in the order of the jobs */
    size_t slot_count;
    struct pool_counts *counts; /* these two belong to whoever is delivering */
    struct error *err;
};

/* NULL if the batch was stopped. */
static struct slot *wait_for_slot(struct pool *pool)
{
    lock_take(&pool->order_lock);
    while (!pool->is_stopped && pool->jobs_begun - pool->jobs_delivered == pool->slot_count)
        lock_wait(&pool->order_lock);
    const bool is_stopped = pool->is_stopped;
    lock_release(&pool->order_lock);
    return is_stopped ? NULL : &pool->slots[pool->jobs_begun % pool->slot_count];
}

static bool deliver_outcomes(struct pool *pool, struct job_results *results)
{
    if (results->endangered_input)
        return refuse_overwriting(results->endangered_input, pool->err);
    for (size_t i = 0; i < results->outcomes.count; i++)
        if (!pool->task->deliver(pool->task->context, results->outcomes.items[i]))
            return false;
    pool->counts->files += results->outcomes.count;
    results->outcomes.count = 0;
    return true;
}

struct running_job {
    struct pool *pool;
    struct slot *slot;
};

/* Delivers an outcome before its job has finished. It waits until every earlier job is delivered.
 * Later jobs must then wait for this one, so it can deliver without holding the lock. */
static bool send_early(void *context, void *outcome)
{
    const struct running_job *job = context;
    struct pool *pool = job->pool;
    lock_take(&pool->order_lock);
    while (!pool->is_stopped && &pool->slots[pool->jobs_delivered % pool->slot_count] != job->slot)
        lock_wait(&pool->order_lock);
    const bool was_stopped = pool->is_stopped;
    lock_release(&pool->order_lock);
    if (!was_stopped && deliver_outcomes(pool, &job->slot->results) &&
        pool->task->deliver(pool->task->context, outcome))
        return true;
    lock_take(&pool->order_lock);
    pool->is_stopped = true;
    lock_wake(&pool->order_lock);
    lock_release(&pool->order_lock);
    return false;
}

/* NULL when there is no more to do. */
static struct slot *run_next_job(struct pool *pool, struct worker *worker)
{
    lock_take(&pool->feed_lock);
    struct slot *slot = wait_for_slot(pool);
    struct batch_job job = {0};
    if (!slot ||
        !feed_next(&pool->feed, &job, &slot->results.arena, &worker->member, &worker->error)) {
        lock_release(&pool->feed_lock);
        return NULL;
    }
    pool->jobs_begun++;
    slot->files_begun = pool->feed.next_file - (pool->feed.archive_stream != NULL);
    if (!job.holds_feed)
        lock_release(&pool->feed_lock);
    struct stream *stream = batch_job_open(&job, &worker->archive, &worker->error);
    struct running_job running = {pool, slot};
    worker->early_output = (struct early_output){send_early, &running};
    worker_run(worker, job.name, job.was_found, stream, &slot->results);
    worker->early_output.context = NULL;
    if (job.holds_feed)
        lock_release(&pool->feed_lock);
    return slot;
}

static bool deliver_slot(struct pool *pool, struct slot *slot)
{
    struct job_results *results = &slot->results;
    if (!deliver_outcomes(pool, results))
        return false;
    pool->counts->skipped += results->skipped;
    pool->counts->older += results->older;
    arena_reset(&results->arena);
    *results = (struct job_results){.arena = results->arena};
    if (pool->options->progress)
        pool->options->progress(pool->options->progress_context, slot->files_begun,
                                pool->feed.walk->files.count);
    return true;
}

/* Results go out in the order of the jobs. The thread that finishes the oldest job delivers it,
 * and then every finished job that follows it. */
static void finish_job(struct pool *pool, struct slot *slot)
{
    lock_take(&pool->order_lock);
    slot->is_done = true;
    while (!pool->is_delivering && !pool->is_stopped) {
        struct slot *due = &pool->slots[pool->jobs_delivered % pool->slot_count];
        if (!due->is_done)
            break;
        pool->is_delivering = true;
        lock_release(&pool->order_lock);
        const bool delivered = deliver_slot(pool, due);
        lock_take(&pool->order_lock);
        pool->is_delivering = false;
        pool->is_stopped = !delivered;
        due->is_done = false;
        pool->jobs_delivered++;
        lock_wake(&pool->order_lock);
    }
    lock_release(&pool->order_lock);
}

static void *work(void *context)
{
    struct pool *pool = context;
    struct worker worker = {.task = pool->task, .options = pool->options, .budget = &pool->budget};
    for (struct slot *slot; (slot = run_next_job(pool, &worker)) != NULL;)
        finish_job(pool, slot);
    worker_free(&worker);
    return NULL;
}

bool pool_run(const struct walk *walk, const struct task *task, const struct pool_options *options,
              struct pool_counts *counts, struct error *err)
{
    *counts = (struct pool_counts){.skipped = walk->passed_over};
    err->code = ERROR_NONE;
    const uint32_t threads = options->threads;
    struct pool pool = {.task = task,
                        .options = options,
                        .budget.share = threads < 16 ? SHARED_FILE_BYTES / threads : 8 * MIB,
                        .feed = {.walk = walk, .newer_than = options->newer_than},
                        .slot_count = threads > 1 ? (size_t)threads * SLOTS_PER_THREAD : 1,
                        .counts = counts,
                        .err = err};
    pool.slots = memory_new(pool.slot_count, sizeof *pool.slots);
    struct lock *const locks[] = {&pool.budget.turn, &pool.feed_lock, &pool.order_lock};
    for (size_t i = 0; i < COUNT_OF(locks); i++)
        lock_init(locks[i]);

    /* Each archive reader takes this locale. Holding one keeps the C library from loading and
     * unloading it for every archive. */
    struct os_locale *utf8 = os_utf8_locale();
    run_on_threads(threads, work, &pool);
    os_locale_free(utf8);

    for (size_t i = 0; i < COUNT_OF(locks); i++)
        lock_destroy(locks[i]);
    feed_close(&pool.feed);
    for (size_t i = 0; i < pool.slot_count; i++)
        arena_free(&pool.slots[i].results.arena);
    free(pool.slots);
    return !pool.is_stopped;
}
