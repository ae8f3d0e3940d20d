#include "physics/water/sph/walls.h"

/* Mirror images behind a hollow wall are spread too thin, and would let in a little more water
 * than fits. Drawing the wall in by half the smoothing kernel's variance (support^2 / 15) over the
 * radius takes that back. */
static vec2 drawn_in(const struct vessel *vessel, int point, double support)
{
    vec2 at = vessel->profile.at[point];
    if (!vessel->is_box) {
        at.x -= at.x * square(support / fmax(at.x, support / 2)) / 30;
    }
    return at;
}

void walls_init(struct walls *walls, const struct vessel *vessel, double support)
{
    walls->vessel = vessel;
    walls->count = 0;
    vec2 last = {0, 0}; /* the direction of the segment before */
    for (int i = 0; i + 1 < vessel->profile.count; i++) {
        vec2 from = drawn_in(vessel, i, support), to = drawn_in(vessel, i + 1, support);
        vec2 along = vec2_sub(to, from);
        double length = vec2_length(along);
        /* A flat step at either end is part of the floor or the lid. */
        if (length > 0 && to.y > 0 && from.y < vessel->height) {
            along = vec2_scale(along, 1 / length);
            double turn = vec2_cross(last, along) > 0 ? vec2_length(vec2_sub(along, last)) : 0;
            last = along;
            walls->side[walls->count++] = (struct wall_segment){
                .radius = (float)from.x,
                .height = (float)from.y,
                .along_radius = (float)along.x,
                .along_height = (float)along.y,
                .length = (float)length,
                .crease = (float)(turn / sqrt(2)),
                .top = (float)to.y,
            };
        }
    }
}
