/* The checks. Each takes any run, and adds findings or says that it was skipped. */
#ifndef TICKTRACE_VERIFY_CHECKS_H
#define TICKTRACE_VERIFY_CHECKS_H

#include "verify/findings.h"

typedef void check_function(const struct run_context *context, struct findings *out);

/* check_settings.c */
check_function check_settings;
/* A sentence on a fixed setting whose other value would fit, to end a message with; otherwise "".
 */
const char *settings_hint(const struct run_context *context);

/* check_claim.c */
check_function check_claim;

/* check_crossings.c. Returns whether either stored crossing differs; `check_claim` calls it. */
bool report_moved_crossings(const struct run_context *context, struct findings *out);

/* check_route.c */
check_function check_teleports, check_prespeed, check_frozen, check_noclip;

/* check_zones.c */
check_function check_waypoints, check_stop_zone, check_tunnels, check_corners;

/* check_zone_sets.c. The second words the errors of the other checks, so it comes last. */
check_function check_zone_source, check_zone_blame;

/* check_buttons.c */
check_function check_buttons;
/* For an end of a counted run that is not in reach: when it was, and how far off. */
const char *out_of_reach_words(const struct matched_run *match, enum zone_type end,
                               struct arena *arena);

/* check_file.c */
check_function check_truncation, check_hashes, check_server_changes;

/* check_record.c. It also gives the result its record and its placing. */
check_function check_leaderboard;

/* check_physics.c */
check_function check_physics;

/* check_movement.c */
check_function check_movement, check_teleport_causes;
/* Why even an honest run of this kind may move in ways that are not simulated, as a sentence that
 * begins ". " to end a message with; or NULL. */
const char *why_movement_is_doubtful(const struct run_context *context);

/* check_map.c */
check_function check_map;

/* check_inputs.c */
check_function check_inputs;

#endif
