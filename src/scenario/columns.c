#include "scenario/columns.h"

#include <stdio.h>
#include <stdlib.h>

#include "physics/contents/chain.h"

/* Side by side by what they belong to. */
enum quantity {
    /* The world. */
    FRAME,
    TIME,
    STEP,
    STABLE_STEP,
    /* The world, or one body with its contents. */
    INERTIA,
    ANGULAR_MOMENTUM,
    MOMENTUM_X,
    MOMENTUM_Y,
    KINETIC,
    POTENTIAL,
    ENERGY,
    ELASTIC,
    CENTRE_X,
    CENTRE_Y,
    MASS,
    /* A body. */
    X,
    Y,
    THETA,
    VX,
    VY,
    OMEGA,
    Z,
    VZ,
    SPEED,
    TOUCHING,
    /* A bottle. */
    WATER_X,
    WATER_Y,
    PHASE,
    WATER_FRONT,
    WATER_TOP,
    WATER_LEVEL,
    /* A bottle, in the classic columns. */
    DROPLET_HEIGHT,
    CLASSIC_THETA = DROPLET_HEIGHT + CHAIN_DROPLETS,
    /* A bottle's budget. */
    SHELL_KINETIC,
    WATER_KINETIC,
    SHELL_ANGULAR_MOMENTUM,
    WATER_ANGULAR_MOMENTUM,
    LOST_AIR,
    LOST_TABLE,
    LOST_WATER,
    TABLE_IMPULSE,
    TIPPING_ANGLE,
    QUANTITY_COUNT,
};

static const char CHAIN_HELP[] = "heights of the chain's ten droplets above the base, in metres";

/* `make docs` puts these into man/bottleflip.1. */
static const struct {
    const char *name, *unit, *help;
} QUANTITIES[QUANTITY_COUNT] = {
    [FRAME] = {"frame", "",
               "counts up through the session, resets included. Frame 0 is the release, or the "
               "start of the swing"},
    [TIME] = {"t_s", "s", "time since this throw began: a reset takes it back to 0"},
    [STEP] = {"step_s", "s", "the step in use"},
    [STABLE_STEP] = {"stable_step_s", "s", "the longest stable step, or 0 if nothing limits it"},
    [INERTIA] = {"inertia_kg_m2", "kg m^2", "moment of inertia about the common centre of mass"},
    [ANGULAR_MOMENTUM] = {"angular_momentum_kg_m2_s", "kg m^2/s",
                          "angular momentum about the common centre of mass"},
    [MOMENTUM_X] = {"momentum_x_kg_m_s", "kg m/s", "momentum to the right"},
    [MOMENTUM_Y] = {"momentum_y_kg_m_s", "kg m/s", "momentum upward"},
    [KINETIC] = {"kinetic_j", "J", "kinetic energy"},
    [POTENTIAL] = {"potential_j", "J", "potential energy"},
    [ENERGY] = {"energy_j", "J", "kinetic, potential and elastic energy together"},
    [ELASTIC] = {"elastic_j", "J", "energy in springs, and in squeezed water and balls"},
    [CENTRE_X] = {"centre_x_m", "m", "the common centre of mass"},
    [CENTRE_Y] = {"centre_y_m", "m", "the common centre of mass"},
    [MASS] = {"mass_kg", "kg", "mass"},
    [X] = {"x_m", "m",
           "place of its centre of mass, to the right. For a bottle that is the empty shell's "
           "centre, a point fixed in the bottle"},
    [Y] = {"y_m", "m", "height of that point"},
    [THETA] = {"theta_rad", "rad", "angle, unwrapped: it counts whole turns"},
    [VX] = {"vx_m_s", "m/s", "velocity of its centre of mass"},
    [VY] = {"vy_m_s", "m/s", "velocity of its centre of mass"},
    [OMEGA] = {"omega_rad_s", "rad/s", "spin"},
    [Z] = {"z_m", "m", "place, towards the viewer. Standard if a projectile leaves the plane"},
    [VZ] = {"vz_m_s", "m/s", "velocity, towards the viewer. Standard in the same scenes"},
    [SPEED] = {"speed_m_s", "m/s", "speed of its centre of mass"},
    [TOUCHING] = {"touching", "", "1 if a contact pushed it in the last step, and otherwise 0"},
    [WATER_X] = {"water_x_m", "m", "the contents' centre of mass, in the world's frame"},
    [WATER_Y] = {"water_y_m", "m", "the contents' centre of mass, in the world's frame"},
    [PHASE] = {"phase", "",
               "0 held, 1 in flight, 2 from the first touch until the verdict, 3 upright, 4 on its "
               "cap, 5 fallen"},
    [WATER_FRONT] = {"water_front_m", "m", "the greatest x of any droplet"},
    [WATER_TOP] = {"water_top_m", "m", "the greatest y of any droplet"},
    [WATER_LEVEL] = {"water_level_m", "m",
                     "level of the water at rest in the upright bottle, above the base"},
    [DROPLET_HEIGHT] = {"water0_y", "m", CHAIN_HELP},
    {"water1_y", "m", CHAIN_HELP},
    {"water2_y", "m", CHAIN_HELP},
    {"water3_y", "m", CHAIN_HELP},
    {"water4_y", "m", CHAIN_HELP},
    {"water5_y", "m", CHAIN_HELP},
    {"water6_y", "m", CHAIN_HELP},
    {"water7_y", "m", CHAIN_HELP},
    {"water8_y", "m", CHAIN_HELP},
    {"water9_y", "m", CHAIN_HELP},
    [CLASSIC_THETA] = {"bottle_theta", "rad", "the angle, in radians"},
    [SHELL_KINETIC] = {"shell_kinetic_j", "J", "kinetic energy of the empty shell"},
    [WATER_KINETIC] = {"water_kinetic_j", "J", "kinetic energy of the contents, ice included"},
    [SHELL_ANGULAR_MOMENTUM] = {"shell_angular_momentum_kg_m2_s", "kg m^2/s",
                                "the shell's angular momentum, about the bottle's common centre "
                                "of mass"},
    [WATER_ANGULAR_MOMENTUM] = {"water_angular_momentum_kg_m2_s", "kg m^2/s",
                                "the same for the contents"},
    [LOST_AIR] = {"lost_air_j", "J",
                  "energy lost to the air since the release, measured as the work of its drag"},
    [LOST_TABLE] = {"lost_table_j", "J",
                    "energy lost to the table since the release, measured as the work of its "
                    "blows and friction"},
    [LOST_WATER] = {"lost_water_j", "J",
                    "energy lost in the water since the release. It is not measured: it is the "
                    "remainder, so it also holds the error of the numerical method"},
    [TABLE_IMPULSE] = {"table_impulse_n_s", "N s",
                       "the table's impulse in this frame, along its normal"},
    [TIPPING_ANGLE] = {"tipping_angle_rad", "rad",
                       "the least lean at which the centre of mass passes over the rim, with the "
                       "contents as they lie now"},
};

enum {
    WHOLE_WORLD = -1,
};

static int column_of(int body, int quantity)
{
    return (body + 1) * QUANTITY_COUNT + quantity;
}

static int body_of(int column)
{
    return column / QUANTITY_COUNT - 1;
}

static int quantity_of(int column)
{
    return column % QUANTITY_COUNT;
}

static bool column_exists(const struct world_spec *spec, int column)
{
    int quantity = quantity_of(column);
    if (body_of(column) == WHOLE_WORLD) {
        return quantity < X;
    }
    return quantity >= INERTIA && (quantity < WATER_X || body_of(column) < spec->bottle_count);
}

/* One past the last. */
static int column_limit(const struct world_spec *spec)
{
    return column_of(spec->bottle_count + spec->body_count, 0);
}

static const char *name_of_body(const struct world_spec *spec, int body)
{
    int bottles = spec->bottle_count;
    return body < bottles ? spec->bottles[body].name : spec->bodies[body - bottles].name;
}

/* The column of this body, or of the world, that has this name after the prefix; or -1. */
static int find_quantity(const struct world_spec *spec, int body, const char *name)
{
    for (int quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
        if (text_same(name, QUANTITIES[quantity].name) &&
            column_exists(spec, column_of(body, quantity))) {
            return column_of(body, quantity);
        }
    }
    return -1;
}

/* The column whose body's name starts this one; or -1. With bodies `a` and `a_shell`,
 * "a_shell_kinetic_j" reads two ways, and means the kinetic energy of `a_shell`. */
static int find_prefixed(const struct world_spec *spec, const char *name)
{
    int later = -1;
    for (int body = 0; body < spec->bottle_count + spec->body_count; body++) {
        const char *prefix = name_of_body(spec, body);
        if (text_starts_with(name, prefix) && name[strlen(prefix)] == '_') {
            int column = find_quantity(spec, body, name + strlen(prefix) + 1);
            if (column >= 0 && quantity_of(column) < SHELL_KINETIC) {
                return column;
            }
            later = column >= 0 ? column : later;
        }
    }
    return later;
}

static char *prefixed_name(const struct world_spec *spec, int column, char name[COLUMN_NAME_SIZE])
{
    int body = body_of(column);
    snprintf(name, COLUMN_NAME_SIZE, "%s%s%s", body == WHOLE_WORLD ? "" : name_of_body(spec, body),
             body == WHOLE_WORLD ? "" : "_", QUANTITIES[quantity_of(column)].name);
    return name;
}

/* The first bottle's own columns do, but for one whose name a body has: one named `shell` has a
 * "shell_kinetic_j". */
static bool has_plain_name(const struct world_spec *spec, int column)
{
    int quantity = quantity_of(column);
    return body_of(column) == 0 && spec->bottle_count > 0 && quantity >= X &&
           (quantity < SHELL_KINETIC || find_prefixed(spec, QUANTITIES[quantity].name) < 0);
}

static bool is_fixed(const struct world_spec *spec, int body)
{
    return body >= spec->bottle_count && spec->bodies[body - spec->bottle_count].fixed;
}

static bool leaves_the_plane(const struct world_spec *spec)
{
    bool leaves = spec->air.crosswind != 0;
    for (int i = 0; i < spec->body_count; i++) {
        const struct body_spec *body = &spec->bodies[i];
        leaves = leaves || body->position.z != 0 || body->velocity.z != 0 || body->azimuth != 0;
    }
    return leaves;
}

static void add_range(struct column_list *list, int body, int first, int last)
{
    for (int quantity = first; quantity <= last; quantity++) {
        list->at[list->count++] = column_of(body, quantity);
    }
}

static void add_standard(struct column_list *list, const struct world_spec *spec)
{
    bool has_bottle = spec->bottle_count > 0;
    add_range(list, WHOLE_WORLD, FRAME, TIME);
    if (has_bottle) {
        add_range(list, 0, X, OMEGA);
        add_range(list, 0, WATER_X, WATER_Y);
    }
    add_range(list, WHOLE_WORLD, INERTIA, ENERGY);
    if (has_bottle) {
        add_range(list, 0, PHASE, PHASE);
    }
    for (int bottle = 1; bottle < spec->bottle_count; bottle++) {
        add_range(list, bottle, X, OMEGA);
        add_range(list, bottle, WATER_X, PHASE);
    }
    int last = leaves_the_plane(spec) ? VZ : OMEGA;
    for (int body = spec->bottle_count; body < spec->bottle_count + spec->body_count; body++) {
        if (!is_fixed(spec, body)) {
            add_range(list, body, X, last);
        }
    }
}

/* `listed` has a false for every column. */
static void add_the_rest(struct column_list *list, const struct world_spec *spec, bool *listed)
{
    for (int i = 0; i < list->count; i++) {
        listed[list->at[i]] = true;
    }
    for (int column = 0; column < column_limit(spec); column++) {
        int body = body_of(column);
        bool is_classic = quantity_of(column) >= DROPLET_HEIGHT;
        if (!listed[column] && column_exists(spec, column) && !is_fixed(spec, body) &&
            quantity_of(column) < CLASSIC_THETA &&
            (!is_classic || spec->bottles[body].water.model == CONTENTS_CHAIN)) {
            list->at[list->count++] = column;
        }
    }
}

/* Without any column whose every name means another. */
static void add_budgets(struct column_list *list, const struct world_spec *spec)
{
    for (int column = column_of(0, 0); column < column_of(spec->bottle_count, 0); column++) {
        char name[COLUMN_NAME_SIZE];
        if (quantity_of(column) >= SHELL_KINETIC &&
            (has_plain_name(spec, column) ||
             find_prefixed(spec, prefixed_name(spec, column, name)) == column)) {
            list->at[list->count++] = column;
        }
    }
}

enum status column_list_create(struct column_list *list, const struct world_spec *spec,
                               enum column_set set, struct error *error)
{
    *list = (struct column_list){0};
    if (set == COLUMNS_CLASSIC && spec->bottle_count == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "the classic columns need a bottle with a chain");
    }
    list->at = malloc((size_t)column_limit(spec) * sizeof *list->at);
    bool *listed = calloc((size_t)column_limit(spec), sizeof *listed);
    if (!list->at || !listed) {
        column_list_free(list);
    } else if (set == COLUMNS_CLASSIC) {
        add_range(list, WHOLE_WORLD, FRAME, FRAME);
        add_range(list, 0, DROPLET_HEIGHT, CLASSIC_THETA);
    } else {
        add_standard(list, spec);
    }
    if (list->at && set == COLUMNS_ALL) {
        add_the_rest(list, spec, listed);
        add_budgets(list, spec);
    }
    free(listed);
    return list->at ? STATUS_OK : FAIL_MEMORY(error);
}

void column_list_free(struct column_list *list)
{
    free(list->at);
    *list = (struct column_list){0};
}

char *column_name(const struct world *world, int column, char name[COLUMN_NAME_SIZE])
{
    const struct world_spec *spec = &world->spec;
    bool plain = has_plain_name(spec, column);
    return prefixed_name(spec, plain ? column_of(WHOLE_WORLD, quantity_of(column)) : column, name);
}

const char *column_unit(int column)
{
    return QUANTITIES[quantity_of(column)].unit;
}

const char *column_help(int column)
{
    return QUANTITIES[quantity_of(column)].help;
}

const char *column_owner(int column)
{
    int quantity = quantity_of(column);
    return quantity < INERTIA   ? "world"
           : quantity < X       ? "total"
           : quantity < WATER_X ? "body"
                                : "bottle";
}

void columns_suggest(const struct world *world, struct suggestion *suggestion)
{
    for (int column = 0; column < column_limit(&world->spec); column++) {
        char name[COLUMN_NAME_SIZE];
        if (column_exists(&world->spec, column)) {
            suggestion_consider(suggestion, column_name(world, column, name));
        }
    }
}

enum status column_find(const struct world *world, const char *name, int *column,
                        struct error *error)
{
    const struct world_spec *spec = &world->spec;
    int bodies = spec->bottle_count + spec->body_count;
    *column = find_quantity(spec, WHOLE_WORLD, name);
    *column = *column < 0 ? find_prefixed(spec, name) : *column;
    /* Where there is no bottle, a plain name means the first body that can move. */
    for (int body = 0; *column < 0 && body < bodies; body++) {
        *column = is_fixed(spec, body) ? -1 : find_quantity(spec, body, name);
    }
    if (*column >= 0) {
        return STATUS_OK;
    }
    struct suggestion suggestion = suggestion_for(name);
    columns_suggest(world, &suggestion);
    return FAIL(error, STATUS_BAD_INPUT, "there is no column '%.80s'%s", name,
                suggestion_phrase(&suggestion));
}

static const struct totals *totals_of(struct reading *reading, int body)
{
    struct kept_totals *kept = body == WHOLE_WORLD ? &reading->of_world : &reading->of_body;
    if (!kept->is_known || kept->body != body) {
        kept->totals = body == WHOLE_WORLD ? world_totals(reading->world)
                                           : world_body_totals(reading->world, body);
        kept->body = body;
        kept->is_known = true;
    }
    return &kept->totals;
}

static double read_clock(const struct reading *reading, int quantity)
{
    if (quantity == STABLE_STEP) {
        double step = world_stable_step(reading->world);
        return isinf(step) ? 0 : step;
    }
    const struct clock *clock = &reading->world->clock;
    const double values[] = {
        [FRAME] = (double)reading->frame, [TIME] = clock->time, [STEP] = clock->dt};
    return values[quantity];
}

static double read_total(const struct totals *totals, int quantity)
{
    const double values[] = {
        [INERTIA] = totals->inertia,
        [ANGULAR_MOMENTUM] = totals->angular_momentum,
        [MOMENTUM_X] = totals->momentum.x,
        [MOMENTUM_Y] = totals->momentum.y,
        [KINETIC] = totals->kinetic,
        [POTENTIAL] = totals->potential,
        [ENERGY] = totals_energy(totals),
        [ELASTIC] = totals->elastic,
        [CENTRE_X] = totals->centre.x,
        [CENTRE_Y] = totals->centre.y,
        [MASS] = totals->mass,
    };
    return values[quantity];
}

static double read_body(const struct world *world, int index, int quantity)
{
    const struct body *body = &world->bodies[index];
    vec2 centre = index < world->bottle_count ? bottle_shell_centre(&world->bottles[index])
                                              : body_centre(body);
    vec2 velocity = body_velocity_at(body, centre);
    const double values[] = {
        [X] = centre.x,
        [Y] = centre.y,
        [THETA] = body->now.angle,
        [VX] = velocity.x,
        [VY] = velocity.y,
        [OMEGA] = body->now.spin,
        [Z] = body->now.z,
        [VZ] = body->now.z_velocity,
        [SPEED] = sqrt(vec2_dot(velocity, velocity) + square(body->now.z_velocity)),
        [TOUCHING] = body->touching,
    };
    return values[quantity];
}

/* How far the contents reach along a unit vector. */
static double water_reach(const struct bottle *bottle, vec2 direction)
{
    double reach = vec2_dot(bottle_water_centre(bottle), direction);
    for (int i = 0; bottle->contents && i < bottle->contents->count; i++) {
        reach = fmax(reach, vec2_dot(particle_position(bottle, i), direction));
    }
    return reach;
}

/* If the chain has been swapped for other contents, their centre stands for every droplet. */
static double droplet_height(const struct bottle *bottle, int index)
{
    bool is_chain = bottle->model == CONTENTS_CHAIN;
    vec2 at = is_chain ? particle_position(bottle, index) : bottle_water_centre(bottle);
    return body_to_local(bottle->body, at).y;
}

static double read_bottle(const struct bottle *bottle, int quantity)
{
    switch (quantity) {
    case WATER_X:
        return bottle_water_centre(bottle).x;
    case WATER_Y:
        return bottle_water_centre(bottle).y;
    case PHASE:
        return bottle->flight.phase;
    case WATER_FRONT:
        return water_reach(bottle, (vec2){1, 0});
    case WATER_TOP:
        return water_reach(bottle, (vec2){0, 1});
    case WATER_LEVEL:
        return bottle->level;
    case CLASSIC_THETA:
        return bottle->body->now.angle;
    default:
        return droplet_height(bottle, quantity - DROPLET_HEIGHT);
    }
}

static double read_budget(struct reading *reading, int index, int quantity)
{
    const struct bottle *bottle = &reading->world->bottles[index];
    if (quantity < LOST_AIR) {
        struct bottle_parts parts = bottle_parts_of(bottle, totals_of(reading, index));
        const double values[] = {[SHELL_KINETIC] = parts.shell_kinetic,
                                 [WATER_KINETIC] = parts.water_kinetic,
                                 [SHELL_ANGULAR_MOMENTUM] = parts.shell_angular_momentum,
                                 [WATER_ANGULAR_MOMENTUM] = parts.water_angular_momentum};
        return values[quantity];
    }
    if (quantity < TABLE_IMPULSE) {
        struct losses losses = energy_budget_losses(reading->world, index);
        const double values[] = {
            [LOST_AIR] = losses.air, [LOST_TABLE] = losses.table, [LOST_WATER] = losses.water};
        return values[quantity];
    }
    if (quantity == TABLE_IMPULSE) {
        return bottle->budget.table_impulse;
    }
    struct tipping_angles angles = bottle_tipping_angles(bottle);
    return fmin(angles.left, angles.right);
}

double column_read(struct reading *reading, int column)
{
    int quantity = quantity_of(column);
    int body = body_of(column);
    if (quantity < INERTIA) {
        return read_clock(reading, quantity);
    }
    if (quantity < X) {
        return read_total(totals_of(reading, body), quantity);
    }
    if (quantity < WATER_X) {
        return read_body(reading->world, body, quantity);
    }
    if (quantity < SHELL_KINETIC) {
        return read_bottle(&reading->world->bottles[body], quantity);
    }
    return read_budget(reading, body, quantity);
}
