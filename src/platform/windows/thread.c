#include "platform/thread.h"

#include "platform/windows/win32.h"

#include <process.h>
#include <stdlib.h>

struct os_lock {
    SRWLOCK mutex;
    CONDITION_VARIABLE changed;
};

void lock_init(struct lock *lock)
{
    lock->os = memory_new(1, sizeof *lock->os);
    InitializeSRWLock(&lock->os->mutex);
    InitializeConditionVariable(&lock->os->changed);
}

void lock_destroy(struct lock *lock)
{
    free(lock->os);
}

void lock_take(struct lock *lock)
{
    AcquireSRWLockExclusive(&lock->os->mutex);
}

void lock_release(struct lock *lock)
{
    ReleaseSRWLockExclusive(&lock->os->mutex);
}

void lock_wait(struct lock *lock)
{
    SleepConditionVariableSRW(&lock->os->changed, &lock->os->mutex, INFINITE, 0);
}

void lock_wake(struct lock *lock)
{
    WakeAllConditionVariable(&lock->os->changed);
}

struct thread_work {
    void *(*work)(void *);
    void *context;
};

static unsigned __stdcall run_work(void *argument)
{
    const struct thread_work *each = argument;
    each->work(each->context);
    return 0;
}

/* Each thread's stack is as large as the first one's, which is set when the program is linked. */
void run_on_threads(uint32_t count, void *(*work)(void *), void *context)
{
    struct thread_work each = {work, context};
    uintptr_t *threads = memory_new(count, sizeof *threads);
    uint32_t started = 0;
    while (started + 1 < count &&
           (threads[started] = _beginthreadex(NULL, 0, run_work, &each, 0, NULL)) != 0)
        started++;
    work(context);
    for (uint32_t i = 0; i < started; i++) {
        HANDLE thread = ULongToHandle((ULONG)threads[i]);
        WaitForSingleObject(thread, INFINITE);
        CloseHandle(thread);
    }
    free(threads);
}
