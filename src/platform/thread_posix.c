#include "platform/thread.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { STACK_BYTES = 8 << 20 }; /* what Linux gives the first thread */

struct os_lock {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
};

void lock_init(struct lock *lock)
{
    lock->os = memory_new(1, sizeof *lock->os);
    pthread_mutex_init(&lock->os->mutex, NULL);
    pthread_cond_init(&lock->os->changed, NULL);
}

void lock_destroy(struct lock *lock)
{
    pthread_cond_destroy(&lock->os->changed);
    pthread_mutex_destroy(&lock->os->mutex);
    free(lock->os);
}

void lock_take(struct lock *lock)
{
    pthread_mutex_lock(&lock->os->mutex);
}

void lock_release(struct lock *lock)
{
    pthread_mutex_unlock(&lock->os->mutex);
}

void lock_wait(struct lock *lock)
{
    pthread_cond_wait(&lock->os->changed, &lock->os->mutex);
}

void lock_wake(struct lock *lock)
{
    pthread_cond_broadcast(&lock->os->changed);
}

/* `ulimit -v` and `ulimit -d` count memory that is only reserved. Each thread reserves its stack,
 * and glibc reserves 64 MiB of heap for it, so a few idle threads can use up the whole limit. Under
 * one, the threads share a heap, and are only so many that their stacks take a quarter of it. */
static uint32_t fit_memory_limit(uint32_t count)
{
    static const int resources[] = {RLIMIT_AS, RLIMIT_DATA};
    for (size_t i = 0; i < COUNT_OF(resources); i++) {
        struct rlimit limit;
        if (getrlimit(resources[i], &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
            continue;
        if (limit.rlim_cur / 4 / STACK_BYTES < count)
            count = (uint32_t)(limit.rlim_cur / 4 / STACK_BYTES);
#ifdef M_ARENA_MAX
        mallopt(M_ARENA_MAX, 1);
#endif
    }
    return count;
}

void run_on_threads(uint32_t count, void *(*work)(void *), void *context)
{
    count = fit_memory_limit(count);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_t *threads = memory_new(count, sizeof *threads);
    uint32_t started = 0;
    while (started + 1 < count &&
           pthread_create(&threads[started], &attributes, work, context) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    work(context);
    for (uint32_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    free(threads);
}
