#include "io/lzma_block.h"

#include "base/limits.h"
#include "base/memory.h"

#include <lzma.h>
#include <stdlib.h>

bool lzma_block_unpack(const uint8_t *packed, size_t size, size_t plain_size, struct buffer *out)
{
    lzma_filter filters[] = {{LZMA_FILTER_LZMA1, NULL}, {LZMA_VLI_UNKNOWN, NULL}};
    if (lzma_properties_decode(filters, NULL, packed + 12, 5) != LZMA_OK)
        return false;
    lzma_options_lzma *options = filters[0].options;
    if (options->dict_size > plain_size)
        options->dict_size = (uint32_t)plain_size;
    lzma_stream stream = LZMA_STREAM_INIT;
    lzma_ret status = lzma_raw_decoder(&stream, filters);
    stream.next_in = packed + LZMA_HEADER_BYTES;
    stream.avail_in = size - LZMA_HEADER_BYTES;
    while (status == LZMA_OK && out->size < plain_size) {
        const size_t step = plain_size - out->size < MIB ? plain_size - out->size : MIB;
        if (!buffer_reserve(out, step))
            memory_exhausted();
        stream.next_out = out->bytes + out->size;
        stream.avail_out = step;
        status = lzma_code(&stream, LZMA_RUN);
        out->size += step - stream.avail_out;
    }
    if (status == LZMA_MEM_ERROR)
        memory_exhausted();
    lzma_end(&stream);
    free(options);
    return out->size == plain_size;
}
