#include "formats/replay/mtv_properties.h"

#include "base/number.h"
#include "base/text.h"

#define PLAYER_CLASS "CMomentumPlayer"

enum value_form {
    FORM_FIXED,           /* `parts` values of `bits` each */
    FORM_VARINT_AND_BITS, /* a varint, then `bits` */
    FORM_STRING,          /* a length of 9 bits, and that many bytes */
    FORM_COORDINATES,     /* three of the engine's bit coordinates, with 16 whole bits */
};

enum {
    HANDLE_BITS = 23,        /* an entity's index and serial number */
    ELEMENT_IS_NUMBER = 255, /* the element's number is read by bits_ubitvar() */
};

struct mtv_coding {
    const char *name;  /* a pattern, without the "m_" */
    const char *class; /* a pattern, or NULL for every class */
    enum value_form form;
    uint8_t bits, parts;
    uint8_t element_bits; /* of an element's number, in an array of fixed length */
    uint8_t length_bits;  /* of element 0, in an array that sends its length there */
    uint16_t field;
};

#define BITS(count) .bits = (count), .parts = 1
#define FLOATS(count) .bits = 32, .parts = (count)

/* In both tables the first row that fits decides. Each row of this one was confirmed on a real
 * file, except flAnimTime, which that file never sends. */
static const struct mtv_coding codings[] = {
    /* The player. */
    {.name = "vecOrigin", .class = PLAYER_CLASS, FLOATS(2), .field = MTV_ORIGIN},
    {.name = "vecOrigin[2]", FLOATS(1), .field = MTV_ORIGIN + 2},
    {.name = "vecVelocity[0]", FLOATS(1), .field = MTV_VELOCITY},
    {.name = "vecVelocity[1]", FLOATS(1), .field = MTV_VELOCITY + 1},
    {.name = "vecVelocity[2]", FLOATS(1), .field = MTV_VELOCITY + 2},
    {.name = "vecMinsPreScaled", FLOATS(3), .field = MTV_HULL_MIN},
    {.name = "vecMaxsPreScaled", FLOATS(3), .field = MTV_HULL_MAX},
    {.name = "angEyeAngles[0]", BITS(11), .field = MTV_PITCH},
    {.name = "angEyeAngles[1]", BITS(11), .field = MTV_YAW},
    {.name = "nPhysicalButtons", BITS(32), .field = MTV_BUTTONS},
    {.name = "fFlags", BITS(11), .field = MTV_FLAGS},
    {.name = "fEffects", BITS(15), .field = MTV_EFFECTS},
    {.name = "hViewModel", BITS(HANDLE_BITS), .element_bits = 2},
    /* A zone region. */
    {.name = "flRenderBottom", FLOATS(1), .field = MTV_BOTTOM},
    {.name = "flRenderHeight", FLOATS(1), .field = MTV_HEIGHT},
    {.name = "renderPoints", FLOATS(2), .field = MTV_POINTS, .length_bits = 7},
    {.name = "trackIds", BITS(16), .field = MTV_TRACKS, .length_bits = 2},
    {.name = "renderMode", BITS(32), .field = MTV_MODES, .length_bits = 2},
    {.name = "bCanSwitchPrimaryTimer", BITS(1), .length_bits = 2},
    /* The rest are only stepped over. */
    {.name = "nSequence", .class = "*ViewModel", .form = FORM_VARINT_AND_BITS, .bits = 8},
    {.name = "bSimulatedEveryTick", BITS(1)},
    {.name = "bClientSideAnimation", BITS(1)},
    {.name = "bBurstMode", BITS(1)},
    {.name = "bShouldIgnoreOffsetAndAccuracy", BITS(1)},
    {.name = "iState", BITS(2)},
    {.name = "nViewModelIndex", BITS(2)},
    {.name = "nMuzzleFlashParity", BITS(2)},
    {.name = "nAnimationParity", BITS(3)},
    {.name = "nNewSequenceParity", BITS(3)},
    {.name = "nResetEventsParity", BITS(3)},
    {.name = "cellbits", BITS(5)},
    {.name = "vecViewOffset[0]", BITS(8)},
    {.name = "vecViewOffset[1]", BITS(8)},
    {.name = "flPlaybackRate", BITS(8)},
    {.name = "iClip1", BITS(8)},
    {.name = "nRenderMode", BITS(8)},
    {.name = "flAnimTime", BITS(8)},
    {.name = "vecViewOffset[2]", BITS(10)},
    {.name = "nSkin", BITS(10)},
    {.name = "cellX", BITS(12)},
    {.name = "cellY", BITS(12)},
    {.name = "cellZ", BITS(12)},
    {.name = "nModelIndex", BITS(13)},
    {.name = "iViewModelIndex", BITS(13)},
    {.name = "iWorldModelIndex", BITS(13)},
    {.name = "hWeapon", BITS(HANDLE_BITS)},
    {.name = "hOwner", BITS(HANDLE_BITS)},
    {.name = "hOwnerEntity", BITS(HANDLE_BITS)},
    {.name = "moveparent", BITS(HANDLE_BITS)},
    {.name = "vecOrigin", BITS(30)},
    {.name = "nBody", BITS(32)},
    {.name = "clr*", BITS(32)},
    {.name = "afButtonDisabled", BITS(32)},
    {.name = "afButtonForced", BITS(32)},
    {.name = "nButtonsToggled", BITS(32)},
    {.name = "nNextThinkTick", BITS(33)},
    {.name = "flSmackTime", BITS(33)},
    {.name = "angRotation", BITS(39)},
    {.name = "flNext*Attack", FLOATS(1)},
    {.name = "flTimeWeaponIdle", FLOATS(1)},
    {.name = "flRenderSafeHeight", FLOATS(1)},
};

/* What the current layout adds or changes, as two other readers of the format have it:
 * ProtoAus/ftesurf and caixax/momtv.js. They differ on nModelIndex and iEarlyJumpTiming, where this
 * follows the first. */
static const struct mtv_coding current_codings[] = {
    {.name = "ubEFNoInterpParity", BITS(2), .field = MTV_TELEPORT_PARITY},
    {.name = "trackIds", BITS(16), .field = MTV_TRACKS, .length_bits = 3},
    {.name = "renderMode", BITS(32), .field = MTV_MODES, .length_bits = 3},
    {.name = "bCanSwitchPrimaryTimer", BITS(1), .length_bits = 3},
    {.name = "hMyWeapons", BITS(HANDLE_BITS), .element_bits = ELEMENT_IS_NUMBER},
    {.name = "angRotation", .class = "*Rocket*", BITS(18)},
    {.name = "angRotation", .class = "*Plasma*", BITS(18)},
    {.name = "angRotation", .class = "*Grenade*", BITS(18)},
    {.name = "nSequence", .class = "CMomPickup", BITS(12)},
    {.name = "angRotation[?]", .class = "CFuncRotating", BITS(13)},
    {.name = "vecOrigin", .class = "CFuncRotating", .form = FORM_COORDINATES},
    {.name = "dNetworkRunTime", .form = FORM_VARINT_AND_BITS, .bits = 64},
    {.name = "limitedRunSplitsB64", .form = FORM_STRING},
    {.name = "strSoundStart", .form = FORM_STRING},
    {.name = "strSoundStop", .form = FORM_STRING},
    {.name = "fInSpecialReload", BITS(2)},
    {.name = "dropTeleportState", BITS(4)},
    {.name = "iFireAngle", BITS(4)},
    {.name = "moveStatus", BITS(8)},
    {.name = "defragTimerFlags", BITS(8)},
    {.name = "state", BITS(8)},
    {.name = "nMajorNum", BITS(8)},
    {.name = "nMinorNum", BITS(8)},
    {.name = "eRunStyle", BITS(8)},
    {.name = "nSegmentsCount", BITS(8)},
    {.name = "nSegmentCheckpointsCount", BITS(8)},
    {.name = "trackId", BITS(16)},
    {.name = "hActiveWeapon", BITS(HANDLE_BITS)},
    {.name = "hPrimaryTimer", BITS(HANDLE_BITS)},
    {.name = "nModelIndex", BITS(32)},
    {.name = "iEarlyJumpTiming", BITS(32)},
    {.name = "iLandTick", BITS(33)},
    {.name = "iJumpTick", BITS(33)},
    {.name = "*EndTick", BITS(33)},
    {.name = "fThrowTime", BITS(33)},
    {.name = "flGroundPositionZ", FLOATS(1)},
    {.name = "wishVel[2]", FLOATS(1)},
    {.name = "acceleration", FLOATS(1)},
    {.name = "maxspeed", FLOATS(1)},
    {.name = "friction", FLOATS(1)},
    {.name = "flLifeTime", FLOATS(1)},
    {.name = "flStartWidth", FLOATS(1)},
    {.name = "flEndWidth", FLOATS(1)},
    {.name = "wishVel", FLOATS(2)},
};

/* In the current layout, any other name such as bDucked is one bit. */
static const struct mtv_coding boolean_coding = {BITS(1)};

enum mtv_role mtv_role_of(const char *class_name)
{
    if (strcmp(class_name, PLAYER_CLASS) == 0)
        return MTV_PLAYER;
    return strcmp(class_name, "CMomentumZoneRegion") == 0 ? MTV_REGION : MTV_OTHER;
}

static const struct mtv_coding *find_coding(const struct mtv_coding *rows, size_t count,
                                            const char *class_name, const char *name)
{
    for (const struct mtv_coding *row = rows; row < rows + count; row++)
        if (glob_matches(row->name, name) && (!row->class || glob_matches(row->class, class_name)))
            return row;
    return NULL;
}

void mtv_add_property(struct mtv_class *class, const char *name, struct arena *arena)
{
    const char *bare = strncmp(name, "m_", 2) == 0 ? name + 2 : name;
    const bool is_current = class->layout == MTV_LAYOUT_CURRENT;
    const struct mtv_coding *coding =
        is_current ? find_coding(current_codings, COUNT_OF(current_codings), class->name, bare)
                   : NULL;
    if (!coding)
        coding = find_coding(codings, COUNT_OF(codings), class->name, bare);
    if (!coding && is_current && bare[0] == 'b' && bare[1] >= 'A' && bare[1] <= 'Z')
        coding = &boolean_coding;
    *LIST_ADD(arena, &class->properties) = (struct mtv_property){name, coding};
}

bool mtv_class_has(const struct mtv_class *class, enum mtv_field field)
{
    for (size_t i = 0; i < class->properties.count; i++) {
        const struct mtv_coding *coding = class->properties.items[i].coding;
        if (coding && coding->field == field)
            return true;
    }
    return false;
}

/* Which value of a record comes next. */
struct value_key {
    const struct mtv_coding *coding;
    uint32_t element; /* 0 unless the property is an array */
};

/* On failure the key has no coding. */
static struct value_key read_key(struct bits *in, const struct mtv_class *class, struct error *err)
{
    const uint32_t index = bits_read(in, class->index_bits);
    struct value_key key = {0};
    if (bits_overrun(in)) {
        error_set(err, ERROR_DAMAGED, "a record is cut short");
    } else if (index >= class->properties.count) {
        error_set(err, ERROR_DAMAGED, "a record names property %s of %.60s, which has %zu",
                  whole(index).text, class->name, class->properties.count);
    } else if (!class->properties.items[index].coding) {
        error_set(err, ERROR_UNSUPPORTED, "the width of the property %.60s of %.60s is not known",
                  class->properties.items[index].name, class->name);
    } else {
        key.coding = class->properties.items[index].coding;
        key.element = key.coding->length_bits > 0 || key.coding->element_bits == ELEMENT_IS_NUMBER
                          ? bits_ubitvar(in)
                          : bits_read(in, key.coding->element_bits);
    }
    return key;
}

static void skip_coordinate(struct bits *in)
{
    const bool has_whole = bits_flag(in);
    const bool has_fraction = bits_flag(in);
    if (has_whole || has_fraction)
        bits_skip(in, 1U + (has_whole ? 16U : 0U) + (has_fraction ? 5U : 0U));
}

static void read_fixed(struct bits *in, struct value_key key, struct mtv_values *values)
{
    const struct mtv_coding *coding = key.coding;
    const bool is_length = coding->length_bits > 0 && key.element == 0;
    const uint32_t bits = is_length ? coding->length_bits : coding->bits;
    const uint32_t parts = is_length ? 1 : coding->parts;
    /* An element past the greatest length that can be sent never counts. */
    if (!values || coding->field == MTV_NOT_KEPT || key.element >> coding->length_bits != 0) {
        bits_skip(in, (uint64_t)bits * parts);
        return;
    }
    for (uint32_t part = 0; part < parts; part++)
        values->words[coding->field + key.element * parts + part] = bits_read(in, bits);
}

static void read_value(struct bits *in, struct value_key key, struct mtv_values *values)
{
    switch (key.coding->form) {
    case FORM_FIXED:
        read_fixed(in, key, values);
        break;
    case FORM_VARINT_AND_BITS:
        bits_long_varint(in, 10);
        bits_skip(in, key.coding->bits);
        break;
    case FORM_STRING:
        bits_skip(in, (uint64_t)bits_read(in, 9) * 8);
        break;
    case FORM_COORDINATES:
        for (size_t axis = 0; axis < 3; axis++)
            skip_coordinate(in);
        break;
    }
}

bool mtv_read_record(struct bits *in, const struct mtv_class *class, struct mtv_values *values,
                     struct error *err)
{
    const uint32_t count = bits_ubitvar(in);
    /* The older layout has each value right after its key. The current one has all of the keys
     * first, so they are read twice: once to find where the values begin, and again beside them. */
    struct bits key_list = *in;
    const bool keys_first = class->layout == MTV_LAYOUT_CURRENT;
    for (uint32_t i = 0; keys_first && i < count; i++)
        if (!read_key(in, class, err).coding)
            return false;
    for (uint32_t i = 0; i < count; i++) {
        const struct value_key key = read_key(keys_first ? &key_list : in, class, err);
        if (!key.coding)
            return false;
        read_value(in, key, values);
    }
    return !bits_overrun(in) || error_set(err, ERROR_DAMAGED, "a record is cut short");
}
