/* Results on their way out, in whichever format was asked for. */
#ifndef TICKTRACE_CLI_LISTING_H
#define TICKTRACE_CLI_LISTING_H

#include "batch/summary.h"
#include "cli/setup.h"
#include "output/html/batch_page.h"
#include "output/post.h"
#include "output/run_text.h"

struct listing {
    struct setup *setup;
    size_t count;
    struct emitter emitter;
    struct screen screen;
    struct run_table table;
    /* Until a second result comes, it is open whether the first is shown in full or as a row. */
    struct buffer first_in_full, first_as_row;
    size_t rows, hidden_rows;
    struct batch_rows html_rows;
    struct post post;
    bool has_unexplained_claim; /* some time is not its claim, and there is no verdict on that */
    bool has_found;             /* some result is from a folder or an archive */
};

/* Whether someone typed the file's name, and so asks about that run and not a whole server. */
bool is_typed(const struct options *options, bool was_found);

void listing_start(struct listing *listing, struct setup *setup);
/* `was_found` in a folder or an archive, rather than named. `report` links to its own page, or is
 * NULL. */
void listing_add(struct listing *listing, const struct result *result, bool was_found,
                 const char *report);
/* Before the first result, for HTML: its own page, in case no other result comes. */
void listing_offer_page(struct listing *listing, const char *page);
/* With NULL for a batch that was stopped, it only releases the listing. */
void listing_finish(struct listing *listing, const struct summary *summary);

#endif
