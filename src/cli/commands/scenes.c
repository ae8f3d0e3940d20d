/* bottleflip scenes */
#include "cli/commands.h"
#include "scenario/scenario.h"
#include "table/output.h"

static enum status list_scenes(const struct arguments *arguments, struct error *error)
{
    struct buffer text = {0};
    enum status status = STATUS_OK;
    for (int i = 0; status == STATUS_OK && i < builtin_count(); i++) {
        struct scenario scenario;
        status = scenario_open(&scenario, builtin_name(i), error);
        buffer_printf(&text, "%-10s %s\n", scenario.name, scenario.scene.title);
        if (option_given(arguments, "long")) {
            buffer_printf(&text, "%-10s %s\n", "", scenario.scene.watch);
        }
        scenario_free(&scenario);
    }
    if (status == STATUS_OK) {
        status = output_write(NULL, false, &text, error);
    }
    buffer_free(&text);
    return status;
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
