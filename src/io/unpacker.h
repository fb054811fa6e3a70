/* One libarchive reader that is fed from a stream: what compression and archives have in common. */
#ifndef TICKTRACE_IO_UNPACKER_H
#define TICKTRACE_IO_UNPACKER_H

#include "io/stream.h"

#include <archive.h>

struct unpacker {
    struct archive *archive;
    struct stream *source;
    const char *kind;  /* "zip" or "xz", for messages */
    bool is_encrypted; /* the entry in hand */
    uint64_t position; /* in a source that is read at offsets */
    struct error source_error;
    uint8_t packed[16384];
};

/* The data of an unpacker's current entry. */
struct entry_stream {
    struct stream stream;
    struct unpacker *unpacker;
};

/* The caller enables formats and filters on `archive`, and then opens it. */
struct unpacker *unpacker_new(struct stream *source, const char *kind);
/* With `seeks`, the source is read at offsets, which leaves its own position as it is. */
bool unpacker_open(struct unpacker *unpacker, bool seeks);
/* Fills `err` with the cause of the last failure, and returns false. */
bool unpacker_fail(const struct unpacker *unpacker, struct error *err);
struct stream *unpacker_entry(struct unpacker *unpacker);
void unpacker_free(struct unpacker *unpacker); /* accepts NULL, and leaves the source open */

bool check_packing_depth(int32_t depth, struct error *err);

#endif
