// A whole canvas as a picture file, dark on white: its figures painted, and its other cells as text
// and frames.
#pragma once

#include "gradfall/draw/canvas.h"

#include <stdio.h>

typedef enum { PRINT_SVG, PRINT_PNG, PRINT_PDF } PrintFormat;

typedef struct {
    char *bytes; // the caller frees them
    size_t size;
    Label warning; // empty, or names a character that no font has
} Print;

// In memory, so that a failure leaves no half of a file.
bool print_canvas(Print *print, const Canvas *canvas, PrintFormat format, Error *error);

// A Writer of a Print.
void write_print(FILE *out, const void *context);
