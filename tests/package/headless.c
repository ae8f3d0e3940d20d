/* `bottleflip run` without the other commands, for machines whose curses is not at hand. */
#include <stdio.h>
#include <stdlib.h>

#include "cli/commands.h"

int main(int argc, char **argv)
{
    if (argc < 2) {
        return EXIT_FAILURE;
    }
    struct arguments arguments;
    struct error error;
    enum status status = arguments_parse(&arguments, &RUN_COMMAND, argc - 2, argv + 2, &error);
    if (status == STATUS_OK) {
        status = RUN_COMMAND.run(&arguments, &error);
    }
    if (status != STATUS_OK) {
        fprintf(stderr, "%s\n", error.message);
    }
    arguments_free(&arguments);
    return status == STATUS_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
