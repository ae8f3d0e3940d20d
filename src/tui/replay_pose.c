#include "tui/replay_pose.h"

#include <string.h>

enum status replay_pose_create(const struct world *model, struct world **replay_pose,
                               struct error *error)
{
    struct world_spec spec;
    enum status status = spec_copy(&spec, &model->spec, error);
    if (status != STATUS_OK) {
        return status;
    }
    for (int i = 0; i < spec.bottle_count; i++) {
        spec.bottles[i].water.model = CONTENTS_NONE;
    }
    status = world_create(&spec, (struct world_options){0}, replay_pose, error);
    spec_free(&spec);
    return status;
}

static double recorded(const struct recording *recording, size_t row, const char *prefix,
                       const char *name, double otherwise)
{
    char full[2 * COLUMN_NAME_SIZE];
    snprintf(full, sizeof full, "%s%s%s", prefix, *prefix ? "_" : "", name);
    const double *values = recording_column(recording, full);
    return values && isfinite(values[row]) ? values[row] : otherwise;
}

static void pose_body(struct body *body, const char *prefix, const struct recording *recording,
                      size_t row)
{
    struct motion *now = &body->now;
    double classic_angle = recorded(recording, row, body->name, "theta", now->angle);
    body_set_angle(body, recorded(recording, row, prefix, "theta_rad", classic_angle));
    vec2 centre = body_centre(body);
    now->position.x += recorded(recording, row, prefix, "x_m", centre.x) - centre.x;
    now->position.y += recorded(recording, row, prefix, "y_m", centre.y) - centre.y;
    now->z = recorded(recording, row, prefix, "z_m", now->z);
    now->velocity.x = recorded(recording, row, prefix, "vx_m_s", 0);
    now->velocity.y = recorded(recording, row, prefix, "vy_m_s", 0);
    now->spin = recorded(recording, row, prefix, "omega_rad_s", 0);
}

void replay_pose_set(struct world *world, const struct recording *recording, size_t row,
                     long long frame)
{
    double fps = world->spec.fps;
    double row_frame = table_at(&recording->table, row, 0);
    double time = clamp(recorded(recording, row, "", "t_s", row_frame / fps), 0, row_frame / fps);
    world->clock.frame = llround(time * fps) + frame - (long long)row_frame;
    world->clock.time = (double)world->clock.frame / fps;
    for (int i = 0; i < world->body_count; i++) {
        struct body *body = &world->bodies[i];
        const char *prefix = i == 0 && world->bottle_count > 0 ? "" : body->name;
        if (body != world->table) {
            pose_body(body, prefix, recording, row);
        }
        if (i < world->bottle_count) {
            double phase = recorded(recording, row, prefix, "phase", PHASE_FLIGHT);
            world->bottles[i].flight.phase = (enum phase)clamp(phase, PHASE_HELD, PHASE_FALLEN);
        }
    }
}

bool replay_pose_is_wet(const struct world *world, const struct recording *recording, size_t row,
                        vec2 point)
{
    static const double BLOB = 0.7, BEAD = 0.12; /* of the bottle's radius */
    if (world->bottle_count == 0 ||
        recording->scenario.world.bottles[0].water.model == CONTENTS_NONE) {
        return false;
    }
    const struct body *shell = &world->bodies[0];
    double radius = shape_support(&shell->shape, (vec2){1, 0}).x;
    vec2 centre = {recorded(recording, row, "", "water_x_m", NAN),
                   recorded(recording, row, "", "water_y_m", NAN)};
    if (!isnan(centre.x)) {
        return vec2_length(vec2_sub(point, centre)) < BLOB * radius;
    }
    vec2 local = body_to_local(shell, point);
    for (int i = 0; i < recording->table.column_count; i++) {
        const struct table_column *column = &recording->table.columns[i];
        if (strncmp(column->name, "water", strlen("water")) == 0 &&
            vec2_length(vec2_sub(local, (vec2){0, column->values[row]})) < BEAD * radius) {
            return true;
        }
    }
    return false;
}
