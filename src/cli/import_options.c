#include "cli/import_options.h"

#include <string.h>

#include "base/maths.h"
#include "cli/commands.h"
#include "cli/shared.h"

static enum status read_words(const struct arguments *arguments, struct import_options *options,
                              struct error *error)
{
    static const char *const ANGLES[] = {"deg", "rad", NULL};
    static const char *const MARKS[] = {"point", "comma", NULL};
    int angles = COUNT_OF(ANGLES) - 1;
    int mark = COUNT_OF(MARKS) - 1;
    TRY(option_choice(arguments, "angles", ANGLES, &angles, error));
    TRY(option_choice(arguments, "decimal", MARKS, &mark, error));
    options->angles = ANGLES[angles];
    options->decimal = MARKS[mark];
    options->lengths = option_text(arguments, "lengths");
    options->track = option_text(arguments, "track");
    options->cap = option_text(arguments, "cap");
    options->base = option_text(arguments, "base");
    options->mirror = option_given(arguments, "mirror");

    const char *map;
    for (int at = 0; (map = option_next(arguments, "map", &at));) {
        if (options->map_count == IMPORT_MAX_MAPS) {
            return FAIL(error, STATUS_BAD_INPUT, "--map may be given %d times", IMPORT_MAX_MAPS);
        }
        options->maps[options->map_count++] = map;
    }
    return STATUS_OK;
}

enum status cli_film_speed(const struct arguments *arguments, double *slow, double *fps,
                           struct error *error)
{
    TRY(option_quantity(arguments, "slow", "", 1e-3, 1e6, slow, error));
    TRY(option_quantity(arguments, "fps", "Hz", 1, 1e7, fps, error));
    if (*slow > 0 && *fps > 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "give --slow or --fps, not both: --fps is the rate of filming");
    }
    return STATUS_OK;
}

enum status cli_import(const struct arguments *arguments, const char *path, bool change_ours,
                       struct table *table, struct error *error)
{
    struct import_options options = {.spare_ours = !change_ours,
                                     .brief = strcmp(arguments->command->name, "import") != 0};
    *table = (struct table){0};
    TRY(read_words(arguments, &options, error));
    TRY(cli_film_speed(arguments, &options.slow, &options.fps, error));
    TRY(option_quantity(arguments, "upright", "rad", -2 * PI, 2 * PI, &options.upright, error));
    struct buffer notes = {0};
    enum status status = import_file(path, &options, table, &notes, error);
    if (status == STATUS_OK && (change_ours || !table_is_ours(table))) {
        cli_note_lines(path, buffer_text(&notes));
    }
    buffer_free(&notes);
    return status;
}
