// Fills in script.py.in. There, $name is a blank, and the lines from "#if name" or "#if !name" to
// "#end" depend on whether that blank has any text. What fills a blank is never read as a template.
#pragma once

#include <stdbool.h>
#include <stdio.h>

enum { MOST_BLANKS = 48 };

typedef struct {
    const char *name;
    FILE *stream;
    char *text;
    size_t size;
} Blank;

typedef struct {
    Blank blanks[MOST_BLANKS];
    int count;
} Template;

extern const unsigned char python_template[]; // the Makefile embeds it

// Where a blank's text is written.
FILE *template_blank(Template *template, const char *name);

// Once it is on, it stays on.
void template_flag(Template *template, const char *name, bool on);

bool template_has(Template *template, const char *name);

// Adds `text` to a blank, unless that has been done before.
void template_add_once(Template *template, const char *name, const char *text);

// Returns the script, to be freed, and frees the blanks.
char *template_finish(Template *template);

void write_python_string(FILE *out, const char *text);
