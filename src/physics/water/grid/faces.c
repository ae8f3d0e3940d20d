/* The faces of the grid, before and after the pressure solve.
 *
 * Markers near the surface or the wall also touch faces outside the liquid, which have no pressure
 * of their own. Such a face follows its neighbours (velocity extrapolation), so it first hands them
 * its mass and momentum. Without that, the water would gain and lose momentum at its edges. */
#include "physics/water/grid/water.h"

/* A face with almost no water on it would make the Poisson equation stiff. */
static const float LIGHTEST_FACE = 0.1F;
/* A thinner film is taken as drops, which do not cover the wall, cells. */
static const float THINNEST_FILM = 0.25F;
/* A face nearer the wall than this is as good as stuck to it, cells. */
static const float NEAREST_FACE = 0.15F;

INLINE float linear_flow_at(const struct grid_water *water, const struct linear_flow *flow,
                            int axis, int index)
{
    if (axis == Z) {
        return 0;
    }
    const struct cell *cell = &water->grid.cells[index];
    float along = (axis == X ? cell->x : cell->y) - 0.5F - water->step.anchor[axis];
    return flow->uniform[axis] + flow->spin * lever_of(water, axis, index) + flow->swell * along;
}

/* Lists the liquid's faces: those between two liquid cells, or between one and the air if markers
 * are near. Leaves the other faces that have mass in `spare`, and returns their number. */
INLINE int list_faces(struct grid_water *water, int axis)
{
    struct faces *faces = &water->faces[axis];
    const struct opening *openings = water->grid.openings[axis];
    const int *row_of = water->row_of, stride = water->grid.stride[axis];
    int liquid = 0, other = 0;
    for (int n = 0; n < water->near_count; n++) {
        int index = water->near[n];
        int low = index - stride;
        bool has_markers = water->volumes[index] + water->volumes[low] > 0;
        bool is_liquid = (openings[index].share > 0) &
                         ((row_of[index] > 0) + (row_of[low] > 0) + has_markers >= 2);
        bool is_mirror = axis == Z && index % water->grid.stride[X] == 0;
        faces->layer[index] = is_liquid;
        faces->list[liquid] = faces->spare[other] = index;
        liquid += is_liquid;
        other += !is_liquid & !is_mirror & (faces->deposits[index].mass > 0);
    }
    faces->end[0] = liquid;
    return other;
}

INLINE int count_neighbours_in(const struct grid *grid, const struct faces *faces, int index,
                               int layer)
{
    int count = 0;
    UNROLL for (int side = 0; side < SIDES; side++)
    {
        count += faces->layer[grid_neighbour(grid, index, side)] == layer;
    }
    return count;
}

static void list_outer_layers(const struct grid *grid, struct faces *faces, int waiting)
{
    int listed = faces->end[0];
    for (int layer = 1; layer <= OUTER_LAYERS; layer++) {
        int left = 0;
        for (int n = 0; n < waiting; n++) {
            int index = faces->spare[n];
            bool joins = count_neighbours_in(grid, faces, index, layer) > 0;
            faces->list[listed] = faces->spare[left] = index;
            listed += joins;
            left += !joins;
        }
        for (int n = faces->end[layer - 1]; n < listed; n++) {
            faces->layer[faces->list[n]] = (unsigned char)(layer + 1);
        }
        faces->end[layer] = listed;
        waiting = left;
    }
    memcpy(faces->list + listed, faces->spare, (size_t)waiting * sizeof *faces->list);
    faces->end[OUTER_LAYERS + 1] = listed + waiting;
}

/* From here on, velocities are relative to the bottle. */
INLINE void subtract_wall(struct grid_water *water, int axis)
{
    struct faces *faces = &water->faces[axis];
    const struct linear_flow wall = water->step.wall;
    for (int n = 0; axis != Z && n < faces->end[OUTER_LAYERS + 1]; n++) {
        int index = faces->list[n];
        struct deposit *deposit = &faces->deposits[index];
        deposit->momentum -= deposit->mass * linear_flow_at(water, &wall, axis, index);
    }
}

static void gather_outer_layers(const struct grid *grid, struct faces *faces)
{
    for (int layer = OUTER_LAYERS; layer > 0; layer--) {
        for (int n = faces->end[layer - 1]; n < faces->end[layer]; n++) {
            int index = faces->list[n];
            float share = 1 / (float)count_neighbours_in(grid, faces, index, layer);
            struct deposit part = faces->deposits[index];
            UNROLL for (int side = 0; side < SIDES; side++)
            {
                int inner = grid_neighbour(grid, index, side);
                float taken = share * (float)(faces->layer[inner] == layer);
                faces->deposits[inner].mass += taken * part.mass;
                faces->deposits[inner].momentum += taken * part.momentum;
            }
        }
    }
}

/* The drag of the wall in one step, for each unit of relative velocity. */
struct wall_drag {
    float resolved, thin;
};

/* A syrup's boundary layer is thicker than a cell, and its stress is nu w / distance. Water's is
 * far thinner, and its stress is that of Stokes' oscillating layer, sqrt(nu omega / 2) w, at the
 * pace of slosh in this vessel, omega = sqrt(g / R). */
static struct wall_drag wall_drag_of(const struct grid_water *water)
{
    double h = water->grid.spacing, nu = water->viscosity, dt = water->step.dt;
    double omega = sqrt(EARTH_GRAVITY / water->grid.vessel->radius);
    return (struct wall_drag){(float)(nu * dt / square(h)),
                              (float)(fmax(0, sqrt(nu * omega / 2) - nu / h) * dt / h)};
}

/* Backward Euler, so that any drag is stable. The markers already pass a stress of nu w distance
 * to the face beyond the wall, and that is taken off. */
INLINE float share_kept(struct wall_drag drag, float clearance, float mass)
{
    float distance = clearance > 0 ? clearance : 0;
    float resolved =
        drag.resolved * (1 / (distance > NEAREST_FACE ? distance : NEAREST_FACE) - distance);
    float thin = distance > 0 ? drag.thin : 0;
    mass = mass > THINNEST_FILM ? mass : THINNEST_FILM;
    return mass / (mass + (resolved > thin ? resolved : thin));
}

/* A face of mass m and opening A gains the velocity A dp / m (Batty, Bertails and Bridson, 2007).
 * At the surface m is the markers' mass, which tells how far the water reaches. Below it m = A,
 * because the markers' uneven spacing is no real change of density, and would stir still water. */
INLINE void set_equations(struct grid_water *water, int axis, int from, int to, bool is_liquid)
{
    struct faces *faces = &water->faces[axis];
    const struct wall_drag drag = wall_drag_of(water);
    const int *row_of = water->row_of, stride = water->grid.stride[axis];
    for (int n = from; n < to; n++) {
        int index = faces->list[n];
        struct opening opening = water->grid.openings[axis][index];
        struct deposit deposit = faces->deposits[index];
        struct face *face = &faces->at[index];
        face->velocity = deposit.momentum / (deposit.mass + 1e-30F);
        bool is_deep = is_liquid && row_of[index] != 0 && row_of[index - stride] != 0;
        float lightest = LIGHTEST_FACE * opening.share;
        float mass = is_deep ? opening.share : (deposit.mass > lightest ? deposit.mass : lightest);
        face->keep = opening.clearance < 1 ? share_kept(drag, opening.clearance, mass) : 1;
        face->give = is_liquid ? face->keep * opening.share / mass : 0;
    }
}

INLINE void prepare(struct grid_water *water, int axis)
{
    struct faces *faces = &water->faces[axis];
    list_outer_layers(&water->grid, faces, list_faces(water, axis));
    subtract_wall(water, axis);
    gather_outer_layers(&water->grid, faces);
    set_equations(water, axis, 0, faces->end[0], true);
    set_equations(water, axis, faces->end[OUTER_LAYERS], faces->end[OUTER_LAYERS + 1], false);
}

void faces_prepare(struct grid_water *water, int axis)
{
    axis == X ? prepare(water, X) : (axis == Y ? prepare(water, Y) : prepare(water, Z));
}

INLINE struct flow flow_before(const struct grid_water *water, int axis, int index, float velocity)
{
    float4 lanes = lanes_before(velocity, axis, lever_of(water, axis, index));
    return (struct flow){lanes_dot(lanes, water->step.end_lanes),
                         lanes_dot(lanes, water->step.mean_lanes)};
}

INLINE void apply_pressure(struct grid_water *water, int axis, int from, int to)
{
    struct faces *faces = &water->faces[axis];
    const int *row_of = water->row_of, stride = water->grid.stride[axis];
    const float memory = water->step.memory;
    for (int n = from; n < to; n++) {
        int index = faces->list[n];
        struct face face = faces->at[index];
        struct flow before = flow_before(water, axis, index, face.velocity);
        struct flow high = water->potentials[row_of[index]];
        struct flow low = water->potentials[row_of[index - stride]];
        faces->flows[index] = (struct flow){
            (face.keep - memory) * before.velocity - face.give * (high.velocity - low.velocity),
            face.keep * before.travel - face.give * (high.travel - low.travel)};
    }
}

static void extrapolate(const struct grid *grid, struct faces *faces)
{
    for (int layer = 1; layer <= OUTER_LAYERS; layer++) {
        for (int n = faces->end[layer - 1]; n < faces->end[layer]; n++) {
            int index = faces->list[n];
            struct flow sum = {0};
            float count = 0;
            UNROLL for (int side = 0; side < SIDES; side++)
            {
                int inner = grid_neighbour(grid, index, side);
                float taken = (float)(faces->layer[inner] == layer);
                sum.velocity += taken * faces->flows[inner].velocity;
                sum.travel += taken * faces->flows[inner].travel;
                count += taken;
            }
            faces->flows[index] = (struct flow){sum.velocity / count, sum.travel / count};
        }
    }
}

INLINE void finish(struct grid_water *water, int axis)
{
    struct faces *faces = &water->faces[axis];
    apply_pressure(water, axis, 0, faces->end[0]);
    apply_pressure(water, axis, faces->end[OUTER_LAYERS], faces->end[OUTER_LAYERS + 1]);
    extrapolate(&water->grid, faces);
    const struct linear_flow frame = water->step.frame;
    for (int n = 0; axis != Z && n < faces->end[OUTER_LAYERS + 1]; n++) {
        int index = faces->list[n];
        faces->flows[index].velocity += linear_flow_at(water, &frame, axis, index);
    }
}

void faces_finish(struct grid_water *water, int axis)
{
    axis == X ? finish(water, X) : (axis == Y ? finish(water, Y) : finish(water, Z));
}
