/* A server's leaderboard, as it was read. */
#ifndef TICKTRACE_MODEL_RECORD_H
#define TICKTRACE_MODEL_RECORD_H

#include "base/memory.h"
#include "model/category.h"
#include "model/player.h"
#include "model/record_schema.h"

/* A table that a database really has. */
struct record_table {
    const char *name; /* as the database spells it, with any prefix */
    const struct timer_schema *timer;
    const struct table_schema *schema;
    uint32_t fields; /* bit N is set if it has the column for field N */
    bool is_dump;
};

/* One row of a leaderboard. */
struct record {
    const char *map;  /* NULL only if `file` is set */
    const char *file; /* the replay that it belongs to, if the table names one; otherwise NULL */
    int32_t track, style;
    int32_t stage;                   /* of a record for one stage; otherwise 0 */
    bool states_track, states_style; /* beside `file`; otherwise they are only taken to be 0 */
    bool date_is_day;                /* the date is only a day, in an unknown time zone */
    struct category category;
    struct player player;
    double time;            /* above 0 */
    double last_digit;      /* what the last stored digit of the time is worth; 0 for a float */
    const char *time_text;  /* the column of the time as an SQL number, exactly as it was stored */
    int64_t date;           /* Unix time; 0 if unknown */
    int32_t jumps, strafes; /* negative if unknown */
    const struct record_table *table; /* NULL for a row of a CSV */
    const char *cells;                /* the row in that table, from pack_cells */
};

struct records {
    LIST(struct record) rows;
    const struct timer_schema *timer; /* NULL for a CSV */
    /* Several rows have 64-bit Steam IDs and all of them end in 00, as they do once a spreadsheet
     * has kept only 15 of their 17 digits. */
    bool ids_look_rounded;
    LIST(const char *) notes; /* for the user, on what was left out */
    struct arena arena;
};

/* Where a run would stand on its board. Equal times share a place. */
struct placing {
    int64_t place; /* from 1; negative if the run names no map or has no time */
    int64_t of;    /* the players on the board, the run's own included */
    /* The board's fastest row, passing over the row of this very run. NULL if there is none. */
    const struct record *best;
};

/* The text of a row's columns, by field. NULL is SQL's NULL, or a column that is not there. */
struct record_cells {
    const char *text[RECORD_FIELD_COUNT];
};

/* A leaderboard may have millions of rows, so each keeps its cells in one short run of bytes. The
 * unpacked cells point into it. */
const char *pack_cells(const struct record_cells *cells, struct arena *arena);
struct record_cells unpack_cells(const char *packed);

/* What the last digit of a table's column of times is worth, in seconds; 0 for a whole float. */
double column_last_digit(const struct record_table *table, const char *text);

#endif
