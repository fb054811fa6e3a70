/* What the files that read and write the frames CSV share. */
#ifndef TICKTRACE_FORMATS_REPLAY_FRAMES_CSV_PARTS_H
#define TICKTRACE_FORMATS_REPLAY_FRAMES_CSV_PARTS_H

#include "io/csv.h"
#include "model/capture.h"

/* The columns of numbers, in the order in which they are written. */
enum frames_cell {
    CELL_TICK,
    CELL_X,
    CELL_Y,
    CELL_Z,
    CELL_PITCH,
    CELL_YAW,
    CELL_BUTTONS,
    CELL_FLAGS,
    CELL_MOVETYPE,
    CELL_FORWARDMOVE,
    CELL_SIDEMOVE,
    CELL_HULL_HEIGHT,
    CELL_SERVER_TICK,
    CELL_COUNT,
};

struct frames_column {
    const char *name;
    double min, max;
    uint32_t columns; /* the recording's columns that it fills; 0 for a position */
    bool is_whole;
    bool is_input; /* an empty cell means that nothing was pressed or turned */
};

extern const struct frames_column frames_columns[CELL_COUNT];
/* The words for enum claim_frames, and for ZONE_STAGE and ZONE_CHECKPOINT in that order. */
extern const char *const frames_claim_words[];
extern const char *const frames_split_words[];

/* Appends text from a file, with %XX for every byte that could end a line, a cell or a name, drive
 * a terminal, or begin a formula. A name of an event also never reads as one of the fixed words. */
void frames_encode_text(struct buffer *out, const char *text);
void frames_encode_name(struct buffer *out, const char *name);
const char *frames_decode_text(struct arena *arena, struct text text);

/* Fails with "LINE:COLUMN: NAME: 'VALUE' is not EXPECTED". */
bool frames_key_fail(const struct csv_key *key, const char *expected, struct error *err);
/* A real number, with a decimal point or comma. */
bool frames_parse_real(const char *text, double *value);

/* The keys that describe the recording. Its columns must have been read. */
bool frames_read_keys(const struct csv *csv, struct capture *out, struct recording *rec,
                      struct error *err);
/* The keys that describe claims, added to the claims that events gave. `unfinished` holds the
 * events after the last finish. */
bool frames_read_claim_keys(const struct csv *csv, const struct claim *unfinished,
                            struct capture *out, struct recording *rec, struct error *err);

#endif
