/* The stated limits that tests/cli/limits.sh cannot reach cheaply. Each test runs at its limit,
 * with `_i` 0, and one past it. The numbers are the manual's, and so are written out. */
#include "base/limits.h"
#include "formats/replay/mtv_body.h"
#include "formats/replay/mtv_zones.h"
#include "formats/replay/replay.h"
#include "io/archive_reader.h"
#include "io/json.h"
#include "io/tree_limits.h"
#include "tests/support/pack.h"
#include "tests/support/put.h"
#include "tests/support/suite.h"
#include "tests/support/write_demo.h"

#include <archive.h>
#include <stdlib.h>

static struct error err;

static void expect(bool accepted, int past, const char *message)
{
    ck_assert_msg(accepted == !past, "%s", accepted ? "it was accepted" : err.message);
    ck_assert_msg(accepted || strstr(err.message, message), "%s", err.message);
}

/* Releases the file. */
static bool reads_as_replay(struct buffer *file)
{
    struct capture capture = {0};
    const bool read = replay_read(&(struct input){"file", file->bytes, file->size}, &capture, &err);
    capture_free(&capture);
    buffer_free(file);
    return read;
}

START_TEST(a_coordinate_in_text)
{
    struct buffer file = {0};
    buffer_format(&file, "x,y,z\n0,0,%d\n", -10000000 - _i);
    expect(reads_as_replay(&file), _i, "is past the limit for z");
}
END_TEST

START_TEST(a_coordinate_in_binary)
{
    struct buffer file = {0};
    buffer_string(&file, "1:{SHAVITREPLAYFORMAT}{V2}\n");
    for (size_t field = 0; field < 6; field++)
        put_f32(&file, field == 1 ? (float)(10000000 + _i) : 0);
    expect(reads_as_replay(&file), _i, "position y is far outside any map");
}
END_TEST

/* Each new serial number in the slot is another player. */
START_TEST(players_in_a_demo)
{
    struct demo_writer demo = demo_begin((struct demo_plan){.engine = ENGINE_ORANGE_BOX});
    for (int32_t i = 0; i < 20000 + _i; i++) {
        const struct written_entity player = {2, (uint32_t)i % 2, .action = WRITE_ENTER};
        demo_put_snapshot(&demo, &(struct written_snapshot){100 + i, .entities = {player}});
    }
    demo_end(&demo);
    expect(reads_as_replay(&demo.file), _i, "the limit of 20000 players");
}
END_TEST

START_TEST(zone_regions_in_a_replay)
{
    struct arena arena = {0};
    struct mtv_regions regions = {0};
    struct mtv_values region = {0};
    bool added = true;
    for (; added && region.words[MTV_BOTTOM] < 4096U + (uint32_t)_i; region.words[MTV_BOTTOM]++)
        added = mtv_regions_add(&regions, &region, &arena, &err);
    expect(added, _i, "the limit of 4,096 zone regions");
    arena_free(&arena);
}
END_TEST

static bool take_as_unpacked(struct stream **stream, struct error *error)
{
    return stream_peek(*stream, error);
}

/* The body is not a real one, so at the limit it gets as far as the next complaint. Releases it. */
static void expect_body(struct buffer *packed, uint8_t method, int past, const char *next)
{
    struct mtv_body body;
    ck_assert(!mtv_body_open(&body, cursor_over(packed->bytes, packed->size),
                             &(struct mtv_counts){.compression = method},
                             &(struct capture){.unpack = take_as_unpacked}, &err));
    ck_assert_msg(strstr(err.message, past ? "limit of 256 MiB for a replay's body" : next), "%s",
                  err.message);
    mtv_body_close(&body);
    buffer_free(packed);
}

START_TEST(the_body_of_a_replay)
{
    const size_t size = 256 * MIB + (size_t)_i;
    struct buffer packed = {0};
    buffer_string(&packed, "LZMA");
    put_integer(&packed, (int64_t)size, 4);
    put_integer(&packed, 0, 4);
    buffer_string(&packed, "props");
    expect_body(&packed, 1, _i, "the LZMA data is damaged");
    packed = (struct buffer){.bytes = memory_new(size, 1), .size = size};
    expect_body(&packed, 2, _i, "neither of the two known layouts");
}
END_TEST

START_TEST(a_7z_in_a_pipe)
{
    struct buffer file = {0};
    buffer_string(&file, "text");
    pack_file(&file, ARCHIVE_FORMAT_7ZIP, ARCHIVE_FILTER_NONE);
    const size_t size = 256 * MIB + (size_t)_i;
    uint8_t *padded = memcpy(memory_new(size, 1), file.bytes, file.size);
    struct stream *stream = stream_over(padded, size);
    stream->read_at = NULL;
    ck_assert(stream_peek(stream, &err));
    struct archive_reader *reader = archive_reader_open(stream, &err);
    expect(reader != NULL, _i, "the limit of 256 MiB for a 7z in a pipe");
    archive_reader_close(reader);
    stream_close(stream);
    free(padded);
    buffer_free(&file);
}
END_TEST

START_TEST(one_saved_result)
{
    struct buffer file = {0};
    buffer_char(&file, '{');
    buffer_repeat(&file, " ", 16 * MIB - 2 + (size_t)_i);
    buffer_char(&file, '}');
    struct stream *stream = stream_over(file.bytes, file.size);
    json_t *object = NULL;
    expect(json_reader_next(&(struct json_reader){.stream = stream}, &object, &err) && object, _i,
           "the limit of 16 MiB for one result");
    json_decref(object);
    stream_close(stream);
    buffer_free(&file);
}
END_TEST

START_TEST(nodes_in_a_tree)
{
    expect(tree_check_limits(1, 5000000 + (size_t)_i, (struct place){0, 1, 1}, &err), _i,
           "the limit of 5 million");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_coordinate_in_text, 0, 2);
    tcase_add_loop_test(tests, a_coordinate_in_binary, 0, 2);
    tcase_add_loop_test(tests, players_in_a_demo, 0, 2);
    tcase_add_loop_test(tests, zone_regions_in_a_replay, 0, 2);
    tcase_add_loop_test(tests, the_body_of_a_replay, 0, 2);
    tcase_add_loop_test(tests, a_7z_in_a_pipe, 0, 2);
    tcase_add_loop_test(tests, one_saved_result, 0, 2);
    tcase_add_loop_test(tests, nodes_in_a_tree, 0, 2);
}
