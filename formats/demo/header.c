#include "formats/demo/header.h"

#include "base/cursor.h"
#include "base/number.h"
#include "base/text.h"
#include "formats/demo/wording.h"
#include "model/tickrate.h"

/* A text field is MAX_OSPATH long. Network protocols before 11 are the 2004 engine's. */
enum { MAGIC_BYTES = 8, TEXT_BYTES = 260, OLDEST_NETWORK_PROTOCOL = 11 };

enum header_layout { LAYOUT_SOURCE, LAYOUT_GOLDSRC, LAYOUT_UNKNOWN };

static const struct demo_magic {
    char bytes[MAGIC_BYTES];
    enum header_layout layout;
    const char *refused; /* the game or engine, unless it is read */
} magics[] = {
    {"HL2DEMO", LAYOUT_SOURCE, NULL},
    {"GMODEMO", LAYOUT_SOURCE, "Garry's Mod"},
    {"HLDEMO", LAYOUT_GOLDSRC, "the GoldSrc engine (Half-Life, Counter-Strike 1.6)"},
    {"PBDEMS2", LAYOUT_UNKNOWN, "the Source 2 engine (Counter-Strike 2, Dota 2)"},
    {"PBUFDEM", LAYOUT_UNKNOWN, "Dota 2"},
};

static const struct demo_game games[] = {
    {"tf", "Team Fortress 2", ENGINE_ORANGE_BOX, GAME_TF2, 19},
    {"cstrike", "Counter-Strike: Source", ENGINE_ORANGE_BOX, GAME_CSS, 23},
    {"hl2", "Half-Life 2", ENGINE_ORANGE_BOX, GAME_HL2, 20},
    {"hl2mp", "Half-Life 2: Deathmatch", ENGINE_ORANGE_BOX, GAME_HL2, 20},
    {"portal", "Portal", ENGINE_ORANGE_BOX, GAME_HL2, 20},
    {"portal2", "Portal 2", ENGINE_PORTAL2, GAME_HL2, 22},
    {"csgo", "Counter-Strike: Global Offensive", ENGINE_CSGO, GAME_CSGO, 23},
    {.directory = "dod", .title = "Day of Defeat: Source"},
    {.directory = "episodic", .title = "Half-Life 2: Episode One"},
    {.directory = "ep2", .title = "Half-Life 2: Episode Two"},
    {.directory = "garrysmod", .title = "Garry's Mod"},
    {.directory = "left4dead", .title = "Left 4 Dead"},
    {.directory = "left4dead2", .title = "Left 4 Dead 2"},
};

static const struct demo_magic *find_magic(const struct input *in)
{
    for (size_t i = 0; i < COUNT_OF(magics) && in->size >= MAGIC_BYTES; i++)
        if (memcmp(in->bytes, magics[i].bytes, strlen(magics[i].bytes) + 1) == 0)
            return &magics[i];
    return NULL;
}

bool demo_detect(const struct input *head)
{
    return find_magic(head) != NULL;
}

static const struct demo_game *find_game(const char *directory)
{
    for (size_t i = 0; i < COUNT_OF(games) && directory; i++)
        if (equal_nocase(directory, games[i].directory))
            return &games[i];
    return NULL;
}

static const char *read_text(struct cursor *in, struct arena *arena)
{
    const char *text = cursor_text(in, TEXT_BYTES, arena);
    return *text ? without_addresses(text, arena) : NULL;
}

/* A game can be started with a whole path as its directory. */
static const char *last_folder(const char *path)
{
    for (const char *at = path; at && *at; at++)
        if ((*at == '/' || *at == '\\') && at[1])
            path = at + 1;
    return path;
}

static void read_fields(struct cursor *in, enum header_layout layout, struct demo_header *header,
                        struct arena *arena)
{
    cursor_take(in, MAGIC_BYTES);
    header->demo_protocol = cursor_i32(in);
    header->dialect.network_protocol = cursor_i32(in);
    if (layout == LAYOUT_SOURCE) {
        cursor_take(in, TEXT_BYTES);
        header->recorder = read_text(in, arena);
    }
    header->map = read_text(in, arena);
    header->directory = last_folder(read_text(in, arena));
    if (layout == LAYOUT_SOURCE) {
        header->seconds = cursor_f32(in);
        header->ticks = cursor_i32(in);
        cursor_take(in, 8); /* the number of packets, and the length of the sign-on */
        header->dialect.game = find_game(header->directory);
    }
}

static void add_facts(const struct demo_header *header, enum header_layout layout,
                      struct capture *out)
{
    const struct demo_game *game = header->dialect.game;
    out->format_version = header->demo_protocol >= 0 ? header->demo_protocol : UNKNOWN;
    capture_add_fact(out, "game_title", game ? game->title : NULL);
    capture_add_fact(out, "game_directory", header->directory);
    capture_add_fact(out, "demo_protocol", whole(header->demo_protocol).text);
    capture_add_fact(out, "network_protocol", whole(header->dialect.network_protocol).text);
    capture_add_fact(out, "recorder", header->recorder);
    if (layout != LAYOUT_SOURCE)
        return;
    if (fabsf(header->seconds) < 1e9f)
        capture_add_fact(out, "header_seconds", trimmed(header->seconds, 3).text);
    capture_add_fact(out, "header_ticks", whole(header->ticks).text);
}

/* The game or engine if it is one that is not read, otherwise NULL. */
static const char *unread_source(const struct demo_header *header, struct arena *arena)
{
    const struct demo_game *game = header->dialect.game;
    const int32_t network_protocol = header->dialect.network_protocol;
    const char *title =
        game ? game->title
             : arena_format(arena, "the game '%s'", header->directory ? header->directory : "");
    if (header->demo_protocol <= 3 && network_protocol < OLDEST_NETWORK_PROTOCOL)
        return arena_format(arena, "%s on the 2004 engine (network protocol %s)", title,
                            whole(network_protocol).text);
    if (!game || game->engine == ENGINE_UNREAD)
        return title;
    if (header->demo_protocol != (game->engine == ENGINE_ORANGE_BOX ? 3 : 4))
        return arena_format(arena, "%s with demo protocol %s", title,
                            whole(header->demo_protocol).text);
    return NULL;
}

static bool refuse(const char *source, struct error *err)
{
    return error_set(err, ERROR_UNSUPPORTED,
                     "it is a demo of %s, which is not supported. Demos of TF2, CS:S, CS:GO, HL2, "
                     "HL2DM, Portal and Portal 2 from 2007 on can be read",
                     source);
}

bool demo_header_read(const struct input *in, struct demo_header *header, struct capture *out,
                      struct error *err)
{
    *header = (struct demo_header){0};
    const struct demo_magic *magic = find_magic(in);
    if (!magic)
        return error_set(err, ERROR_UNKNOWN_FORMAT, "it is not a demo");
    if (magic->layout == LAYOUT_UNKNOWN)
        return refuse(magic->refused, err);
    struct cursor fields = cursor_over(in->bytes, in->size);
    read_fields(&fields, magic->layout, header, &out->arena);
    if (fields.overrun)
        return magic->refused ? refuse(magic->refused, err)
                              : error_at(err, fields.offset, "the demo's header is cut short");
    add_facts(header, magic->layout, out);

    const char *refused = magic->refused ? magic->refused : unread_source(header, &out->arena);
    if (refused) {
        demo_header_recording(
            header, arena_format(&out->arena, "demos of %s are not supported", refused), out);
        return refuse(refused, err);
    }
    header->dialect.engine = header->dialect.game->engine;
    header->dialect.message_id_bits = header->dialect.network_protocol <= 14 ? 5 : 6;
    return true;
}

double demo_header_interval(const struct demo_header *header)
{
    const double interval = header->ticks != 0 ? (double)header->seconds / header->ticks : 0;
    if (!interval_is_plausible(interval))
        return 0;
    /* The time is a 32-bit float, so the quotient is good to only seven digits. Prefer a whole tick
     * rate or a round interval, if one is that close. */
    const double candidates[] = {1 / rint(1 / interval), rint(interval * 1e4) / 1e4};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (fabs(candidates[i] / interval - 1) < 1e-6)
            return candidates[i];
    return interval_from_float((float)interval);
}

struct recording *demo_header_recording(const struct demo_header *header, const char *why_no_frames,
                                        struct capture *out)
{
    struct recording *rec = capture_add_recording(out);
    rec->map = header->map;
    rec->player.name = header->recorder;
    rec->interval_seconds = demo_header_interval(header);
    rec->is_session = true;
    rec->why_no_frames = why_no_frames;

    if (header->dialect.game)
        rec->settings.value[SETTING_GAME] = (uint8_t)header->dialect.game->hull;
    return rec;
}
