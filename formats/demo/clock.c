#include "formats/demo/clock.h"

#include <stdlib.h>

/* Network jitter and the server's routine corrections move the clock by less than this. */
enum { JITTER_TICKS = 16 };

static int64_t lead_at(const struct recording *rec, size_t index)
{
    return (int64_t)rec->tick[index] - rec->server_tick[index];
}

/* Corrects the last frame's tick if the next reading shows it to be wrong. `lead` is how far that
 * next reading is ahead of the server's tick. The first reading after a load can be wrong either
 * way. A later one is corrected only if it leapt ahead of both its neighbours. */
static void correct_stray_reading(struct recording *rec, int64_t lead)
{
    const size_t last = rec->count - 1;
    const int64_t excess = lead_at(rec, last) - lead;
    const int64_t corrected = rec->server_tick[last] + lead;
    /* A later reading that is behind is left alone: the player really lagged. */
    const bool stray = last == 0 ? llabs(excess) > JITTER_TICKS
                                 : excess > JITTER_TICKS && corrected > rec->tick[last - 1] &&
                                       llabs(lead_at(rec, last - 1) - lead) <= JITTER_TICKS;
    if (stray)
        rec->tick[last] = (int32_t)corrected;
}

bool clock_place(struct recording *rec, int64_t *shift, int32_t clock, struct frame *frame)
{
    int64_t tick = clock + *shift;
    if (rec->count > 0) {
        const size_t last = rec->count - 1;
        const int64_t server_step = (int64_t)frame->server_tick - rec->server_tick[last];
        if (tick == rec->tick[last] || tick > INT32_MAX)
            return false;
        correct_stray_reading(rec, tick - frame->server_tick);
        /* The clock was reset: take this step from the server's tick, and shift what follows. */
        if (tick < (int64_t)rec->tick[last] - JITTER_TICKS) {
            tick = rec->tick[last] + server_step;
            *shift = tick - clock;
        }
        /* If the clock that was reset leaps back to where it should be, stop shifting it. */
        if (*shift > 0 && clock > rec->tick[last] &&
            tick - rec->tick[last] - server_step > JITTER_TICKS &&
            llabs(clock - server_step - rec->tick[last]) <= JITTER_TICKS) {
            tick = clock;
            *shift = 0;
        }
        if (tick <= rec->tick[last] || tick > INT32_MAX)
            return false;
    }
    frame->tick = (int32_t)tick;
    return true;
}
