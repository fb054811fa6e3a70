#include "model/track_fault.h"

#include <stdlib.h>

/* Of a start zone or an end zone. */
struct gate {
    const struct volume *volume;
    bool is_end;
    double from, to; /* along the axis of the sweep */
};

struct gates {
    struct gate *items;
    size_t count, capacity;
};

static int compare_gates(const void *a, const void *b)
{
    return COMPARE(((const struct gate *)a)->from, ((const struct gate *)b)->from);
}

/* The axis along which the gates are spread most thinly. */
static size_t best_axis(const struct gates *gates)
{
    struct box all = gates->items[0].volume->bounds;
    struct vec3 sizes = {1, 1, 1};
    for (size_t i = 0; i < gates->count; i++) {
        const struct box bounds = gates->items[i].volume->bounds;
        all = box_union(all, bounds);
        sizes = vec3_add(sizes, vec3_sub(bounds.max, bounds.min));
    }
    const struct vec3 room = vec3_sub(all.max, all.min);
    size_t best = 0;
    for (size_t axis = 1; axis < 3; axis++)
        if (vec3_axis(room, axis) / vec3_axis(sizes, axis) >
            vec3_axis(room, best) / vec3_axis(sizes, best))
            best = axis;
    return best;
}

/* Sweeps along one axis, and compares each gate with those of the other kind that are
 * still open. */
static bool gates_overlap(struct gates *gates)
{
    const size_t axis = best_axis(gates);
    for (size_t i = 0; i < gates->count; i++) {
        gates->items[i].from = vec3_axis(gates->items[i].volume->bounds.min, axis);
        gates->items[i].to = vec3_axis(gates->items[i].volume->bounds.max, axis);
    }
    LIST_SORT(gates, compare_gates);
    struct gates open[2] = {{0}};
    bool overlap = false;
    for (size_t i = 0; i < gates->count && !overlap; i++) {
        const struct gate gate = gates->items[i];
        struct gates *others = &open[!gate.is_end];
        for (size_t k = others->count; !overlap && k-- > 0;) {
            if (others->items[k].to < gate.from)
                others->items[k] = others->items[--others->count];
            else
                overlap = volumes_overlap(gate.volume, others->items[k].volume);
        }
        *LIST_ADD(NULL, &open[gate.is_end]) = gate;
    }
    free(open[0].items);
    free(open[1].items);
    return overlap;
}

const char *track_fault(const struct course *course, const struct track *track)
{
    struct gates gates = {0};
    bool has[2] = {false, false};
    for (size_t i = 0; i < track_zone_count(course, track); i++) {
        const struct zone *zone = track_zone(course, track, i);
        for (size_t k = 0; zone->type <= ZONE_END && k < zone->volumes.count; k++) {
            *LIST_ADD(NULL, &gates) =
                (struct gate){&zone->volumes.items[k], zone->type == ZONE_END, 0, 0};
            has[zone->type] = true;
        }
    }
    const char *fault = NULL;
    if (!has[ZONE_START])
        fault = has[ZONE_END] ? "has no start zone" : "has no start zone and no end zone";
    else if (!has[ZONE_END])
        fault = "has no end zone";
    else if (gates_overlap(&gates))
        fault = "has start and end zones that overlap";
    free(gates.items);
    return fault;
}

/* Only their bounds are compared. Where those meet, the shapes within may still be far apart. */
static double narrow_gap(const struct zone *start, const struct zone *end, struct vec3 hull)
{
    const struct box reach = {vec3_sub(start->bounds.min, hull), vec3_add(start->bounds.max, hull)};
    const double gap = box_gap(start->bounds, end->bounds);
    const bool are_boxes = start->shape == SHAPE_BOX && end->shape == SHAPE_BOX;
    return boxes_meet(reach, end->bounds) && (gap > 0 || are_boxes) ? gap : (double)NAN;
}

double track_narrow_gap(const struct course *course, const struct track *track, struct vec3 hull)
{
    enum { MAX_ZONES_COMPARED = 256 };
    const size_t count = track_zone_count(course, track);
    double least = NAN;
    for (size_t i = 0; count <= MAX_ZONES_COMPARED && i < count; i++) {
        const struct zone *start = track_zone(course, track, i);
        for (size_t k = 0; start->type == ZONE_START && k < count; k++)
            if (track_zone(course, track, k)->type == ZONE_END)
                least = fmin(least, narrow_gap(start, track_zone(course, track, k), hull));
    }
    return least;
}
