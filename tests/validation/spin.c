/* How much the water slows the flip, against the fill. There is no target: the two references are
 * a simplified model and a trend from films of an unknown bottle. */
#include "physics/bottle/theory.h"
#include "validation/cases.h"

enum {
    FILLS = 20,
    CURVE_POINTS = 100,
};

/* Read off plots in the repository lishangqiu/WaterBottleFlipProject2. */
static const struct {
    double millilitres, ratio;
} FILMED[] = {{100, 0.75}, {150, 0.41}, {200, 0.30}};

double measure_spin_ratio(double fill, int droplets)
{
    struct rig rig = rig_flip(droplets);
    rig.bottle.water.fill = fill;
    rig.bottle.water.volume = AUTO;
    struct world *world = rig_start(&rig);
    const struct flight *flight = run_to_touchdown(world);
    double ratio = flight->touchdown_spin / flight->release_spin;
    world_destroy(world);
    return ratio;
}

void validate_spin(struct report *report, int droplets)
{
    struct rig rig = rig_flip(droplets);
    struct vessel vessel;
    struct error error;
    require(vessel_init(&vessel, &rig.bottle.vessel, &error), &error);
    double mass_ratio = rig.bottle.water.density * vessel.volume / rig.bottle.mass;

    curve_open(report, "spin");
    for (int i = 0; i <= FILLS; i++) {
        double fill = (double)i / FILLS;
        double ratio = measure_spin_ratio(fill, droplets / 4);
        curve_add(report, "%.3f %.4f", fill, ratio);
        if (i % 4 == 2) {
            row_begin("Spin ratio at fill %.1f, beside uniform spread", fill);
            row_shown(uniform_spread_spin_ratio(fill, mass_ratio), ratio);
        }
    }
    curve_break(report);
    for (int i = 0; i <= CURVE_POINTS; i++) {
        double fill = (double)i / CURVE_POINTS;
        curve_add(report, "%.3f %.4f", fill, uniform_spread_spin_ratio(fill, mass_ratio));
    }
    curve_break(report);
    for (int i = 0; i < COUNT_OF(FILMED); i++) {
        curve_add(report, "%.3f %.2f", 1e-6 * FILMED[i].millilitres / vessel.volume,
                  FILMED[i].ratio);
    }
    curve_close(report);
}
