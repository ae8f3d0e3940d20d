#include "scenario/sections.h"

#include <string.h>

const char *const PRESET_NAMES[] = {"330ml", "500ml", "550ml", "1.5l", "custom", NULL};

static const struct preset {
    double height, radius, mass;
} PRESETS[] = {
    {0.150, 0.031, 0.015},
    {0.205, 0.0325, 0.020},
    {0.220, 0.033, 0.022},
    {0.315, 0.045, 0.038},
};

enum {
    CUSTOM = COUNT_OF(PRESETS)
};

void preset_apply(struct bottle_spec *bottle, int preset)
{
    if (preset != CUSTOM) {
        bottle->vessel.shape = VESSEL_PET;
        bottle->vessel.height = PRESETS[preset].height;
        bottle->vessel.radius = PRESETS[preset].radius;
        bottle->mass = PRESETS[preset].mass;
    }
}

int preset_of(const struct bottle_spec *bottle)
{
    for (int i = 0; i < CUSTOM && bottle->vessel.shape == VESSEL_PET; i++) {
        if (bottle->vessel.height == PRESETS[i].height &&
            bottle->vessel.radius == PRESETS[i].radius && bottle->mass == PRESETS[i].mass) {
            return i;
        }
    }
    return CUSTOM;
}

bool preset_gives(const struct bottle_spec *bottle, const char *key)
{
    bool is_size = strcmp(key, "height") == 0 || strcmp(key, "radius") == 0;
    /* A profile kept from earlier sets the shape, which then has to be set back. */
    bool is_shape = strcmp(key, "shape") == 0 && bottle->vessel.profile.count == 0;
    return preset_of(bottle) != CUSTOM && (is_size || is_shape || strcmp(key, "mass") == 0);
}
