/* The net messages in a packet or a sign-on frame. Those before a faulty one take effect. */
#ifndef TICKTRACE_DEMO_NET_H
#define TICKTRACE_DEMO_NET_H

#include "formats/demo/session.h"

/* Every game but CS:GO. */
bool net_read_packed(struct demo_session *session, struct bits in, struct error *err);
/* CS:GO. */
bool net_read_protobuf(struct demo_session *session, struct bits in, struct error *err);

/* Games differ in the width of a message's id under network protocol 15. Sets it from the first
 * sign-on frame. */
void net_detect_id_width(struct dialect *dialect, struct bits sign_on);

#endif
