#include "gradfall/ui/view/view.h"

#include "gradfall/ui/legend.h"

// A fixed height, so that what is measured for the room fits whatever the sentence.
static int sentence_rows(Area body) {
    return body.height < 14   ? 0
           : body.height < 24 ? 2 - (body.width >= 156)
                              : 3 - (body.width >= 156);
}

Area view_frame_inside(Area body) {
    Area inside = box_inside(body);
    area_cut_top(&inside, sentence_rows(body));
    return inside;
}

Area draw_view_frame(Area body, const char *title, const char *sentence, const char *next_variant) {
    Area inside = draw_box(body, title);
    if (*next_variant && !body.canvas->for_print)
        draw_box_legend(body, INK_KEY | BOLD, label("e: %s", next_variant).text);
    pen_write_sentences(
        &(Pen){area_part(inside, 1, 0, inside.width - 2, sentence_rows(body)), 0, 0}, INK_PLAIN,
        sentence);
    return view_frame_inside(body);
}
