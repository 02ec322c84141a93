// Text on a canvas, measured in the columns that it takes there.
#pragma once

#include "gradfall/draw/canvas.h"

int text_columns(const Canvas *canvas, const char *text);

// Returns the column after it. What does not fit ends in an ellipsis.
int draw_text(Area area, int x, int y, Style style, const char *text);

// Ends just before column `right`, and returns where it began.
int draw_text_right(Area area, int right, int y, Style style, const char *text);
void draw_text_centred(Area area, int y, Style style, const char *text);

// Only where it fits whole, over nothing but blanks and lines. Returns whether it was drawn.
bool draw_text_if_free(Area area, int x, int y, Style style, const char *text);

// A place in a paragraph that is being written.
typedef struct {
    Area area;
    int x, y;
} Pen;

// Wraps between words. Text between `backticks` is a key, and is shown as one.
void pen_write(Pen *pen, Style style, const char *text);

// As pen_write, but starts a new line sooner than split the text.
void pen_write_whole(Pen *pen, Style style, const char *text);

// As pen_write, but in print it leaves out each sentence that names a key.
void pen_write_sentences(Pen *pen, Style style, const char *text);
void pen_new_line(Pen *pen);

// The rows written so far, also those that fell below the area.
int pen_rows(const Pen *pen);

int draw_paragraph(Area area, Style style, const char *text);
int paragraph_rows(Area area, const char *text);
