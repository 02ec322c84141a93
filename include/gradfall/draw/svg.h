#pragma once

#include <stdio.h>

// A Writer of a Canvas, dark on white. Bars, dots and frames are shapes, so no font can break them.
void write_svg(FILE *out, const void *context);
