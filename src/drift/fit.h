/* Which schedulers reproduce a timer's firings. */
#ifndef TICKTRACE_DRIFT_FIT_H
#define TICKTRACE_DRIFT_FIT_H

#include "drift/history.h"
#include "drift/scheduler.h"

struct model_fit {
    bool reproduces;
    bool float32;        /* only in the engine's floats */
    bool lagged;         /* only with stalls that are too brief to be reported */
    double tick_seconds; /* the input's, or else the first usual one that fits */
};

/* Runs each model from every phase of gate and deadline that the studied history leaves open.
 * `budget` counts the passes that may still be made; without any, nothing is reproduced. */
void fit_models(const struct history *h, int64_t *budget, struct model_fit fits[MODEL_COUNT]);

static inline bool any_model_fits(const struct model_fit fits[MODEL_COUNT])
{
    for (size_t model = 0; model < MODEL_COUNT; model++)
        if (fits[model].reproduces)
            return true;
    return false;
}

#endif
