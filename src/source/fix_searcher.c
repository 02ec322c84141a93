#include "gradfall/search/diagnose.h"
#include "gradfall/source/searcher.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    FixFindings findings;
    Diagnosis *diagnosis;
    FoundFix fixes[MOST_FIXES];
    Remark remarks[TOPICS];
} Search;

static Progress *start(const SourceCommand *command) {
    Search *search = NEW(Search, 1);
    search->diagnosis =
        diagnosis_start(command->scripts[0], command->number, command->locked, true);
    search->findings = (FixFindings){.progress.at_work = true,
                                     .heading = search->diagnosis->heading,
                                     .fixes = search->fixes,
                                     .remarks = search->remarks};
    return &search->findings.progress;
}

static FoundFix fix_from(const Trial *trial) {
    if (!trial->stats || trial->stats->overflow)
        return (FoundFix){&trial->difference, label("diverges"), 0};
    return (FoundFix){&trial->difference, stats_score(trial->stats),
                      stats_main_score(trial->stats)->quality};
}

static void add_remark(FixFindings *findings, const char *topic, const char *text, size_t length,
                       bool to_act_on) {
    if (length == 0)
        return;
    char *copy = copy_string(text + (*text == ' '));
    copy[length - (*text == ' ')] = '\0';
    findings->remarks[findings->remark_count++] = (Remark){topic, copy, to_act_on};
}

static void list_remarks(FixFindings *findings, const Diagnosis *diagnosis) {
    static const char *const names[TOPICS] = {[TOPIC_RUN] = "The run",
                                              [TOPIC_SETTING] = "Settings",
                                              [TOPIC_DATA] = "The data",
                                              [TOPIC_CHANGES] = "Changes",
                                              [TOPIC_STOP] = "Stop early"};
    Topic cause =
        diagnosis->cause && strcmp(diagnosis->cause, "data") == 0 ? TOPIC_DATA : TOPIC_SETTING;
    size_t start = 0;
    for (Topic topic = 0; topic < TOPICS; start = diagnosis->topic_ends[topic++])
        add_remark(findings, names[topic], diagnosis->explanation + start,
                   diagnosis->topic_ends[topic] - start,
                   topic == TOPIC_STOP || (diagnosis->cause && topic == cause));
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
    if (diagnosis->failed)
        add_remark(&search->findings, "Error", diagnosis->error.message,
                   strlen(diagnosis->error.message), true);
    else
        list_remarks(&search->findings, diagnosis);
    search->findings.if_left = fix_from(&diagnosis->found.if_left);
    search->findings.count = diagnosis->found.count;
    for (int i = 0; i < diagnosis->found.count; i++)
        search->fixes[i] = fix_from(&diagnosis->found.fixes[i]);
}

static void end(Progress *progress) {
    Search *search = (Search *)progress;
    FOR_EACH (Remark, remark, search->remarks, search->findings.remark_count)
        free(remark->text);
    diagnosis_free(search->diagnosis);
    free(progress);
}

const Searcher fix_searcher = {start, update, NULL, end};
