#include "base/calendar.h"

#include <stdio.h>

/* Days from 1970 to the first of the month. Month 13 is January of the next year. */
static int64_t first_day(int64_t year, int64_t month)
{
    /* Years are counted from March, which puts the leap day last. From March on, every five months
     * have 153 days, and 719,468 days lie between March of year 0 and 1970. */
    const int64_t years = month > 2 ? year : year - 1;
    const int64_t months = month > 2 ? month - 3 : month + 9;
    return years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 - 719468;
}

bool calendar_days(int32_t year, int32_t month, int32_t day, int64_t *days)
{
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1)
        return false;
    *days = first_day(year, month) + day - 1;
    return *days < first_day(year, month + 1);
}

struct digits calendar_text(int64_t seconds)
{
    const int32_t of_day =
        (int32_t)((seconds % SECONDS_PER_DAY + SECONDS_PER_DAY) % SECONDS_PER_DAY);
    const int64_t days = (seconds - of_day) / SECONDS_PER_DAY;
    int32_t year = (int32_t)((days + 719162) / 366);
    while (first_day(year + 1, 1) <= days)
        year++;
    int32_t month = 1;
    while (month < 12 && first_day(year, month + 1) <= days)
        month++;
    struct digits out;
    snprintf(out.text, sizeof out.text, "%04d-%02d-%02d %02d:%02d:%02d", year, month,
             (int32_t)(days - first_day(year, month) + 1), of_day / 3600, of_day / 60 % 60,
             of_day % 60);
    return out;
}
