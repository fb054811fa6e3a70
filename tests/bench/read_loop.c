/* Reads every file named and does nothing with it: the least that any tool can take. */
#include "io/stream.h"

#include <stdio.h>

int main(int count, char **arguments)
{
    static uint8_t piece[131072];
    for (int i = 1; i < count; i++) {
        struct error err;
        struct stream *stream = stream_open(arguments[i], &err);
        bool read = stream != NULL;
        for (size_t got = 1; read && got > 0;)
            read = stream_read(stream, piece, sizeof piece, &got, &err);
        stream_close(stream);
        if (!read) {
            fprintf(stderr, "%s\n", err.message);
            return 1;
        }
    }
    return 0;
}
