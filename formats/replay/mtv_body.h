/* The body of a .mtv file, which follows its statistics: unpacked, and divided into sections. */
#ifndef TICKTRACE_FORMATS_REPLAY_MTV_BODY_H
#define TICKTRACE_FORMATS_REPLAY_MTV_BODY_H

#include "formats/replay/mtv_properties.h"
#include "model/capture.h"

/* What the file's header says of its body. */
struct mtv_counts {
    uint8_t compression;
    size_t frames;
    uint32_t keyframes, baselines;
    uint8_t classes, temp_entity_classes, sounds, index_bits;
};

enum { MTV_CLASS_IDS = 256, MTV_INDEX_ENTRY_BYTES = 12 };

struct mtv_body {
    struct mtv_counts counts;
    enum mtv_layout layout;
    /* The frames on which the timer says that it started, which is S + 1, and finished; or UNKNOWN.
     */
    int64_t start_tick, finish_tick;
    const struct mtv_class *classes[MTV_CLASS_IDS]; /* by id; NULL where there is none */
    struct cursor baselines, index, keyframes, frames;

    struct buffer unpacked;
    struct arena arena;
};

/* Opens the rest of `in`, which must outlive the body, in whichever layout has sections that end on
 * its last byte. `capture` supplies the way to unpack zstd. On failure `err` holds a clause for the
 * user. Either way, close the body afterwards. */
bool mtv_body_open(struct mtv_body *body, struct cursor in, const struct mtv_counts *counts,
                   const struct capture *capture, struct error *err);
void mtv_body_close(struct mtv_body *body);

#endif
