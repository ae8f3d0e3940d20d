#include "study/fit/probe.h"

#include <stdio.h>
#include <string.h>

enum status probe_find(const struct world *world, const char *name, struct probe *probe,
                       struct error *error)
{
    static const char *const POINTS[] = {"base_x_m", "base_y_m", "cap_x_m", "cap_y_m"};
    for (int i = 0; i < COUNT_OF(POINTS) && world->bottle_count > 0; i++) {
        if (strcmp(name, POINTS[i]) == 0) {
            *probe = (struct probe){.kind = i < 2 ? PROBE_BASE : PROBE_CAP, .is_y = i % 2};
            return STATUS_OK;
        }
    }
    *probe = (struct probe){.kind = PROBE_COLUMN};
    if (strcmp(name, "bottle_theta") == 0) {
        name = "theta_rad";
    }
    enum status status = column_find(world, name, &probe->column, error);
    for (int i = 0; i < world->body_count && status != STATUS_OK; i++) {
        char prefixed[2 * COLUMN_NAME_SIZE];
        struct error unused;
        snprintf(prefixed, sizeof prefixed, "%s_%s", world->bodies[i].name, name);
        if (body_is_movable(&world->bodies[i]) &&
            column_find(world, prefixed, &probe->column, &unused) == STATUS_OK) {
            return STATUS_OK;
        }
    }
    return status;
}

double probe_read(struct probe probe, struct reading *reading)
{
    if (probe.kind == PROBE_COLUMN) {
        return column_read(reading, probe.column);
    }
    const struct bottle *bottle = &reading->world->bottles[0];
    vec2 local = {0, probe.kind == PROBE_CAP ? bottle->vessel.height : 0};
    vec2 point = body_to_world(bottle->body, local);
    return probe.is_y ? point.y : point.x;
}
