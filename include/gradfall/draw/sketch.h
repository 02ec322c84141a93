// The back end that draws a figure's marks in cells.
#pragma once

#include "gradfall/draw/mark.h"

void sketch_mark(const Figure *figure, const Mark *mark);
