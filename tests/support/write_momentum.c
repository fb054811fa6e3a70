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

static void put_json(struct buffer *out, const struct replay_header *header)
{
    struct buffer json = {0};
    buffer_string(&json, "{\"segments\":[");
    for (size_t i = 0; i <= header->stage_tick_count; i++)
        buffer_format(&json, "%s{\"subsegments\":[{\"minorNum\":1,\"timeReached\":%s}]}",
                      i > 0 ? "," : "",
                      shortest(i > 0 ? header->stage_ticks[i - 1] / header->tickrate : 0).text);
    buffer_format(&json, "],\"trackStats\":{\"jumps\":%d,\"strafes\":%d}}", header->jumps,
                  header->strafes);
    put_integer(out, (int64_t)json.size + 1, 4);
    put_cstr(out, buffer_text(&json));
    buffer_free(&json);
}

/* The real frames' format is closed, so none are written. */
void write_mtv(struct buffer *out, const struct replay_header *header, const struct frame *frames,
               size_t count)
{
    (void)frames;
    buffer_string(out, "MMTV");
    put_integer(out, 2, 4);
    put_integer(out, header->recorded_at * INT64_C(1000), 8);
    put_padded(out, header->map, 64);
    put_padded(out, header->map_sha1, 41);
    put_integer(out, header->mode, 1);
    put_integer(out, 1, 1);
    put_f32(out, (float)(1 / header->tickrate));
    put_integer(out, (int64_t)steam_id_of_account(header->account), 8);
    put_padded(out, header->player, 32);
    const bool is_bonus = header->track > 0;
    put_integer(out, is_bonus ? 2 : header->stage > 0, 1);
    put_integer(out, is_bonus ? header->track : header->stage + (header->stage == 0), 1);
    int64_t time_bits = 0;
    memcpy(&time_bits, &header->time, sizeof time_bits);
    put_integer(out, time_bits, 8);
    put_integer(out, (int64_t)count, 4);
    put_padded(out, NULL, 13);
    put_integer(out, header->style, 1);
    put_json(out, header);
}
