/* flight_lanes_vector.h for any processor: the compiler makes what it can of these loops. */
#include "movement/flight_lanes.h"

#define VECTOR static inline __attribute__((always_inline))

typedef float floats __attribute__((vector_size(LANES * sizeof(float))));
typedef uint32_t words __attribute__((vector_size(LANES * sizeof(uint32_t))));

VECTOR floats all(float value)
{
    return value - (floats){0};
}

VECTOR floats lanes_min(floats a, floats b)
{
    floats out;
    for (size_t i = 0; i < LANES; i++)
        out[i] = lesserf(a[i], b[i]);
    return out;
}

VECTOR floats lanes_max(floats a, floats b)
{
    floats out;
    for (size_t i = 0; i < LANES; i++)
        out[i] = greaterf(a[i], b[i]);
    return out;
}

VECTOR floats choose(words where, floats there, floats elsewhere)
{
    const words mask = -(where >> 31);
    return (floats)((mask & (words)there) | (~mask & (words)elsewhere));
}

VECTOR void transpose(const float *first, const float *second, floats *out)
{
    for (size_t i = 0; i < BLOCK_FRAMES; i++) {
        out[i % SEGMENT_FRAMES][i / SEGMENT_FRAMES] = first[i];
        out[i % SEGMENT_FRAMES][SEGMENTS + i / SEGMENT_FRAMES] = second[i];
    }
}

#include "movement/flight_lanes_vector.h"

void simulate_lanes_portable(const struct recording *rec, const struct step_rules *rules,
                             struct flight_lanes *lanes)
{
    vector_lanes(rec, rules, lanes);
}

void simulate_lanes(const struct recording *rec, const struct step_rules *rules,
                    struct flight_lanes *lanes)
{
#if HAVE_AVX2_PATHS
    if (cpu_has_avx2()) {
        simulate_lanes_avx2(rec, rules, lanes);
        return;
    }
#endif
    simulate_lanes_portable(rec, rules, lanes);
}
