#include "model/category.h"

#include "base/number.h"
#include "base/text.h"

const char *const gokz_modes[] = {"Vanilla", "SimpleKZ", "KZTimer", NULL};
const char *const influx_modes[] = {"Scroll", "Auto", "Velocity cap", "Stock cap", NULL};

/* As GOKZ's file names and chat have them, in the order of gokz_modes. */
static const char *const gokz_abbreviations[] = {"VNL", "SKZ", "KZT", NULL};
/* In the order of enum time_type, from TIME_TYPE_PRO. */
static const char *const time_type_words[] = {"PRO", "NUB", NULL};

const char *mode_name(const char *const *modes, int64_t number, struct arena *arena)
{
    for (int64_t i = 0; modes[i]; i++)
        if (i == number)
            return modes[i];
    return arena_string(arena, whole(number).text);
}

const char *mode_in_full(const char *name)
{
    const int32_t index = name ? word_index(gokz_abbreviations, name) : -1;
    return index < 0 ? name : gokz_modes[index];
}

double virtual_button_range(struct category category)
{
    static const struct {
        const char *mode;
        double range;
    } ranges[] = {{"Vanilla", 0}, {"SimpleKZ", 32}};
    for (size_t i = 0; category.mode && i < COUNT_OF(ranges); i++)
        if (equal_nocase(category.mode, ranges[i].mode))
            return ranges[i].range;
    return 70; /* that of KZTimer, which is the longest, stands also for a mode that is not known */
}

enum time_type time_type_of_teleports(int64_t teleports)
{
    if (teleports < 0)
        return TIME_TYPE_NONE;
    return teleports == 0 ? TIME_TYPE_PRO : TIME_TYPE_NUB;
}

const char *time_type_word(enum time_type type)
{
    return type == TIME_TYPE_NONE ? NULL : time_type_words[type - TIME_TYPE_PRO];
}

enum time_type time_type_named(const char *word)
{
    return word ? (enum time_type)(TIME_TYPE_PRO + word_index(time_type_words, word))
                : TIME_TYPE_NONE;
}
