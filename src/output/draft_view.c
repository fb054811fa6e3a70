#include "output/draft_view.h"

#include "base/encoding.h"
#include "base/number.h"
#include "base/text.h"

#include <string.h>

static const char *const face_names[FACE_COUNT] = {"-x side", "+x side", "-y side",
                                                   "+y side", "bottom",  "top"};
static const char *const basis_words[] = {
    [FACE_GUESSED] = "guessed", [FACE_BRACKETED] = "estimated", [FACE_MEASURED] = "measured"};

/* Whatever could end the comment, or is not allowed in YAML, becomes a question mark. */
static void add_comment_text(struct buffer *out, const char *text)
{
    for (size_t left = strlen(text); left > 0;) {
        uint32_t code = 0;
        size_t length = utf8_next(text, left, &code);
        const bool is_plain = length > 0 && code >= ' ' && (code < 0x7F || code >= 0xA0) &&
                              code != 0x2028 && code != 0x2029 && code != 0xFEFF &&
                              code != 0xFFFE && code != 0xFFFF;
        utf8_add(out, is_plain ? code : '?');
        length += length == 0;
        text += length;
        left -= length;
    }
}

static void write_face(struct buffer *out, const struct drafted_face *face, size_t index)
{
    const char axis = "xyz"[face_axis(index)];
    buffer_format(out, "#   %-7s  %c = %-11s %s", face_names[index], axis,
                  trimmed(face->place, 4).text, basis_words[face->basis]);
    if (face->basis == FACE_BRACKETED)
        buffer_format(out, " to within %s units", trimmed(face->error, 2).text);
    if (face->basis != FACE_GUESSED)
        buffer_format(out, " from %zu run%s, with the player's origin at %c = %s\n",
                      face->crossings, plural(face->crossings), axis,
                      trimmed(face->origin, 3).text);
    else if (isnan(face->most))
        buffer_format(out, "; the runs need it at %s or beyond\n", trimmed(face->least, 2).text);
    else
        buffer_format(out, "; the runs need it between %s and %s\n", trimmed(face->least, 2).text,
                      trimmed(face->most, 2).text);
}

void write_draft_comments(const struct draft *draft, struct buffer *out)
{
    buffer_string(
        out, "# A draft by 'ticktrace zones infer'. It counts as published zones for as long\n"
             "# as it has 'inferred_from', and cannot check the runs that are listed there.\n");
    for (size_t i = 0; i < draft->tracks.count; i++) {
        const struct drafted_track *track = &draft->tracks.items[i];
        buffer_format(out, "#\n# Track %d is inferred from:\n", (int)track->number);
        for (size_t k = 0; k < track->runs.count; k++) {
            buffer_format(out, "#   %.12s  ", track->runs.items[k]->source.sha256.hex);
            add_comment_text(out, track->runs.items[k]->name);
            buffer_char(out, '\n');
        }
        for (size_t end = ZONE_START; end <= ZONE_END; end++) {
            buffer_format(out, "# Its %s zone:\n", zone_type_words()[end]);
            for (size_t face = 0; face < FACE_COUNT; face++)
                write_face(out, &track->zones[end].faces[face], face);
        }
    }
}

static void show_drafted_zone(struct screen *screen, const struct drafted_zone *zone)
{
    size_t guessed = 0;
    for (size_t i = 0; i < FACE_COUNT; i++) {
        const struct drafted_face *face = &zone->faces[i];
        guessed += face->basis == FACE_GUESSED;
        if (face->basis != FACE_GUESSED)
            screen_format(screen, TONE_PLAIN, "%s %s at %c = %s from %zu run%s; ", face_names[i],
                          basis_words[face->basis], "xyz"[face_axis(i)],
                          trimmed(face->place, 3).text, face->crossings, plural(face->crossings));
    }
    screen_format(screen, TONE_FAINT, "%zu face%s guessed", guessed, plural(guessed));
    screen_line(screen);
}

void show_draft(struct screen *screen, const struct draft *draft, const char *output)
{
    const size_t runs = draft->course.sources.count;
    screen_text(screen, TONE_STRONG, draft->course.map);
    screen_format(screen, TONE_PLAIN, ": inferred from %zu run%s", runs, plural(runs));
    if (output)
        screen_format(screen, TONE_GOOD, ", written to %s", output);
    screen_line(screen);
    for (size_t i = 0; i < draft->tracks.count; i++)
        for (size_t end = ZONE_START; end <= ZONE_END; end++) {
            screen_format(screen, TONE_PLAIN,
                          "  track %d, %s: ", (int)draft->tracks.items[i].number,
                          zone_type_words()[end]);
            show_drafted_zone(screen, &draft->tracks.items[i].zones[end]);
        }
    for (size_t i = 0; i < draft->notes.count; i++) {
        screen_format(screen, TONE_WARNING, "  %s", draft->notes.items[i]);
        screen_line(screen);
    }
}
