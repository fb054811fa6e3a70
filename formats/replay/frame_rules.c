#include "formats/replay/frame_rules.h"

#include "formats/replay/header.h"

bool check_position(const struct frame *frame, size_t index, size_t offset, struct error *err)
{
    const float position[] = {frame->x, frame->y, frame->z};
    for (size_t axis = 0; axis < COUNT_OF(position); axis++)
        if (!is_usable(position[axis]))
            return error_at(err, offset, "frame %zu: position %c is %s", index, "xyz"[axis],
                            isnan(position[axis]) ? "not a number" : "far outside any map");
    return true;
}

bool add_frame(struct recording *rec, struct frame *frame, size_t offset, struct error *err)
{
    frame->pitch = usable_or_zero(frame->pitch);
    frame->yaw = usable_or_zero(frame->yaw);
    frame->forwardmove = usable_or_zero(frame->forwardmove);
    frame->sidemove = usable_or_zero(frame->sidemove);
    frame->upmove = usable_or_zero(frame->upmove);
    frame->velocity_x = usable_or_zero(frame->velocity_x);
    frame->velocity_y = usable_or_zero(frame->velocity_y);
    frame->velocity_z = usable_or_zero(frame->velocity_z);
    return check_position(frame, rec->count, offset, err) && recording_add(rec, frame, err);
}

uint32_t choose_columns(const struct capture *out, uint32_t available)
{
    return (out->wanted_columns | COLUMN_GROUND | COLUMN_DUCKED) & available;
}

void note_size_difference(struct capture *out, struct recording *rec, size_t stated, size_t present,
                          size_t bytes_left)
{
    rec->missing_frames = stated - present;
    rec->truncated = present < stated;
    if (!rec->truncated && bytes_left > 0)
        add_number_fact(out, "trailing_bytes", (int64_t)bytes_left);
}

size_t frames_present(const struct cursor *in, size_t frame_size, size_t stated,
                      struct capture *out, struct recording *rec)
{
    const size_t room = cursor_left(in) / frame_size;
    const size_t present = stated < room ? stated : room;
    note_size_difference(out, rec, stated, present, cursor_left(in) - present * frame_size);
    return present;
}
