/* What a replay's path says that its header does not. */
#ifndef TICKTRACE_FORMATS_REPLAY_FILE_NAME_H
#define TICKTRACE_FORMATS_REPLAY_FILE_NAME_H

#include "base/text.h"
#include "model/capture.h"

/* The name without its extensions. It is empty for standard input. */
struct text file_stem(const char *path);
/* If `name` ends in `word`, with something before it, removes that. */
bool strip_word(struct text *name, const char *word);
/* The same for `label` and a number up to `max`. */
bool strip_number(struct text *name, const char *label, int32_t max, int32_t *number);
/* Takes `name` for the recording's map, unless it is empty. */
void map_from_name(struct capture *out, struct recording *rec, struct text name);

#endif
