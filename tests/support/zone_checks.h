/* Assertions about zone files. */
#ifndef TICKTRACE_TESTS_ZONE_CHECKS_H
#define TICKTRACE_TESTS_ZONE_CHECKS_H

#include "formats/zone/zone_file.h"

/* The file's maps on one line, or its error:
 * "MAP: TYPE[NUMBER]@TRACK BOUNDS[ SETTING...][ required]; ...[ +OTHER TYPES][ !NOTE...]
 * | MAP..." */
const char *zones_described(struct input in, struct arena *arena);
/* Each course, written as YAML and read back, has the same name and fingerprint. */
void check_yaml_round_trip(const struct zone_file *file);

#endif
