/* One player's frames, as columns, with what the file says about them. */
#ifndef TICKTRACE_MODEL_RECORDING_H
#define TICKTRACE_MODEL_RECORDING_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/limits.h"
#include "geometry/vec3.h"
#include "model/category.h"
#include "model/claim.h"
#include "model/game.h"
#include "model/player.h"
#include "model/style.h"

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
    /* These three are not exported, and no reader gives them unless they are wanted. */
    COLUMN_VELOCITY = 1 << 11,
    COLUMN_MOUSE = 1 << 12,
    COLUMN_UPMOVE = 1 << 13,
    COLUMNS_FOR_TIMING =
        COLUMN_GROUND | COLUMN_DUCKED | COLUMN_TICK | COLUMN_SERVER_TICK | COLUMN_HULL,
    COLUMNS_FOR_PHYSICS = COLUMNS_FOR_TIMING | COLUMN_YAW | COLUMN_PITCH | COLUMN_MOVES |
                          COLUMN_MOVETYPE | COLUMN_BUTTONS,
    COLUMNS_FOR_EXPORT = (1 << 11) - 1,
    COLUMNS_ALL = (1 << 14) - 1,
};

/* The bits of a frame's `state`: what timing and movement need of the flags, in one byte. */
enum {
    STATE_GROUND = 1,   /* equal to the engine's FL_ONGROUND */
    STATE_DUCKED = 2,   /* equal to FL_DUCKING */
    STATE_TELEPORT = 4, /* the file says that the player arrived on this frame by a teleport */
    STATE_PUSHED = 8,   /* FLAG_BASE_VELOCITY */
    STATE_WATER = 16,   /* either of FLAGS_WATER */
};

/* The engine's flags as SourceMod numbers them: FL_BASEVELOCITY, which a trigger_push sets, and
 * FL_WATERJUMP with FL_INWATER. A demo holds its game's own numbering, which may differ. */
enum { FLAG_BASE_VELOCITY = 1 << 23, FLAGS_WATER = 1 << 2 | 1 << 9 };

static inline uint8_t state_of_flags(uint32_t flags)
{
    return (uint8_t)((flags & (STATE_GROUND | STATE_DUCKED)) |
                     (flags & FLAG_BASE_VELOCITY ? STATE_PUSHED : 0) |
                     (flags & FLAGS_WATER ? STATE_WATER : 0));
}

/* The engine's move types. It calls the first MOVETYPE_NONE. */
enum { MOVETYPE_FROZEN = 0, MOVETYPE_WALK = 2, MOVETYPE_NOCLIP = 8, MOVETYPE_LADDER = 9 };

/* The engine's IN_ bits, as a user command holds them. */
enum {
    BUTTON_ATTACK = 1,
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

/* How far the mouse moved during one user command, in the counts that the command holds. */
struct mouse_counts {
    int16_t x, y;
};

/* One row of the columns. The position is the centre of the hull's floor. Angles are degrees. */
struct frame {
    float x, y, z, pitch, yaw, forwardmove, sidemove, hull_height;
    int32_t tick, server_tick;
    uint32_t buttons;
    uint32_t flags; /* the engine's, from which `state` is made */
    uint8_t movetype;
    bool teleport;
    float velocity_x, velocity_y, velocity_z, upmove;
    struct mouse_counts mouse;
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
    int32_t *tick; /* the count of the player's own movement ticks; strictly rising */
    int32_t *server_tick;
    float *hull_height, *yaw, *pitch, *forwardmove, *sidemove, *upmove; /* finite */
    float *velocity_x, *velocity_y, *velocity_z; /* units per second, as stored; finite */
    struct mouse_counts *mouse;
    uint8_t *movetype;
    uint32_t *buttons, *flags;

    const char *map;             /* NULL if unknown */
    int32_t track, stage, style; /* or UNKNOWN; `stage` is set only for a run of one stage */
    bool named_by_path; /* those four are guessed from the path, so an option may overrule them */
    struct player player;
    bool is_recorder;                /* this is the player whose client recorded the demo */
    LIST(const char *) former_names; /* of the player, earlier in a demo */
    uint32_t level;                  /* in a demo, rises whenever the server's tick starts anew */
    double interval_seconds;         /* 0 if the file does not say */
    double hull_width;               /* 0 unless recorded */
    const char *rules;               /* the name of the timer's rule set; NULL for the default */
    const char *older_rules;         /* another rule set that wrote this version too, or NULL */
    struct settings settings;        /* what the format implies */
    int64_t cut_ticks;      /* of failed attempts, taken out of the frames but left on the clock */
    bool start_offset_lost; /* this build of the timer adds no fraction of a tick at the start */
    /* The timer may store no frame from the finish on, or none up to the start. */
    bool may_lack_finish, may_lack_start;
    const char *style_set; /* whose styles `style` numbers: a word of style_set_words, or NULL */
    /* What that number stands for. It is all zero until prepare_recording has settled it. */
    struct style play_style;
    struct category category; /* its board's mode, and PRO or NUB, where the timer has them */
    /* A KZ timer lets a player save a place and teleport back to it during a run. */
    bool allows_checkpoints;
    int64_t stated_teleports; /* how often the header says that was done, or UNKNOWN */

    size_t missing_frames;     /* that the header promised and the file lacks */
    bool truncated;            /* the file ends early */
    const char *why_no_frames; /* set if only the header could be read: a clause for the user */
    size_t header_frame_count; /* in that case, how many frames it states */
    const char *header_doubt;  /* and why that count does not suit its time, or NULL */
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

/* Takes columns away from a recording. Their memory is kept. */
void recording_drop_columns(struct recording *rec, uint32_t columns);

/* Whether a number can be a coordinate, an angle, a move or a speed. NAN cannot. */
static inline bool is_usable(float value)
{
    return fabsf(value) <= (float)LIMIT_COORDINATE;
}

/* For values that timing does not need, where damage should not make the file unreadable. */
static inline float usable_or_zero(float value)
{
    return is_usable(value) ? value : 0;
}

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

static inline uint8_t frame_movetype(const struct recording *rec, size_t index)
{
    return rec->movetype ? rec->movetype[index] : MOVETYPE_WALK;
}

static inline int64_t frame_tick(const struct recording *rec, size_t index)
{
    return rec->tick ? rec->tick[index] : (int64_t)index;
}

/* The same for a claim's frame, which may lie past the end: there each frame is one more tick. */
static inline int64_t claim_frame_tick(const struct recording *rec, int64_t frame)
{
    const int64_t last = (int64_t)rec->count - 1;
    if (last < 0)
        return frame;
    return frame > last ? frame_tick(rec, (size_t)last) + frame - last
                        : frame_tick(rec, (size_t)frame);
}

/* The time from one frame to another, by the server's ticks. */
static inline double seconds_between(const struct recording *rec, size_t from, size_t to)
{
    return (double)(frame_tick(rec, to) - frame_tick(rec, from)) * rec->interval_seconds;
}

/* How many ticks the move that ends on frame `index` took. */
static inline int64_t step_ticks(const struct recording *rec, size_t index)
{
    return frame_tick(rec, index) - frame_tick(rec, index - 1);
}

/* The seconds of movement in one tick, of which a style may have more or fewer than the server. */
static inline double movement_interval(const struct recording *rec)
{
    const double scale = rec->play_style.speed * rec->play_style.clock_scale;
    return rec->interval_seconds * (scale > 0 ? scale : 1);
}

/* The horizontal speed of the move that ends on frame `index`, in units per second. */
static inline double step_speed(const struct recording *rec, size_t index)
{
    return vec3_flat_length(frame_step(rec, index)) /
           ((double)step_ticks(rec, index) * rec->interval_seconds);
}

#endif
