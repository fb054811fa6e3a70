/* Allocation. What grows with a file's size (its bytes, its frames) is requested through
 * buffer_reserve and recording_reserve, which can refuse. These functions serve everything else
 * and never return NULL: when even they fail, the program ends with status 2. */
#ifndef TICKTRACE_BASE_MEMORY_H
#define TICKTRACE_BASE_MEMORY_H

#include "base/compiler.h"

#include <stdarg.h>
#include <stddef.h>

/* `count` zeroed items from the heap; release them with free. */
void *memory_new(size_t count, size_t item_size);
void *memory_resize(void *items, size_t count, size_t item_size);
_Noreturn void memory_exhausted(void);

/* Many small objects with one lifetime. All zero is an empty arena. */
struct arena {
    struct arena_block *newest;
    size_t used; /* of the newest block */
};

/* `count` zeroed items. */
void *arena_new(struct arena *arena, size_t count, size_t item_size);
/* The same with no values yet, for a large array of which the caller sets every item. */
void *arena_reserve(struct arena *arena, size_t count, size_t item_size);
void *arena_copy(struct arena *arena, const void *items, size_t count, size_t item_size);
/* Terminated copies of text. arena_string passes NULL through. */
char *arena_text(struct arena *arena, const char *text, size_t length);
char *arena_string(struct arena *arena, const char *string);
char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vformat(struct arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* Forgets every object, but keeps a little memory for the next ones. */
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena);

/* A growing array. All zero is an empty list. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the items may well be pointers. */
#define LIST_ITEM_SIZE(list) sizeof((list)->items[0])

/* Appends a zeroed item and yields its address, which holds until the next append. The items live
 * in `arena`, or with NULL on the heap, where the owner frees `items`. */
#define LIST_ADD(arena, list)                                                                      \
    ((list)->items = list_make_room((arena), (list)->items, (list)->count, &(list)->capacity,      \
                                    LIST_ITEM_SIZE(list)),                                         \
     &(list)->items[(list)->count++])

#define LIST_SORT(list, compare)                                                                   \
    sort_items((list)->items, (list)->count, LIST_ITEM_SIZE(list), (compare))

void *list_make_room(struct arena *arena, void *items, size_t count, size_t *capacity,
                     size_t item_size);
/* Like qsort, but equal items keep their order. qsort leaves that to each system's C library, and
 * results would differ between them. */
void sort_items(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *));

/* Sets the size_t `index` to the first of 0 to `end` - 1 for which `is_before`, an expression of
 * `index`, is false; or to `end`. It must be false for every later one too. */
#define BISECT(index, end, is_before)                                                              \
    do {                                                                                           \
        size_t bisect_low = 0;                                                                     \
        for (size_t bisect_high = (end); bisect_low < bisect_high;) {                              \
            (index) = bisect_low + (bisect_high - bisect_low) / 2;                                 \
            if (is_before)                                                                         \
                bisect_low = (index) + 1;                                                          \
            else                                                                                   \
                bisect_high = (index);                                                             \
        }                                                                                          \
        (index) = bisect_low;                                                                      \
    } while (0)

/* -1, 0 or 1, for comparison functions. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#endif
