// What a terminal's font can be trusted to have. Everything is drawn in full Unicode, and stand-ins
// take over for what a tier lacks.
#pragma once

#include "gradfall/base/choice.h"

#include <stdint.h>

typedef enum { GLYPHS_BRAILLE, GLYPHS_BLOCK, GLYPHS_ASCII } GlyphTier;

const Choice *glyph_tier_choice(int index);

// What stands for a character in running text, which may be longer ("1/4"). NULL: itself.
const char *glyph_in_text(uint32_t character, GlyphTier tier);

// What stands for it in one cell of a drawing.
uint32_t glyph_in_cell(uint32_t character, GlyphTier tier);

enum { BRAILLE = 0x2800 }; // the blank pattern

// The bit of a pattern's dot, 2 across and 4 down.
uint32_t braille_bit(int x, int y);
