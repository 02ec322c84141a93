#include "gradfall/ui/graphics/images.h"

#include "gradfall/base/memory.h"
#include "gradfall/ui/graphics/encode.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// A sixel on the last row would scroll the screen.
bool image_covers(const Canvas *canvas, GraphicsMode protocol, int x, int y) {
    return canvas->in_pixels && canvas->cells[y * canvas->width + x].style & SKETCH &&
           (protocol == GRAPHICS_KITTY || y + 1 < canvas->height);
}

static Bitmap bitmap_of(const Images *images, CellBox box) {
    CellSize cell = images->pixels.cell;
    int stride = cairo_image_surface_get_stride(images->surface) / (int)sizeof(uint32_t);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(images->surface);
    return (Bitmap){pixels + (ptrdiff_t)box.y * cell.height * stride +
                        (ptrdiff_t)box.x * cell.width,
                    box.width * cell.width, box.height * cell.height, stride};
}

static uint32_t checksum_of(Bitmap bitmap) {
    uLong sum = 0;
    for (int y = 0; y < bitmap.height; y++)
        sum = crc32(sum, (const Bytef *)(bitmap.pixels + (ptrdiff_t)y * bitmap.stride),
                    (uInt)bitmap.width * sizeof(uint32_t));
    return (uint32_t)sum;
}

// `taken` marks the cells of figures that were drawn later, as in a panel.
static void add_strips(Images *images, Area area, int figure, bool *taken) {
    GraphicsMode protocol = images->pixels.protocol;
    int longest = protocol == GRAPHICS_SIXEL ? images->pixels.most_columns : area.width;
    for (int y = area.y; y < area.y + area.height; y++) {
        Strip *strip = NULL;
        for (int x = area.x; x < area.x + area.width; x++) {
            if (taken[y * images->width + x] || !image_covers(area.canvas, protocol, x, y)) {
                strip = NULL;
                continue;
            }
            if (!strip || strip->box.width == longest) {
                strip = &images->strips[images->count++];
                *strip = (Strip){{x, y, 0, 1}, .figure = figure};
            }
            strip->box.width++;
            taken[y * images->width + x] = true;
        }
    }
}

static void paint_strips(const Images *images, const Figure *figure, Strip *strips, int count) {
    CellSize cell = images->pixels.cell;
    cairo_t *cairo = cairo_create(images->surface);
    FOR_EACH (Strip, strip, strips, count)
        cairo_rectangle(cairo, strip->box.x * cell.width, strip->box.y * cell.height,
                        strip->box.width * cell.width, cell.height);
    cairo_clip(cairo);
    paint_use_rgb(cairo, images->pixels.theme.paper, 1);
    cairo_paint(cairo);
    cairo_translate(cairo, figure->area.x * cell.width, figure->area.y * cell.height);
    paint_figure(cairo, figure, cell, images->pixels.theme);
    cairo_destroy(cairo);
    cairo_surface_flush(images->surface);
    FOR_EACH (Strip, strip, strips, count)
        strip->checksum = checksum_of(bitmap_of(images, strip->box));
}

// Leaves it clear. Returns false for a window that is too large for Cairo.
static bool prepare_surface(Images *images, const Canvas *canvas) {
    int width = canvas->width * images->pixels.cell.width;
    int height = canvas->height * images->pixels.cell.height;
    if (!images->surface || cairo_image_surface_get_width(images->surface) != width ||
        cairo_image_surface_get_height(images->surface) != height) {
        cairo_surface_destroy(images->surface);
        images->surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    }
    cairo_t *cairo = cairo_create(images->surface);
    cairo_set_operator(cairo, CAIRO_OPERATOR_CLEAR);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    return cairo_surface_status(images->surface) == CAIRO_STATUS_SUCCESS;
}

static int id_of(const Images *images, const Strip *strip) {
    return 1 + strip->box.y * images->width + strip->box.x;
}

static Strip *strip_at(const Images *images, CellBox box) {
    FOR_EACH (Strip, strip, images->strips, images->count)
        if (memcmp(&strip->box, &box, sizeof box) == 0)
            return strip;
    return NULL;
}

// A sixel needs no removing: it goes when its cells are written.
static void take_over(Images *images, const Images *before, FILE *out) {
    FOR_EACH (const Strip, old, before->strips, before->count) {
        Strip *strip = strip_at(images, old->box);
        if (strip) {
            strip->placed = old->placed;
            strip->sent = old->sent && old->checksum == strip->checksum;
        } else if (old->placed && before->pixels.protocol == GRAPHICS_KITTY) {
            kitty_remove(out, id_of(before, old));
        }
    }
    free(before->strips);
}

void images_paint(Images *images, const Canvas *canvas, Pixels pixels, FILE *out) {
    Images before = *images;
    *images = (Images){pixels, canvas->width, before.surface, .palette = before.palette};
    if (canvas->in_pixels && prepare_surface(images, canvas)) {
        images->strips = NEW(Strip, canvas->width * canvas->height);
        bool *taken = NEW(bool, canvas->width * canvas->height);
        int number = 0;
        for (const Figure *figure = canvas->figures; figure; figure = figure->next) {
            int first = images->count;
            add_strips(images, figure->area, number++, taken);
            if (images->count > first)
                paint_strips(images, figure, images->strips + first, images->count - first);
        }
        free(taken);
    }
    take_over(images, &before, out);
}

static Strip *first_waiting(const Images *images) {
    FOR_EACH (Strip, strip, images->strips, images->count)
        if (!strip->sent)
            return strip;
    return NULL;
}

bool images_waiting(const Images *images) {
    return first_waiting(images) != NULL;
}

static CellBox box_round(CellBox a, CellBox b) {
    int x = MIN(a.x, b.x);
    int y = MIN(a.y, b.y);
    return (CellBox){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                     MAX(a.y + a.height, b.y + b.height) - y};
}

// xterm is slow with each sixel and keeps few, so one takes in all that it can of a figure.
static CellBox waiting_box(const Images *images, const Strip *first, int most_rows) {
    CellBox box = first->box;
    FOR_EACH (const Strip, strip, images->strips, images->count) {
        CellBox larger = box_round(box, strip->box);
        if (!strip->sent && strip->figure == first->figure && larger.height <= most_rows &&
            larger.width <= images->pixels.most_columns)
            box = larger;
    }
    return box;
}

static CellBox write_sixel(Images *images, const Strip *first, size_t bytes, FILE *out) {
    if (!images->palette)
        images->palette = sixel_palette_new(images->pixels.theme);
    for (int rows = images->pixels.most_rows;;) {
        CellBox box = waiting_box(images, first, rows);
        char *text = NULL;
        size_t size = 0;
        FILE *trial = string_stream(&text, &size);
        sixel_write(trial, bitmap_of(images, box), images->palette);
        fclose(trial);
        bool fits = size <= bytes || box.height == 1;
        if (fits)
            fputs(text, out);
        free(text);
        if (fits)
            return box;
        rows = MAX(1, (int)((size_t)box.height * bytes / size));
    }
}

CellBox images_write_next(Images *images, size_t bytes, FILE *out) {
    const Strip *first = first_waiting(images);
    CellBox box = first->box;
    if (images->pixels.protocol == GRAPHICS_KITTY)
        kitty_write(out, bitmap_of(images, box), id_of(images, first), box.width);
    else
        box = write_sixel(images, first, bytes, out);
    FOR_EACH (Strip, strip, images->strips, images->count) {
        CellBox both = box_round(box, strip->box);
        if (memcmp(&both, &box, sizeof box) == 0)
            strip->sent = strip->placed = true;
    }
    return box;
}

void images_remove(Images *images, FILE *out) {
    Images before = *images;
    *images = (Images){0};
    take_over(images, &before, out);
    cairo_surface_destroy(before.surface);
    free(before.palette);
}
