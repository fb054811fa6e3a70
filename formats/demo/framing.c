#include "formats/demo/framing.h"

/* A packet begins with the engine's democmdinfo_t, once for each half of a split screen. */
enum { VIEW_BYTES = 76, VIEW_PITCH = 16, VIEW_YAW = 20 };

static void read_packet_fields(struct cursor *in, size_t screens, struct demo_frame *frame)
{
    const uint8_t *view = cursor_take(in, VIEW_BYTES * screens);
    if (view) {
        frame->pitch = load_f32(view + VIEW_PITCH);
        frame->yaw = load_f32(view + VIEW_YAW);
    }
    cursor_u32(in); /* the packet's own sequence number */
    frame->command_number = cursor_u32(in);
}

bool demo_frame_read(struct cursor *in, enum demo_engine engine, struct demo_frame *frame,
                     struct error *err)
{
    const bool split_screen = engine != ENGINE_ORANGE_BOX;
    *frame = (struct demo_frame){.offset = in->offset};
    const uint8_t type = cursor_u8(in);
    if (type < DEMO_SIGN_ON || type > (split_screen ? DEMO_STRING_TABLES : DEMO_CUSTOM_DATA))
        return error_set(err, ERROR_DAMAGED, "%u is not a type of frame", type);
    frame->type = type == DEMO_CUSTOM_DATA && !split_screen ? DEMO_STRING_TABLES : type;
    /* The file may end inside the stop frame's tick. */
    if (frame->type == DEMO_STOP)
        return true;
    frame->demo_tick = cursor_i32(in);
    if (split_screen)
        frame->screen = cursor_u8(in);

    if (frame->type == DEMO_SIGN_ON || frame->type == DEMO_PACKET)
        read_packet_fields(in, split_screen ? 2 : 1, frame);
    else if (frame->type == DEMO_USER_COMMAND || frame->type == DEMO_CUSTOM_DATA)
        frame->command_number = cursor_u32(in);
    const uint32_t length = frame->type == DEMO_SYNC ? 0 : cursor_u32(in);
    if (length > INT32_MAX)
        return error_set(err, ERROR_DAMAGED, "a frame's length is negative");
    const uint8_t *payload = cursor_take(in, length);
    if (!payload)
        return error_set(err, ERROR_DAMAGED, "the file ends inside a frame");
    /* The stream is told of the bytes after the payload too, so that bits_peek() can load eight at
     * once right up to the payload's end. */
    frame->payload = (struct bits){payload, length + cursor_left(in), 0, (uint64_t)length * 8};
    return true;
}

bool demo_stops_next(struct cursor in, enum demo_engine engine)
{
    struct demo_frame frame;
    struct error unused;
    while (demo_frame_read(&in, engine, &frame, &unused) && frame.type != DEMO_PACKET)
        if (frame.type == DEMO_STOP)
            return true;
    return false;
}
