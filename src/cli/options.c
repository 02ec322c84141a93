#include "gradfall/cli/options.h"

#include "gradfall/base/memory.h"
#include "gradfall/draw/glyphs.h"
#include "gradfall/report/printer.h"
#include "gradfall/run/value.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_STEPS = 2000, DEFAULT_EVERY = 100, FIRST_CODE = 1000 };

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

#define FLAG(name)                                                               \
    static bool take_##name(Options *options, const char *value, Error *error) { \
        return options->name = true;                                             \
    }

FLAG(paused)
FLAG(mouse)
FLAG(help)
FLAG(version)

const Option option_table[] = {
    {{"at", "STEP:SETTING=VALUE", "change a setting once STEP updates are done; repeatable"},
     FOR_ALL & ~FOR_LESSON,
     take_at,
     NULL},
    {{"vs", "'SETTING=VALUE ...'", "race a rival that differs in these; up to three times"},
     FOR_LIVE | FOR_TRAIN | FOR_EXPORT,
     take_rival,
     NULL},
    {{"steps", "N", "how many updates to make (2000)"}, FOR_ALL & ~FOR_SCREEN, take_steps, NULL},
    {{"every", "N", "print a record every N steps (100)"},
     FOR_TRAIN | FOR_EXPORT,
     take_every,
     NULL},
    {{"format", "FORMAT", "table, jsonl or csv"},
     FOR_ALL & ~(FOR_LIVE | FOR_EXPORT),
     take_format,
     format_choice},
    {{"paused", "", "wait for the space bar"}, FOR_LIVE, take_paused, NULL},
    {{"glyphs", "GLYPHS", "braille, block or ascii, to suit the font"},
     FOR_SCREEN | FOR_EXPORT,
     take_glyphs,
     glyph_tier_choice},
    {{"mouse", "", "let the wheel choose a layer"}, FOR_SCREEN, take_mouse, NULL},
    {{"help", "", "show this help"}, FOR_ALL, take_help, NULL},
    {{"version", "", "show the version"}, FOR_ALL, take_version, NULL},
};

const Choice *option_choice(int index) {
    return index < COUNT(option_table) ? &option_table[index].choice : NULL;
}

// The options, and then the settings.
static const Choice *any_choice(int index) {
    return index < COUNT(option_table) ? option_choice(index)
                                       : setting_choice(index - COUNT(option_table));
}

static bool refuse_unknown(const char *argument, Error *error) {
    Label name = label("%.*s", (int)MIN(strcspn(argument, "="), 40), argument);
    const char *nearest = choice_nearest(any_choice, name.text + strspn(name.text, "-"));
    if (!nearest && strstr(name.text, "learning"))
        nearest = "lr";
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
                command == FOR_LIVE ? "the live screen (is 'train' missing?)" : "this command");
        return option->take(options, value, error);
    }
    changes_add(&options->assignments, 0, &setting_table[index - COUNT(option_table)], value,
                false);
    return true;
}

static bool refuse_bare(int index, Error *error) {
    bool is_setting = index >= COUNT(option_table);
    return FAIL_USAGE(error, "--%s needs a value: %s", any_choice(index)->name,
                      is_setting ? value_range(&setting_table[index - COUNT(option_table)]).text
                                 : any_choice(index)->title);
}

static bool read_arguments(Options *options, CommandMask command, int count, char **arguments,
                           Error *error) {
    struct option *known = NEW(struct option, choice_count(any_choice) + 1);
    for (int i = 0; any_choice(i); i++)
        known[i] = (struct option){any_choice(i)->name,
                                   *any_choice(i)->title ? required_argument : no_argument, NULL,
                                   FIRST_CODE + i};
    bool valid = true;
    optind = 0;
    for (int code = 0; valid && (code = getopt_long(count, arguments, ":h", known, NULL)) != -1;) {
        if (code == 'h')
            options->help = true;
        else if (code == ':')
            valid = refuse_bare(optopt - FIRST_CODE, error);
        else if (code == '?')
            valid = refuse_unknown(optopt > 0 && optopt < FIRST_CODE ? label("-%c", optopt).text
                                                                     : arguments[optind - 1],
                                   error);
        else
            valid = take(options, command, code - FIRST_CODE, optarg, error);
    }
    free(known);
    options->words = arguments + optind;
    options->word_count = count - optind;
    return valid;
}

bool options_parse(Options *options, CommandMask command, int count, char **arguments,
                   Error *error) {
    *options = (Options){.steps = DEFAULT_STEPS, .every = DEFAULT_EVERY, .glyphs = -1};
    if (!read_arguments(options, command, count, arguments, error))
        return false;
    options->script = script_new(settings_default(), &options->scheduled);
    return changes_set(&options->assignments, &options->script->start, error);
}

void options_free(Options *options) {
    script_free(options->script);
    changes_free(&options->assignments);
    changes_free(&options->scheduled);
    for (int i = 0; i < options->rival_count; i++)
        changes_free(&options->rivals[i]);
}
