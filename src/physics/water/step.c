/* One step of the water. The integrator has moved it and its shell as if neither were there, so
 * gravity has acted already. */
#include <assert.h>

#include "physics/water/water.h"

void water_project(struct contents *contents, struct body *shell, double dt)
{
    struct water *water = (struct water *)contents;
    assert(!water->shell_has_added_mass);
    coupling_begin(water, shell, dt);
    drift_expect(water, shell);

    transfer_to_grid(water);
    find_surface(water);
    add_forces(water);
    solve_pressure(water);
    diffuse_momentum(water);

    coupling_push_shell(water, shell);
}

/* Between the two, contacts have acted on the shell. */
struct twist water_advect(struct contents *contents, struct body *shell)
{
    struct water *water = (struct water *)contents;
    assert(water->shell_has_added_mass);
    struct twist given = coupling_finish(water, shell);

    apply_pressure(water);
    apply_viscosity(water);
    extrapolate(water);
    advect_markers(water);
    heal_tears(water);

    drift_correct(water, shell, given.linear);
    return given;
}
