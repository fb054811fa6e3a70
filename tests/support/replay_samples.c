#include "tests/support/replay_samples.h"

#include "tests/support/write_mtv.h"

#include <string.h>

enum { BHOPTIMER_VERSIONS = 12, SURF_VERSIONS = 3, SAMPLE_DATE = 1700000000 };

struct frame sample_frame(size_t index)
{
    const float step = (float)index;
    const bool on_ground = index < 5;
    return (struct frame){.x = -24 + 2.5F * step,
                          .y = 100 + 0.1F * step,
                          .z = on_ground ? 64 : 64 + 0.75F * (step - 4),
                          .pitch = (float)(index % 89),
                          .yaw = 0.3F * (float)(index % 500) - 45,
                          .forwardmove = index % 3 == 0 ? 400 : 0,
                          .sidemove = index % 2 == 0 ? -400 : 200,
                          .tick = (int32_t)index,
                          .buttons = (uint32_t)(index * 202 + 8) & 0x7BE,
                          .flags = 128U | on_ground | (index % 8 >= 6 ? STATE_DUCKED : 0U),
                          .movetype = index % 10 == 9 ? MOVETYPE_LADDER : MOVETYPE_WALK,
                          .teleport = index == 12,
                          .velocity_x = 250,
                          .velocity_y = 10 + step,
                          .velocity_z = on_ground ? 0 : 75,
                          .upmove = index % 4 == 0 ? 320 : 0,
                          .mouse = {(int16_t)(index % 40 - 20), (int16_t)(7 - index % 9)}};
}

struct frame *sample_frames(size_t count, struct arena *arena)
{
    struct frame *frames = arena_new(arena, count, sizeof *frames);
    for (size_t i = 0; i < count; i++)
        frames[i] = sample_frame(i);
    return frames;
}

struct bhoptimer_header sample_bhoptimer_header(int32_t version, bool surf)
{
    static const struct bhoptimer_stage stages[] = {{0, 1, 0, 0}, {50, 3, 0.07F, 10}};
    const int32_t before = version >= 3 ? SAMPLE_START : 0;
    const int32_t after = version >= 5 ? SAMPLE_FRAMES - SAMPLE_END : 0;
    const int32_t run = SAMPLE_FRAMES - before - after;
    const float start_fraction = surf && version == 10 ? 0 : 0.25F;
    const float ticks = (float)run + (version >= 8 ? start_fraction + 0.5F - 1 : 0) +
                        (surf && version >= 11 ? 50.0F : 0);
    return (struct bhoptimer_header){.version = version,
                                     .map = "bhop_sample",
                                     .style = 2,
                                     .track = 1,
                                     .pre_frames = before,
                                     .run_frames = run,
                                     .post_frames = after,
                                     .time = ticks / 100,
                                     .tickrate = 100,
                                     .start_fraction = start_fraction,
                                     .end_fraction = 0.5F,
                                     .account = SAMPLE_ACCOUNT,
                                     .recorded_at = SAMPLE_DATE,
                                     .surf = surf,
                                     .stages = stages,
                                     .stage_count = COUNT_OF(stages)};
}

struct replay_header sample_header(void)
{
    static const int32_t stage_ticks[] = {6};
    return (struct replay_header){.map = "bhop_sample",
                                  .map_sha1 = "0123456789ABCDEF0123456789abcdef01234567",
                                  .player = "runner",
                                  .account = SAMPLE_ACCOUNT,
                                  .track = 1,
                                  .style = 2,
                                  .mode = 2,
                                  .time = 0.13,
                                  .tickrate = 100,
                                  .recorded_at = SAMPLE_DATE,
                                  .start_frame = SAMPLE_START,
                                  .end_frame = SAMPLE_END,
                                  .jumps = 1,
                                  .strafes = 4,
                                  .sync_percent = 75,
                                  .stage_ticks = stage_ticks,
                                  .stage_tick_count = COUNT_OF(stage_ticks)};
}

static void write_early_binary(struct buffer *out, const struct replay_header *header,
                               const struct frame *frames, size_t count)
{
    (void)header;
    write_bhoptimer_v2(out, frames, count);
}

static void write_early_text(struct buffer *out, const struct replay_header *header,
                             const struct frame *frames, size_t count)
{
    (void)header;
    write_bhoptimer_text(out, frames, count);
}

/* As a plugin might log it, with ticks that skip. */
static void write_log(struct buffer *out, const struct replay_header *header,
                      const struct frame *frames, size_t count)
{
    buffer_format(out,
                  "# ticktrace frames 1\n# map: %s\n# tickrate: %g\n# claimed_time: 0:00.28\n"
                  "# game: css\n# timer hud: 0.1\n# claim_cut: 2 5 1\n"
                  "tick,x,y,z,yaw,flags,event\n",
                  header->map, header->tickrate);
    const char *const events[SAMPLE_FRAMES] = {
        [SAMPLE_START] = "start", [10] = "split:2|hud", [12] = "teleport", [SAMPLE_END] = "finish"};
    for (size_t i = 0; i < count; i++)
        buffer_format(out, "%zu,%.9g,%.9g,%.9g,%.9g,%u,%s\n", 2 * i, frames[i].x, frames[i].y,
                      frames[i].z, frames[i].yaw, frames[i].flags, events[i] ? events[i] : "");
}

static const struct {
    const char *name;
    replay_writer *write;
    double time, tickrate;
    bool big_endian;
    int32_t type;
} layouts[] = {
    {"early-binary.replay", write_early_binary, 0, 100, false, 0},
    {"early-text.replay", write_early_text, 0, 100, false, 0},
    {"frames.csv", write_log, 0, 100, false, 0},
    {"bhop_sample_1_2_0.txt", write_btimes, 0.14, 100, false, 0},
    {"little.mrf", write_mrf, 0.13, 100, false, 0},
    {"big.mrf", write_mrf, 0.13, 100, true, 0},
    {"little.momrec", write_momrec, 0.125, 100, false, 0},
    {"big.momrec", write_momrec, 0.125, 100, true, 0},
    {"header.mtv", write_mtv, 0.135, 100, false, 0},
    {"2025.mtv", write_mtv_2025, 0.135, 100, false, 0},
    {"current.mtv", write_mtv_current, 0.135, 100, false, 0},
    {"packed.mtv", write_mtv_packed, 0.135, 100, false, 0},
    {"gokz-1.replay", write_gokz_1, SAMPLE_FRAMES / 128.0, 128, false, 0},
    /* At this rate, its two seconds on either side of the run fit in the sample. */
    {"gokz-2.replay", write_gokz_2, 6.5, 2, false, 0},
    {"gokz-cheater.replay", write_gokz_2, 0, 128, false, 1},
    {"gokz-jump.replay", write_gokz_2, 0, 128, false, 2},
    {"bhop_sample_bonus_1_style_2.rec", write_surftimer, 0.13, 100, false, 0},
    {"cksurf.rec", write_cksurf, 61.5, 100, false, 0},
    {"kztimer.rec", write_kztimer, 61.5, 100, false, 0},
    {"influx.rec", write_influx, 0.22, 100, false, 0},
};

struct input replay_sample(size_t index, struct arena *arena)
{
    const struct frame *frames = sample_frames(SAMPLE_FRAMES, arena);
    struct buffer out = {0};
    if (index < BHOPTIMER_VERSIONS + SURF_VERSIONS) {
        const bool surf = index >= BHOPTIMER_VERSIONS;
        const int32_t version = (int32_t)index + 1 - (surf ? SURF_VERSIONS : 0);
        const struct bhoptimer_header header = sample_bhoptimer_header(version, surf);
        write_bhoptimer(&out, &header, frames, SAMPLE_FRAMES);
        return input_of(arena_format(arena, "%sv%d.replay", surf ? "surf-" : "", version), &out,
                        arena);
    }
    index -= BHOPTIMER_VERSIONS + SURF_VERSIONS;
    if (index >= COUNT_OF(layouts))
        return (struct input){0};
    struct replay_header header = sample_header();
    header.time = layouts[index].time;
    header.tickrate = layouts[index].tickrate;
    header.big_endian = layouts[index].big_endian;
    header.type = layouts[index].type;
    layouts[index].write(&out, &header, frames, SAMPLE_FRAMES);
    return input_of(layouts[index].name, &out, arena);
}

struct input replay_sample_named(const char *name, struct arena *arena)
{
    for (size_t i = 0;; i++) {
        const struct input sample = replay_sample(i, arena);
        if (!sample.name || strcmp(sample.name, name) == 0)
            return sample;
    }
}
