#include "formats/demo/protobuf.h"

enum { FORM_VARINT = 0, FORM_64_BITS = 1, FORM_BYTES = 2, FORM_32_BITS = 5 };

static struct bits take_sized(struct bits *in)
{
    const uint64_t size = bits_varint(in);
    return bits_take(in, size * 8);
}

static bool read_field(struct bits *in, uint32_t *number, struct proto_field *field)
{
    const uint32_t key = bits_varint(in);
    *number = key >> 3;
    *field = (struct proto_field){0};
    switch (key & 7) {
    case FORM_VARINT:
        field->value = (uint32_t)bits_long_varint(in, 10);
        break;
    case FORM_64_BITS:
        bits_skip(in, 64);
        break;
    case FORM_BYTES:
        field->content = take_sized(in);
        break;
    case FORM_32_BITS:
        field->value = bits_read(in, 32);
        break;
    default:
        return false;
    }
    return !bits_overrun(in);
}

bool proto_parse(struct bits in, struct proto_message *out)
{
    *out = (struct proto_message){0};
    while (bits_left(&in) > 0) {
        uint32_t number = 0;
        struct proto_field field;
        if (!read_field(&in, &number, &field))
            return false;
        if (number < PROTO_FIELDS)
            out->field[number] = field;
    }
    return true;
}

bool proto_next(struct bits *in, uint32_t number, struct bits *content)
{
    uint32_t found = 0;
    struct proto_field field;
    while (bits_left(in) > 0 && read_field(in, &found, &field)) {
        if (found == number) {
            *content = field.content;
            return true;
        }
    }
    return false;
}

void proto_string(struct bits content, char *to, size_t capacity)
{
    bits_string(&content, to, capacity);
}

bool proto_delimited(struct bits *in, uint32_t *id, struct bits *content)
{
    *id = bits_varint(in);
    *content = take_sized(in);
    return !bits_overrun(in);
}
