// What a terminal is asked about images, and what its answers say.
#pragma once

#include "gradfall/base/choice.h"
#include "gradfall/draw/paint.h"

typedef enum { GRAPHICS_AUTO, GRAPHICS_KITTY, GRAPHICS_SIXEL, GRAPHICS_OFF } GraphicsMode;

const Choice *graphics_choice(int index);

// Every terminal answers this one, and in turn, so it ends each batch of questions or images.
#define ASK_ATTRIBUTES "\033[c"
#define ASK_CELL_SIZE "\033[16t"
#define ASK_ABILITIES                                                                          \
    "\033_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\033\\" ASK_CELL_SIZE "\033]11;?\033\\\033]10;?\033\\" \
    "\033[?1;1;0S\033[?2;1;0S" // sixel's colours and greatest size

// All zero until the terminal says otherwise.
typedef struct {
    bool answered, kitty, sixel;
    int sixel_colours, sixel_width, sixel_height;
    CellSize cell;        // as it answered
    CellSize window_cell; // from the window's size, which may count a border
    bool knows_paper, knows_text;
    Theme theme;
} Abilities;

// `answer` is without its ESC and its terminator. Returns whether it answers ASK_ATTRIBUTES.
bool abilities_note(Abilities *abilities, const char *answer);

typedef struct {
    GraphicsMode protocol; // kitty, sixel or off
    const char *why_not;   // a sentence, if it is off
    CellSize cell;
    Theme theme;
    int most_columns, most_rows; // in one image
} Pixels;

// A protocol that is named is used whatever the answers, with guesses for what they leave out.
Pixels abilities_decide(const Abilities *abilities, GraphicsMode wanted);
