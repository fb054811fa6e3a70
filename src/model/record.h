/* One row of a server's leaderboard. */
#ifndef TICKTRACE_MODEL_RECORD_H
#define TICKTRACE_MODEL_RECORD_H

#include "base/memory.h"
#include "model/category.h"
#include "model/player.h"

struct record {
    const char *map;  /* NULL only if `file` is set */
    const char *file; /* the replay that it belongs to, if the table names one; otherwise NULL */
    int32_t track, style;
    bool states_track, states_style; /* beside `file`; otherwise they are only taken to be 0 */
    struct player player;
    double time;
    double last_digit;     /* what the last stored digit of the time is worth; 0 for a float */
    const char *time_text; /* the time as an SQL number, exactly as it was stored */
    int64_t date;          /* Unix time; 0 if unknown */
};

struct records {
    LIST(struct record) rows;
    const char *table; /* the SQL table's name with any prefix; "playertimes" for a CSV */
    struct arena arena;
};

#endif
