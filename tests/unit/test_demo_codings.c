#include "formats/demo/compression.h"
#include "formats/demo/flatten.h"
#include "formats/demo/net.h"
#include "formats/demo/protobuf.h"
#include "formats/demo/string_tables.h"
#include "formats/demo/wording.h"
#include "tests/support/put_bits.h"
#include "tests/support/suite.h"
#include "tests/support/write_entities.h"

#include <stdlib.h>

#define BYTES(literal) (const uint8_t *)(literal), sizeof(literal) - 1

START_TEST(primitives_give_the_known_values)
{
    struct bits in = bits_over(BYTES("\xB1\x04"));
    ck_assert_uint_eq(bits_gap(&in), 44);
    ck_assert_uint_eq(in.at, 10);
    in = bits_over(BYTES("\xAC\x02"));
    ck_assert_uint_eq(bits_varint(&in), 300);
    ck_assert_uint_eq(in.at, 16);
    in = bits_over(BYTES("\x8F\x05\x0C"));
    ck_assert_float_eq(bits_coord(&in), -178.1875f);
    ck_assert_uint_eq(in.at, 22);
    in = bits_over(BYTES("\x8F\xC2\x75\x3C"));
    ck_assert_float_eq(bits_float(&in), 0.015f);
    ck_assert(!bits_overrun(&in));
    bits_flag(&in);
    ck_assert(bits_overrun(&in));
}
END_TEST

START_TEST(a_part_ends_where_it_should)
{
    struct bits in = bits_over(BYTES("abcdef"));
    struct bits part = bits_take(&in, 24);
    char text[8];
    bits_string(&part, text, sizeof text);
    ck_assert_str_eq(text, "abc");
    ck_assert(bits_overrun(&part));
    part = bits_take(&in, 25);
    ck_assert(bits_overrun(&in));
    ck_assert_uint_eq(bits_left(&part), 0);
}
END_TEST

static const struct {
    const uint8_t *bytes;
    size_t size;
    const char *plain; /* NULL if it must be refused */
} packed[] = {
    {BYTES("LZSS\x08\0\0\0\x0Cxy\x00\x15\0\0"), "xyxyxyxy"},
    {BYTES("LZSS\x09\0\0\0\0stuvwxyz\x02!\0\0"), "stuvwxyz!"},
    {BYTES("LZSS\x08\0\0\0\x0Cxy\x00\x25\0\0"), NULL}, /* from before the start */
    {BYTES("LZSS\x07\0\0\0\x0Cxy\x00\x15\0\0"), NULL}, /* longer than stated */
    {BYTES("LZSS\x08\0\0\0\x0Cxy\x00\x15"), NULL},     /* no end mark */
    {BYTES("LZSS\xFF\xFF\xFF\x7F\x01\0\0"), NULL},
    {BYTES("SNAP\x08\x04xy\x09\x02"), "xyxyxyxy"},
    {BYTES("SNAP\x07\xF0\x02xyz\x06\x03\0\x07\x01\0\0\0"), "xyzxyyy"},
    {BYTES("SNAP\x08\x04xy\x09\x00"), NULL},
    {BYTES("SNAP\x09\x04xy\x09\x02"), NULL},
    {BYTES("SNAP\x08\xFC\xFF\xFF\xFF\xFFxy"), NULL},
    {BYTES("ZSTD\x00"), NULL},
};

START_TEST(tables_decompress)
{
    struct buffer out = {0};
    struct error err;
    const bool ok = demo_decompress(packed[_i].bytes, packed[_i].size, &out, &err);
    ck_assert_int_eq(ok, packed[_i].plain != NULL);
    if (ok)
        ck_assert_str_eq(buffer_text(&out), packed[_i].plain);
    else
        ck_assert_int_eq(err.code, ERROR_DAMAGED);
    buffer_free(&out);
}
END_TEST

START_TEST(protobuf_fields_of_every_form)
{
    struct proto_message message;
    ck_assert(proto_parse(bits_over(BYTES("\x08\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x01"
                                          "\x11zzzzzzzz\x1A\x02hi\xF8\x07\x01\x25\0\0\x80\x3F")),
                          &message));
    char text[8];
    proto_string(message.field[3].content, text, sizeof text);
    ck_assert_str_eq(text, "hi");
    ck_assert_uint_eq(message.field[1].value, UINT32_MAX);
    ck_assert_float_eq(float_from_bits(message.field[4].value), 1);
    ck_assert(!proto_parse(bits_over(BYTES("\x1A\x03hi")), &message));
    ck_assert(!proto_parse(bits_over(BYTES("\x0B")), &message));
}
END_TEST

/* Entry i is named 100 + i, and holds the byte i. The last takes its "10" from history item 0. */
START_TEST(an_entry_reuses_the_start_of_an_earlier_one)
{
    struct bit_writer list = {0};
    for (uint32_t i = 0; i <= 40; i++) {
        const char name[] = {'1', (char)('0' + i / 10), (char)('0' + i % 10), '\0'};
        put_bits(&list, i < 40 ? 3 : 7, 3);
        put_bits(&list, 3 << 5, i < 40 ? 0 : 10);
        put_bits_string(&list, i < 40 ? name : "7");
        put_bits(&list, 3, 15);
        put_bits(&list, i, 8);
    }
    struct string_tables *tables = memory_new(1, sizeof *tables);
    tables->engine = ENGINE_ORANGE_BOX;
    struct error err;
    const struct bits content = bits_over(list.buffer.bytes, list.buffer.size);
    struct table_shape shape = {.name = "instancebaseline", .capacity = 64};
    ck_assert(string_tables_create(tables, &shape, 41, false, content, &err));
    struct bits data = string_tables_baseline(tables, 1087);
    ck_assert_uint_eq(bits_read(&data, 8), 40);
    shape.capacity = 40;
    ck_assert(!string_tables_create(tables, &shape, 41, false, content, &err));
    ck_assert_str_eq(err.message, "entry 40 of the instancebaseline table is malformed");
    string_tables_free(tables);
    free(tables);
    buffer_free(&list.buffer);
}
END_TEST

START_TEST(a_table_that_includes_itself_is_refused)
{
    struct bit_writer frame = {0};
    put_data_tables(&frame, ENGINE_ORANGE_BOX);
    struct data_tables tables = {0};
    struct error err;
    const struct dialect dialect = {.engine = ENGINE_ORANGE_BOX, .network_protocol = 24};
    ck_assert(data_tables_read(&tables, &dialect, bits_over(frame.buffer.bytes, frame.buffer.size),
                               &err));
    struct flat_list flat;
    ck_assert(flatten_class(&tables, &tables.classes.items[0], dialect.engine, &flat));
    ck_assert_uint_eq(flat.count, 10);
    ck_assert_str_eq(flat.items[7]->name, "m_vecMaxs");
    tables.tables.items[1].properties.items[2].target = "DT_BaseEntity";
    ck_assert(!flatten_class(&tables, &tables.classes.items[0], dialect.engine, &flat));
    data_tables_free(&tables);
    buffer_free(&frame.buffer);
}
END_TEST

START_TEST(protocol_15_has_ids_of_either_width)
{
    struct bit_writer sign_on = {0};
    put_bits(&sign_on, 7, (size_t)_i);
    put_bits_string(&sign_on, "Team Fortress");
    put_bits(&sign_on, 8, (size_t)_i);
    put_bits(&sign_on, 15, 16);
    struct dialect dialect = {.network_protocol = 15, .message_id_bits = 6};
    net_detect_id_width(&dialect, bits_over(sign_on.buffer.bytes, sign_on.buffer.size));
    ck_assert_int_eq(dialect.message_id_bits, _i);
    buffer_free(&sign_on.buffer);
}
END_TEST

START_TEST(addresses_are_hidden_and_times_are_not)
{
    static const char *const rows[][2] = {
        {"join 192.0.2.17:27015 now", "join [address]:27015 now"},
        {"x192.0.2.1.", "x[address]."},
        {"[2001:db8::1]:27015", "[[address]]:27015"},
        {"2001:db8:0:0:0:0:0:1", "[address]"},
        {"::ffff:192.0.2.1", "::ffff:[address]"},
        {"1:02:03.45 (WR -00:06.74) v1.2.3 Timer :: done", NULL},
    };
    struct arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        ck_assert_str_eq(without_addresses(rows[i][0], &arena), rows[i][rows[i][1] != NULL]);
    arena_free(&arena);
}
END_TEST

START_TEST(colour_codes_depend_on_the_game)
{
    struct buffer out = {0};
    add_without_colours(&out, "\007FFAA00a\010FFAA00ffb\001\tc ", ENGINE_ORANGE_BOX);
    add_without_colours(&out, "\007decade\020\t!", ENGINE_CSGO);
    ck_assert_str_eq(buffer_text(&out), "ab\tc decade!");
    buffer_free(&out);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, primitives_give_the_known_values);
    tcase_add_test(tests, a_part_ends_where_it_should);
    tcase_add_loop_test(tests, tables_decompress, 0, COUNT_OF(packed));
    tcase_add_test(tests, protobuf_fields_of_every_form);
    tcase_add_test(tests, an_entry_reuses_the_start_of_an_earlier_one);
    tcase_add_test(tests, a_table_that_includes_itself_is_refused);
    tcase_add_loop_test(tests, protocol_15_has_ids_of_either_width, 5, 7);
    tcase_add_test(tests, addresses_are_hidden_and_times_are_not);
    tcase_add_test(tests, colour_codes_depend_on_the_game);
}
