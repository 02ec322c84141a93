#include "gradfall/source/searches.h"

#include "gradfall/source/searcher.h"

static const Searcher *const searchers[SEARCH_KINDS] = {
    [SEARCH_SWEEP] = &sweep_searcher, [SEARCH_FIXES] = &fix_searcher};

static void end(Searches *searches, SearchKind kind) {
    if (searches->of[kind])
        searchers[kind]->end(searches->of[kind]);
    searches->of[kind] = NULL;
}

void searches_obey(Searches *searches, const SourceCommand *command) {
    const Searcher *searcher = searchers[command->search];
    Progress **search = &searches->of[command->search];
    if (command->kind != DO_HOLD_SEARCH)
        end(searches, command->search);
    else if (*search && searcher->hold)
        searcher->hold(*search, command->number != 0);
    if (command->kind == DO_SEARCH)
        *search = searcher->start(command);
}

const Progress *searches_findings(Searches *searches, SearchKind kind) {
    if (searches->of[kind])
        searchers[kind]->update(searches->of[kind]);
    return searches->of[kind];
}

void searches_end(Searches *searches) {
    for (SearchKind kind = 0; kind < SEARCH_KINDS; kind++)
        end(searches, kind);
}
