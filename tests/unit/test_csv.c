/* Tables as programs write them and as spreadsheets save them. */
#include "io/csv.h"
#include "tests/support/suite.h"

#include <string.h>

static bool has_a_and_b(const struct csv *csv)
{
    return csv_column(csv, "a") >= 0 && csv_column(csv, "long_b") >= 0;
}

static bool open_table(struct csv *csv, const void *bytes, size_t size, struct error *err)
{
    return csv_open(csv, &(struct input){"t.csv", bytes, size}, has_a_and_b, "a and long_b", err);
}

/* The sum of column a and twice column long_b. */
static bool total_of(const void *bytes, size_t size, double *total, struct error *err)
{
    struct csv csv;
    *total = 0;
    bool read = open_table(&csv, bytes, size, err);
    while (read && csv_next(&csv, err)) {
        double a = 0, b = 0;
        read = csv_number(&csv, csv_column(&csv, "a"), &a, err) &&
               csv_number(&csv, csv_column(&csv, "long_b"), &b, err);
        *total += a + 2 * b;
    }
    csv_close(&csv);
    return read && err->code == ERROR_NONE;
}

static const char *const spellings[] = {
    "a,long_b\n1234.5,-2\n3,0.25\n",
    "a,long_b\r\n1234.5,-2\r\n3,0.25",
    "a,long_b\r1234.5,-2\r3,0.25\r\x1A",
    "\xEF\xBB\xBF"
    "Long B,A\n-2,1234.5\n.25,3\n",
    "a;long-b\n1234,5;-2\n3;0,25\n",
    "a;long_b\n1.234,5;\xE2\x88\x92"
    "2\n3;0,25\n",
    "a\tlong_b\n1\xC2\xA0"
    "234,5\t-2\n3\t0,25\n",
    "a|long_b\n1'234.5|-2\n3|2.5E-1\n",
    "\"a\",\"long_b\"\n\"1,234.5\",\"-2\"\n\"3\",\"0.25\"\n",
    "a,long_b\n\"1234,5\",-2\n3,\"0,25\"\n",
    "Runs, 2024\n\n,,\n a , long_b ,\n 1234.5 , -2 ,,\n,,\n# a remark\n+3,0.25,\n\n",
    "a,note,long_b\n1234.5,\"two\nlines, \"\"quoted\"\"\",-2\na,note,long_b\n3,caf\xE9,0.25\n",
};

START_TEST(every_spelling_gives_the_same_numbers)
{
    struct error err = {0};
    double total = 0;
    ck_assert_msg(total_of(spellings[_i], strlen(spellings[_i]), &total, &err), "%s", err.message);
    ck_assert(total == 1234);
}
END_TEST

/* In either byte order, with and without a mark. */
START_TEST(utf16_is_read)
{
    const size_t low = (size_t)_i % 2;
    const size_t skipped = _i >= 2 ? 2 : 0;
    uint8_t bytes[128] = {0};
    bytes[low] = 0xFF;
    bytes[1 - low] = 0xFE;
    size_t size = 2;
    for (const char *at = spellings[0]; *at; at++, size += 2)
        bytes[size + low] = (uint8_t)*at;
    struct error err = {0};
    double total = 0;
    ck_assert(total_of(bytes + skipped, size - skipped, &total, &err) && total == 1234);
    ck_assert(!total_of(bytes + skipped, size - skipped - 1, &total, &err));
    ck_assert_ptr_nonnull(strstr(err.message, "the UTF-16 text is cut or damaged"));
}
END_TEST

START_TEST(a_later_number_settles_the_decimal_mark)
{
    static const char grouped[] = "a;long_b\n1.234;0\n0;0,5\n";
    static const char decimal[] = "a;long_b\n1.250;0\n0;0.5\n";
    struct error err = {0};
    double total = 0;
    ck_assert(total_of(grouped, strlen(grouped), &total, &err) && total == 1235);
    ck_assert(total_of(decimal, strlen(decimal), &total, &err) && total == 2.25);
}
END_TEST

static const char *const faults[][2] = {
    {"", "1:1: no header row with a and long_b"},
    {"# remark\na,c\n1,2\n", "2:1: no header row with a and long_b"},
    {"a,long_b\n1,\"2\n3,4\n", "2:3: this quotation mark is never closed"},
    {"a,long_b\r\n1,5,2\r\n", "2:5: this row has 3 cells, but the header has 2 (a decimal comma"},
    {"a,long_b\n1,\n", "2:3: long_b: the value is missing"},
    {"a,long_b\n1,2x\n", "2:3: long_b: '2x' is not a number"},
    {"a,long_b\n1,inf\n", "2:3: long_b: 'inf' is not a number"},
    {"a,long_b\n1,\"1,234\"\n", "2:3: long_b: '1,234' could have a decimal comma or grouped"},
    {"a;long_b\n1,5;2.5\n", "2:5: long_b: '2.5' has another decimal mark than the rest"},
};

START_TEST(faults_have_a_place)
{
    struct error err = {0};
    double total = 0;
    ck_assert(!total_of(faults[_i][0], strlen(faults[_i][0]), &total, &err));
    ck_assert_msg(strstr(err.message, faults[_i][1]) == err.message, "%s", err.message);
}
END_TEST

START_TEST(keys_survive_a_spreadsheet)
{
    static const char text[] =
        "# first line;;\n\"# name: a;\"\"b\"\"\";;\n#rate:100\na;long_b;A\n7;7,5\n";
    struct csv csv;
    struct error err = {0};
    ck_assert(open_table(&csv, text, strlen(text), &err));
    ck_assert_uint_eq(csv.keys.count, 3);
    const struct csv_key *keys = csv.keys.items;
    ck_assert(strcmp(keys[0].name, "first line") == 0 && !*keys[0].value);
    ck_assert_str_eq(keys[1].value, "a;\"b\"");
    ck_assert(strcmp(keys[2].value, "100") == 0 && keys[2].line == 3 && keys[2].column == 7);

    int32_t column = 0;
    ck_assert(!csv_unique_column(&csv, "a", &column, &err));
    ck_assert_str_eq(err.message, "4:10: there are two columns named 'a'");
    int64_t number = 0;
    ck_assert(csv_next(&csv, &err) && csv_integer(&csv, 0, 0, 7, &number, &err) && number == 7);
    ck_assert(!csv_integer(&csv, 0, 0, 6, &number, &err) &&
              !csv_integer(&csv, 1, 0, 9, &number, &err));
    ck_assert_str_eq(csv_text(&csv, 2), "");
    csv_close(&csv);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_spelling_gives_the_same_numbers, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, utf16_is_read, 0, 4);
    tcase_add_test(tests, a_later_number_settles_the_decimal_mark);
    tcase_add_loop_test(tests, faults_have_a_place, 0, COUNT_OF(faults));
    tcase_add_test(tests, keys_survive_a_spreadsheet);
}
