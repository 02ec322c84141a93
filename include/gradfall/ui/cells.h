// Puts a canvas's cells on the open terminal through curses, leaving room for its images.
#pragma once

#include "gradfall/draw/canvas.h"
#include "gradfall/ui/graphics/graphics.h"

void cells_show(const Canvas *canvas, const Graphics *graphics);

// For the text within a box that an image has been written over.
void cells_write_again(CellBox box);
