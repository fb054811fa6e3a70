#include "cli/progress.h"

#include "base/number.h"
#include "platform/process.h"

#include <string.h>

enum { BAR_WIDTH = 30 };

static const double redraw_seconds = 0.1;

struct progress progress_start(struct sink *results)
{
    const double now = os_monotonic_seconds();
    return (struct progress){.results = results, .started_seconds = now, .drawn_seconds = now};
}

void progress_hide(struct progress *progress)
{
    if (progress->is_shown)
        os_print_error("\r\033[K");
    progress->is_shown = false;
}

void progress_update(void *context, size_t done, size_t total)
{
    struct progress *progress = context;
    const double now = os_monotonic_seconds();
    if (now - progress->drawn_seconds < redraw_seconds)
        return;
    progress_hide(progress);
    sink_flush(progress->results);
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '.', BAR_WIDTH);
    memset(bar, '#', done * BAR_WIDTH / total);
    struct buffer line = {0};
    buffer_format(&line, "[%s] %zu of %zu files", bar, done, total);
    if (done > 0) {
        const double left =
            (now - progress->started_seconds) * (double)(total - done) / (double)done;
        buffer_format(&line, ", %s left", clock_time(left, 0).text);
    }
    os_print_error(buffer_text(&line));
    buffer_free(&line);
    progress->drawn_seconds = now;
    progress->is_shown = true;
}
