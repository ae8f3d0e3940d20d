/* bottleflip show */
#include "cli/commands.h"
#include "scenario/scenario.h"

static enum status show(const struct arguments *arguments, struct scenario *scenario,
                        struct error *error)
{
    const char *path = option_text(arguments, "output");
    TRY(cli_check_output(arguments, path, error));
    bool all = option_given(arguments, "all");
    const char *source = builtin_text(arguments->operands[0]);
    struct buffer text = {0};
    if (!option_given(arguments, "source")) {
        scenario_write(scenario, all ? SCENARIO_REFERENCE : SCENARIO_COMMENTED, &text);
    } else if (source && !all && !option_given(arguments, "set")) {
        buffer_add(&text, source);
    } else {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--source takes a built-in scene, with no --set or --all");
    }
    enum status status = output_write(path, option_given(arguments, "force"), &text, error);
    buffer_free(&text);
    return status;
}

static const struct command_option OPTIONS[] = {
    OPTION_SET,
    OPTION_ENCODING,
    {"all", 0, NULL, "also show the parameters that this scene does not use"},
    {"source", 0, NULL, "print the built-in file itself, which is short and explains its physics"},
    OPTION_OUTPUT,
    OPTION_FORCE,
    {0},
};

const struct command SHOW_COMMAND = {
    .name = "show",
    .operands = "SCENE",
    .summary = "print a scene as a commented scenario file to edit",
    .example = "bottleflip show flip --set bottle.preset=330ml -o mine.ini",
    .options = OPTIONS,
    .run_scene = show,
};
