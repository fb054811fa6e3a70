/* The few things asked of the compiler beyond C11. */
#ifndef TICKTRACE_BASE_COMPILER_H
#define TICKTRACE_BASE_COMPILER_H

#include <stdbool.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* To GCC for Windows, "printf" is Microsoft's, which the program does not use. */
#if defined(__clang__)
#define PRINTF_LIKE(format_index, first_argument)                                                  \
    __attribute__((format(printf, format_index, first_argument)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_index, first_argument)                                                  \
    __attribute__((format(gnu_printf, format_index, first_argument)))
#else
#define PRINTF_LIKE(format_index, first_argument)
#endif

/* The position of the lowest set bit of a mask that is not 0. */
static inline uint32_t lowest_bit(uint64_t mask)
{
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(mask);
#else
    uint32_t position = 0;
    for (; !(mask & 1); mask >>= 1)
        position++;
    return position;
#endif
}

/* The same for the highest. */
static inline uint32_t highest_bit(uint64_t mask)
{
#ifdef __GNUC__
    return 63 - (uint32_t)__builtin_clzll(mask);
#else
    uint32_t position = 0;
    while (mask >>= 1)
        position++;
    return position;
#endif
}

/* Written out, since the baseline x86-64 has no instruction for it and a call costs more. */
static inline uint32_t count_bits(uint64_t mask)
{
    mask -= mask >> 1 & UINT64_C(0x5555555555555555);
    mask = (mask & UINT64_C(0x3333333333333333)) + (mask >> 2 & UINT64_C(0x3333333333333333));
    mask = (mask + (mask >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    return (uint32_t)(mask * UINT64_C(0x0101010101010101) >> 56);
}

#if defined(__GNUC__) && defined(__x86_64__)
#define HAVE_AVX2_PATHS 1
#define AVX2_FUNCTION __attribute__((target("avx2,popcnt,bmi")))
static inline bool cpu_has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
}
#define AVX512_FUNCTION __attribute__((target("avx512f,avx512dq")))
/* VBMI2 marks the processors that no longer slow their clock for wide vectors. */
static inline bool cpu_has_avx512(void)
{
    return __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vbmi2");
}
#else
#define HAVE_AVX2_PATHS 0
#endif

#endif
