#include "base/buffer.h"
#include "base/cursor.h"
#include "base/digest.h"
#include "base/lookup.h"
#include "base/number.h"
#include "platform/thread.h"
#include "tests/support/suite.h"

#include <stdalign.h>
#include <stdlib.h>

START_TEST(an_arena_gives_zeroed_aligned_separate_objects)
{
    static const size_t sizes[] = {3 << 20, 0, 1, 17, 8192, 100000, 5};
    struct arena arena = {0};
    for (size_t round = 0; round < 3; round++) {
        uint8_t *objects[COUNT_OF(sizes)];
        for (size_t i = round; i < COUNT_OF(sizes); i++) {
            objects[i] = arena_new(&arena, sizes[i], 1);
            ck_assert_uint_eq((uintptr_t)objects[i] % alignof(max_align_t), 0);
            ck_assert(sizes[i] == 0 || (objects[i][0] == 0 && objects[i][sizes[i] - 1] == 0));
            memset(objects[i], (int)i + 1, sizes[i]);
        }
        for (size_t i = 2; i < COUNT_OF(sizes); i++)
            ck_assert(objects[i][0] == i + 1 && objects[i][sizes[i] - 1] == i + 1);
        arena_reset(&arena);
    }
    arena_free(&arena);
}
END_TEST

START_TEST(formatted_text_may_have_any_length)
{
    struct arena arena = {0};
    struct buffer buffer = {0};
    for (int width = 1; width < 600; width++) {
        buffer.size = 0;
        buffer_repeat(&buffer, "<>", 2);
        buffer_format(&buffer, "%*d", width, 7);
        ck_assert_uint_eq(buffer.size, 4 + (size_t)width);
        ck_assert_uint_eq(buffer.bytes[buffer.size - 1], '7');
        ck_assert_str_eq(buffer_text(&buffer), arena_format(&arena, "<><>%*d", width, 7));
    }
    ck_assert_ptr_null(arena_string(&arena, NULL));
    ck_assert(!buffer_reserve(&buffer, SIZE_MAX));
    buffer_free(&buffer);
    arena_free(&arena);
}
END_TEST

START_TEST(an_impossible_size_ends_the_program)
{
    free(memory_new(SIZE_MAX / 4 + 2, 4));
}
END_TEST

static int compare_sizes(const void *a, const void *b)
{
    return COMPARE(*(const size_t *)a, *(const size_t *)b);
}

START_TEST(lists_grow_in_an_arena_or_on_the_heap)
{
    struct arena arena = {0};
    struct arena *home = _i ? &arena : NULL;
    LIST(size_t) list = {0};
    LIST_SORT(&list, compare_sizes);
    for (size_t i = 1000; i-- > 0;)
        *LIST_ADD(home, &list) += i;
    LIST_SORT(&list, compare_sizes);
    for (size_t i = 0; i < 1000; i++)
        ck_assert_uint_eq(list.items[i], i);
    if (!home)
        free(list.items);
    arena_free(&arena);
}
END_TEST

START_TEST(a_lookup_numbers_keys_in_order)
{
    struct lookup table = {.any_case = _i};
    size_t number = 0;
    ck_assert(!lookup_find(&table, "0", &number));
    for (size_t i = 0; i < 1000; i++)
        ck_assert(lookup_add(&table, whole((int64_t)i).text, &number) && number == i);
    for (size_t i = 0; i < 1000; i++)
        ck_assert(lookup_find(&table, whole((int64_t)i).text, &number) && number == i);
    ck_assert(!lookup_find(&table, "Map", &number));
    ck_assert(lookup_add(&table, "Map", &number));
    ck_assert_int_eq(lookup_add(&table, "mAP", &number), !table.any_case);
    ck_assert_uint_eq(number, table.any_case ? 1000 : 1001);
    lookup_free(&table);
}
END_TEST

START_TEST(a_cursor_reads_both_byte_orders)
{
    static const uint8_t bytes[] = {1,    2, 3, 0xFE, 0xFF, 0xFF, 0xFF, 0, 0, 0xC0, 0x3F,
                                    0xC0, 4, 0, 0,    0,    0,    0,    0, 2, 3};
    struct cursor in = cursor_over(bytes, sizeof bytes);
    ck_assert_uint_eq(cursor_u8(&in), 1);
    ck_assert_uint_eq(cursor_u16(&in), 0x302);
    ck_assert_int_eq(cursor_i32(&in), -2);
    ck_assert_float_eq(cursor_f32(&in), 1.5f);
    in.big_endian = true;
    ck_assert_double_eq(cursor_f64(&in), -2.5);
    ck_assert_uint_eq(cursor_u16(&in), 0x203);
    ck_assert(!in.overrun && cursor_left(&in) == 0);
    ck_assert(load_u16(bytes + 1) == 0x302 && load_f32(bytes + 7) == 1.5f);
}
END_TEST

START_TEST(a_cursor_remembers_where_it_overran)
{
    struct arena arena = {0};
    struct cursor in = cursor_over((const uint8_t *)"map\0ab\0xcut", 11);
    ck_assert_str_eq(cursor_cstr(&in, &arena), "map");
    ck_assert_str_eq(cursor_text(&in, 4, &arena), "ab");
    ck_assert_str_eq(cursor_cstr(&in, &arena), "");
    ck_assert_uint_eq(cursor_u8(&in), 0);
    ck_assert(in.overrun && in.offset == 8 && cursor_left(&in) == 0);
    in = cursor_over((const uint8_t *)"ab", 2);
    ck_assert(cursor_take(&in, 1) && !cursor_take(&in, SIZE_MAX));
    arena_free(&arena);
}
END_TEST

START_TEST(digests_match_the_standard_vectors)
{
    const uint8_t *abc = (const uint8_t *)"abc";
    const struct digest sha1 = digest_sha1(abc, 3);
    const struct digest sha256 = digest_sha256(abc, 3);
    ck_assert_str_eq(sha1.hex, "a9993e364706816aba3e25717850c26c9cd0d89d");
    ck_assert_str_eq(sha256.hex,
                     "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}
END_TEST

enum { THREADS = 4 };

struct meeting {
    struct lock lock;
    size_t arrived, left;
};

static void *meet(void *context)
{
    struct meeting *meeting = context;
    lock_take(&meeting->lock);
    meeting->arrived++;
    lock_wake(&meeting->lock);
    while (meeting->arrived < THREADS)
        lock_wait(&meeting->lock);
    meeting->left++;
    lock_release(&meeting->lock);
    return NULL;
}

START_TEST(threads_run_together_and_are_awaited)
{
    struct meeting meeting = {.arrived = 0};
    lock_init(&meeting.lock);
    run_on_threads(THREADS, meet, &meeting);
    lock_destroy(&meeting.lock);
    ck_assert_uint_eq(meeting.left, THREADS);
}
END_TEST

START_TEST(bisection_finds_the_first_that_is_not_before)
{
    static const int32_t values[] = {1, 3, 3, 3, 8};
    for (size_t count = 0; count <= COUNT_OF(values); count++)
        for (int32_t wanted = 0; wanted <= 9; wanted++) {
            size_t expected = 0;
            while (expected < count && values[expected] < wanted)
                expected++;
            size_t index = SIZE_MAX;
            BISECT(index, count, values[index] < wanted);
            ck_assert_uint_eq(index, expected);
        }
}
END_TEST

/* Orders by the first of an item's numbers alone. */
static int compare_first_number(const void *a, const void *b)
{
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* Each item is a key with many equals, and then its place before the sort, once or more. */
START_TEST(sorting_keeps_equal_items_in_order)
{
    const size_t width = (size_t)_i;
    uint32_t items[70 * 3];
    for (size_t count = 0; count <= 70; count++) {
        for (size_t i = 0; i < count * width; i++)
            items[i] = (uint32_t)(i % width == 0 ? i / width * 7 % 5 : i / width);
        sort_items(items, count, width * sizeof *items, compare_first_number);
        const uint32_t *item = items;
        for (size_t key = 0; key < 5; key++)
            for (size_t place = 0; place < count; place++)
                if (place * 7 % 5 == key) {
                    ck_assert(item[0] == key && item[1] == place && item[width - 1] == place);
                    item += width;
                }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, bisection_finds_the_first_that_is_not_before);
    tcase_add_test(tests, an_arena_gives_zeroed_aligned_separate_objects);
    tcase_add_test(tests, formatted_text_may_have_any_length);
    tcase_add_exit_test(tests, an_impossible_size_ends_the_program, 2);
    tcase_add_loop_test(tests, lists_grow_in_an_arena_or_on_the_heap, 0, 2);
    tcase_add_loop_test(tests, a_lookup_numbers_keys_in_order, 0, 2);
    tcase_add_loop_test(tests, sorting_keeps_equal_items_in_order, 2, 4);
    tcase_add_test(tests, a_cursor_reads_both_byte_orders);
    tcase_add_test(tests, a_cursor_remembers_where_it_overran);
    tcase_add_test(tests, digests_match_the_standard_vectors);
    tcase_add_test(tests, threads_run_together_and_are_awaited);
}
