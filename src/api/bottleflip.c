/* The public API: a session, behind types that stay the same from release to release. */
#include "bottleflip.h"

#include <stdio.h>
#include <stdlib.h>

#include "scenario/parameters/parameters.h"
#include "scenario/warnings.h"
#include "session/session.h"

enum {
    CIRCLE_CORNERS = 32,
};

struct bf_world {
    struct session *session;
    struct buffer warnings;
    struct column_list columns;
    char (*column_names)[COLUMN_NAME_SIZE];
};

static enum bf_status answer(enum status status, const struct error *cause, struct bf_error *error)
{
    static const enum bf_status PUBLIC[] = {
        [STATUS_OK] = BF_OK,
        [STATUS_FAILED] = BF_FAILED,
        [STATUS_BAD_INPUT] = BF_BAD_INPUT,
        [STATUS_BAD_THROW] = BF_BAD_INPUT,
        [STATUS_UNSTABLE] = BF_UNSTABLE,
    };
    if (status != STATUS_OK && error) {
        snprintf(error->message, sizeof error->message, "%s", cause->message);
    }
    return PUBLIC[status];
}

const char *bf_version(void)
{
    return BOTTLEFLIP_VERSION;
}

/* The columns are as the world was opened: a later setting changes no name that a user holds. */
static enum status open_world(struct bf_world *world, struct scenario *scenario, const char *scene,
                              const char *const *settings, struct error *error)
{
    TRY(scenario_open(scenario, scene, error));
    for (int i = 0; settings && settings[i]; i++) {
        TRY(given_assign(scenario, settings[i], error));
    }
    scenario_warnings(scenario, &world->warnings);
    TRY(buffer_status(&world->warnings, error));
    TRY(session_create(scenario, (struct session_options){0}, &world->session, error));
    const struct world *engine = session_world(world->session);
    TRY(column_list_create(&world->columns, &engine->spec, COLUMNS_ALL, error));
    world->column_names = calloc((size_t)world->columns.count, sizeof *world->column_names);
    for (int i = 0; world->column_names && i < world->columns.count; i++) {
        column_name(engine, world->columns.at[i], world->column_names[i]);
    }
    return world->column_names ? STATUS_OK : FAIL_MEMORY(error);
}

enum bf_status bf_world_open(const char *scene, const char *const *settings,
                             struct bf_world **world, struct bf_error *error)
{
    struct error cause;
    *world = calloc(1, sizeof **world);
    struct scenario scenario = {0};
    enum status status =
        *world ? open_world(*world, &scenario, scene, settings, &cause) : FAIL_MEMORY(&cause);
    scenario_free(&scenario);
    if (status != STATUS_OK) {
        bf_world_close(*world);
        *world = NULL;
    }
    return answer(status, &cause, error);
}

void bf_world_close(struct bf_world *world)
{
    if (world) {
        session_destroy(world->session);
        column_list_free(&world->columns);
        buffer_free(&world->warnings);
        free(world->column_names);
        free(world);
    }
}

const char *bf_world_warnings(const struct bf_world *world)
{
    return buffer_text(&world->warnings);
}

enum bf_status bf_world_advance(struct bf_world *world, struct bf_error *error)
{
    struct error cause;
    return answer(session_advance(world->session, &cause), &cause, error);
}

bool bf_world_is_finished(const struct bf_world *world)
{
    return session_is_finished(world->session);
}

enum bf_status bf_world_set(struct bf_world *world, const char *key, const char *value,
                            struct bf_error *error)
{
    struct error cause;
    return answer(session_set(world->session, key, value, &cause), &cause, error);
}

enum bf_status bf_world_kick(struct bf_world *world, const char *body, double x, double y,
                             double spin, struct bf_error *error)
{
    struct error cause;
    struct kick kick = {.impulse = {x, y}, .spin = spin};
    enum status status = scenario_require_body(session_settings(world->session), body, &cause);
    if (status == STATUS_OK) {
        snprintf(kick.body, sizeof kick.body, "%s", body);
        status = session_kick(world->session, &kick, &cause);
    }
    return answer(status, &cause, error);
}

enum bf_status bf_world_reset(struct bf_world *world, struct bf_error *error)
{
    struct error cause;
    return answer(session_reset(world->session, &cause), &cause, error);
}

/* With `resolves`, `auto` gives the number that it stands for. */
static enum status read_parameter(const struct session *session, const char *name, bool resolves,
                                  double *value, struct error *error)
{
    struct parameter parameter;
    TRY(parameter_find(session_settings(session), name, &parameter, error));
    *value = parameter_number(session_settings(session), parameter);
    const char *fault = "auto, or not a number";
    if (resolves && isnan(*value)) {
        *value = auto_value(session, parameter);
        fault = parameter.key->may_be_auto ? "auto, and has no effect here" : "not a number";
    }
    return isnan(*value) ? FAIL(error, STATUS_BAD_INPUT, "%s is %s", name, fault) : STATUS_OK;
}

/* By the names that a sweep gives them. Another bottle than the first puts its name in front. */
static bool find_result(const struct world *world, const char *name, double *value)
{
    static const char *const NAMES[] = {"touchdown_time_s", "touchdown_angle_rad",
                                        "touchdown_spin_rad_s", "touchdown_speed_m_s",
                                        "spin_ratio"};
    for (int b = 0; b < world->bottle_count; b++) {
        const struct flight *flight = &world->bottles[b].flight;
        const double results[] = {
            flight->touchdown_time, flight->touchdown_angle, flight->touchdown_spin,
            flight->touchdown_speed,
            flight->release_spin != 0 ? flight->touchdown_spin / flight->release_spin : 0};
        for (int i = 0; i < COUNT_OF(NAMES); i++) {
            char prefixed[COLUMN_NAME_SIZE];
            snprintf(prefixed, sizeof prefixed, "%s_%s", world->bodies[b].name, NAMES[i]);
            if (text_same(name, NAMES[i]) || text_same(name, prefixed)) {
                *value = flight->touched ? results[i] : (double)NAN;
                return true;
            }
        }
    }
    return false;
}

static enum status read_column(const struct session *session, const char *name, double *value,
                               struct error *error)
{
    struct reading reading = session_reading(session);
    int column = 0;
    if (find_result(reading.world, name, value)) {
        return isnan(*value)
                   ? FAIL(error, STATUS_BAD_INPUT, "%s is not known before touchdown", name)
                   : STATUS_OK;
    }
    TRY(column_find(reading.world, name, &column, error));
    *value = column_read(&reading, column);
    return STATUS_OK;
}

double bf_world_read(const struct bf_world *world, const char *name, struct bf_error *error)
{
    struct error cause;
    double value = (double)NAN;
    enum status status = strchr(name, '.')
                             ? read_parameter(world->session, name, false, &value, &cause)
                             : read_column(world->session, name, &value, &cause);
    answer(status, &cause, error);
    return value;
}

double bf_world_resolve(const struct bf_world *world, const char *key, struct bf_error *error)
{
    struct error cause;
    double value = (double)NAN;
    answer(read_parameter(world->session, key, true, &value, &cause), &cause, error);
    return value;
}

const char *bf_world_column(const struct bf_world *world, int index, const char **unit)
{
    bool exists = index >= 0 && index < world->columns.count;
    if (unit) {
        *unit = exists ? column_unit(world->columns.at[index]) : NULL;
    }
    return exists ? world->column_names[index] : NULL;
}

const char *bf_world_body(const struct bf_world *world, int index)
{
    const struct world *engine = session_world(world->session);
    bool exists = index >= 0 && index < engine->bottle_count + engine->spec.body_count;
    return exists ? engine->bodies[index].name : NULL;
}

/* In the body's frame. A bottle collides as its convex hull, but is drawn with its neck. */
static int local_outline(const struct world *engine, int index, vec2 corners[MAX_VERTICES])
{
    const struct shape *shape = &engine->bodies[index].shape;
    if (index < engine->bottle_count) {
        return vessel_outline(&engine->bottles[index].vessel, corners);
    }
    if (shape->kind == SHAPE_POLYGON) {
        memcpy(corners, shape->vertices, (size_t)shape->count * sizeof *corners);
        return shape->count;
    }
    for (int i = 0; i < CIRCLE_CORNERS; i++) {
        corners[i] =
            vec2_rotate((vec2){shape->radius, 0}, rotation_of(2 * PI * i / CIRCLE_CORNERS));
    }
    return CIRCLE_CORNERS;
}

int bf_world_outline(const struct bf_world *world, const char *body, struct bf_point *points,
                     int capacity)
{
    const struct world *engine = session_world(world->session);
    int index = scenario_find_body(session_settings(world->session), body);
    if (index < 0) {
        return -1;
    }
    vec2 corners[MAX_VERTICES];
    int count = local_outline(engine, index, corners);
    for (int i = 0; i < count && i < capacity; i++) {
        vec2 at = body_to_world(&engine->bodies[index], corners[i]);
        points[i] = (struct bf_point){at.x, at.y, engine->bodies[index].now.z};
    }
    return count;
}

static int store_droplets(const struct bf_world *world, const char *body, bool velocities,
                          struct bf_point *points, int capacity)
{
    const struct world *engine = session_world(world->session);
    int index = scenario_find_body(session_settings(world->session), body);
    if (index < 0) {
        return -1;
    }
    const struct contents *contents =
        index < engine->bottle_count ? engine->bottles[index].contents : NULL;
    int count = contents ? contents->count : 0;
    for (int i = 0; i < count && i < capacity; i++) {
        struct particle droplet = contents->kind->particle(contents, &engine->bodies[index], i);
        vec3 vector = velocities ? droplet.velocity : droplet.position;
        points[i] = (struct bf_point){vector.x, vector.y, vector.z};
    }
    return count;
}

int bf_world_droplets(const struct bf_world *world, const char *body, struct bf_point *points,
                      int capacity)
{
    return store_droplets(world, body, false, points, capacity);
}

int bf_world_droplet_velocities(const struct bf_world *world, const char *body,
                                struct bf_point *velocities, int capacity)
{
    return store_droplets(world, body, true, velocities, capacity);
}
