// What can be exported.
#pragma once

#include "gradfall/base/choice.h"
#include "gradfall/base/file.h"

typedef struct {
    Choice choice; // its title ends the usual file name
    Writer *write; // NULL for the picture, which is of the screen and not of the run
} ExportKind;

extern const ExportKind export_table[];
const Choice *export_choice(int index);
