/* bottleflip show */
#include "cli/commands.h"
#include "scenario/scenario.h"
#include "text/number.h"

enum {
    FEW_DROPLETS = 50, /* no measure depends on them */
};

static void add_measure(struct buffer *text, const char *label, double value, const char *unit)
{
    char number[NUMBER_SIZE];
    buffer_printf(text, "%-44s%8s %s\n", label, number_format_rounded(number, value, 4), unit);
}

/* `frozen` has the same mass as `bottle`, laid out exactly and not in droplets. */
static void add_measures(const struct bottle *bottle, const struct bottle *frozen,
                         struct buffer *text)
{
    const struct vessel *vessel = &bottle->vessel;
    struct totals filled = {0};
    bottle_add_totals(frozen, &filled);
    add_measure(text, "height", 1e3 * vessel->height, "mm");
    add_measure(text, "greatest width", 2e3 * vessel->radius, "mm");
    add_measure(text, "width of the foot", 2e3 * vessel->profile.at[0].x, "mm");
    add_measure(text, "capacity, to the brim", 1e6 * vessel->volume, "ml");
    add_measure(text, "empty: mass", 1e3 * bottle->spec->mass, "g");
    add_measure(text, "empty: centre of mass, above the base", 1e3 * bottle->shell_centre, "mm");
    add_measure(text, "empty: inertia about that centre", 1e7 * bottle->shell_inertia, "g cm^2");
    if (frozen->model == CONTENTS_ICE) {
        add_measure(text, "water: volume", 1e6 * bottle->water_volume, "ml");
        add_measure(text, "water: share of the capacity",
                    100 * bottle->water_volume / vessel->volume, "%");
        add_measure(text, "water: level, above the base", 1e3 * bottle->level, "mm");
    }
    if (frozen->model != CONTENTS_NONE) {
        add_measure(text, "filled: mass", 1e3 * filled.mass, "g");
        add_measure(text, "filled: centre of mass, above the base",
                    1e3 * bottle_rest_centre(frozen).y, "mm");
        add_measure(text, "filled: inertia about that centre, if frozen", 1e7 * filled.inertia,
                    "g cm^2");
    }
    if (bottle->model == CONTENTS_FLUID || !bottle->contents) {
        add_measure(text, "tipping angle, when tilted slowly",
                    bottle_slow_tipping_angle(bottle) / DEGREE, "deg");
    }
}

/* Of each bottle standing upright, whatever its throw. */
static enum status write_measures(struct scenario *scenario, struct buffer *text,
                                  struct error *error)
{
    struct world_spec *spec = &scenario->world;
    if (spec->bottle_count == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "--measures: this scene has no bottle");
    }
    for (int i = 0; i < spec->bottle_count; i++) {
        spec->bottles[i].throw = (struct throw_spec){.height = AUTO, .x = spec->bottles[i].throw.x};
        spec->bottles[i].water.droplets = FEW_DROPLETS;
        spec->bottles[i].water.column = AUTO;
    }
    struct world *world, *frozen;
    TRY(world_create(spec, (struct world_options){0}, &world, error));
    enum status status = scenario_freeze(scenario, &frozen, error);
    for (int i = 0; status == STATUS_OK && i < spec->bottle_count; i++) {
        if (spec->bottle_count > 1) {
            buffer_printf(text, "%s[%s]\n", i > 0 ? "\n" : "", spec->bottles[i].name);
        }
        add_measures(&world->bottles[i], &frozen->bottles[i], text);
    }
    world_destroy(world);
    world_destroy(frozen);
    return status;
}

static enum status show(const struct arguments *arguments, struct scenario *scenario,
                        struct error *error)
{
    const char *path = option_text(arguments, "output");
    TRY(cli_check_output(arguments, path, error));
    bool all = option_given(arguments, "all");
    const char *source = builtin_text(arguments->operands[0]);
    struct buffer text = {0};
    if (option_given(arguments, "measures")) {
        TRY(all || option_given(arguments, "source")
                ? FAIL(error, STATUS_BAD_INPUT, "--measures takes no --all or --source")
                : write_measures(scenario, &text, error));
    } else if (!option_given(arguments, "source")) {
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
    {"measures", 0, NULL,
     "print the bottle's capacity, water level, centre, inertia and tipping angle"},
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
