/* Dates and times of day as plain arithmetic, without time zones. */
#ifndef TICKTRACE_BASE_CALENDAR_H
#define TICKTRACE_BASE_CALENDAR_H

#include "base/number.h"

enum { SECONDS_PER_DAY = 86400 };

/* Days since 1970-01-01. Returns false if there is no such date in the years 1 to 9999. */
bool calendar_days(int32_t year, int32_t month, int32_t day, int64_t *days);
/* "2026-03-14 21:05:09" for seconds since the beginning of 1970, within those years. */
struct digits calendar_text(int64_t seconds);

#endif
