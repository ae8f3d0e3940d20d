#include "core/water/walls.h"

void walls_init(struct walls *walls, const struct vessel *vessel)
{
    walls->vessel = vessel;
    walls->count = 0;
    for (int i = 0; i + 1 < vessel->profile.count; i++) {
        vec2 from = vessel->profile.at[i], to = vessel->profile.at[i + 1];
        vec2 along = vec2_sub(to, from);
        double length = vec2_length(along);
        /* A flat step at either end is part of the floor or the lid. */
        if (length > 0 && to.y > 0 && from.y < vessel->height) {
            walls->side[walls->count++] = (struct wall_segment){
                .radius = (float)from.x,
                .height = (float)from.y,
                .along_radius = (float)(along.x / length),
                .along_height = (float)(along.y / length),
                .length = (float)length,
                .top = (float)to.y,
            };
        }
    }
}
