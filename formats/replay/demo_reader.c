/* Demos, as one of the formats that hold frames. */
#include "formats/demo/demo.h"
#include "formats/demo/header.h"
#include "formats/replay/formats.h"

static bool read_demo(const struct input *in, struct capture *out, struct error *err)
{
    struct demo_counts counts;
    return demo_read(in, out, &counts, err);
}

const struct replay_format demo_reader = {.name = "demo", .detect = demo_detect, .read = read_demo};
