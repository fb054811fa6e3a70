/* Builds the convex volume inside a set of planes, as a map compiler builds a brush. Each face is
 * found by clipping a huge square on its plane with all the other planes. The faces' corners give
 * the bounds, and the bevels: extra planes along the edges, without which a box that passes just
 * outside a sharp edge would seem to touch the volume. */
#include "geometry/volume.h"

#include "base/limits.h"

#include <stdlib.h>

/* Corners come from clipping a huge square, which leaves errors well below this many units. */
static const double slack = 1e-6;

struct corners {
    struct vec3 *items;
    size_t count, capacity;
};

struct plane_list {
    struct plane *items;
    size_t count, capacity;
};

static void huge_square(struct plane plane, struct corners *out)
{
    const struct vec3 aside =
        fabs(plane.normal.z) < 0.7 ? (struct vec3){0, 0, 1} : (struct vec3){1, 0, 0};
    struct vec3 u = vec3_cross(plane.normal, aside);
    u = vec3_scale(u, 4 * LIMIT_COORDINATE / vec3_length(u));
    const struct vec3 v = vec3_cross(plane.normal, u);
    const struct vec3 centre = vec3_scale(plane.normal, plane.distance);
    out->count = 0;
    *LIST_ADD(NULL, out) = vec3_add(centre, u);
    *LIST_ADD(NULL, out) = vec3_add(centre, v);
    *LIST_ADD(NULL, out) = vec3_sub(centre, u);
    *LIST_ADD(NULL, out) = vec3_sub(centre, v);
}

static void clip(const struct corners *face, struct plane plane, struct corners *out)
{
    out->count = 0;
    for (size_t i = 0; i < face->count; i++) {
        const struct vec3 from = face->items[i];
        const struct vec3 to = face->items[i + 1 < face->count ? i + 1 : 0];
        const double from_height = vec3_dot(plane.normal, from) - plane.distance;
        const double to_height = vec3_dot(plane.normal, to) - plane.distance;
        if (from_height <= slack)
            *LIST_ADD(NULL, out) = from;
        if (greater(from_height, to_height) > slack && lesser(from_height, to_height) < -slack)
            *LIST_ADD(NULL, out) = vec3_between(from, to, from_height / (from_height - to_height));
    }
}

static bool is_inside(const struct corners *face, struct plane plane)
{
    for (size_t i = 0; i < face->count; i++)
        if (vec3_dot(plane.normal, face->items[i]) - plane.distance > slack)
            return false;
    return true;
}

static bool face_the_same_way(struct vec3 a, struct vec3 b)
{
    return vec3_dot(a, b) > 1 - 1e-12;
}

static bool repeats_a_plane(const struct plane_list *planes, size_t index)
{
    const struct plane plane = planes->items[index];
    for (size_t i = 0; i < index; i++)
        if (fabs(planes->items[i].distance - plane.distance) <= slack &&
            face_the_same_way(planes->items[i].normal, plane.normal))
            return true;
    return false;
}

/* Leaves in `face` the part of one plane that is inside all of them. `other` is room to work in.
 * A plane that is listed again gets no second face, so that a volume has only a few corners for
 * each of its planes. */
static void find_face(const struct plane_list *planes, size_t index, struct corners *face,
                      struct corners *other)
{
    face->count = 0;
    if (!repeats_a_plane(planes, index))
        huge_square(planes->items[index], face);
    /* Clipping in a scattered order shrinks the face quickly, however the planes are listed.
     * The prime exceeds any plane count, so each plane is visited once. */
    for (size_t k = 0; k < planes->count && face->count > 0; k++) {
        const struct plane plane = planes->items[(uint64_t)k * 1000003 % planes->count];
        if (is_inside(face, plane))
            continue;
        clip(face, plane, other);
        const struct corners swapped = *face;
        *face = *other;
        *other = swapped;
    }
}

/* The corners of every face. A corner is listed once for each face that it lies on. The caller
 * frees them. */
static struct corners find_corners(const struct plane_list *planes)
{
    struct corners all = {0};
    struct corners face = {0};
    struct corners other = {0};
    for (size_t i = 0; i < planes->count; i++) {
        find_face(planes, i, &face, &other);
        for (size_t k = 0; k < face.count; k++)
            *LIST_ADD(NULL, &all) = face.items[k];
    }
    free(face.items);
    free(other.items);
    return all;
}

static double area_of(const struct corners *face)
{
    struct vec3 twice = {0};
    for (size_t i = 2; i < face->count; i++)
        twice = vec3_add(twice, vec3_cross(vec3_sub(face->items[i - 1], face->items[0]),
                                           vec3_sub(face->items[i], face->items[0])));
    return vec3_length(twice) / 2;
}

/* Adds the six sides of its bounds and its planes, each moved inwards by `inset`. */
static void add_sides(struct plane_list *planes, const struct volume *volume, double inset)
{
    const struct box box = volume->bounds;
    const struct plane sides[] = {{{1, 0, 0}, box.max.x}, {{-1, 0, 0}, -box.min.x},
                                  {{0, 1, 0}, box.max.y}, {{0, -1, 0}, -box.min.y},
                                  {{0, 0, 1}, box.max.z}, {{0, 0, -1}, -box.min.z}};
    for (size_t i = 0; i < COUNT_OF(sides) + volume->plane_count; i++) {
        const struct plane side =
            i < COUNT_OF(sides) ? sides[i] : volume->planes[i - COUNT_OF(sides)];
        *LIST_ADD(NULL, planes) = (struct plane){side.normal, side.distance - inset};
    }
}

void volume_faces(const struct volume *volume,
                  void (*take)(void *context, const struct vec3 *corners, size_t count),
                  void *context)
{
    /* A bevel only touches an edge, but rounding may leave it a sliver. In square units. */
    const double min_area = 0.5;
    struct plane_list planes = {0};
    add_sides(&planes, volume, 0);
    struct corners face = {0};
    struct corners other = {0};
    for (size_t i = 0; i < planes.count; i++) {
        find_face(&planes, i, &face, &other);
        if (area_of(&face) >= min_area)
            take(context, face.items, face.count);
    }
    free(face.items);
    free(other.items);
    free(planes.items);
}

static int compare_points(const void *left, const void *right)
{
    const struct point2 *a = left;
    const struct point2 *b = right;
    return a->x != b->x ? COMPARE(a->x, b->x) : COMPARE(a->y, b->y);
}

/* Rounds off the errors of clipping, so that the copies of one corner become equal. */
static double snap(double coordinate)
{
    return rint(coordinate * 0x1p18) * 0x1p-18;
}

/* The convex outline of the corners seen along `axis`, anticlockwise, by Andrew's monotone chain.
 * `outline` needs room for twice as many points as there are corners. */
static size_t find_outline(const struct corners *corners, size_t axis, struct point2 *outline)
{
    struct point2 *sorted = memory_new(corners->count, sizeof *sorted);
    for (size_t i = 0; i < corners->count; i++)
        sorted[i] = (struct point2){snap(vec3_axis(corners->items[i], (axis + 1) % 3)),
                                    snap(vec3_axis(corners->items[i], (axis + 2) % 3))};
    sort_items(sorted, corners->count, sizeof *sorted, compare_points);
    size_t count = 0;
    for (size_t half = 0; half < 2; half++) {
        const size_t kept = count + 2;
        for (size_t i = 0; i < corners->count; i++) {
            const struct point2 next = sorted[half == 0 ? i : corners->count - 1 - i];
            while (count >= kept && turn_of(outline[count - 2], outline[count - 1], next) <= 0)
                count--;
            outline[count++] = next;
        }
        count--;
    }
    free(sorted);
    return count;
}

static bool has_normal(const struct plane_list *planes, struct vec3 normal)
{
    for (size_t i = 0; i < planes->count; i++)
        if (face_the_same_way(planes->items[i].normal, normal))
            return true;
    return false;
}

/* Adds the plane that runs along `axis` through one edge of the outline, unless the bounds or
 * another plane already face that way. */
static void add_bevel(struct plane_list *planes, const struct corners *corners, size_t axis,
                      struct point2 from, struct point2 to)
{
    double parts[3] = {0};
    parts[(axis + 1) % 3] = to.y - from.y;
    parts[(axis + 2) % 3] = from.x - to.x;
    const struct vec3 outward = {parts[0], parts[1], parts[2]};
    if (is_axial(outward))
        return;
    struct plane bevel = {vec3_scale(outward, 1 / vec3_length(outward)), -INFINITY};
    if (has_normal(planes, bevel.normal))
        return;
    for (size_t i = 0; i < corners->count; i++)
        bevel.distance = greater(bevel.distance, vec3_dot(bevel.normal, corners->items[i]) + slack);
    *LIST_ADD(NULL, planes) = bevel;
}

void tighten_bounds(struct box *bounds, struct plane plane)
{
    double *const lows[] = {&bounds->min.x, &bounds->min.y, &bounds->min.z};
    double *const highs[] = {&bounds->max.x, &bounds->max.y, &bounds->max.z};
    for (size_t axis = 0; axis < 3; axis++) {
        if (vec3_axis(plane.normal, axis) > 0)
            *highs[axis] = lesser(*highs[axis], plane.distance);
        else if (vec3_axis(plane.normal, axis) < 0)
            *lows[axis] = greater(*lows[axis], -plane.distance);
    }
}

static bool build_volume(const struct plane_list *faces, const struct corners *corners,
                         struct arena *arena, struct volume *volume, struct error *err)
{
    if (corners->count == 0)
        return error_set(err, ERROR_DAMAGED,
                         "no point is inside all of the planes; inside is nx*x + ny*y + nz*z <= d");
    struct box bounds = box_of(corners->items[0], corners->items[0]);
    for (size_t i = 1; i < corners->count; i++)
        bounds = box_union(bounds, box_of(corners->items[i], corners->items[i]));
    if (greater(vec3_length(bounds.min), vec3_length(bounds.max)) > 2 * LIMIT_COORDINATE)
        return error_set(err, ERROR_DAMAGED, "the planes do not enclose a volume: a side is open");

    *volume = (struct volume){.bounds = box_grow(bounds, slack)};
    struct plane_list planes = {0};
    for (size_t i = 0; i < faces->count; i++) {
        if (is_axial(faces->items[i].normal))
            /* The plane's own distance is exact, where the corners are only near. */
            tighten_bounds(&volume->bounds, faces->items[i]);
        else
            *LIST_ADD(NULL, &planes) = faces->items[i];
    }
    struct point2 *outline = memory_new(2 * corners->count, sizeof *outline);
    for (size_t axis = 0; axis < 3 && planes.count > 0; axis++) {
        volume->outline_count = find_outline(corners, axis, outline);
        for (size_t i = 0; i < volume->outline_count; i++)
            add_bevel(&planes, corners, axis, outline[i], outline[(i + 1) % volume->outline_count]);
    }
    volume->outline = arena_copy(arena, outline, volume->outline_count, sizeof *outline);
    volume->planes = arena_copy(arena, planes.items, planes.count, sizeof *planes.items);
    volume->plane_count = planes.count;
    free(outline);
    free(planes.items);
    return true;
}

static bool normalise(const struct plane *planes, size_t count, struct plane_list *out,
                      struct error *err)
{
    for (size_t i = 0; i < count; i++) {
        const struct vec3 normal = planes[i].normal;
        const double length = vec3_length(normal);
        if (!(length > 1e-9 && length < 1e18))
            return error_set(err, ERROR_DAMAGED, "plane %zu has no direction", i + 1);
        const double distance = planes[i].distance / length;
        if (!(fabs(distance) <= LIMIT_COORDINATE))
            return error_set(err, ERROR_DAMAGED, "plane %zu lies far outside any map", i + 1);
        *LIST_ADD(NULL, out) =
            (struct plane){{normal.x / length, normal.y / length, normal.z / length}, distance};
    }
    return count >= 4 ||
           error_set(err, ERROR_DAMAGED, "it takes at least 4 planes to enclose a volume, not %zu",
                     count);
}

bool volumes_of_planes(const struct plane *planes, size_t count, struct arena *arena,
                       struct volumes *out, struct error *err)
{
    struct plane_list faces = {0};
    struct corners corners = {0};
    struct volume volume = {0};
    bool built = normalise(planes, count, &faces, err);
    if (built) {
        corners = find_corners(&faces);
        built = build_volume(&faces, &corners, arena, &volume, err);
    }
    if (built)
        *LIST_ADD(arena, out) = volume;
    free(faces.items);
    free(corners.items);
    return built;
}

/* Whether some point of `a` is inside `b` by more than the errors of clipping. */
static bool reaches_into(const struct volume *a, const struct volume *b)
{
    struct plane_list planes = {0};
    add_sides(&planes, a, 0);
    add_sides(&planes, b, 100 * slack);
    const struct corners corners = find_corners(&planes);
    free(planes.items);
    free(corners.items);
    return corners.count > 0;
}

static bool ranges_overlap(const struct box *a, const struct box *b, size_t axis)
{
    const double a_low = vec3_axis(a->min, axis);
    const double a_high = vec3_axis(a->max, axis);
    const double b_low = vec3_axis(b->min, axis);
    const double b_high = vec3_axis(b->max, axis);
    return (a_low < b_high && b_low < a_high) || (a_low == b_low && a_high == b_high);
}

bool volumes_overlap(const struct volume *a, const struct volume *b)
{
    for (size_t axis = 0; axis < 3; axis++)
        if (!ranges_overlap(&a->bounds, &b->bounds, axis))
            return false;
    return a->plane_count + b->plane_count == 0 || reaches_into(a, b) || reaches_into(b, a);
}
