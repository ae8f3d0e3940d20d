#include "physics/contact/path.h"

void path_begin(struct path *path, double dt)
{
    const struct body *body = path->body;
    struct twist gain = twist_add_scaled(twist_of(&body->now), twist_of(&body->before), -1);
    path->reach =
        vec2_length(body->anchor) + (body->shape.kind == SHAPE_POLYGON ? body->shape.radius : 0);
    bool is_belt = body->shape.kind == SHAPE_GROUND; /* it runs without going anywhere */
    struct twist mean = is_belt ? twist_of(&body->now) : body_mean_velocity(body, dt);
    path->velocity = twist_add_scaled(mean, gain, 0.5);
    path->acceleration = twist_scale(gain, 1 / dt);
    path->unrest = path_outline_speed(path, gain);
    path->halted = false;
}

static struct instant instant_of(const struct path *path, vec2 position, struct rotation rotation,
                                 struct twist velocity, double left)
{
    const struct body *body = path->body;
    vec2 gone_back = vec2_add_scaled(body->now.position, body->now.velocity, -left);
    return (struct instant){
        .body = body,
        .pose = {vec2_sub(position, vec2_rotate(body->anchor, rotation)), rotation},
        .position = position,
        .velocity = velocity,
        .lag = vec2_sub(gone_back, position),
    };
}

struct instant path_start(const struct path *path, double dt)
{
    const struct body *body = path->body;
    struct twist mean = twist_add_scaled(path->velocity, path->acceleration, -dt / 2);
    return instant_of(path, body->before.position, body->before.rotation, mean, dt);
}

static struct twist travel_left(const struct path *path, double left)
{
    return twist_scale(twist_add_scaled(path->velocity, path->acceleration, -left / 2), left);
}

/* A step seldom turns a body far, and then a short series is exact to rounding. */
static struct rotation rotation_near(const struct motion *known, double angle)
{
    double x = angle - known->angle;
    double x2 = x * x;
    if (fabs(x) > 0.04) {
        return rotation_of(angle);
    }
    struct rotation turn = {1 - x2 * (1.0 / 2 - x2 * (1.0 / 24 - x2 * (1.0 / 720))),
                            x - x * x2 * (1.0 / 6 - x2 * (1.0 / 120 - x2 * (1.0 / 5040)))};
    vec2 axis = vec2_rotate((vec2){known->rotation.cos, known->rotation.sin}, turn);
    return (struct rotation){axis.x, axis.y};
}

struct instant path_at(const struct path *path, double left)
{
    const struct body *body = path->body;
    struct twist travel = travel_left(path, left);
    struct rotation rotation = path->reach > 0
                                   ? rotation_near(&body->before, body->now.angle - travel.angular)
                                   : body->now.rotation;
    return instant_of(path, vec2_sub(body->now.position, travel.linear), rotation,
                      twist_add_scaled(path->velocity, path->acceleration, -left), left);
}

void path_finish(struct path *path)
{
    if (path->turned) {
        body_set_angle(path->body, path->body->now.angle);
        path->turned = false;
    }
}

struct instant path_end(const struct path *path)
{
    const struct body *body = path->body;
    struct rotation rotation = path->turned && path->reach > 0
                                   ? rotation_near(&body->before, body->now.angle)
                                   : body->now.rotation;
    return instant_of(path, body->now.position, rotation, twist_of(&body->now), 0);
}

void path_shift(struct path *path, struct twist displacement)
{
    struct motion *now = &path->body->now;
    now->position = vec2_add(now->position, displacement.linear);
    now->angle += displacement.angular;
    path->turned |= displacement.angular != 0;
}

void path_deflect(struct path *path, struct twist change, double left)
{
    struct motion *now = &path->body->now;
    now->velocity = vec2_add(now->velocity, change.linear);
    now->spin += change.angular;
    path->velocity = twist_add_scaled(path->velocity, change, 1);
    path_shift(path, twist_scale(change, left));
}

void path_halt(struct path *path, double left)
{
    if (body_is_movable(path->body)) {
        path_shift(path, twist_scale(travel_left(path, left), -1));
        path->velocity = path->acceleration = (struct twist){{0, 0}, 0};
        path->halted = true;
    }
}

static struct bounds shape_bounds(const struct shape *shape, struct pose pose)
{
    if (shape->kind == SHAPE_CIRCLE) {
        vec2 corner = {shape->radius, shape->radius};
        return (struct bounds){vec2_sub(pose.origin, corner), vec2_add(pose.origin, corner)};
    }
    struct bounds bounds = EMPTY_BOUNDS;
    for (int i = 0; i < shape->count; i++) {
        vec2 at = pose_to_world(pose, shape->vertices[i]);
        bounds.low = (vec2){lesser(bounds.low.x, at.x), lesser(bounds.low.y, at.y)};
        bounds.high = (vec2){greater(bounds.high.x, at.x), greater(bounds.high.y, at.y)};
    }
    return bounds;
}

struct bounds path_bounds(const struct path *path, double left)
{
    struct bounds end = shape_bounds(&path->body->shape, path_end(path).pose);
    struct twist travel = travel_left(path, left);
    double bulge = path_outline_speed(path, path->acceleration) * left * left / 8;
    double margin = TOUCH + bulge + lesser(fabs(travel.angular), 2) * path->reach;
    return (struct bounds){
        {end.low.x - greater(travel.linear.x, 0) - margin,
         end.low.y - greater(travel.linear.y, 0) - margin},
        {end.high.x - lesser(travel.linear.x, 0) + margin,
         end.high.y - lesser(travel.linear.y, 0) + margin},
    };
}

double paths_travel(const struct path *a, const struct path *b)
{
    const struct body *one = a->body;
    const struct body *other = b->body;
    vec2 shift = vec2_sub(vec2_sub(one->now.position, one->before.position),
                          vec2_sub(other->now.position, other->before.position));
    return vec2_length(shift) + fabs(one->now.angle - one->before.angle) * a->reach +
           fabs(other->now.angle - other->before.angle) * b->reach;
}

double paths_top_speed(const struct path *a, const struct path *b, double left)
{
    struct twist early_a = twist_add_scaled(a->velocity, a->acceleration, -left);
    struct twist early_b = twist_add_scaled(b->velocity, b->acceleration, -left);
    vec2 early = vec2_sub(early_a.linear, early_b.linear);
    vec2 late = vec2_sub(a->velocity.linear, b->velocity.linear);
    return sqrt(greater(vec2_dot(early, early), vec2_dot(late, late))) +
           greater(fabs(early_a.angular), fabs(a->velocity.angular)) * a->reach +
           greater(fabs(early_b.angular), fabs(b->velocity.angular)) * b->reach;
}
