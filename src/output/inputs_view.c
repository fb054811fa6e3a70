#include "output/inputs_view.h"

#include <stdio.h>

static bool is_found(const struct six_jumps *six)
{
    return six->span.first < six->span.end;
}

static void emit_six_jumps(struct emitter *e, const char *name, const struct six_jumps *six)
{
    emit_object(e, name, is_found(six));
    emit_integer(e, "first_frame", (int64_t)six->span.first);
    emit_integer(e, "last_frame", (int64_t)six->span.end - 1);
    emit_real(e, "gain", six->gain, 4);
    emit_integer(e, "strafes", six->strafes);
    emit_real(e, "strafes_per_jump", six->strafes_per_jump, 2);
    emit_end(e);
}

const char *offset_field_name(enum offset_kind kind)
{
    static const char *const names[] = {"start_offsets", "end_offsets", "key_switches"};
    return names[kind];
}

void emit_inputs(struct emitter *e, const struct input_figures *figures)
{

    static const struct input_figures none;
    emit_object(e, "inputs", figures != NULL);
    figures = figures ? figures : &none;
    emit_string(e, "source", figures->is_from_buttons ? "buttons" : "moves");
    emit_bool(e, "sideways", figures->is_sideways);
    for (enum offset_kind kind = 0; kind < OFFSET_KIND_COUNT; kind++) {
        const struct offset_figures *offsets = &figures->offsets[kind];
        emit_object(e, offset_field_name(kind), true);
        emit_integer(e, "count", offsets->count);
        emit_real(e, "mean", offsets->mean, 4);
        emit_real(e, "deviation", offsets->deviation, 4);
        emit_real(e, "least_deviation", offsets->least_deviation, 4);
        emit_integer(e, "longest_streak", offsets->longest_streak);
        emit_end(e);
    }
    emit_six_jumps(e, "best_six_jumps", &figures->best);
    emit_six_jumps(e, "busiest_six_jumps", &figures->busiest);
    emit_end(e);
}

const char *const *offset_headings(void)
{
    static const char *const headings[OFFSET_COLUMNS] = {
        "", "count", "mean", "deviation", "least over 50", "longest streak"};
    return headings;
}

struct offset_row offset_row(const struct input_figures *figures, enum offset_kind kind)
{
    static const struct digits names[] = {{"start offsets"}, {"end offsets"}, {"key switches"}};
    const struct offset_figures *of = &figures->offsets[kind];
    return (struct offset_row){{names[kind], whole(of->count), figure_words(of->mean, 2),
                                figure_words(of->deviation, 2),
                                figure_words(of->least_deviation, 3), whole(of->longest_streak)}};
}

static const char *six_words(const char *title, const struct six_jumps *six, struct arena *arena)
{
    return arena_format(arena, "%s, from frame %zu: a gain of %s, and %s strafes per jump.", title,
                        six->span.first, percent_words(six->gain).text,
                        fixed(six->strafes_per_jump, 1).text);
}

const char *const *input_sentences(const struct input_figures *figures, struct arena *arena)
{
    LIST(const char *) sentences = {0};
    if (figures->offsets[OFFSETS_START].count > 0)
        *LIST_ADD(arena, &sentences) =
            "Of these, only start offsets are judged: the strongest players reach a least "
            "deviation of 0.47 and a streak of 18.";
    if (is_found(&figures->best))
        *LIST_ADD(arena, &sentences) = six_words("The best six jumps", &figures->best, arena);
    if (figures->busiest.span.first != figures->best.span.first)
        *LIST_ADD(arena, &sentences) = six_words("The busiest six", &figures->busiest, arena);
    if (figures->is_sideways && figures->offsets[OFFSETS_START].count > 0)
        *LIST_ADD(arena, &sentences) = "The strafe keys are forward and back, as on Sideways.";
    if (figures->is_from_buttons)
        *LIST_ADD(arena, &sentences) =
            "The file records no moves, so these come from the buttons, and draw no warning.";
    if (figures->is_assisted)
        *LIST_ADD(arena, &sentences) =
            "The style is tool-assisted or segmented, so these draw no finding.";
    *LIST_ADD(arena, &sentences) = NULL;
    return sentences.items;
}

void show_inputs(struct screen *screen, const struct input_figures *figures)
{
    static const size_t right_edges[OFFSET_COLUMNS] = {0, 25, 33, 44, 59, 75};
    if (!figures)
        return;
    screen_line(screen);
    screen_text(screen, TONE_STRONG, "Inputs");
    screen_text(screen, TONE_FAINT, " (advisory; in frames, negative if the key comes first)");
    screen_line(screen);
    for (size_t i = 1; i < OFFSET_COLUMNS; i++)
        screen_right(screen, TONE_FAINT, right_edges[i], offset_headings()[i]);
    screen_line(screen);
    for (enum offset_kind kind = 0; kind < OFFSET_KIND_COUNT; kind++) {
        const struct offset_row row = offset_row(figures, kind);
        screen_format(screen, TONE_PLAIN, "  %s", row.cells[0].text);
        for (size_t i = 1; i < OFFSET_COLUMNS; i++)
            screen_right(screen, TONE_PLAIN, right_edges[i], row.cells[i].text);
        screen_line(screen);
    }
    struct arena arena = {0};
    for (const char *const *sentence = input_sentences(figures, &arena); *sentence; sentence++) {
        screen_tab(screen, 2);
        screen_paragraph(screen, TONE_PLAIN, *sentence);
    }
    arena_free(&arena);
}
