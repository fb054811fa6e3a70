#include "formats/demo/demo.h"

#include "base/number.h"
#include "base/text.h"
#include "formats/demo/framing.h"
#include "formats/demo/net.h"

/* The demo tick can slip back by a little without having restarted. */
enum { RESTART_TICKS = 64 };

struct walk {
    struct demo_session *session;
    struct cursor in;
    bool synced, stopped;
    int32_t demo_tick;
    int64_t level_ticks; /* not yet counted in `seconds`, as the next level's may be shorter */
    double seconds;
    struct error first_fault;
    size_t lost_bytes; /* after a frame whose length could not be told */
};

static void count_seconds(struct walk *walk)
{
    walk->seconds += (double)walk->level_ticks * walk->session->players.interval_seconds;
    walk->level_ticks = 0;
}

static void advance_demo_tick(struct walk *walk, int32_t demo_tick)
{
    if (!walk->synced || demo_tick < 0)
        return;
    if (demo_tick > walk->demo_tick)
        walk->level_ticks += demo_tick - walk->demo_tick;
    if (demo_tick > walk->demo_tick || demo_tick < walk->demo_tick - RESTART_TICKS)
        walk->demo_tick = demo_tick;
}

static bool read_packet(struct demo_session *session, const struct demo_frame *frame,
                        struct error *err)
{
    if (session->counts.levels == 0)
        net_settle_id_width(&session->dialect, frame->payload);
    struct user_command *packet = &session->players.packet;
    packet->number = frame->command_number;
    if (!frame_fault(&(struct frame){.pitch = frame->pitch, .yaw = frame->yaw})) {
        packet->pitch = frame->pitch;
        packet->yaw = frame->yaw;
    }
    const bool ok = session->dialect.engine == ENGINE_CSGO
                        ? net_read_protobuf(session, frame->payload, err)
                        : net_read_packed(session, frame->payload, err);
    chat_stamp(&session->chat, session->players.level, session->server_tick);
    return ok;
}

static bool read_frame(struct walk *walk, const struct demo_frame *frame, struct error *err)
{
    struct demo_session *session = walk->session;
    switch (frame->type) {
    case DEMO_SIGN_ON:
        count_seconds(walk);
        return read_packet(session, frame, err);
    case DEMO_PACKET:
        /* When a load ends the recording, the last packet can hold garbage. */
        if (frame->demo_tick < 0 && demo_stops_next(walk->in, session->dialect.engine))
            return true;
        advance_demo_tick(walk, frame->demo_tick);
        return read_packet(session, frame, err);
    case DEMO_SYNC:
        walk->synced = true;
        walk->demo_tick = frame->demo_tick > 0 ? frame->demo_tick : 0;
        return true;
    case DEMO_USER_COMMAND:
        if (frame->screen == 0)
            user_commands_add(&session->players.commands, frame->command_number, frame->payload);
        return true;
    case DEMO_CONSOLE_COMMAND:
        session_read_console_command(session, frame->payload);
        return true;
    case DEMO_DATA_TABLES:
        return session_read_tables(session, frame->payload, err);
    case DEMO_STRING_TABLES:
        return string_tables_replace(&session->strings, frame->payload, err);
    default:
        walk->stopped = frame->type == DEMO_STOP;
        return true;
    }
}

static void note_fault(struct walk *walk, size_t offset, const struct error *fault)
{
    if (walk->session->counts.faults++ > 0)
        return;
    error_at(&walk->first_fault, offset, "%s", fault->message);
    walk->first_fault.code = fault->code;
}

/* Fails only at a limit. Each frame states its length, so the next is found after a faulty one. */
static bool read_frames(struct walk *walk, struct error *err)
{
    struct error fault;
    while (!walk->stopped) {
        struct demo_frame frame;
        if (!demo_frame_read(&walk->in, walk->session->dialect.engine, &frame, &fault)) {
            if (!walk->in.overrun) {
                note_fault(walk, frame.offset, &fault);
                walk->lost_bytes = walk->in.size - frame.offset;
            }
            break;
        }
        if (read_frame(walk, &frame, &fault))
            continue;
        if (fault.code == ERROR_LIMIT) {
            *err = fault;
            return false;
        }
        note_fault(walk, frame.offset, &fault);
    }
    return true;
}

/* Recordings were added in order of time, which a counting sort keeps. */
static void order_by_entity(struct capture *out)
{
    const size_t count = out->recordings.count;
    size_t place[DEMO_SLOTS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        place[out->recordings.items[i].player.entity + 1]++;
    for (size_t entity = 1; entity < DEMO_SLOTS; entity++)
        place[entity] += place[entity - 1];
    struct recording *ordered = arena_new(&out->arena, count, sizeof *ordered);
    for (size_t i = 0; i < count; i++)
        ordered[place[out->recordings.items[i].player.entity]++] = out->recordings.items[i];
    out->recordings.items = ordered;
    out->recordings.capacity = count;
}

static void describe(const struct walk *walk, struct capture *out)
{
    const struct demo_session *session = walk->session;
    const struct demo_counts *counts = &session->counts;
    if (session->players.interval_seconds > 0)
        out->length_seconds = walk->seconds;
    if (counts->levels > 0)
        capture_add_fact(out, "demo_kind", session->is_sourcetv ? "SourceTV" : "POV");
    if (counts->levels > 1)
        capture_add_fact(out, "levels", whole((int64_t)counts->levels).text);
    capture_add_fact(out, "snapshots", whole((int64_t)counts->exact_snapshots).text);
    if (counts->exact_snapshots < counts->snapshots)
        capture_add_fact(out, "snapshots_lost",
                         whole((int64_t)(counts->snapshots - counts->exact_snapshots)).text);
    if (counts->faults > 0)
        out->damage =
            arena_format(&out->arena, "%zu frame%s of the demo could not be read; %s%s",
                         counts->faults, plural(counts->faults),
                         counts->faults > 1 ? "the first " : "", walk->first_fault.message);
    if (walk->lost_bytes > 0)
        out->damage = arena_format(&out->arena, "%s. The last %zu bytes are lost with it",
                                   out->damage, walk->lost_bytes);
    capture_add_fact(out, "damage", out->damage);
}

static void add_empty_recording(const struct walk *walk, const struct demo_header *header,
                                struct capture *out)
{
    const char *why = "nobody plays in it";
    if (walk->session->counts.exact_snapshots == 0)
        why = "it ends before the first full snapshot of the players";
    struct recording *rec = demo_header_recording(header, out->damage ? out->damage : why, out);
    rec->interval_seconds = walk->session->players.interval_seconds;
}

bool demo_read(const struct input *in, struct capture *out, struct demo_counts *counts,
               struct error *err)
{
    *counts = (struct demo_counts){0};
    struct demo_header header;
    if (!demo_header_read(in, &header, out, err))
        return false;
    struct walk walk = {.session = session_new(&header, out),
                        .in = cursor_over(in->bytes, in->size)};
    cursor_take(&walk.in, DEMO_HEADER_BYTES);
    bool ok = read_frames(&walk, err);
    count_seconds(&walk);
    describe(&walk, out);
    *counts = walk.session->counts;
    if (out->recordings.count == 0) {
        add_empty_recording(&walk, &header, out);
        if (ok && counts->faults > 0) {
            *err = walk.first_fault;
            ok = false;
        }
    }
    session_finish(walk.session);

    order_by_entity(out);
    for (size_t i = 0; i < out->recordings.count; i++)
        out->recordings.items[i].truncated = !walk.stopped;
    return ok;
}
