#include "output/emit.h"

#include "base/number.h"
#include "output/escape.h"

#include <string.h>

void emit_start(struct emitter *e, enum output_format format, struct buffer *out)
{
    *e = (struct emitter){.format = format, .out = out};
}

void emit_finish(struct emitter *e)
{
    if (e->format == FORMAT_JSON)
        buffer_string(e->out, e->records > 0 ? "\n]\n" : "[]\n");
    buffer_free(&e->row);
}

void emit_abandon(struct emitter *e)
{
    buffer_free(&e->row);
}

static struct emit_level *top(struct emitter *e)
{
    return &e->levels[e->depth - 1];
}

static bool json_member(struct emitter *e, const char *name)
{
    struct emit_level *level = top(e);
    if (level->hidden)
        return false;
    if (level->members++ > 0)
        buffer_add(e->out, ", ", 2);
    if (!level->is_list) {
        buffer_char(e->out, '"');
        buffer_string(e->out, name);
        buffer_add(e->out, "\": ", 3);
    }
    return true;
}

static void add_cell(struct emitter *e, const char *name)
{
    const bool later = e->cells++ > 0;
    if (later)
        buffer_char(&e->row, ',');
    if (e->records > 0)
        return;
    if (later)
        buffer_char(e->out, ',');
    for (size_t i = 1; i < e->depth; i++)
        buffer_format(e->out, "%s_", e->levels[i].name);
    buffer_string(e->out, name);
}

/* A list's values collect at the end of the row as plain text, and are escaped when it closes. */
static void csv_list_value(struct emitter *e, const char *name, const char *text)
{
    struct emit_level *list = &e->levels[e->list_depth - 1];
    const bool wanted =
        e->depth == e->list_depth || (e->depth == e->list_depth + 1 && name && list->csv_member &&
                                      strcmp(name, list->csv_member) == 0);
    if (!wanted || top(e)->hidden)
        return;
    if (list->members++ > 0)
        buffer_char(&e->row, '|');
    buffer_string(&e->row, text ? text : "");
}

static void emit_value(struct emitter *e, const char *name, const char *text, bool is_string)
{
    if (e->format != FORMAT_CSV) {
        if (!json_member(e, name))
            return;
        if (text && is_string)
            escape_json(e->out, text);
        else
            buffer_string(e->out, text ? text : "null");
    } else if (e->list_depth > 0) {
        csv_list_value(e, name, text);
    } else {
        add_cell(e, name);
        if (text && !top(e)->hidden && is_string)
            escape_csv(&e->row, text);
        else if (text && !top(e)->hidden)
            buffer_string(&e->row, text);
    }
}

void emit_record(struct emitter *e, const char *kind, int32_t schema)
{
    if (e->format == FORMAT_JSON)
        buffer_string(e->out, e->records > 0 ? ",\n" : "[\n");
    if (e->format != FORMAT_CSV)
        buffer_char(e->out, '{');
    e->levels[0] = (struct emit_level){0};
    e->depth = 1;
    e->cells = 0;
    e->row.size = 0;
    emit_string(e, "kind", kind);
    emit_integer(e, "schema", schema);
}

void emit_object(struct emitter *e, const char *name, bool present)
{
    if (e->format != FORMAT_CSV && json_member(e, name))
        buffer_string(e->out, present ? "{" : "null");
    const bool hidden = top(e)->hidden || !present;
    e->levels[e->depth++] = (struct emit_level){.name = name, .hidden = hidden};
}

void emit_list(struct emitter *e, const char *name, const char *csv_member)
{
    struct emit_level list = {name, csv_member, true, top(e)->hidden, 0};
    if (e->format != FORMAT_CSV) {
        if (json_member(e, name))
            buffer_char(e->out, '[');
    } else if (e->list_depth == 0) {
        add_cell(e, name);
        e->list_cell = e->row.size;
        e->list_depth = e->depth + 1;
    }
    e->levels[e->depth++] = list;
}

static void end_csv_level(struct emitter *e)
{
    if (e->depth + 1 == e->list_depth) {
        struct buffer joined = {0};
        buffer_add(&joined, e->row.bytes + e->list_cell, e->row.size - e->list_cell);
        e->row.size = e->list_cell;
        escape_csv(&e->row, buffer_text(&joined));
        buffer_free(&joined);
        e->list_depth = 0;
    } else if (e->depth == 0) {
        if (e->records == 0)
            buffer_char(e->out, '\n');
        buffer_add(e->out, e->row.bytes, e->row.size);
    }
}

void emit_end(struct emitter *e)
{
    const struct emit_level *level = &e->levels[--e->depth];
    if (e->format == FORMAT_CSV)
        end_csv_level(e);
    else if (!level->hidden)
        buffer_char(e->out, level->is_list ? ']' : '}');
    if (e->depth > 0)
        return;
    if (e->format != FORMAT_JSON)
        buffer_char(e->out, '\n');
    e->records++;
}

void emit_string(struct emitter *e, const char *name, const char *value)
{
    emit_value(e, name, value, true);
}

void emit_bool(struct emitter *e, const char *name, bool value)
{
    emit_value(e, name, value ? "true" : "false", false);
}

void emit_integer(struct emitter *e, const char *name, int64_t value)
{
    emit_value(e, name, whole(value).text, false);
}

void emit_count(struct emitter *e, const char *name, int64_t value)
{
    emit_value(e, name, value < 0 ? NULL : whole(value).text, false);
}

void emit_seconds(struct emitter *e, const char *name, double value)
{
    emit_value(e, name, isfinite(value) ? fixed(value, 6).text : NULL, false);
}

void emit_real(struct emitter *e, const char *name, double value, int32_t decimals)
{
    emit_value(e, name, isfinite(value) ? trimmed(value, decimals).text : NULL, false);
}

void emit_exact(struct emitter *e, const char *name, double value)
{
    emit_value(e, name, isfinite(value) ? shortest(value).text : NULL, false);
}

void emit_point(struct emitter *e, const char *name, struct vec3 point)
{
    static const char *const axes[] = {"x", "y", "z"};
    const bool known = !isnan(point.x);
    if (e->format == FORMAT_CSV || !known)
        emit_object(e, name, known);
    else
        emit_list(e, name, NULL);
    for (size_t axis = 0; axis < COUNT_OF(axes); axis++)
        emit_real(e, axes[axis], vec3_axis(point, axis), 6);
    emit_end(e);
}
