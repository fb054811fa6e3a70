#include "platform/thread.h"

#include "base/memory.h"

#include <stdlib.h>

void lock_init(struct lock *lock)
{
    pthread_mutex_init(&lock->mutex, NULL);
    pthread_cond_init(&lock->changed, NULL);
}

void lock_destroy(struct lock *lock)
{
    pthread_cond_destroy(&lock->changed);
    pthread_mutex_destroy(&lock->mutex);
}

void lock_take(struct lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
}

void lock_release(struct lock *lock)
{
    pthread_mutex_unlock(&lock->mutex);
}

void lock_wait(struct lock *lock)
{
    pthread_cond_wait(&lock->changed, &lock->mutex);
}

void lock_wake(struct lock *lock)
{
    pthread_cond_broadcast(&lock->changed);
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
