/* What a parameter that is `auto` stands for, in a running session. */
#include "session/session.h"

#include "physics/throw/throw.h"
#include "scenario/sections.h"
#include "session/breakpoint.h"

enum {
    CLASSIC_EVERY = 10,
};

/* What one press of a key adds. */
static const double TWIST_SPIN = 4;      /* rad/s */
static const double PUSH_SPEED = 0.5;    /* m/s */
static const double ROCKING_SHARE = 0.6; /* of the twist that would tip a rigid bottle */

/* Enough to rock a standing bottle well up on its rim, though not over it. */
static double rocking_twist(const struct bottle *bottle, struct totals totals, double gravity)
{
    const struct tipping_heights *heights = &bottle->tipping_heights;
    double about_rim = totals.inertia + totals.mass * square(heights->tipping);
    return ROCKING_SHARE *
           sqrt(2 * about_rim * totals.mass * gravity * (heights->tipping - heights->upright));
}

struct key_impulses key_impulses_on(const struct session *session, int body)
{
    const struct world *world = session_world(session);
    const struct scene_spec *scene = &session_settings(session)->scene;
    struct totals totals = world_body_totals(world, body);
    double inertia = fmax(totals.inertia, 1 / world->bodies[body].inverse_inertia);
    if (body < world->bottle_count && world->bottles[body].spec->held &&
        world->bottles[body].contents) {
        return (struct key_impulses){
            0, unless_auto(scene->push, world->bottles[body].contents->mass * PUSH_SPEED)};
    }
    double twist = inertia * TWIST_SPIN;
    if (body < world->bottle_count && world->table && world->bottles[body].flight.touched) {
        twist = fmax(twist, rocking_twist(&world->bottles[body], totals, world->spec.gravity));
    }
    return (struct key_impulses){unless_auto(scene->kick, twist),
                                 unless_auto(scene->push, totals.mass * PUSH_SPEED)};
}

int frames_between_rows(const struct record_spec *record)
{
    int usual = record->columns == COLUMNS_CLASSIC ? CLASSIC_EVERY : 1;
    return record->every == AUTO_INTEGER ? usual : record->every;
}

struct named_value {
    const char *section, *key;
    double value;
};

static double look_up(const struct named_value *values, int count, struct parameter parameter)
{
    for (int i = 0; i < count; i++) {
        if (parameter_is(parameter, values[i].section, values[i].key)) {
            return values[i].value;
        }
    }
    return NAN;
}

static double of_bottle(const struct world *world, struct parameter parameter)
{
    const struct bottle *bottle = &world->bottles[parameter.part];
    const struct contents *contents = bottle->contents;
    bool has_balls = bottle->model == CONTENTS_BALLS;
    const struct named_value values[] = {
        {"bottle", "cap_mass", bottle_cap_mass(bottle->spec)},
        {"bottle", "foot_radius", fabs(bottle->body->shape.vertices[0].x)},
        {"bottle", "centre", bottle->shell_centre},
        {"bottle", "inertia", bottle->shell_inertia},
        {"bottle", "kinetic_friction", bottle->body->surface.kinetic_friction},
        {"water", "volume", bottle->water_volume},
        {"water", "suction_limit", spec_suction_limit(&bottle->spec->water)},
        {"water", "column", unless_auto(bottle->spec->water.column, 2 * bottle->vessel.radius)},
        {"balls", "radius", contents && has_balls ? contents->radius : NAN},
        {"balls", "mass", contents && has_balls ? contents->mass / contents->count : NAN},
        {"throw", "height", throw_release_height(world, bottle)},
    };
    return look_up(values, COUNT_OF(values), parameter);
}

double auto_value(const struct session *session, struct parameter parameter)
{
    const struct world *world = session_world(session);
    enum part_kind kind = parameter.section->kind;
    if (parameter.key->auto_word) {
        return INFINITY; /* a rigid stiffness */
    }
    if (kind == PART_BOTTLE) {
        return of_bottle(world, parameter);
    }
    int index = kind == PART_BODY ? world->bottle_count + parameter.part : session_focus(session);
    const struct body *body = &world->bodies[index];
    struct key_impulses keys =
        body_is_movable(body) ? key_impulses_on(session, index) : (struct key_impulses){NAN, NAN};
    double frames = session_throw_frames(session);
    const struct named_value values[] = {
        {"scene", "length", frames / world->spec.fps},
        {"scene", "kick", keys.twist},
        {"scene", "push", keys.push},
        {"world", "dt", world->clock.dt},
        {"body", "inertia", body->inertia},
        {"body", "kinetic_friction", body->surface.kinetic_friction},
        {"spring", "length", kind == PART_SPRING ? world->springs[parameter.part].length : NAN},
        {"force", "end", INFINITY},
        {"table", "kinetic_friction", world->table ? world->table->surface.kinetic_friction : NAN},
        {"record", "every", frames_between_rows(&session_settings(session)->record)},
        {"record", "last", (double)session_throw_start(session) + frames},
    };
    return look_up(values, COUNT_OF(values), parameter);
}
