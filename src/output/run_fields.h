/* The description of a run's result, for JSON and CSV. */
#ifndef TICKTRACE_OUTPUT_RUN_FIELDS_H
#define TICKTRACE_OUTPUT_RUN_FIELDS_H

#include "output/emit.h"
#include "verify/result.h"

/* One record, with the fields of the result's stages. */
void emit_result(struct emitter *e, const struct result *result, bool with_evidence);

void emit_player(struct emitter *e, const char *name, const struct player *player);
/* The members `player` and `entity`. */
void emit_runner(struct emitter *e, const struct player *player);
/* The member `error`, which is null for ERROR_NONE. */
void emit_error(struct emitter *e, enum error_code code, const char *message);
void emit_remarks(struct emitter *e, const char *name, const struct remarks *remarks);
/* As 16 hexadecimal digits, or null for 0. */
void emit_route_hash(struct emitter *e, uint64_t hash);
/* The members of one frame, of which those outside `columns` are null. */
void emit_frame_members(struct emitter *e, size_t index, const struct frame *frame,
                        uint32_t columns);

#endif
