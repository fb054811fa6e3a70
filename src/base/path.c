#include "base/path.h"

#include "base/compiler.h"

#include <string.h>

static const char *name_ending_at(const char *path, const char *end)
{
    while (end > path && end[-1] != '/' && end[-1] != '\\')
        end--;
    return end;
}

const char *path_name(const char *path)
{
    return name_ending_at(path, path + strlen(path));
}

static struct text unpacked_name(const char *path)
{
    static const char *const suffixes[] = {".gz", ".bz2", ".xz", ".zst"};
    struct text name = {path_name(path), 0};
    name.length = strlen(name.chars);
    for (size_t i = 0; i < COUNT_OF(suffixes);) {
        const size_t size = strlen(suffixes[i]);
        if (name.length > size &&
            starts_with_nocase(name.chars + name.length - size, suffixes[i])) {
            name.length -= size;
            i = 0;
        } else {
            i++;
        }
    }
    return name;
}

struct text path_stem(const char *path)
{
    const struct text name = unpacked_name(path);
    for (size_t dot = name.length; dot-- > 1;)
        if (name.chars[dot] == '.')
            return (struct text){name.chars, dot};
    return name;
}

bool path_has_extension(const char *path, const char *const *extensions)
{
    const struct text name = unpacked_name(path);
    const size_t start = path_stem(path).length + 1;
    for (size_t i = 0; start <= name.length && extensions[i]; i++)
        if (strlen(extensions[i]) == name.length - start &&
            starts_with_nocase(name.chars + start, extensions[i]))
            return true;
    return false;
}

bool path_names_archive(const char *path)
{
    static const char *const extensions[] = {
        "zip", "zipx", "z01", "tar", "tgz", "tbz", "tbz2", "txz", "tzst", "7z",   "001", "rar",
        "r00", "cab",  "ace", "arj", "lzh", "iso", "cpio", "lz",  "lz4",  "lzma", "z",   NULL};
    return path_has_extension(path, extensions);
}

bool path_is_hidden(const char *path)
{
    for (const char *name = path; *name; name += *name != '\0') {
        const size_t length = strcspn(name, "/\\");
        if ((name[0] == '.' && strspn(name, ".") < length) ||
            (length == strlen("__MACOSX") && starts_with_nocase(name, "__MACOSX")))
            return true;
        name += length;
    }
    return false;
}

struct text path_parent_name(const char *path)
{
    const char *end = path_name(path);
    while (end > path && (end[-1] == '/' || end[-1] == '\\'))
        end--;
    const char *start = name_ending_at(path, end);
    return (struct text){start, (size_t)(end - start)};
}
