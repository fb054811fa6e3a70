#include "output/html/table.h"

#include "output/run_words.h"

static const char *const cell_attributes[] = {"", " class=n", " class=name", " class=prose",
                                              " class=verdict"};

void table_open(struct buffer *out, const struct heading *headings)
{
    html(out, "<div class=scroll><table><thead><tr>");
    for (; headings->title; headings++)
        html(out, "<th%s>%s</th>", cell_attributes[headings->kind], headings->title);
    html(out, "</tr></thead><tbody>");
}

void table_close(struct buffer *out)
{
    html(out, "\n</tbody></table></div>\n");
}

void sortable_open(struct buffer *out, const struct heading *headings, const char *any_kind,
                   const char *const *kinds)
{
    html(out,
         "<div class=listing><div class=controls hidden>"
         "<input type=search name=words placeholder='Filter by any text' aria-label=Filter>"
         "<select name=kind aria-label='%s'><option value=''>%s</option>",
         any_kind, any_kind);
    for (; *kinds; kinds++)
        html(out, "<option>%s</option>", *kinds);
    html(out, "</select><output></output></div>\n");
    table_open(out, headings);
}

void sortable_row(struct buffer *out, const char *kind)
{
    html(out, "\n<tr data-kind='%s'>", kind);
}

void sortable_close(struct buffer *out)
{
    table_close(out);
    html(out, "<div class=more hidden><button>Show more</button><button>Show all</button></div>"
              "</div>\n");
}

void add_cell(struct buffer *out, enum cell_kind kind, const char *text)
{
    html(out, "<td%s>%s</td>", cell_attributes[kind], text);
}

void add_count_cell(struct buffer *out, int64_t count)
{
    add_cell(out, CELL_NUMBER, count_words(count).text);
}

void add_verdict_cell(struct buffer *out, enum tone tone, const char *word)
{
    html(out, "<td>");
    add_badge(out, tone, word);
    html(out, "</td>");
}

void add_remarked_cell(struct buffer *out, const char *text, const char *remark)
{
    if (remark)
        html(out, "<td class=prose>%s <small>%s</small></td>", text, remark);
    else
        add_cell(out, CELL_PROSE, text);
}
