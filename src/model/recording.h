/* One player's frames, as columns, with what the file says about them. */
#ifndef TICKTRACE_MODEL_RECORDING_H
#define TICKTRACE_MODEL_RECORDING_H

#include "base/buffer.h"
#include "base/error.h"
#include "geometry/vec3.h"
#include "model/claim.h"
#include "model/game.h"
#include "model/player.h"

/* Positions and `state` are always there. These bits say what else is. */
enum column {
    COLUMN_GROUND = 1 << 0, /* STATE_GROUND was recorded, not inferred */
    COLUMN_DUCKED = 1 << 1, /* STATE_DUCKED was recorded */
    COLUMN_TICK = 1 << 2,   /* without it, frames are consecutive ticks */
    COLUMN_SERVER_TICK = 1 << 3,
    COLUMN_HULL = 1 << 4,
    COLUMN_YAW = 1 << 5,
    COLUMN_MOVES = 1 << 6, /* forwardmove and sidemove */
    COLUMN_MOVETYPE = 1 << 7,
    COLUMN_BUTTONS = 1 << 8,
    COLUMN_PITCH = 1 << 9,
    COLUMN_FLAGS = 1 << 10, /* the engine's whole word, for export */
    COLUMNS_FOR_TIMING =
        COLUMN_GROUND | COLUMN_DUCKED | COLUMN_TICK | COLUMN_SERVER_TICK | COLUMN_HULL,
    COLUMNS_FOR_PHYSICS = COLUMNS_FOR_TIMING | COLUMN_YAW | COLUMN_MOVES | COLUMN_MOVETYPE,
    COLUMNS_ALL = (1 << 11) - 1,
};

/* The first two are the engine's own flag bits. A teleport marks the frame that it arrives on. */
enum { STATE_GROUND = 1, STATE_DUCKED = 2, STATE_TELEPORT = 4 };

enum { MOVETYPE_FROZEN = 0, MOVETYPE_WALK = 2, MOVETYPE_NOCLIP = 8, MOVETYPE_LADDER = 9 };

enum {
    BUTTON_JUMP = 2,
    BUTTON_DUCK = 4,
    BUTTON_FORWARD = 8,
    BUTTON_BACK = 16,
    BUTTON_USE = 32,
    BUTTON_TURN_LEFT = 128,
    BUTTON_TURN_RIGHT = 256,
    BUTTON_STRAFE_LEFT = 512,
    BUTTON_STRAFE_RIGHT = 1024,
};

/* One row of the columns. The position is the centre of the hull's floor. Angles are degrees. */
struct frame {
    float x, y, z, pitch, yaw, forwardmove, sidemove, hull_height;
    int32_t tick, server_tick;
    uint32_t buttons;
    uint32_t flags; /* the low two bits become STATE_GROUND and STATE_DUCKED */
    uint8_t movetype;
    bool teleport;
};

/* A repeating timer's firing, or anything else that was logged by name on a frame. */
struct frame_event {
    size_t frame;
    const char *name;
};

struct declared_timer {
    const char *name;
    double interval_seconds;
};

/* Strings and lists live in the capture's arena. */
struct recording {
    size_t count;
    uint32_t columns; /* an array below is NULL unless its bit is set */
    float *x, *y, *z; /* finite, and within LIMIT_COORDINATE */
    uint8_t *state;
    int32_t *tick; /* the player's clock; strictly rising */
    int32_t *server_tick;
    float *hull_height, *yaw, *pitch, *forwardmove, *sidemove; /* finite */
    uint8_t *movetype;
    uint32_t *buttons, *flags;

    const char *map;             /* NULL if unknown */
    int32_t track, stage, style; /* or UNKNOWN; `stage` is set only for a run of one stage */
    bool named_by_path; /* those four are guessed from the path, so an option may overrule them */
    struct player player;
    LIST(const char *) former_names; /* of the player, earlier in a demo */
    uint32_t level;                  /* in a demo, rises whenever the server's tick starts anew */
    double interval_seconds;         /* 0 if the file does not say */
    double hull_width;               /* 0 unless recorded */
    const char *rules;               /* the name of the timer's rule set; NULL for the default */
    const char *older_rules;  /* another that the same file version was written under, or NULL */
    struct settings settings; /* what the format implies */
    /* Two facts about the timer's build that its rule set's time depends on. */
    int64_t cut_ticks;
    bool start_offset_lost;

    size_t missing_frames;     /* that the header promised and the file lacks */
    bool truncated;            /* the file ends early */
    const char *why_no_frames; /* set if only the header could be read: a clause for the user */
    size_t header_frame_count; /* in that case, how many frames it states */
    bool is_session;           /* play that may hold any runs on any track, not one saved run */
    LIST(struct claim) claims; /* in order of time */
    LIST(struct frame_event) events;
    LIST(struct declared_timer) timers;

    size_t capacity;
    struct buffer storage; /* holds every column */
};

/* Room for `capacity` frames in the columns named by `rec->columns`, which must not change
 * afterwards. Keeps the frames that are there. Fails at LIMIT_FRAMES, or if memory is short. */
bool recording_reserve(struct recording *rec, size_t capacity, struct error *err);

/* The name of the first field of `frame` that is not a usable number, or NULL if all are. */
const char *frame_fault(const struct frame *frame);
/* Appends a frame that has no fault, growing as needed. */
bool recording_add(struct recording *rec, const struct frame *frame, struct error *err);
/* Absent columns read as 0, except that the tick is the index and the move type is walking. */
struct frame recording_frame(const struct recording *rec, size_t index);

/* Where ground flags were not recorded, a frame is on the ground if its height is unchanged. */
void recording_infer_ground(struct recording *rec);

static inline struct vec3 frame_position(const struct recording *rec, size_t index)
{
    return (struct vec3){rec->x[index], rec->y[index], rec->z[index]};
}

/* The move that ends on frame `index`, which is at least 1. */
static inline struct vec3 frame_step(const struct recording *rec, size_t index)
{
    return vec3_sub(frame_position(rec, index), frame_position(rec, index - 1));
}

static inline int64_t frame_tick(const struct recording *rec, size_t index)
{
    return rec->tick ? rec->tick[index] : (int64_t)index;
}

/* How many ticks that move took. */
static inline int64_t step_ticks(const struct recording *rec, size_t index)
{
    return frame_tick(rec, index) - frame_tick(rec, index - 1);
}

/* The horizontal speed of that move, in units per second. */
static inline double step_speed(const struct recording *rec, size_t index)
{
    return vec3_flat_length(frame_step(rec, index)) /
           ((double)step_ticks(rec, index) * rec->interval_seconds);
}

#endif
