#include "physics/spec.h"

#include <stdlib.h>
#include <string.h>

static void *copy_array(const void *array, int count, size_t size, bool *failed)
{
    if (count <= 0) {
        return NULL;
    }
    void *copy = malloc((size_t)count * size);
    if (!copy) {
        *failed = true;
        return NULL;
    }
    return memcpy(copy, array, (size_t)count * size);
}

enum status spec_copy(struct world_spec *copy, const struct world_spec *spec, struct error *error)
{
    bool failed = false;
    *copy = *spec;
    copy->bottles = copy_array(spec->bottles, spec->bottle_count, sizeof *spec->bottles, &failed);
    copy->bodies = copy_array(spec->bodies, spec->body_count, sizeof *spec->bodies, &failed);
    copy->springs = copy_array(spec->springs, spec->spring_count, sizeof *spec->springs, &failed);
    copy->pivots = copy_array(spec->pivots, spec->pivot_count, sizeof *spec->pivots, &failed);
    copy->loads = copy_array(spec->loads, spec->load_count, sizeof *spec->loads, &failed);
    if (failed) {
        spec_free(copy);
        return FAIL_MEMORY(error);
    }
    return STATUS_OK;
}

void spec_free(struct world_spec *spec)
{
    free(spec->bottles);
    free(spec->bodies);
    free(spec->springs);
    free(spec->pivots);
    free(spec->loads);
    *spec = (struct world_spec){0};
}

enum status spec_check_limits(const struct world_spec *spec, struct error *error)
{
    if (spec->bottle_count + spec->body_count > MAX_BODIES) {
        return FAIL(error, STATUS_BAD_INPUT, "the scene has %d bodies, and the limit is %d",
                    spec->bottle_count + spec->body_count, MAX_BODIES);
    }
    double droplets = 0;
    for (int i = 0; i < spec->bottle_count; i++) {
        const struct water_spec *water = &spec->bottles[i].water;
        droplets += water->model == CONTENTS_FLUID ? water->droplets : 0;
    }
    if (droplets > MAX_DROPLETS) {
        return FAIL(error, STATUS_BAD_INPUT, "the scene has %.0f droplets, and the limit is %d",
                    droplets, MAX_DROPLETS);
    }
    return STATUS_OK;
}

/* Air follows a tear through froth, or along the creases of a buckled wall. A thick liquid does not
 * froth, and seals a crease, so it holds the air's whole pressure. See docs/physics.md. */
double spec_suction_limit(const struct water_spec *water)
{
    const double thickest_that_lets_go = 0.1; /* Pa s */
    return unless_auto(water->suction_limit, water->viscosity > thickest_that_lets_go ? 1e5 : 1e4);
}

vec2 spec_up(const struct world_spec *spec)
{
    return vec2_rotate((vec2){0, 1}, rotation_of(spec->tilt));
}

vec2 spec_gravity(const struct world_spec *spec)
{
    return vec2_scale(spec_up(spec), -spec->gravity);
}
