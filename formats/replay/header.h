/* The fields that replay headers have in common. Each take_ function reads one field, and fails
 * with its name and offset if it is unusable or if the cursor has run out, there or earlier. */
#ifndef TICKTRACE_FORMATS_REPLAY_HEADER_H
#define TICKTRACE_FORMATS_REPLAY_HEADER_H

#include "base/cursor.h"
#include "io/stream.h"
#include "model/capture.h"

bool starts_with_u32(const struct input *in, uint32_t magic);
/* Fails if the cursor has run out. */
bool header_is_whole(const struct cursor *in, struct error *err);
/* Sets the capture's version, and fails unless it is from `oldest` to `newest`. */
bool accept_version(struct capture *out, int64_t version, int32_t oldest, int32_t newest,
                    struct error *err);

/* Steps over a magic number of four bytes, and accepts a one-byte version from 1 to `newest`. */
bool take_version(struct cursor *in, int32_t newest, struct capture *out, struct error *err);
/* A finite 32-bit float. */
bool take_real(struct cursor *in, const char *name, double *value, struct error *err);
/* A 32-bit float of ticks per second, and one of seconds per tick. */
bool take_tickrate(struct cursor *in, double *interval_seconds, struct error *err);
bool take_interval(struct cursor *in, double *interval_seconds, struct error *err);
/* A 32-bit count of frames, from 0 to LIMIT_FRAMES. */
bool take_count(struct cursor *in, const char *name, size_t *count, struct error *err);
/* Fails as take_count does, for a count that was stored at `offset`. */
bool check_count(int64_t count, const char *name, size_t offset, struct error *err);

/* Text after a one-byte length. */
const char *cursor_str8(struct cursor *in, struct arena *arena);
void skip_str8(struct cursor *in);
/* A recording holds NULL for a name that is not known. */
const char *null_if_empty(const char *text);
/* UNKNOWN for a negative number. */
int32_t number_or_unknown(int32_t number);
void add_number_fact(struct capture *out, const char *name, int64_t value);

/* Appends a claim in which only the time is known. */
struct claim *add_claim(struct capture *out, struct recording *rec, double time);
/* Makes it the claim of a timer that adds up a float, stores no fractions, and counted the ticks
 * between these frames. */
void claim_counted(struct claim *claim, int64_t start_frame, int64_t end_frame);

#endif
