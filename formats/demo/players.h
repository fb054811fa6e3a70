/* From snapshots to one recording for each person. */
#ifndef TICKTRACE_DEMO_PLAYERS_H
#define TICKTRACE_DEMO_PLAYERS_H

#include "formats/demo/commands.h"
#include "formats/demo/snapshots.h"
#include "model/capture.h"

/* The recording that a slot's samples go to. */
struct player_track {
    bool open;
    size_t recording; /* its index in the capture */
    struct demo_user user;
    uint16_t serial;
    int64_t clock_shift;
    uint32_t teleport_counter;
    bool dead;
    bool interrupted;       /* by an absence or a respawn, since the last sample */
    uint32_t command_lead;  /* the last sample's command number, less its tick */
    size_t samples_in_step; /* on which that lead had not changed */
};

/* The first four are the owner's to set; the rest starts as zero. */
struct players {
    struct capture *out;
    const struct demo_game *game;
    const char *map;
    double interval_seconds;

    struct demo_commands commands;
    /* From the frame of the packet being read: the last command that the server had run, and the
     * recorder's view angles, which are used if that command is not held. */
    struct demo_command packet;
    struct player_track tracks[DEMO_SLOTS];
    uint32_t level;
    int32_t server_tick;
};

/* Adds a sample of everyone who is playing in `snapshot`. One player's fault does not cost the
 * others theirs. */
bool players_sample(struct players *players, const struct snapshots *source,
                    const struct snapshot *snapshot, struct error *err);
/* Ends every recording, at the end of a level. */
void players_close(struct players *players);

#endif
