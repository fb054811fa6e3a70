/* A run as something to draw and to play back: the records of `ticktrace scene`. */
#ifndef TICKTRACE_OUTPUT_SCENE_VIEW_H
#define TICKTRACE_OUTPUT_SCENE_VIEW_H

#include "output/emit.h"
#include "verify/run_context.h"

/* One record of the kind `scene`. `steps` are those of the whole recording, or NULL if it has none.
 */
void emit_scene(struct emitter *e, const struct run_context *run,
                const struct movement_steps *steps);
/* One record of the kind `solids`: the faces of all that is fixed and solid in a map. */
void emit_solids(struct emitter *e, const struct world *world);

#endif
