/* A result is described once, by calling these functions in a fixed order. JSON, JSON Lines and CSV
 * are views of that description.
 *
 * CSV needs the same columns in every row, so describe the members of an object even when it is
 * absent: JSON then shows one null, and CSV shows empty cells. Names are plain words that need no
 * escaping, and CSV joins them by underscores. */
#ifndef TICKTRACE_OUTPUT_EMIT_H
#define TICKTRACE_OUTPUT_EMIT_H

#include "base/buffer.h"
#include "geometry/vec3.h"

enum output_format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_JSONL,
    FORMAT_CSV,
    FORMAT_HTML,
    FORMAT_MARKDOWN,
    FORMAT_DISCORD
};

enum { EMIT_MAX_DEPTH = 8 };

struct emit_level {
    const char *name;
    const char *csv_member;
    bool is_list, hidden;
    size_t members;
};

struct emitter {
    enum output_format format; /* JSON, JSONL or CSV */
    struct buffer *out;
    size_t records;
    struct buffer row; /* CSV's first row waits here while its header is written */
    size_t cells;
    size_t list_cell; /* where in `row` the open list's cell begins */
    size_t depth, list_depth;
    struct emit_level levels[EMIT_MAX_DEPTH];
};

void emit_start(struct emitter *e, enum output_format format, struct buffer *out);
/* Closes JSON's array, and releases the emitter. */
void emit_finish(struct emitter *e);
/* Releases it and leaves the array open, so that half a job cannot pass for a whole one. */
void emit_abandon(struct emitter *e);

/* Each record begins with its `kind` and `schema`, and is closed by emit_end. */
void emit_record(struct emitter *e, const char *kind, int32_t schema);
/* Within a list, names are NULL. */
void emit_object(struct emitter *e, const char *name, bool present);
/* CSV gives a list one cell: its values joined by '|', or if it holds objects, their member named
 * `csv_member`. */
void emit_list(struct emitter *e, const char *name, const char *csv_member);
/* Closes the latest record, object or list. */
void emit_end(struct emitter *e);

/* NULL is null. Any bytes are safe: JSON stays valid UTF-8, and no CSV cell can start a formula. */
void emit_string(struct emitter *e, const char *name, const char *value);
void emit_bool(struct emitter *e, const char *name, bool value);
void emit_integer(struct emitter *e, const char *name, int64_t value);
/* A count, frame or number, which is null if negative. */
void emit_count(struct emitter *e, const char *name, int64_t value);
/* For these, NAN is null. Seconds have six decimals, and so have fractions. */
void emit_seconds(struct emitter *e, const char *name, double value);
/* With at most `decimals` decimals. */
void emit_real(struct emitter *e, const char *name, double value, int32_t decimals);
/* With every digit that it takes to read back the same. */
void emit_exact(struct emitter *e, const char *name, double value);
/* [x, y, z], or three columns; null if x is NAN. */
void emit_point(struct emitter *e, const char *name, struct vec3 point);

#endif
