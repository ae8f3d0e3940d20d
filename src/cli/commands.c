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

/* Ends the line that began at `start` with this help, in a column of its own. */
static void add_help(struct buffer *text, size_t start, const char *help)
{
    int column = (int)(text->length - start);
    if (column + 2 > HELP_COLUMN) {
        buffer_add_char(text, '\n');
        column = 0;
    }
    while (*help) {
        int length = (int)strlen(help);
        if (length > LINE_WIDTH - HELP_COLUMN) {
            length = LINE_WIDTH - HELP_COLUMN;
            while (length > 1 && help[length] != ' ') {
                length--;
            }
        }
        buffer_printf(text, "%*s%.*s\n", HELP_COLUMN - column, "", length, help);
        help += length + (help[length] == ' ');
        column = 0;
    }
}

static void add_option(const struct command_option *option, struct buffer *text)
{
    size_t start = text->length;
    buffer_add(text, "  ");
    if (option->letter) {
        buffer_printf(text, "-%c, ", option->letter);
    }
    buffer_printf(text, "--%s%s%s", option->name, option->value ? " " : "",
                  option->value ? option->value : "");
    add_help(text, start, option->help);
}

static void help_write_command(const struct command *command, struct buffer *text)
{
    buffer_printf(text, "bottleflip %s: %s\n\n", command->name, command->summary);
    buffer_printf(text, "Usage: bottleflip %s %s%s[OPTION]...\n\n", command->name,
                  command->operands, command->operands[0] ? " " : "");
    if (command->details) {
        buffer_printf(text, "%s\n", command->details);
    }
    buffer_add(text, "Options:\n");
    for (const struct command_option *option = command->options; option->name; option++) {
        add_option(option, text);
    }
    add_option(&(struct command_option){"help", 'h', NULL, "show this help"}, text);
    buffer_printf(text, "\nExample:\n  %s\n", command->example);
}

static void help_write_overview(struct buffer *text)
{
    buffer_add(text, "bottleflip: a water-bottle physics laboratory for the terminal\n\n"
                     "Usage: bottleflip [SCENE] [OPTION]...\n"
                     "       bottleflip COMMAND [ARGUMENT]...\n\n"
                     "SCENE is a built-in scene or a scenario file; the screen opens with toss.\n\n"
                     "Commands:\n");
    for (int i = 0; COMMANDS[i]; i++) {
        size_t start = text->length;
        buffer_printf(text, "  %s %s", COMMANDS[i]->name, COMMANDS[i]->operands);
        add_help(text, start, COMMANDS[i]->summary);
    }
    buffer_add(text, "\nOptions of the screen ('bottleflip play --help' has the others):\n");
    for (int i = 0; i < MAIN_OPTIONS; i++) {
        add_option(&PLAY_COMMAND.options[i], text);
    }
    add_option(&(struct command_option){"version", 0, NULL, "show the version"}, text);
    buffer_add(text, "\nExamples:\n"
                     "  bottleflip                  then Enter throws, ? lists the keys, q quits\n"
                     "  bottleflip run flip --set water.fill=25% -o quarter.csv\n\n"
                     "More: 'bottleflip COMMAND --help', and 'man bottleflip'.\n");
}

enum status help_print(const struct command *command, struct error *error)
{
    struct buffer text = {0};
    if (command) {
        help_write_command(command, &text);
    } else {
        help_write_overview(&text);
    }
    enum status status = output_write(NULL, false, &text, error);
    buffer_free(&text);
    return status;
}
