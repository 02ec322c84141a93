#include "gradfall/measure/theory.h"
#include "gradfall/search/sweep.h"
#include "gradfall/source/searcher.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    SweepFindings findings;
    Sweep *sweep;
} Search;

static Label with_gains(const char *axes, double middle) {
    Label text = label("%s gain=", axes);
    for (int i = -CRITICAL_GAINS / 2; i < CRITICAL_GAINS / 2; i++)
        append(text.text, sizeof text.text, "%.2g,",
               (isnan(middle) ? 1 : middle) * exp2((i + 0.5) / 2));
    return text;
}

static Progress *start(const SourceCommand *command) {
    const Script *script = command->scripts[0];
    CriticalGain critical = command->about_critical_gain ? theory_critical_gain(&script->start)
                                                         : (CriticalGain){NAN, false};
    Sweep *sweep =
        sweep_new(script,
                  command->about_critical_gain ? with_gains(command->axes, critical.gain).text
                                               : command->axes,
                  command->number, &(Error){0});
    if (!sweep)
        return NULL;
    Search *search = NEW(Search, 1);
    *search = (Search){{{.planned = sweep->grid.count},
                        &sweep->grid,
                        &sweep->script->start,
                        command->number,
                        critical,
                        NEW(SweepCell, sweep->grid.count)},
                       sweep};
    sweep_start(sweep);
    return &search->findings.progress;
}

static SweepCell summarise(const Trial *trial) {
    SweepCell cell = {.done = true, .refused = !trial->stats, .quality = trial->quality};
    if (cell.refused)
        return cell;
    cell.overflowed = trial->stats->overflow != OVERFLOW_NONE;
    cell.verdict = verdict_of(trial->stats);
    cell.last_step = trial->stats->step;
    append(cell.score, sizeof cell.score, "%s", stats_score(trial->stats).text);
    return cell;
}

// Each cell is copied once, when it is first seen to be done.
static void update(Progress *progress) {
    Search *search = (Search *)progress;
    for (int i = 0; i < progress->planned && progress->done < progress->planned; i++) {
        const Trial *trial = &search->sweep->cells[i];
        if (search->findings.cells[i].done || !atomic_load(&trial->done))
            continue;
        search->findings.cells[i] = summarise(trial);
        progress->done++;
    }
    progress->at_work = progress->done < progress->planned && !atomic_load(&search->sweep->held);
}

static void hold(Progress *progress, bool held) {
    sweep_hold(((Search *)progress)->sweep, held);
}

static void end(Progress *progress) {
    Search *search = (Search *)progress;
    sweep_free(search->sweep);
    free(search->findings.cells);
    free(search);
}

const Searcher sweep_searcher = {start, update, hold, end};
