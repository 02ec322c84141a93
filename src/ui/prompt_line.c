#include "gradfall/ui/prompt_line.h"

#include <stdlib.h>
#include <string.h>

void completions_free(Completions *completions) {
    for (int i = 0; i < completions->count; i++)
        free(completions->words[i]);
}

void prompt_forget_offers(Prompt *prompt) {
    if (prompt->offers)
        completions_free(prompt->offers);
    free(prompt->offers);
    prompt->offers = NULL;
}

void prompt_set_line(Prompt *prompt, const char *text) {
    prompt_forget_offers(prompt);
    prompt->overflowed = false;
    prompt->cursor = strnlen(text, sizeof prompt->line - 1);
    memmove(prompt->line, text, prompt->cursor);
    prompt->line[prompt->cursor] = '\0';
}
