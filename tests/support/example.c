#include "tests/support/example.h"

#include "tests/support/random.h"

#include <stdlib.h>
#include <string.h>

/* The main track of zones/bhop_example.yaml. */
static const struct box start_zone = {{-256, -256, 0}, {128, 256, 128}};
static const struct box end_zone = {{-640, 2880, 0}, {-256, 4160, 256}};

static const struct waypoint way_out[] = {
    {-200, -40}, {1800, 0}, {3200, 500}, {4200, 1600}, {4200, 3000}};
static const struct waypoint lap[] = {{5200, 4200}, {6600, 4000}, {7200, 2600}, {6600, 1200},
                                      {5200, 800},  {4200, 1600}, {4200, 3000}};
static const struct waypoint way_home[] = {{3200, 4100}, {1800, 4300}, {600, 3600}, {-1600, 3500}};

/* The engine's traces stop this far short of what they hit. */
static const double trace_margin = 1.0 / 32;

static struct frame_list play(const struct example_plan *plan)
{
    struct buffer route = {0};
    buffer_add(&route, way_out, sizeof way_out);
    for (size_t i = 0; i < plan->laps; i++)
        buffer_add(&route, lap, sizeof lap);
    buffer_add(&route, way_home, sizeof way_home);
    uint64_t seed = plan->seed;
    /* The zone's edge is about 345 units away: some seeds jump inside it, and some run out. */
    const float run_up = (float)random_between(&seed, 280, 420);
    const struct frame_list frames = bot_run(&(struct bot_plan){
        .physics = bhop_rules((float)plan->interval_seconds, (float)plan->gravity),
        .seed = seed,
        .run_up = run_up,
        .route = (const void *)route.bytes,
        .route_length = route.size / sizeof(struct waypoint),
    });
    buffer_free(&route);
    return frames;
}

static struct vec3 feet(const struct frame *frame)
{
    return (struct vec3){frame->x, frame->y, frame->z};
}

/* Where the feet can be while the hull of `frame`, Counter-Strike: Source's, touches `zone`. */
static struct box reach(struct box zone, const struct frame *frame)
{
    const double height = frame->flags & STATE_DUCKED ? 45 : 62;
    return (struct box){vec3_sub(zone.min, (struct vec3){16, 16, height}),
                        vec3_add(zone.max, (struct vec3){16, 16, 0})};
}

static bool touches(struct box zone, const struct frame *frame)
{
    return boxes_meet(reach(zone, frame), box_of(feet(frame), feet(frame)));
}

/* For a step that ends inside `box`: how much of it comes before it is inside on every axis. */
static double entry_fraction(struct box box, struct vec3 from, struct vec3 to)
{
    double fraction = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        const double start = vec3_axis(from, axis);
        const double face = fmax(vec3_axis(box.min, axis), fmin(vec3_axis(box.max, axis), start));
        if (face != start)
            fraction = fmax(fraction, (face - start) / (vec3_axis(to, axis) - start));
    }
    return fraction;
}

/* The bot has rested only before its first jump, so the clock cannot restart after that. */
static bool time_run(struct example *run, double interval_seconds, struct error *err)
{
    const struct frame *frames = run->frames.items;
    size_t start = 0;
    while (start + 2 < run->frames.count && (frames[start + 1].flags & STATE_GROUND) &&
           touches(start_zone, &frames[start + 1]))
        start++;
    size_t end = start + 1;
    while (end < run->frames.count && !touches(end_zone, &frames[end]))
        end++;
    if (end >= run->frames.count)
        return error_set(err, ERROR_NO_RUN, "the bot missed the end zone");
    run->start_frame = start;
    run->end_frame = end;
    run->start_fraction =
        entry_fraction(box_grow(reach(start_zone, &frames[start + 1]), trace_margin),
                       feet(&frames[start + 1]), feet(&frames[start]));
    run->end_fraction = entry_fraction(box_grow(reach(end_zone, &frames[end]), trace_margin),
                                       feet(&frames[end - 1]), feet(&frames[end]));
    run->seconds =
        ((double)(end - start) + run->start_fraction + run->end_fraction - 1) * interval_seconds;
    return true;
}

/* Takes them from the first flight of the second half that has frames to spare on both sides. */
static bool cut_frames(struct example *run, size_t count, struct error *err)
{
    enum { SPARE = 4 };
    struct frame_list *frames = &run->frames;
    size_t flight = 0;
    for (size_t i = frames->count / 2; i < frames->count * 3 / 4; i++) {
        flight = frames->items[i].flags == 0 ? flight + 1 : 0;
        if (flight == count + 2 * SPARE) {
            const size_t kept = i + 1 - SPARE;
            run->cut_frame = kept - count;
            memmove(&frames->items[run->cut_frame], &frames->items[kept],
                    (frames->count - kept) * sizeof *frames->items);
            frames->count -= count;
            return true;
        }
    }
    return error_set(err, ERROR_USAGE, "no flight is long enough to lose %zu frames", count);
}

bool example_run(const struct example_plan *plan, struct example *out, struct error *err)
{
    *out = (struct example){.frames = play(plan)};
    if ((plan->cut_frames == 0 || cut_frames(out, plan->cut_frames, err)) &&
        time_run(out, plan->interval_seconds, err))
        return true;
    free(out->frames.items);
    *out = (struct example){0};
    return false;
}

struct bhoptimer_header example_header(const struct example *run, double interval_seconds)
{
    return (struct bhoptimer_header){.version = 9,
                                     .map = EXAMPLE_MAP,
                                     .pre_frames = (int32_t)run->start_frame,
                                     .run_frames = (int32_t)(run->end_frame - run->start_frame),
                                     .post_frames = (int32_t)(run->frames.count - run->end_frame),
                                     .time = (float)run->seconds,
                                     .tickrate = (float)(1 / interval_seconds),
                                     .start_fraction = (float)run->start_fraction,
                                     .end_fraction = (float)run->end_fraction};
}
