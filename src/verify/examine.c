#include "verify/examine.h"

#include "verify/checks.h"
#include "verify/survey.h"
#include "verify/trials.h"

/* Frames shown as evidence on each side of a crossing's step. */
enum { EVIDENCE_MARGIN = 2 };

static const struct check {
    enum depth depth; /* the least at which it runs */
    void (*run)(struct subject *subject);
} checks[] = {
    {DEPTH_INFO, check_truncation},       {DEPTH_TIME, check_teleports},
    {DEPTH_TIME, check_prespeed},         {DEPTH_TIME, check_waypoints},
    {DEPTH_TIME, check_stop_zone},        {DEPTH_TIME, check_tunnels},
    {DEPTH_TIME, check_corners},          {DEPTH_VERIFY, check_claim},
    {DEPTH_VERIFY, check_record},         {DEPTH_VERIFY, check_hashes},
    {DEPTH_VERIFY, check_server_changes}, {DEPTH_VERIFY, check_noclip},
    {DEPTH_VERIFY, check_frozen},         {DEPTH_VERIFY, check_physics},
};

uint32_t columns_for(const struct terms *terms)
{
    if (terms->wants_evidence)
        return COLUMNS_ALL;
    return terms->depth == DEPTH_TIME ? COLUMNS_FOR_TIMING : COLUMNS_FOR_PHYSICS;
}

/* Around the step that ends on `frame`, but not again. */
static void add_evidence_frames(const struct subject *subject, struct evidence *evidence,
                                size_t frame)
{
    size_t first = frame > EVIDENCE_MARGIN ? frame - 1 - EVIDENCE_MARGIN : 0;
    if (evidence->frames.count > 0 &&
        evidence->frames.items[evidence->frames.count - 1].index >= first)
        first = evidence->frames.items[evidence->frames.count - 1].index + 1;
    for (size_t i = first; i <= frame + EVIDENCE_MARGIN && i < subject->rec->count; i++)
        *LIST_ADD(subject->submission->keep, &evidence->frames) =
            (struct evidence_frame){i, recording_frame(subject->rec, i)};
}

void gather_evidence(const struct subject *subject)
{
    struct evidence *evidence = arena_new(subject->submission->keep, 1, sizeof *evidence);
    subject->result->evidence = evidence;
    submission_sha256(subject->submission);
    evidence->columns = subject->rec->columns;
    evidence->file_sha256 = subject->submission->sha256;
    if (subject->trials && subject->trials->request.course)
        evidence->zones_fingerprint = course_fingerprint(subject->trials->request.course);
    if (subject->span.first >= subject->span.end)
        return;
    add_evidence_frames(subject, evidence, subject->span.first);
    for (size_t i = 0; i < subject->splits.reached.count; i++)
        add_evidence_frames(subject, evidence, subject->splits.reached.items[i].crossing.frame);
    add_evidence_frames(subject, evidence, subject->span.end - 1);
}

static void examine_subject(struct subject *subject)
{
    const struct terms *terms = subject->submission->terms;
    const bool has_span = subject->span.first < subject->span.end;
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        if (terms->depth >= checks[i].depth)
            checks[i].run(subject);
    if (terms->depth == DEPTH_INFO && has_span) {
        const struct air_rules rules = air_rules_of(flight_for(subject), physics_of(subject), 0);
        survey_run(subject, &rules);
    }
    if (terms->depth != DEPTH_INFO && has_span)
        subject->result->route_hash = route_hash(subject->rec, subject->span);
    if (terms->wants_evidence)
        gather_evidence(subject);
}

struct subjects examine(struct submission *submission, const struct error *failure)
{
    const struct subjects subjects = retime(submission, failure);
    for (size_t i = 0; i < subjects.count; i++) {
        struct subject *subject = &subjects.items[i];
        if (!result_is_unreadable(subject->result) && subject->result->error != ERROR_USAGE)
            examine_subject(subject);
        close_findings(subject);
    }
    return subjects;
}
