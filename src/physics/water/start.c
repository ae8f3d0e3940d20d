#include "physics/water/start.h"

double starting_depth(const struct contents_setup *setup)
{
    double column = setup->bottle->water.column;
    if (is_auto(column)) {
        return vessel_level(setup->vessel, setup->volume);
    }
    return setup->volume / (column * 2 * setup->vessel->half_depth);
}

enum status start_check(const struct contents_setup *setup, struct error *error)
{
    const struct water_spec *water = &setup->bottle->water;
    const struct vessel *vessel = setup->vessel;
    if (water->droplets < 1 || water->droplets > MAX_DROPLETS) {
        return FAIL(error, STATUS_BAD_INPUT, "water.droplets must be from 1 to %d", MAX_DROPLETS);
    }
    if (is_auto(water->column)) {
        return STATUS_OK;
    }
    if (!vessel->is_box) {
        return FAIL(error, STATUS_BAD_INPUT, "water.column needs bottle.shape = box");
    }
    if (water->column > 2 * vessel->radius) {
        return FAIL(error, STATUS_BAD_INPUT, "water.column (%g m) is wider than the box (%g m)",
                    water->column, 2 * vessel->radius);
    }
    if (!(starting_depth(setup) <= vessel->height)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "water.column: a column %g m wide would be %g m high, in a box of %g m; "
                    "widen it or use less water",
                    water->column, starting_depth(setup), vessel->height);
    }
    return STATUS_OK;
}
