#include "tests/fuzz/pages.h"

#include "output/html/audit_page.h"
#include "output/html/batch_page.h"
#include "output/html/compare_page.h"
#include "output/html/page.h"
#include "output/html/rank_page.h"
#include "output/html/run_page.h"
#include "tests/fuzz/bench.h"
#include "verify/evidence.h"

#include <string.h>

static const char shapes[] = " circle line path rect svg text ";
static const char other_elements[] =
    " b body br button code dd details div dl dt figcaption figure footer h1 h2 h3 header html i "
    "input"
    " option output p section select small span summary table tbody td th thead title tr ";

static bool is_among(const char *names, const char *name, size_t length)
{
    for (const char *space = names; space[1]; space = strchr(space + 1, ' '))
        if (strncmp(space + 1, name, length) == 0 && space[1 + length] == ' ')
            return true;
    return false;
}

static bool holds_no_number(const char *tag)
{
    for (; *tag && *tag != '>'; tag++)
        if (strncmp(tag, "nan", 3) == 0 || strncmp(tag, "inf", 3) == 0)
            return true;
    return false;
}

/* Frees the page. */
static void check_page(struct buffer *page)
{
    const char *body = strstr(buffer_text(page), "</head>");
    require(body != NULL, "a page has a head", buffer_text(page));
    for (const char *tag = strchr(body + 1, '<'); tag; tag = strchr(tag + 1, '<')) {
        const char *name = tag + 1 + (tag[1] == '/');
        const size_t length = strcspn(name, " >");
        if (!is_among(shapes, name, length))
            require(is_among(other_elements, name, length), "text makes no element", tag);
        else if (strncmp(name, "svg", 3) != 0) /* whose label is prose */
            require(!holds_no_number(tag), "a shape has real coordinates", tag);
    }
    buffer_free(page);
}

void page_results(const struct examined_runs *examined, const struct summary *summary)
{
    enum { MEGABYTE = 1000000 };
    const struct run_context *first = examined->items;
    struct buffer page = {0};
    if (first->match.frames && !first->result->evidence)
        gather_evidence(first);
    open_run_page(&page, first);
    page_close(&page);
    require(page.size < MEGABYTE, "a run's page can be posted", first->result->file);
    check_page(&page);

    struct batch_rows rows = {0};
    for (size_t i = 0; i < examined->count; i++)
        batch_rows_add(&rows, examined->items[i].result, summary->leaderboard != NULL, NULL);
    write_batch_page(&page, &rows, summary);
    batch_rows_free(&rows);
    check_page(&page);
}

void page_audits(const struct audits *audits, const struct audit_tally *tally)
{
    struct audit_sheets sheets = {0};
    struct buffer page = {0};
    for (size_t i = 0; i < audits->all.count; i++)
        audit_sheets_add(&sheets, &audits->all.items[i]);
    write_audit_page(&page, &sheets, tally);
    audit_sheets_free(&sheets);
    check_page(&page);
}

void page_ranking(const struct ranking *ranking, const struct summary *summary)
{
    struct buffer page = {0};
    write_rank_page(&page, ranking, summary, true);
    check_page(&page);
}

void page_comparison(const struct comparison *comparison, const struct run_context *a,
                     const struct run_context *b)
{
    struct arena arena = {0};
    struct buffer page = {0};
    const struct sketch sketches[] = {sketch_of(a, &arena), sketch_of(b, &arena)};
    write_compare_page(&page, comparison, sketches);
    check_page(&page);
    arena_free(&arena);
}
