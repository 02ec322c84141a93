// Which network a weights file holds: by its metadata, and by its tensors' names and shapes.
#pragma once

#include "gradfall/settings/script.h"
#include "gradfall/weights/safetensors.h"

#include <jansson.h>

// For a file that is being saved.
json_t *architecture_metadata(const Settings *settings);

// Whether a file has such metadata.
bool architecture_is_described(const TensorList *tensors);

typedef enum { KEEP_GIVEN, REPLACE_GIVEN } Precedence;

// Sets the shape, and all else that settings->weights tells of its network.
bool architecture_adopt(Settings *settings, Precedence precedence, Error *error);

// Sets starting values that were typed. Those that would draw other weights than the file has go
// on top of its network, as a change at step 0 would.
bool settings_assign(Settings *settings, const Changes *typed, Error *error);

// The same script from a start that differs in some settings, assigned so.
Script *script_varied(const Script *script, const Changes *difference);

// Fails if the file leaves a doubt about its network that no given setting settles.
bool architecture_check_doubts(const Settings *settings, Error *error);

// The same for each file that `typed` names, as those changes are made to `settings`.
bool architecture_check_changes(const Settings *settings, const Changes *typed, Error *error);

// How the file was read, in one line, for the settings of a run that starts from it.
Label architecture_summary(const Settings *settings);

// The most hidden layers that the run will have.
int script_deepest(const Script *script);
