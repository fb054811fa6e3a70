/* UTF-16 text of any length, as Windows' shells save it. */
#ifndef TICKTRACE_IO_UTF16_STREAM_H
#define TICKTRACE_IO_UTF16_STREAM_H

#include "io/stream.h"


#endif
