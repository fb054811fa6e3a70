#include "io/json.h"

#include "base/memory.h"

#include <errno.h>

json_t *parse_json(const char *text, size_t length, size_t flags, json_error_t *problem)
{
    errno = 0;
    json_t *root = json_loadb(text, length, flags, problem);
    if (!root && errno == ENOMEM)
        memory_exhausted();
    return root;
}
