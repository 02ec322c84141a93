#include "gradfall/cli/commands.h"
#include "gradfall/cli/help.h"

#include <string.h>

static void print_names(FILE *out, ChoiceAt *choices, const char *prefix) {
    for (int i = 0; choices && choices(i); i++)
        if (*choices(i)->name)
            fprintf(out, " %s%s", prefix, choices(i)->name);
}

// Without the signs that zsh and fish would take for their own.
static void print_summary(FILE *out, const Choice *choice) {
    for (const char *at = choice->summary; *at; at++)
        if (!strchr("'\\[]:", *at))
            fputc(*at, out);
}

void print_bash_completions(FILE *out) {
    // Bash makes three words of --init=he.
    fputs("_gradfall() {\n"
          "  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
          "  local words='' files=''\n"
          "  if [[ $word == = ]]; then word=''; fi\n"
          "  if [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi\n"
          "  case $before in\n",
          out);
    for (int i = 0; argument_choice(i); i++) {
        if (!*argument_choice(i)->title)
            continue;
        fprintf(out, "    --%s) words='", argument_choice(i)->name);
        print_names(out, argument_values(i), "");
        fprintf(out, "'%s ;;\n", argument_takes_file(i) ? " files=yes" : "");
    }
    for (int i = 0; command_choice(i); i++) {
        if (!command_table[i].words)
            continue;
        fprintf(out, "    %s) words='", command_choice(i)->name);
        print_names(out, command_table[i].words, "");
        fprintf(out, "'%s ;;\n", strstr(command_choice(i)->title, "FILE") ? " files=yes" : "");
    }
    fputs("    *)\n      words='", out);
    print_names(out, argument_choice, "--");
    fputs("'\n      if ((COMP_CWORD == 1)); then words+='", out);
    print_names(out, command_choice, "");
    fputs("'; fi\n      ;;\n  esac\n"
          "  COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n"
          "  if [[ $files ]]; then\n"
          "    compopt -o filenames 2>/dev/null\n"
          "    local file\n"
          "    while IFS= read -r file; do COMPREPLY+=(\"$file\"); done < <(compgen -f -- "
          "\"$word\")\n"
          "  fi\n}\ncomplete -F _gradfall gradfall\n",
          out);
}

void print_zsh_completions(FILE *out) {
    fputs("#compdef gradfall\n\nlocal second=' '\ncase $words[2] in\n", out);
    for (int i = 0; command_choice(i); i++) {
        if (!command_table[i].words)
            continue;
        fprintf(out, "  %s) second='{compadd", command_choice(i)->name);
        print_names(out, command_table[i].words, "");
        fprintf(out, "%s}' ;;\n", strstr(command_choice(i)->title, "FILE") ? "; _files" : "");
    }
    fputs("esac\n\n_arguments \\\n", out);
    for (int i = 0; argument_choice(i); i++) {
        bool takes_value = *argument_choice(i)->title;
        fprintf(out, "  '*--%s%s[", argument_choice(i)->name, takes_value ? "=" : "");
        print_summary(out, argument_choice(i));
        fputs(takes_value ? "]:value:{compadd" : "]", out);
        print_names(out, argument_values(i), "");
        fputs(argument_takes_file(i) ? "; _files}' \\\n" : takes_value ? "}' \\\n" : "' \\\n", out);
    }
    fputs("  '1:command:(", out);
    print_names(out, command_choice, "");
    fputs(")' \"*:argument:$second\"\n", out);
}

void print_fish_completions(FILE *out) {
    fputs("complete -c gradfall -f\n", out);
    for (int i = 1; command_choice(i); i++) {
        const char *name = command_choice(i)->name;
        fprintf(out, "complete -c gradfall -n __fish_use_subcommand -a %s -d '", name);
        print_summary(out, command_choice(i));
        fprintf(out, "'\ncomplete -c gradfall -n '__fish_seen_subcommand_from %s'%s -a '", name,
                strstr(command_choice(i)->title, "FILE") ? " -F" : "");
        print_names(out, command_table[i].words, "");
        fputs("'\n", out);
    }
    for (int i = 0; argument_choice(i); i++) {
        fprintf(out, "complete -c gradfall -l %s%s -d '", argument_choice(i)->name,
                argument_takes_file(i)       ? " -r -F"
                : *argument_choice(i)->title ? " -x"
                                             : "");
        print_summary(out, argument_choice(i));
        fputs("' -a '", out);
        print_names(out, argument_values(i), "");
        fputs("'\n", out);
    }
}
