#include "formats/demo/values.h"

#include "formats/demo/flatten.h"

enum { END_OF_LIST = 4095 };

static float read_fraction(struct bits *in, const struct property_codec *codec)
{
    return (float)bits_read(in, codec->fraction_bits) / (float)(1U << codec->fraction_bits);
}

static float read_multiplayer_coord(struct bits *in, const struct property_codec *codec)
{
    const bool near = bits_flag(in);
    const bool has_whole = bits_flag(in);
    if (!has_whole && codec->coding == CODING_MP_WHOLE)
        return 0;
    const bool negative = bits_flag(in);
    const float whole = has_whole ? (float)(bits_read(in, near ? 11 : 14) + 1) : 0;
    const float value = whole + read_fraction(in, codec);
    return negative ? -value : value;
}

static float read_real(struct bits *in, const struct property_codec *codec)
{
    switch (codec->coding) {
    case CODING_COORD:
        return bits_coord(in);
    case CODING_MP:
    case CODING_MP_WHOLE:
        return read_multiplayer_coord(in, codec);
    case CODING_FLOAT:
        return bits_float(in);
    case CODING_NORMAL: {
        const float sign = bits_flag(in) ? -1 : 1;
        return sign * (float)bits_read(in, 11) / 2047;
    }
    case CODING_CELL: {
        const float whole = (float)bits_read(in, codec->bit_count);
        return whole + read_fraction(in, codec);
    }
    default: {
        const float steps = (float)((UINT64_C(1) << codec->bit_count) - 1);
        const float share = steps > 0 ? (float)bits_read(in, codec->bit_count) / steps : 0;
        return codec->low + (codec->high - codec->low) * share;
    }
    }
}

/* A negative number comes back in two's complement. */
static uint32_t read_whole(struct bits *in, const struct property_codec *codec)
{
    if (codec->coding == CODING_VARINT || codec->coding == CODING_ZIGZAG) {
        const uint32_t value = bits_varint(in);
        return codec->coding == CODING_VARINT ? value : value >> 1 ^ (0U - (value & 1));
    }
    const uint32_t value = bits_read(in, codec->bit_count);
    if (codec->coding == CODING_UNSIGNED || codec->bit_count == 0)
        return value;
    const uint32_t sign = 1U << (codec->bit_count - 1);
    return (value ^ sign) - sign;
}

static void skip_part(struct bits *in, const struct property_codec *codec)
{
    if (codec->coding >= CODING_COORD) {
        read_real(in, codec);
    } else if (codec->coding >= CODING_UNSIGNED) {
        read_whole(in, codec);
    } else if (codec->coding == CODING_VARINT64) {
        bits_long_varint(in, 10);
    } else if (codec->coding == CODING_STRING) {
        const uint32_t length = bits_read(in, 9);
        bits_skip(in, length * 8);
    }
}

static bool skip_value(struct bits *in, const struct property_codec *codec)
{
    const uint32_t count = codec->length_bits > 0 ? bits_read(in, codec->length_bits) : 1;
    if (codec->width > 0) {
        bits_skip(in, (uint64_t)count * codec->width);
        return true;
    }
    for (uint32_t i = 0; i < count && !bits_overrun(in); i++) {
        const uint64_t start = in->at;
        for (uint32_t part = 0; part < codec->parts; part++)
            skip_part(in, codec);
        bits_skip(in, codec->trailing_bits);
        /* A damaged table can give elements no bits at all. Looping over those would let a small
         * file take a long time. */
        if (in->at == start)
            break;
    }
    return codec->coding != CODING_INVALID;
}

static void keep_value(struct bits *in, const struct property_codec *codec,
                       struct field_values *values)
{
    for (uint32_t field = codec->field; field < codec->field + codec->parts; field++) {
        if (codec->coding >= CODING_COORD)
            values->of[field].real = read_real(in, codec);
        else
            values->of[field].whole = read_whole(in, codec);
        values->received |= 1U << field;
    }
}

static inline bool read_value(struct bits *in, const struct property_codec *codec,
                              struct field_values *values)
{
    if (codec->field != FIELD_NONE && values)
        keep_value(in, codec, values);
    else if (codec->width > 0 && codec->length_bits == 0)
        bits_skip(in, codec->width);
    else
        return skip_value(in, codec);
    return true;
}

static bool read_protocol_3_list(struct bits *in, const struct class_codec *class,
                                 struct field_values *values)
{
    for (uint64_t index = 0; bits_flag(in); index++) {
        index += bits_gap(in);
        if (index >= class->count || !read_value(in, &class->properties[index], values))
            return false;
    }
    return true;
}

static uint32_t read_index_step(struct bits *in, bool has_short_forms)
{
    static const uint8_t high_bits[] = {0, 2, 4, 7};
    if (has_short_forms) {
        if (bits_flag(in))
            return 0;
        if (bits_flag(in))
            return bits_read(in, 3);
    }
    const uint32_t low = bits_read(in, 5);
    const uint32_t selector = bits_read(in, 2);
    return low + 32 * bits_read(in, high_bits[selector]);
}

/* In Portal 2 each value follows its index. In CS:GO all the indexes come first. */
static bool read_protocol_4_list(struct bits *in, const struct class_codec *class,
                                 bool indexes_first, struct field_values *values)
{
    uint16_t waiting[MAX_PROPERTIES];
    size_t count = 0;
    const bool has_short_forms = bits_flag(in);
    for (uint32_t index = 0;; index++) {
        const uint32_t step = read_index_step(in, has_short_forms);
        if (step == END_OF_LIST)
            break;
        index += step;
        if (index >= class->count)
            return false;
        if (indexes_first)
            waiting[count++] = (uint16_t)index;
        else if (!read_value(in, &class->properties[index], values))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        if (!read_value(in, &class->properties[waiting[i]], values))
            return false;
    return true;
}

bool values_read(struct bits *in, const struct class_codec *class, enum demo_engine engine,
                 struct field_values *values)
{
    if (values)
        values->received = 0;
    const bool ok = engine == ENGINE_ORANGE_BOX
                        ? read_protocol_3_list(in, class, values)
                        : read_protocol_4_list(in, class, engine == ENGINE_CSGO, values);
    return ok && !bits_overrun(in);
}
