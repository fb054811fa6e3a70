#include "formats/bsp/entity_classes.h"

#include "base/text.h"

/* The first row that matches counts. */
static const struct map_entity_class classes[] = {
    {"func_wall", BODY_SOLID, NO_FEATURE, MOTION_NONE, 0},
    {"func_brush", BODY_SOLID, FEATURE_PROP, MOTION_NONE, 0},
    {"func_breakable", BODY_SOLID, FEATURE_SWITCHED, MOTION_NONE, 0},
    {"func_conveyor", BODY_SOLID, FEATURE_PUSH, MOTION_NONE, 2},
    {"func_door", BODY_SOLID, FEATURE_DOOR, MOTION_SLIDES, 4 | 8},
    {"func_button", BODY_SOLID, FEATURE_DOOR, MOTION_SLIDES, 16384},
    {"func_movelinear", BODY_SOLID, FEATURE_DOOR, MOTION_SLIDES, 8},
    {"func_water*", BODY_UNKNOWN, FEATURE_WATER, MOTION_SLIDES, 0},
    {"func_rotating", BODY_UNKNOWN, FEATURE_PLATFORM, MOTION_TURNS, 64},
    {"func_door_rotating", BODY_UNKNOWN, FEATURE_PLATFORM, MOTION_TURNS, 4 | 8},
    {"*_rot_button", BODY_UNKNOWN, FEATURE_PLATFORM, MOTION_TURNS, 0},
    {"func_t*train", BODY_UNKNOWN, FEATURE_PLATFORM, MOTION_TRACK, 8},
    {"func_train", BODY_UNKNOWN, FEATURE_PLATFORM, MOTION_TRACK, 8},
    {"func_plat*", BODY_UNKNOWN, FEATURE_PLATFORM, MOTION_LOOSE, 0},
    {"func_physbox*", BODY_UNKNOWN, FEATURE_PLATFORM, MOTION_LOOSE, 0},
    {"func_illusionary", BODY_NONE, NO_FEATURE, MOTION_NONE, 0},
    {"func_areaportal*", BODY_NONE, NO_FEATURE, MOTION_NONE, 0},
    {"func_occluder", BODY_NONE, NO_FEATURE, MOTION_NONE, 0},
    {"func_buyzone", BODY_NONE, NO_FEATURE, MOTION_NONE, 0},
    {"func_bomb_target", BODY_NONE, NO_FEATURE, MOTION_NONE, 0},
    {"func_hostage_rescue", BODY_NONE, NO_FEATURE, MOTION_NONE, 0},
    {"func_dust*", BODY_NONE, NO_FEATURE, MOTION_NONE, 0},
    {"func_smokevolume", BODY_NONE, NO_FEATURE, MOTION_NONE, 0},
    {"func_precipitation*", BODY_NONE, NO_FEATURE, MOTION_NONE, 0},
    {"func_clip_vphysics", BODY_NONE, NO_FEATURE, MOTION_NONE, 0},
    {"func_nav*", BODY_NONE, NO_FEATURE, MOTION_NONE, 0},
    {"func_*", BODY_UNKNOWN, FEATURE_SWITCHED, MOTION_NONE, 0},

    {"trigger_teleport*", BODY_TRIGGER, FEATURE_TELEPORT, MOTION_NONE, 0},
    {"trigger_momentum_teleport*", BODY_TRIGGER, FEATURE_TELEPORT, MOTION_NONE, 0},
    {"trigger_momentum_onehop", BODY_TRIGGER, FEATURE_TELEPORT, MOTION_NONE, 0},
    {"trigger_momentum_multihop", BODY_TRIGGER, FEATURE_TELEPORT, MOTION_NONE, 0},
    {"trigger_momentum_timer_start", BODY_TRIGGER, FEATURE_SPEED_LIMIT, MOTION_NONE, 0},
    {"trigger_momentum_timer_stop", BODY_TRIGGER, FEATURE_SPEED_LIMIT, MOTION_NONE, 0},
    {"trigger_momentum_timer_*", BODY_TRIGGER, NO_FEATURE, MOTION_NONE, 0},
    {"trigger_momentum_resetonehop", BODY_TRIGGER, NO_FEATURE, MOTION_NONE, 0},
    {"trigger_momentum_progress", BODY_TRIGGER, NO_FEATURE, MOTION_NONE, 0},
    {"trigger_push", BODY_TRIGGER, FEATURE_PUSH, MOTION_NONE, 0},
    {"trigger_gravity", BODY_TRIGGER, FEATURE_GRAVITY, MOTION_NONE, 0},
    {"trigger_multiple", BODY_TRIGGER, NO_FEATURE, MOTION_NONE, 0},
    {"trigger_once", BODY_TRIGGER, NO_FEATURE, MOTION_NONE, 0},
    {"trigger_look", BODY_TRIGGER, NO_FEATURE, MOTION_NONE, 0},
    {"trigger_soundscape", BODY_TRIGGER, NO_FEATURE, MOTION_NONE, 0},
    {"trigger_hurt", BODY_TRIGGER, FEATURE_SPEED_LIMIT, MOTION_NONE, 0}, /* damage slows a player */
    {"trigger_*", BODY_TRIGGER, FEATURE_OUTPUT, MOTION_NONE, 0},

    {"prop_door_rotating", BODY_UNKNOWN, FEATURE_PLATFORM, MOTION_NONE, 0},
    {"prop_*", BODY_UNKNOWN, FEATURE_PROP, MOTION_NONE, 0},
    {"point_push", BODY_UNKNOWN, FEATURE_PUSH, MOTION_NONE, 0},
    {"*", BODY_NONE, NO_FEATURE, MOTION_NONE, 0},
};

const struct map_entity_class *entity_class_of(const char *classname)
{
    const struct map_entity_class *row = classes;
    while (!glob_matches(row->pattern, classname))
        row++;
    return row;
}
