#include "scenario/format1.h"

#include <strings.h>

static const struct {
    const char *scene, *assignment;
} RELEASE_1_SCENES[] = {
    {"flip", "throw.spin=21.5"},           {"flip", "throw.up=2.5"},
    {"flip", "throw.forward=0.5"},         {"flip", "throw.height=0.25"},
    {"pendulum", "bottle.shape=cylinder"}, {"ringdown", "bottle.shape=cylinder"},
};

enum status format1_restore(struct scenario *scenario, const char *base, struct error *error)
{
    enum status status = STATUS_OK;
    for (struct parameter each = {0}; status == STATUS_OK && parameter_next(scenario, &each);) {
        if (each.key->in_format_1) {
            status = parameter_set(scenario, each, each.key->in_format_1, error);
        }
    }
    for (int i = 0; status == STATUS_OK && i < COUNT_OF(RELEASE_1_SCENES); i++) {
        if (strcasecmp(base, RELEASE_1_SCENES[i].scene) == 0) {
            status = scenario_assign(scenario, RELEASE_1_SCENES[i].assignment, error);
        }
    }
    return status;
}

bool format1_implies(const struct scenario *scenario, struct parameter parameter)
{
    if (scenario->format != 1 || !parameter.key->in_format_1) {
        return false;
    }
    struct buffer value = {0};
    parameter_write(scenario, parameter, &value);
    bool is_same = strcmp(buffer_text(&value), parameter.key->in_format_1) == 0;
    buffer_free(&value);
    return is_same;
}

bool format1_has_old_water(const struct scenario *scenario)
{
    bool has = false;
    for (int i = 0; i < scenario->world.bottle_count; i++) {
        const struct water_spec *water = &scenario->world.bottles[i].water;
        has |= water->model == CONTENTS_FLUID && water->solver == SOLVER_SPH;
    }
    return has && scenario->format == 1;
}
