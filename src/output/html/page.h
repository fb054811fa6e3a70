/* A page that loads nothing, and the parts that every page is made of. */
#ifndef TICKTRACE_OUTPUT_HTML_PAGE_H
#define TICKTRACE_OUTPUT_HTML_PAGE_H

#include "output/html/markup.h"

/* Writes the page up to its heading. The header is left open for paragraphs: end it with </header>.
 * Only a page with a sortable table (see table.h) needs the script. */
void page_open(struct buffer *out, const char *command, const char *title, bool has_script);
void page_close(struct buffer *out);

/* Each of these ends with </section>. An outcome is the page's answer; `word` may be NULL. */
void section_open(struct buffer *out, const char *title);
void outcome_open(struct buffer *out, enum tone tone, const char *word, const char *sentence);

/* Adds a text view's output as a section, and frees `text`. Unindented lines become headings, and
 * indented ones paragraphs. */
void add_text_section(struct buffer *out, struct buffer *text);

void add_badge(struct buffer *out, enum tone tone, const char *word);
/* A large figure, within <div class=tiles>. `remark` may be NULL. */
void add_tile(struct buffer *out, const char *name, enum tone tone, const char *value,
              const char *remark);
/* Within <dl>. Nothing is added for NULL. */
void add_fact(struct buffer *out, const char *name, const char *value);
/* `badge` and `place` may be NULL. */
void add_finding(struct buffer *out, enum tone tone, const char *badge, const char *code,
                 const char *place, const char *message);
/* Says so if only the first `shown` of `count` things are there. */
void add_omission(struct buffer *out, size_t shown, size_t count, const char *things);

static inline size_t at_most(size_t count, size_t limit)
{
    return count < limit ? count : limit;
}

#endif
