#include "tests/support/demo_samples.h"

enum { FIRST_TICK = 1000, MIDDLE_FRAME = 200, FINISH_FRAME = 404, LAST_FRAME = 450 };

static void put_events(struct demo_writer *demo, const struct demo_run *run, bool at_finish)
{
    if (at_finish && run->finish_line)
        demo_put_line(demo, WRITE_SAY_TEXT_2, 0, run->finish_line, NULL, NULL);
    if (at_finish && run->typed_line) {
        demo_put_line(demo, WRITE_SAY_TEXT_2, 2, "Cstrike_Chat_All", "watcher", run->typed_line);
        demo_put_saying(demo, 1002, run->typed_line);
    }
    if (!at_finish && run->pauses) {
        demo_put_pause(demo, true);
        demo_put_packet(demo);
        demo_put_pause(demo, false);
    }
    if (!at_finish && run->cheats)
        demo_put_variable(demo, "sv_cheats", "1");
}

static void put_run(struct demo_writer *demo, const struct demo_run *run, int32_t step)
{
    demo_put_user(demo, 1, "runner", 1001);
    demo_put_user(demo, 2, "watcher", 1002);
    for (int32_t frame = 0; frame <= LAST_FRAME; frame += step) {
        const bool at_middle = frame >= MIDDLE_FRAME && frame < MIDDLE_FRAME + step;
        if (at_middle || (frame >= FINISH_FRAME && frame < FINISH_FRAME + step))
            put_events(demo, run, !at_middle);
        if (!demo->plan.is_sourcetv) {
            demo->acknowledged = (uint32_t)frame + 50;
            demo_put_user_command(demo, demo->acknowledged, 0, 0, 0);
        }
        const bool full = frame == 0 || frame == MIDDLE_FRAME + step;
        const enum written_action action = full ? WRITE_ENTER : WRITE_CHANGE;
        const float x = -24 + 2.5f * (float)frame;
        demo_put_snapshot(demo,
                          &(struct written_snapshot){
                              .server_tick = FIRST_TICK + frame,
                              .relative_to = full ? 0 : FIRST_TICK + frame - step,
                              .updates_baselines = full,
                              .stray_bits = at_middle && run->damaged ? 16 : 0,
                              .entities = {{.entity = 1, .action = action, .x = x, .flags = 1},
                                           {.entity = 2, .action = action, .spectating = true},
                                           {.entity = 300, .action = action}}});
    }
}

static void write_frames(struct buffer *out, const struct demo_run *run, int32_t step)
{
    struct demo_writer demo = demo_begin(run->plan);
    if (run->second_level) {
        put_run(&demo, &(struct demo_run){0}, step);
        demo_put_level(&demo, "worked");
    }
    put_run(&demo, run, step);
    demo_end(&demo);
    buffer_free(out);
    *out = demo.file;
}

void demo_write_run(struct buffer *out, const struct demo_run *run)
{
    write_frames(out, run, run->plan.is_sourcetv ? 4 : 1);
}

const char *demo_sample(size_t index, struct buffer *out)
{
    static const struct {
        const char *name;
        struct demo_plan plan;
    } samples[] = {
        {"css-pov.dem", {ENGINE_ORANGE_BOX, false, true, NULL}},
        {"tf2-sourcetv.dem", {ENGINE_ORANGE_BOX, true, false, "tf"}},
        {"portal2-pov.dem", {ENGINE_PORTAL2, false, false, NULL}},
        {"csgo-pov.dem", {ENGINE_CSGO, false, false, NULL}},
    };
    if (index >= COUNT_OF(samples))
        return NULL;
    const struct demo_run run = {.plan = samples[index].plan,
                                 .finish_line = "\x04runner finished (Normal) in 3.872",
                                 .typed_line = "well played",
                                 .pauses = true,
                                 .cheats = true};
    write_frames(out, &run, 50);
    return samples[index].name;
}
