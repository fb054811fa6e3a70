/* What one file holds: a recording for each player, and timed messages and events. */
#ifndef TICKTRACE_MODEL_CAPTURE_H
#define TICKTRACE_MODEL_CAPTURE_H

#include "model/course.h"
#include "model/recording.h"

enum message_place { MESSAGE_CHAT, MESSAGE_HINT, MESSAGE_CENTRE, MESSAGE_CONSOLE };

struct message {
    int32_t server_tick;
    enum message_place place;
    bool typed;       /* a player may have written it, so it is never taken as a claim */
    const char *text; /* without colour codes */
    uint32_t level;   /* as in a recording */
};

enum server_change_kind { SERVER_PAUSE, SERVER_CHEATS, SERVER_TIMESCALE };

/* A pause beginning (1) or ending (0), or a new value of sv_cheats or host_timescale. */
struct server_change {
    int32_t server_tick;
    enum server_change_kind kind;
    double value;
    uint32_t level; /* as in a recording */
};

/* Something else that the header says, for `info`. Never an IP address. */
struct fact {
    const char *name; /* lower case with underscores, such as "recorded_at" */
    const char *value;
};

struct stream;

/* All zero is an empty capture. */
struct capture {
    /* Set by the caller: the columns worth decoding. A reader may give more. */
    uint32_t wanted_columns;
    /* Set by a caller that links libarchive: stream_unpack, for a file with zstd data inside it.
     * With NULL such data is not read. */
    bool (*unpack)(struct stream **stream, struct error *err);
    /* Set by replay_read_stream, when a reader is given only the head of a file: the whole
     * of it. */
    struct stream *stream;

    const char *format;
    int32_t format_version; /* or UNKNOWN */
    /* At least one after a successful read, even if it has no frames. */
    LIST(struct recording) recordings;
    LIST(struct message) messages;
    LIST(struct server_change) changes;
    LIST(struct fact) facts;
    const char *damage; /* what could not be read, and where, in a file that was read around it */
    double length_seconds;   /* of a session, from its ticks rather than its header; or NAN */
    int64_t recorded_at;     /* Unix time; 0 if unknown */
    const char *stated_sha1; /* the hash that the file's name gives for its content, or NULL */
    const char *map_sha1;    /* the hash that it gives for the map, or NULL */
    /* The zones of the run's track as the file itself states them, or NULL. Its `file` is a
     * literal, and the rest lasts only as long as the capture. */
    const struct course *course;

    struct arena arena;  /* everything above except the columns */
    struct buffer piece; /* of the stream */
    struct buffer spare; /* column storage from the previous file */
};

/* Empties the capture for the next file, keeping what the caller set and some memory. */
void capture_reset(struct capture *capture);
void capture_free(struct capture *capture);

/* A recording in which nothing is known yet. Its address holds until the next one is added. */
struct recording *capture_add_recording(struct capture *capture);
/* Copies `value`, and passes over an empty one. `name` must be a literal. */
void capture_add_fact(struct capture *capture, const char *name, const char *value);

#endif
