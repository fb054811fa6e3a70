#include "output/movement_view.h"

static const char *const source_names[] = {[VARIABLE_UNDETERMINED] = "undetermined",
                                           [VARIABLE_FITTED] = "fitted",
                                           [VARIABLE_GIVEN] = "given"};

enum step_group step_group_of(enum step_class class)
{
    if (class <= STEP_SLIDE)
        return class == STEP_EXACT ? STEPS_EXACT : STEPS_SLIDE;
    return class < STEP_GAIN ? STEPS_BOUNDED : STEPS_UNEXPLAINED;
}

const char *step_group_word(enum step_group group)
{
    static const char *const words[] = {"exact", "slide", "bounded", "unexplained"};
    return words[group];
}

size_t steps_in_group(const struct movement_report *movement, enum step_group group)
{
    size_t count = 0;
    for (enum step_class class = 0; class < STEP_CLASS_COUNT; class ++)
        count += step_group_of(class) == group ? movement->counts[class] : 0;
    return count;
}

size_t step_count(const struct movement_report *movement)
{
    size_t count = 0;
    for (enum step_class class = 0; class < STEP_CLASS_COUNT; class ++)
        count += movement->counts[class];
    return count;
}

static const struct server_fix {
    uint32_t evidence;
    const char *name;
} server_fixes[] = {
    {SHOWS_DOWNHILL_FIX, "downhill"}, {MOVE_FIXED, "uphill"}, {SHOWS_LANDING_FIX, "landing"}};

void emit_movement(struct emitter *e, const struct movement_report *movement)
{
    static const struct movement_report none;
    emit_object(e, "movement", movement != NULL);
    movement = movement ? movement : &none;
    emit_integer(e, "steps", (int64_t)step_count(movement));
    for (enum step_group group = 0; group < STEP_GROUP_COUNT; group++)
        emit_integer(e, step_group_word(group), (int64_t)steps_in_group(movement, group));
    emit_count(e, "reproduced", movement->reproduced);
    emit_object(e, "variables", true);
    for (enum movement_variable variable = 0; variable < VARIABLE_COUNT; variable++) {
        const struct variable_value found = movement->variables[variable];
        emit_object(e, variable_name(variable), true);
        emit_real(e, "value", found.source == VARIABLE_UNDETERMINED ? NAN : found.value, 3);
        emit_string(e, "source", source_names[found.source]);
        emit_end(e);
    }
    emit_end(e);
    emit_integer(e, "key_lag", movement->key_lag);
    emit_integer(e, "view_lag", movement->view_lag);
    emit_list(e, "fixes", NULL);
    for (size_t i = 0; i < COUNT_OF(server_fixes); i++)
        if (movement->evidence & server_fixes[i].evidence)
            emit_string(e, NULL, server_fixes[i].name);
    emit_end(e);
    emit_end(e);
}

const char *steps_words(const struct movement_report *movement, struct arena *arena)
{
    const size_t all = step_count(movement);
    const char *words = arena_format(arena, "%zu steps: %s%% exact", all,
                                     percent_of(movement->counts[STEP_EXACT], all).text);
    for (enum step_group group = STEPS_SLIDE; group < STEP_GROUP_COUNT; group++)
        if (steps_in_group(movement, group) > 0)
            words = arena_format(arena, "%s, %zu %s", words, steps_in_group(movement, group),
                                 group == STEPS_SLIDE ? "sliding" : step_group_word(group));
    if (movement->reproduced == UNKNOWN)
        return words;
    return arena_format(arena, "%s; %s%% reproduced on the map", words,
                        percent_of((size_t)movement->reproduced, all).text);
}

/* Appends the variables from one source, after a title. */
static void list_variables(struct buffer *out, const struct movement_report *movement,
                           enum variable_source source, const char *title)
{
    bool is_first = true;
    for (enum movement_variable variable = 0; variable < VARIABLE_COUNT; variable++) {
        if (movement->variables[variable].source != source)
            continue;
        if (is_first)
            buffer_format(out, "%s%s", out->size > 0 ? "; " : "", title);
        buffer_string(out, is_first ? " " : ", ");
        for (const char *name = variable_name(variable); *name; name++)
            buffer_char(out, *name == '_' ? ' ' : *name);
        if (source != VARIABLE_UNDETERMINED)
            buffer_format(out, " %s", trimmed(movement->variables[variable].value, 1).text);
        is_first = false;
    }
}

const char *variables_words(const struct movement_report *movement, struct arena *arena)
{
    struct buffer text = {0};
    list_variables(&text, movement, VARIABLE_GIVEN, "given:");
    list_variables(&text, movement, VARIABLE_FITTED, "fitted:");
    list_variables(&text, movement, VARIABLE_UNDETERMINED, "not determined:");
    const char *words = arena_string(arena, buffer_text(&text));
    buffer_free(&text);
    return words;
}
