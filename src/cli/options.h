/* The command line. A command is one file with one `struct command`, listed in commands.c:
 *
 *     static const struct command_option OPTIONS[] = {
 *         {"time", 0, "S", "simulated seconds to run"}, OPTION_SET, OPTION_OUTPUT, {0}};
 *     const struct command RUN_COMMAND = {.name = "run", .operands = "SCENE", ...};
 *
 * main() parses, answers --help, prints the error's line, and turns the status into the exit code.
 */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <stdbool.h>

#include "base/status.h"

struct command_option {
    const char *name;  /* without its dashes */
    char letter;       /* of the short form, or 0 */
    const char *value; /* what help calls its value; NULL if it takes none */
    const char *help;
};

/* clang-format off */
#define OPTION_SET {"set", 0, "KEY=VALUE", "set a parameter; may be repeated"}
#define OPTION_OUTPUT {"output", 'o', "FILE", "write to FILE"}
#define OPTION_FORCE {"force", 0, NULL, "overwrite files that exist"}
#define OPTION_ENCODING {"encoding", 0, "NAME", "the encoding of the files that are read: gbk"}
#define OPTION_THREADS {"threads", 0, "N", "threads for the water; the result is the same"}
#define OPTION_COLUMNS {"columns", 0, "SET", "columns to record: standard, classic or all"}
#define OPTION_EVERY {"every", 0, "N", "record every Nth frame"}
/* clang-format on */

struct arguments;
struct scenario;

struct command {
    const char *name;
    const char *operands;                 /* "SCENE FILE", "FILE...", "[SCENE]" or "" */
    const char *summary;                  /* one short line, for the list of commands */
    const char *details;                  /* lines for --help, each ending in '\n'; may be NULL */
    const char *example;                  /* a whole command line */
    const struct command_option *options; /* ends with {0} */
    enum status (*run)(const struct arguments *arguments, struct error *error);
    /* In place of `run`, for a command that is lent its SCENE, opened with --set applied. */
    enum status (*run_scene)(const struct arguments *arguments, struct scenario *scenario,
                             struct error *error);
};

struct given_option {
    const struct command_option *option;
    const char *value; /* "" for one that takes none */
};

struct arguments {
    const struct command *command;
    const char **operands;
    struct given_option *options; /* in the order given */
    int operand_count, option_count;
    bool wants_help;
};

/* The first of `words` is the command's name, and is not read. Options and operands mix freely;
 * "--name=value", "-ovalue" and "--" work as usual. Free the arguments after a failure too. */
enum status arguments_parse(struct arguments *arguments, const struct command *command, int count,
                            char *const *words, struct error *error);
void arguments_free(struct arguments *arguments);

/* The last value given, or NULL. */
const char *option_text(const struct arguments *arguments, const char *name);
bool option_given(const struct arguments *arguments, const char *name);

/* Each value of a repeated option, then NULL:
 *     for (int at = 0; (text = option_next(arguments, "vary", &at));) */
const char *option_next(const struct arguments *arguments, const char *name, int *at);

/* Fails with "--NAME reason" if one of these was given. They end with NULL. */
enum status options_refuse(const struct arguments *arguments, const char *const *options,
                           const char *reason, struct error *error);

/* These leave `value` alone if the option was not given. `choices` ends with NULL. */
enum status option_integer(const struct arguments *arguments, const char *name, int low, int high,
                           int *value, struct error *error);
enum status option_quantity(const struct arguments *arguments, const char *name, const char *unit,
                            double low, double high, double *value, struct error *error);
enum status option_choice(const struct arguments *arguments, const char *name,
                          const char *const *choices, int *value, struct error *error);

#endif
