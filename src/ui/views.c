#include "gradfall/ui/views.h"

// In the order of their digit keys.
const View *const view_table[] = {&overview_view};

_Static_assert(COUNT(view_table) <= MOST_VIEWS, "each view has a digit");

const Choice *view_choice(int index) {
    return index < COUNT(view_table) ? &view_table[index]->choice : NULL;
}
