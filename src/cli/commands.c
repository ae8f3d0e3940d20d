/* The table of commands, and the --help that is written from it. */
#include "cli/commands.h"

#include <string.h>

/* clang-format off */
const struct command *const COMMANDS[] = {
    &PLAY_COMMAND,
    &STUDY_COMMAND,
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

enum {
    HELP_COLUMN = 26,
    LINE_WIDTH = 79,
    MAIN_OPTIONS = 5, /* the first of `play` */
};

/* Ends a line that has reached `column` with this help, in a column of its own. */
static void print_help(int column, const char *help)
{
    if (column + 2 > HELP_COLUMN) {
        putchar('\n');
        column = 0;
    }
    for (; *help; column = 0) {
        int length = (int)strlen(help);
        if (length > LINE_WIDTH - HELP_COLUMN) {
            length = LINE_WIDTH - HELP_COLUMN;
            while (length > 1 && help[length] != ' ') {
                length--;
            }
        }
        printf("%*s%.*s\n", HELP_COLUMN - column, "", length, help);
        help += length + (help[length] == ' ');
    }
}

static void print_option(const struct command_option *option)
{
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
    column += printf("--%s", option->name);
    column += option->value ? printf(" %s", option->value) : 0;
    print_help(column, option->help);
}

static void print_command(const struct command *command)
{
    printf("bottleflip %s: %s\n\n", command->name, command->summary);
    printf("Usage: bottleflip %s %s%s[OPTION]...\n\n", command->name, command->operands,
           command->operands[0] ? " " : "");
    if (command->details) {
        puts(command->details);
    }
    puts("Options:");
    for (const struct command_option *option = command->options; option->name; option++) {
        print_option(option);
    }
    print_option(&(struct command_option){"help", 'h', NULL, "show this help"});
    printf("\nExample:\n  %s\n", command->example);
}

static void print_overview(void)
{
    puts("bottleflip: a water-bottle physics laboratory for the terminal\n\n"
         "Usage: bottleflip [SCENE] [OPTION]...\n"
         "       bottleflip COMMAND [ARGUMENT]...\n\n"
         "SCENE is a built-in scene or a scenario file; the screen opens with toss.\n\n"
         "Commands:");
    for (int i = 0; COMMANDS[i]; i++) {
        print_help(printf("  %s %s", COMMANDS[i]->name, COMMANDS[i]->operands),
                   COMMANDS[i]->summary);
    }
    puts("\nOptions of the screen ('bottleflip play --help' has the others):");
    for (int i = 0; i < MAIN_OPTIONS; i++) {
        print_option(&PLAY_COMMAND.options[i]);
    }
    print_option(&(struct command_option){"version", 0, NULL, "show the version"});
    puts("\nExamples:\n"
         "  bottleflip                  then Enter throws, ? lists the keys, q quits\n"
         "  bottleflip run flip --set water.fill=25% -o quarter.csv\n\n"
         "More: 'bottleflip COMMAND --help', and 'man bottleflip'.");
}

enum status help_print(const struct command *command, struct error *error)
{
    if (command) {
        print_command(command);
    } else {
        print_overview();
    }
    return output_flush_stdout(error);
}
