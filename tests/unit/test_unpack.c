#include "base/limits.h"
#include "io/unpack.h"
#include "tests/support/pack.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

#include <archive.h>
#include <stdio.h>
#include <string.h>

static const struct size_limit roomy = {.bytes = 1024 * MIB, .name = "for a test"};
static const int filters[] = {ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_BZIP2, ARCHIVE_FILTER_XZ,
                              ARCHIVE_FILTER_ZSTD};
static const int formats[] = {ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FORMAT_ZIP};

/* Each test starts with `file` equal to `plain`, packs it, and unpacks it into `out`. */
static struct buffer plain, file, out;
static struct error err;

static void set_up(void)
{
    uint64_t seed = 1;
    for (size_t i = 0; i < 200 * 1024; i++)
        buffer_char(&plain, (char)('a' + random_below(&seed, 16)));
    buffer_add(&file, plain.bytes, plain.size);
}

static void tear_down(void)
{
    buffer_free(&plain);
    buffer_free(&file);
    buffer_free(&out);
}

static void compress(int filter)
{
    pack_file(&file, ARCHIVE_FORMAT_RAW, filter);
}

static bool unpack(size_t size, const struct size_limit *limit, struct buffer *to)
{
    struct stream *stream = stream_over(file.bytes, size);
    const bool read = stream_unpack(&stream, &err) && stream_read_all(stream, limit, to, &err);
    stream_close(stream);
    return read;
}

static void expect_copies(size_t copies)
{
    ck_assert_msg(unpack(file.size, &roomy, &out), "%s", err.message);
    ck_assert_uint_eq(out.size, copies * plain.size);
    for (size_t i = 0; i < copies; i++)
        ck_assert(memcmp(out.bytes + i * plain.size, plain.bytes, plain.size) == 0);
}

START_TEST(compression_nests_up_to_the_limit)
{
    const size_t stride = (size_t)_i / COUNT_OF(filters); /* one method throughout, or a mix */
    for (size_t depth = 0; depth <= LIMIT_PACKING_DEPTH; depth++) {
        expect_copies(1);
        compress(filters[((size_t)_i + depth * stride) % COUNT_OF(filters)]);
    }
    ck_assert(!unpack(file.size, &roomy, &out));
    ck_assert_str_eq(err.message, "archives and compression are nested deeper than the limit of 3");
}
END_TEST

START_TEST(joined_members_are_read_in_turn)
{
    compress(filters[_i]);
    buffer_add(&out, file.bytes, file.size);
    buffer_add(&file, out.bytes, out.size);
    expect_copies(2);
    if (filters[_i] == ARCHIVE_FILTER_GZIP) {
        buffer_add(&file, (const uint8_t[512]){0}, 512);
        expect_copies(2);
    }
}
END_TEST

START_TEST(zstd_may_begin_with_a_skippable_frame)
{
    compress(ARCHIVE_FILTER_ZSTD);
    buffer_add(&out, "\x50\x2A\x4D\x18\4\0\0\0size", 12); /* as pzstd writes */
    buffer_add(&out, file.bytes, file.size);
    file.size = 0;
    buffer_add(&file, out.bytes, out.size);
    expect_copies(1);
}
END_TEST

START_TEST(nothing_compressed_is_nothing)
{
    file.size = 0;
    compress(filters[_i]);
    expect_copies(0);
}
END_TEST

START_TEST(cut_compression_is_damage)
{
    compress(filters[_i]);
    const size_t sizes[] = {6, 12, 100, file.size / 2, file.size - 5, file.size - 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        ck_assert_msg(!unpack(sizes[i], &roomy, &out), "%zu bytes were read", sizes[i]);
        ck_assert_msg(err.code == ERROR_DAMAGED && strstr(err.message, "cut"), "%s", err.message);
    }
}
END_TEST

START_TEST(a_changed_byte_is_damage)
{
    compress(filters[_i]);
    file.bytes[file.size / 2] ^= 0x10;
    ck_assert(!unpack(file.size, &roomy, &out));
    ck_assert_int_eq(err.code, ERROR_DAMAGED);
}
END_TEST

START_TEST(the_size_limit_is_exact_and_counts_unpacked_bytes)
{
    if (_i & 1)
        compress(ARCHIVE_FILTER_GZIP);
    struct buffer *to = _i & 2 ? &out : NULL;
    struct size_limit limit = {.bytes = plain.size, .name = "for a test"};
    ck_assert(unpack(file.size, &limit, to));
    limit.bytes--;
    ck_assert(!unpack(file.size, &limit, to));
    limit.bytes = 1024;
    ck_assert(!unpack(file.size, &limit, to));
    ck_assert_int_eq(err.code, ERROR_LIMIT);
    ck_assert_str_eq(err.message, "its content is larger than the limit of 1 KiB for a test");
}
END_TEST

/* Leaves a line for each member in `out`. */
static bool list_archive(size_t size, const struct size_limit *limit)
{
    out.size = 0;
    struct stream *stream = stream_over(file.bytes, size);
    bool good = stream_unpack(&stream, &err);
    ck_assert(!good || stream_is_archive(stream));
    struct archive_reader *reader = good ? archive_reader_open(stream, &err) : NULL;
    struct buffer content = {0};
    const char *name = NULL;
    struct stream *member = NULL;
    good = reader != NULL;
    while (good && (good = archive_reader_next(reader, &name, &member, &err)) && member) {
        good = stream_unpack(&member, &err) && stream_read_all(member, limit, &content, &err);
        const bool same = good && content.size == plain.size &&
                          memcmp(content.bytes, plain.bytes, plain.size) == 0;
        const char *kind = member->is_link ? "link" : "other";
        buffer_format(&out, "%s %s\n", name, same ? "same" : kind);
        stream_close(member);
    }
    buffer_free(&content);
    archive_reader_close(reader);
    stream_close(stream);
    return good;
}

/* Only the tar has a link. */
static void assert_listing(int format, const char *last)
{
    char expected[100];
    snprintf(expected, sizeof expected, "runs/first same\nruns/empty other\n%sruns/last %s\n",
             format == ARCHIVE_FORMAT_ZIP ? "" : "runs/link link\n", last);
    ck_assert_str_eq(buffer_text(&out), expected);
}

START_TEST(an_archive_gives_its_files_and_links)
{
    compress(ARCHIVE_FILTER_GZIP);
    pack_file(&file, formats[_i], ARCHIVE_FILTER_ZSTD);
    ck_assert_msg(list_archive(file.size, &roomy), "%s", err.message);
    assert_listing(formats[_i], "same");
    for (size_t more = 0; more < 2; more++) {
        compress(ARCHIVE_FILTER_GZIP);
        ck_assert(!list_archive(file.size, &roomy));
        ck_assert_int_eq(err.code, ERROR_LIMIT);
    }
}
END_TEST

START_TEST(a_cut_archive_keeps_its_first_files)
{
    pack_file(&file, formats[_i], ARCHIVE_FILTER_NONE);
    ck_assert(!list_archive(file.size * 3 / 4, &roomy));
    ck_assert_int_eq(err.code, ERROR_DAMAGED);
    assert_listing(formats[_i], "other");
}
END_TEST

/* Its index is at its end, so one that comes out of a decompressor has to be held first. */
START_TEST(a_7z_is_read_in_place_or_as_a_stream)
{
    pack_file(&file, ARCHIVE_FORMAT_7ZIP, ARCHIVE_FILTER_NONE);
    if (_i == 1)
        compress(ARCHIVE_FILTER_GZIP);
    ck_assert_msg(list_archive(file.size, &roomy), "%s", err.message);
    ck_assert(strstr(buffer_text(&out), "runs/first same\n"));
    ck_assert(strstr(buffer_text(&out), "runs/last same\n"));
    ck_assert(!list_archive(file.size * 3 / 4, &roomy));
    ck_assert_int_eq(err.code, ERROR_DAMAGED);
}
END_TEST

static void note_size(void *most, uint64_t bytes)
{
    *(uint64_t *)most = bytes;
}

START_TEST(a_members_stated_size_is_not_taken_on_trust)
{
    pack_file(&file, ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE);
    file.bytes[6] = 0; /* the flag that defers the sizes until after the data */
    memcpy(file.bytes + 18, (const uint8_t[]){0, 0, 0, 0x30, 0, 0, 0, 0x30}, 8);
    uint64_t most = 0;
    const struct size_limit limit = {roomy.bytes, roomy.name, note_size, &most};
    ck_assert(!list_archive(file.size, &limit));
    ck_assert_int_eq(err.code, ERROR_DAMAGED);
    ck_assert(most > 0 && most < 32 * MIB);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, compression_nests_up_to_the_limit, 0, 2 * COUNT_OF(filters));
    tcase_add_loop_test(tests, joined_members_are_read_in_turn, 0, COUNT_OF(filters));
    tcase_add_test(tests, zstd_may_begin_with_a_skippable_frame);
    tcase_add_loop_test(tests, nothing_compressed_is_nothing, 0, COUNT_OF(filters));
    tcase_add_loop_test(tests, cut_compression_is_damage, 0, COUNT_OF(filters));
    /* Not zstd, to which libarchive adds no checksum. */
    tcase_add_loop_test(tests, a_changed_byte_is_damage, 0, COUNT_OF(filters) - 1);
    tcase_add_loop_test(tests, the_size_limit_is_exact_and_counts_unpacked_bytes, 0, 4);
    tcase_add_loop_test(tests, an_archive_gives_its_files_and_links, 0, COUNT_OF(formats));
    tcase_add_loop_test(tests, a_cut_archive_keeps_its_first_files, 0, COUNT_OF(formats));
    tcase_add_loop_test(tests, a_7z_is_read_in_place_or_as_a_stream, 0, 2);
    tcase_add_test(tests, a_members_stated_size_is_not_taken_on_trust);
}
