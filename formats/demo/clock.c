#include "formats/demo/clock.h"

#include <stdlib.h>

/* Network jitter and the server's routine corrections move the clock by less than this. */
enum { WANDER_TICKS = 16 };

static int64_t lead_at(const struct recording *rec, size_t index)
{
    return (int64_t)rec->tick[index] - rec->server_tick[index];
}

/* `lead` is how far the next reading is ahead of the server. */
static void correct_stray_reading(struct recording *rec, int64_t lead)
{
    const size_t last = rec->count - 1;
    const int64_t excess = lead_at(rec, last) - lead;
    const int64_t corrected = rec->server_tick[last] + lead;
    /* Later on, a clock that was behind is a player who lagged, which is no error. */
    const bool stray = last == 0 ? llabs(excess) > WANDER_TICKS
                                 : excess > WANDER_TICKS && corrected > rec->tick[last - 1] &&
                                       llabs(lead_at(rec, last - 1) - lead) <= WANDER_TICKS;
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
        if (tick < (int64_t)rec->tick[last] - WANDER_TICKS) {
            tick = rec->tick[last] + server_step;
            *shift = tick - clock;
        }
        /* The clock has come forward again by as much, so the shift has served its purpose. */
        if (*shift > 0 && clock > rec->tick[last] &&
            tick - rec->tick[last] - server_step > WANDER_TICKS &&
            llabs(clock - server_step - rec->tick[last]) <= WANDER_TICKS) {
            tick = clock;
            *shift = 0;
        }
        if (tick <= rec->tick[last] || tick > INT32_MAX)
            return false;
    }
    frame->tick = (int32_t)tick;
    return true;
}
