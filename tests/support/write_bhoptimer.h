/* Synthetic replays in each of bhoptimer's layouts. */
#ifndef TICKTRACE_TESTS_WRITE_BHOPTIMER_H
#define TICKTRACE_TESTS_WRITE_BHOPTIMER_H

#include "model/recording.h"

struct bhoptimer_stage {
    int32_t cut_so_far, attempts;
    float time_reached;
    size_t first_frame; /* from which the stage column shows it */
};

/* Written as given, true or not. What a version has no field for is left out. */
struct bhoptimer_header {
    int32_t version;
    const char *map;
    int32_t style, track;
    int32_t pre_frames, run_frames, post_frames; /* the run's count excludes the other two */
    float time, tickrate, start_fraction, end_fraction;
    uint32_t account;
    int32_t recorded_at;

    bool surf; /* the fork's layout, for versions 10 to 12 */
    int32_t stage;
    const struct bhoptimer_stage *stages; /* from stage 1 */
    size_t stage_count;
};

/* Each appends a whole file. Version 10 stores positions a frame late, so it loses the last one. */
void write_bhoptimer(struct buffer *out, const struct bhoptimer_header *header,
                     const struct frame *frames, size_t count);
void write_bhoptimer_v2(struct buffer *out, const struct frame *frames, size_t count);
void write_bhoptimer_text(struct buffer *out, const struct frame *frames, size_t count);

#endif
