/* The pressure keeps the liquid inside, but a loose drop has none, and a step is not exact. Such a
 * marker is put back. It loses the speed that took it into the wall, and the shell gains that. */
#include "physics/water/water.h"

static const int MOST_PUSHES = 4; /* a corner needs one for each of its walls */

/* `push` is how far the marker was moved along `inward`, in cells. */
static void stop_against_wall(const struct water *water, struct bundle *bundle, int lane, vec3 at,
                              vec3 inward, double push, struct twist *on_wall)
{
    const struct water_step *step = &water->step;
    vec2 arm = {at.x - step->anchor[X], at.y - step->anchor[Y]};
    float8 *velocity = bundle->velocity;
    double closing = -(velocity[X][lane] + step->wall_spin * arm.y) * inward.x -
                     (velocity[Y][lane] - step->wall_spin * arm.x) * inward.y -
                     velocity[Z][lane] * inward.z;
    double lost = clamp(closing, 0, step->dt > 0 ? push * water->grid.spacing / step->dt : 0);
    velocity[X][lane] += (float)(lost * inward.x);
    velocity[Y][lane] += (float)(lost * inward.y);
    velocity[Z][lane] += (float)(lost * inward.z);
    vec2 flat = {inward.x, inward.y};
    /* Moving it changes its angular momentum too. */
    on_wall->angular -= push * vec2_cross(flat, (vec2){velocity[X][lane], velocity[Y][lane]});
    *on_wall = twist_add_scaled(*on_wall, (struct twist){flat, vec2_cross(arm, flat)}, -lost);
}

void wall_confine(const struct water *water, struct bundle *bundle, int lane, vec3 from,
                  struct twist *on_wall)
{
    const struct grid *grid = &water->grid;
    float8 *position = bundle->position;
    vec3 at = {position[X][lane], position[Y][lane], position[Z][lane]};
    for (int pushes = 0;; pushes++) {
        vec3 inward;
        double clearance = vessel_clearance(grid->vessel, grid_to_vessel(grid, at), &inward);
        double push = 2 * WALL_MARGIN - clearance / grid->spacing;
        if (push < WALL_MARGIN) {
            break;
        }
        if (pushes == MOST_PUSHES) {
            at = from;
            break;
        }
        at = (vec3){at.x + push * inward.x, at.y + push * inward.y, fabs(at.z + push * inward.z)};
        stop_against_wall(water, bundle, lane, at, inward, push, on_wall);
    }
    position[X][lane] = (float)at.x;
    position[Y][lane] = (float)at.y;
    position[Z][lane] = (float)at.z;
}
