// A network in small: the first few units of each row, and their strongest weights.
#pragma once

#include <stdint.h>

enum { MOST_WIRED_UNITS = 32, WIRES_IN = 2, NO_WIRE = -1 };

typedef struct {
    int units; // that are described here
    // log10 of the error that the row would have if every unit had this one's
    float errors[MOST_WIRED_UNITS];
    int8_t wires[MOST_WIRED_UNITS][WIRES_IN]; // the units before it that it weighs most
} WiredRow;

typedef struct {
    int inputs; // that are described here
    int count;
    WiredRow rows[];
} Wiring;
