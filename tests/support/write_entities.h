/* The entity classes of a synthetic demo, and values for them. */
#ifndef TICKTRACE_TESTS_WRITE_ENTITIES_H
#define TICKTRACE_TESTS_WRITE_ENTITIES_H

#include "tests/support/write_demo.h"

enum { WRITTEN_SLOTS = 8 };

void put_data_tables(struct bit_writer *out, enum demo_engine engine);
/* Of class 0, the players'. */
void put_player_baseline(struct bit_writer *out, enum demo_engine engine);
/* Returns how many records it wrote. */
uint32_t put_entity_records(struct bit_writer *out, enum demo_engine engine,
                            const struct written_snapshot *snapshot);

#endif
