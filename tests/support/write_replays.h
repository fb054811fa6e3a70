/* Synthetic replays of the timers other than bhoptimer. */
#ifndef TICKTRACE_TESTS_WRITE_REPLAYS_H
#define TICKTRACE_TESTS_WRITE_REPLAYS_H

#include "model/recording.h"

/* Written as given, true or not. What a layout has no field for is left out. */
struct replay_header {
    const char *map, *map_sha1, *player;
    uint32_t account;
    int32_t track, stage, style, mode; /* track 0 is the main one, and stage 0 the whole track */
    double time, tickrate;
    int32_t recorded_at;
    int32_t start_frame, end_frame; /* S and E */
    int32_t jumps, strafes;
    float sync_percent;
    const int32_t *stage_ticks; /* from the start to stages 2 and up */
    size_t stage_tick_count;
    bool big_endian; /* for Momentum */
    int32_t type;    /* for GOKZ's version 2: 0 is a run */
};

/* In every layout that holds an IP address, it is this one. */
#define WRITTEN_ADDRESS "192.0.2.77"

/* Each appends a whole file. */
typedef void replay_writer(struct buffer *out, const struct replay_header *header,
                           const struct frame *frames, size_t count);

replay_writer write_btimes, write_gokz_1, write_gokz_2, write_influx;
replay_writer write_surftimer, write_cksurf, write_kztimer;
replay_writer write_mrf, write_momrec;

#endif
