#include "match/timing_cache.h"
#include "output/html/markup.h"
#include "output/html/sketch.h"
#include "tests/support/suite.h"

START_TEST(text_is_escaped_and_numbers_are_plain)
{
    struct buffer out = {0};
    html(&out, "<p>%s %d %zu %.2f%%</p>", "<a href='ftp://x'>", -3, (size_t)7, 0.5);
    ck_assert_str_eq(buffer_text(&out), "<p>&lt;a href=&#39;ftp&#58;//x&#39;&gt; -3 7 0.50%</p>");
    buffer_free(&out);
}
END_TEST

START_TEST(long_text_is_cut_between_characters)
{
    static const char *const brushes[][2] = {{"\"", "&quot;"}, {"\xE2\x82\xAC", "\xE2\x82\xAC"}};
    struct buffer text = {0};
    struct buffer out = {0};
    struct buffer expected = {0};
    buffer_repeat(&text, brushes[_i][0], HTML_MAX_TEXT_BYTES);
    html(&out, "%s", buffer_text(&text));
    buffer_repeat(&expected, brushes[_i][1], HTML_MAX_TEXT_BYTES / strlen(brushes[_i][1]));
    buffer_string(&expected, "&hellip;");
    ck_assert_str_eq(buffer_text(&out), buffer_text(&expected));
    buffer_free(&text);
    buffer_free(&out);
    buffer_free(&expected);
}
END_TEST

START_TEST(thinning_keeps_peaks_teleports_and_findings)
{
    enum { FRAMES = 200000, FASTEST = 12345, SLOWEST = 23456, HIGHEST = 34567 };
    enum { TELEPORT = 45678, FINDING = 56789 };
    struct capture capture = {0};
    struct recording *rec = capture_add_recording(&capture);
    struct error err;
    rec->interval_seconds = 0.01;
    float x = 0;
    for (size_t i = 0; i < FRAMES; i++) {
        x += (float)(2 + 9 * (i == FASTEST) - (i == SLOWEST) + 500 * (i == TELEPORT));
        const struct frame frame = {.x = x, .z = i == HIGHEST ? 9 : 0};
        if (!recording_add(rec, &frame, &err))
            ck_abort_msg("%s", err.message);
    }
    struct arena *arena = &capture.arena;
    const struct frame_index frames = frame_index_build(rec, arena);
    struct result result = {0};
    LIST_ADD(arena, &result.findings)->frame = FINDING;
    const struct run_context context = {
        .scratch = arena,
        .match = {.timings = &(struct timing_cache){.frames = &frames},
                  .frames = &frames,
                  .span = {1, FRAMES}},
        .result = &result};
    const struct sketch sketch = sketch_of(&context, arena);
    ck_assert_uint_lt(sketch.samples.count, FRAMES / 50);
    ck_assert_double_eq_tol(sketch_find(&sketch, FASTEST)->speed, 1100, 1e-6);
    ck_assert_double_eq_tol(sketch_find(&sketch, SLOWEST)->speed, 100, 1e-6);
    ck_assert_double_eq(sketch_find(&sketch, HIGHEST)->position.z, 9);
    ck_assert(sketch_find(&sketch, TELEPORT)->begins);
    ck_assert(!sketch_find(&sketch, TELEPORT - 1)->begins);
    ck_assert_ptr_nonnull(sketch_find(&sketch, FINDING));
    ck_assert_ptr_null(sketch_find(&sketch, FINDING + 1));
    ck_assert_ptr_nonnull(sketch_find(&sketch, FRAMES - 1));
    capture_free(&capture);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, text_is_escaped_and_numbers_are_plain);
    tcase_add_loop_test(tests, long_text_is_cut_between_characters, 0, 2);
    tcase_add_test(tests, thinning_keeps_peaks_teleports_and_findings);
}
