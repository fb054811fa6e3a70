/* What a check can find. */
#ifndef TICKTRACE_VERIFY_FINDING_H
#define TICKTRACE_VERIFY_FINDING_H

#include "base/error.h"
#include "geometry/vec3.h"
#include "model/profile.h"

enum finding_code {
    FINDING_TIME_DIFFERS,
    FINDING_HEADER_ARITHMETIC,
    FINDING_START_DIFFERS,
    FINDING_END_DIFFERS,
    FINDING_RECORD_DIFFERS,
    FINDING_HASH_DIFFERS,
    FINDING_UNCOUNTED_FRAMES,
    FINDING_LATE_START,
    FINDING_FRAMES_CUT,
    FINDING_PHYSICS,
    FINDING_NOCLIP,
    FINDING_CHECKPOINT_SKIPPED,
    FINDING_STOP_ZONE,
    FINDING_PAUSE,
    FINDING_SV_CHEATS,
    FINDING_HOST_TIMESCALE,
    FINDING_TELEPORT,
    FINDING_PRESPEED,
    FINDING_FLOAT_DRIFT,
    FINDING_TRIMMED,
    FINDING_TRUNCATED,
    FINDING_DAMAGED,
    FINDING_LONG_STEP, /* only in saved results and profiles of 1.0.0 */
    FINDING_FROZEN,
    FINDING_TUNNELLED,
    FINDING_CORNER_MISS,
    FINDING_POSITION_JUMP,
    FINDING_VELOCITY_JUMP,
    FINDING_TELEPORT_UNEXPLAINED,
    FINDING_GRAVITY_CHANGED,
    FINDING_TIME_SCALE_CHANGED,
    FINDING_MAP_MISS,
    FINDING_MAP_DIFFERS,
    FINDING_STRAFE_TIMING,
    FINDING_STRAFE_GAIN,
    FINDING_IMPOSSIBLE_INPUT,
    FINDING_STYLE_KEYS,
    FINDING_RECORD_COUNTS,
    FINDING_RECORD_IDS_ROUNDED,
    FINDING_ZONES_DIFFER,
    FINDING_ZONES_INFERRED,
    FINDING_BUTTON_PRESS,
    FINDING_CODE_COUNT,
};

enum severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR, SEVERITY_COUNT };

struct finding {
    enum finding_code code;
    enum severity severity;
    int64_t frame; /* or UNKNOWN, and then the next two are NAN */
    double time;   /* seconds into the run */
    struct vec3 position;
    size_t count; /* more than 1 if it stands for the rest of many like it */
    const char *message;
    bool is_accepted;    /* by the profile, which made it a note */
    bool rests_on_zones; /* and so do all of the run's errors: under other zones it might hold */
};

/* A single finding at no frame, and with no message yet. */
struct finding finding_nowhere(enum finding_code code, enum severity severity);

/* Word lists, indexed by code and by severity. */
const char *const *finding_words(void);
const char *const *severity_words(void);

/* Whether the finding is against the stated time, and so leaves the frames and their time alone. */
bool disputes_stated_time(enum finding_code code);

/* Fails, with its line and column, at an accepted code that no finding has. */
bool check_acceptances(const struct profile *profile, struct error *err);

#endif
