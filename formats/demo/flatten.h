/* A class's properties in the order by which snapshots number them. */
#ifndef TICKTRACE_DEMO_FLATTEN_H
#define TICKTRACE_DEMO_FLATTEN_H

#include "formats/demo/data_tables.h"

/* The engine's own limit. */
enum { MAX_PROPERTIES = 4096 };

struct flat_list {
    const struct property_definition *items[MAX_PROPERTIES];
    size_t count;
};

/* Returns false if a table is missing, or if tables nest or multiply beyond reason. */
bool flatten_class(struct data_tables *tables, const struct entity_class *class,
                   enum demo_engine engine, struct flat_list *out);

#endif
