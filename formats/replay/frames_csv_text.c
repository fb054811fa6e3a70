/* The frames CSV's vocabulary, and its way of holding any text. */
#include "formats/replay/frames_csv_parts.h"

#include "base/encoding.h"
#include "base/limits.h"
#include "base/number.h"

#include <stdlib.h>
#include <string.h>

#define ANY_REAL -LIMIT_COORDINATE, LIMIT_COORDINATE

const struct frames_column frames_columns[CELL_COUNT] = {
    [CELL_TICK] = {"tick", INT32_MIN, INT32_MAX, COLUMN_TICK, true, false},
    [CELL_X] = {"x", ANY_REAL, 0, false, false},
    [CELL_Y] = {"y", ANY_REAL, 0, false, false},
    [CELL_Z] = {"z", ANY_REAL, 0, false, false},
    [CELL_PITCH] = {"pitch", ANY_REAL, COLUMN_PITCH, false, true},
    [CELL_YAW] = {"yaw", ANY_REAL, COLUMN_YAW, false, true},
    [CELL_BUTTONS] = {"buttons", INT32_MIN, UINT32_MAX, COLUMN_BUTTONS, true, true},
    [CELL_FLAGS] = {"flags", INT32_MIN, UINT32_MAX, COLUMN_FLAGS | COLUMN_GROUND | COLUMN_DUCKED,
                    true, false},
    [CELL_MOVETYPE] = {"movetype", 0, UINT8_MAX, COLUMN_MOVETYPE, true, false},
    [CELL_FORWARDMOVE] = {"forwardmove", ANY_REAL, COLUMN_MOVES, false, true},
    [CELL_SIDEMOVE] = {"sidemove", ANY_REAL, COLUMN_MOVES, false, true},
    [CELL_HULL_HEIGHT] = {"hull_height", 0, LIMIT_COORDINATE, COLUMN_HULL, false, false},
    [CELL_SERVER_TICK] = {"server_tick", INT32_MIN, INT32_MAX, COLUMN_SERVER_TICK, true, false},
};

const char *const frames_claim_words[] = {
    [FRAMES_ROUGH] = "rough", [FRAMES_COUNTED] = "counted", [FRAMES_EXACT] = "exact", NULL};
const char *const frames_split_words[] = {"stage", "checkpoint", NULL};

/* Controls, unusual spaces, line separators, and marks that turn the direction of text. */
static bool is_invisible(uint32_t character)
{
    return character < ' ' || (character >= 0x7F && character <= 0xA0) || character == 0x61C ||
           (character >= 0x2000 && character <= 0x200F) ||
           (character >= 0x2028 && character <= 0x202F) ||
           (character >= 0x2066 && character <= 0x2069) || character == 0xFEFF;
}

static void encode(struct buffer *out, const char *text, const char *separators)
{
    const size_t length = strlen(text);
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        const size_t size = utf8_next(text + at, length - at, &character);
        const bool may_begin_cell = at == 0 || text[at - 1] == ' ' || text[at - 1] == ':';
        if (size == 0 || is_invisible(character) || strchr(separators, text[at]) ||
            (may_begin_cell && strchr("=+-@", text[at])) ||
            (character == ' ' && (at == 0 || at + 1 == length))) {
            buffer_format(out, "%%%02X", (uint8_t)text[at++]);
        } else {
            buffer_add(out, text + at, size);
            at += size;
        }
    }
}

void frames_encode_text(struct buffer *out, const char *text)
{
    encode(out, text, "%,;|\"");
}

void frames_encode_name(struct buffer *out, const char *name)
{
    static const char *const fixed_words[] = {"start", "finish", "teleport", NULL};
    if (word_index(fixed_words, name) >= 0)
        buffer_format(out, "%%%02X", (uint8_t)*name++);
    encode(out, name, "%,;|\":");
}

const char *frames_decode_text(struct arena *arena, struct text text)
{
    char *decoded = arena_text(arena, text.chars, text.length);
    char *end = decoded;
    for (const char *at = decoded; *at; at++) {
        char digits[3] = {0};
        if (at[0] == '%' && at[1])
            memcpy(digits, at + 1, 2);
        if (strspn(digits, "0123456789ABCDEF") == 2 && strcmp(digits, "00") != 0) {
            *end++ = (char)strtoul(digits, NULL, 16);
            at += 2;
        } else {
            *end++ = *at;
        }
    }
    *end = '\0';
    return decoded;
}

bool frames_key_fail(const struct csv_key *key, const char *expected, struct error *err)
{
    return error_line(err, key->line, key->column, "%.60s: '%.60s' is not %s", key->name,
                      key->value, expected);
}

bool frames_parse_real(const char *text, double *value)
{
    double last_digit = 0;
    return parse_real(text, value) ||
           (!strchr(text, ':') && parse_duration(text, value, &last_digit));
}
