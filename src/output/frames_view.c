#include "output/frames_view.h"

#include "formats/replay/frames_csv.h"
#include "output/movement_view.h"
#include "output/run_fields.h"

#include <math.h>

enum { FRAME_SCHEMA = 1, ROWS_AT_ONCE = 1024 };

/* The first frame ends no step, so it has neither a class nor a residual. */
static const char *class_word(const struct movement_steps *steps, size_t frame)
{
    return frame > 0 ? step_class_word(class_at(steps, frame)) : NULL;
}

/* Adds two cells to the line that was written last. */
static void add_cells(struct buffer *out, const char *first, const char *second)
{
    out->size--;
    buffer_format(out, ",%s,%s\n", first ? first : "", second);
}

/* `steps` may be NULL. */
static void write_csv(struct sink *out, const struct recording *rec,
                      const struct movement_steps *steps)
{
    const size_t at_once = steps ? 1 : ROWS_AT_ONCE;
    frames_csv_write_header(&out->pending, rec);
    if (steps)
        add_cells(&out->pending, "step_class", "step_residual");
    for (size_t i = 0; i < rec->count && sink_flush_if_full(out); i += at_once) {
        frames_csv_write_rows(&out->pending, rec, i,
                              rec->count - i < at_once ? rec->count - i : at_once);
        if (steps)
            add_cells(&out->pending, class_word(steps, i),
                      isnan(residual_at(steps, i))
                          ? ""
                          : trimmed(residual_at(steps, i), RESIDUAL_DECIMALS).text);
    }
}

static void write_json(struct sink *out, const struct recording *rec,
                       const struct movement_steps *steps, enum output_format format)
{
    struct emitter emitter;
    emit_start(&emitter, format, &out->pending);
    for (size_t i = 0; i < rec->count && sink_flush_if_full(out); i++) {
        const struct frame frame = recording_frame(rec, i);
        emit_record(&emitter, "frame", FRAME_SCHEMA);
        emit_frame_members(&emitter, i, &frame, rec->columns);
        if (steps) {
            emit_string(&emitter, "step_class", class_word(steps, i));
            emit_real(&emitter, "step_residual", residual_at(steps, i), RESIDUAL_DECIMALS);
        }
        emit_end(&emitter);
    }
    emit_finish(&emitter);
}

void write_frames(struct sink *out, const struct recording *rec, const struct movement_steps *steps,
                  enum output_format format)
{
    if (format == FORMAT_JSON || format == FORMAT_JSONL)
        write_json(out, rec, steps, format);
    else
        write_csv(out, rec, steps);
}
