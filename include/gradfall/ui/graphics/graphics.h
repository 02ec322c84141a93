// All that is said to the terminal about images, beside what curses says about text.
#pragma once

#include "gradfall/ui/graphics/images.h"
#include "gradfall/ui/graphics/link.h"

typedef struct {
    GraphicsMode wanted;
    const char *why_off; // if that is off
    Abilities abilities;
    Pixels pixels; // as last decided
    Images images;
    Link link;
} Graphics;

// Does not wait for the answers.
void graphics_ask(Graphics *graphics, const char *questions);

// Each decides `pixels` afresh, and returns whether figures would now be painted differently.
bool graphics_decide(Graphics *graphics);
bool graphics_hear(Graphics *graphics, const char *answer);

// The seconds for which the terminal may be unable to take more images, or 0.
double graphics_busy_for(const Graphics *graphics);

// As many of the waiting images as the link has room for. `mend_text` is called after each.
void graphics_send(Graphics *graphics, void (*mend_text)(CellBox box));

// A terminal that knows how shows all that it is sent between the two calls at once.
void graphics_hold_screen(bool on);
