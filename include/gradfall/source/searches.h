// The searches that a source has under way. They go on however busy the training thread is.
#pragma once

#include "gradfall/source/source.h"

typedef struct {
    Progress *of[SEARCH_KINDS];
} Searches;

void searches_obey(Searches *searches, const SourceCommand *command); // one of SEARCH_COMMANDS
const Progress *searches_findings(Searches *searches, SearchKind kind);
void searches_end(Searches *searches);
