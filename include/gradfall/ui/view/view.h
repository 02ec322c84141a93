// A view fills the screen between the header and the verdict. Each is one file and one table row.
#pragma once

#include "gradfall/draw/box.h"
#include "gradfall/draw/write.h"
#include "gradfall/ui/app.h"

// A word that a view uses, and what it means. The first of a list may have no word.
typedef struct {
    const char *word, *meaning;
} Term;

typedef struct {
    Choice choice;
    void (*draw)(Area body, const Scene *scene); // only once there is a snapshot
    DetailKind detail;
    DetailKind (*choose_detail)(
        const Scene *scene); // in its place, where that depends on the variant
    Area (*picture)(Area body,
                    const Scene *scene); // where what is measured will go, if its size matters
    int (*units)(Area body, const Scene *scene); // of each row, if it draws the network in small
    DiagramWindow (*window)(Area body, const Scene *scene); // if it draws the network in full
    double (*animate)(Scene *scene, double now); // returns the seconds until it next moves
    bool (*press)(App *app, int key);
    int variants;                       // that the e key goes through, if it has any
    const Term *guide;                  // for the help, up to one with no meaning; or NULL
    bool bare;                          // without the selectors and the key bar
    void (*tend)(App *app, bool shown); // asks for background work, or holds it while hidden
    CommandSet needs;                   // of the source
} View;

// A titled box with a sentence on how to read what is in it, and what the e key would do next.
// Returns the room that is left.
Area draw_view_frame(Area body, const char *title, const char *sentence, const char *next_variant);
Area view_frame_inside(Area body); // the same room, without drawing
