#include "platform/thread.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdlib.h>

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

void run_on_threads(uint32_t count, void *(*work)(void *), void *context)
{
    pthread_t *threads = memory_new(count, sizeof *threads);
    uint32_t started = 0;
    while (started + 1 < count && pthread_create(&threads[started], NULL, work, context) == 0)
        started++;
    work(context);
    for (uint32_t i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    free(threads);
}
