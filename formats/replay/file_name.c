#include "formats/replay/file_name.h"

#include "base/number.h"
#include "base/path.h"
#include "base/text.h"

#include <string.h>

struct text file_stem(const char *path)
{
    return strcmp(path, "-") == 0 ? (struct text){"", 0} : path_stem(path);
}

bool strip_word(struct text *name, const char *word)
{
    const size_t length = strlen(word);
    if (name->length <= length || !starts_with_nocase(name->chars + name->length - length, word))
        return false;
    name->length -= length;
    return true;
}

bool strip_number(struct text *name, const char *label, int32_t max, int32_t *number)
{
    struct text rest = *name;
    while (rest.length > 0 && is_digit(rest.chars[rest.length - 1]))
        rest.length--;
    const struct text digits = {rest.chars + rest.length, name->length - rest.length};
    double value = 0;
    if (!strip_word(&rest, label) || (digits.length > 1 && digits.chars[0] == '0') ||
        !parse_number(digits.chars, digits.length, &value) || value > max)
        return false;
    *number = (int32_t)value;
    *name = rest;
    return true;
}

void map_from_name(struct capture *out, struct recording *rec, struct text name)
{
    if (name.length == 0)
        return;
    rec->map = arena_text(&out->arena, name.chars, name.length);
    rec->named_by_path = true;
}
