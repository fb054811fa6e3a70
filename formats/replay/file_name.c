#include "formats/replay/file_name.h"

#include "base/number.h"
#include "base/path.h"
#include "base/text.h"

#include <string.h>

struct text file_stem(const char *path)
{
    return strcmp(path, "-") == 0 ? (struct text){"", 0} : path_stem(path);
}

bool strip_number(struct text *name, const char *label, int32_t max, int32_t *number)
{
    size_t start = name->length;
    while (start > 0 && is_digit(name->chars[start - 1]))
        start--;
    const size_t digits = name->length - start;
    const size_t label_length = strlen(label);
    double value = 0;
    if (start <= label_length || !starts_with_nocase(name->chars + start - label_length, label) ||
        (digits > 1 && name->chars[start] == '0') ||
        !parse_number(name->chars + start, digits, &value) || value > max)
        return false;
    *number = (int32_t)value;
    name->length = start - label_length;
    return true;
}

void map_from_name(struct capture *out, struct recording *rec, struct text name)
{
    if (name.length == 0)
        return;
    rec->map = arena_text(&out->arena, name.chars, name.length);
    rec->named_by_path = true;
}
