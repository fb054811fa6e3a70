#include "formats/demo/players.h"

#include "base/limits.h"
#include "base/number.h"
#include "formats/demo/clock.h"
#include "formats/demo/wording.h"

enum {
    MOVETYPE_SPECTATING = 10, /* the engine's MOVETYPE_OBSERVER */
    WORLD_HALF_WIDTH = 16384, /* MAX_COORD_INTEGER, from which the grid of cells is counted */
    FIRST_CAPACITY = 16, /* in frames; small, since a demo may hold thousands of brief visits */
};

/* A step must be this much longer than expected to count as a teleport. Ducking in the air shifts
 * the origin by less. */
static const double teleport_units = 64;

static struct recording *track_recording(const struct players *players,
                                         const struct player_track *track)
{
    return &players->out->recordings.items[track->recording];
}

/* The physics check would raise false alarms on moves that belong to another tick. So they are kept
 * only if, on three samples in four, the command's number kept step with the player's clock. */
static void drop_unaligned_inputs(struct recording *rec, const struct players *players,
                                  const struct player_track *track)
{
    if (track->samples_in_step * 4 < (rec->count - 1) * 3 || !players->commands.latest.present)
        recording_drop_columns(rec, COLUMN_MOVES | COLUMN_UPMOVE | COLUMN_MOUSE);
    if (!players->commands.latest.present)
        recording_drop_columns(rec, COLUMN_BUTTONS);
}

static void close_track(struct players *players, struct player_track *track)
{
    if (!track->open)
        return;
    struct recording *rec = track_recording(players, track);
    if (track->user.name[0])
        rec->player.name = without_addresses(track->user.name, &players->out->arena);
    rec->player.steam_id = track->user.steam_id;
    drop_unaligned_inputs(rec, players, track);
    *track = (struct player_track){0};
}

/* A finish is announced under the name that the player had then. */
static void update_user(struct players *players, struct player_track *track,
                        const struct demo_user *user)
{
    enum { MAX_FORMER_NAMES = 8 };
    struct recording *rec = track_recording(players, track);
    if (track->user.name[0] && strcmp(track->user.name, user->name) != 0 &&
        rec->former_names.count < MAX_FORMER_NAMES)
        *LIST_ADD(&players->out->arena, &rec->former_names) =
            without_addresses(track->user.name, &players->out->arena);
    track->user = *user;
}

void players_close(struct players *players)
{
    for (size_t i = 0; i < DEMO_SLOTS; i++)
        close_track(players, &players->tracks[i]);
    players->level++;
    players->server_tick = 0;
}

static uint32_t columns_of(const struct class_codec *class, bool is_recorder, uint32_t wanted)
{
    uint32_t columns = COLUMN_TICK | COLUMN_SERVER_TICK;
    if (has_field(class->fields, FIELD_FLAGS))
        columns |= COLUMN_FLAGS | COLUMN_GROUND | COLUMN_DUCKED;
    if (has_field(class->fields, FIELD_HULL_MAX + 2))
        columns |= COLUMN_HULL;
    if (has_field(class->fields, FIELD_MOVETYPE))
        columns |= COLUMN_MOVETYPE;
    if (is_recorder || has_field(class->fields, FIELD_YAW))
        columns |= COLUMN_YAW | COLUMN_PITCH;
    if (!is_recorder)
        return columns;
    /* The server keeps the velocity current only for the player whom it is sending to. */
    if (has_field(class->fields, FIELD_VELOCITY + 2))
        columns |= wanted & COLUMN_VELOCITY;
    return columns | COLUMN_BUTTONS | COLUMN_MOVES | (wanted & (COLUMN_UPMOVE | COLUMN_MOUSE));
}

static bool open_track(struct players *players, uint32_t entity, const struct class_codec *class,
                       bool is_recorder, struct error *err)
{
    if (players->out->recordings.count >= LIMIT_DEMO_PLAYERS)
        return error_set(err, ERROR_LIMIT, "it holds more than the limit of %s players in a demo",
                         whole(LIMIT_DEMO_PLAYERS).text);
    players->tracks[entity] =
        (struct player_track){.open = true, .recording = players->out->recordings.count};
    struct recording *rec = capture_add_recording(players->out);
    rec->columns = columns_of(class, is_recorder, players->out->wanted_columns);
    rec->is_recorder = is_recorder;
    rec->is_session = true;
    rec->player.entity = (int32_t)entity;
    rec->map = players->map;
    rec->level = players->level;
    rec->interval_seconds = players->interval_seconds;
    rec->settings.value[SETTING_GAME] = (uint8_t)players->game->hull;
    return recording_reserve(rec, FIRST_CAPACITY, err);
}

/* Whether another person has taken the slot since the last sample. */
static bool is_someone_else(const struct player_track *track, const struct demo_user *user,
                            const struct player_entity *state)
{
    if (!user->present || !track->user.present)
        return state->serial != track->serial;
    /* A Steam ID can be filled in a moment after the player joins. */
    return user->user_id != track->user.user_id ||
           (user->steam_id != track->user.steam_id && user->steam_id && track->user.steam_id);
}

/* A passenger's origin is relative to the vehicle, whose own is not kept. */
static bool is_in_play(const struct player_entity *state)
{
    const uint32_t parent = state->values.of[FIELD_PARENT].whole % DEMO_ENTITIES;
    return state->values.of[FIELD_MOVETYPE].whole != MOVETYPE_SPECTATING &&
           state->values.of[FIELD_OBSERVER_MODE].whole == 0 &&
           (parent == 0 || parent == DEMO_ENTITIES - 1);
}

static float origin_axis(const struct player_entity *state, uint32_t axis)
{
    const struct field_values *values = &state->values;
    if (axis < 2 ? state->local_xy : state->local_z)
        return values->of[FIELD_LOCAL_ORIGIN + axis].real;
    const float shared = values->of[FIELD_SHARED_ORIGIN + axis].real;
    if (!state->class->origin_in_cells)
        return shared;
    const float cell_width = (float)(1U << values->of[FIELD_CELL_BITS].whole % 32);
    return (float)values->of[FIELD_CELL + axis].whole * cell_width - WORLD_HALF_WIDTH + shared;
}

static float hull_extent(const struct player_entity *state, uint32_t axis)
{
    return state->values.of[FIELD_HULL_MAX + axis].real -
           state->values.of[FIELD_HULL_MIN + axis].real;
}

/* Eye angles are sent from 0 to 360, and user commands hold them from -180 to 180. */
static float signed_angle(float degrees)
{
    return degrees > 180 ? degrees - 360 : degrees;
}

static struct frame frame_of(const struct players *players, const struct player_entity *state)
{
    const struct field_values *values = &state->values;
    struct frame frame = {.x = origin_axis(state, 0),
                          .y = origin_axis(state, 1),
                          .z = origin_axis(state, 2),
                          .pitch = signed_angle(values->of[FIELD_PITCH].real),
                          .yaw = signed_angle(values->of[FIELD_YAW].real),
                          .hull_height = hull_extent(state, 2),
                          .velocity_x = usable_or_zero(values->of[FIELD_VELOCITY].real),
                          .velocity_y = usable_or_zero(values->of[FIELD_VELOCITY + 1].real),
                          .velocity_z = usable_or_zero(values->of[FIELD_VELOCITY + 2].real),
                          .server_tick = players->server_tick,
                          .flags = values->of[FIELD_FLAGS].whole,
                          .movetype = (uint8_t)values->of[FIELD_MOVETYPE].whole};
    if (frame.hull_height <= 0) {
        const struct hull_size usual = game_info(players->game->hull)->hull;
        frame.hull_height = (float)(frame.flags & STATE_DUCKED ? usual.ducked : usual.standing);
    }
    return frame;
}

/* A packet acknowledges the last command that the server ran, which is the one that led to the
 * snapshot's position. While that holds, its number keeps in step with the player's clock. */
static void add_inputs(const struct players *players, struct player_track *track,
                       struct frame *frame)
{
    const uint32_t number = players->packet.number;
    const struct demo_command *command = demo_commands_find(&players->commands, number);
    const uint32_t lead = number - (uint32_t)frame->tick;
    track->samples_in_step += command && lead == track->command_lead;
    track->command_lead = lead;
    const struct demo_command *view = command ? command : &players->packet;
    frame->pitch = signed_angle(view->pitch);
    frame->yaw = signed_angle(view->yaw);
    if (!command)
        command = &players->commands.latest;
    frame->forwardmove = command->forwardmove;
    frame->sidemove = command->sidemove;
    frame->upmove = command->upmove;
    frame->mouse = command->mouse;
    frame->buttons = command->buttons;
}

/* The engine raises m_ubInterpolationFrame at a teleport, but at other times too, so it counts only
 * together with a step that is too long for the speed before it. After an absence or a respawn
 * there is no such speed, and the distance alone decides. */
static bool is_teleport(const struct recording *rec, const struct player_track *track,
                        const struct player_entity *state, const struct frame *frame)
{
    const bool counted = state->values.of[FIELD_TELEPORT_COUNTER].whole != track->teleport_counter;
    if (rec->count == 0 || !(counted || track->interrupted))
        return false;
    const size_t last = rec->count - 1;
    const struct vec3 position = {frame->x, frame->y, frame->z};
    const double distance = vec3_length(vec3_sub(position, frame_position(rec, last)));
    if (track->interrupted || last == 0)
        return track->interrupted && distance > teleport_units;
    const double speed = vec3_length(frame_step(rec, last)) / (double)step_ticks(rec, last);
    const double ticks = (double)frame->tick - rec->tick[last];
    return distance > 2 * speed * ticks + teleport_units;
}

static bool add_sample(struct players *players, struct player_track *track,
                       const struct player_entity *state, struct frame *frame, struct error *err)
{
    struct recording *rec = track_recording(players, track);
    if (!clock_place(rec, &track->clock_shift, state->clock, frame))
        return true;
    if (rec->is_recorder)
        add_inputs(players, track, frame);
    frame->teleport = is_teleport(rec, track, state, frame);
    track->teleport_counter = state->values.of[FIELD_TELEPORT_COUNTER].whole;
    track->interrupted = false;
    const float width = hull_extent(state, 0);
    if (rec->hull_width == 0 && width > 0 && width <= LIMIT_COORDINATE)
        rec->hull_width = width;
    return recording_add(rec, frame, err);
}

static bool sample_slot(struct players *players, const struct snapshots *source, uint32_t entity,
                        const struct player_entity *state, struct error *err)
{
    struct player_track *track = &players->tracks[entity];
    const struct demo_user *user = &source->strings->users[entity];
    if (!state->class || user->is_sourcetv || !is_in_play(state)) {
        track->interrupted = true;
        return true;
    }
    if (track->open && is_someone_else(track, user, state))
        close_track(players, track);
    /* Someone who has joined and not yet spawned is dead too. */
    const bool dead = state->values.of[FIELD_LIFE_STATE].whole != 0;
    if (dead && !track->open)
        return true;
    struct frame frame = frame_of(players, state);
    const char *fault = frame_fault(&frame);
    if (fault)
        return error_set(err, ERROR_DAMAGED, "the %s of entity %s is not a usable number", fault,
                         whole(entity).text);
    if (!track->open && !open_track(players, entity, state->class, entity == source->recorder, err))
        return false;
    if (user->present)
        update_user(players, track, user);
    track->serial = state->serial;
    track->interrupted = track->interrupted || (track->dead && !dead);
    track->dead = dead;
    return add_sample(players, track, state, &frame, err);
}

bool players_sample(struct players *players, const struct snapshots *source,
                    const struct snapshot *snapshot, struct error *err)
{
    /* Time goes back only when a saved game is loaded. */
    if (snapshot->server_tick < players->server_tick)
        players_close(players);
    players->server_tick = snapshot->server_tick;
    bool ok = true;
    for (uint32_t entity = 1; entity <= source->slots_used && (ok || err->code != ERROR_LIMIT);
         entity++)
        ok = sample_slot(players, source, entity, &snapshot->players[entity], err) && ok;
    return ok;
}
