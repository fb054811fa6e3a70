#include "base/digest.h"

#include <nettle/base16.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha1.h>
#include <nettle/sha2.h>

static struct digest hash_with(const struct nettle_hash *method, const uint8_t *bytes, size_t size)
{
    union {
        struct sha1_ctx sha1;
        struct sha256_ctx sha256;
    } context;
    uint8_t raw[SHA256_DIGEST_SIZE];
    method->init(&context);
    if (size > 0)
        method->update(&context, size, bytes);
    method->digest(&context, method->digest_size, raw);
    struct digest out = {{0}};
    base16_encode_update(out.hex, method->digest_size, raw);
    return out;
}

struct digest digest_sha1(const uint8_t *bytes, size_t size)
{
    return hash_with(&nettle_sha1, bytes, size);
}

struct digest digest_sha256(const uint8_t *bytes, size_t size)
{
    return hash_with(&nettle_sha256, bytes, size);
}
