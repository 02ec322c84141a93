// What one cell of a table holds.
#pragma once

#include <stdbool.h>

typedef enum { CELL_MISSING, CELL_NUMBER, CELL_TEXT } CellKind;

// `decimal` is '.' or ','. The other of the two may group thousands.
CellKind cell_read(const char *cell, char decimal, double *number);

// Whether a cell of a text column is empty. Fewer words mean that there: "None" can be a category.
bool cell_is_blank(const char *cell);

// Whether it is a word that heads a row of sums.
bool cell_is_total(const char *cell);
