#include "tests/support/write_bhoptimer.h"

#include "base/number.h"
#include "tests/support/put.h"

#include <inttypes.h>

static void write_common_header(struct buffer *out, const struct bhoptimer_header *header)
{
    const int32_t version = header->version;
    buffer_format(out, "%" PRId32 ":{SHAVITREPLAYFORMAT}{FINAL}\n", version);
    if (version >= 3) {
        put_cstr(out, header->map);
        put_integer(out, header->style, 1);
        put_integer(out, header->track, 1);
        put_integer(out, header->pre_frames, 4);
    }
    const int64_t around = (int64_t)header->pre_frames + header->post_frames;
    put_integer(out, header->run_frames + (version < 7 ? around : 0), 4);
    put_f32(out, header->time);
    if (version >= 4)
        put_integer(out, header->account, 4);
    else
        buffer_format(out, "[U:1:%" PRIu32 "]%c", header->account, '\0');
    if (version >= 5) {
        put_integer(out, header->post_frames, 4);
        put_f32(out, header->tickrate);
    }
    if (version >= 8) {
        put_f32(out, header->start_fraction);
        put_f32(out, header->end_fraction);
    }
}

static void write_stages(struct buffer *out, const struct bhoptimer_header *header)
{
    put_integer(out, header->stage_count > 0 ? (int64_t)header->stage_count + 1 : 0, 1);
    for (size_t i = 0; i < header->stage_count; i++) {
        put_integer(out, header->stages[i].cut_so_far, 4);
        put_integer(out, header->stages[i].attempts, 4);
        put_f32(out, header->stages[i].time_reached);
    }
}

static int64_t stage_of_frame(const struct bhoptimer_header *header, size_t frame)
{
    size_t stage = 1;
    while (stage < header->stage_count && header->stages[stage].first_frame <= frame)
        stage++;
    return (int64_t)stage;
}

static struct frame with_pose(struct frame frame, const struct frame *pose)
{
    frame.x = pose->x;
    frame.y = pose->y;
    frame.z = pose->z;
    frame.flags = pose->flags;
    frame.movetype = pose->movetype;
    return frame;
}

void write_bhoptimer(struct buffer *out, const struct bhoptimer_header *header,
                     const struct frame *frames, size_t count)
{
    const int32_t version = header->version;
    write_common_header(out, header);
    if (header->surf)
        put_integer(out, header->stage, 1);
    if (version >= 12)
        put_integer(out, header->recorded_at, 4);
    if (header->surf && version >= 11)
        write_stages(out, header);

    const size_t size = 24 + (version >= 2 ? 8U : 0) + (version >= 6 ? 8U : 0);
    const bool late = version == 10 && !header->surf;
    for (size_t i = 0; i < count; i++) {
        const struct frame frame = with_pose(frames[i], &frames[late && i > 0 ? i - 1 : i]);
        put_packed_frame(out, &frame, size);
        if (header->surf)
            put_integer(out, stage_of_frame(header, i), 4);
    }
}

void write_bhoptimer_v2(struct buffer *out, const struct frame *frames, size_t count)
{
    buffer_format(out, "%zu:{SHAVITREPLAYFORMAT}{V2}\n", count);
    for (size_t i = 0; i < count; i++)
        put_packed_frame(out, &frames[i], 24);
}

void write_bhoptimer_text(struct buffer *out, const struct frame *frames, size_t count)
{
    for (const struct frame *frame = frames; frame < frames + count; frame++)
        buffer_format(out, "%s|%s|%s|%s|%s|%" PRIu32 "\n", shortest_float(frame->x).text,
                      shortest_float(frame->y).text, shortest_float(frame->z).text,
                      shortest_float(frame->pitch).text, shortest_float(frame->yaw).text,
                      frame->buttons);
}
