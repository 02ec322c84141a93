#include "gradfall/ui/hotspot.h"
#include "gradfall/ui/pane/panes.h"
#include "gradfall/ui/view/network_control.h"
#include "gradfall/ui/view/network_figure.h"
#include "gradfall/ui/view/network_words.h"
#include "gradfall/ui/view/view.h"

static Area picture(Area body, const Scene *scene) {
    return box_inside(network_layout(body, scene).prediction);
}

// The last frame's canvas is no longer at hand, so the layout is made again from its size.
static void click_figure(App *app, Click click) {
    const Scene *scene = &app->scene;
    if (!scene->snapshot->diagram)
        return;
    Canvas canvas = {.in_pixels = app_in_pixels(app)};
    NetworkLayout layout = {0};
    network_layout_units(&layout, (Area){&canvas, 0, 0, click.width, click.height}, scene);
    network_choose(app, network_part_at(&layout, scene->snapshot->diagram, click.place));
}

// The index is the column, and negative for a narrower one.
static void click_width(App *app, Click click) {
    int column = MAX(click.index, -click.index);
    if (network_can_resize(&app->scene, column))
        network_resize(app, column, click.index < 0 ? -1 : 1);
}

static void click_feature(App *app, Click click) {
    network_switch_feature(app, click.index);
}

// A click on a name switches it, and so does one on the empty place of a feature that is off.
static void draw_feature_names(const NetworkLayout *layout, const DiagramColumn *column) {
    for (int slot = 0; column->features && slot < column->count; slot++) {
        const DiagramUnit *unit = &column->units[slot];
        Area tile = network_tile(layout, 0, slot, column->count);
        Area name = area_part(layout->units, 0, tile.y - layout->units.y, tile.x - layout->units.x,
                              tile.height);
        if (name.width > text_columns(name.canvas, unit->name))
            draw_text_right(name, name.width - 1, (name.height - 1) / 2,
                            unit->off ? INK_FAINT : INK_KEY | BOLD, unit->name);
        name.width += unit->off ? tile.width : 0;
        hotspot_click(name, click_feature, column->first + slot);
    }
}

static void draw_width(Area strip, const Scene *scene, const DiagramColumn *column, int index,
                       bool spaced) {
    // Time steps share one width, which stands under the start.
    bool shared = stats_share_weights(scene_stats(scene));
    int resized = shared ? index == 0 : index;
    if (*column->symbol) {
        draw_text_centred(strip, 0, INK_FAINT, label("“%s”", column->symbol).text);
    } else if (network_can_resize(scene, resized) && !strip.canvas->for_print) {
        Label count = label(spaced ? " %d " : "%d", column->all);
        Area row = area_centre(strip, text_columns(strip.canvas, count.text) + 2, strip.height);
        draw_text(row, 0, 0, INK_KEY | BOLD, "−");
        draw_text(row, draw_text(row, 1, 0, INK_PLAIN, count.text), 0, INK_KEY | BOLD, "+");
        hotspot_click(area_cut_left(&row, 1 + spaced), click_width, -resized);
        hotspot_click(area_cut_right(&row, 1 + spaced), click_width, resized);
    } else if (index > 0) {
        draw_text_centred(strip, 0, INK_FAINT, label("%d", column->all).text);
    }
}

static void draw_headings(const NetworkLayout *layout, const Scene *scene, const Diagram *diagram) {
    for (int place = 0; place < MIN(diagram->window.columns, layout->columns); place++) {
        int index = diagram->window.first_column + place;
        draw_text_centred(network_strip(layout, layout->headings, place), 0, INK_PLAIN,
                          network_heading(scene, index, (int)layout->pitch).text);
        draw_width(network_strip(layout, layout->widths, place), scene, &diagram->columns[place],
                   index, layout->pitch >= 9);
    }
    int unused = layout->names + (diagram->window.first_column == 0 ? (int)layout->pitch : 0);
    if (unused > 0) {
        Area corner = area_part(layout->numbers, 0, 0, unused, 1);
        draw_text(corner, corner.width > 9, 0, INK_FAINT, corner.width > 8 ? "gradient" : "grad.");
    }
}

// Returns the column after it.
static int offer_key(Area row, int x, int key, const char *name, const char *meaning) {
    int width = text_columns(row.canvas, name) + text_columns(row.canvas, meaning) + 3;
    if (x + width > row.width)
        return x;
    draw_text(row, draw_text(row, x, 0, INK_KEY | BOLD, label(" %s", name).text), 0, INK_PLAIN,
              label(" %s ", meaning).text);
    hotspot_key(area_part(row, x, 0, width, 1), key);
    return x + width;
}

static void draw_keys(Area box, const Scene *scene, const Diagram *diagram) {
    if (box.canvas->for_print || box.height < 2)
        return;
    Area row = area_part(box, 1, box.height - 1, box.width - 2, 1);
    int x = 0;
    if (diagram->window.chosen.unit == NO_UNIT)
        x = offer_key(row, x, PRESS_DOWN, "←↑↓→", "choose");
    else
        x = offer_key(row, x, PRESS_ESCAPE, "Esc", "back");
    if (network_edit_name(scene))
        x = offer_key(row, x, EDIT_KEY, key_label(EDIT_KEY).text, network_edit_name(scene));
    x = offer_key(row, x, 'e', "e", shows_gradients(scene) ? "weights" : "gradients");
    offer_key(row, x, PULSE_KEY, key_label(PULSE_KEY).text,
              row.width - x > 19 ? "play an example" : "play");
}

static void draw_large_map(Area area, const Scene *scene, const Diagram *diagram) {
    DiagramPart chosen = diagram->window.chosen;
    TileKind kind = diagram_column(diagram, chosen.column)->tiles;
    Area inside =
        draw_box(area, network_unit_name(scene, diagram, chosen.column, chosen.unit).text);
    draw_unit_map(figure_on(inside, 0, 1, 1, 0), (Place){0, 0}, (Place){1, 1}, kind,
                  diagram->large_map, diagram->large_side);
    draw_box_footnote(area, INK_FAINT,
                      kind == TILE_PLANE     ? "x1 → x2 ↑"
                      : kind == TILE_WEIGHTS ? "its weights"
                                             : "");
}

static void draw(Area body, const Scene *scene) {
    NetworkLayout layout = network_layout(body, scene);
    const Diagram *diagram = scene->snapshot->diagram;
    if (diagram && diagram->large_side > 0)
        draw_large_map(layout.prediction, scene, diagram);
    else
        draw_prediction_pane(layout.prediction, scene);
    draw_loss_pane(layout.loss, scene);
    const char *edges = scene->network.pulsing   ? "one example"
                        : shows_gradients(scene) ? "gradients"
                                                 : "weights";
    bool roomy = layout.box.width >= 80 && !scene->network.pulsing;
    draw_box(layout.box, roomy ? label("network: edges show %s", edges).text : edges);
    if (!diagram)
        return;
    draw_box_note(layout.box, INK_PLAIN, network_window_words(scene, diagram).text);
    hotspot_click_figure(draw_network_figure(&layout, scene, diagram), click_figure, 0);
    draw_feature_names(&layout, diagram->columns);
    draw_headings(&layout, scene, diagram);
    draw_keys(layout.box, scene, diagram);
    bool telling = scene->network.pulsing || diagram->window.chosen.unit != NO_UNIT;
    draw_text(layout.readout, 1, 0, telling ? BOLD : INK_FAINT,
              network_readout(scene, diagram, layout.readout).text);
}

static const Term guide[] = {
    {"", "Each column is a layer and each square a unit, on its own scale. Gold is positive and "
         "violet negative. Under a layer is its gradient, on a logarithmic axis."},
    {"edges", "Weights, or after e their gradients, on one scale for all layers. Without pixels "
              "only the strongest are drawn. A line to a + is a skip."},
    {"dead, s",
     "A dead unit’s slope is always 0. One marked s or sat is saturated on 90% of rows."},
    {"arrows", "Choose a unit or an edge; PgUp and PgDn go further, and Esc lets go."},
    {"S", "Sets the chosen weight, silences the chosen unit, or switches the chosen input."},
    {"in time", "Each column is a time step, under the symbol that it reads in one example. Of an "
                "LSTM unit’s four weights, an edge shows the greatest."},
    {"− +", "Narrow or widen the chosen layer, with new weights."},
    {"y", "Plays one example forward, and its error back."},
    {0},
};

const View network_view = {
    {"network", "network", "the units and their weights, to read and to change"},
    draw,
    DETAIL_PREDICTION,
    .picture = picture,
    .window = network_window,
    .animate = network_animate,
    .press = network_press,
    .variants = 2,
    .guide = guide,
    .needs = CAN(DO_MEASURE),
};
