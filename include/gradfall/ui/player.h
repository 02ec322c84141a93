// Plays a lesson on the live screen. Every other key still works, and the next or the last stage
// brings the lesson's own run back.
#pragma once

#include "gradfall/ui/app.h"

// Takes the lesson over.
void player_start(App *app, Lesson *lesson);
void player_stop(App *app);

bool player_press(App *app, int key);

// After each snapshot: fills the text in, and judges the claims or the goal.
void player_follow(App *app);

// Whether an exercise is playing that locks this setting, which may be NULL.
bool player_locks(const Player *player, const Setting *setting);
