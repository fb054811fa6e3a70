#include "formats/event/stack_trace.h"

#include "base/compiler.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

/* The lines of a trace come in rising rank, and any may be missing. A line of a rank below
 * RANK_DETAIL can be the first. Frame N of the call stack has the rank RANK_FRAME + N. */
enum { RANK_DETAIL = 4, RANK_FRAME = 10, MAX_FRAMES = 10000 };

/* A trace is written at once, but the log's clock may pass into the next second meanwhile. */
#define MAX_TRACE_SECONDS 1.0

static const struct {
    const char *opening;
    int32_t rank;
} trace_lines[] = {
    {"[SM] Exception reported", 1},
    {"[SM] Stack trace requested", 1},
    {"[SM] Blaming", RANK_DETAIL},
    {"[SM] Called from", RANK_DETAIL},
    {"[SM] Call stack trace", RANK_DETAIL + 1},
    /* Older releases of SourceMod. */
    {"[SM] Plugin encountered error", 1},
    {"[SM] Native \"", 2},
    {"[SM] Displaying call stack trace", RANK_DETAIL},
    {"[SM] Debug mode is not enabled", RANK_DETAIL},
    {"[SM] To enable debug mode", RANK_DETAIL + 1},
    {"[SM] Unable to call function", RANK_FRAME + MAX_FRAMES},
    /* In AMX Mod X, a native that fails first logs its own reason, under its module's tag. */
    {"[CSTRIKE] ", 1},
    {"[ENGINE] ", 1},
    {"[FAKEMETA] ", 1},
    {"[FUN] ", 1},
    {"[HAMSANDWICH] ", 1},
    {"[MySQL] ", 1},
    {"Invalid ", 1},
    {"[AMXX] Displaying debug trace", 2},
    {"[AMXX] Run time error", 3},
    {"[AMXX] To enable debug mode", RANK_DETAIL},
};

/* The N of "[SM]   [N] ..." or "[AMXX]    [N] ...", or -1. */
static int32_t frame_number(const char *message)
{
    if (*message != '[' ||
        (strncmp(message, "[SM] ", 5) != 0 && strncmp(message, "[AMXX] ", 7) != 0))
        return -1;
    const char *at = strchr(message, ' ');
    at += strspn(at, " ");
    if (*at++ != '[' || !is_digit(*at))
        return -1;
    int32_t number = 0;
    for (; is_digit(*at) && number < MAX_FRAMES; at++)
        number = 10 * number + *at - '0';
    return *at == ']' ? number : -1;
}

static int32_t rank_of(const char *message)
{
    /* Most lines are a plugin's or a player's, and can be passed over at a glance. The rest mostly
     * differ from an opening at the first character after "[SM] ", which every opening has. */
    enum { AFTER_TAG = 5 };
    const bool has_core_tag = *message == '[' && message[1] >= 'A' && message[1] <= 'Z';
    if ((*message != 'I' && !has_core_tag) || strlen(message) <= AFTER_TAG)
        return 0;
    for (size_t i = 0; i < COUNT_OF(trace_lines); i++)
        if (message[AFTER_TAG] == trace_lines[i].opening[AFTER_TAG] &&
            strncmp(message, trace_lines[i].opening, strlen(trace_lines[i].opening)) == 0)
            return trace_lines[i].rank;
    return 0;
}

/* FNV-1a. Leaving out the digits makes a function the same at any depth, and on any line. */
static uint64_t hash_without_digits(const char *text)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (; *text; text++)
        if (!is_digit(*text))
            hash = (hash ^ (uint8_t)*text) * UINT64_C(0x100000001B3);
    return hash;
}

enum trace_part stack_trace_follow(struct stack_trace *trace, const char *message, double time)
{
    const int32_t frame = frame_number(message);
    const int32_t rank = frame >= 0 ? RANK_FRAME + frame : rank_of(message);
    if (trace->rank > 0 && rank > trace->rank && fabs(time - trace->time) <= MAX_TRACE_SECONDS) {
        trace->rank = rank;
        if (frame >= 0)
            trace->callback = hash_without_digits(message);
        return TRACE_REST;
    }
    *trace = (struct stack_trace){.rank = rank, .time = time};
    if (rank == 0)
        return TRACE_NONE;
    return rank < RANK_DETAIL ? TRACE_FIRST : TRACE_ORPHAN;
}
