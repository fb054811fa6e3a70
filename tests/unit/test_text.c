#include "base/encoding.h"
#include "base/path.h"
#include "tests/support/suite.h"

#include <string.h>

#define BYTES(literal) (const uint8_t *)(literal), sizeof(literal) - 1

static void expect_text(struct text got, const char *wanted)
{
    ck_assert_msg(got.length == strlen(wanted) && memcmp(got.chars, wanted, got.length) == 0,
                  "'%.*s' is not '%s'", (int)got.length, got.chars, wanted);
}

static struct text trim(const char *string)
{
    return text_trim((struct text){string, strlen(string)});
}

START_TEST(trimming_takes_every_kind_of_space)
{
    expect_text(trim(" \t\u00A0a b\u00A0\r\n"), "a b");
    expect_text(trim("  "), "");
    expect_text(trim("voil\u00E0"), "voil\u00E0"); /* ends in the no-break space's last byte */
}
END_TEST

START_TEST(words_match_in_any_case)
{
    static const char *const words[] = {"start", "end", "checkpoint", NULL};
    ck_assert_int_eq(word_index(words, "END"), 1);
    ck_assert_int_eq(word_index(words, "ends"), -1);
    ck_assert_int_lt(compare_nocase("a", "B"), 0);
    ck_assert_int_gt(compare_nocase("\u00E9", "z"), 0);
    ck_assert(starts_with_nocase("BHOP_x", "bhop_") && !starts_with_nocase("bh", "bhop_"));
    ck_assert(ends_with_nocase("a.YAML", ".yaml") && !ends_with_nocase("l", ".yaml"));
    ck_assert_str_eq(word_advice(words, "Strat").text,
                     "did you mean 'start'? Choose from start, end or checkpoint");
    ck_assert_str_eq(word_advice(words, "xyzzy").text, "choose from start, end or checkpoint");
    ck_assert_str_eq(plural(1), "");
    ck_assert_str_eq(plural(0), "s");
}
END_TEST

START_TEST(patterns_match_the_whole_text)
{
    ck_assert(glob_matches("bhop_*", "BHOP_eazy"));
    ck_assert(glob_matches("*a*ab", "aaab"));
    ck_assert(glob_matches("a?c**", "abc"));
    ck_assert(glob_matches("*", ""));
    ck_assert(!glob_matches("?", ""));
    ck_assert(!glob_matches("*a", "ab"));
    ck_assert(!glob_matches("", "a"));
}
END_TEST

START_TEST(paths_come_apart)
{
    static const char *const replay[] = {"mrf", "replay", NULL};
    ck_assert_str_eq(path_name("a/b\\c.txt"), "c.txt");
    expect_text(path_stem("0/bhop_1.5.replay.GZ.xz"), "bhop_1.5");
    expect_text(path_stem("a.b/.hidden"), ".hidden");
    expect_text(path_stem("map.gz"), "map");
    ck_assert(path_has_extension("x.REPLAY.zst", replay));
    ck_assert(!path_has_extension("x.replays", replay));
    ck_assert(!path_has_extension("replay", replay));
    expect_text(path_parent_name("replays\\7//x.replay"), "7");
    expect_text(path_parent_name("x.replay"), "");
    expect_text(path_parent_name("/x.replay"), "");
}
END_TEST

START_TEST(every_character_survives_utf8)
{
    struct buffer out = {0};
    for (uint32_t character = 0; character <= 0x110000; character++) {
        out.size = 0;
        utf8_add(&out, character);
        const bool valid = character < 0xD800 || (character > 0xDFFF && character <= 0x10FFFF);
        uint32_t back = 0;
        const size_t size = utf8_next((const char *)out.bytes, out.size, &back);
        if (valid ? size != out.size || back != character : size != 0)
            ck_abort_msg("U+%04X", (unsigned)character);
    }
    buffer_free(&out);
    static const char *const wrong[] = {"",         "\x80", "\xC0\xAF", "\xE0\x80\xAF",
                                        "\xE2\x82", "\xC3("};
    uint32_t character = 0;
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_uint_eq(utf8_next(wrong[i], strlen(wrong[i]), &character), 0);
}
END_TEST

static const struct {
    const uint8_t *bytes;
    size_t size;
    const char *text, *preview;
} saved[] = {
    {BYTES(""), "", ""},
    {BYTES("\xEF\xBB\xBF"), "", ""},
    {BYTES("\xEF\xBB\xBFX,\xC3\xA9\r\n"), "X,\u00E9\r\n", "x,??\r\n"},
    {BYTES("\xFF\xFEX\0\xAC\x20"), "X\u20AC", "x?"},
    {BYTES("\xFE\xFF\0X\xD8\x3D\xDE\x00"), "X\U0001F600", "x?"},
    {BYTES("X\0Y\0"), "XY", "xy"},
    {BYTES("\0X\0Y"), "XY", "xy"},
    {BYTES("12345678\xE9 \x80\x81\xC3\xA9"), "12345678\u00E9 \u20AC\uFFFD\u00E9", "1234567"},
};

START_TEST(text_is_read_as_people_save_it)
{
    struct buffer storage = {0};
    struct text text;
    struct error err = {0};
    ck_assert(text_decode(saved[_i].bytes, saved[_i].size, &storage, &text, &err));
    expect_text(text, saved[_i].text);
    char preview[8];
    ck_assert(text_preview(saved[_i].bytes, saved[_i].size, preview, sizeof preview));
    ck_assert_str_eq(preview, saved[_i].preview);
    buffer_free(&storage);
}
END_TEST

START_TEST(broken_utf16_and_binary_data_are_not_text)
{
    struct buffer storage = {0};
    struct text text;
    struct error err = {0};
    ck_assert(!text_decode(BYTES("\xFF\xFEX\0Y"), &storage, &text, &err));
    ck_assert_str_eq(err.message, "byte 4: the UTF-16 text is cut or damaged");
    ck_assert(!text_decode(BYTES("\xFF\xFE\x00\xD8Y\0"), &storage, &text, &err));
    ck_assert_str_eq(err.message, "byte 2: the UTF-16 text is cut or damaged");
    char preview[16];
    ck_assert(!text_preview(BYTES("MOMR\1\0x"), preview, sizeof preview));
    buffer_free(&storage);
}
END_TEST

START_TEST(errors_name_the_file_once_and_keep_the_cause)
{
    struct error err = {0};
    error_line(&err, 3, 7, "no %s", "key");
    error_in_file(&err, "a.yaml");
    error_in_file(&err, "folder");
    ck_assert_str_eq(err.message, "a.yaml:3:7: no key");
    ck_assert_str_eq(error_code_name(err.code), "damaged");
    error_set(&err, ERROR_USAGE, "while reading: %s", err.message);
    ck_assert_str_eq(err.message, "while reading: a.yaml:3:7: no key");

    char path[4000] = {0};
    memset(path, 'p', sizeof path - 1);
    error_at(&err, 9, "the cause");
    error_in_file(&err, path);
    ck_assert(starts_with_nocase(err.message, "...p"));
    ck_assert(ends_with_nocase(err.message, "p: byte 9: the cause"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, trimming_takes_every_kind_of_space);
    tcase_add_test(tests, words_match_in_any_case);
    tcase_add_test(tests, patterns_match_the_whole_text);
    tcase_add_test(tests, paths_come_apart);
    tcase_add_test(tests, every_character_survives_utf8);
    tcase_add_loop_test(tests, text_is_read_as_people_save_it, 0, COUNT_OF(saved));
    tcase_add_test(tests, broken_utf16_and_binary_data_are_not_text);
    tcase_add_test(tests, errors_name_the_file_once_and_keep_the_cause);
}
