#include "gradfall/cli/options.h"

#include "gradfall/base/memory.h"
#include "gradfall/draw/glyphs.h"
#include "gradfall/lesson/reader.h"
#include "gradfall/report/printer.h"
#include "gradfall/settings/value.h"
#include "gradfall/ui/view/views.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CODE = 1000 };

static bool take_at(Options *options, const char *value, Error *error) {
    return changes_parse_at(&options->scheduled, value, error);
}

static bool take_rival(Options *options, const char *value, Error *error) {
    if (options->rival_count == MOST_RIVALS)
        return FAIL_USAGE(error, "a race has at most four runs, so --vs can be given three times");
    return changes_parse(&options->rivals[options->rival_count++], 0, value, error);
}

static bool take_steps(Options *options, const char *value, Error *error) {
    options->steps_given = true;
    return parse_step("--steps", value, &options->steps, error);
}

static bool take_every(Options *options, const char *value, Error *error) {
    return (parse_step("--every", value, &options->every, error) && options->every > 0) ||
           FAIL_USAGE(error, "--every takes a whole number from 1 to 1e12, not '%.40s'", value);
}

static bool take_format(Options *options, const char *value, Error *error) {
    return choice_parse(format_choice, "format", value, &options->format, error);
}

static bool take_glyphs(Options *options, const char *value, Error *error) {
    return choice_parse(glyph_tier_choice, "glyphs", value, &options->glyphs, error);
}

static bool take_graphics(Options *options, const char *value, Error *error) {
    return choice_parse(graphics_choice, "graphics", value, &options->graphics, error);
}

static bool take_config(Options *options, const char *value, Error *error) {
    lesson_free(options->config);
    options->config = lesson_read(value, error);
    return options->config != NULL;
}

static bool take_hints(Options *options, const char *value, Error *error) {
    return choice_parse(switch_choice, "hints", value, &options->hints, error);
}

static bool take_view(Options *options, const char *value, Error *error) {
    return choice_parse(view_choice, "view", value, &options->view, error);
}

static bool take_layer(Options *options, const char *value, Error *error) {
    return parse_step("--layer", strcmp(value, "out") == 0 ? "1001" : value, &options->layer,
                      error);
}

static bool take_size(Options *options, const char *value, Error *error) {
    char *end = NULL;
    long width = strtol(value, &end, 10);
    long height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1 || width > 1000 || height > 1000)
        return FAIL_USAGE(
            error, "--size takes columns and rows up to 1000, as in 100x30, not '%.40s'", value);
    options->size = (ScreenSize){(int)width, (int)height};
    return true;
}

#define FLAG(name)                                                               \
    static bool take_##name(Options *options, const char *value, Error *error) { \
        return options->name = true;                                             \
    }

FLAG(advice)
FLAG(paused)
FLAG(mouse)
FLAG(check)
FLAG(help)
FLAG(version)

static bool take_no_mouse(Options *options, const char *value, Error *error) {
    options->mouse = false;
    return true;
}

const Option option_table[] = {
    {{"at", "STEP:SETTING=VALUE", "change a setting once STEP updates are done; repeatable"},
     FOR_RUNS & ~FOR_LESSON,
     take_at,
     NULL},
    {{"vs", "'SETTING=VALUE ...'", "race a rival that differs in these; up to three times"},
     FOR_LIVE | FOR_TRAIN | FOR_EXPORT,
     take_rival,
     NULL},
    {{"steps", "N", "how many updates to make (2000)"}, FOR_RUNS & ~FOR_SCREEN, take_steps, NULL},
    {{"every", "N", "print a record every N steps (100)"},
     FOR_TRAIN | FOR_EXPORT,
     take_every,
     NULL},
    {{"format", "FORMAT", "how records are printed (table)"},
     FOR_RUNS & ~(FOR_LIVE | FOR_EXPORT),
     take_format,
     format_choice},
    {{"config", "FILE", "start from a saved run; settings given here go on top"},
     FOR_RUNS,
     take_config,
     NULL},
    {{"advice", "", "end with the verdict's explanation, and a hint that was tried"},
     FOR_TRAIN,
     take_advice,
     NULL},
    {{"check", "",
      "run a lesson's claims; gradfall lesson NAME --check --config FILE marks an answer"},
     FOR_LESSON,
     take_check,
     NULL},
    {{"hints", "on|off", "off hides the verdict, its colours and the fixes (on)"},
     FOR_SCREEN | FOR_EXPORT,
     take_hints,
     switch_choice},
    {{"view", "VIEW", "the view to open or to export (overview)"},
     FOR_LIVE | FOR_EXPORT,
     take_view,
     view_choice},
    {{"layer", "N", "the layer to choose in it (1)"}, FOR_LIVE | FOR_EXPORT, take_layer, NULL},
    {{"size", "COLUMNSxROWS", "the size of an exported view (100x30)"},
     FOR_EXPORT,
     take_size,
     NULL},
    {{"paused", "", "wait for the space bar"}, FOR_LIVE, take_paused, NULL},
    {{"glyphs", "GLYPHS", "what the font can show (by TERM and the locale)"},
     FOR_SCREEN | FOR_EXPORT,
     take_glyphs,
     glyph_tier_choice},
    {{"graphics", "GRAPHICS", "how to draw plots in real pixels (auto)"},
     FOR_SCREEN,
     take_graphics,
     graphics_choice},
    {{"mouse", "", "take clicks, drags and the wheel (the default)"}, FOR_SCREEN, take_mouse, NULL},
    {{"no-mouse", "", "leave the mouse to the terminal, as Shift-drag does"},
     FOR_SCREEN,
     take_no_mouse,
     NULL},
    {{"help", "", "show this help"}, FOR_RUNS | FOR_MANUAL, take_help, NULL},
    {{"version", "", "show the version"}, FOR_RUNS, take_version, NULL},
};

const Choice *option_choice(int index) {
    return index < COUNT(option_table) ? &option_table[index].choice : NULL;
}

const Choice *argument_choice(int index) {
    return index < COUNT(option_table) ? option_choice(index)
                                       : setting_choice(index - COUNT(option_table));
}

ChoiceAt *argument_values(int index) {
    return index < COUNT(option_table) ? option_table[index].choices
                                       : setting_table[index - COUNT(option_table)].choices;
}

bool argument_takes_file(int index) {
    if (index < COUNT(option_table))
        return strcmp(option_choice(index)->title, "FILE") == 0;
    return setting_takes_file(&setting_table[index - COUNT(option_table)]);
}

static bool refuse_unknown(const char *argument, Error *error) {
    Label name = label("%.*s", (int)MIN(strcspn(argument, "="), 40), argument);
    const char *nearest = choice_nearest(argument_choice, name.text + strspn(name.text, "-"));
    return FAIL_USAGE(error, "unknown option '%s'%s gradfall --help lists them", name.text,
                      nearest ? label("; did you mean --%s?", nearest).text : ".");
}

static bool take(Options *options, CommandMask command, int index, const char *value,
                 Error *error) {
    if (index < COUNT(option_table)) {
        const Option *option = &option_table[index];
        if (!(option->commands & command))
            return FAIL_USAGE(
                error, "--%s does not go with %s; see gradfall --help", option->choice.name,
                command != FOR_LIVE             ? "this command"
                : option->commands & FOR_TRAIN  ? "the live screen (is 'train' missing?)"
                : option->commands & FOR_LESSON ? "the live screen (is 'lesson NAME' missing?)"
                                                : "the live screen");
        return option->take(options, value, error);
    }
    changes_add(&options->assignments, 0, &setting_table[index - COUNT(option_table)], value,
                false);
    return true;
}

static bool refuse_bare(int index, Error *error) {
    bool is_setting = index >= COUNT(option_table);
    return FAIL_USAGE(error, "--%s needs a value: %s", argument_choice(index)->name,
                      is_setting ? value_range(&setting_table[index - COUNT(option_table)]).text
                                 : argument_choice(index)->title);
}

// getopt_long takes any start of a name, so a new option would change what an old command means.
static bool is_in_full(const char *argument, int index) {
    return strcspn(argument, "=") == strlen("--") + strlen(argument_choice(index)->name);
}

static bool read_arguments(Options *options, CommandMask command, int count, char **arguments,
                           Error *error) {
    struct option *known = NEW(struct option, choice_count(argument_choice) + 1);
    for (int i = 0; argument_choice(i); i++)
        known[i] = (struct option){argument_choice(i)->name,
                                   *argument_choice(i)->title ? required_argument : no_argument,
                                   NULL, FIRST_CODE + i};
    bool valid = true;
    optind = 0;
    for (int code = 0; valid && (code = getopt_long(count, arguments, ":h", known, NULL)) != -1;) {
        const char *typed =
            arguments[optind - 1 - (code >= FIRST_CODE && optarg == arguments[optind - 1])];
        int index = (code == ':' ? optopt : code) - FIRST_CODE;
        if (code == 'h')
            options->help = true;
        else if (code == '?' && optopt > 0 && optopt < FIRST_CODE)
            valid = refuse_unknown(label("-%c", optopt).text, error);
        else if (code == '?' || !is_in_full(typed, index))
            valid = refuse_unknown(typed, error);
        else if (code == ':')
            valid = refuse_bare(index, error);
        else
            valid = take(options, command, index, optarg, error);
    }
    free(known);
    options->words = arguments + optind;
    options->word_count = count - optind;
    return valid;
}

bool options_parse(Options *options, CommandMask command, int count, char **arguments,
                   Error *error) {
    *options = (Options){.steps = USUAL_STEPS,
                         .every = USUAL_EVERY,
                         .mouse = true,
                         .glyphs = -1,
                         .view = -1,
                         .hints = true,
                         .size = {100, 30}};
    if (!read_arguments(options, command, count, arguments, error))
        return false;
    return options->help || options->version || options_make_scripts(options, command, error);
}

void options_free(Options *options) {
    script_free(options->script);
    lesson_free(options->config);
    changes_free(&options->assignments);
    changes_free(&options->scheduled);
    for (int i = 0; i < options->rival_count; i++) {
        changes_free(&options->rivals[i]);
        script_free(options->rival_scripts[i]);
    }
}
