/* The first half of retime: finding each player's runs, and giving each claim to its run. */
#ifndef TICKTRACE_VERIFY_PAIRING_H
#define TICKTRACE_VERIFY_PAIRING_H

#include "verify/subject.h"

struct pairing {
    const struct recording *rec;
    struct trials *trials;     /* NULL if the recording cannot be looked at frame by frame */
    const struct run *run;     /* or NULL */
    const struct claim *claim; /* or NULL */
    const char *rate_assumption;
    const struct error *error; /* why its runs could not be sought, or NULL */
};

struct pairings {
    struct pairing *items;
    size_t count, capacity;
};

/* At least one, by player and then by time. */
struct pairings pair_runs(struct submission *submission);

/* Fails, listing the players there are, if --player names none of them. */
bool check_player(const struct capture *capture, const char *wanted, struct error *err);
/* "#2 Name, #3 Other" */
const char *player_list(const struct capture *capture, struct arena *arena);

/* The map's course in the terms' zones, by way of the profile's aliases. Fails as zone_library_find
 * does. */
const struct course *find_course(const struct terms *terms, const char *map, struct error *err);

#endif
