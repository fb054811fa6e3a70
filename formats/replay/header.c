#include "formats/replay/header.h"

#include "base/limits.h"
#include "base/number.h"
#include "model/tickrate.h"

#include <inttypes.h>

bool starts_with_u32(const struct input *in, uint32_t magic)
{
    return in->size >= sizeof magic && load_u32(in->bytes) == magic;
}

bool header_is_whole(const struct cursor *in, struct error *err)
{
    return !in->overrun || error_at(err, in->offset, "the header is cut short");
}

bool accept_version(struct capture *out, int64_t version, int32_t oldest, int32_t newest,
                    struct error *err)
{
    if (version >= 0 && version <= INT32_MAX)
        out->format_version = (int32_t)version;
    if (version >= oldest && version <= newest)
        return true;
    return error_set(err, ERROR_UNSUPPORTED,
                     "%s version %" PRId64 " is not supported; the %s known is %" PRId32,
                     out->format, version, version < oldest ? "oldest" : "newest",
                     version < oldest ? oldest : newest);
}

bool take_version(struct cursor *in, int32_t newest, struct capture *out, struct error *err)
{
    cursor_u32(in);
    const uint8_t version = cursor_u8(in);
    return header_is_whole(in, err) && accept_version(out, version, 1, newest, err);
}

bool take_real(struct cursor *in, const char *name, double *value, struct error *err)
{
    const size_t offset = in->offset;
    const float stored = cursor_f32(in);
    if (!header_is_whole(in, err))
        return false;
    if (!isfinite(stored))
        return error_at(err, offset, "the %s is not a finite number", name);
    *value = stored;
    return true;
}

bool take_tickrate(struct cursor *in, double *interval_seconds, struct error *err)
{
    const size_t offset = in->offset;
    double rate = 0;
    if (!take_real(in, "tick rate", &rate, err))
        return false;
    if (rate <= 0 || !interval_is_plausible(1 / rate))
        return error_at(err, offset, "the tick rate, %g, is not from 1 to 10000", rate);
    *interval_seconds = 1 / rate;
    return true;
}

bool take_interval(struct cursor *in, double *interval_seconds, struct error *err)
{
    const size_t offset = in->offset;
    double stored = 0;
    if (!take_real(in, "tick interval", &stored, err))
        return false;
    if (!interval_is_plausible(stored))
        return error_at(err, offset, "the tick interval, %g, is not from 0.0001 to 1", stored);
    *interval_seconds = interval_from_float((float)stored);
    return true;
}

bool check_count(int64_t count, const char *name, size_t offset, struct error *err)
{
    if (count < 0)
        return error_at(err, offset, "the %s, %" PRId64 ", is negative", name, count);
    if (count <= LIMIT_FRAMES)
        return true;
    error_at(err, offset,
             "the %s, %" PRId64 ", is past the limit of 20 million frames in a recording", name,
             count);
    err->code = ERROR_LIMIT;
    return false;
}

bool take_count(struct cursor *in, const char *name, size_t *count, struct error *err)
{
    const size_t offset = in->offset;
    const int32_t stored = cursor_i32(in);
    if (!header_is_whole(in, err) || !check_count(stored, name, offset, err))
        return false;
    *count = (size_t)stored;
    return true;
}

const char *cursor_str8(struct cursor *in, struct arena *arena)
{
    const size_t length = cursor_u8(in);
    return cursor_text(in, length, arena);
}

void skip_str8(struct cursor *in)
{
    const size_t length = cursor_u8(in);
    cursor_take(in, length);
}

const char *null_if_empty(const char *text)
{
    return *text ? text : NULL;
}

int32_t number_or_unknown(int32_t number)
{
    return number < 0 ? UNKNOWN : number;
}

void add_number_fact(struct capture *out, const char *name, int64_t value)
{
    capture_add_fact(out, name, whole(value).text);
}

struct claim *add_claim(struct capture *out, struct recording *rec, double time)
{
    struct claim *claim = LIST_ADD(&out->arena, &rec->claims);
    *claim = claim_of(time);
    return claim;
}

void claim_counted(struct claim *claim, int64_t start_frame, int64_t end_frame)
{
    claim->start_frame = start_frame;
    claim->end_frame = end_frame;
    claim->frames = FRAMES_COUNTED;
    claim_count_loosely(claim);
}
