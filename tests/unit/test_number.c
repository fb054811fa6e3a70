#include "base/cursor.h"
#include "base/number.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

START_TEST(numbers_are_read_as_the_c_library_reads_them)
{
    uint64_t seed = 1;
    for (size_t i = 0; i < 20000; i++) {
        char text[64];
        snprintf(text, sizeof text, i % 8 ? "%.*f" : "%+.*e", (int)random_below(&seed, 18),
                 random_between(&seed, -1, 1) * pow(10, (double)random_below(&seed, 12)));
        double value = 0;
        if (!parse_real(text, &value) || value != strtod(text, NULL))
            ck_abort_msg("%s was read as %.17g", text, value);
    }
    double value = 0;
    ck_assert(parse_number("12.5x", 4, &value) && value == 12.5);
    ck_assert(parse_real("-.5", &value) && value == -0.5);
    ck_assert(parse_real("5.", &value) && value == 5);
}
END_TEST

START_TEST(what_is_not_a_finite_decimal_is_refused)
{
    static const char *const texts[] = {"",   "-",   ".",    "+",     "--1",  "1.2.3", "1e", " 1",
                                        "1 ", "nan", "-inf", "1e999", "0x10", "1,5",   "1-"};
    double value = 0;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        ck_assert_msg(!parse_real(texts[i], &value), "'%s' was read", texts[i]);
    ck_assert(!parse_number("1\0", 2, &value));
}
END_TEST

START_TEST(a_refusal_leaves_the_results_alone)
{
    double real = 7;
    double last_digit = 7;
    int64_t integer = 7;
    ck_assert(!parse_real("1.2.3", &real) && !parse_real("1e999", &real) &&
              !parse_real(".", &real));
    ck_assert(!parse_duration("1:02.5s", &real, &last_digit));
    ck_assert(!parse_integer("4", 0, 3, &integer));
    ck_assert(real == 7 && last_digit == 7 && integer == 7);
}
END_TEST

START_TEST(the_last_digit_follows_the_mark_and_the_exponent)
{
    ck_assert_double_eq(written_digit("12", '.'), 1);
    ck_assert_double_eq_tol(written_digit("1.234,50", ','), 0.01, 1e-15);
    ck_assert_double_eq_tol(written_digit("1.250E+01", '.'), 0.01, 1e-15);
    ck_assert_double_eq_tol(written_digit("5e-3", '.'), 0.001, 1e-15);
}
END_TEST

START_TEST(integers_are_whole_and_in_range)
{
    int64_t value = 0;
    ck_assert(parse_integer("3.0", 0, 3, &value) && value == 3);
    ck_assert(parse_integer("-2e3", -2000, 0, &value) && value == -2000);
    ck_assert(!parse_integer("3.5", 0, 9, &value));
    ck_assert(!parse_integer("4", 0, 3, &value));
    ck_assert(!parse_integer("-1", 0, 3, &value));
    ck_assert(!parse_integer("9007199254740993", 0, INT64_MAX, &value));
    ck_assert(!parse_integer("1e300", INT64_MIN, INT64_MAX, &value));
}
END_TEST

START_TEST(narrow_integers_booleans_and_hashes)
{
    int32_t number = 7;
    ck_assert(!parse_int32("2147483648", 0, INT32_MAX, &number) && number == 7);
    ck_assert(parse_int32("2147483647", 0, INT32_MAX, &number) && number == INT32_MAX);
    bool flag = false;
    ck_assert(parse_boolean("Yes", &flag) && flag);
    ck_assert(!parse_boolean("maybe", &flag) && flag);
    ck_assert(parse_boolean("off", &flag) && !flag);
    ck_assert(is_hex("09aF", 4) && !is_hex("09a", 4) && !is_hex("09aF0", 4) && !is_hex("09aFg", 4));
}
END_TEST

START_TEST(durations_keep_their_precision)
{
    static const struct {
        const char *text;
        double seconds, last_digit;
    } rows[] = {{"75", 75, 1},
                {"9.829", 9.829, 0.001},
                {"1:02,50", 62.5, 0.01},
                {"90:00", 5400, 1},
                {"1:02:03.4", 3723.4, 0.1}};
    double seconds = 0, last_digit = 0;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        ck_assert(parse_duration(rows[i].text, &seconds, &last_digit));
        ck_assert_double_eq_tol(seconds, rows[i].seconds, 1e-12);
        ck_assert_double_eq(last_digit, rows[i].last_digit);
    }
    static const char *const wrong[] = {"", "1:", ":1", "1:60", "1:2:3:4", "-1", "1.5:00", "1s"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_msg(!parse_duration(wrong[i], &seconds, &last_digit), "'%s' was read", wrong[i]);
}
END_TEST

START_TEST(numbers_are_written_as_promised)
{
    const struct {
        struct digits got;
        const char *wanted;
    } rows[] = {
        {whole(0), "0"},
        {whole(INT64_MIN), "-9223372036854775808"},
        {fixed(9.8292564, 6), "9.829256"},
        {fixed(-0.05, 3), "-0.050"},
        {fixed(-1e-9, 6), "0.000000"},
        {fixed(0.9999996, 6), "1.000000"},
        {fixed(41.7, 0), "42"},
        {fixed(1e300, 6), "1e+300"},
        {trimmed(100, 3), "100"},
        {trimmed(100, 0), "100"},
        {trimmed(0.25, 6), "0.25"},
        {trimmed(1.5e300, 6), "1.5e+300"},
        {shortest(0.015), "0.015"},
        {shortest(0.1 + 0.2), "0.30000000000000004"},
        {shortest_float(0.015f), "0.015"},
        {shortest_float(1e-12f), "1e-12"},
        {shortest_float(3e20f), "3e+20"},
        {clock_time(9.829256, 6), "0:09.829256"},
        {clock_time(59.9999, 3), "1:00.000"},
        {clock_time(3599.9999, 2), "1:00:00.00"},
        {clock_time(-61, 0), "-1:01"},
        {clock_time(-1e-9, 1), "0:00.0"},
        {clock_time(1e9, 1), "1000000000.0"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        ck_assert_str_eq(rows[i].got.text, rows[i].wanted);
}
END_TEST

START_TEST(every_float_reads_back_the_same)
{
    uint64_t seed = 2;
    for (size_t i = 0; i < 20000; i++) {
        const float value = i % 2 ? float_from_bits((uint32_t)random_next(&seed))
                                  : (float)random_between(&seed, -16384, 16384);
        double back = 0;
        if (isfinite(value) &&
            (!parse_real(shortest_float(value).text, &back) || (float)back != value))
            ck_abort_msg("%.9g was written as %s", value, shortest_float(value).text);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, numbers_are_read_as_the_c_library_reads_them);
    tcase_add_test(tests, what_is_not_a_finite_decimal_is_refused);
    tcase_add_test(tests, a_refusal_leaves_the_results_alone);
    tcase_add_test(tests, the_last_digit_follows_the_mark_and_the_exponent);
    tcase_add_test(tests, integers_are_whole_and_in_range);
    tcase_add_test(tests, narrow_integers_booleans_and_hashes);
    tcase_add_test(tests, durations_keep_their_precision);
    tcase_add_test(tests, numbers_are_written_as_promised);
    tcase_add_test(tests, every_float_reads_back_the_same);
}
