/* The stated limits. An input past one is refused with ERROR_LIMIT and a message that names it. */
#ifndef TICKTRACE_BASE_LIMITS_H
#define TICKTRACE_BASE_LIMITS_H

#include <stdint.h>

#define MIB (UINT64_C(1) << 20)

#define LIMIT_DEFAULT_FILE_BYTES (2048 * MIB)
#define FILE_LIMIT_NAME "for one file (--max-size)"
#define LIMIT_FRAMES 20000000
#define LIMIT_DEMO_PLAYERS 20000 /* counting each level and each reconnection */
#define LIMIT_ZONE_FILE_BYTES (64 * MIB)
#define LIMIT_ZONE_NESTING 32
#define LIMIT_ZONE_NODES 5000000
#define LIMIT_SHAPE_PARTS 1024 /* points in a polygon, planes in a volume */
#define LIMIT_PACKING_DEPTH 3
#define LIMIT_HELD_ARCHIVE_BYTES (256 * MIB) /* a 7z that has to be held in memory */
#define LIMIT_SAVED_RESULT_BYTES (16 * MIB)
/* A Source map spans 32,768 units. Far beyond that a float cannot hold a tick's movement. */
#define LIMIT_COORDINATE 1e7

#endif
