// Lists with a cursor, which scroll.
#pragma once

#include "gradfall/ui/app.h"

// Moves a cursor for the arrow, page, Home and End keys. Returns whether the key was one of them.
bool list_move(int *cursor, int count, int key);

// Moves a cursor to the click's index. Returns whether it was there already.
bool list_click(int *cursor, int count, Click click);

// The first of `count` lines to show in `rows`, so that `line` is among them.
int list_top(int line, int count, int rows);

// Arrows in the frame, where lines lie above or below. A click on one turns the page, or else moves
// by a line.
void draw_scroll_marks(Area inside, int top, int count, bool by_pages);

// A table whose rows' titles are their groups, as a list under those headings.
typedef void RowDrawer(Area row, int index, const App *app);
void draw_grouped_list(Area area, ChoiceAt *choices, int cursor, RowDrawer *draw_row,
                       const App *app);
int grouped_list_lines(ChoiceAt *choices);
