#include "cli/one_path.h"

#include "cli/complain.h"

struct visit {
    struct replay_visitor visitor;
    size_t count, limit; /* of replays; one more than the limit stops the reading */
};

static void *visit_item(void *context, const struct item *item, struct arena *arena)
{
    (void)arena;
    struct visit *visit = context;
    if (is_not_replay(item))
        return NULL;
    if (++visit->count <= visit->limit)
        visit->visitor.visit(visit->visitor.context, item);
    return visit;
}

static bool is_within_limit(void *context, void *outcome)
{
    (void)outcome;
    const struct visit *visit = context;
    return visit->count <= visit->limit;
}

static bool visit_path(struct setup *setup, const char *path, struct visit *visit)
{
    const struct options *all = setup->options;
    struct options one = *all;
    one.jobs = 1;
    one.operands.items = &path;
    one.operands.count = 1;
    setup->options = &one;
    const bool done = setup_run(setup, &(struct task){visit, visit_item, is_within_limit});
    setup->options = all;
    return done;
}

bool visit_replays(struct setup *setup, const char *path, struct replay_visitor visitor)
{
    return visit_path(setup, path, &(struct visit){visitor, 0, SIZE_MAX});
}

enum exit_status visit_only_replay(struct setup *setup, const char *path,
                                   struct replay_visitor visitor)
{
    struct visit visit = {visitor, 0, 1};
    if (!visit_path(setup, path, &visit)) {
        if (visit.count > 1)
            complain("%s: it holds several replays: name the one to %s", path,
                     setup->options->command->name);
        return STATUS_NOT_DONE;
    }
    if (visit.count == 1)
        return STATUS_FINE;
    complain("%s: no replay was found", path);
    return STATUS_NEEDS_A_LOOK;
}

enum exit_status close_if_fine(struct setup *setup, enum exit_status status)
{
    const enum exit_status closed =
        setup_close(setup, status == STATUS_FINE ? STATUS_FINE : STATUS_NOT_DONE);
    return status == STATUS_FINE ? closed : status;
}
