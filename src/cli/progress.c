#include "gradfall/cli/progress.h"

#include "gradfall/base/clock.h"
#include "gradfall/data/input.h"
#include "gradfall/data/source.h"
#include "gradfall/weights/architecture.h"

#include <signal.h>
#include <unistd.h>

enum { BAR_CELLS = 30 };

atomic_bool interrupted;

static volatile sig_atomic_t signal_received;
static bool on_terminal, showing;
static double next_draw;

static void note_signal(int number) {
    signal_received = number;
    atomic_store(&interrupted, true);
}

static void show_reading(double share) {
    if (share < 1)
        progress_show("reading", share);
    else
        progress_clear();
}

void progress_watch_reading(void) {
    on_terminal = isatty(STDERR_FILENO);
    next_draw = clock_seconds() + 0.2;
    input_progress = show_reading;
}

void progress_start(void) {
    // A second signal ends the program at once.
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    input_cancel = &interrupted;
    progress_watch_reading();
}

void progress_show(const char *what, double share) {
    if (!on_terminal || clock_seconds() < next_draw)
        return;
    next_draw = clock_seconds() + PROGRESS_SECONDS;
    char bar[BAR_CELLS + 1] = "";
    for (int i = 0; i < BAR_CELLS; i++)
        bar[i] = i < share * (double)BAR_CELLS ? '#' : '.';
    fprintf(stderr, "\r%s [%s] %3.0f%%\033[K", what, bar, share * 100);
    showing = true;
}

void progress_clear(void) {
    if (showing)
        fputs("\r\033[K", stderr);
    showing = false;
}

void progress_finish(void) {
    progress_clear();
    if (signal_received) {
        fflush(stdout);
        raise(signal_received);
    }
}

static bool announce_data(const Settings *settings, Error *error) {
    if (!source_suits(&settings->data, settings_sequence_length(settings) > 0))
        return settings_check(settings, error);
    Table *table =
        source_open(&settings->data, settings->seed, settings_sequence_length(settings), error);
    progress_clear();
    if (!table)
        return false;
    if (*table->summary)
        fprintf(stderr, "%s: %s\n", source_name(&settings->data).text, table->summary);
    table_release(table);
    return true;
}

void warn_of_changed_file(Timeline *timeline) {
    char *warning = timeline->inputs.warning.message;
    if (*warning) {
        progress_clear();
        fprintf(stderr, "gradfall: %s\n", warning);
    }
    *warning = '\0';
}

bool announce_inputs(const Script *script, Error *error) {
    Settings settings = script->start;
    if ((*settings.weights && !architecture_adopt(&settings, KEEP_GIVEN, error)) ||
        !announce_data(&settings, error))
        return false;
    if (*settings.weights)
        fprintf(stderr, "%s\n", architecture_summary(&settings).text);
    Timeline *timeline = script->digests.count ? timeline_new(script, false, NULL, error) : NULL;
    if (timeline)
        warn_of_changed_file(timeline);
    timeline_free(timeline);
    return true;
}
