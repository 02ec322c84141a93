#include "gradfall/draw/paint.h"

#include "gradfall/base/memory.h"

#include <math.h>

typedef struct {
    cairo_t *cairo;
    const Figure *figure;
    Theme theme;
    double width, height; // in pixels
    double row;           // a cell's height, by which every size goes
} Easel;

void paint_use_rgb(cairo_t *cairo, uint32_t rgb, double opacity) {
    cairo_set_source_rgba(cairo, (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0,
                          (rgb & 0xff) / 255.0, opacity);
}

// In pixels, and held within the figure by `margin`.
static Place pixel_at(const Easel *e, Place place, double margin) {
    return (Place){
        fmax(margin, fmin(figure_across(e->figure, place.x) * e->width, e->width - margin)),
        fmax(margin, fmin(figure_down(e->figure, place.y) * e->height, e->height - margin))};
}

static void trace(const Easel *e, const Mark *mark, double margin, bool crisp) {
    for (int i = 0; i < mark->count; i++) {
        if (isnan(mark->places[i].y)) {
            cairo_new_sub_path(e->cairo);
            continue;
        }
        Place at = pixel_at(e, mark->places[i], margin);
        cairo_line_to(e->cairo, crisp ? floor(at.x) + 0.5 : at.x, crisp ? floor(at.y) + 0.5 : at.y);
    }
}

static void paint_curve(const Easel *e, const Mark *mark) {
    bool guide = mark->line >= LINE_GRID;
    double width = mark->line == LINE_SOLID ? e->row / 7.5 : guide ? 1 : fmax(1, e->row / 16);
    width = fmax(width, mark->size * e->row);
    cairo_set_line_width(e->cairo, width);
    cairo_set_line_cap(e->cairo,
                       mark->line == LINE_SOLID ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
    cairo_set_dash(e->cairo, (double[]){e->row / 5}, mark->line == LINE_DASHED, 0);
    trace(e, mark, width / 2, guide);
    cairo_stroke(e->cairo);
    cairo_set_dash(e->cairo, NULL, 0, 0);
}

static void paint_band(const Easel *e, const Mark *mark) {
    trace(e, mark, 0, false);
    cairo_fill(e->cairo);
}

static void fill_rounded(cairo_t *cairo, double x, double y, double width, double height,
                         double radius) {
    radius = fmin(radius, fmin(width, height) / 2);
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(cairo, corner == 0 || corner == 3 ? x + width - radius : x + radius,
                  corner < 2 ? y + height - radius : y + radius, radius, corner * M_PI_2,
                  (corner + 1) * M_PI_2);
    cairo_fill(cairo);
}

// Slots too thin for a gap join up into one shape.
static void paint_bar(const Easel *e, const Mark *mark) {
    Place from = pixel_at(e, mark->from, 0);
    Place to = pixel_at(e, mark->to, 0);
    double x = fmin(from.x, to.x);
    double y = fmin(from.y, to.y);
    double width = fabs(to.x - from.x);
    double height = fabs(to.y - from.y);
    bool lying = mark->kind == MARK_BAR;
    double slot = lying ? height : width;
    // Text can stand only on a line, so a bar of an even number of them keeps close to its label's.
    if (lying && fabs(remainder(slot, 2 * e->row)) < 0.01 && slot > e->row) {
        y += e->row * 0.45;
        slot -= e->row * 0.3;
    }
    double gap = slot < 4 ? 0 : round(fmin(slot * 0.14, e->row / 3));
    double start = round(lying ? y : x) + gap;
    double thickness = fmax(1, round((lying ? y : x) + slot) - gap - start);
    double radius = gap > 1 ? e->row / 8 : 0;
    if (lying)
        fill_rounded(e->cairo, x, start, fmax(width, 2), thickness, radius);
    else
        fill_rounded(e->cairo, start, height < 1 ? y - 1 : y, thickness, fmax(height, 1), radius);
}

static void paint_dot(const Easel *e, const Mark *mark) {
    cairo_t *cairo = e->cairo;
    double radius = mark->size * e->row / 2;
    Place at = pixel_at(e, mark->from, 0);
    if (mark->dot == DOT_TICK) {
        cairo_rectangle(cairo, round(at.x) - 1, at.y - 0.9 * radius, 2, 1.8 * radius);
    } else if (mark->dot == DOT_DIAMOND) {
        for (int corner = 0; corner < 4; corner++)
            cairo_line_to(cairo, at.x + radius * cos(corner * M_PI_2),
                          at.y + radius * sin(corner * M_PI_2));
    } else {
        // An edge in the paper's colour parts it from its neighbours, and from what lies beneath.
        cairo_save(cairo);
        paint_use_rgb(cairo, e->theme.paper,
                      mark->dot == DOT_POINT ? 0.8 * (1 - mark->brush.fade) : 1);
        cairo_arc(cairo, at.x, at.y, radius + 1, 0, 2 * M_PI);
        cairo_fill(cairo);
        cairo_restore(cairo);
        cairo_arc(cairo, at.x, at.y, radius - (mark->dot == DOT_RING ? 0.5 : 0), 0, 2 * M_PI);
    }
    cairo_set_line_width(cairo, fmax(1, e->row / 18));
    (mark->dot == DOT_RING ? cairo_stroke : cairo_fill)(cairo);
}

static void paint_raster(const Easel *e, const Mark *mark) {
    Place from = pixel_at(e, mark->from, 0);
    Place to = pixel_at(e, mark->to, 0);
    double width = round(to.x) - round(from.x);
    double height = round(to.y) - round(from.y);
    if (width <= 0 || height <= 0)
        return;
    // Viewers of SVG smooth every image, so a table's entries are given many pixels each.
    bool repeated = !mark->smooth &&
                    cairo_surface_get_type(cairo_get_target(e->cairo)) == CAIRO_SURFACE_TYPE_SVG;
    int columns = mark->columns * (repeated ? (int)ceil(2 * width / mark->columns) : 1);
    int rows = mark->rows * (repeated ? (int)ceil(2 * height / mark->rows) : 1);
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, columns, rows);
    uint32_t *pixel = (uint32_t *)cairo_image_surface_get_data(image);
    for (int y = 0; pixel && y < rows; y++) {
        const Shade *row = mark->shades + (ptrdiff_t)(y / (rows / mark->rows)) * mark->columns;
        for (int x = 0; x < columns; x++) {
            Shade shade = row[x / (columns / mark->columns)];
            *pixel++ = isnan(shade) ? 0 : 0xff000000U | shade_rgb(shade, e->theme);
        }
    }
    cairo_surface_mark_dirty(image);
    cairo_save(e->cairo);
    cairo_translate(e->cairo, round(from.x), round(from.y));
    cairo_scale(e->cairo, width / columns, height / rows);
    cairo_set_source_surface(e->cairo, image, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(e->cairo), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(e->cairo),
                             mark->smooth ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
    cairo_rectangle(e->cairo, 0, 0, columns, rows);
    cairo_fill(e->cairo);
    cairo_restore(e->cairo);
    cairo_surface_destroy(image);
}

static void clip_to_sketch(cairo_t *cairo, Area area, CellSize cell) {
    for (int y = 0; y < area.height; y++) {
        for (int x = 0, run = 0; x < area.width; x += run + 1) {
            for (run = 0; x + run < area.width && area_cell(area, x + run, y)->style & SKETCH;)
                run++;
            if (run > 0)
                cairo_rectangle(cairo, x * cell.width, y * cell.height, run * cell.width,
                                cell.height);
        }
    }
    cairo_clip(cairo);
}

void paint_figure(cairo_t *cairo, const Figure *figure, CellSize cell, Theme theme) {
    static void (*const painters[])(const Easel *, const Mark *) = {
        [MARK_CURVE] = paint_curve, [MARK_BAND] = paint_band, [MARK_BAR] = paint_bar,
        [MARK_COLUMN] = paint_bar,  [MARK_DOT] = paint_dot,   [MARK_RASTER] = paint_raster,
    };
    Area area = figure->area;
    Easel easel = {cairo,      figure, theme, area.width * cell.width, area.height * cell.height,
                   cell.height};
    cairo_save(cairo);
    clip_to_sketch(cairo, area, cell);
    // xterm can leave a sixel's last column of pixels behind, so that one stays blank.
    cairo_rectangle(cairo, 0, 0, easel.width - 1, easel.height);
    cairo_clip(cairo);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    FOR_EACH (const Mark, mark, figure->marks, figure->count) {
        paint_use_rgb(cairo, shade_rgb(mark->brush.shade, theme), 1 - mark->brush.fade);
        painters[mark->kind](&easel, mark);
    }
    cairo_restore(cairo);
}
