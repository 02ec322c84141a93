// A date, a time of day, or both, as one number.
#pragma once

#include <stdbool.h>

typedef enum { DAY_FIRST, MONTH_FIRST, DATE_ORDERS } DateOrder;

// Days since 1970, or since midnight. 01/02/2024 has two readings, and 13/02/2024 has one and NAN.
typedef struct {
    double days[DATE_ORDERS];
} Date;

// `*form` is the spelling to try first, from 0, and becomes the one that fitted.
bool date_read(const char *cell, int *form, Date *date);
