/* Telling which lines of a log make up one plugin error. SourceMod and AMX Mod X log the error,
 * then a few lines about it, then one line for each function that was running, the innermost
 * first. A timer whose callback fails logs all of that for one firing. */
#ifndef TICKTRACE_FORMATS_EVENT_STACK_TRACE_H
#define TICKTRACE_FORMATS_EVENT_STACK_TRACE_H

#include <stdint.h>

/* The trace that the latest line belongs to. Start it zeroed. */
struct stack_trace {
    int32_t rank;      /* how far into a trace that line is; 0 if it is in none */
    double time;       /* of the trace's first line, in seconds */
    uint64_t callback; /* a hash of the outermost function so far; 0 if none is named */
};

enum trace_part {
    TRACE_NONE,   /* an ordinary message */
    TRACE_FIRST,  /* the first line of an error */
    TRACE_REST,   /* a later line of the same error */
    TRACE_ORPHAN, /* a later line of an error whose first line is missing */
};

/* Takes each message of a log in turn, without its time stamp. */
enum trace_part stack_trace_follow(struct stack_trace *trace, const char *message, double time);

#endif
