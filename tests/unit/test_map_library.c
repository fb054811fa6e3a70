/* Looking maps up by name, across threads and within a bound on memory. */
#include "formats/zone/map_library.h"
#include "platform/thread.h"
#include "tests/support/example_map.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAPS = 6 };

static char folder[32];
static struct arena arena;
static struct map_library *library;
static struct world_lookup maps;

static const char *path_of(size_t number)
{
    return arena_format(&arena, "%s/m%zu.bsp", folder, number);
}

/* Map N has N + 1 tiles to a side, and the last one is cut short. */
static void set_up(void)
{
    ck_assert_ptr_nonnull(mkdtemp(strcpy(folder, "test-maps-XXXXXX")));
    for (size_t i = 0; i <= MAPS; i++) {
        struct buffer bytes = {0};
        write_example_map(&bytes, (struct example_map){.tiles = i + 1});
        FILE *file = fopen(path_of(i), "wb");
        ck_assert(file && fwrite(bytes.bytes, i < MAPS ? bytes.size : 100, 1, file) == 1);
        fclose(file);
        buffer_free(&bytes);
    }
}

static void tear_down(void)
{
    map_library_close(library);
    for (size_t i = 0; i <= MAPS; i++)
        remove(path_of(i));
    remove(folder);
    arena_free(&arena);
}

static void open_library(size_t kept_bytes)
{
    struct error err = {0};
    library = map_library_new(kept_bytes);
    ck_assert(map_library_add(library, folder, &err));
    maps = map_library_lookup(library);
}

static void use_map(size_t number)
{
    char name[32];
    struct error err = {0};
    snprintf(name, sizeof name, "workshop/12/M%zu", number);
    const struct world *world = maps.take(maps.context, name, &err);
    if (!world || world->solids.brushes.count != (number + 1) * (number + 1))
        abort();
    maps.release(maps.context, world);
}

static void *use_every_map(void *unused)
{
    for (size_t i = 0; i < 20 * MAPS; i++)
        use_map(i % MAPS);
    return unused;
}

START_TEST(threads_share_one_reading_of_each_map)
{
    open_library(MAP_LIBRARY_KEPT_BYTES);
    ck_assert_uint_eq(map_library_reads(library), 0);
    run_on_threads(4, use_every_map, NULL);
    ck_assert_uint_eq(map_library_reads(library), MAPS);
}
END_TEST

START_TEST(with_no_room_only_the_latest_map_is_kept)
{
    open_library(0);
    use_map(0);
    use_map(0);
    ck_assert_uint_eq(map_library_reads(library), 1);
    use_map(1);
    use_map(0);
    ck_assert_uint_eq(map_library_reads(library), 3);
    run_on_threads(4, use_every_map, NULL);
}
END_TEST

START_TEST(a_map_in_use_is_never_dropped)
{
    struct error err = {0};
    open_library(0);
    const struct world *held = maps.take(maps.context, "m2", &err);
    use_every_map(NULL);
    ck_assert_uint_eq(held->solids.brushes.count, 9);
    maps.release(maps.context, held);
}
END_TEST

START_TEST(a_damaged_map_is_read_once_and_a_missing_one_is_no_error)
{
    struct error err = {0};
    size_t cursor = 0;
    open_library(0);
    for (size_t i = 0; i < 2; i++) {
        ck_assert_ptr_null(maps.take(maps.context, "m6", &err));
        ck_assert_int_eq(err.code, ERROR_DAMAGED);
    }
    ck_assert_str_eq(
        err.message,
        arena_format(&arena, "%s: byte 100: the map's header is cut short", path_of(MAPS)));
    ck_assert_uint_eq(map_library_reads(library), 1);
    ck_assert_str_eq(map_library_next_failure(library, &cursor), err.message);
    ck_assert_ptr_null(map_library_next_failure(library, &cursor));
    ck_assert(!maps.take(maps.context, "m7", &err) && err.code == ERROR_NONE);
    ck_assert(!maps.take(maps.context, NULL, &err) && err.code == ERROR_NONE);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, threads_share_one_reading_of_each_map);
    tcase_add_test(tests, with_no_room_only_the_latest_map_is_kept);
    tcase_add_test(tests, a_map_in_use_is_never_dropped);
    tcase_add_test(tests, a_damaged_map_is_read_once_and_a_missing_one_is_no_error);
}
