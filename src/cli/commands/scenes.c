/* bottleflip scenes */
#include "cli/commands.h"
#include "scenario/scenario.h"
#include "table/output.h"

static enum status list_scenes(const struct arguments *arguments, struct error *error)
{
    for (int i = 0; i < builtin_count(); i++) {
        struct scenario scenario;
        TRY(scenario_open(&scenario, builtin_name(i), error));
        printf("%-10s %s\n", scenario.name, scenario.scene.title);
        if (option_given(arguments, "long")) {
            printf("%-10s %s\n", "", scenario.scene.watch);
        }
        scenario_free(&scenario);
    }
    return output_flush_stdout(error);
}

static const struct command_option OPTIONS[] = {
    {"long", 'l', NULL, "also say what to watch in each"},
    {0},
};

const struct command SCENES_COMMAND = {
    .name = "scenes",
    .operands = "",
    .summary = "list the built-in scenes",
    .example = "bottleflip scenes --long",
    .options = OPTIONS,
    .run = list_scenes,
};
