// Starting the real binary, for the tests and the benchmark. In the command, `gradfall` names it.
#pragma once

#include <sys/types.h>

// Starts `command` in a shell, in place of this process.
_Noreturn void become_shell(const char *command);

// Starts it on a new pseudo-terminal, and returns that terminal's master side.
int spawn_on_terminal(const char *command, int width, int height, pid_t *child);
void resize_terminal(int master, int width, int height);
