/* Threads and locks. */
#ifndef TICKTRACE_PLATFORM_THREAD_H
#define TICKTRACE_PLATFORM_THREAD_H

#include <stdbool.h>
#include <stdint.h>

/* A mutex with one condition. */
struct lock {
    struct os_lock *os; /* defined by each system's back end */
};

void lock_init(struct lock *lock);
void lock_destroy(struct lock *lock);
void lock_take(struct lock *lock);
void lock_release(struct lock *lock);
/* With the lock held: sleep until another thread calls lock_wake. */
void lock_wait(struct lock *lock);
void lock_wake(struct lock *lock);

/* Runs `work` on `count` threads, the caller's among them, and returns when all have. If the system
 * refuses some, fewer do the work. */
void run_on_threads(uint32_t count, void *(*work)(void *), void *context);

#endif
