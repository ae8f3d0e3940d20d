#include "cli/plot_sweeps.h"

#include "cli/import_options.h"
#include "cli/shared.h"
#include "figure/sweep_figure.h"
#include "physics/bottle/vessel.h"

static enum status measure_bottle(const struct scenario *scenario, struct sweep_overlays *overlays,
                                  struct error *error)
{
    if (scenario->world.bottle_count == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "--theory: '%s' has no bottle", scenario->name);
    }
    const struct bottle_spec *bottle = &scenario->world.bottles[0];
    struct vessel vessel;
    TRY(vessel_init(&vessel, &bottle->vessel, error));
    overlays->theory_capacity = vessel.volume;
    overlays->mass_ratio = bottle->water.density * vessel.volume / bottle->mass;
    return STATUS_OK;
}

static enum status read_overlays(const struct arguments *arguments, struct sweep_overlays *overlays,
                                 struct error *error)
{
    if (option_quantity(arguments, "capacity", "m^3", 1e-6, 0.1, &overlays->capacity, error) !=
        STATUS_OK) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--capacity %s: give a volume from 1 ml to 100 l, with its unit, as in 500ml",
                    option_text(arguments, "capacity"));
    }
    const char *scene = option_text(arguments, "theory");
    if (!scene) {
        return STATUS_OK;
    }
    struct arguments of_scene = *arguments;
    of_scene.operands = &scene;
    struct scenario scenario = {0};
    TRY(cli_open_scenario(&of_scene, &scenario, error));
    enum status status = measure_bottle(&scenario, overlays, error);
    scenario_free(&scenario);
    return status;
}

bool plot_sweeps_wanted(const struct arguments *arguments, const struct figure_source *sources)
{
    return option_given(arguments, "theory") || option_given(arguments, "capacity") ||
           sources_have_sweep(sources, arguments->operand_count);
}

enum status plot_sweeps(const struct arguments *arguments, struct figure *figure,
                        struct figure_source *sources, const struct figure_request *request,
                        struct error *error)
{
    if (!sources_have_sweep(sources, arguments->operand_count)) {
        return FAIL(error, STATUS_BAD_INPUT, "--theory and --capacity go with a sweep's file");
    }
    struct sweep_overlays overlays = {0};
    TRY(read_overlays(arguments, &overlays, error));
    struct buffer notes = {0};
    enum status status = figure_of_sweeps(figure, sources, arguments->operand_count, *request,
                                          overlays, &notes, error);
    cli_note_lines("", buffer_text(&notes));
    buffer_free(&notes);
    return status;
}
