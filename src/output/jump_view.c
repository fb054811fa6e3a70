#include "output/jump_view.h"

#include "base/text.h"
#include "output/run_fields.h"
#include "output/run_words.h"

enum { JUMP_SCHEMA = 1 };

void emit_jumps(struct emitter *e, const struct result *result, struct jump_table jumps)
{
    for (size_t i = 0; i < jumps.count; i++) {
        const struct jump_figures *jump = &jumps.items[i];
        emit_record(e, "jump", JUMP_SCHEMA);
        emit_string(e, "file", result->file);
        emit_count(e, "run", result->number);
        emit_string(e, "map", result->map);
        emit_runner(e, &result->player);
        emit_integer(e, "jump", (int64_t)i + 1);
        emit_integer(e, "frame", (int64_t)jump->frame);
        emit_seconds(e, "time", jump->time);
        emit_point(e, "position", jump->position);
        emit_real(e, "speed", jump->speed, 2);
        emit_real(e, "speed_gained", jump->speed_gained, 2);
        emit_real(e, "height_gained", jump->height_gained, 2);
        emit_seconds(e, "air_time", jump->air_seconds);
        emit_count(e, "strafes", jump->strafing.strafes);
        emit_real(e, "sync", jump->strafing.sync, 4);
        emit_real(e, "gain", jump->strafing.gain, 4);
        emit_count(e, "ground_frames", jump->ground_frames);
        emit_string(e, "ends_in", jump_end_words()[jump->end]);
        emit_end(e);
    }
}

const char *jumps_words(const struct result *result, size_t count, struct arena *arena)
{
    const char *words = result->map ? course_words(result, arena) : "an unnamed map";
    struct digits storage;
    if (result->player.name || result->player.steam_id != 0)
        words = arena_format(arena, "%s, by %s", words, player_words(&result->player, &storage));
    if (result->player.entity > 0)
        words = arena_format(arena, "%s (#%d)", words, (int)result->player.entity);
    if (result->number > 1)
        words = arena_format(arena, "%s, run %d", words, (int)result->number);
    return arena_format(arena, "%s: %zu jump%s", words, count, plural(count));
}

const char *const *jump_headings(void)
{
    static const char *const headings[JUMP_COLUMNS] = {"jump",    "frame",  "time",   "ground",
                                                       "speed",   "gained", "height", "air (s)",
                                                       "strafes", "sync",   "gain",   ""};
    return headings;
}

struct jump_row jump_row(struct jump_table jumps, size_t index)
{
    static const struct digits ends[] = {
        [JUMP_LANDS] = {""}, [JUMP_IS_TELEPORTED] = {"teleport"}, [JUMP_FINISHES] = {"finish"}};
    const struct jump_figures *jump = &jumps.items[index];
    return (struct jump_row){
        {whole((int64_t)index + 1), whole((int64_t)jump->frame), clock_time(jump->time, 2),
         count_words(jump->ground_frames), figure_words(jump->speed, 0),
         signed_words(jump->speed_gained, 0), signed_words(jump->height_gained, 0),
         fixed(jump->air_seconds, 2), count_words(jump->strafing.strafes),
         percent_words(jump->strafing.sync), percent_words(jump->strafing.gain), ends[jump->end]}};
}

void show_jumps(struct screen *screen, const struct result *result, struct jump_table jumps)
{
    static const size_t right_edges[JUMP_COLUMNS] = {6,  14, 25, 33, 40, 48,
                                                     56, 65, 74, 82, 90, 100};
    struct arena arena = {0};
    screen_text(screen, TONE_STRONG, result->file);
    screen_line(screen);
    screen_paragraph(screen, TONE_PLAIN, jumps_words(result, jumps.count, &arena));
    arena_free(&arena);
    if (jumps.count == 0)
        return;
    for (size_t k = 0; k + 1 < JUMP_COLUMNS; k++)
        screen_right(screen, TONE_FAINT, right_edges[k], jump_headings()[k]);
    screen_line(screen);
    for (size_t i = 0; i < jumps.count; i++) {
        const struct jump_row row = jump_row(jumps, i);
        for (size_t k = 0; k < JUMP_COLUMNS; k++)
            if (row.cells[k].text[0])
                screen_right(screen, TONE_PLAIN, right_edges[k], row.cells[k].text);
        screen_line(screen);
    }
}
