/* Apart from the table of commands, so that a program can link just the commands that it needs. */
#include "cli/commands.h"
#include "cli/shared.h"

enum status command_run(const struct arguments *arguments, struct error *error)
{
    const struct command *command = arguments->command;
    if (command->run) {
        return command->run(arguments, error);
    }
    struct scenario scenario;
    TRY(cli_open_scenario(arguments, &scenario, error));
    enum status status = command->run_scene(arguments, &scenario, error);
    scenario_free(&scenario);
    return status;
}
