/* bottleflip import */
#include "cli/commands.h"
#include "cli/measurement.h"

static enum status run(const struct arguments *arguments, struct error *error)
{
    const char *path = option_text(arguments, "output");
    TRY(cli_check_output(arguments, path, error));
    struct table table;
    TRY(cli_import(arguments, arguments->operands[0], true, &table, error));
    enum status status = table_save(&table, path, option_given(arguments, "force"), error);
    table_free(&table);
    return status;
}

static const struct command_option OPTIONS[] = {OPTIONS_IMPORT, OPTION_OUTPUT, OPTION_FORCE, {0}};

const struct command IMPORT_COMMAND = {
    .name = "import",
    .operands = "FILE",
    .summary = "turn a measured table into clean CSV",
    .details = "Reads what Tracker, Kinovea, DeepLabCut, phyphox, Logger Pro, Pasco or a\n"
               "spreadsheet exported, unedited.\n"
               "Writes SI units under a recording's column names, with angles unwrapped,\n"
               "and says on stderr how it read the file.\n",
    .example = "bottleflip import tracker.txt --angles deg --slow 8 -o measured.csv",
    .options = OPTIONS,
    .run = run,
};
