#include "base/memory.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MIN_BLOCK_BYTES = 8192, MAX_BLOCK_BYTES = 1 << 20 };

struct arena_block {
    struct arena_block *older;
    size_t size;
    max_align_t bytes[];
};

_Noreturn void memory_exhausted(void)
{
    fputs("ticktrace: out of memory\n", stderr);
    _Exit(2);
}

static size_t total_size(size_t count, size_t item_size)
{
    if (item_size != 0 && count > SIZE_MAX / 2 / item_size)
        memory_exhausted();
    return count * item_size > 0 ? count * item_size : 1;
}

void *memory_new(size_t count, size_t item_size)
{
    void *items = calloc(1, total_size(count, item_size));
    if (!items)
        memory_exhausted();
    return items;
}

void *memory_resize(void *items, size_t count, size_t item_size)
{
    void *moved = realloc(items, total_size(count, item_size));
    if (!moved)
        memory_exhausted();
    return moved;
}

static void *take(struct arena *arena, size_t size)
{
    const size_t step = alignof(max_align_t);
    size = (size + step - 1) / step * step;
    struct arena_block *block = arena->newest;
    if (!block || block->size - arena->used < size) {
        size_t block_size = block ? block->size * 2 : MIN_BLOCK_BYTES;
        if (block_size > MAX_BLOCK_BYTES)
            block_size = MAX_BLOCK_BYTES;
        if (block_size < size)
            block_size = size;
        block = memory_resize(NULL, 1, sizeof *block + block_size);
        block->older = arena->newest;
        block->size = block_size;
        arena->newest = block;
        arena->used = 0;
    }
    void *item = (char *)block->bytes + arena->used;
    arena->used += size;
    return item;
}

void *arena_reserve(struct arena *arena, size_t count, size_t item_size)
{
    return take(arena, total_size(count, item_size));
}

void *arena_new(struct arena *arena, size_t count, size_t item_size)
{
    const size_t size = total_size(count, item_size);
    return memset(take(arena, size), 0, size);
}

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t item_size)
{
    void *copy = arena_reserve(arena, count, item_size);
    return count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

char *arena_text(struct arena *arena, const char *text, size_t length)
{
    char *copy = take(arena, length + 1);
    if (length > 0)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_string(struct arena *arena, const char *string)
{
    return string ? arena_text(arena, string, strlen(string)) : NULL;
}

char *arena_vformat(struct arena *arena, const char *format, va_list arguments)
{
    char usual[512];
    va_list again;
    va_copy(again, arguments);
    const int printed = vsnprintf(usual, sizeof usual, format, arguments);
    const size_t length = printed > 0 ? (size_t)printed : 0;
    char *text = NULL;
    if (length < sizeof usual) {
        text = arena_text(arena, usual, length);
    } else {
        text = take(arena, length + 1);
        vsnprintf(text, length + 1, format, again);
    }
    va_end(again);
    return text;
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

static void drop_newest(struct arena *arena)
{
    struct arena_block *older = arena->newest->older;
    free(arena->newest);
    arena->newest = older;
}

void arena_reset(struct arena *arena)
{
    while (arena->newest && arena->newest->size > MAX_BLOCK_BYTES)
        drop_newest(arena);
    /* The newest block is the largest, so the next use will probably need no other. */
    struct arena_block *kept = arena->newest;
    if (kept) {
        arena->newest = kept->older;
        kept->older = NULL;
    }
    arena_free(arena);
    arena->newest = kept;
}

void arena_free(struct arena *arena)
{
    while (arena->newest)
        drop_newest(arena);
    arena->used = 0;
}

void *list_make_room(struct arena *arena, void *items, size_t count, size_t *capacity,
                     size_t item_size)
{
    if (count == *capacity) {
        *capacity = count > 0 ? count * 2 : 4;
        if (arena) {
            void *moved = take(arena, total_size(*capacity, item_size));
            items = count > 0 ? memcpy(moved, items, count * item_size) : moved;
        } else {
            items = memory_resize(items, *capacity, item_size);
        }
    }
    memset((char *)items + count * item_size, 0, item_size);
    return items;
}

struct sorting {
    size_t item_size;
    int (*compare)(const void *, const void *);
    uint8_t *spare; /* room for half of the items */
};

static void move_item(uint8_t *to, const uint8_t *from, size_t item_size)
{
    if (item_size == sizeof(double)) /* the commonest size, for which this is one instruction */
        memcpy(to, from, sizeof(double));
    else
        memcpy(to, from, item_size);
}

static void merge_sort(const struct sorting *sorting, uint8_t *items, size_t count)
{
    if (count < 2)
        return;
    const size_t size = sorting->item_size;
    const size_t half = count / 2;
    const uint8_t *right = items + half * size;
    const uint8_t *const right_end = items + count * size;
    merge_sort(sorting, items, half);
    merge_sort(sorting, items + half * size, count - half);
    const uint8_t *left = memcpy(sorting->spare, items, half * size);
    /* Once the left half is used up, the rest of the right half is already in its place. */
    for (uint8_t *to = items; to < right; to += size) {
        const bool takes_right = right < right_end && sorting->compare(left, right) > 0;
        move_item(to, takes_right ? right : left, size);
        right += takes_right ? size : 0;
        left += takes_right ? 0 : size;
    }
}

void sort_items(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *))
{
    if (count < 2)
        return;
    const struct sorting sorting = {item_size, compare, memory_resize(NULL, count / 2, item_size)};
    merge_sort(&sorting, items, count);
    free(sorting.spare);
}
