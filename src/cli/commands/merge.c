/* bottleflip merge */
#include "cli/commands.h"
#include "cli/display.h"
#include "study/sweep/sweep_format.h"

static enum status merge(const struct arguments *arguments, struct error *error)
{
    const char *path = option_text(arguments, "output");
    TRY(cli_check_output(arguments, path, error));
    struct table merged = {0};
    enum status status =
        merge_shards(arguments->operands, arguments->operand_count, &merged, error);
    if (status == STATUS_OK) {
        status = table_save(&merged, path, option_given(arguments, "force"), error);
    }
    if (status == STATUS_OK) {
        status = report_map(&merged, error);
        report_unstable(&merged);
    }
    table_free(&merged);
    return status;
}

static const struct command_option OPTIONS[] = {OPTION_ENCODING, OPTION_OUTPUT, OPTION_FORCE, {0}};

const struct command MERGE_COMMAND = {
    .name = "merge",
    .operands = "FILE...",
    .summary = "join the shards of a sweep",
    .details = "Writes what the sweep would have written without --shard, and draws its map.\n"
               "Names any shard that is missing, unfinished, repeated or from another sweep.\n",
    .example = "bottleflip merge part-*.csv -o map.csv",
    .options = OPTIONS,
    .run = merge,
};
