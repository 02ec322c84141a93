// The back end that draws a figure's marks in cells.
#pragma once

#include "gradfall/draw/figure.h"

void sketch_mark(const Figure *figure, const Mark *mark);

// Which of `count` equal slots holds a share from 0 to 1, or is nearest to it.
int nearest_slot(double share, int count);
