/* What the values of options mean. Errors name the option. */
#ifndef TICKTRACE_CLI_OPTION_VALUES_H
#define TICKTRACE_CLI_OPTION_VALUES_H

#include "cli/options.h"

/* The word list of --color. */
const char *const *color_words(void);

/* Fills the typed fields from the shared options that were given. */
bool interpret_options(struct options *options, struct error *err);

/* For a command's own options. Each leaves the result as it is if the option was not given. */
bool option_integer(const struct options *options, const char *name, int32_t least, int32_t most,
                    int32_t *value, struct error *err);
bool option_word(const struct options *options, const char *name, const char *const *words,
                 int32_t *index, struct error *err);

#endif
