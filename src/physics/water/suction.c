/* Water that lets go. Pure water in a smooth, rigid bottle holds the air's whole 100 kPa of
 * suction. In a real bottle it is froth against a thin wall, and a hard blow tears it from the cap.
 * Air then follows the tear along the wall. So when the suction anywhere passes
 * water.suction_limit, all the water that is under suction flies freely for a moment, or until it
 * piles up. This is an assumption: docs/physics.md says what supports it. */
#include "physics/water/water.h"

static const float TEAR_TIME = 0.015F; /* s: about as long as a blow */

static bool tear(struct water *water, float4 lanes)
{
    const struct water_spec *spec = &water->setup.bottle->water;
    float lowest = 0;
    for (int i = 1; i <= water->liquid_count; i++) {
        float pressure = lanes_dot(water->pressures[water->cell_of[i]], lanes);
        lowest = pressure < lowest ? pressure : lowest;
    }
    double suction = -lowest * spec->density * water->grid.spacing / water->step.dt; /* Pa */
    double limit = spec_suction_limit(spec);
    if (!(limit > 0 && suction > limit && water->has_air)) {
        return false;
    }
    for (int i = 1; i <= water->liquid_count; i++) {
        int index = water->cell_of[i];
        water->tear_time[index] = lanes_dot(water->pressures[index], lanes) < 0 ? TEAR_TIME : 0;
    }
    water->is_torn = true;
    return true;
}

/* Takes back the first half of the step, if the water tears, or if that half knew of no blow. */
bool water_tear(struct contents *contents, struct body *shell)
{
    struct water *water = (struct water *)contents;
    const float4 lanes = coupling_end_lanes(water, shell);
    bool is_surprised =
        water->step.reflection > 0 && coupling_weight(water, lanes) > WEIGHT_IN_A_BLOW;
    if (!tear(water, lanes) && !is_surprised) {
        return false;
    }
    water->is_struck = true;
    memset(water->shift_pressure, 0, (size_t)water->grid.count * sizeof *water->shift_pressure);
    memset(water->volumes, 0, (size_t)water->grid.count * sizeof *water->volumes);
    water->shell_has_added_mass = false;
    body_drop_added_mass(shell);
    return true;
}

void heal_tears(struct water *water)
{
    bool is_torn = false;
    for (int index = 0; water->is_torn && index < water->grid.count; index++) {
        float left = water->tear_time[index] - (float)water->step.dt;
        water->tear_time[index] = left > 0 ? left : 0;
        is_torn |= left > 0;
    }
    water->is_torn = is_torn;
}
