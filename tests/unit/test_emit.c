#include "output/emit.h"
#include "output/escape.h"
#include "output/screen.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

#include <jansson.h>
#include <string.h>

static struct buffer out;

static void tear_down(void)
{
    buffer_free(&out);
}

static void expect(const char *wanted)
{
    ck_assert_str_eq(buffer_text(&out), wanted);
    out.size = 0;
}

static void describe(struct emitter *e, bool known)
{
    emit_record(e, "run", 1);
    emit_object(e, "player", known);
    emit_string(e, "name", "=a,b");
    emit_count(e, "entity", -1);
    emit_end(e);
    emit_seconds(e, "time", known ? -1.5 : NAN);
    emit_point(e, "at", (struct vec3){known ? 1 : NAN, -2.25, 0});
    emit_list(e, "splits", "time");
    for (size_t i = 0; known && i < 2; i++) {
        emit_object(e, NULL, true);
        emit_bool(e, "reached", i > 0);
        emit_exact(e, "time", i > 0 ? 0.015 : NAN);
        emit_end(e);
    }
    emit_end(e);
    emit_end(e);
}

#define FULL                                                                                       \
    "{\"kind\": \"run\", \"schema\": 1, \"player\": {\"name\": \"=a,b\", \"entity\": null}, "      \
    "\"time\": -1.500000, \"at\": [1, -2.25, 0], \"splits\": [{\"reached\": false, \"time\": "     \
    "null}, {\"reached\": true, \"time\": 0.015}]}"
#define BARE                                                                                       \
    "{\"kind\": \"run\", \"schema\": 1, \"player\": null, \"time\": null, \"at\": null, "          \
    "\"splits\": []}"

static const struct {
    enum output_format format;
    const char *none, *two;
} views[] = {
    {FORMAT_JSON, "[]\n", "[\n" BARE ",\n" FULL "\n]\n"},
    {FORMAT_JSONL, "", BARE "\n" FULL "\n"},
    {FORMAT_CSV, "",
     "kind,schema,player_name,player_entity,time,at_x,at_y,at_z,splits\n"
     "run,1,,,,,,,\n"
     "run,1,\"'=a,b\",,-1.500000,1,-2.25,0,|0.015\n"},
};

START_TEST(one_description_gives_every_view)
{
    struct emitter e;
    emit_start(&e, views[_i].format, &out);
    emit_finish(&e);
    expect(views[_i].none);
    emit_start(&e, views[_i].format, &out);
    describe(&e, false);
    describe(&e, true);
    emit_finish(&e);
    expect(views[_i].two);
}
END_TEST

START_TEST(a_list_is_one_safe_cell)
{
    struct emitter e;
    emit_start(&e, FORMAT_CSV, &out);
    emit_record(&e, "run", 1);
    for (size_t i = 0; i < 2; i++) {
        emit_list(&e, i ? "b" : "a", NULL);
        emit_string(&e, NULL, "@x");
        emit_string(&e, NULL, NULL);
        emit_string(&e, NULL, i ? "\"" : "y");
        emit_end(&e);
    }
    emit_end(&e);
    emit_finish(&e);
    expect("kind,schema,a,b\nrun,1,'@x||y,\"'@x||\"\"\"\n");
}
END_TEST

static void for_terminal(struct buffer *to, const char *text)
{
    escape_terminal(to, text);
}

static const struct {
    void (*escape)(struct buffer *, const char *);
    const char *text, *wanted;
} escapes[] = {
    {escape_json, "a\"\\\n\u00E9\xFF", "\"a\\\"\\\\\\u000a\u00E9\uFFFD\""},
    {escape_json, "\u2028\x7F", "\"\\u2028\\u007f\""},
    {escape_csv, "", ""},
    {escape_csv, "a-b\r\nc", "a-b  c"},
    {escape_csv, "a;\"b\"", "\"a;\"\"b\"\"\""},
    {escape_csv, "\t =1+1", "'  =1+1"},
    {escape_csv, "-1", "'-1"},
    {escape_csv, "+1", "'+1"},
    {escape_html, "<a b='c'>\"&\1", "&lt;a b=&#39;c&#39;&gt;&quot;&amp;\uFFFD"},
    {for_terminal, "\033[2J\xC2\x9B\n\xE2\x82", "\uFFFD[2J\uFFFD \uFFFD\uFFFD"},
    {for_terminal, "\u200F\u061C", "\uFFFD\uFFFD"},
};

START_TEST(text_stays_text)
{
    escapes[_i].escape(&out, escapes[_i].text);
    expect(escapes[_i].wanted);
}
END_TEST

START_TEST(any_bytes_give_valid_json)
{
    uint64_t seed = 1;
    for (size_t i = 0; i < 2000; i++) {
        char text[24] = {0};
        for (size_t k = 0; k + 1 < sizeof text; k++)
            text[k] = (char)(1 + random_below(&seed, i % 2 ? 127 : 255));
        out.size = 0;
        escape_json(&out, text);
        json_t *back = json_loads(buffer_text(&out), JSON_DECODE_ANY, NULL);
        ck_assert(back && (i % 2 == 0 || strcmp(json_string_value(back), text) == 0));
        json_decref(back);
    }
}
END_TEST

START_TEST(columns_count_characters_and_not_colours)
{
    struct screen screen = {.out = &out, .color = true};
    screen_text(&screen, TONE_BAD, "\u65E5e\u0301");
    screen_tab(&screen, 5);
    screen_format(&screen, TONE_PLAIN, "%d\n", 7);
    screen_right(&screen, TONE_PLAIN, 12, "1.5");
    screen_tab(&screen, 4);
    screen.color = false;
    screen_text(&screen, TONE_GOOD, "ok");
    screen_line(&screen);
    expect("\033[1;31m\u65E5e\u0301\033[0m  7   1.5 ok\n");
}
END_TEST

START_TEST(paragraphs_wrap_under_their_first_word)
{
    struct screen screen = {.out = &out};
    struct buffer text = {0}, wanted = {0};
    buffer_format(&text, "%045d %046d x %0100d y", 0, 0, 0);
    buffer_format(&wanted, "    %045d %046d\n    x\n    %0100d\n    y\n", 0, 0, 0);
    screen_tab(&screen, 4);
    screen_paragraph(&screen, TONE_PLAIN, buffer_text(&text));
    expect(buffer_text(&wanted));
    buffer_free(&text);
    buffer_free(&wanted);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, one_description_gives_every_view, 0, COUNT_OF(views));
    tcase_add_test(tests, a_list_is_one_safe_cell);
    tcase_add_loop_test(tests, text_stays_text, 0, COUNT_OF(escapes));
    tcase_add_test(tests, any_bytes_give_valid_json);
    tcase_add_test(tests, columns_count_characters_and_not_colours);
    tcase_add_test(tests, paragraphs_wrap_under_their_first_word);
}
