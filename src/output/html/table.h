/* Tables. A sortable one also filters, and is whole with scripts off. */
#ifndef TICKTRACE_OUTPUT_HTML_TABLE_H
#define TICKTRACE_OUTPUT_HTML_TABLE_H

#include "output/html/page.h"

/* How a cell wraps: a word never does, a name may, and prose is given a wide column. */
enum cell_kind { CELL_WORD, CELL_NUMBER, CELL_NAME, CELL_PROSE, CELL_VERDICT };

/* A list of these ends in one with no title. */
struct heading {
    const char *title;
    enum cell_kind kind;
};

/* Rows follow, each begun with <tr>, or in a sortable table with sortable_row. */
void table_open(struct buffer *out, const struct heading *headings);
void table_close(struct buffer *out);

/* `kinds` is a word list of the choices in the table's filter, in order. `any_kind` labels the
 * choice that shows every row. */
void sortable_open(struct buffer *out, const struct heading *headings, const char *any_kind,
                   const char *const *kinds);
void sortable_row(struct buffer *out, const char *kind);
void sortable_close(struct buffer *out);

void add_cell(struct buffer *out, enum cell_kind kind, const char *text);
/* "-" for a negative number. */
void add_count_cell(struct buffer *out, int64_t count);
void add_verdict_cell(struct buffer *out, enum tone tone, const char *word);
/* Prose, with `remark` in small print under it unless that is NULL. */
void add_remarked_cell(struct buffer *out, const char *text, const char *remark);

#endif
