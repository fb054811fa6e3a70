#include "formats/demo/demo.h"

#include "base/number.h"
#include "base/text.h"
#include "formats/demo/framing.h"
#include "formats/demo/net.h"

/* The tick in a frame's header starts again from 0 on a new level, but can also slip back a little
 * within one. A fall of more than this is taken as a restart. */
enum { RESTART_TICKS = 64 };

struct demo_reader {
    struct demo_session *session;
    struct cursor in;
    bool synced;  /* the sync frame has come, from which demo ticks count */
    bool stopped; /* the stop frame has come, so the file is whole */
    int32_t demo_tick;
    int64_t level_ticks; /* not yet in `seconds`; each level has its own tick interval */
    double seconds;
    struct error first_fault;
    size_t lost_bytes; /* after a frame whose length could not be told */
};

static void count_seconds(struct demo_reader *reader)
{
    reader->seconds += (double)reader->level_ticks * reader->session->players.interval_seconds;
    reader->level_ticks = 0;
}

static void advance_demo_tick(struct demo_reader *reader, int32_t demo_tick)
{
    if (!reader->synced || demo_tick < 0)
        return;
    if (demo_tick > reader->demo_tick)
        reader->level_ticks += demo_tick - reader->demo_tick;
    if (demo_tick > reader->demo_tick || demo_tick < reader->demo_tick - RESTART_TICKS)
        reader->demo_tick = demo_tick;
}

static bool read_packet(struct demo_session *session, const struct demo_frame *frame,
                        struct error *err)
{
    if (session->counts.levels == 0)
        net_detect_id_width(&session->dialect, frame->payload);
    struct demo_command *packet = &session->players.packet;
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

static bool read_frame(struct demo_reader *reader, const struct demo_frame *frame,
                       struct error *err)
{
    struct demo_session *session = reader->session;
    switch (frame->type) {
    case DEMO_SIGN_ON:
        count_seconds(reader);
        return read_packet(session, frame, err);
    case DEMO_PACKET:
        /* When a load ends the recording, the last packet can hold garbage. */
        if (frame->demo_tick < 0 && demo_stops_next(reader->in, session->dialect.engine))
            return true;
        advance_demo_tick(reader, frame->demo_tick);
        return read_packet(session, frame, err);
    case DEMO_SYNC:
        reader->synced = true;
        reader->demo_tick = frame->demo_tick > 0 ? frame->demo_tick : 0;
        return true;
    case DEMO_USER_COMMAND:
        if (frame->screen == 0)
            demo_commands_add(&session->players.commands, frame->command_number, frame->payload);
        return true;
    case DEMO_CONSOLE_COMMAND:
        session_read_console_command(session, frame->payload);
        return true;
    case DEMO_DATA_TABLES:
        return session_read_tables(session, frame->payload, err);
    case DEMO_STRING_TABLES:
        return string_tables_replace(&session->strings, frame->payload, err);
    default:
        reader->stopped = frame->type == DEMO_STOP;
        return true;
    }
}

static void note_fault(struct demo_reader *reader, size_t offset, const struct error *fault)
{
    if (reader->session->counts.faults++ > 0)
        return;
    error_at(&reader->first_fault, offset, "%s", fault->message);
    reader->first_fault.code = fault->code;
}

/* Fails only at a limit. Each frame states its length, so the next is found after a faulty one. */
static bool read_frames(struct demo_reader *reader, struct error *err)
{
    struct error fault;
    while (!reader->stopped) {
        struct demo_frame frame;
        if (!demo_frame_read(&reader->in, reader->session->dialect.engine, &frame, &fault)) {
            if (!reader->in.overrun) {
                note_fault(reader, frame.offset, &fault);
                reader->lost_bytes = reader->in.size - frame.offset;
            }
            break;
        }
        if (read_frame(reader, &frame, &fault))
            continue;
        if (fault.code == ERROR_LIMIT) {
            *err = fault;
            return false;
        }
        note_fault(reader, frame.offset, &fault);
    }
    return true;
}

/* A counting sort. It is stable, so each entity's recordings stay in order of time. */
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

static void describe(const struct demo_reader *reader, struct capture *out)
{
    const struct demo_session *session = reader->session;
    const struct demo_counts *counts = &session->counts;
    if (session->players.interval_seconds > 0)
        out->length_seconds = reader->seconds;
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
                         counts->faults > 1 ? "the first " : "", reader->first_fault.message);
    if (reader->lost_bytes > 0)
        out->damage = arena_format(&out->arena, "%s. The last %zu bytes are lost with it",
                                   out->damage, reader->lost_bytes);
    capture_add_fact(out, "damage", out->damage);
}

static void add_empty_recording(const struct demo_reader *reader, const struct demo_header *header,
                                struct capture *out)
{
    const char *why = "nobody plays in it";
    if (reader->session->counts.exact_snapshots == 0)
        why = "it ends before the first full snapshot of the players";
    struct recording *rec = demo_header_recording(header, out->damage ? out->damage : why, out);
    rec->interval_seconds = reader->session->players.interval_seconds;
}

bool demo_read(const struct input *in, struct capture *out, struct demo_counts *counts,
               struct error *err)
{
    *counts = (struct demo_counts){0};
    struct demo_header header;
    if (!demo_header_read(in, &header, out, err))
        return false;
    struct demo_reader reader = {.session = session_new(&header, out),
                                 .in = cursor_over(in->bytes, in->size)};
    cursor_take(&reader.in, DEMO_HEADER_BYTES);
    bool ok = read_frames(&reader, err);
    count_seconds(&reader);
    describe(&reader, out);
    *counts = reader.session->counts;
    if (out->recordings.count == 0) {
        add_empty_recording(&reader, &header, out);
        if (ok && counts->faults > 0) {
            *err = reader.first_fault;
            ok = false;
        }
    }
    session_finish(reader.session);

    order_by_entity(out);
    for (size_t i = 0; i < out->recordings.count; i++)
        out->recordings.items[i].truncated = !reader.stopped;
    return ok;
}
