/* How each timer keeps its leaderboard in SQL. The reader of records and the writer of UPDATE
 * statements both go by these descriptions, and know no timer themselves. */
#ifndef TICKTRACE_MODEL_RECORD_SCHEMA_H
#define TICKTRACE_MODEL_RECORD_SCHEMA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What a column means. Those before RECORD_TIME pick out a row, in this order, in an UPDATE. */
enum record_field {
    RECORD_MAP,
    RECORD_MAP_ID,
    RECORD_COURSE_ID,
    RECORD_TRACK,
    RECORD_STAGE,
    RECORD_STYLE,
    RECORD_MODE,
    RECORD_TELEPORTS,
    RECORD_STEAM_ID,
    RECORD_USER_ID,
    RECORD_ROW_ID,
    /* The bits of the time's float, as a signed integer. Unless it is 0, bhoptimer 3.0.0 to 3.3.2
     * uses it instead of the time. */
    RECORD_TIME_BITS,
    RECORD_TIME,
    RECORD_NAME,
    RECORD_DATE,
    RECORD_JUMPS,
    RECORD_STRAFES,
    RECORD_FIELD_COUNT,
};

/* A table of times, or one that a row of times refers to. No other column is ever read: the tables
 * of players also hold IP addresses. */
struct table_schema {
    const char *name;
    const char *columns[RECORD_FIELD_COUNT]; /* NULL for a field that it does not have */
    uint32_t required;     /* bit N for field N; a table without these is another program's */
    enum record_field key; /* of a table that is referred to */
    int32_t default_track; /* where a table of times has no column for it */
};

enum { MAX_SCHEMA_TABLES = 4 };

struct timer_schema {
    const char *name;
    /* The tables of times come first. Each of the others is joined to a row in turn, so it may be
     * referred to by the one before it. Unused places have no name. */
    struct table_schema tables[MAX_SCHEMA_TABLES];
    bool has_prefix;          /* a server may put one before the name of every table */
    bool counts_milliseconds; /* times are whole milliseconds, and not seconds */
    bool has_text_dates;      /* "2026-03-14 21:05:09" or "2026-03-14", and not Unix time */
    int32_t first_track;      /* the number that stands for the main track */
    const char *const *modes; /* a word list, or NULL */
};

/* NULL past the last. A database that holds the tables of several timers is read as the first. */
const struct timer_schema *timer_schema_at(size_t index);

/* The schema that a run's record is taken to be in when no database was read, or NULL if the run is
 * of a timer for which none can be assumed. `rules` is the name of its rule set. */
const struct timer_schema *assumed_schema(const char *format, const char *rules);

static inline bool holds_times(const struct table_schema *table)
{
    return table->columns[RECORD_TIME] != NULL;
}

#endif
