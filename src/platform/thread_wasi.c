/* WASI has one thread, so there is nobody to lock out, to wait for or to wake. */
#include "platform/thread.h"

#include <stddef.h>

void lock_init(struct lock *lock)
{
    lock->os = NULL;
}

void lock_destroy(struct lock *lock)
{
    (void)lock;
}

void lock_take(struct lock *lock)
{
    (void)lock;
}

void lock_release(struct lock *lock)
{
    (void)lock;
}

void lock_wait(struct lock *lock)
{
    (void)lock;
}

void lock_wake(struct lock *lock)
{
    (void)lock;
}

void run_on_threads(uint32_t count, void *(*work)(void *), void *context)
{
    (void)count;
    work(context);
}
