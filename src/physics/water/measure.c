/* What the rest of the engine may ask of the water. */
#include "physics/water/water.h"

struct totals marker_totals(const struct water *water, vec2 anchor, struct rotation axes)
{
    /* Means over the markers, about the anchor, with the rigid rotation added. What drops have just
     * lost to the wall is still theirs, with the work that it will do, until the next step hands it
     * to the shell. */
    const struct marker_sums *mean = &water->sums;
    double h = water->grid.spacing, spin = water->spin, mass = water->contents.mass;
    vec2 place = vec2_scale(mean->place, h);
    vec2 velocity = vec2_add_scaled(mean->velocity, vec2_perp(place), spin);
    double spread = mean->spread * square(h),
           angular_momentum = mean->angular_momentum * h + spin * spread;
    double speed = mean->speed + 2 * spin * mean->angular_momentum * h + square(spin) * spread;
    vec2 carrier = vec2_unrotate(water->carrier.velocity, axes);
    double kinetic = vec2_dot(carrier, vec2_add_scaled(velocity, carrier, 0.5)) + speed / 2;
    kinetic += vec2_dot(mean->on_wall.linear, carrier) +
               mean->on_wall.angular * (water->last_wall.spin + spin * h);
    velocity = vec2_add(velocity, mean->on_wall.linear);
    angular_momentum += mean->on_wall.angular * h;

    vec2 absolute = vec2_add(water->carrier.velocity, vec2_rotate(velocity, axes));
    return (struct totals){
        .mass = mass,
        .centre = vec2_add(anchor, vec2_rotate(place, axes)),
        .momentum = vec2_scale(absolute, mass),
        .inertia = mass * (spread - vec2_dot(place, place)),
        .angular_momentum = mass * (angular_momentum - vec2_cross(place, velocity)),
        .kinetic = mass * fmax(kinetic, 0),
    };
}

void water_add_totals(const struct contents *contents, const struct body *shell,
                      struct totals *totals)
{
    struct totals water =
        marker_totals((const struct water *)contents, shell->now.position, shell->now.rotation);
    totals_add(totals, &water);
}

static vec3 lane_of(const float8 vectors[AXES], int slot)
{
    int lane = slot % WIDTH;
    return (vec3){vectors[X][lane], vectors[Y][lane], vectors[Z][lane]};
}

/* The droplets on show are the first markers. Every second one is shown as its mirror image. */
struct particle water_particle(const struct contents *contents, const struct body *shell, int index)
{
    const struct water *water = (const struct water *)contents;
    int slot = water->slots[index];
    const struct bundle *bundle = &water->bundles[slot / WIDTH];
    vec3 local = grid_to_vessel(&water->grid, lane_of(bundle->position, slot));
    vec3 own = lane_of(bundle->velocity, slot);
    vec2 at = body_to_world(shell, (vec2){local.x, local.y});
    vec2 velocity =
        vec2_add(water->carrier.velocity, vec2_rotate((vec2){own.x, own.y}, shell->now.rotation));
    velocity = vec2_add_scaled(velocity, vec2_perp(vec2_sub(at, shell->now.position)), water->spin);
    double side = index % 2 ? -1 : 1;
    return (struct particle){{at.x, at.y, side * local.z}, {velocity.x, velocity.y, side * own.z}};
}

/* Pa, above the air's. */
static double pressure_in(const struct water *water, int index)
{
    return water->was_liquid[index] ? lanes_dot(water->pressures[index], water->pressure_lanes) : 0;
}

/* Along one axis, in Pa a cell: the mean over those of the cell's two faces that lie in liquid. */
static double pressure_slope(const struct water *water, int index, int axis)
{
    int stride = water->grid.stride[axis];
    double sum = 0, faces = 0;
    for (int high = index; high <= index + stride; high += stride) {
        if (water->was_liquid[high] && water->was_liquid[high - stride]) {
            sum += pressure_in(water, high) - pressure_in(water, high - stride);
            faces++;
        }
    }
    return sum / fmax(faces, 1);
}

void water_report(const struct contents *contents, const struct body *shell, int index,
                  struct particle_report *report)
{
    const struct water *water = (const struct water *)contents;
    const int *stride = water->grid.stride;
    int slot = water->slots[index];
    vec3 at = lane_of(water->bundles[slot / WIDTH].position, slot);
    int cell = (int)at.x * stride[X] + (int)at.y * stride[Y] + (int)at.z;
    vec3 slope = {pressure_slope(water, cell, X), pressure_slope(water, cell, Y),
                  pressure_slope(water, cell, Z)};
    double mass = contents->mass / contents->count, density = water->setup.bottle->water.density;
    *report = (struct particle_report){
        .mass = mass,
        .density = density,
        .pressure = pressure_in(water, cell) + slope.x * (at.x - floor(at.x) - 0.5) +
                    slope.y * (at.y - floor(at.y) - 0.5) + slope.z * (at.z - floor(at.z) - 0.5),
    };
    vec2 weight = vec2_scale(water->carrier.acceleration, mass);
    double scale = -mass / density / water->grid.spacing;
    vec2 push = vec2_rotate((vec2){scale * slope.x, scale * slope.y}, shell->now.rotation);
    force_report_add(&report->forces, "gravity", (vec3){weight.x, weight.y, 0}, 0);
    force_report_add(&report->forces, "pressure",
                     (vec3){push.x, push.y, (index % 2 ? -scale : scale) * slope.z}, 0);
}
