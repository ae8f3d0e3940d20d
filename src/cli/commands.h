/* The table of commands, and their help. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"

/* Ends with NULL. "play" also runs when the first word is no command. */
extern const struct command *const COMMANDS[];

extern const struct command PLAY_COMMAND, RUN_COMMAND, REPLAY_COMMAND, SWEEP_COMMAND, MERGE_COMMAND,
    CHECK_COMMAND, TRACK_COMMAND, IMPORT_COMMAND, PREDICT_COMMAND, FIT_COMMAND, PLOT_COMMAND,
    MOVIE_COMMAND, SCENES_COMMAND, SHOW_COMMAND, COMPLETIONS_COMMAND;

/* NULL if there is none. */
const struct command *command_find(const char *name);

/* Runs the command that the arguments were parsed for. */
enum status command_run(const struct arguments *arguments, struct error *error);

/* NULL asks for the list of commands. */
enum status help_print(const struct command *command, struct error *error);

#endif
