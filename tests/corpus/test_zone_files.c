#include "base/limits.h"
#include "formats/zone/folder.h"
#include "formats/zone/library.h"
#include "tests/support/corpus.h"
#include "tests/support/suite.h"
#include "tests/support/zone_checks.h"

static struct arena arena;
static struct zone_file file;
static struct error err;

static void tear_down(void)
{
    arena_free(&arena);
    zone_file_free(&file);
}

static void load(const char *path)
{
    zone_file_free(&file);
    ck_assert_msg(zone_file_load(path, ZONES_EXPECTED, LIMIT_DEFAULT_FILE_BYTES, &file, &err), "%s",
                  err.message);
}

static const char *const folders[] = {"zones", "foreign-zones", "maps"};

START_TEST(every_file_is_read_and_imports_as_the_same_course)
{
    struct stored_files found = {0};
    ck_assert(zone_folder_list(corpus_path(folders[_i], &arena), false, &arena, &found, &err));
    ck_assert_uint_gt(found.files.count, 0);
    for (size_t i = 0; i < found.files.count; i++) {
        load(found.files.items[i].name);
        ck_assert_uint_gt(file.maps.items[0].course.zones.count, 0);
        check_yaml_round_trip(&file);
    }
}
END_TEST

/* Rows by type, counted without ticktrace. Each becomes a zone, a note or one of the
 * other types. */
static const struct {
    const char *path;
    size_t timing_rows, other_rows;
} counts[] = {
    {"foreign-zones/bhoptimer-mapzones.sql", 11277, 305},
    {"foreign-zones/bhoptimer-surf-mapzones.sql", 1078, 335},
    {"foreign-zones/surftimer-ck_zones.sql", 5509, 290},
    {"foreign-zones/influx/surf_beginner.ini", 8, 0},
    {"foreign-zones/momentum-a.zon", 6, 0},
};

START_TEST(no_row_is_lost)
{
    load(corpus_path(counts[_i].path, &arena));
    size_t timing_rows = file.notes.count;
    size_t other_rows = 0;
    for (size_t i = 0; i < file.maps.count; i++) {
        timing_rows += file.maps.items[i].course.zones.count + file.maps.items[i].notes.count;
        other_rows += file.maps.items[i].other_types;
    }
    ck_assert_uint_eq(timing_rows, counts[_i].timing_rows);
    ck_assert_uint_eq(other_rows, counts[_i].other_rows);
}
END_TEST

static const struct course *find(struct zone_library *library, const char *map)
{
    const struct course *course = zone_library_find(library, map, &err);
    ck_assert_msg(course, "%s", err.message);
    return course;
}

START_TEST(a_folder_of_mixed_formats_is_searched_by_map)
{
    const char *const paths[] = {corpus_path("foreign-zones", &arena), corpus_path("maps", &arena)};
    struct zone_library *library = zone_library_open(paths, 2, LIMIT_DEFAULT_FILE_BYTES, &err);
    ck_assert_str_eq(find(library, "SURF_AUTISM")->file,
                     corpus_path("foreign-zones/surftimer-ck_zones.sql", &arena));
    ck_assert_str_eq(find(library, "workshop/1/bhop_bfur")->file,
                     corpus_path("foreign-zones/bhoptimer-json/bhop_bfur.json", &arena));
    const struct course *map = find(library, "triggertests");
    const struct input bytes = corpus_file("maps/triggertests.bsp", &arena);
    ck_assert_str_eq(map->map_sha1, digest_sha1(bytes.bytes, bytes.size).hex);
    ck_assert_ptr_null(course_track(map, 0)->fault);
    ck_assert_ptr_null(zone_library_find(library, "no_such_map", &err));
    ck_assert_int_eq(err.code, ERROR_NO_ZONES);
    zone_library_close(library);
}
END_TEST

void add_tests(TCase *tests)
{
    corpus_require();
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, every_file_is_read_and_imports_as_the_same_course, 0,
                        COUNT_OF(folders));
    tcase_add_loop_test(tests, no_row_is_lost, 0, COUNT_OF(counts));
    tcase_add_test(tests, a_folder_of_mixed_formats_is_searched_by_map);
}
