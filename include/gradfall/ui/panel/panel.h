// Something that is open over the view, and gets the keys first.
#pragma once

#include "gradfall/draw/box.h"
#include "gradfall/draw/write.h"
#include "gradfall/ui/app.h"

typedef struct {
    void (*draw)(Area screen, App *app);
    bool (*press)(App *app, int key); // whether the key was its own
} Panel;
