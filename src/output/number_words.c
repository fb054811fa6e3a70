#include "output/number_words.h"

#include <math.h>
#include <stdio.h>

struct digits time_words(double seconds)
{
    return isnan(seconds) ? (struct digits){"-"} : clock_time(seconds, 6);
}

struct digits count_words(int64_t count)
{
    return count < 0 ? (struct digits){"-"} : whole(count);
}

const char *point_words(struct vec3 point, struct arena *arena)
{
    return arena_format(arena, "%s %s %s", fixed(point.x, 0).text, fixed(point.y, 0).text,
                        fixed(point.z, 0).text);
}

struct digits signed_words(double value, int32_t decimals)
{
    const struct digits number = isnan(value) ? (struct digits){"-"} : fixed(value, decimals);
    struct digits words;
    snprintf(words.text, sizeof words.text, "%s%.46s", number.text[0] == '-' ? "" : "+",
             number.text);
    return words;
}

struct digits figure_words(double value, int32_t decimals)
{
    return isnan(value) ? (struct digits){"-"} : fixed(value, decimals);
}

struct digits percent_words(double share)
{
    struct digits words = {"-"};
    if (!isnan(share))
        snprintf(words.text, sizeof words.text, "%.8s%%", fixed(100 * share, 1).text);
    return words;
}

bool shows_in_microseconds(double seconds)
{
    return fabs(seconds) >= 5e-7;
}
