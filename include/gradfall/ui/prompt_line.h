// The line that is being typed at the prompt.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Longer than any path, so that the system refuses one that has outgrown a buffer of this size.
enum { PROMPT_LENGTH = 8192, PROMPT_MEMORY = 8 };

enum { MOST_COMPLETIONS = 64 };

typedef struct {
    size_t start; // where the word that they would replace begins
    int count;
    char *words[MOST_COMPLETIONS]; // the first few
    size_t shared;                 // the bytes that begin every one, listed or not
} Completions;

typedef struct {
    char line[PROMPT_LENGTH];
    size_t cursor;
    bool overflowed;                            // some of what was typed did not fit
    Completions *offers;                        // for this line, or NULL until they are drawn
    char earlier[PROMPT_MEMORY][PROMPT_LENGTH]; // newest first
    int recalled;
} Prompt;

void prompt_set_line(Prompt *prompt, const char *text);
void prompt_forget_offers(Prompt *prompt);
void completions_free(Completions *completions);
