/* packed_decode() for eight frames at a time. A file stores frame after frame, and a recording
 * column after column, so decoding is a transposition: four neighbouring 32-bit fields are loaded
 * from each of the eight frames, and shuffled into four vectors that each hold one field of all
 * eight. */
#include "formats/replay/packed.h"

#if HAVE_AVX2_PATHS

#include <immintrin.h>

enum { BLOCK = 8 };

struct quad {
    __m256 first, second, third, fourth;
};

/* Four fields of one frame in the low half, and of the frame four later in the high half. */
AVX2_FUNCTION static inline __m256 load_pair(const uint8_t *at, size_t stride)
{
    return _mm256_castsi256_ps(
        _mm256_loadu2_m128i((const void *)(at + 4 * stride), (const void *)at));
}

AVX2_FUNCTION static inline struct quad load_quad(const uint8_t *at, size_t stride)
{
    const __m256 a = load_pair(at, stride);
    const __m256 b = load_pair(at + stride, stride);
    const __m256 c = load_pair(at + 2 * stride, stride);
    const __m256 d = load_pair(at + 3 * stride, stride);
    const __m256 ab_low = _mm256_unpacklo_ps(a, b);
    const __m256 cd_low = _mm256_unpacklo_ps(c, d);
    const __m256 ab_high = _mm256_unpackhi_ps(a, b);
    const __m256 cd_high = _mm256_unpackhi_ps(c, d);
    return (struct quad){
        _mm256_shuffle_ps(ab_low, cd_low, 0x44), _mm256_shuffle_ps(ab_low, cd_low, 0xEE),
        _mm256_shuffle_ps(ab_high, cd_high, 0x44), _mm256_shuffle_ps(ab_high, cd_high, 0xEE)};
}

AVX2_FUNCTION static inline __m256 usable_mask(__m256 values)
{
    return _mm256_cmp_ps(_mm256_andnot_ps(_mm256_set1_ps(-0.0F), values),
                         _mm256_set1_ps((float)LIMIT_COORDINATE), _CMP_LE_OQ);
}

AVX2_FUNCTION static inline void store_angles(float *to, __m256 angles)
{
    _mm256_storeu_ps(to, _mm256_and_ps(angles, usable_mask(angles)));
}

AVX2_FUNCTION static inline void store_words(void *to, __m256 words)
{
    _mm256_storeu_si256(to, _mm256_castps_si256(words));
}

/* The lowest byte of each word. */
AVX2_FUNCTION static inline __m128i low_bytes(__m256 words)
{
    const __m256i bytes =
        _mm256_shuffle_epi8(_mm256_castps_si256(words), _mm256_set1_epi32(0x0C080400));
    return _mm_unpacklo_epi32(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256(bytes, 1));
}

/* `bit` in each word that has any bit of `mask`, which is positive, and 0 in the others. */
AVX2_FUNCTION static inline __m256i bit_if_any(__m256i words, int32_t mask, int32_t bit)
{
    return _mm256_sign_epi32(_mm256_set1_epi32(bit),
                             _mm256_and_si256(words, _mm256_set1_epi32(mask)));
}

/* state_of_flags() for eight frames. */
AVX2_FUNCTION static inline __m128i states_of(__m256 words)
{
    const __m256i flags = _mm256_castps_si256(words);
    const __m256i pushed = bit_if_any(flags, FLAG_BASE_VELOCITY, STATE_PUSHED);
    const __m256i water = bit_if_any(flags, FLAGS_WATER, STATE_WATER);
    const __m256i low = _mm256_and_si256(flags, _mm256_set1_epi32(STATE_GROUND | STATE_DUCKED));
    return low_bytes(_mm256_castsi256_ps(_mm256_or_si256(low, _mm256_or_si256(pushed, water))));
}

/* `view` begins with the yaw and the buttons. */
AVX2_FUNCTION __attribute__((always_inline)) static inline void
decode_inputs(const uint8_t *at, size_t stride, struct quad view, const struct recording *to,
              size_t index)
{
    if (to->columns & COLUMN_PITCH)
        store_angles(to->pitch + index, load_quad(at, stride).fourth);
    if (to->columns & COLUMN_YAW)
        store_angles(to->yaw + index, view.first);
    if (to->columns & COLUMN_BUTTONS)
        store_words(to->buttons + index, view.second);
    if (to->columns & COLUMN_MOUSE)
        store_words(to->mouse + index, load_quad(at + PACKED_FLAGS, stride).third);
    if (to->columns & COLUMN_MOVES) {
        const __m256i moves = _mm256_castps_si256(load_quad(at + PACKED_FLAGS, stride).fourth);
        const __m256i forward = _mm256_srai_epi32(_mm256_slli_epi32(moves, 16), 16);
        _mm256_storeu_ps(to->forwardmove + index, _mm256_cvtepi32_ps(forward));
        _mm256_storeu_ps(to->sidemove + index, _mm256_cvtepi32_ps(_mm256_srai_epi32(moves, 16)));
    }
}

AVX2_FUNCTION __attribute__((always_inline)) static inline size_t
decode_blocks(const struct packed_frames *frames, size_t end, const struct recording *rec,
              size_t stride, size_t pose_offset, uint32_t columns)
{
    /* A local copy, for the same reason as in packed_decode(). */
    struct recording to = *rec;
    to.columns = columns;
    const uint8_t *at = frames->bytes;
    size_t i = frames->first;
    for (; i + BLOCK <= end; i += BLOCK, at += BLOCK * stride) {
        const struct quad position = load_quad(at + pose_offset, stride);
        const __m256 usable =
            _mm256_and_ps(_mm256_and_ps(usable_mask(position.first), usable_mask(position.second)),
                          usable_mask(position.third));
        if (_mm256_movemask_ps(usable) != 0xFF)
            break;
        _mm256_storeu_ps(to.x + i, position.first);
        _mm256_storeu_ps(to.y + i, position.second);
        _mm256_storeu_ps(to.z + i, position.third);

        const struct quad rest = load_quad(at + pose_offset + PACKED_YAW, stride);
        _mm_storeu_si64(to.state + i, states_of(rest.third));
        if (to.columns & COLUMN_FLAGS)
            store_words(to.flags + i, rest.third);
        if (to.columns & COLUMN_MOVETYPE)
            _mm_storeu_si64(to.movetype + i, low_bytes(rest.fourth));
        decode_inputs(at, stride, pose_offset == 0 ? rest : load_quad(at + PACKED_YAW, stride), &to,
                      i);
    }
    return i;
}

AVX2_FUNCTION size_t packed_decode_avx2(const struct packed_frames *frames, size_t end,
                                        struct recording *rec)
{
    enum {
        TIMING = COLUMN_GROUND | COLUMN_DUCKED,
        PHYSICS = TIMING | (COLUMNS_FOR_PHYSICS & ~COLUMNS_FOR_TIMING),
    };
    /* Most files of an archive have bhoptimer's 40-byte frames and are read for one of these sets
     * of columns. Each set gets a loop of its own, in which the stride and the columns are
     * constants. */
    const size_t stride = frames->frame_size;
    const bool is_usual = stride == PACKED_STAGE && frames->pose_delay == 0;
    if (is_usual && rec->columns == TIMING)
        return decode_blocks(frames, end, rec, PACKED_STAGE, 0, TIMING);
    if (is_usual && rec->columns == PHYSICS)
        return decode_blocks(frames, end, rec, PACKED_STAGE, 0, PHYSICS);
    return decode_blocks(frames, end, rec, stride, frames->pose_delay * stride, rec->columns);
}

#endif
