#include "gradfall/draw/glyphs.h"

#include "gradfall/base/memory.h"
#include "gradfall/base/text.h"

static const Choice tiers[] = {
    [GLYPHS_BRAILLE] = {"braille", "braille", "the finest curves"},
    [GLYPHS_BLOCK] = {"block", "block", "for a font with no braille, and the Linux console"},
    [GLYPHS_ASCII] = {"ascii", "ASCII", "for any terminal"},
};

// `block` is given where the Linux console's font lacks the character, and has a better one than
// ASCII.
static const struct {
    uint32_t character;
    const char *ascii, *block;
} stand_ins[] = {
    {U'─', "-", "─"},    {U'│', "|", "│"},    {U'╭', "+", "┌"},     {U'╮', "+", "┐"},
    {U'╰', "+", "└"},    {U'╯', "+", "┘"},    {U'┬', "+", "┬"},     {U'┴', "+", "┴"},
    {U'┤', "|", "┤"},    {U'├', "+", "├"},    {U'┊', ":", NULL},    {U'┃', "|", "│"},
    {U'╌', "-", NULL},   {U'█', "#", "█"},    {U'▉', "#", "█"},     {U'▊', "#", "█"},
    {U'▋', "#", "▌"},    {U'▌', "#", "▌"},    {U'▍', ":", "▌"},     {U'▎', ":", "▌"},
    {U'▏', ":", "▌"},    {U'▐', "#", "▐"},    {U'▀', "\"", "▀"},    {U'▄', "o", "▄"},
    {U'▁', "_", NULL},   {U'▂', "_", NULL},   {U'▃', "o", "▄"},     {U'▅', "o", "▄"},
    {U'▆', "#", "█"},    {U'▇', "#", "█"},    {U'░', ".", "░"},     {U'▒', "+", "▒"},
    {U'▓', "*", "▓"},    {U'▸', ">", NULL},   {U'◂', "<", NULL},    {U'●', "o", NULL},
    {U'◆', "*", NULL},   {U'·', ".", "·"},    {U'↑', "^", "↑"},     {U'↓', "v", "↓"},
    {U'→', ">", "→"},    {U'←', "<", "←"},    {U'×', "x", "×"},     {U'÷', "/", "÷"},
    {U'‖', "|", NULL},   {U'∂', "d", NULL},   {U'δ', "delta", "δ"}, {U'σ', "sigma", "σ"},
    {U'χ', "chi", NULL}, {U'Φ', "Phi", "Φ"},  {U'√', "sqrt ", "√"}, {U'¼', "1/4", "¼"},
    {U'½', "1/2", "½"},  {U'²', "^2", "²"},   {U'ᵀ', "^T", NULL},   {U'′', "'", NULL},
    {U'’', "'", NULL},   {U'“', "\"", NULL},  {U'”', "\"", NULL},   {U'–', "-", NULL},
    {U'−', "-", NULL},   {U'…', "...", NULL}, {U'≈', "~", "≈"},     {U'≤', "<=", "≤"},
    {U'≥', ">=", "≥"},   {U'±', "+-", "±"},   {U'✓', "+", NULL},    {U'✗', "x", NULL},
    {U'⊕', "+", NULL},   {U'Σ', "sum", "Σ"},  {U'•', "o", "•"},     {U'○', "x", "○"},
    {U'₁', "1", NULL},   {U'₂', "2", NULL},
};

const Choice *glyph_tier_choice(int index) {
    return index < COUNT(tiers) ? &tiers[index] : NULL;
}

const char *glyph_in_text(uint32_t character, GlyphTier tier) {
    if (character < 128 || tier == GLYPHS_BRAILLE)
        return NULL;
    for (int i = 0; i < COUNT(stand_ins); i++)
        if (stand_ins[i].character == character)
            return tier == GLYPHS_BLOCK && stand_ins[i].block ? stand_ins[i].block
                                                              : stand_ins[i].ascii;
    return tier == GLYPHS_ASCII ? "?" : NULL;
}

uint32_t glyph_in_cell(uint32_t character, GlyphTier tier) {
    const char *stand_in = glyph_in_text(character, tier);
    return stand_in ? text_next(&stand_in) : character;
}

uint32_t braille_bit(int x, int y) {
    static const uint8_t bits[4][2] = {{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}};
    return bits[y % 4][x % 2];
}
