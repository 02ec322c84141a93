// What can be exported.
#pragma once

#include "gradfall/base/choice.h"
#include "gradfall/draw/print.h"
#include "gradfall/report/export.h"

typedef struct {
    Choice choice; // its title ends the usual file name
    Writer *write; // NULL for a picture, which is of the screen and not of the run
    // Comes first, so that a refusal leaves no output. May be NULL.
    bool (*prepare)(Exported *exported, Error *error);
    PrintFormat format; // of a picture
} ExportKind;

extern const ExportKind export_table[];
const Choice *export_choice(int index);
