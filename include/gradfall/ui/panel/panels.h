#pragma once

#include "gradfall/ui/app.h"

extern const Panel options_panel, menu_panel, help_panel, prompt_panel, fixes_panel, lessons_panel;

// Opens the prompt with `text` already typed.
void prompt_open(App *app, const char *text);
void prompt_paste(App *app, int character); // ignored unless the prompt is open
void prompt_forget_offers(Prompt *prompt);

// Moves a cursor for the arrow, page, Home and End keys. Returns whether the key was one of them.
bool list_move(int *cursor, int count, int key);

// The first of `count` lines to show in `rows`, so that `line` is among them.
int list_top(int line, int count, int rows);

// Arrows in the frame, where lines lie above or below.
void draw_scroll_marks(Area inside, int top, int count);

// A table whose rows' titles are their groups, as a list under those headings.
typedef void RowDrawer(Area row, int index, const App *app);
void draw_grouped_list(Area area, ChoiceAt *choices, int cursor, RowDrawer *draw_row,
                       const App *app);
int grouped_list_lines(ChoiceAt *choices);
