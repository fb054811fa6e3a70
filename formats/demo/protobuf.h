/* Protocol Buffers messages, read in place and without a schema. */
#ifndef TICKTRACE_DEMO_PROTOBUF_H
#define TICKTRACE_DEMO_PROTOBUF_H

#include "formats/demo/bits.h"

struct proto_field {
    uint32_t value;      /* the low 32 bits of a number, or the bits of a float */
    struct bits content; /* of a string or a nested message */
};

enum { PROTO_FIELDS = 18 };

/* The last value of each field, by number. An absent field is zero and empty. */
struct proto_message {
    struct proto_field field[PROTO_FIELDS];
};

/* Returns false if the message is malformed. Fields with higher numbers are passed over. */
bool proto_parse(struct bits in, struct proto_message *out);
/* Moves `in` past the next field of that number, for repeated fields. False if there is none. */
bool proto_next(struct bits *in, uint32_t number, struct bits *content);
/* As much of a string field as fits, terminated. */
void proto_string(struct bits content, char *to, size_t capacity);
/* One of a series of messages, each after its id and its size. False if it is cut short. */
bool proto_delimited(struct bits *in, uint32_t *id, struct bits *content);

#endif
