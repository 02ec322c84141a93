// Prints records as a table, JSON lines or CSV.
#pragma once

#include "gradfall/base/choice.h"

#include <jansson.h>
#include <stdio.h>

enum { FORMAT_TABLE, FORMAT_JSONL, FORMAT_CSV };

typedef struct {
    FILE *out;
    int format;
    int hidden_layers; // the most that any record will have, since CSV's header comes first
    bool started;
} Printer;

const Choice *format_choice(int index);

// Takes the record over. Each is flushed, so that an interrupted run keeps what it printed.
void printer_print(Printer *printer, json_t *record);

// Quoted where needed, and never the start of a spreadsheet formula.
void print_csv_text(FILE *out, const char *text);

// As 9 digits, or nothing for what is not finite.
void print_csv_number(FILE *out, double value);

// Wraps at 80 columns, going on from `column`, with each line starting at `indent`.
void print_wrapped(FILE *out, const char *text, int column, int indent);
