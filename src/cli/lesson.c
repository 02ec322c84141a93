#include "gradfall/cli/progress.h"
#include "gradfall/cli/runners.h"
#include "gradfall/lesson/check.h"
#include "gradfall/lesson/library.h"
#include "gradfall/report/printer.h"
#include "gradfall/weights/architecture.h"

static void list_lessons(int format) {
    Printer printer = {stdout, format, 0, false};
    for (int i = 0; lesson_choice(i); i++) {
        Lesson *lesson = lesson_builtin(i);
        if (format == FORMAT_TABLE)
            printf("%2d  %-16s %s\n", i + 1, lesson->name, lesson->title);
        else
            printer_print(&printer, json_pack("{ss ss ss ss? ss}", "name", lesson->name, "title",
                                              lesson->title, "summary", lesson->summary, "source",
                                              lesson->source, "kind",
                                              lesson_is_exercise(lesson) ? "exercise" : "lesson"));
        lesson_free(lesson);
    }
    if (format == FORMAT_TABLE)
        puts("\nPlay one by its name or number: gradfall lesson 1");
}

static void print_result(const Result *result, void *context) {
    Printer *printer = context;
    Label claim = label("%s", result->claim->text);
    text_make_safe(text_trim(claim.text));
    if (printer->format == FORMAT_TABLE)
        printf("%-6s %s, line %d: %s (%s: %s)\n", result->as_it_should ? "ok" : "FAILED",
               result->where, result->claim->line, claim.text,
               result->finding.holds ? "true" : "false", result->finding.found.text);
    else
        printer_print(printer, json_pack("{ss si ss ss sb sb}", "where", result->where, "line",
                                         result->claim->line, "claim", claim.text, "found",
                                         result->finding.found.text, "holds", result->finding.holds,
                                         "ok", result->as_it_should));
}

static bool check(const Lesson *lesson, const Options *options, Error *error) {
    Printer printer = {stdout, options->format, 0, false};
    Checker checker = {&interrupted, print_result, &printer, 0};
    if (options->config && !lesson_is_exercise(lesson))
        return FAIL_USAGE(error, "%s is no exercise, so there is no answer to mark", lesson->name);
    progress_start();
    bool ran = options->config ? exercise_mark(&checker, lesson, options->config, error)
                               : lesson_check(&checker, lesson, error);
    if (!ran && *error->message)
        error_prefix(error, "%s", options->config ? options->config->name : lesson->name);
    return ran && (checker.failures == 0 ||
                   FAIL_FILE(error,
                             options->config ? "%s: the answer does not meet the goal"
                                             : "%s: %d claim(s) failed",
                             lesson->name, checker.failures));
}

bool command_lesson(const Options *options, Error *error) {
    if (options->word_count == 0 && options->check)
        return FAIL_USAGE(error,
                          "--check needs a lesson's name or file; gradfall lesson lists them");
    if (options->word_count == 0) {
        list_lessons(options->format);
        return true;
    }
    if (options->config && !options->check)
        return FAIL_USAGE(error,
                          "with a lesson, --config names an answer to mark, and needs --check");
    Lesson *lesson = lesson_open(options->words[0], error);
    bool done = lesson && settings_assign(&lesson->settings, &options->assignments, error);
    if (done && !options->check)
        return play_live(options, lesson, error);
    done = done && check(lesson, options, error);
    lesson_free(lesson);
    return done;
}
