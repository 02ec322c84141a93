#include "gradfall/search/diagnose.h"
#include "gradfall/source/searcher.h"

#include <stdlib.h>

typedef struct {
    FixFindings findings;
    Diagnosis *diagnosis;
    FoundFix fixes[MOST_FIXES];
} Search;

static Progress *start(const SourceCommand *command) {
    Search *search = NEW(Search, 1);
    search->diagnosis =
        diagnosis_start(command->scripts[0], command->number, command->locked, true);
    search->findings = (FixFindings){
        .progress.at_work = true, .heading = search->diagnosis->heading, .fixes = search->fixes};
    return &search->findings.progress;
}

static void update(Progress *progress) {
    Search *search = (Search *)progress;
    const Diagnosis *diagnosis = search->diagnosis;
    if (!progress->at_work)
        return;
    *progress =
        (Progress){atomic_load(&diagnosis->search.tried), atomic_load(&diagnosis->search.planned),
                   !atomic_load(&diagnosis->job.done)};
    if (progress->at_work)
        return;
    search->findings.explanation =
        diagnosis->failed ? diagnosis->error.message : diagnosis->explanation;
    search->findings.count = diagnosis->found.count;
    for (int i = 0; i < diagnosis->found.count; i++)
        search->fixes[i] = (FoundFix){&diagnosis->found.fixes[i].difference,
                                      fix_label(&diagnosis->found.fixes[i])};
}

static void end(Progress *progress) {
    diagnosis_free(((Search *)progress)->diagnosis);
    free(progress);
}

const Searcher fix_searcher = {start, update, NULL, end};
