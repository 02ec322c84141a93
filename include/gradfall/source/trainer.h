// The source that trains, on a thread of its own.
#pragma once

#include "gradfall/source/session.h"
#include "gradfall/source/source.h"

// Called on that thread, with the command's path and number.
typedef bool Saver(Session *session, const char *path, int64_t number, Error *error);

// The runs are made before it returns, so that a bad setting or file is an error here.
// There is a saver for each SaveKind.
Source *trainer_start(Script *const *scripts, int count, bool paused, Saver *const *savers,
                      Error *error);

// Asks it to stop, and gives the waiting commands a moment. Returns false if it is still at work,
// which is only for a save.
bool trainer_wind_down(Source *source);

// The same, and waits for any save. The session lasts until the source is closed.
Session *trainer_stop(Source *source);
