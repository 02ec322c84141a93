#include "gradfall/source/source.h"

#include <stdlib.h>

void source_command_free(SourceCommand *command) {
    changes_free(&command->changes);
    for (int i = 0; i < MOST_LANES; i++)
        script_free(command->scripts[i]);
    free(command->path);
    free(command->axes);
}
