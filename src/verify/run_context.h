/* One run, with all that the stages have worked out about it. The checks and the reports read it.
 */
#ifndef TICKTRACE_VERIFY_RUN_CONTEXT_H
#define TICKTRACE_VERIFY_RUN_CONTEXT_H

#include "io/stream.h"
#include "match/match.h"
#include "movement/map_steps.h"
#include "verify/result.h"

/* One file that has been read, or that could not be. */
struct input_file {
    /* All of its bytes if the options may need its hash; otherwise perhaps only its head. */
    struct input input;
    int64_t modified;              /* its Unix time, or 0 */
    const struct capture *capture; /* after a failure, as much as could be read */
    const struct error *failure;   /* or NULL */
};

/* All but the result lives in `scratch`, and no longer than the file's capture. */
struct run_context {
    const struct verify_options *options;
    const struct input_file *file;
    struct digest *sha256; /* of the file, for file_sha256 to fill when it is first asked */
    struct matched_run match;
    const struct measured_physics *physics; /* NULL if that stage did not run, or had no frames */
    const struct run_movement *movement;    /* likewise */
    const struct run_inputs *inputs;        /* likewise */
    const struct map_steps *map;            /* NULL unless the run was simulated in its map */
    const char *why_no_map; /* in that case, if maps were given: for the result, in `keep` */
    struct result *result;
    struct arena *scratch;
    struct arena *keep; /* for the result */
};

struct examined_runs {
    struct run_context *items;
    size_t count;
};

static inline const struct digest *file_sha256(const struct run_context *context)
{
    if (!context->sha256->hex[0])
        *context->sha256 = digest_sha256(context->file->input.bytes, context->file->input.size);
    return context->sha256;
}

#endif
