/* Runs every fuzz target on its seeds, and on the inputs with which it once found a fault. */
#include "base/limits.h"
#include "io/stream.h"
#include "platform/process.h"
#include "tests/fuzz/extremes.h"
#include "tests/fuzz/targets.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct bench bench;
static struct arena arena;
static struct error err;

static void set_up(void)
{
    char *folder = arena_string(&arena, "fuzz-bench-XXXXXX");
    ck_assert_ptr_nonnull(mkdtemp(folder));
    bench_open(&bench, folder);
}

static struct folder list(const char *path)
{
    struct folder folder = {0};
    ck_assert_msg(folder_read(path, &arena, &folder, &err), "%s", err.message);
    return folder;
}

static void tear_down(void)
{
    const struct folder left = list(bench.folder);
    for (size_t i = 0; i < left.entries.count; i++)
        remove(arena_format(&arena, "%s/%s", bench.folder, left.entries.items[i].name));
    ck_assert_int_eq(remove(bench.folder), 0);
    bench_close(&bench);
    arena_free(&arena);
}

/* From a copy of the exact size, so that a sanitizer sees any reading past the end. */
static bool run(const struct target *target, const uint8_t *bytes, size_t size)
{
    uint8_t *copy = memory_new(size, 1);
    memcpy(copy, bytes, size);
    const bool accepted = target_run(target, &bench, copy, size);
    free(copy);
    return accepted;
}

START_TEST(each_target_accepts_its_seeds)
{
    for (size_t i = 0; target_at(i); i++) {
        const struct target *target = target_at(i);
        size_t seeds = 0;
        for (size_t k = 0; k < bench.samples.count; k++) {
            const struct input *seed = &bench.samples.items[k];
            if (!target_has_seed(target, seed->name))
                continue;
            ck_assert_msg(run(target, seed->bytes, seed->size), "%s refuses %s", target->name,
                          seed->name);
            seeds++;
        }
        ck_assert_msg(seeds > 0, "%s has no seed", target->name);
    }
}
END_TEST

/* Returns how many were accepted. A failure leaves its input in the bench's folder. */
static size_t try_extremes(const struct target *target, const struct input *seed, uint64_t *random)
{
    enum { ROUNDS = 30, MAX_CHANGES = 3 };
    const size_t capacity = seed->size + (size_t)MAX_CHANGES * LONGEST_EXTREME;
    uint8_t *bytes = arena_new(&arena, capacity, 1);
    size_t accepted = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        size_t size = seed->size;
        memcpy(bytes, seed->bytes, size);
        for (size_t i = 0; i <= round % MAX_CHANGES; i++)
            size = put_extreme(bytes, size, capacity, random);
        bench_save(&bench, &(struct input){target->name, bytes, size});
        accepted += run(target, bytes, size);
    }
    return accepted;
}

START_TEST(extreme_numbers_break_no_promise)
{
    const struct target *target = target_at((size_t)_i);
    uint64_t random = 1;
    size_t accepted = 0;
    for (size_t k = 0; k < bench.samples.count; k++)
        if (target_has_seed(target, bench.samples.items[k].name))
            accepted += try_extremes(target, &bench.samples.items[k], &random);
    ck_assert_msg(accepted > 0, "nothing got past the parser of %s", target->name);
}
END_TEST

static void replay_folder(const struct target *target, const char *path)
{
    const struct folder inputs = list(path);
    ck_assert_uint_gt(inputs.entries.count, 0);
    for (size_t i = 0; i < inputs.entries.count; i++) {
        const char *file = arena_format(&arena, "%s/%s", path, inputs.entries.items[i].name);
        const struct size_limit limit = {.bytes = MIB, .name = "for a kept input"};
        struct buffer content = {0};
        struct stream *stream = stream_open(file, &err);
        ck_assert_msg(stream && stream_read_all(stream, &limit, &content, &err), "%s", err.message);
        stream_close(stream);
        fprintf(stderr, "%s\n", file); /* the last one named is the one that failed */
        run(target, content.bytes, content.size);
        buffer_free(&content);
    }
}

START_TEST(no_kept_input_finds_its_fault_again)
{
    ck_assert_msg(os_environment("SOURCE"), "SOURCE must name the source folder");
    const char *root = arena_format(&arena, "%s/tests/fuzz/regressions", os_environment("SOURCE"));
    const struct folder names = list(root);
    for (size_t i = 0; i < names.entries.count; i++) {
        const char *name = names.entries.items[i].name;
        ck_assert_msg(target_named(name), "%s is no target", name);
        replay_folder(target_named(name), arena_format(&arena, "%s/%s", root, name));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, each_target_accepts_its_seeds);
    int count = 0;
    while (target_at((size_t)count))
        count++;
    tcase_add_loop_test(tests, extreme_numbers_break_no_promise, 0, count);
    tcase_add_test(tests, no_kept_input_finds_its_fault_again);
}
