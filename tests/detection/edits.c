#include "tests/detection/edits.h"

#include "tests/support/random.h"

#include <string.h>

static void append(struct recording *out, const struct recording *from, size_t first, size_t count)
{
#define COPY(column)                                                                               \
    if (from->column)                                                                              \
    memcpy(out->column + out->count, from->column + first, count * sizeof *from->column)
    COPY(x);
    COPY(y);
    COPY(z);
    COPY(state);
    COPY(yaw);
    COPY(pitch);
    COPY(forwardmove);
    COPY(sidemove);
    COPY(movetype);
    COPY(buttons);
#undef COPY
    out->count += count;
}

static void move_frames(struct recording *rec, size_t first, size_t end, struct vec3 by)
{
    for (size_t i = first; i < end; i++) {
        rec->x[i] = (float)(rec->x[i] + by.x);
        rec->y[i] = (float)(rec->y[i] + by.y);
        rec->z[i] = (float)(rec->z[i] + by.z);
    }
}

static struct vec3 random_direction(uint64_t seed)
{
    const double z = random_between(&seed, -1, 1);
    const double angle = random_between(&seed, 0, 2 * M_PI);
    return (struct vec3){sqrt(1 - z * z) * cos(angle), sqrt(1 - z * z) * sin(angle), z};
}

static void add_gain(const struct recording *honest, size_t place, const struct edit *edit,
                     size_t at, struct recording *out)
{
    struct vec3 ahead = {0};
    for (size_t i = 0; i < edit->frames; i++) {
        const double ease = sin(M_PI * ((double)i + 0.5) / (double)edit->frames);
        const double share = edit->size * (edit->kind == EDIT_EASED_GAIN ? ease * ease : 1);
        const struct vec3 step = frame_step(honest, place + i);
        ahead = vec3_add(ahead, (struct vec3){step.x * share, step.y * share, 0});
        move_frames(out, at + i, i + 1 < edit->frames ? at + i + 1 : out->count, ahead);
    }
}

size_t forge(const struct recording *honest, size_t first, size_t end, const struct edit *edit,
             size_t place, struct recording *out)
{
    const size_t removed =
        edit && (edit->kind == EDIT_CUT || edit->kind == EDIT_SPLICE) ? edit->frames : 0;
    const size_t at = place - first;
    out->count = 0;
    append(out, honest, first, at);
    append(out, honest, place + removed, end - place - removed);
    if (!edit)
        return 0;
    if (edit->kind == EDIT_SPLICE)
        move_frames(out, at, out->count,
                    vec3_sub(frame_position(honest, place - 1),
                             frame_position(honest, place + removed - 1)));
    else if (edit->kind == EDIT_SHIFT)
        move_frames(out, at, at + edit->frames, vec3_scale(random_direction(place), edit->size));
    else if (edit->kind != EDIT_CUT)
        add_gain(honest, place, edit, at, out);
    return edit->frames - removed;
}
