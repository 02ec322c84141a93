// What train --advice adds: the screen's explanation, and its hint.
#pragma once

#include "gradfall/report/printer.h"
#include "gradfall/train/timeline.h"

// Tries the hint, and adds both to the record. False if interrupted.
bool advice_add(json_t *record, const Timeline *timeline, const Stats *stats, SettingSet locked);

// For a table, under the record.
void advice_print(const json_t *record);
