#include "base/place.h"

#include <stdint.h>

void place_move(struct place *place, const char *text, size_t offset)
{
    struct place at = *place;
    if (at.line == 0 || offset < at.offset)
        at = (struct place){0, 1, 1};
    for (; at.offset < offset; at.offset++) {
        const char character = text[at.offset];
        if (character == '\n' || character == '\r') {
            at.line += character == '\r' || at.offset == 0 || text[at.offset - 1] != '\r';
            at.column = 1;
        } else {
            at.column += ((uint8_t)character & 0xC0) != 0x80;
        }
    }
    *place = at;
}
