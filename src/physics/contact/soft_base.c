/* Each end of the bottle is a ring of springs, which share the stiffness k (a Winkler foundation).
 * A spring at the depth d pushes with its share of
 *
 *     k d                   while it is squeezed,
 *     k d (1 - c u / u0)    while it comes back at the speed u, but it never pulls.
 *
 * u0 is the speed of its blow. This is the damping of Hunt and Crossley (1975), on the way out
 * only: so k is what scales measure, and the rebound is the same share of any speed, for any mass.
 *
 * A blow is over in a few of the water's steps. But within a step the water is only an added mass,
 * so the shell alone takes many short substeps. */
#include "physics/contact/soft_base.h"

#include "physics/contact/constraint.h"
#include "physics/world.h"

/* cos(j pi / 8): the other half of the ring is the mirror image. */
static const double MERIDIAN_COS[MERIDIANS] = {
    1, 0.92387953251128674,  0.70710678118654752,  0.38268343236508977,
    0, -0.38268343236508977, -0.70710678118654752, -0.92387953251128674,
    -1};

static const double LEAST_RESTITUTION = 0.02;
static const double SLOWEST_BLOW = 0.05;     /* m/s: a slower one is damped more */
static const double STILL = 0.002;           /* m/s */
static const double RADIANS_A_SUBSTEP = 0.1; /* of the fastest oscillation */
/* Like any solid, it has some dry friction inside: at rest, its load may change by this share. */
static const double HOLDING_SHARE = 0.2;

/* The shell as the table sees it. */
struct stance {
    double height; /* of the anchor */
    vec2 up;       /* the table's normal, in the bottle's frame */
};

/* The springs that touch. */
struct footprint {
    int count;
    struct base_spring {
        int index;
        double depth, force; /* m; N, while it is squeezed */
        double lever;        /* along the table, from the anchor */
    } springs[BASE_SPRINGS];
    double force, moment, energy;
};

static vec2 table_normal(const struct world *world)
{
    return vec2_rotate((vec2){0, 1}, world->table->now.rotation);
}

static struct stance stance_of(const struct world *world, const struct motion *motion)
{
    vec2 normal = table_normal(world);
    return (struct stance){vec2_dot(vec2_sub(motion->position, world->table->now.position), normal),
                           vec2_unrotate(normal, motion->rotation)};
}

static double depth_of(const struct body *shell, struct stance stance, vec2 point)
{
    return vec2_dot(vec2_sub(shell->anchor, point), stance.up) - stance.height;
}

static double greatest_depth(const struct body *shell, struct stance stance)
{
    return depth_of(shell, stance, shape_support(&shell->shape, vec2_scale(stance.up, -1)));
}

/* A meridian's spring is at its deepest point, so the law does not depend on how many points
 * describe the outline. A box has only its left and right edges. */
static void add_ring(struct footprint *print, const struct bottle *bottle, struct stance stance,
                     int end)
{
    const struct body *shell = bottle->body;
    const int last = MERIDIANS - 1, stride = bottle->vessel.is_box ? last : 1;
    for (int j = 0; j <= last; j += stride) {
        vec2 deepest = {0, 0};
        double depth = 0;
        for (int i = 0; i < shell->shape.count; i++) {
            vec2 corner = shell->shape.vertices[i];
            vec2 point = {corner.x * MERIDIAN_COS[j], corner.y};
            if (corner.x >= 0 && (2 * corner.y > bottle->vessel.height) == end &&
                depth_of(shell, stance, point) > depth) {
                deepest = point;
                depth = depth_of(shell, stance, point);
            }
        }
        if (depth > 0) {
            double share = (j % last == 0 ? 0.5 : 1.0) * stride / last;
            struct base_spring spring = {end * MERIDIANS + j, depth,
                                         share * bottle->base.stiffness * depth,
                                         vec2_cross(vec2_sub(deepest, shell->anchor), stance.up)};
            print->springs[print->count++] = spring;
            print->force += spring.force;
            print->moment += spring.force * spring.lever;
            print->energy += spring.force * depth / 2;
        }
    }
}

static void find_footprint(struct footprint *print, const struct bottle *bottle,
                           struct stance stance)
{
    print->count = 0;
    print->force = print->moment = print->energy = 0;
    for (int end = 0; end < 2; end++) {
        /* No point of this half lies deeper than its corners would if it were a cylinder. */
        double x = copysign(bottle->vessel.radius, -stance.up.x);
        double y = bottle->vessel.height * (end + (stance.up.y < 0)) / 2;
        if (depth_of(bottle->body, stance, (vec2){x, y}) > 0) {
            add_ring(print, bottle, stance, end);
        }
    }
}

static double compliance_of(double stiffness)
{
    return stiffness > 0 ? 1 / stiffness : 0;
}

/* On the way out, m u du / (1 - c u / u0) = -k d dd. It ends at u = e u0 if
 * c^2 / 2 = -e c - ln(1 - e c). */
static double damping_for(double restitution)
{
    double e = fmax(restitution, LEAST_RESTITUTION), low = 0, high = e < 1 ? 1 / e : 0;
    for (int halving = 0; halving < 40; halving++) {
        double c = (low + high) / 2;
        *(c * c / 2 + e * c + portable_log(1 - e * c) > 0 ? &low : &high) = c;
    }
    return low;
}

void soft_base_retune(const struct world *world, struct bottle *bottle)
{
    const struct table_spec *table = &world->spec.table;
    double compliance = compliance_of(bottle->spec->stiffness) + compliance_of(table->stiffness);
    bottle->base.stiffness = world->table && compliance > 0 ? 1 / compliance : INFINITY;
    bottle->base.damping = damping_for(table->surface.restitution);
}

/* Joints and lasting contacts are solved together with a rigid table, or they would creep. */
static bool gives(const struct bottle *bottle)
{
    const struct body *shell = bottle->body;
    return isfinite(bottle->base.stiffness) && shell->inverse_mass > 0 && !shell->hinged &&
           !shell->was_propped;
}

void soft_base_settle(const struct world *world, struct bottle *bottle)
{
    struct body *shell = bottle->body;
    soft_base_retune(world, bottle);
    if (!gives(bottle)) {
        return;
    }
    vec2 normal = table_normal(world);
    struct stance stance = stance_of(world, &shell->now);
    double gap = -greatest_depth(shell, stance);
    double mass = shell->mass + (bottle->contents ? bottle->contents->mass : 0);
    double weight = -mass * vec2_dot(spec_gravity(&world->spec), normal);
    if (gap > TOUCH || weight <= 0 || vec2_dot(shell->now.velocity, normal) > 0) {
        return;
    }
    double low = gap, high = gap + 2 * soft_base_sag(bottle, weight);
    for (int halving = 0; halving < 50; halving++) {
        double sink = (low + high) / 2;
        struct footprint print;
        find_footprint(&print, bottle, (struct stance){stance.height - sink, stance.up});
        *(print.force < weight ? &low : &high) = sink;
    }
    shell->now.position = vec2_add_scaled(shell->now.position, normal, -high);
}

/* The shell's way through a step. */
struct passage {
    vec2 normal, tangent; /* the table's */
    double belt;          /* its speed, m/s */
    struct stance stance;
    struct twist travel, velocity;
    struct twist impulse; /* from the table, so far */
    bool slides;
};

static double twist_product(struct twist a, struct twist b)
{
    return vec2_dot(a.linear, b.linear) + a.angular * b.angular;
}

/* A unit of friction, which acts in the table's surface. */
static struct twist friction_row(const struct passage *passage)
{
    return (struct twist){passage->tangent, passage->stance.height};
}

/* Whether the springs and friction can keep it still through the step. If so, they do. */
static bool holds_still(const struct world *world, const struct bottle *bottle,
                        const struct footprint *print, struct passage *passage)
{
    const struct body *shell = bottle->body;
    double dt = world->clock.dt;
    struct twist belt = {vec2_scale(passage->tangent, passage->belt), 0};
    struct twist motion = twist_add_scaled(twist_of(&shell->before), belt, -1);
    if (vec2_length(motion.linear) + fabs(motion.angular) * bottle->vessel.radius > STILL) {
        return false;
    }
    struct twist change = twist_add_scaled(belt, twist_of(&shell->now), -1);
    struct mobility mobility = shell->mobility;
    double needed[FREEDOMS] = {change.linear.x, change.linear.y, change.angular};
    linear_solve(FREEDOMS, &mobility.at[0][0], needed);
    struct twist impulse = {{needed[ALONG_X], needed[ALONG_Y]}, needed[ABOUT_Z]};

    double push = vec2_dot(impulse.linear, passage->normal) / dt;
    double grip = vec2_dot(impulse.linear, passage->tangent) / dt;
    double middle = print->moment / print->force, spread = 0;
    for (int i = 0; i < print->count; i++) {
        spread += print->springs[i].force * fabs(print->springs[i].lever - middle);
    }
    double moment = impulse.angular / dt - grip * passage->stance.height - push * middle;
    const struct surface *surface = &world->table->surface;
    double friction = passage->slides ? surface->kinetic_friction : surface->friction;
    if (!(fabs(push - print->force) <= HOLDING_SHARE * print->force &&
          fabs(moment) <= HOLDING_SHARE * spread && fabs(grip) <= friction * push)) {
        return false;
    }
    passage->impulse = impulse;
    passage->velocity = belt;
    passage->travel = twist_scale(belt, dt);
    return true;
}

static void drift(struct passage *passage, double time)
{
    double turn = passage->velocity.angular * time, half = turn / 2;
    passage->travel = twist_add_scaled(passage->travel, passage->velocity, time);
    passage->stance.height += vec2_dot(passage->velocity.linear, passage->normal) * time;
    /* Cayley's rotation needs no sine, and is exact to the second order. */
    double scale = 1 / (1 + half * half);
    passage->stance.up =
        vec2_unrotate(passage->stance.up, (struct rotation){2 * scale - 1, turn * scale});
}

/* Gives the shell the springs' impulse for a substep of `h`, then friction's. Returns their work.
 */
static double kick(const struct world *world, const struct bottle *bottle, struct soft_base *base,
                   struct passage *passage, struct twist gain, double h)
{
    const struct mobility *mobility = &bottle->body->mobility;
    struct footprint print;
    find_footprint(&print, bottle, passage->stance);
    struct twist before = passage->velocity;
    double rising = vec2_dot(before.linear, passage->normal), push = 0, moment = 0;
    double blow_speed[BASE_SPRINGS] = {0};
    for (const struct base_spring *s = print.springs; s < print.springs + print.count; s++) {
        double u = rising + before.angular * s->lever;
        double u0 = blow_speed[s->index] =
            greater(greater(base->blow_speed[s->index], -u), SLOWEST_BLOW);
        double force = s->force * clamp(1 - base->damping * u / u0, 0, 1);
        push += force * h;
        moment += force * h * s->lever;
    }
    memcpy(base->blow_speed, blow_speed, sizeof blow_speed);
    struct twist impulse = {vec2_scale(passage->normal, push), moment};
    struct twist after =
        twist_add_scaled(twist_add_scaled(before, gain, 1), mobility_times(mobility, impulse), 1);

    struct twist row = friction_row(passage), response = mobility_times(mobility, row);
    const struct surface *surface = &world->table->surface;
    double limit = push * (passage->slides ? surface->kinetic_friction : surface->friction);
    double stopping = (passage->belt - twist_product(row, after)) / twist_product(row, response);
    double grip = clamp(stopping, -limit, limit);
    passage->slides = grip != stopping;
    passage->velocity = twist_add_scaled(after, response, grip);
    impulse = twist_add_scaled(impulse, row, grip);
    passage->impulse = twist_add_scaled(passage->impulse, impulse, 1);
    return twist_product(impulse, twist_add_scaled(before, passage->velocity, 1)) / 2;
}

/* An integrator gives some of a step's change of velocity at its start: semi-implicit Euler gives
 * all. What the table was carrying must not come as a blow, so that part is spread over the step.
 */
static struct twist gain_at_start(const struct bottle *bottle, double dt)
{
    const struct body *shell = bottle->body;
    struct twist ends = twist_add_scaled(twist_of(&shell->before), twist_of(&shell->now), 1);
    struct twist early = twist_add_scaled(twist_scale(body_mean_velocity(shell, dt), 2), ends, -1);
    struct twist carried = twist_scale(bottle->base.force, dt);
    struct twist response = mobility_times(&shell->mobility, carried);
    double size = twist_product(carried, response);
    double share = size > 0 ? clamp(-twist_product(carried, early) / size, -1, 1) : 0;
    return twist_add_scaled(early, response, share);
}

static int substep_count(const struct bottle *bottle, vec2 normal, double dt)
{
    const struct mobility *mobility = &bottle->body->mobility;
    double heave = vec2_dot(mobility_times(mobility, (struct twist){normal, 0}).linear, normal);
    double roll = mobility->at[ABOUT_Z][ABOUT_Z] * square(bottle->vessel.radius);
    double frequency = sqrt(bottle->base.stiffness * (heave + roll));
    /* A strong damper acts faster than the spring. */
    return (int)ceil(dt * frequency * greater(1 / RADIANS_A_SUBSTEP, 1.5 * bottle->base.damping));
}

/* By leapfrog. Returns the table's work. */
static double take_substeps(const struct world *world, const struct bottle *bottle,
                            struct soft_base *base, struct passage *passage)
{
    const struct body *shell = bottle->body;
    double dt = world->clock.dt, work = 0;
    int count = substep_count(bottle, passage->normal, dt);
    passage->velocity = twist_add_scaled(twist_of(&shell->before), gain_at_start(bottle, dt), 1);
    struct twist gain = twist_add_scaled(twist_of(&shell->now), passage->velocity, -1);
    gain = twist_scale(gain, 1.0 / count);
    drift(passage, dt / count / 2);
    for (int i = 1; i <= count; i++) {
        work += kick(world, bottle, base, passage, gain, dt / count);
        drift(passage, i < count ? dt / count : dt / count / 2);
    }
    return work;
}

struct soft_base soft_base_press(const struct world *world, const struct bottle *bottle)
{
    struct body *shell = bottle->body;
    shell->is_soft = gives(bottle);
    if (!shell->is_soft || (greatest_depth(shell, stance_of(world, &shell->before)) <= 0 &&
                            greatest_depth(shell, stance_of(world, &shell->now)) <= 0)) {
        return (struct soft_base){.stiffness = bottle->base.stiffness,
                                  .damping = bottle->base.damping};
    }
    struct soft_base base = bottle->base;
    vec2 normal = table_normal(world);
    struct passage passage = {normal,
                              {normal.y, -normal.x},
                              world->spec.table.speed,
                              .stance = stance_of(world, &shell->before)};
    double slip = twist_product(friction_row(&passage), twist_of(&shell->before)) - passage.belt;
    passage.slides = fabs(slip) > STILL / 4;
    struct footprint print;
    find_footprint(&print, bottle, passage.stance);
    if (print.count > 0 && holds_still(world, bottle, &print, &passage)) {
        struct twist sum = twist_add_scaled(twist_of(&shell->before), passage.velocity, 1);
        base.work = twist_product(passage.impulse, sum) / 2;
    } else {
        base.work = take_substeps(world, bottle, &base, &passage);
    }

    shell->now.position = vec2_add(shell->before.position, passage.travel.linear);
    body_set_angle(shell, shell->before.angle + passage.travel.angular);
    shell->now.velocity = passage.velocity.linear;
    shell->now.spin = passage.velocity.angular;
    base.force = twist_scale(passage.impulse, 1 / world->clock.dt);
    base.work += soft_base_energy(world, bottle) - print.energy;
    return base;
}

void soft_base_accept(const struct world *world, struct bottle *bottle, struct soft_base base)
{
    bottle->base = base;
    if (base.work != 0 || base.force.linear.y != 0) {
        vec2 impulse = vec2_scale(base.force.linear, world->clock.dt);
        bottle->body->contact_impulse = impulse;
        bottle->body->touching = true;
        bottle->budget.work[WORK_BY_TABLE] += base.work;
        bottle->budget.table_impulse += vec2_dot(impulse, table_normal(world));
    }
}

double soft_base_energy(const struct world *world, const struct bottle *bottle)
{
    if (!gives(bottle)) {
        return 0;
    }
    struct footprint print;
    find_footprint(&print, bottle, stance_of(world, &bottle->body->now));
    return print.energy;
}

/* At worst, the outermost spring carries it all. */
double soft_base_sag(const struct bottle *bottle, double weight)
{
    return weight / 2 / (bottle->base.stiffness / (2 * (MERIDIANS - 1)));
}
