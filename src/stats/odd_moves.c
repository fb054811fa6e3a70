#include "stats/odd_moves.h"

#include "movement/motion.h"

/* No stretch that counts fits between two frames this far apart, so only such frames are looked at
 * until one is odd. */
enum { STRIDE = MIN_ODD_FRAMES };

struct move_rules {
    const struct flight *flight;
    struct span span;
    float full_key;
    struct style_keys keys;
    /* What the player chose where the style leaves a choice: the sign of sidemove for A/D-only,
     * and of sidemove times forwardmove for the half-sideways that keeps to one diagonal. */
    float side, diagonal;
};

struct key_moves {
    float forward, side;
};

static struct key_moves move_at(const struct flight *flight, size_t frame)
{
    return (struct key_moves){forward_input(flight->frames->rec, frame, !flight->has_moves),
                              side_input(flight->frames->rec, frame, !flight->has_moves)};
}

/* A key that goes down or up within a tick sends a quarter, a half or three quarters of its move
 * (the engine's KeyState). bhoptimer stores whole numbers, which cuts 112.5 to 112. */
static bool is_key_sized(float move, float full_key)
{
    const float quarters = fabsf(move) * 4 / full_key;
    return fabsf(quarters - (float)(int32_t)(quarters + 0.5F)) * full_key < 4;
}

static bool has_odd_size(const struct move_rules *rules, size_t frame)
{
    const struct recording *rec = rules->flight->frames->rec;
    return !is_key_sized(rec->forwardmove[frame], rules->full_key) ||
           !is_key_sized(rec->sidemove[frame], rules->full_key);
}

/* While +strafe is held, the turn keys send the sideways moves. */
static bool lacks_button(const struct move_rules *rules, size_t frame)
{
    const struct recording *rec = rules->flight->frames->rec;
    const uint32_t buttons = rec->buttons[frame];
    const float forward = rec->forwardmove[frame];
    const float side = rec->sidemove[frame];
    return (forward > 0 && !(buttons & BUTTON_FORWARD)) ||
           (forward < 0 && !(buttons & BUTTON_BACK)) ||
           (side > 0 && !(buttons & (BUTTON_STRAFE_RIGHT | BUTTON_TURN_RIGHT))) ||
           (side < 0 && !(buttons & (BUTTON_STRAFE_LEFT | BUTTON_TURN_LEFT)));
}

static bool is_forbidden(const struct move_rules *rules, size_t frame)
{
    const struct style_keys keys = rules->keys;
    const struct key_moves move = move_at(rules->flight, frame);
    if (!is_set(rules->flight->airborne, frame) || (move.forward == 0 && move.side == 0))
        return false;
    return (keys.blocks_forward && move.forward > 0) || (keys.blocks_back && move.forward < 0) ||
           (keys.blocks_right && move.side > 0) || (keys.blocks_left && move.side < 0) ||
           (keys.one_side_only && move.side * rules->side < 0) ||
           (keys.half_sideways == 1 && move.side != 0 && move.forward <= 0) ||
           (keys.half_sideways == 2 && move.side * move.forward * rules->diagonal <= 0);
}

/* One kind of oddity, as the run is searched for it. */
struct odd_search {
    bool (*is_odd)(const struct move_rules *, size_t frame);
    struct odd_stretches *found;
    size_t next; /* the frames before this one are settled */
};

/* Adds the stretch of odd frames around this one, if there is one and it is long enough. */
static void search_around(const struct move_rules *rules, struct odd_search *search, size_t frame)
{
    if (frame < search->next || !search->is_odd(rules, frame))
        return;
    struct span odd = {frame, frame + 1};
    while (odd.first > rules->span.first && search->is_odd(rules, odd.first - 1))
        odd.first--;
    while (odd.end < rules->span.end && search->is_odd(rules, odd.end))
        odd.end++;
    search->next = odd.end;
    if (odd.end - odd.first < MIN_ODD_FRAMES)
        return;
    if (search->found->count++ == 0)
        search->found->first = odd;
    search->found->frames += odd.end - odd.first;
}

/* Nearly every frame has just the moves that its buttons send, which is quick to see. */
static void find_impossible(const struct move_rules *rules, struct odd_moves *out)
{
    const struct recording *rec = rules->flight->frames->rec;
    const float key = rules->full_key;
    /* For two bits of the buttons: neither, the lower, the higher, and both. */
    const float forwards[] = {0, key, -key, 0};
    const float sides[] = {0, -key, key, 0};
    struct odd_search sizes = {has_odd_size, &out->of[ODD_SIZE], 0};
    struct odd_search buttons = {lacks_button, &out->of[ODD_BUTTON], 0};
    for (size_t frame = rules->span.first; frame < rules->span.end; frame += STRIDE) {
        const uint32_t held = out->has_buttons ? rec->buttons[frame] : 0;
        if (rec->forwardmove[frame] == forwards[held / BUTTON_FORWARD % 4] &&
            rec->sidemove[frame] == sides[held / BUTTON_STRAFE_LEFT % 4])
            continue;
        search_around(rules, &sizes, frame);
        if (out->has_buttons)
            search_around(rules, &buttons, frame);
    }
}

/* A replay seldom names its game, so the key is the one that a sample of the moves is most often
 * equal to. */
static float find_full_key(const struct recording *rec, struct span span)
{
    /* cl_sidespeed in CS:S; in CS:GO, TF2 and most others; and in Portal 2. */
    static const float full_keys[] = {400, 450, 175};
    enum { ENOUGH_VOTES = 32 };
    size_t votes[COUNT_OF(full_keys)] = {0};
    size_t best = 0;
    for (size_t frame = span.first; frame < span.end && votes[best] < ENOUGH_VOTES; frame += STRIDE)
        for (size_t i = 0; i < COUNT_OF(full_keys); i++) {
            votes[i] += fabsf(rec->sidemove[frame]) == full_keys[i] ||
                        fabsf(rec->forwardmove[frame]) == full_keys[i];
            best = votes[i] > votes[best] ? i : best;
        }
    return full_keys[best];
}

/* The timer goes by the first key that is used, perhaps before the clock starts. The side that is
 * used most in the run is that one, unless the rule was not enforced. */
static void find_choices(struct move_rules *rules)
{
    int64_t side = 0;
    int64_t diagonal = 0;
    for (size_t frame = rules->span.first; frame < rules->span.end; frame += STRIDE) {
        const struct key_moves move = move_at(rules->flight, frame);
        if (!is_set(rules->flight->airborne, frame))
            continue;
        side += COMPARE(move.side, 0);
        diagonal += COMPARE(move.side * move.forward, 0);
    }
    rules->side = side < 0 ? -1 : 1;
    rules->diagonal = diagonal < 0 ? -1 : 1;
}

static bool has_any_button(const struct recording *rec)
{
    for (size_t i = 0; rec->buttons && i < rec->count; i++)
        if (rec->buttons[i] != 0)
            return true;
    return false;
}

static bool restricts_keys(struct style_keys keys)
{
    return keys.blocks_forward || keys.blocks_back || keys.blocks_left || keys.blocks_right ||
           keys.one_side_only || keys.half_sideways != 0;
}

struct odd_moves find_odd_moves(const struct flight *flight, struct span span,
                                struct style_keys keys)
{
    struct move_rules rules = {.flight = flight, .span = span, .keys = keys};
    struct odd_moves out = {.has_buttons = has_any_button(flight->frames->rec)};
    if (flight->has_moves) {
        out.full_key = rules.full_key = find_full_key(flight->frames->rec, span);
        find_impossible(&rules, &out);
    }
    if (restricts_keys(keys)) {
        find_choices(&rules);
        struct odd_search search = {is_forbidden, &out.of[ODD_FORBIDDEN], 0};
        for (size_t frame = span.first; frame < span.end; frame += STRIDE)
            search_around(&rules, &search, frame);
    }
    return out;
}
