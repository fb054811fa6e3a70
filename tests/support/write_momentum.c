#include "tests/support/write_replays.h"

#include "base/cursor.h"
#include "base/number.h"
#include "tests/support/put.h"

struct writer {
    struct buffer *out;
    const struct replay_header *header;
    bool is_2018;
};

static void put_number(const struct writer *to, int64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        const size_t place = to->header->big_endian ? size - 1 - i : i;
        put_integer(to->out, (int64_t)((uint64_t)value >> 8 * place & 0xFF), 1);
    }
}

static void put_real(const struct writer *to, double value)
{
    put_number(to, float_bits((float)value), 4);
}

static void put_text(const struct writer *to, const char *text)
{
    if (!to->is_2018) {
        put_cstr(to->out, text);
        return;
    }
    put_number(to, text ? (int64_t)strlen(text) : 0, 2);
    buffer_string(to->out, text ? text : "");
}

static void put_statistics(const struct writer *to)
{
    const struct replay_header *header = to->header;
    put_number(to, 1, 1);
    put_number(to, (int64_t)header->stage_tick_count + 1, 1);
    for (size_t zone = 0; zone <= header->stage_tick_count + 1; zone++) {
        const int32_t entry = zone >= 2 ? header->stage_ticks[zone - 2] : 0;
        put_number(to, zone == 0 ? header->jumps : 0, 4);
        put_number(to, zone == 0 ? header->strafes : 0, 4);
        put_real(to, zone == 0 ? header->sync_percent : 0);
        put_real(to, 0);
        if (to->is_2018)
            put_real(to, entry / header->tickrate);
        else
            put_number(to, entry, 4);
        put_padded(to->out, NULL, 36);
    }
}

static void write_momentum(const struct writer *to, const struct frame *frames, size_t count)
{
    const struct replay_header *header = to->header;
    buffer_string(to->out, header->big_endian ? "RMOM\1" : "MOMR\1");
    put_text(to, header->map);
    put_text(to, header->map_sha1);
    put_text(to, header->player);
    put_text(to, whole((int64_t)steam_id_of_account(header->account)).text);
    put_real(to, 1 / header->tickrate);
    if (to->is_2018)
        put_real(to, header->time);
    put_number(to, 0, 4);
    put_text(to, whole(header->recorded_at).text);
    put_number(to, header->start_frame + 1, 4);
    put_number(to, to->is_2018 ? header->track : header->end_frame, 4);
    if (!to->is_2018) {
        put_number(to, header->track, 1);
        put_number(to, header->stage, 1);
    }
    put_statistics(to);
    put_number(to, (int64_t)count, 4);
    for (const struct frame *frame = frames; frame < frames + count; frame++) {
        const float eyes = frame->flags & STATE_DUCKED ? 47 : 64;
        const float reals[] = {frame->pitch, frame->yaw, 0, frame->x, frame->y, frame->z, eyes};
        for (size_t i = 0; i < COUNT_OF(reals); i++)
            put_real(to, reals[i]);
        put_number(to, frame->buttons | (frame->teleport ? 1U << 27 : 0), 4);
    }
}

void write_mrf(struct buffer *out, const struct replay_header *header, const struct frame *frames,
               size_t count)
{
    write_momentum(&(struct writer){out, header, false}, frames, count);
}

void write_momrec(struct buffer *out, const struct replay_header *header,
                  const struct frame *frames, size_t count)
{
    write_momentum(&(struct writer){out, header, true}, frames, count);
}
