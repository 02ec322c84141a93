#pragma once

#include "gradfall/cli/commands.h"

typedef struct {
    const char *command, *purpose;
} Example;

extern const Example examples[]; // ends with a row of NULLs

// Its summary, choices and default.
void describe_setting(const Setting *setting, char *text, size_t size);
void describe_option(const Option *option, char *text, size_t size);

void print_help(FILE *out);
void print_command_help(FILE *out, const Command *command);

void print_manual_page(FILE *out);
void print_bash_completions(FILE *out);
void print_zsh_completions(FILE *out);
void print_fish_completions(FILE *out);
