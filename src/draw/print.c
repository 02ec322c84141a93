#include "gradfall/draw/print.h"

#include "gradfall/base/memory.h"
#include "gradfall/draw/paint.h"

#include <cairo-ft.h>
#include <cairo-pdf.h>
#include <cairo-svg.h>

enum { CELL_WIDTH = 10, CELL_HEIGHT = 20, BASELINE = 15, PNG_SCALE = 2 };
enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8 };

static const Theme on_white = {.paper = 0xffffff, .text = 0x1a1a1a};
static const char font_family[] = "DejaVu Sans Mono";
static const double font_size = CELL_WIDTH / 0.602; // at which its letters are a cell wide

// A font's own lines would not quite meet.
static const struct {
    uint32_t character;
    int arms;
} frame_parts[] = {
    {U'─', LEFT | RIGHT},      {U'│', UP | DOWN},           {U'╭', RIGHT | DOWN},
    {U'╮', LEFT | DOWN},       {U'╰', RIGHT | UP},          {U'╯', LEFT | UP},
    {U'├', UP | DOWN | RIGHT}, {U'┬', LEFT | RIGHT | DOWN}, {U'┴', LEFT | RIGHT | UP},
    {U'┤', UP | DOWN | LEFT},
};

static int arms_of(uint32_t character) {
    for (int i = 0; i < COUNT(frame_parts); i++)
        if (frame_parts[i].character == character)
            return frame_parts[i].arms;
    return 0;
}

static uint32_t colour_of(Style style, bool behind) {
    if (behind == ((style & REVERSE) != 0))
        return shade_rgb((Shade)style_ink(style), on_white);
    Ink paper = style_paper(style);
    return paper == INK_PLAIN ? on_white.paper : shade_rgb((Shade)paper, on_white);
}

// A run of one colour is one shape, so that no seam shows between its cells.
static void paint_backgrounds(cairo_t *cairo, const Cell *row, int y, int width) {
    for (int x = 0, run = 1; x < width; x += run) {
        uint32_t colour = colour_of(row[x].style, true);
        run = 1;
        if (row[x].style & SKETCH || colour == on_white.paper)
            continue;
        while (x + run < width && row[x + run].style == row[x].style)
            run++;
        paint_use_rgb(cairo, colour, 1);
        cairo_rectangle(cairo, x * CELL_WIDTH, y * CELL_HEIGHT, run * CELL_WIDTH, CELL_HEIGHT);
        cairo_fill(cairo);
    }
}

static void paint_frame_part(cairo_t *cairo, int x, int y, int arms) {
    double middle_x = (x + 0.5) * CELL_WIDTH;
    double middle_y = (y + 0.5) * CELL_HEIGHT;
    double left = middle_x - (arms & LEFT ? CELL_WIDTH / 2.0 : 0);
    double right = middle_x + (arms & RIGHT ? CELL_WIDTH / 2.0 : 0);
    double top = middle_y - (arms & UP ? CELL_HEIGHT / 2.0 : 0);
    double bottom = middle_y + (arms & DOWN ? CELL_HEIGHT / 2.0 : 0);
    if (!(arms & LEFT) != !(arms & RIGHT) && !(arms & UP) != !(arms & DOWN)) {
        cairo_move_to(cairo, arms & LEFT ? left : right, middle_y);
        cairo_curve_to(cairo, middle_x, middle_y, middle_x, middle_y, middle_x,
                       arms & UP ? top : bottom);
    } else {
        cairo_move_to(cairo, left, middle_y);
        cairo_line_to(cairo, right, middle_y);
        cairo_move_to(cairo, middle_x, top);
        cairo_line_to(cairo, middle_x, bottom);
    }
    cairo_stroke(cairo);
}

static bool font_has(cairo_t *cairo, const char *text) {
    cairo_glyph_t *glyphs = NULL;
    int count = 0;
    cairo_scaled_font_text_to_glyphs(cairo_get_scaled_font(cairo), 0, 0, text, -1, &glyphs, &count,
                                     NULL, NULL, NULL);
    bool has = count > 0 && glyphs[0].index != 0;
    cairo_glyph_free(glyphs);
    return has;
}

// Cairo keeps to one font, so fontconfig is asked for another that has the character.
static void use_font_with(cairo_t *cairo, uint32_t character) {
    FcCharSet *wanted = FcCharSetCreate();
    FcCharSetAddChar(wanted, character);
    FcPattern *pattern = FcPatternBuild(NULL, FC_CHARSET, FcTypeCharSet, wanted, NULL);
    cairo_font_face_t *face = cairo_ft_font_face_create_for_pattern(pattern);
    cairo_set_font_face(cairo, face);
    cairo_font_face_destroy(face);
    FcPatternDestroy(pattern);
    FcCharSetDestroy(wanted);
}

// In the middle of its columns, whatever its width in the font.
static void paint_character(cairo_t *cairo, const Cell *cell, int x, int y, int columns,
                            Label *warning) {
    char text[2 * FC_UTF8_MAX_LEN + 1] = "";
    int length = FcUcs4ToUtf8(cell->character, (FcChar8 *)text);
    if (cell->accent)
        FcUcs4ToUtf8(cell->accent, (FcChar8 *)text + length);
    cairo_select_font_face(cairo, font_family, CAIRO_FONT_SLANT_NORMAL,
                           cell->style & BOLD ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    if (!font_has(cairo, text))
        use_font_with(cairo, cell->character);
    if (!font_has(cairo, text))
        *warning = label("No installed font has “%s”, so the picture shows a box for it.", text);
    cairo_text_extents_t extents;
    cairo_text_extents(cairo, text, &extents);
    cairo_move_to(cairo, x * CELL_WIDTH + (columns * CELL_WIDTH - extents.x_advance) / 2,
                  y * CELL_HEIGHT + BASELINE);
    cairo_show_text(cairo, text);
}

static void paint_row(cairo_t *cairo, const Cell *row, int y, int width, Label *warning) {
    for (int x = 0; x < width; x++) {
        if (row[x].style & SKETCH || row[x].character == ' ' || row[x].character == CONTINUATION)
            continue;
        bool wide = x + 1 < width && row[x + 1].character == CONTINUATION;
        paint_use_rgb(cairo, colour_of(row[x].style, false), 1);
        if (arms_of(row[x].character))
            paint_frame_part(cairo, x, y, arms_of(row[x].character));
        else
            paint_character(cairo, &row[x], x, y, 1 + wide, warning);
    }
}

static void paint_canvas(cairo_t *cairo, const Canvas *canvas, Label *warning) {
    paint_use_rgb(cairo, on_white.paper, 1);
    cairo_paint(cairo);
    for (int y = 0; y < canvas->height; y++)
        paint_backgrounds(cairo, canvas->cells + (ptrdiff_t)y * canvas->width, y, canvas->width);
    for (const Figure *figure = canvas->figures; figure; figure = figure->next) {
        cairo_save(cairo);
        cairo_translate(cairo, figure->area.x * CELL_WIDTH, figure->area.y * CELL_HEIGHT);
        paint_figure(cairo, figure, (CellSize){CELL_WIDTH, CELL_HEIGHT}, on_white);
        cairo_restore(cairo);
    }
    // The desktop's own choice could give letters coloured fringes.
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cairo, options);
    cairo_font_options_destroy(options);
    cairo_set_font_size(cairo, font_size);
    cairo_set_line_width(cairo, 1);
    for (int y = 0; y < canvas->height; y++)
        paint_row(cairo, canvas->cells + (ptrdiff_t)y * canvas->width, y, canvas->width, warning);
}

static cairo_status_t put_bytes(void *stream, const unsigned char *bytes, unsigned count) {
    return fwrite(bytes, 1, count, stream) == count ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_NO_MEMORY;
}

static cairo_surface_t *surface_for(PrintFormat format, FILE *stream, int width, int height) {
    if (format == PRINT_SVG)
        return cairo_svg_surface_create_for_stream(put_bytes, stream, width, height);
    if (format == PRINT_PDF)
        return cairo_pdf_surface_create_for_stream(put_bytes, stream, width, height);
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, PNG_SCALE * width, PNG_SCALE * height);
    cairo_surface_set_device_scale(image, PNG_SCALE, PNG_SCALE);
    return image;
}

bool print_canvas(Print *print, const Canvas *canvas, PrintFormat format, Error *error) {
    *print = (Print){0};
    FILE *stream = open_memstream(&print->bytes, &print->size);
    if (!stream)
        return FAIL_FILE(error, "cannot make the picture: out of memory");
    cairo_surface_t *surface =
        surface_for(format, stream, canvas->width * CELL_WIDTH, canvas->height * CELL_HEIGHT);
    cairo_t *cairo = cairo_create(surface);
    paint_canvas(cairo, canvas, &print->warning);
    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    if (!status && format == PRINT_PNG)
        status = cairo_surface_write_to_png_stream(surface, put_bytes, stream);
    cairo_surface_finish(surface);
    status = status ? status : cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    fclose(stream);
    return !status ||
           FAIL_FILE(error, "cannot make the picture: %s", cairo_status_to_string(status));
}

void write_print(FILE *out, const void *context) {
    const Print *print = context;
    fwrite(print->bytes, 1, print->size, out);
}
