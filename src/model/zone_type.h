/* What a zone is for. */
#ifndef TICKTRACE_MODEL_ZONE_TYPE_H
#define TICKTRACE_MODEL_ZONE_TYPE_H

#include <stdbool.h>
#include <stddef.h>

enum zone_type { ZONE_START, ZONE_END, ZONE_STAGE, ZONE_CHECKPOINT, ZONE_STOP, ZONE_DESTINATION };

/* A word list, indexed by type. */
static inline const char *const *zone_type_words(void)
{
    static const char *const words[] = {"start", "end",         "stage", "checkpoint",
                                        "stop",  "destination", NULL};
    return words;
}

static inline bool zone_type_is_numbered(enum zone_type type)
{
    return type == ZONE_STAGE || type == ZONE_CHECKPOINT;
}

#endif
