#include "io/gzip.h"

#include "base/memory.h"

#include <limits.h>
#include <zlib.h>

struct gzip_stream {
    struct stream stream;
    struct stream *source;
    z_stream zlib;
    bool between_members;
    size_t bytes_read;
    uint8_t packed[32768];
};

static bool pull_gzip(struct stream *stream, uint8_t *to, size_t capacity, size_t *got,
                      struct error *err)
{
    struct gzip_stream *gzip = (struct gzip_stream *)stream;
    z_stream *zlib = &gzip->zlib;
    zlib->next_out = to;
    zlib->avail_out = capacity < UINT_MAX ? (uInt)capacity : UINT_MAX;
    while (zlib->next_out == to) {
        if (zlib->avail_in == 0) {
            size_t count = 0;
            if (!stream_read(gzip->source, gzip->packed, sizeof gzip->packed, &count, err))
                return false;
            zlib->next_in = gzip->packed;
            zlib->avail_in = (uInt)count;
            gzip->bytes_read += count;
        }
        if (gzip->between_members && zlib->avail_in == 0)
            break;
        if (gzip->between_members && zlib->next_in[0] == 0) { /* padding, as tapes and tar add */
            zlib->next_in++;
            zlib->avail_in--;
            continue;
        }
        const int status = inflate(zlib, Z_NO_FLUSH);
        gzip->between_members = status == Z_STREAM_END;
        if (status == Z_STREAM_END)
            inflateReset(zlib);
        else if (status == Z_BUF_ERROR)
            return error_at(err, gzip->bytes_read, "the gzip data is cut short");
        else if (status != Z_OK)
            return error_at(err, gzip->bytes_read - zlib->avail_in, "the gzip data is damaged: %s",
                            zlib->msg ? zlib->msg : zError(status));
    }
    *got = (size_t)(zlib->next_out - to);
    return true;
}

static void release_gzip(struct stream *stream)
{
    struct gzip_stream *gzip = (struct gzip_stream *)stream;
    inflateEnd(&gzip->zlib);
    stream_close(gzip->source);
}

struct stream *gzip_stream(struct stream *source)
{
    struct gzip_stream *gzip = stream_new(sizeof *gzip);
    gzip->stream.pull = pull_gzip;
    gzip->stream.release = release_gzip;
    stream_inherit(&gzip->stream, source, 1);
    gzip->source = source;
    if (inflateInit2(&gzip->zlib, MAX_WBITS + 16) != Z_OK) /* 16 selects the gzip wrapper */
        memory_exhausted();
    return &gzip->stream;
}
