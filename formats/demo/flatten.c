/* A class's send table includes other tables, and may exclude some of their properties. The engine
 * flattens that tree into one list, then moves the properties that change often to the front, and
 * snapshots name a property by its place in the list. The demo holds only the tree, so this repeats
 * the engine's steps exactly. */
#include "formats/demo/flatten.h"

/* Under protocol 4, SPROP_CHANGES_OFTEN stands for priority 64. */
enum { MAX_NESTING = 64, OFTEN_PRIORITY = 64, PRIORITIES = 256 };

struct flattener {
    struct data_tables *tables;
    struct flat_list *out;
    struct flat_list pending; /* the lists of all the tables being emitted, innermost last */
};

/* Finds a table, and charges `steps_left` for looking through it. NULL if it is missing, is nested
 * too deeply, or the steps have run out. */
static struct data_table *visit(struct data_tables *tables, const char *name, int32_t depth)
{
    size_t number = 0;
    if (depth > MAX_NESTING || !lookup_find(&tables->names, name, &number))
        return NULL;
    struct data_table *table = &tables->tables.items[number];
    tables->steps_left -= (int64_t)table->properties.count + 1;
    return tables->steps_left >= 0 ? table : NULL;
}

static void exclude(struct data_tables *tables, const struct property_definition *exclusion)
{
    struct data_table *table = visit(tables, exclusion->target, 0);
    for (size_t i = 0; table && i < table->properties.count; i++)
        if (strcmp(table->properties.items[i].name, exclusion->name) == 0)
            table->properties.items[i].excluded_in = tables->flattenings;
}

static bool mark_exclusions(struct data_tables *tables, const char *name, int32_t depth)
{
    const struct data_table *table = visit(tables, name, depth);
    for (size_t i = 0; table && i < table->properties.count; i++) {
        const struct property_definition *property = &table->properties.items[i];
        if (property->flags & PROPERTY_EXCLUDE)
            exclude(tables, property);
        else if (property->type == PROPERTY_TABLE &&
                 !mark_exclusions(tables, property->target, depth + 1))
            return false;
    }
    return table != NULL;
}

/* A collapsed table leaves its properties pending, to be emitted with those of its parent. */
static bool collect(struct flattener *job, const char *name, bool collapsed, int32_t depth)
{
    const struct data_table *table = visit(job->tables, name, depth);
    if (!table)
        return false;
    const size_t first = job->pending.count;
    for (size_t i = 0; i < table->properties.count; i++) {
        const struct property_definition *property = &table->properties.items[i];
        if ((property->flags & (PROPERTY_EXCLUDE | PROPERTY_IN_ARRAY)) ||
            property->excluded_in == job->tables->flattenings)
            continue;
        if (property->type == PROPERTY_TABLE) {
            if (!collect(job, property->target, property->flags & PROPERTY_COLLAPSE, depth + 1))
                return false;
        } else if (job->out->count + job->pending.count < MAX_PROPERTIES) {
            job->pending.items[job->pending.count++] = property;
        } else {
            return false;
        }
    }
    if (!collapsed) {
        for (size_t i = first; i < job->pending.count; i++)
            job->out->items[job->out->count++] = job->pending.items[i];
        job->pending.count = first;
    }
    return true;
}

/* The engine swaps, so the order of the rest changes too; a stable partition would be wrong. */
static size_t bring_forward(struct flat_list *list, size_t placed, uint32_t priority)
{
    for (size_t i = placed; i < list->count; i++) {
        const struct property_definition *property = list->items[i];
        if (property->priority == priority ||
            (priority == OFTEN_PRIORITY && (property->flags & PROPERTY_OFTEN))) {
            list->items[i] = list->items[placed];
            list->items[placed++] = property;
        }
    }
    return placed;
}

/* Protocol 3 has no priorities: there, only the properties that change often move. */
static void order(struct flat_list *list, enum demo_engine engine)
{
    bool used[PRIORITIES] = {[OFTEN_PRIORITY] = true};
    for (size_t i = 0; i < list->count && engine != ENGINE_ORANGE_BOX; i++)
        used[list->items[i]->priority] = true;
    size_t placed = 0;
    for (uint32_t priority = 0; priority < PRIORITIES; priority++)
        if (used[priority])
            placed = bring_forward(list, placed, priority);
}

bool flatten_class(struct data_tables *tables, const struct entity_class *class,
                   enum demo_engine engine, struct flat_list *out)
{
    struct flattener job;
    job.tables = tables;
    job.out = out;
    job.pending.count = 0;
    out->count = 0;
    tables->flattenings++;
    if (!mark_exclusions(tables, class->table, 0) || !collect(&job, class->table, false, 0))
        return false;
    order(out, engine);
    return true;
}
