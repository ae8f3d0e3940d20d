/* `bottleflip run` and `sweep` alone, for machines whose curses is not at hand. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"

int main(int argc, char **argv)
{
    if (argc < 2) {
        return EXIT_FAILURE;
    }
    const struct command *command = strcmp(argv[1], "sweep") == 0 ? &SWEEP_COMMAND : &RUN_COMMAND;
    struct arguments arguments;
    struct error error;
    enum status status = arguments_parse(&arguments, command, argc - 1, argv + 1, &error);
    if (status == STATUS_OK) {
        status = command_run(&arguments, &error);
    }
    if (status != STATUS_OK) {
        fprintf(stderr, "%s\n", error.message);
    }
    arguments_free(&arguments);
    return status == STATUS_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
