/* Usage: make_map TILES HILLS [wall] >FILE
 * Writes a map for make_example's run, as tests/support/example_map.h describes it. */
#include "base/number.h"
#include "tests/support/example_map.h"

#include <stdio.h>

int main(int count, char **arguments)
{
    int64_t tiles = 0;
    int64_t hills = 0;
    if (count < 3 || !parse_integer(arguments[1], 1, 250, &tiles) ||
        !parse_integer(arguments[2], 0, 4096, &hills)) {
        fputs("Usage: make_map TILES HILLS [wall] >FILE\n", stderr);
        return 2;
    }
    struct buffer out = {0};
    write_example_map(&out,
                      (struct example_map){(size_t)tiles, (size_t)hills, .has_wall = count > 3});
    const bool written = fwrite(out.bytes, 1, out.size, stdout) == out.size && fflush(stdout) == 0;
    buffer_free(&out);
    return written ? 0 : 2;
}
