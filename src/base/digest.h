/* Cryptographic hashes, as lower-case hexadecimal. */
#ifndef TICKTRACE_BASE_DIGEST_H
#define TICKTRACE_BASE_DIGEST_H

#include <stddef.h>
#include <stdint.h>

struct digest {
    char hex[65];
};

struct digest digest_sha1(const uint8_t *bytes, size_t size);
struct digest digest_sha256(const uint8_t *bytes, size_t size);

#endif
