// A view fills the screen between the header and the verdict. Each is one file and one table row.
#pragma once

#include "gradfall/draw/box.h"
#include "gradfall/draw/write.h"
#include "gradfall/ui/app.h"

typedef struct {
    Choice choice;
    void (*draw)(Area body, const Scene *scene); // only once there is a snapshot
    Measure *measure;
    Area (*picture)(Area body,
                    const Scene *scene); // where what is measured will go, if its size matters
    bool (*press)(App *app, int key);
} View;

extern const View *const view_table[];
const Choice *view_choice(int index);

extern const View overview_view;
