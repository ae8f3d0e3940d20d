#include "cli/commands.h"

#include <string.h>

/* clang-format off */
const struct command *const COMMANDS[] = {
    &PLAY_COMMAND,
    &RUN_COMMAND,
    &REPLAY_COMMAND,
    &SWEEP_COMMAND,
    &MERGE_COMMAND,
    &CHECK_COMMAND,
    &TRACK_COMMAND,
    &IMPORT_COMMAND,
    &PREDICT_COMMAND,
    &FIT_COMMAND,
    &PLOT_COMMAND,
    &MOVIE_COMMAND,
    &SCENES_COMMAND,
    &SHOW_COMMAND,
    &COMPLETIONS_COMMAND,
    NULL,
};
/* clang-format on */

const struct command *command_find(const char *name)
{
    for (int i = 0; COMMANDS[i]; i++) {
        if (strcmp(COMMANDS[i]->name, name) == 0) {
            return COMMANDS[i];
        }
    }
    return NULL;
}
