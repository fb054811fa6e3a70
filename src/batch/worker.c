#include "batch/worker.h"

#include "base/limits.h"
#include "base/path.h"
#include "base/text.h"
#include "io/unpack.h"

static void before_growing(void *context, uint64_t bytes)
{
    struct worker *worker = context;
    if (bytes > worker->budget->share && !worker->has_turn) {
        lock_take(&worker->budget->turn);
        worker->has_turn = true;
    }
}

static void run_task(struct worker *worker, const char *name, bool was_found, struct stream *stream,
                     struct job_results *results)
{
    const struct size_limit limit = {worker->options->max_size, FILE_LIMIT_NAME, before_growing,
                                     worker};
    if (!stream)
        error_in_file(&worker->error, name);
    const struct item item = {
        name, was_found, stream, &worker->error, &limit, &worker->workspace, &worker->early_output};
    void *outcome = worker->task->work(worker->task->context, &item, &results->arena);
    if (outcome)
        *LIST_ADD(&results->arena, &results->outcomes) = outcome;
    else
        results->skipped++;
    /* A file that was skipped unread does not count as an input. It may be the report of an earlier
     * run in the same folder, which can be overwritten. */
    const bool is_input = stream && (outcome || stream->head_used > 0);
    for (size_t i = 0; is_input && i < worker->options->output_count; i++)
        if (same_file(stream->file, worker->options->outputs[i]))
            results->endangered_input = name;

    arena_reset(&worker->workspace.scratch);
    if (worker->has_turn) {
        workspace_free(&worker->workspace);
        lock_release(&worker->budget->turn);
        worker->has_turn = false;
    }
}

struct open_archive {
    const char *name;
    struct stream *stream;
    struct archive_reader *reader;
};

/* The next member of the innermost archive, or NULL once that has been closed. */
static struct stream *next_member(struct worker *worker, struct open_archive *archive,
                                  const char **name, struct job_results *results)
{
    struct stream *member = NULL;
    if (!archive_reader_next(archive->reader, name, &member, &worker->error))
        run_task(worker, archive->name, false, NULL, results);
    if (member) {
        *name = member_name(archive->name, *name, &results->arena);
    } else {
        archive_reader_close(archive->reader);
        stream_close(archive->stream);
    }
    return member;
}

/* bhoptimer creates this file to see whether it may write in its folder, and never removes it. Any
 * other empty replay is a lost one, and is reported. */
static bool is_write_test(const char *name, const struct stream *stream)
{
    return stream->head_size == 0 && equal_nocase(path_name(name), "faketestfile_69.replay");
}

/* Runs the task on a file, or passes over it, or else returns its reader if it is an archive. */
static struct archive_reader *take_stream(struct worker *worker, const char *name, bool was_found,
                                          struct stream **stream, struct job_results *results)
{
    /* An archive that cannot be read may hold replays, so it is reported as if it had been named.
     */
    const bool may_be_skipped = was_found && !path_names_archive(name);
    if (*stream && is_too_old(*stream, worker->options->newer_than)) {
        results->older++;
        return NULL;
    }
    if (!*stream || (!(*stream)->is_link && !stream_unpack(stream, &worker->error))) {
        run_task(worker, name, may_be_skipped, NULL, results);
    } else if (stream_is_archive(*stream)) {
        struct archive_reader *reader = archive_reader_open(*stream, &worker->error);
        if (!reader)
            run_task(worker, name, false, NULL, results);
        return reader;
    } else if ((*stream)->is_link || (was_found && is_write_test(name, *stream)) ||
               (stream_is_mac_attributes(*stream) && path_name(name)[0] == '.')) {
        results->skipped++;
    } else {
        run_task(worker, name, may_be_skipped, *stream, results);
    }
    return NULL;
}

void worker_run(struct worker *worker, const char *name, bool was_found, struct stream *stream,
                struct job_results *results)
{
    /* archive_reader_open refuses to go deeper than this. */
    struct open_archive archives[LIMIT_PACKING_DEPTH];
    size_t depth = 0;
    worker->workspace.capture.unpack = stream_unpack;
    do {
        struct archive_reader *reader = take_stream(worker, name, was_found, &stream, results);
        if (reader)
            archives[depth++] = (struct open_archive){name, stream, reader};
        else
            stream_close(stream);
        was_found = true;
        for (stream = NULL; !stream && depth > 0; depth -= !stream)
            stream = next_member(worker, &archives[depth - 1], &name, results);
    } while (stream);
}

void worker_free(struct worker *worker)
{
    workspace_free(&worker->workspace);
    buffer_free(&worker->member);
    own_archive_close(&worker->archive);
}
