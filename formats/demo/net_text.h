/* The bit-packed net messages that carry text. Each function reads one message's body. */
#ifndef TICKTRACE_DEMO_NET_TEXT_H
#define TICKTRACE_DEMO_NET_TEXT_H

#include "formats/demo/session.h"

void net_read_print(struct demo_session *session, struct bits *in);
void net_read_variables(struct demo_session *session, struct bits *in);
void net_read_user_message(struct demo_session *session, struct bits *in);
void net_read_event_list(struct demo_session *session, struct bits *in);
void net_read_event(struct demo_session *session, struct bits *in);

#endif
