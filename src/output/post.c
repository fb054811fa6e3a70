#include "output/post.h"

#include "base/text.h"
#include "output/answer.h"
#include "output/chat_text.h"

enum { MAX_POSTED_FINDINGS = 5, MAX_POSTED_COPIES = 5 };

static void add_field(struct post_card *card, const char *name, const char *value,
                      struct arena *arena)
{
    if (value)
        *LIST_ADD(arena, &card->fields) = (struct post_field){name, arena_string(arena, value)};
}

/* "bhop_example, style 0 by Name" */
static const char *run_title(const struct result *result, struct arena *arena)
{
    const char *who = who_words(result, arena);
    return arena_format(arena, "%s%s%s", result->map ? course_words(result, arena) : result->file,
                        who ? " by " : "", who ? who : "");
}

static struct post_card card_of(const struct result *result, struct arena *arena)
{
    struct post_card card = {.verdict = result->verdict,
                             .title =
                                 arena_format(arena, "%s: %s", verdict_words()[result->verdict],
                                              run_title(result, arena)),
                             .text = arena_string(arena, verdict_reason(result))};
    add_field(&card, "Time", times_words(result, arena), arena);
    for (size_t kind = 0; !result_is_unreadable(result) && kind < CHECK_KIND_COUNT; kind++) {
        const struct check_line *check = &result->checks[kind];
        add_field(&card,
                  arena_format(arena, "%s: %s", check_words()[kind], outcome_label(check->outcome)),
                  check->detail, arena);
    }
    size_t flagged = 0;
    for (; flagged < result->findings.count &&
           result->findings.items[flagged].severity != SEVERITY_NOTE;
         flagged++) {
        const struct finding *finding = &result->findings.items[flagged];
        const char *place = finding->frame == UNKNOWN
                                ? ""
                                : arena_format(arena, " on frame %s", whole(finding->frame).text);
        if (flagged < MAX_POSTED_FINDINGS)
            add_field(&card, arena_format(arena, "%s%s", finding_words()[finding->code], place),
                      finding->message, arena);
    }
    card.left_out = flagged > MAX_POSTED_FINDINGS ? flagged - MAX_POSTED_FINDINGS : 0;
    add_field(&card, "Notes", notes_words(result, arena), arena);
    add_field(&card, "File", result->file, arena);
    return card;
}

void post_add(struct post *post, const struct result *result)
{
    struct arena *arena = &post->arena;
    if (post->count++ == 0)
        post->first = card_of(result, arena);
    const size_t index = post->exception_counts[result->verdict]++;
    if (result->verdict == VERDICT_CONSISTENT || index >= MAX_POSTED_EXCEPTIONS)
        return;

    post->exceptions[result->verdict][index] = (struct post_field){
        arena_format(arena, "%s: %s", verdict_words()[result->verdict], run_title(result, arena)),
        arena_format(arena, "%s: %s", result->file, exception_words(result, arena))};
}

/* A stolen run keeps its verdict, so it would not show among the exceptions. */
static void add_shared_runs(struct post_card *card, const struct summary *summary,
                            struct arena *arena)
{
    size_t shared = 0;
    for (size_t i = 0; i < summary->duplicates.count; i++) {
        const struct duplicate *duplicate = &summary->duplicates.items[i];
        if (!duplicate->has_several_players || shared++ >= MAX_POSTED_COPIES)
            continue;
        const char *copies = "";
        for (size_t k = 0; k < duplicate->count && k < MAX_POSTED_COPIES; k++) {
            struct digits storage;
            copies = arena_format(arena, "%s%s%s (%s)", copies, k > 0 ? ", " : "",
                                  duplicate->runs[k].file,
                                  player_words(&duplicate->runs[k].player, &storage));
        }
        add_field(card, arena_format(arena, "%zu copies of one run", duplicate->count), copies,
                  arena);
        card->asides++;
    }
    if (shared > 0)
        card->text = arena_format(arena, "%s; %zu run%s under more than one player", card->text,
                                  shared, shared == 1 ? " is" : "s are");
}

static struct post_card batch_card(struct post *post, const struct summary *summary)
{
    struct arena *arena = &post->arena;
    const size_t consistent = post->exception_counts[VERDICT_CONSISTENT];
    const size_t exceptions = post->count - consistent;
    struct post_card card = {.text = arena_format(arena, "%zu consistent", consistent),
                             .title = arena_format(arena, "%zu run%s verified, %zu to look at",
                                                   post->count, plural(post->count), exceptions)};
    for (size_t i = 0; verdicts_worst_first[i] != VERDICT_CONSISTENT; i++) {
        const enum verdict verdict = verdicts_worst_first[i];
        const size_t count = post->exception_counts[verdict];
        if (count == 0)
            continue;
        card.verdict = card.verdict == VERDICT_CONSISTENT ? verdict : card.verdict;
        card.text = arena_format(arena, "%s, %zu %s", card.text, count, verdict_words()[verdict]);
        for (size_t k = 0; k < count && card.fields.count < MAX_POSTED_EXCEPTIONS; k++)
            *LIST_ADD(arena, &card.fields) = post->exceptions[verdict][k];
    }
    card.left_out = exceptions - card.fields.count;
    add_shared_runs(&card, summary, arena);
    return card;
}

void write_post(struct buffer *out, struct post *post, const struct summary *summary,
                enum output_format format)
{
    const struct post_card card = post->count == 1 ? post->first : batch_card(post, summary);
    if (format == FORMAT_DISCORD)
        write_discord(out, &card);
    else
        write_markdown(out, &card);
}

void post_free(struct post *post)
{
    arena_free(&post->arena);
}
