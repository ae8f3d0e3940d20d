/* Picks the command, runs it, and turns its status into the exit code. */
#include <string.h>

#include "cli/commands.h"
#include "platform/process.h"
#include "scenario/scenario.h"
#include "text/file.h"

static enum status run_command(const struct command *command, int count, char **words,
                               struct error *error)
{
    struct arguments arguments;
    enum status status = arguments_parse(&arguments, command, count, words, error);
    if (status == STATUS_OK) {
        status = decode_set_encoding(option_text(&arguments, "encoding"), error);
    }
    if (status == STATUS_OK) {
        status = arguments.wants_help ? help_print(command, error) : command_run(&arguments, error);
    }
    arguments_free(&arguments);
    return status;
}

static enum status refuse_word(const char *word, struct error *error)
{
    struct suggestion suggestion = builtin_suggestion(word);
    for (int i = 0; COMMANDS[i]; i++) {
        suggestion_consider(&suggestion, COMMANDS[i]->name);
    }
    return FAIL(error, STATUS_BAD_INPUT, "no command, scene or file is named '%.80s'%s", word,
                suggestion.best[0] ? suggestion_phrase(&suggestion) : "; see 'bottleflip --help'");
}

/* `words` follow the program's name. */
static enum status dispatch(int count, char **words, struct error *error)
{
    const char *first = count > 0 ? words[0] : OPENING_SCENE;
    const struct command *command = command_find(first);
    if (command) {
        return run_command(command, count, words, error);
    }
    if (strcmp(first, "--version") == 0 || strcmp(first, "-V") == 0) {
        puts("bottleflip " BOTTLEFLIP_VERSION);
        return output_flush_stdout(error);
    }
    if (strcmp(first, "help") == 0 && count > 1) {
        command = command_find(words[1]);
        return command ? help_print(command, error) : refuse_word(words[1], error);
    }
    if (strcmp(first, "help") == 0 || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0) {
        return help_print(NULL, error);
    }
    if (first[0] != '-' && !scenario_may_exist(first)) {
        return refuse_word(first, error);
    }
    return run_command(&PLAY_COMMAND, count + 1, words - 1, error);
}

int main(int argc, char **argv)
{
    struct error error = {{0}};
    enum status status =
        process_prepare(&argc, &argv) ? dispatch(argc - 1, argv + 1, &error) : FAIL_MEMORY(&error);
    if (status == STATUS_OK) {
        return 0;
    }
    if (error.message[0]) {
        cli_note("%s", error.message);
    }
    return status == STATUS_BAD_INPUT || status == STATUS_BAD_THROW ? 2 : 1;
}
