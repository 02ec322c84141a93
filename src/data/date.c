#include "gradfall/data/date.h"

#include "gradfall/base/memory.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

enum { SECONDS_A_DAY = 86400, TM_YEAR_1000 = -900 };

static const struct {
    const char *pattern, *month_first; // the second only where both orders are in use
    size_t shortest;                   // so that version 1.2.3 is no date
} forms[] = {
    {"%Y-%m-%d", NULL, 8},       {"%Y/%m/%d", NULL, 8},       {"%Y.%m.%d", NULL, 8},
    {"%d/%m/%Y", "%m/%d/%Y", 8}, {"%d/%m/%y", "%m/%d/%y", 6}, {"%d-%m-%Y", "%m-%d-%Y", 8},
    {"%d-%m-%y", "%m-%d-%y", 8}, {"%d.%m.%Y", NULL, 8},       {"%d.%m.%y", NULL, 8},
    {"%d %b %Y", NULL, 8},       {"%d-%b-%Y", NULL, 8},       {"%d-%b-%y", NULL, 8},
    {"%b %d, %Y", NULL, 8},      {"%b %d %Y", NULL, 10},      {"%a, %d %b %Y", NULL, 8},
    {"%a, %b %d, %Y", NULL, 8},  {"%Y-%m", NULL, 7},          {"%b %Y", NULL, 8},
};

// Exactly two digits, below 60.
static bool read_sixtieths(const char **text, int *count) {
    const char *at = *text;
    if (at[0] < '0' || at[0] > '5' || !isdigit((unsigned char)at[1]))
        return false;
    *count = (at[0] - '0') * 10 + at[1] - '0';
    *text += 2;
    return true;
}

// Seconds ahead of UTC, from "", "Z", "+02", "+0200" or "+02:00". Otherwise NAN.
static double read_zone(const char *text) {
    if (!*text || strcmp(text, "Z") == 0 || strcmp(text, "UTC") == 0 || strcmp(text, "GMT") == 0)
        return 0;
    char sign = *text++;
    int hours = 0;
    int minutes = 0;
    if ((sign != '+' && sign != '-') || !read_sixtieths(&text, &hours))
        return NAN;
    text += *text == ':';
    if (*text && (!read_sixtieths(&text, &minutes) || *text))
        return NAN;
    return (sign == '-' ? -60.0 : 60.0) * (hours * 60 + minutes);
}

// Seconds since midnight, from 9:05, 09:05:30.25, 9:05 PM or 09:05+02:00. Otherwise NAN.
static double read_clock(const char *text) {
    size_t digits = strspn(text, "0123456789");
    if (digits < 1 || digits > 2 || text[digits] != ':')
        return NAN;
    long hours = strtol(text, NULL, 10);
    int minutes = 0;
    int seconds = 0;
    double fraction = 0;
    text += digits + 1;
    if (!read_sixtieths(&text, &minutes))
        return NAN;
    if (*text == ':') {
        text++;
        if (!read_sixtieths(&text, &seconds))
            return NAN;
    }
    if (*text == '.') {
        fraction = strtod(text, NULL);
        text += 1 + strspn(text + 1, "0123456789");
    }
    text += strspn(text, " ");
    bool afternoon = strncasecmp(text, "PM", 2) == 0;
    if (afternoon || strncasecmp(text, "AM", 2) == 0) {
        hours = hours % 12 + (afternoon ? 12 : 0);
        text += 2 + strspn(text + 2, " ");
    }
    return (double)((hours * 60 + minutes) * 60 + seconds) + fraction - read_zone(text);
}

static double read_days(const char *cell, const char *pattern) {
    struct tm parts = {.tm_mday = 1};
    const char *rest = strptime(cell, pattern, &parts);
    if (!rest || parts.tm_year < TM_YEAR_1000)
        return NAN;
    size_t gap = strspn(rest, "T ,");
    if (*rest && gap == 0)
        return NAN;
    int day = parts.tm_mday;
    double seconds = (double)timegm(&parts) + (*rest ? read_clock(rest + gap) : 0);
    // timegm moves 31 April to 1 May.
    return parts.tm_mday == day ? seconds / SECONDS_A_DAY : (double)NAN;
}

bool date_read(const char *cell, int *form, Date *date) {
    double *days = date->days;
    days[DAY_FIRST] = days[MONTH_FIRST] = read_clock(cell) / SECONDS_A_DAY;
    if (!isnan(days[DAY_FIRST]))
        return true;
    for (int turn = 0; turn < COUNT(forms); turn++) {
        int i = (*form + turn) % COUNT(forms);
        if (strlen(cell) < forms[i].shortest)
            continue;
        days[DAY_FIRST] = read_days(cell, forms[i].pattern);
        days[MONTH_FIRST] =
            forms[i].month_first ? read_days(cell, forms[i].month_first) : days[DAY_FIRST];
        if (!isnan(days[DAY_FIRST]) || !isnan(days[MONTH_FIRST])) {
            *form = i;
            return true;
        }
    }
    return false;
}
