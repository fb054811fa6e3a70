#include "movement/map_features.h"

enum {
    /* How near counts as touching, in units: a player hovers up to 2 above what they stand on, and
     * a ladder is caught from 2 away. */
    TOUCH_MARGIN = 4,
    /* The same for the step that a teleport hides, which is guessed from the one before. A duck, a
     * jump and a stair can each make it end elsewhere. */
    HIDDEN_STEP_MARGIN = 20,
    MAX_STEP_UNITS = 128, /* more than this is no step to guess the next by */
    LINGER_TICKS = 3,     /* a push joins the velocity two ticks after the trigger is left */
    LOOK_BACK_SECONDS = 60,
    MAX_CHAINED_TELEPORTS = 3,
    MAX_TOUCHED_TELEPORTS = 32,
};

/* Some mods lift the player by 1 unit, so as not to be stuck in the floor. */
static const float arrival_tolerance = 1.1F;

void feature_watch_start(struct feature_watch *watch, const struct frame_index *frames,
                         const struct hull_size *hull, const struct world *world, size_t frame)
{
    const double look_back = LOOK_BACK_SECONDS / frames->rec->interval_seconds;
    *watch = (struct feature_watch){
        .frames = frames,
        .hull = hull,
        .world = world,
        .regions.solids = &world->regions,
        .destinations.solids = &world->destinations,
        .next_frame = (double)frame > look_back + 1 ? frame - (size_t)look_back : 1};
    for (size_t kind = 0; kind < FEATURE_KIND_COUNT; kind++)
        watch->acts_until[kind] = -1;
}

void feature_watch_end(struct feature_watch *watch)
{
    sweeper_free(&watch->regions);
    sweeper_free(&watch->destinations);
}

/* From the frame before to where the player was heading, whatever happened then. */
static struct box_move expected_move(const struct feature_watch *watch, size_t frame, float margin)
{
    const struct recording *rec = watch->frames->rec;
    const struct vec3f from = recorded_position(rec, frame - 1);
    struct vec3f last = frame > 1 ? recorded_step(rec, frame - 1) : (struct vec3f){0};
    if (vec3f_length(last) > MAX_STEP_UNITS)
        last = (struct vec3f){0};
    return (struct box_move){from, vec3f_add(from, last), player_box(watch->hull, false, margin)};
}

static void note_touched(struct feature_watch *watch, const struct box_move *move, size_t frame)
{
    struct touched_solid touched;
    for (size_t cursor = 0; next_touched(&watch->regions, move, &cursor, &touched);) {
        const struct map_feature *feature = &watch->world->features.items[touched.brush->owner];
        const double until = (double)(frame + LINGER_TICKS) +
                             feature->delay_seconds / watch->frames->rec->interval_seconds;
        watch->acts_until[feature->kind] = greater(watch->acts_until[feature->kind], until);
    }
}

uint32_t features_acting(struct feature_watch *watch, size_t frame, uint64_t max_work)
{
    for (; watch->next_frame <= frame && watch->regions.work <= max_work; watch->next_frame++) {
        struct box_move move = expected_move(watch, watch->next_frame, TOUCH_MARGIN);
        note_touched(watch, &move, watch->next_frame);
        move.from = move.to = recorded_position(watch->frames->rec, watch->next_frame);
        note_touched(watch, &move, watch->next_frame);
    }
    uint32_t kinds = 0;
    for (uint32_t kind = 0; kind < FEATURE_KIND_COUNT; kind++)
        kinds |= (uint32_t)(watch->acts_until[kind] >= (double)frame) << kind;
    return kinds;
}

bool has_met_logic(const struct feature_watch *watch)
{
    return watch->acts_until[FEATURE_GRAVITY] >= 0 || watch->acts_until[FEATURE_OUTPUT] >= 0;
}

/* Whether an entity of that name, or with NAME_ANY of any, has its origin at `point`. */
static bool is_destination(struct feature_watch *watch, struct vec3f point, uint32_t name)
{
    const struct box_move at = {.hull = boxf_grow(boxf_of(point, point), arrival_tolerance)};
    struct touched_solid touched;
    for (size_t cursor = 0; next_touched(&watch->destinations, &at, &cursor, &touched);)
        if (name == NAME_ANY || touched.brush->owner == name)
            return true;
    return false;
}

/* The offset from a landmark may be turned with it, so only its length is compared. */
static bool leads_to(struct feature_watch *watch, const struct map_feature *teleport,
                     const struct box_move *move, struct vec3f arrival)
{
    if (!teleport->has_landmark)
        return teleport->target == NAME_ANYWHERE ||
               is_destination(watch, arrival, teleport->target);
    return fabsf(vec3f_length(vec3f_sub(arrival, teleport->arrival)) -
                 vec3f_length(vec3f_sub(move->from, teleport->landmark))) <=
           vec3f_length(vec3f_sub(move->to, move->from)) + HIDDEN_STEP_MARGIN;
}

/* A destination inside another teleport can send the player on in the same tick. To bound the
 * search, each further link follows a quarter as many teleports. */
static bool teleports_to(struct feature_watch *watch, const struct box_move *move,
                         struct vec3f arrival, size_t depth)
{
    const struct map_feature *teleports[MAX_TOUCHED_TELEPORTS];
    size_t count = 0;
    struct touched_solid touched;
    for (size_t cursor = 0; count < (size_t)MAX_TOUCHED_TELEPORTS >> 2 * depth &&
                            next_touched(&watch->regions, move, &cursor, &touched);) {
        teleports[count] = &watch->world->features.items[touched.brush->owner];
        count += teleports[count]->kind == FEATURE_TELEPORT;
    }
    for (size_t i = 0; i < count; i++) {
        const struct box_move onward = {teleports[i]->arrival, teleports[i]->arrival,
                                        player_box(watch->hull, false, arrival_tolerance)};
        if (leads_to(watch, teleports[i], move, arrival) ||
            (depth + 1 < MAX_CHAINED_TELEPORTS && teleports[i]->target < NAME_SCRIPTED &&
             teleports_to(watch, &onward, arrival, depth + 1)))
            return true;
    }
    return false;
}

bool follows_map_teleport(struct feature_watch *watch, size_t frame)
{
    const struct vec3f arrival = recorded_position(watch->frames->rec, frame);
    struct box_move move = expected_move(watch, frame, HIDDEN_STEP_MARGIN);
    /* A bhop block sinks into the teleport under a player who lingers. Servers hold the blocks
     * still, and send the player on themselves. */
    float drop = 0;
    struct touched_solid touched;
    for (size_t cursor = 0; next_touched(&watch->regions, &move, &cursor, &touched);)
        drop = greaterf(drop, watch->world->features.items[touched.brush->owner].drop);
    move.hull.min.z -= drop;
    return is_destination(watch, arrival, NAME_SCRIPTED) || teleports_to(watch, &move, arrival, 0);
}
