#include "physics/bottle/bottle.h"

/* A typical cap of 2 g and neck of 4.5 g. We have not weighed them. Very light bottles have less.
 */
static const double USUAL_CAP_MASS = 0.0065, LARGEST_CAP_SHARE = 0.4;

/* NULL if nothing is loose. */
static const struct contents_kind *loose_contents(const struct bottle *bottle)
{
    switch (bottle->model) {
    case CONTENTS_FLUID:
        return &FLUID_CONTENTS;
    case CONTENTS_CHAIN:
        return &CHAIN_CONTENTS;
    case CONTENTS_BALLS:
        return &BALLS_CONTENTS;
    default:
        return NULL;
    }
}

double bottle_cap_mass(const struct bottle_spec *spec)
{
    bool has_neck = spec->vessel.shape == VESSEL_PET || spec->vessel.shape == VESSEL_PROFILE;
    double usual = fmin(USUAL_CAP_MASS, LARGEST_CAP_SHARE * spec->mass);
    return unless_auto(spec->cap_mass, has_neck ? usual : 0);
}

/* An even wall, with the cap's mass spread over its top. */
static struct axial_moments shell_moments(const struct bottle *bottle)
{
    struct axial_moments wall = vessel_shell_moments(&bottle->vessel);
    struct axial_moments cap = vessel_neck_moments(&bottle->vessel);
    double share = bottle_cap_mass(bottle->spec) / bottle->spec->mass;
    double apart = cap.centre - wall.centre;
    return (struct axial_moments){
        wall.centre + share * apart,
        wall.gyration + share * (cap.gyration - wall.gyration + (1 - share) * square(apart))};
}

static enum status measure_water(struct bottle *bottle, struct error *error)
{
    const struct water_spec *water = &bottle->spec->water;
    double capacity = bottle->vessel.volume;
    double volume = unless_auto(water->volume, water->fill * capacity);
    if (volume > capacity * (1 + 1e-9)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "water.volume is %.4g ml, but the bottle holds %.4g ml", volume * 1e6,
                    capacity * 1e6);
    }
    bottle->model = volume > 0 ? water->model : CONTENTS_NONE;
    bottle->water_volume = bottle->model == CONTENTS_NONE ? 0 : fmin(volume, capacity);
    bottle->level = vessel_level(&bottle->vessel, bottle->water_volume);
    return STATUS_OK;
}

/* The rigid part: the shell, and the ice frozen to its base. */
static enum status weigh(struct bottle *bottle, struct error *error)
{
    const struct bottle_spec *spec = bottle->spec;
    if (spec->cap_mass > spec->mass) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "bottle.cap_mass is %.4g g, but it is a part of bottle.mass, which is %.4g g",
                    spec->cap_mass * 1e3, spec->mass * 1e3);
    }
    struct axial_moments shell = shell_moments(bottle);
    double stretch = spec->vessel.height_scale > 0 ? spec->vessel.height_scale : 1;
    bottle->shell_centre = unless_auto(spec->centre * stretch, shell.centre);
    if (bottle->shell_centre > bottle->vessel.height) {
        return FAIL(error, STATUS_BAD_INPUT, "bottle.centre is %.4g m, above the top at %.4g m",
                    bottle->shell_centre, bottle->vessel.height);
    }
    bottle->shell_inertia = unless_auto(spec->inertia, spec->mass * shell.gyration);
    struct totals rigid = {
        .mass = spec->mass,
        .centre = {0, bottle->shell_centre},
        .inertia = bottle->shell_inertia,
    };
    if (bottle->model == CONTENTS_ICE) {
        struct axial_moments solid = vessel_solid_moments(&bottle->vessel, bottle->level);
        double mass = spec->water.density * bottle->water_volume;
        struct totals ice = {
            .mass = mass, .centre = {0, solid.centre}, .inertia = mass * solid.gyration};
        totals_add(&rigid, &ice);
    }
    body_set_mass(bottle->body, rigid.mass, rigid.centre, rigid.inertia);
    return STATUS_OK;
}

enum status bottle_init(struct bottle *bottle, struct body *body, struct contents_setup setup,
                        struct error *error)
{
    *bottle = (struct bottle){.spec = setup.bottle, .body = body, .stable_step = INFINITY};
    *body = (struct body){.name = setup.bottle->name, .solid = true, .budget = &bottle->budget};

    TRY(vessel_init(&bottle->vessel, &setup.bottle->vessel, error));
    vec2 outline[MAX_VERTICES];
    TRY(shape_init_hull(&body->shape, outline, vessel_outline(&bottle->vessel, outline), error));
    TRY(measure_water(bottle, error));
    TRY(weigh(bottle, error));
    if (loose_contents(bottle)) {
        setup.vessel = &bottle->vessel;
        setup.volume = bottle->water_volume;
        TRY(loose_contents(bottle)->create(&setup, &bottle->contents, error));
    }
    bottle->tipping_heights = tipping_heights_of(bottle);
    return STATUS_OK;
}

void bottle_free(struct bottle *bottle)
{
    if (bottle->contents) {
        bottle->contents->kind->destroy(bottle->contents);
        bottle->contents = NULL;
    }
}

vec2 bottle_shell_centre(const struct bottle *bottle)
{
    return body_to_world(bottle->body, (vec2){0, bottle->shell_centre});
}

vec2 bottle_water_centre(const struct bottle *bottle)
{
    if (bottle->contents) {
        struct totals loose = {0};
        bottle->contents->kind->add_totals(bottle->contents, bottle->body, &loose);
        return loose.centre;
    }
    if (bottle->model == CONTENTS_ICE) {
        double height = vessel_solid_moments(&bottle->vessel, bottle->level).centre;
        return body_to_world(bottle->body, (vec2){0, height});
    }
    return bottle_shell_centre(bottle);
}

vec2 bottle_rest_centre(const struct bottle *bottle)
{
    const struct contents *contents = bottle->contents;
    if (!contents) {
        return bottle->body->centre;
    }
    double share = contents->mass / (contents->mass + bottle->body->mass);
    return vec2_between(bottle->body->centre, contents->rest_centre, share);
}

void bottle_add_totals(const struct bottle *bottle, struct totals *totals)
{
    body_add_totals(bottle->body, totals);
    if (bottle->contents) {
        bottle->contents->kind->add_totals(bottle->contents, bottle->body, totals);
    }
}

struct bottle_parts bottle_parts_of(const struct bottle *bottle, const struct totals *whole)
{
    if (bottle->model == CONTENTS_NONE) {
        return (struct bottle_parts){.shell_kinetic = whole->kinetic,
                                     .shell_angular_momentum = whole->angular_momentum};
    }
    double mass = bottle->spec->mass, spin = bottle->body->now.spin;
    vec2 centre = bottle_shell_centre(bottle);
    vec2 velocity = body_velocity_at(bottle->body, centre);
    vec2 relative = vec2_add_scaled(velocity, whole->momentum, -1 / whole->mass);
    double kinetic =
        (mass * vec2_dot(velocity, velocity) + bottle->shell_inertia * square(spin)) / 2;
    double angular_momentum =
        bottle->shell_inertia * spin + mass * vec2_cross(vec2_sub(centre, whole->centre), relative);
    return (struct bottle_parts){kinetic, whole->kinetic - kinetic, angular_momentum,
                                 whole->angular_momentum - angular_momentum};
}

void bottle_archive(struct bottle *bottle, struct archive *archive)
{
    ARCHIVE(archive, bottle->contents_force);
    ARCHIVE(archive, bottle->contents_torque);
    ARCHIVE(archive, bottle->stable_step);
    ARCHIVE(archive, bottle->base);
    ARCHIVE(archive, bottle->flight);
    ARCHIVE(archive, bottle->budget);
    if (bottle->contents) {
        bottle->contents->kind->archive(bottle->contents, archive);
    }
}

const char *phase_name(enum phase phase)
{
    static const char *const NAMES[] = {
        [PHASE_HELD] = "held",       [PHASE_FLIGHT] = "in flight",  [PHASE_LANDING] = "landing",
        [PHASE_UPRIGHT] = "upright", [PHASE_ON_CAP] = "on its cap", [PHASE_FALLEN] = "fallen",
    };
    return NAMES[phase];
}
