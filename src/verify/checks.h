/* The checks. Each takes any subject, and adds findings or says that it was skipped. */
#ifndef TICKTRACE_VERIFY_CHECKS_H
#define TICKTRACE_VERIFY_CHECKS_H

#include "verify/survey.h"

/* check_claim.c */
void check_claim(struct subject *subject);
/* check_crossings.c. Returns whether either stored crossing differs; `check_claim` calls it. */
bool report_moved_crossings(struct subject *subject);

/* check_route.c */
void check_teleports(struct subject *subject);
void check_prespeed(struct subject *subject);
void check_frozen(struct subject *subject);
void check_noclip(struct subject *subject);

/* check_zones.c */
void check_waypoints(struct subject *subject);
void check_stop_zone(struct subject *subject);
void check_tunnels(struct subject *subject);
void check_corners(struct subject *subject);

/* check_file.c */
void check_truncation(struct subject *subject);
void check_hashes(struct subject *subject);
void check_server_changes(struct subject *subject);
void check_record(struct subject *subject);

/* check_physics.c. It gathers the statistics too, in the same pass over the frames. */
void check_physics(struct subject *subject);
/* check_cuts.c. `drop` is gravity, in units per tick squared; `check_physics` calls it. */
void report_cuts(struct subject *subject, const struct survey *survey, double drop);

#endif
