#include "verify/evidence.h"

/* Frames shown on each side of a crossing's step. */
enum { EVIDENCE_MARGIN = 2 };

/* Adds the frames around the step that ends on `frame`, except those that are there already. */
static void add_evidence_frames(const struct run_context *context, struct evidence *evidence,
                                size_t frame)
{
    size_t first = frame > EVIDENCE_MARGIN ? frame - 1 - EVIDENCE_MARGIN : 0;
    if (evidence->frames.count > 0 &&
        evidence->frames.items[evidence->frames.count - 1].index >= first)
        first = evidence->frames.items[evidence->frames.count - 1].index + 1;
    for (size_t i = first; i <= frame + EVIDENCE_MARGIN && i < context->match.rec->count; i++)
        *LIST_ADD(context->keep, &evidence->frames) =
            (struct evidence_frame){i, recording_frame(context->match.rec, i)};
}

void gather_evidence(const struct run_context *context)
{
    struct evidence *evidence = arena_new(context->keep, 1, sizeof *evidence);
    context->result->evidence = evidence;

    evidence->columns = context->match.rec->columns;
    evidence->file_sha256 = *file_sha256(context);
    if (matched_course(&context->match))
        evidence->zones_fingerprint = course_fingerprint(matched_course(&context->match));
    if (!has_span(&context->match))
        return;
    add_evidence_frames(context, evidence, context->match.span.first);
    for (size_t i = 0; i < context->match.splits.reached.count; i++)
        add_evidence_frames(context, evidence,
                            context->match.splits.reached.items[i].crossing.frame);
    add_evidence_frames(context, evidence, context->match.span.end - 1);
}
