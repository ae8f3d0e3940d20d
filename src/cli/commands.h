/* The table of commands, their help, and what they do alike. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"
#include "session/recording.h"

/* Ends with NULL. "play" also runs when the first word is no command. */
extern const struct command *const COMMANDS[];

extern const struct command PLAY_COMMAND, STUDY_COMMAND, RUN_COMMAND, REPLAY_COMMAND, SWEEP_COMMAND,
    MERGE_COMMAND, CHECK_COMMAND, TRACK_COMMAND, IMPORT_COMMAND, PREDICT_COMMAND, FIT_COMMAND,
    PLOT_COMMAND, MOVIE_COMMAND, SCENES_COMMAND, SHOW_COMMAND, COMPLETIONS_COMMAND;

/* NULL if there is none. */
const struct command *command_find(const char *name);

/* Runs the command that the arguments were parsed for. */
enum status command_run(const struct arguments *arguments, struct error *error);

/* NULL asks for the list of commands. */
enum status help_print(const struct command *command, struct error *error);

/* Loads the first operand (the default scene if there is none), applies each --set, then --columns
 * and --every if the command has them, and checks the whole. */
enum status cli_open_scenario(const struct arguments *arguments, struct scenario *scenario,
                              struct error *error);

/* The same for `source`, which may also be a recording's CSV. */
enum status cli_open_scene_or_recording(const struct arguments *arguments, const char *source,
                                        struct scenario *scenario, struct error *error);

/* Says if the step will be tiny, for a command that runs the scenario out of sight. */
void cli_warn_of_tiny_step(const struct scenario *scenario);

/* Refuses a path that is one of the operands, one that exists unless --force was given, and one
 * that cannot be written. Ask before long work. NULL and "-", which mean stdout, pass. */
enum status cli_check_output(const struct arguments *arguments, const char *path,
                             struct error *error);

/* That check for the path that each option names, and then output_open. An option that was not
 * given leaves its output unused, except "output", which then means stdout. No two may name one
 * file. Start the outputs as zeros, and close all after a failure too. */
enum status cli_open_outputs(const struct arguments *arguments, const char *const *options,
                             struct output *outputs, int count, struct error *error);

/* That check for a recording's CSV and for the scenario beside it. */
enum status cli_check_recording(const struct arguments *arguments, const char *path,
                                struct error *error);

/* --threads; 1 if it was not given. */
enum status cli_threads(const struct arguments *arguments, int *threads, struct error *error);

/* --jobs; one for each core if it was not given. */
enum status cli_jobs(const struct arguments *arguments, int *jobs, struct error *error);

/* One line on stderr, after "bottleflip: ". */
void cli_note(const char *format, ...) PRINTF_LIKE(1, 2);

/* cli_note for each line, after the path unless that is empty. */
void cli_note_lines(const char *path, const char *lines);

#endif
