/* Loose balls in the bottle, as in the tennis-ball flip.
 *
 * They stay in the plane of the screen, and are smooth, so they do not spin. Where one overlaps a
 * wall or another ball, a stiff spring and a damper push them apart along the line of centres. */
#include <stdlib.h>

#include "physics/contents/contents.h"
#include "physics/step.h"

enum {
    MAX_WALL_TOUCHES = 8,
    LANES = 16,        /* places in a pile that are tried on each side of the axis */
    SIZES_TRIED = 200, /* each a little smaller than the last */
    SETTLE_STEPS = 20000,
};

struct balls {
    struct mass_points points;
    const struct world_spec *world;
    const struct bottle_spec *bottle;
    const struct vessel *vessel;
    vec2 outline[MAX_VERTICES]; /* of the vessel, anticlockwise */
    int corners;
    double mass;      /* of one */
    double stiffness; /* of each contact, N/m */
    double damping;   /* of a contact with a wall, N s/m */
    struct mass_point ball[];
};

/* A ball against a wall or another ball. */
struct ball_touch {
    vec2 normal; /* towards the ball, in the world frame */
    double overlap;
};

/* A ball touches each side of the outline that it faces, and each corner that juts towards it. */
static int find_wall_touches(const struct balls *balls, const struct body *shell, vec2 position,
                             struct ball_touch touches[MAX_WALL_TOUCHES])
{
    vec2 centre = body_to_local(shell, position);
    double top = centre.y + balls->points.base.radius,
           bottom = centre.y - balls->points.base.radius;
    int count = 0;
    for (int i = 0; i < balls->corners && count < MAX_WALL_TOUCHES; i++) {
        vec2 corner = balls->outline[i];
        vec2 next = balls->outline[i + 1 < balls->corners ? i + 1 : 0];
        if ((corner.y > top && next.y > top) || (corner.y < bottom && next.y < bottom)) {
            continue;
        }
        vec2 side = vec2_sub(next, corner);
        vec2 side_before = vec2_sub(corner, balls->outline[(i > 0 ? i : balls->corners) - 1]);
        vec2 away = vec2_sub(centre, corner);
        double along = vec2_dot(away, side), whole = vec2_dot(side, side);
        if (along >= 0 && along < whole) {
            away = vec2_add_scaled(away, side, -along / whole);
        } else if (along >= 0 || vec2_dot(away, side_before) < 0) {
            continue;
        }
        double squared = vec2_dot(away, away);
        if (squared < square(balls->points.base.radius) && squared > 0) {
            double distance = sqrt(squared);
            vec2 normal = vec2_rotate(vec2_scale(away, 1 / distance), shell->now.rotation);
            touches[count++] = (struct ball_touch){normal, balls->points.base.radius - distance};
        }
    }
    return count;
}

static bool find_ball_touch(const struct balls *balls, int i, int k, struct ball_touch *touch)
{
    vec2 apart = vec2_sub(balls->ball[i].position, balls->ball[k].position);
    double squared = vec2_dot(apart, apart);
    if (squared >= square(2 * balls->points.base.radius) || squared == 0) {
        return false;
    }
    double distance = sqrt(squared);
    *touch = (struct ball_touch){vec2_scale(apart, 1 / distance),
                                 2 * balls->points.base.radius - distance};
    return true;
}

static vec2 touch_force(const struct balls *balls, struct ball_touch touch, vec2 slip,
                        double damping)
{
    double push = balls->stiffness * touch.overlap - damping * vec2_dot(slip, touch.normal);
    return vec2_scale(touch.normal, fmax(0, push));
}

static vec2 force_from_walls(const struct balls *balls, const struct body *shell, int i)
{
    struct ball_touch touches[MAX_WALL_TOUCHES];
    int count = find_wall_touches(balls, shell, balls->ball[i].position, touches);
    vec2 slip = mass_point_slip(&balls->ball[i], shell);
    vec2 force = {0, 0};
    for (int t = 0; t < count; t++) {
        force = vec2_add(force, touch_force(balls, touches[t], slip, balls->damping));
    }
    return force;
}

/* A pair has half the reduced mass, so less damping gives the same bounce. */
static vec2 force_between(const struct balls *balls, int i, int k)
{
    struct ball_touch touch;
    if (!find_ball_touch(balls, i, k, &touch)) {
        return (vec2){0, 0};
    }
    vec2 slip = vec2_sub(balls->ball[i].velocity, balls->ball[k].velocity);
    return touch_force(balls, touch, slip, balls->damping * sqrt(0.5));
}

static double elastic_energy(const struct balls *balls, const struct body *shell)
{
    double energy = 0;
    for (int i = 0; i < balls->points.base.count; i++) {
        struct ball_touch touches[MAX_WALL_TOUCHES];
        int count = find_wall_touches(balls, shell, balls->ball[i].position, touches);
        for (int t = 0; t < count; t++) {
            energy += balls->stiffness * square(touches[t].overlap) / 2;
        }
        for (int k = 0; k < i; k++) {
            if (find_ball_touch(balls, i, k, touches)) {
                energy += balls->stiffness * square(touches[0].overlap) / 2;
            }
        }
    }
    return energy;
}

static const double SHRINK = 0.97;
static const double AUTO_PILE_SHARE = 0.55; /* of the height: the rest is room to move in */

/* Where a ball dropped down the line at `x` meets the `count` balls before it or the wall.
 * INFINITY if it does not fit there. */
static double landing_height(const struct balls *balls, int count, double x)
{
    double radius = balls->points.base.radius;
    double y = radius;
    for (int k = 0; k < count; k++) {
        vec2 other = balls->ball[k].position;
        double rise = square(2 * radius) - square(x - other.x);
        if (rise > 0) {
            y = fmax(y, other.y + sqrt(rise));
        }
    }
    double stride = fmax(radius / 16, balls->vessel->height / 1000);
    while (y + radius <= balls->vessel->height) {
        if (vessel_clearance(balls->vessel, (vec3){x, y, 0}, NULL) >= radius * (1 - 1e-9)) {
            return y;
        }
        y += stride;
    }
    return INFINITY;
}

/* Whether all the balls fit below `ceiling`. */
static bool drop_all(struct balls *balls, double ceiling)
{
    double room = balls->vessel->radius - balls->points.base.radius;
    for (int i = 0; i < balls->points.base.count; i++) {
        vec2 best = {0, INFINITY};
        for (int lane = -LANES; lane <= LANES; lane++) {
            /* A lone ball lies on the axis; more start from a wall, and pack better so. */
            double x = balls->points.base.count == 1 ? 0 : room * lane / LANES;
            double y = landing_height(balls, i, x);
            if (y < best.y) {
                best = (vec2){x, y};
            }
        }
        if (best.y + balls->points.base.radius > ceiling) {
            return false;
        }
        balls->ball[i].position = best;
    }
    return true;
}

/* Chooses the radius if the spec leaves it open, and drops the balls one by one into the upright
 * vessel, each to the lowest place that it finds. Positions are in the vessel's frame. */
static enum status pile(struct balls *balls, struct error *error)
{
    const struct vessel *vessel = balls->vessel;
    double widest = vessel->is_box ? fmin(vessel->radius, vessel->half_depth) : vessel->radius;
    double radius = balls->bottle->balls.radius;
    if (!is_auto(radius)) {
        balls->points.base.radius = radius;
        if (radius <= widest && drop_all(balls, vessel->height)) {
            return STATUS_OK;
        }
        return FAIL(error, STATUS_BAD_INPUT,
                    "balls.count = %d and balls.radius = %g m do not fit in a bottle %g m high and "
                    "%g m wide: lower one, or set balls.radius=auto",
                    balls->points.base.count, radius, vessel->height, 2 * widest);
    }
    balls->points.base.radius = widest;
    for (int size = 0; size < SIZES_TRIED; size++) {
        balls->points.base.radius *= SHRINK;
        if (drop_all(balls, AUTO_PILE_SHARE * vessel->height)) {
            return STATUS_OK;
        }
    }
    return FAIL(error, STATUS_BAD_INPUT, "balls.count = %d finds no room in this bottle's base",
                balls->points.base.count);
}

/* A ball that hits a wall at 5 m/s sinks in by 0.3 of its radius. One the size of a tennis ball
 * then takes 6 ms to rebound. */
static const double DESIGN_SPEED = 5;
static const double DESIGN_SQUEEZE = 0.3;
/* Past this share of its radius, the wall stops it dead. */
static const double DEEPEST_SQUEEZE = 0.6;
static const double MOST_DAMPING_RATIO = 3; /* a restitution of 0.024 */
static const double STEPS_A_RADIAN = 8;     /* of a contact's oscillation, to resolve a bounce */

/* Of a spring and damper that push but never pull: exp(-2 z acos(z) / sqrt(1 - z^2)). */
static double restitution_at(double ratio)
{
    double root = sqrt(fabs(1 - square(ratio)));
    double angle = ratio < 1 ? portable_atan2(root, ratio) : portable_log(ratio + root);
    return portable_exp(-2 * ratio * (root > 0 ? angle / root : 1));
}

static double damping_ratio_for(double restitution)
{
    double low = 0, high = MOST_DAMPING_RATIO;
    for (int halving = 0; halving < 50; halving++) {
        double ratio = (low + high) / 2;
        *(restitution_at(ratio) > restitution ? &low : &high) = ratio;
    }
    return low;
}

static void accelerate(struct contents *contents, struct body *shell, vec2 gravity)
{
    struct balls *balls = (struct balls *)contents;
    for (int i = 0; i < contents->count; i++) {
        struct mass_point *ball = &balls->ball[i];
        ball->acceleration = gravity;
        mass_point_push(ball, balls->mass, shell, force_from_walls(balls, shell, i));
        for (int k = 0; k < i; k++) {
            vec2 change = vec2_scale(force_between(balls, i, k), 1 / balls->mass);
            ball->acceleration = vec2_add(ball->acceleration, change);
            balls->ball[k].acceleration = vec2_sub(balls->ball[k].acceleration, change);
        }
    }
}

/* Lets the pile find its rest in a held, upright shell. The balls keep their speed while they gain
 * it, and are stopped whenever they begin to lose it (kinetic damping). */
static void settle(struct balls *balls, double gravity)
{
    struct body shell = {.now.rotation = {1, 0}};
    double dt = 0.4 * sqrt(balls->mass / balls->stiffness);
    double last_motion = 0;
    balls->damping = 0.2 * sqrt(balls->mass * balls->stiffness);
    for (int step = 0; step < SETTLE_STEPS; step++) {
        accelerate(&balls->points.base, &shell, (vec2){0, -gravity});
        mass_points_move(&balls->points.base, (struct move){MOVE_KICK, dt});
        double motion = 0, unrest = 0;
        for (int i = 0; i < balls->points.base.count; i++) {
            motion += vec2_dot(balls->ball[i].velocity, balls->ball[i].velocity);
            unrest += vec2_length(balls->ball[i].acceleration);
        }
        if (unrest <= 1e-7 * gravity) {
            break;
        }
        for (int i = 0; i < balls->points.base.count && motion < last_motion; i++) {
            balls->ball[i].velocity = (vec2){0, 0};
        }
        last_motion = motion < last_motion ? 0 : motion;
        mass_points_move(&balls->points.base, (struct move){MOVE_DRIFT, dt});
    }
}

static enum status create(const struct contents_setup *setup, struct contents **contents,
                          struct error *error)
{
    const struct balls_spec *spec = &setup->bottle->balls;
    struct balls *balls = calloc(1, sizeof *balls + (size_t)spec->count * sizeof balls->ball[0]);
    if (!balls) {
        return FAIL_MEMORY(error);
    }
    balls->points.at = balls->ball;
    balls->world = setup->world;
    balls->bottle = setup->bottle;
    balls->vessel = setup->vessel;
    balls->corners = vessel_outline(setup->vessel, balls->outline);
    balls->mass =
        unless_auto(spec->mass, setup->bottle->water.density * setup->volume / spec->count);
    balls->points.base = (struct contents){
        .kind = &BALLS_CONTENTS, .count = spec->count, .mass = spec->count * balls->mass};
    enum status status = pile(balls, error);
    if (status != STATUS_OK) {
        free(balls);
        return status;
    }
    double frequency = DESIGN_SPEED / (DESIGN_SQUEEZE * balls->points.base.radius);
    balls->stiffness = balls->mass * square(frequency);
    settle(balls, fabs(setup->world->gravity));
    balls->damping = 2 * damping_ratio_for(spec->restitution) * balls->mass * frequency;
    for (int i = 0; i < spec->count; i++) {
        balls->points.base.rest_centre = vec2_add_scaled(
            balls->points.base.rest_centre, balls->ball[i].position, 1.0 / spec->count);
    }
    *contents = &balls->points.base;
    return STATUS_OK;
}

static void place(struct contents *contents, const struct body *shell)
{
    struct balls *balls = (struct balls *)contents;
    for (int i = 0; i < contents->count; i++) {
        mass_point_place(&balls->ball[i], shell, balls->ball[i].position,
                         balls->bottle->water.nudge);
    }
}

/* The fastest motion is the shell's, rattling between all the balls that a wall can touch. */
static double begin_frame(struct contents *contents, const struct body *shell)
{
    const struct balls *balls = (const struct balls *)contents;
    double height = balls->vessel->height;
    double reach = fmax(shell->anchor.y, height - shell->anchor.y);
    double touches = fmin(contents->count + 1, height / balls->points.base.radius);
    double mobility =
        3 / balls->mass + touches * (shell->inverse_mass + shell->inverse_inertia * square(reach));
    double frequency = sqrt(balls->stiffness * mobility);
    double stable = stable_step(balls->world->integrator, frequency, balls->damping * mobility);
    return fmin(stable, sqrt(balls->mass / balls->stiffness) / STEPS_A_RADIAN);
}

/* The contact forces keep the balls in, unless one is far faster than DESIGN_SPEED. */
static bool confine(struct contents *contents, struct body *shell, double dt)
{
    struct balls *balls = (struct balls *)contents;
    bool knocked = false;
    for (int i = 0; i < contents->count; i++) {
        struct mass_point *ball = &balls->ball[i];
        vec2 centre = body_to_local(shell, ball->position);
        vec3 inward;
        double room = vessel_clearance(balls->vessel, (vec3){centre.x, centre.y, 0}, &inward) -
                      (1 - DEEPEST_SQUEEZE) * contents->radius;
        vec2 normal = vec2_rotate((vec2){inward.x, inward.y}, shell->now.rotation);
        double closing = -vec2_dot(mass_point_slip(ball, shell), normal);
        if (closing > 0 && closing * dt > room) {
            double lever = vec2_cross(vec2_sub(ball->position, shell->now.position), normal);
            double mobility =
                1 / balls->mass + shell->inverse_mass + shell->inverse_inertia * square(lever);
            mass_point_knock(ball, balls->mass, shell, vec2_scale(normal, closing / mobility));
            knocked = body_is_movable(shell);
        }
    }
    return knocked;
}

static void add_totals(const struct contents *contents, const struct body *shell,
                       struct totals *totals)
{
    const struct balls *balls = (const struct balls *)contents;
    for (int i = 0; i < contents->count; i++) {
        mass_point_add_totals(&balls->ball[i], balls->mass, totals);
    }
    totals->elastic += elastic_energy(balls, shell);
}

static void report(const struct contents *contents, const struct body *shell, int index,
                   struct particle_report *report)
{
    const struct balls *balls = (const struct balls *)contents;
    vec2 from_balls = {0, 0};
    for (int k = 0; k < contents->count; k++) {
        from_balls = vec2_add(from_balls, force_between(balls, index, k));
    }
    *report = (struct particle_report){.mass = balls->mass};
    mass_point_report(report, "gravity", vec2_scale(spec_gravity(balls->world), balls->mass));
    mass_point_report(report, "walls", force_from_walls(balls, shell, index));
    mass_point_report(report, "other balls", from_balls);
}

const struct contents_kind BALLS_CONTENTS = {
    .create = create,
    .destroy = mass_points_destroy,
    .place = place,
    .begin_frame = begin_frame,
    .accelerate = accelerate,
    .move = mass_points_move,
    .shift = mass_points_shift,
    .confine = confine,
    .add_totals = add_totals,
    .particle = mass_points_particle,
    .report = report,
    .archive = mass_points_archive,
};
