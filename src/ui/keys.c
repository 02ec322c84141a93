#include "gradfall/ui/keys.h"

#include "gradfall/base/memory.h"

#include <string.h>

static const struct {
    int key;
    const char *name;
} names[] = {
    {PRESS_NONE, ""},          {' ', "space"},
    {PRESS_TAB, "Tab"},        {PRESS_ENTER, "Enter"},
    {PRESS_ESCAPE, "Esc"},     {PRESS_UP, "↑"},
    {PRESS_DOWN, "↓"},         {PRESS_LEFT, "←"},
    {PRESS_RIGHT, "→"},        {PRESS_PAGE_UP, "PgUp"},
    {PRESS_PAGE_DOWN, "PgDn"}, {PRESS_HOME, "Home"},
    {PRESS_END, "End"},        {PRESS_BACK_TAB, "S-Tab"},
};

Label key_label(int key) {
    for (int i = 0; i < COUNT(names); i++)
        if (names[i].key == key)
            return label("%s", names[i].name);
    return label("%c", key);
}

int key_named(const char *name) {
    for (int i = 0; i < COUNT(names); i++)
        if (strcmp(names[i].name, name) == 0)
            return names[i].key;
    return strlen(name) == 1 ? *name : PRESS_NONE;
}
