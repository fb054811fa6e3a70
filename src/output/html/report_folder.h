/* --reports: a page of its own for each run that needs a look. */
#ifndef TICKTRACE_OUTPUT_HTML_REPORT_FOLDER_H
#define TICKTRACE_OUTPUT_HTML_REPORT_FOLDER_H

#include "base/error.h"
#include "base/lookup.h"
#include "verify/result.h"

/* All zero writes nothing. */
struct reports {
    const char *folder;
    const char *link;    /* the folder, as seen from the batch's page */
    struct lookup names; /* of the pages so far */
    size_t renamed;      /* pages that needed a number to tell them from another */
    struct arena arena;
};

/* Creates the folder, unless it is NULL. `page` is the path of the batch's page, or NULL. Call
 * reports_free whether or not it succeeds. */
bool reports_open(struct reports *reports, const char *folder, const char *page, struct error *err);

/* Writes the page under a name of its own, and gives a link to it that lives as long as `reports`.
 */
bool reports_write(struct reports *reports, const struct result *result, const char *page,
                   const char **link, struct error *err);
void reports_free(struct reports *reports);

#endif
