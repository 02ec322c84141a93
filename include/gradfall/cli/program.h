// The whole program.
#pragma once

// Returns the exit status.
int gradfall_main(int count, char **arguments);
