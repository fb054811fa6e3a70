/* A course as a zone file. */
#ifndef TICKTRACE_FORMATS_ZONE_YAML_WRITE_H
#define TICKTRACE_FORMATS_ZONE_YAML_WRITE_H

#include "base/buffer.h"
#include "model/course.h"

/* Appends one YAML document, which reads back as a course with the same fingerprint. */
void zone_yaml_write(const struct course *course, struct buffer *out);

#endif
