#include "gradfall/ui/graphics/sixel_palette.h"

#include "gradfall/base/memory.h"

#include <limits.h>
#include <stdlib.h>

enum {
    STEPS = 24,
    RAMPS = 3 + CLASS_COLOURS,
    MOST_CANDIDATES = (2 * INK_REGION + RAMPS) * (STEPS + 1)
};

// Steps show far more in a broad area than along the edge of a line.
enum { CROSSING_WEIGHT = 1, EDGE_WEIGHT = 4, AREA_WEIGHT = 32 };

typedef struct {
    uint32_t rgb;
    int weight;
    int error; // if the nearest colour so far stood for it
} Candidate;

static int distance(uint32_t a, uint32_t b) {
    int red = (int)(a >> 16) - (int)(b >> 16);
    int green = (int)(a >> 8 & 0xff) - (int)(b >> 8 & 0xff);
    int blue = (int)(a & 0xff) - (int)(b & 0xff);
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

// The ramps, and each ink as it fades into the paper or crosses a plain line.
static void list_candidates(Candidate *next, Theme theme) {
    for (int step = 0; step <= STEPS; step++) {
        double share = (double)step / STEPS;
        Shade ramps[RAMPS] = {flow_shade(2 * share - 1), sign_shade(2 * share - 1),
                              grey_shade(share)};
        for (int class = 0; class < CLASS_COLOURS; class ++)
            ramps[RAMPS - CLASS_COLOURS + class] = region_shade(class, share);
        for (int i = 0; i < RAMPS; i++)
            *next++ = (Candidate){shade_rgb(ramps[i], theme), AREA_WEIGHT, INT_MAX};
        for (int ink = 0; ink < INK_REGION; ink++) {
            uint32_t rgb = shade_rgb((Shade)ink, theme);
            int weight = step == STEPS || share < 0.25 ? AREA_WEIGHT : EDGE_WEIGHT;
            *next++ = (Candidate){rgb_blend(theme.paper, rgb, share), weight, INT_MAX};
            *next++ = (Candidate){rgb_blend(theme.text, rgb, share), CROSSING_WEIGHT, INT_MAX};
        }
    }
}

// After the paper, each colour is the candidate that is served worst by those before it.
SixelPalette *sixel_palette_new(Theme theme) {
    SixelPalette *palette = NEW(SixelPalette, 1);
    Candidate *candidates = NEW(Candidate, MOST_CANDIDATES);
    list_candidates(candidates, theme);
    for (uint32_t rgb = theme.paper; palette->count < SIXEL_COLOURS;) {
        palette->colours[palette->count++] = rgb;
        const Candidate *worst = candidates;
        FOR_EACH (Candidate, each, candidates, MOST_CANDIDATES) {
            each->error = MIN(each->error, each->weight * distance(each->rgb, rgb));
            worst = each->error > worst->error ? each : worst;
        }
        rgb = worst->rgb;
    }
    free(candidates);
    palette->recent[0] = UINT32_MAX; // or it would pass for black's
    return palette;
}

uint8_t sixel_palette_nearest(SixelPalette *palette, uint32_t rgb) {
    uint32_t *recent = &palette->recent[rgb * 0x9e3779b1U >> 16];
    if (*recent >> 8 != rgb) {
        int least = INT_MAX;
        for (int i = 0; i < palette->count; i++) {
            int error = distance(palette->colours[i], rgb);
            if (error < least)
                *recent = rgb << 8 | (uint32_t)i;
            least = MIN(least, error);
        }
    }
    return (uint8_t)*recent;
}
