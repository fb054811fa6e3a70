#include "formats/demo/compression.h"

#include "formats/demo/bits.h"

/* Snappy can at best turn 3 bytes into 64, and LZSS does worse. A stated size beyond that ratio is
 * damage, and is refused before any memory is taken for it. */
enum { MAX_RATIO = 22 };

struct expansion {
    struct bits in;
    struct buffer *out;
    size_t plain_size;
};

static bool add_literal(struct expansion *job, uint64_t length)
{
    if (length * 8 > bits_left(&job->in) || length > job->plain_size - job->out->size)
        return false;
    bits_copy(&job->in, job->out->bytes + job->out->size, (size_t)length);
    job->out->size += (size_t)length;
    return true;
}

static bool add_copy(struct expansion *job, size_t length, size_t distance)
{
    struct buffer *out = job->out;
    if (bits_overrun(&job->in) || distance == 0 || distance > out->size ||
        length > job->plain_size - out->size)
        return false;
    for (size_t i = 0; i < length; i++, out->size++)
        out->bytes[out->size] = out->bytes[out->size - distance];
    return true;
}

/* Valve's LZSS: each control byte says which of the next eight items are copies and which are
 * literal bytes. A copy of length 1 ends the data. */
static bool expand_lzss(struct expansion *job)
{
    for (;;) {
        const uint32_t control = bits_read(&job->in, 8);
        for (uint32_t item = 0; item < 8; item++) {
            if (!(control >> item & 1)) {
                if (!add_literal(job, 1))
                    return false;
                continue;
            }
            const uint32_t high = bits_read(&job->in, 8);
            const uint32_t length = bits_read(&job->in, 4) + 1;
            const uint32_t distance = (high << 4) + bits_read(&job->in, 4) + 1;
            if (length == 1)
                return !bits_overrun(&job->in);
            if (!add_copy(job, length, distance))
                return false;
        }
    }
}

static bool add_snappy_element(struct expansion *job)
{
    struct bits *in = &job->in;
    const uint32_t kind = bits_read(in, 2);
    const uint32_t rest = bits_read(in, 6);
    if (kind == 0)
        return add_literal(job, (uint64_t)(rest < 60 ? rest : bits_read(in, (rest - 59) * 8)) + 1);
    if (kind == 1)
        return add_copy(job, (rest & 7) + 4, (rest >> 3 << 8) + bits_read(in, 8));
    return add_copy(job, rest + 1, bits_read(in, kind == 2 ? 16 : 32));
}

static bool expand_snappy(struct expansion *job)
{
    while (bits_left(&job->in) > 0)
        if (!add_snappy_element(job))
            return false;
    return !bits_overrun(&job->in);
}

bool demo_decompress(const uint8_t *bytes, size_t size, struct buffer *out, struct error *err)
{
    const bool lzss = size >= 4 && memcmp(bytes, "LZSS", 4) == 0;
    if (!lzss && (size < 4 || memcmp(bytes, "SNAP", 4) != 0))
        return error_set(err, ERROR_DAMAGED, "a string table is compressed by an unknown method");
    struct expansion job = {.in = bits_over(bytes + 4, size - 4), .out = out};
    job.plain_size = lzss ? bits_read(&job.in, 32) : bits_varint(&job.in);
    out->size = 0;
    if (job.plain_size / MAX_RATIO > size || !buffer_reserve(out, job.plain_size + 1) ||
        !(lzss ? expand_lzss(&job) : expand_snappy(&job)) || out->size != job.plain_size)
        return error_set(err, ERROR_DAMAGED,
                         "a string table's %s data does not unpack to its stated %zu bytes",
                         lzss ? "LZSS" : "Snappy", job.plain_size);
    return true;
}
