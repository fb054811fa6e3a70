#include "verify/finding.h"

#include "base/text.h"
#include "model/claim.h"

#include <math.h>

struct finding finding_nowhere(enum finding_code code, enum severity severity)
{
    return (struct finding){code, severity, UNKNOWN, NAN, {NAN, NAN, NAN}, 1, NULL, false, false};
}

const char *const *finding_words(void)
{
    static const char *const words[FINDING_CODE_COUNT + 1] = {
        [FINDING_TIME_DIFFERS] = "time-differs",
        [FINDING_HEADER_ARITHMETIC] = "header-arithmetic",
        [FINDING_START_DIFFERS] = "start-differs",
        [FINDING_END_DIFFERS] = "end-differs",
        [FINDING_RECORD_DIFFERS] = "record-differs",
        [FINDING_HASH_DIFFERS] = "hash-differs",
        [FINDING_UNCOUNTED_FRAMES] = "uncounted-frames",
        [FINDING_LATE_START] = "late-start",
        [FINDING_FRAMES_CUT] = "frames-cut",
        [FINDING_PHYSICS] = "physics",
        [FINDING_NOCLIP] = "noclip",
        [FINDING_CHECKPOINT_SKIPPED] = "checkpoint-skipped",
        [FINDING_STOP_ZONE] = "stop-zone",
        [FINDING_PAUSE] = "pause",
        [FINDING_SV_CHEATS] = "sv-cheats",
        [FINDING_HOST_TIMESCALE] = "host-timescale",
        [FINDING_TELEPORT] = "teleport",
        [FINDING_PRESPEED] = "prespeed",
        [FINDING_FLOAT_DRIFT] = "float-drift",
        [FINDING_TRIMMED] = "trimmed",
        [FINDING_TRUNCATED] = "truncated",
        [FINDING_DAMAGED] = "damaged",
        [FINDING_LONG_STEP] = "long-step",
        [FINDING_FROZEN] = "frozen",
        [FINDING_TUNNELLED] = "tunnelled",
        [FINDING_CORNER_MISS] = "corner-miss",
        [FINDING_POSITION_JUMP] = "position-jump",
        [FINDING_VELOCITY_JUMP] = "velocity-jump",
        [FINDING_TELEPORT_UNEXPLAINED] = "teleport-unexplained",
        [FINDING_GRAVITY_CHANGED] = "gravity-changed",
        [FINDING_TIME_SCALE_CHANGED] = "time-scale-changed",
        [FINDING_MAP_MISS] = "map-miss",
        [FINDING_MAP_DIFFERS] = "map-differs",
        [FINDING_STRAFE_TIMING] = "strafe-timing",
        [FINDING_STRAFE_GAIN] = "strafe-gain",
        [FINDING_IMPOSSIBLE_INPUT] = "impossible-input",
        [FINDING_STYLE_KEYS] = "style-keys",
        [FINDING_RECORD_COUNTS] = "record-counts",
        [FINDING_RECORD_IDS_ROUNDED] = "record-ids-rounded",
        [FINDING_ZONES_DIFFER] = "zones-differ",
        [FINDING_ZONES_INFERRED] = "zones-inferred",
        [FINDING_BUTTON_PRESS] = "button-press",
    };
    return words;
}

const char *const *severity_words(void)
{
    static const char *const words[] = {"note", "warning", "error", NULL};
    return words;
}

bool disputes_stated_time(enum finding_code code)
{
    return code == FINDING_TIME_DIFFERS || code == FINDING_HEADER_ARITHMETIC ||
           code == FINDING_START_DIFFERS || code == FINDING_END_DIFFERS ||
           code == FINDING_RECORD_DIFFERS || code == FINDING_UNCOUNTED_FRAMES;
}

bool check_acceptances(const struct profile *profile, struct error *err)
{
    for (size_t i = 0; i < profile->accepted.count; i++) {
        const struct acceptance *accepted = &profile->accepted.items[i];
        if (word_index(finding_words(), accepted->code) < 0)
            return error_line(err, accepted->line, accepted->column,
                              "there is no finding '%.60s': %s", accepted->code,
                              word_advice(finding_words(), accepted->code).text);
    }
    return true;
}
