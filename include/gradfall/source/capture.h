// Makes a snapshot of a session.
#pragma once

#include "gradfall/source/session.h"

// The theory takes longer than a frame to work out, so it is kept until the settings change.
typedef struct {
    Theory *theory; // or NULL; the owner frees it
    Settings settings;
} KeptTheory;

// NULL if cancelled.
Snapshot *capture(Session *session, const Request *request, KeptTheory *kept);
