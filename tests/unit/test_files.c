#include "config.h"

#include "base/limits.h"
#include "io/sink.h"
#include "io/unpack.h"
#include "platform/process.h"
#include "tests/support/suite.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct size_limit limit = {.bytes = MIB, .name = "for a test"};

/* Each test runs in an empty folder of its own. */
static char *scratch;
static struct arena arena;
static struct error err;

static void set_up(void)
{
    const char *parent = os_environment("TMPDIR");
    scratch = arena_format(&arena, "%s/ticktrace-XXXXXX", parent ? parent : "/tmp");
    ck_assert(mkdtemp(scratch) && chdir(scratch) == 0);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

static void tear_down(void)
{
    ck_assert_int_eq(nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
    arena_free(&arena);
}

static struct sink begin(const char *path, const char *text)
{
    struct sink sink;
    ck_assert_msg(sink_open(&sink, path, &err), "%s", err.message);
    buffer_string(&sink.pending, text);
    return sink;
}

static bool save(const char *path, const char *text)
{
    struct sink sink = begin(path, text);
    return sink_commit(&sink, &err);
}

static const char *content_of(const char *path)
{
    struct buffer content = {0};
    ck_assert_msg(read_file(path, &limit, &content, &err), "%s", err.message);
    const char *text = arena_string(&arena, buffer_text(&content));
    buffer_free(&content);
    return text;
}

static const char *listing(void)
{
    struct folder folder;
    ck_assert(folder_read(".", &arena, &folder, &err));
    const char *names = "";
    for (size_t i = 0; i < folder.entries.count; i++)
        names = arena_format(&arena, "%s%s;", names, folder.entries.items[i].name);
    return names;
}

START_TEST(a_file_is_replaced_whole_or_not_at_all)
{
    ck_assert(save("out", "old"));
    struct sink sink = begin("out", "new");
    ck_assert(sink_flush(&sink));
    ck_assert_str_eq(listing(), "out;");
    sink_abandon(&sink);
    ck_assert_str_eq(content_of("out"), "old");

    sink = begin("out", "");
    for (size_t i = 0; i < 3; i++) {
        buffer_repeat(&sink.pending, "x", 40000);
        ck_assert(sink_flush_if_full(&sink));
        ck_assert_uint_eq(sink.pending.size, i == 1 ? 0 : 40000);
    }
    ck_assert(sink_commit(&sink, &err));
    ck_assert_uint_eq(strspn(content_of("out"), "x"), 120000);
    ck_assert_str_eq(listing(), "out;");
}
END_TEST

START_TEST(links_and_permissions_survive)
{
    struct stat facts;
    umask(027);
    ck_assert(save("real", "old") && stat("real", &facts) == 0);
    ck_assert_uint_eq(facts.st_mode & 0777, 0640);
    ck_assert(chmod("real", 0604) == 0 && symlink("real", "link") == 0);
    ck_assert(save("link", "new") && stat("real", &facts) == 0);
    ck_assert_uint_eq(facts.st_mode & 0777, 0604);
    ck_assert_str_eq(content_of("real"), "new");

    struct file_status real, link, folder;
    ck_assert(os_file_status("real", &real, &err) && os_file_status("link", &link, &err) &&
              os_file_status(".", &folder, &err));
    ck_assert(link.kind == FILE_REGULAR && link.size == 3 && folder.kind == FILE_FOLDER);
    ck_assert(same_file(real.id, link.id) && !same_file(real.id, folder.id));
    ck_assert(!same_file((struct file_id){0}, (struct file_id){0}));
}
END_TEST

START_TEST(a_failed_write_leaves_the_old_file)
{
    ck_assert(save("out", "old"));
    os_prepare();
    struct sink sink = begin("out", "more than fits");
    struct rlimit before;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &before), 0);
    /* Check itself writes to a file, so nothing is asserted under the limit. */
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, before.rlim_max});
    const bool saved = sink_commit(&sink, &err);
    setrlimit(RLIMIT_FSIZE, &before);
    ck_assert(!saved);
    ck_assert_str_eq(err.message, "out: cannot write: File too large");
    ck_assert_str_eq(content_of("out"), "old");
    ck_assert_str_eq(listing(), "out;");
}
END_TEST

START_TEST(a_dash_is_the_standard_streams)
{
    int ends[2];
    ck_assert(pipe(ends) == 0 && dup2(ends[0], STDIN_FILENO) >= 0 &&
              dup2(ends[1], STDOUT_FILENO) >= 0);
    ck_assert(save("-", "through a pipe"));
    close(ends[1]);
    close(STDOUT_FILENO);
    ck_assert_str_eq(content_of("-"), "through a pipe");
}
END_TEST

START_TEST(a_closed_pipe_is_told_apart)
{
    int ends[2];
    ck_assert(pipe(ends) == 0 && dup2(ends[1], STDOUT_FILENO) >= 0 && close(ends[0]) == 0);
    os_prepare();
    struct sink sink = begin(NULL, "unread");
    ck_assert(!sink_commit(&sink, &err) && sink.reader_left);
}
END_TEST

START_TEST(refusals_name_the_path_and_the_reason)
{
    struct sink sink;
    struct buffer content = {0};
    struct folder folder;
    ck_assert(!sink_open(&sink, "no/out", &err));
    ck_assert_str_eq(err.message, "no/out: cannot write: No such file or directory");
    ck_assert(!sink_open(&sink, ".", &err));
    ck_assert_str_eq(err.message, ".: cannot write: Is a directory");
    ck_assert(!read_file("no", &limit, &content, &err));
    ck_assert_str_eq(err.message, "no: cannot open: No such file or directory");
    ck_assert(!read_file(".", &limit, &content, &err));
    ck_assert_str_eq(err.message, ".: cannot read: Is a directory");
    ck_assert(!folder_read("no", &arena, &folder, &err));
    ck_assert_str_eq(err.message, "no: cannot list the folder: No such file or directory");
}
END_TEST

START_TEST(folders_are_made_with_their_parents_and_listed_in_order)
{
    ck_assert(os_make_folder("b/c//d/", &err) && os_make_folder("b/c", &err));
    ck_assert(save("b/c/d/deep", "") && save("a", "") && save("Z", ""));
    ck_assert_str_eq(listing(), "Z;a;b;");
    ck_assert(!os_make_folder("a", &err));
    ck_assert_str_eq(err.message, "a: cannot create the folder: File exists");
    ck_assert(!os_make_folder("a/b", &err));
    ck_assert(!os_make_folder("", &err));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_file_is_replaced_whole_or_not_at_all);
    tcase_add_test(tests, links_and_permissions_survive);
    tcase_add_test(tests, a_failed_write_leaves_the_old_file);
    tcase_add_test(tests, a_dash_is_the_standard_streams);
    tcase_add_test(tests, a_closed_pipe_is_told_apart);
    tcase_add_test(tests, refusals_name_the_path_and_the_reason);
    tcase_add_test(tests, folders_are_made_with_their_parents_and_listed_in_order);
}
