/* What holds for every layout: cut files, damaged fields, exports, and addresses. */
#include "base/cursor.h"
#include "tests/support/random.h"
#include "tests/support/replay_checks.h"
#include "tests/support/replay_samples.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

#define EACH_SAMPLE(sample)                                                                        \
    for (size_t index = 0; ((sample) = replay_sample(index, &replay.arena)).name; index++)

/* From a copy of exactly its size, so that a sanitizer sees any read past the end. */
static const struct recording *try_reading(struct input in, uint32_t columns, struct error *err)
{
    uint8_t *copy = memory_new(in.size, 1);
    in.bytes = memcpy(copy, in.bytes, in.size);
    replay.capture.wanted_columns = columns;
    const bool read = replay_read(&in, &replay.capture, err);
    free(copy);
    if (!read && (!err->names_file || strstr(err->message, WRITTEN_ADDRESS)))
        ck_abort_msg("%s", err->message);
    return read ? &replay.capture.recordings.items[0] : NULL;
}

/* Text and bTimes state no count, so a cut between their frames cannot be seen. */
static bool states_its_length(const char *name)
{
    return !strstr(name, "text") && !strstr(name, ".csv") && !strstr(name, ".txt");
}

static void check_cut(struct input cut, size_t whole_count)
{
    struct error err;
    const struct recording *rec = try_reading(cut, COLUMNS_ALL, &err);
    if (!rec || rec->why_no_frames || !states_its_length(cut.name))
        return;
    if (!rec->truncated || rec->missing_frames == 0 ||
        (rec->count > 0 && rec->count + rec->missing_frames != whole_count))
        ck_abort_msg("%s cut to %zu bytes has %zu frames", cut.name, cut.size, rec->count);
    for (size_t i = 0; i < rec->count; i++)
        if (rec->x[i] != sample_frame(i).x)
            ck_abort_msg("%s cut to %zu bytes is misread", cut.name, cut.size);
}

START_TEST(a_cut_file_is_refused_or_read_as_far_as_it_goes)
{
    struct input sample;
    EACH_SAMPLE(sample)
    {
        const size_t count = must_read(sample)->count;
        while (sample.size-- > 0)
            check_cut(sample, count);
    }
    sample = replay_sample_named("v9.replay", &replay.arena);
    sample.size = 76 + 40 * 9 + 39;
    ck_assert_uint_eq(must_read(sample)->count, 9);
    sample.size = 58;
    must_refuse(sample, ERROR_DAMAGED, "byte 56: the header is cut short");
    sample.size = 0;
    must_refuse(sample, ERROR_UNKNOWN_FORMAT, "the file is empty");
}
END_TEST

enum { NOT_A_NUMBER = 0x7FC00000, MOST = INT32_MAX };

static const struct damage {
    const char *name;
    size_t offset;
    int32_t word;
    enum error_code code;
    const char *message;
} damages[] = {
    {"v9.replay", 44, MOST, ERROR_LIMIT, "byte 44: the pre-run frame count, 2147483647, is past"},
    {"v9.replay", 48, MOST, ERROR_LIMIT, "byte 48: the frame count, 2147483647, is past the limit"},
    {"v9.replay", 48, -1, ERROR_DAMAGED, "byte 48: the frame count, -1, is negative"},
    {"v9.replay", 52, NOT_A_NUMBER, ERROR_DAMAGED, "byte 52: the time is not a finite number"},
    {"v9.replay", 60, -2, ERROR_DAMAGED, "byte 60: the post-run frame count, -2, is negative"},
    {"v9.replay", 64, NOT_A_NUMBER, ERROR_DAMAGED, "byte 64: the tick rate is not a finite"},
    {"v9.replay", 64, 0, ERROR_DAMAGED, "byte 64: the tick rate, 0, is not from 1 to 10000"},
    {"v9.replay", 72, NOT_A_NUMBER, ERROR_DAMAGED, "byte 72: the end fraction is not a finite"},
    {"v10.replay", 117, NOT_A_NUMBER, ERROR_DAMAGED, "byte 117: frame 0: position x is not a"},
    {"surf-v11.replay", 91, -1, ERROR_DAMAGED, "byte 91: stage 2's count of cut frames"},
    {"little.mrf", 4, 0x41414102, ERROR_UNSUPPORTED, "momentum version 2 is not supported"},
    {"little.mrf", 83, 0, ERROR_DAMAGED, "byte 83: the tick interval, 0, is not from"},
    {"little.mrf", 282, MOST, ERROR_LIMIT, "byte 282: the frame count"},
    {"little.mrf", 306, NOT_A_NUMBER, ERROR_DAMAGED, "byte 298: frame 0: position z is not a"},
    {"header.mtv", 4, 3, ERROR_UNSUPPORTED, "momentum-tv version 3 is not supported"},
    {"header.mtv", 167, 9, ERROR_DAMAGED, "byte 167: the track type, 9,"},
    {"header.mtv", 173, -1, ERROR_DAMAGED, "byte 169: the time is not a finite number"},
    {"header.mtv", 195, MOST, ERROR_DAMAGED, "byte 195: the statistics' length"},
    {"header.mtv", 199, 0x7D7D7D7D, ERROR_DAMAGED, "byte 200: the statistics are not valid JSON"},
    {"gokz-1.replay", 4, 3, ERROR_UNSUPPORTED, "gokz version 3 is not supported"},
    {"gokz-1.replay", 35, NOT_A_NUMBER, ERROR_DAMAGED, "byte 35: the time is not a finite"},
    {"gokz-2.replay", 5, 3, ERROR_DAMAGED, "byte 5: the replay type, 3,"},
    {"gokz-2.replay", 82, 1 << 20, ERROR_DAMAGED,
     "byte 82: frame 0: the mask 0x100000 has unknown"},
    {"cksurf.rec", 6, 0x41414141, ERROR_DAMAGED, "byte 5: the time is not of the form mm:ss:cc"},
    {"kztimer.rec", 31, 0x41414141, ERROR_DAMAGED, "byte 5: the time is not of the form mm:ss:cc"},
    {"influx.rec", 4, 0x76303032, ERROR_UNSUPPORTED, "influx version 0x76303032 is not supported"},
    {"influx.rec", 128, -7, ERROR_DAMAGED, "byte 128: the frame count, -7, is negative"},
    {"influx.rec", 160, 0x7F800000, ERROR_DAMAGED, "byte 156: frame 1: position y is far outside"},
};

static struct input overwritten(struct input in, size_t offset, uint32_t word)
{
    uint8_t *bytes = arena_copy(&replay.arena, in.bytes, in.size, 1);
    for (size_t i = 0; i < sizeof word && offset + i < in.size; i++)
        bytes[offset + i] = (uint8_t)(word >> 8 * i);
    return (struct input){in.name, bytes, in.size};
}

START_TEST(a_claim_is_from_0_to_a_billion_seconds)
{
    const struct input sample = replay_sample_named("v9.replay", &replay.arena);
    ck_assert(must_read(overwritten(sample, 52, float_bits(0)))->claims.items->time == 0);
    ck_assert(must_read(overwritten(sample, 52, float_bits(1e9F)))->claims.items->time == 1e9);
    must_refuse(overwritten(sample, 52, float_bits(-0.5F)), ERROR_DAMAGED,
                "the time that it claims, -0.5 s, is negative");
    must_refuse(overwritten(sample, 52, float_bits(1e9F) + 1), ERROR_DAMAGED, "more than 30 years");
}
END_TEST

START_TEST(a_damaged_field_is_named)
{
    const struct damage *damage = &damages[_i];
    const struct input sample = replay_sample_named(damage->name, &replay.arena);
    must_refuse(overwritten(sample, damage->offset, (uint32_t)damage->word), damage->code,
                damage->message);
}
END_TEST

START_TEST(being_readable_does_not_depend_on_the_columns_wanted)
{
    static const uint32_t words[] = {NOT_A_NUMBER, MOST, UINT32_MAX, 0, 0x7F000000, 0x2C2C0A23};
    uint64_t seed = 7;
    struct input sample;
    EACH_SAMPLE(sample)
    {
        for (size_t round = 0; round < 300; round++) {
            const size_t offset = random_below(&seed, sample.size);
            const struct input in = overwritten(sample, offset, words[round % COUNT_OF(words)]);
            struct error err;
            const bool for_timing = try_reading(in, COLUMNS_FOR_TIMING, &err) != NULL;
            const struct recording *rec = try_reading(in, COLUMNS_ALL, &err);
            ck_assert_msg(for_timing == (rec != NULL), "%s at %zu", in.name, offset);
            for (size_t i = 0; rec && i < rec->count; i++) {
                const struct frame frame = recording_frame(rec, i);
                if (frame_fault(&frame))
                    ck_abort_msg("%s at %zu: %s", in.name, offset, frame_fault(&frame));
            }
        }
    }
}
END_TEST

START_TEST(an_export_reads_back_the_same)
{
    struct input sample;
    EACH_SAMPLE(sample)
    {
        const struct recording *rec = must_read(sample);
        if (!rec->why_no_frames)
            assert_export_is_faithful(rec);
    }
    sample = replay_sample_named("surf-v11.replay", &replay.arena);
    sample.size -= 44 * 8;
    assert_export_is_faithful(must_read(sample));
}
END_TEST

START_TEST(no_address_is_kept)
{
    struct input sample;
    EACH_SAMPLE(sample)
    {
        const struct recording *rec = must_read(sample);
        ck_assert(!rec->player.name || strcmp(rec->player.name, "runner") == 0);
        for (size_t i = 0; i < replay.capture.facts.count; i++)
            ck_assert_ptr_null(strstr(replay.capture.facts.items[i].value, WRITTEN_ADDRESS));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    use_replay_fixture(tests);
    tcase_add_test(tests, a_claim_is_from_0_to_a_billion_seconds);
    tcase_add_test(tests, a_cut_file_is_refused_or_read_as_far_as_it_goes);
    tcase_add_loop_test(tests, a_damaged_field_is_named, 0, COUNT_OF(damages));
    tcase_add_test(tests, being_readable_does_not_depend_on_the_columns_wanted);
    tcase_add_test(tests, an_export_reads_back_the_same);
    tcase_add_test(tests, no_address_is_kept);
}
