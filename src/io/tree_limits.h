/* The limits on nesting and on nodes, which hold for every format that is a tree. */
#ifndef TICKTRACE_IO_TREE_LIMITS_H
#define TICKTRACE_IO_TREE_LIMITS_H

#include "base/error.h"
#include "base/place.h"

/* Fails with ERROR_LIMIT, at `place`, if either number is past its limit. */
bool tree_check_limits(size_t depth, size_t nodes, struct place place, struct error *err);

#endif
