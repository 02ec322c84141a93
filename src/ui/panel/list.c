#include "gradfall/ui/panel/list.h"
#include "gradfall/draw/write.h"

enum { PAGE_LINES = 10 };

bool list_move(int *cursor, int count, int key) {
    if (key == PRESS_UP || key == PRESS_DOWN)
        *cursor = count ? (*cursor + (key == PRESS_UP ? count - 1 : 1)) % count : 0;
    else if (key == PRESS_PAGE_UP || key == PRESS_HOME)
        *cursor = key == PRESS_HOME ? 0 : MAX(0, *cursor - PAGE_LINES);
    else if (key == PRESS_PAGE_DOWN || key == PRESS_END)
        *cursor = MAX(0, key == PRESS_END ? count - 1 : MIN(count - 1, *cursor + PAGE_LINES));
    else
        return false;
    return true;
}

bool list_click(int *cursor, int count, Click click) {
    if (click.index >= count)
        return false;
    bool again = *cursor == click.index;
    *cursor = click.index;
    return again;
}

int list_top(int line, int count, int rows) {
    return CLAMP(line - rows / 2, 0, count - rows);
}

static void draw_scroll_mark(Area inside, int y, uint32_t arrow, int key) {
    draw_cell(inside, inside.width - 1, y, arrow, INK_KEY | BOLD);
    hotspot_key(area_part(inside, inside.width - 2, y, 2, 1), key);
}

void draw_scroll_marks(Area inside, int top, int count, bool by_pages) {
    if (top > 0)
        draw_scroll_mark(inside, 0, U'↑', by_pages ? PRESS_PAGE_UP : PRESS_UP);
    if (top + inside.height < count)
        draw_scroll_mark(inside, inside.height - 1, U'↓', by_pages ? PRESS_PAGE_DOWN : PRESS_DOWN);
}

static int line_of(ChoiceAt *choices, int index) {
    int line = index;
    for (int i = 0; i <= index; i++)
        line += choice_starts_group(choices, i);
    return line;
}

int grouped_list_lines(ChoiceAt *choices) {
    return line_of(choices, choice_count(choices) - 1) + 1;
}

void draw_grouped_list(Area area, ChoiceAt *choices, int cursor, RowDrawer *draw_row,
                       const App *app) {
    int top = list_top(line_of(choices, cursor), grouped_list_lines(choices), area.height);
    for (int i = 0, y = -top; choices(i) && y < area.height; i++, y++) {
        if (choice_starts_group(choices, i))
            draw_text(area, 0, y++, INK_FAINT | BOLD, choices(i)->title);
        if (y < 0)
            continue;
        Area row = area_part(area, 0, y, area.width - 2, 1);
        draw_row(row, i, app);
        if (i == cursor) {
            draw_cell(row, 0, 0, U'▸', INK_PLAIN);
            area_restyle(row, REVERSE | BOLD);
        }
    }
    draw_scroll_marks(area, top, grouped_list_lines(choices), true);
}
