// What the network view says of its window, of the chosen unit or edge, and of the pulse.
#pragma once

#include "gradfall/ui/scene.h"

Label network_heading(const Scene *scene, int column, int room); // "layer 3", or "3"
Label network_unit_name(const Scene *scene, const Diagram *diagram, int column, int unit);

// "layers 1–7 of 10, units 1–4 of 32", or "" where all of it is shown.
Label network_window_words(const Scene *scene, const Diagram *diagram);

// The numbers of what is chosen or playing, or else how to read the picture.
Label network_readout(const Scene *scene, const Diagram *diagram, Area room);
