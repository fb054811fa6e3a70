#include "cli/listing.h"

#include "output/html/page.h"
#include "output/run_fields.h"
#include "output/summary_view.h"

#include <math.h>

/* With more files than this on the command line, nobody has typed them. */
enum { FEW_OPERANDS = 20 };

void listing_start(struct listing *listing, struct setup *setup)
{
    *listing = (struct listing){.setup = setup,
                                .screen = {&setup->out.pending, setup->options->color, 0},
                                .table = {setup->verify.stages, setup->verify.leaderboard != NULL}};
    listing->html_rows.has_reports = option_value(setup->options, "reports") != NULL;
    emit_start(&listing->emitter, setup->options->format, &setup->out.pending);
}

bool is_typed(const struct options *options, bool was_found)
{
    return !was_found && options->operands.count <= FEW_OPERANDS &&
           !option_value(options, "files-from");
}

static bool is_post(enum output_format format)
{
    return format == FORMAT_MARKDOWN || format == FORMAT_DISCORD;
}

/* Verifying an archive shows only the exceptions. */
static bool deserves_row(const struct listing *listing, const struct result *result, bool was_found)
{
    const struct options *options = listing->setup->options;
    if (!result->stages.verify || result->verdict != VERDICT_CONSISTENT ||
        option_value(options, "all") || options->where.conditions.count > 0)
        return true;
    return is_typed(options, was_found);
}

static void add_text(struct listing *listing, const struct result *result, bool was_found)
{
    struct screen screen = listing->screen;
    if (listing->count == 0) {
        screen.out = &listing->first_in_full;
        (result->stages.verify ? show_answer : show_result)(&screen, result);
        screen.out = &listing->first_as_row;
    } else if (listing->count == 1) {
        buffer_add(screen.out, listing->first_as_row.bytes, listing->first_as_row.size);
    }
    if (!deserves_row(listing, result, was_found)) {
        listing->hidden_rows++;
        return;
    }
    if (listing->rows++ == 0)
        show_table_heading(&screen, listing->table);
    show_table_row(&screen, listing->table, result);
}

void listing_add(struct listing *listing, const struct result *result, bool was_found,
                 const char *report)
{
    listing->has_found |= was_found;
    listing->has_unexplained_claim |= result->stages.time && !result->stages.verify &&
                                      result->is_timed &&
                                      fabs(result->claimed_time - result->run.time) >
                                          result->interval_seconds + result->run.uncertainty;
    if (listing->setup->options->format == FORMAT_HTML)
        batch_rows_add(&listing->html_rows, result, listing->table.has_records, report);
    else if (is_post(listing->setup->options->format))
        post_add(&listing->post, result);
    else if (listing->setup->options->format != FORMAT_TEXT)
        emit_result(&listing->emitter, result, listing->setup->verify.wants_evidence);
    else if (!listing->setup->verify.wants_evidence &&
             !option_value(listing->setup->options, "explain"))
        add_text(listing, result, was_found);
    else {
        /* The working and the evidence have no place in a row. */
        if (listing->count > 0)
            screen_line(&listing->screen);
        show_result(&listing->screen, result);
    }
    listing->count++;
}

static void add_footnote(struct screen *screen, const char *text)
{
    screen_line(screen);
    screen_paragraph(screen, TONE_FAINT, text);
}

static void finish_text(struct listing *listing, const struct summary *summary)
{
    struct screen *screen = &listing->screen;
    const bool is_single = listing->count == 1;
    if (is_single)
        buffer_add(screen->out, listing->first_in_full.bytes, listing->first_in_full.size);
    if (!is_single || summary->files + summary->skipped > 1) {
        if (is_single || listing->count > listing->hidden_rows)
            screen_line(screen);
        show_summary(screen, summary);
    }
    if (!is_single && listing->hidden_rows > 0)
        add_footnote(screen, "Consistent runs are not listed; --all lists them.");
    if (listing->has_unexplained_claim)
        add_footnote(screen,
                     "A time that is not the claim need not be a fault: 'ticktrace verify' also "
                     "tries the other settings that a server may have, and allows for lag.");
}

void listing_offer_page(struct listing *listing, const char *page)
{
    if (listing->count == 0)
        buffer_string(&listing->first_in_full, page);
}

static void finish_html(struct listing *listing, const struct summary *summary)
{
    struct buffer *out = listing->screen.out;
    if (listing->count != 1) {
        write_batch_page(out, &listing->html_rows, summary);
        return;
    }
    buffer_add(out, listing->first_in_full.bytes, listing->first_in_full.size);
    if (summary->files + summary->skipped > 1)
        add_summary_section(out, summary);
    page_close(out);
}

void listing_finish(struct listing *listing, const struct summary *summary)
{
    /* The rest of the leaderboard has nothing to do with a few runs that were named. */
    struct summary of_named;
    if (summary && is_typed(listing->setup->options, listing->has_found)) {
        of_named = *summary;
        of_named.unreplayed_firsts.count = 0;
        summary = &of_named;
    }
    if (summary && is_post(listing->setup->options->format))
        write_post(listing->screen.out, &listing->post, summary, listing->setup->options->format);
    post_free(&listing->post);
    if (summary && listing->setup->options->format == FORMAT_HTML)
        finish_html(listing, summary);
    batch_rows_free(&listing->html_rows);
    if (summary && listing->setup->options->format == FORMAT_TEXT)
        finish_text(listing, summary);
    (summary ? emit_finish : emit_abandon)(&listing->emitter);
    buffer_free(&listing->first_in_full);
    buffer_free(&listing->first_as_row);
}
