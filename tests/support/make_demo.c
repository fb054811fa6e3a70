/* Writes the demo of demo_samples.h to standard output.
 * Usage: make_demo [sourcetv] [csgo] [pauses] [cheats] [damaged] [levels]
 *                  [finish=LINE] [typed=LINE] */
#include "base/text.h"
#include "tests/support/demo_samples.h"

#include <stdio.h>
#include <string.h>

int main(int count, char **arguments)
{
    struct demo_run run = {.plan.engine = ENGINE_ORANGE_BOX};
    for (int i = 1; i < count; i++) {
        const char *word = arguments[i];
        run.plan.is_sourcetv = run.plan.is_sourcetv || equal_nocase(word, "sourcetv");
        run.pauses = run.pauses || equal_nocase(word, "pauses");
        run.cheats = run.cheats || equal_nocase(word, "cheats");
        run.damaged = run.damaged || equal_nocase(word, "damaged");
        run.second_level = run.second_level || equal_nocase(word, "levels");
        if (equal_nocase(word, "csgo"))
            run.plan.engine = ENGINE_CSGO;
        if (starts_with_nocase(word, "finish="))
            run.finish_line = strchr(word, '=') + 1;
        if (starts_with_nocase(word, "typed="))
            run.typed_line = strchr(word, '=') + 1;
    }
    struct buffer file = {0};
    demo_write_run(&file, &run);
    const bool ok = fwrite(file.bytes, 1, file.size, stdout) == file.size;
    buffer_free(&file);
    return ok ? 0 : 1;
}
