#include "rank/saved_results.h"
#include "tests/support/suite.h"

#include <string.h>

static const char line[] =
    "{\"kind\": \"run\", \"schema\": 1, \"file\": \"a\\\"}.replay\", \"run\": 1, \"map\": \"m\", "
    "\"tick_interval\": 0.01, \"claimed_time\": 4.5, \"time\": 4.5, \"exact_time\": 4.25, "
    "\"settings\": {\"game\": {\"value\": \"css\", \"source\": \"default\"}, "
    "\"trigger\": {\"value\": \"center\", \"source\": \"fitted\"}, "
    "\"start\": {\"value\": \"leave\", \"source\": \"format\"}}, \"verdict\": \"review\", "
    "\"findings\": [{\"code\": \"pause\", \"severity\": \"warning\", \"message\": \"\\\\\"}]}\n";

struct counts {
    size_t sound, unreadable;
};

static bool take(void *context, const struct result *result)
{
    struct counts *counts = context;
    if (result->verdict == VERDICT_UNREADABLE) {
        ck_assert_msg(strncmp(result->error_message, "saved:", 6) == 0 &&
                          strchr("1234", result->error_message[6]),
                      "%s", result->error_message);
        counts->unreadable++;
    }
    counts->sound += strcmp(result->file, "a\"}.replay") == 0 && result->run.exact_time == 4.25 &&
                     result->settings[SETTING_TRIGGER].value == TRIGGER_CENTER &&
                     result->findings.count == 1 && result->findings.items->code == FINDING_PAUSE;
    return true;
}

/* Reads the text, and a sound line after it. */
static struct counts read_before_line(const char *text, size_t size)
{
    struct buffer content = {0};
    buffer_add(&content, text, size);
    buffer_char(&content, '\n');
    buffer_string(&content, line);
    struct counts counts = {0};
    struct error err;
    struct stream *stream = stream_over(content.bytes, content.size);
    ck_assert(stream_peek(stream, &err));
    saved_results_read(&(struct saved_reader){NULL, take, &counts}, "saved", stream);
    stream_close(stream);
    buffer_free(&content);
    return counts;
}

START_TEST(a_line_cut_anywhere_is_reported_and_costs_no_other)
{
    const size_t whole_size = strlen(line) - 1;
    for (size_t size = 1; size <= whole_size; size++) {
        const struct counts counts = read_before_line(line, size);
        ck_assert_uint_eq(counts.unreadable, size < whole_size);
        ck_assert_uint_eq(counts.sound, 1 + (size == whole_size));
    }
}
END_TEST

START_TEST(no_changed_byte_costs_the_next_line)
{
    static const char bytes[] = "{}[]\"\\,9-e\xFF";
    for (size_t at = 0; at < strlen(line); at++) {
        for (size_t i = 0; i < sizeof bytes; i++) {
            char changed[sizeof line];
            memcpy(changed, line, sizeof line);
            changed[at] = bytes[i];
            ck_assert_uint_ge(read_before_line(changed, strlen(line)).sound, 1);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_line_cut_anywhere_is_reported_and_costs_no_other);
    tcase_add_test(tests, no_changed_byte_costs_the_next_line);
}
