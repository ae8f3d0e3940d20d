/* Continuous collision detection: each impact is found along the two paths, and takes place at
 * its own instant within the step, in order of time. */
#include "physics/contact/pairs.h"

#include "physics/contact/constraint.h"

static void put(struct impact_queue *queue, int place, struct impact_event event)
{
    queue->heap[place] = event;
    queue->place[event.pair] = place;
}

/* Fills the hole at `place`, after moving it up or down to where the event belongs. */
static void sift(struct impact_queue *queue, int place, struct impact_event event)
{
    const struct impact_event *heap = queue->heap;
    for (; place > 1 && heap[place / 2].left < event.left; place /= 2) {
        put(queue, place, heap[place / 2]);
    }
    for (int child = 2 * place; child <= queue->count; child = 2 * place) {
        if (child < queue->count && heap[child + 1].left > heap[child].left) {
            child++;
        }
        if (heap[child].left <= event.left) {
            break;
        }
        put(queue, place, heap[child]);
        place = child;
    }
    put(queue, place, event);
}

/* Replaces any event that the pair has. */
static void impact_queue_set(struct impact_queue *queue, struct impact_event event)
{
    int place = queue->place[event.pair];
    sift(queue, place > 0 ? place : ++queue->count, event);
}

static void impact_queue_cancel(struct impact_queue *queue, int pair)
{
    int place = queue->place[pair];
    if (place > 0) {
        struct impact_event last = queue->heap[queue->count--];
        queue->place[pair] = 0;
        if (last.pair != pair) {
            sift(queue, place, last);
        }
    }
}

static bool impact_queue_take_earliest(struct impact_queue *queue, struct impact_event *event)
{
    if (queue->count == 0) {
        return false;
    }
    *event = queue->heap[1];
    impact_queue_cancel(queue, event->pair);
    return true;
}

enum {
    MOST_ADVANCES = 100,
    MOST_RETREATS = 4,
    MOST_BOUNCES = 16, /* of one pair in one step; its later impacts are inelastic */
    MOST_IMPACTS = 32,
    MOST_RELAXATIONS = 20,
};

/* The search looks at least this often at a turning body, rad. */
static const double LONGEST_TURN = 0.1;
static const double NEVER = -1;

/* The point that will touch soonest if nothing changes, among those that close fast enough to
 * bounce. */
struct approach {
    double wait; /* s; INFINITY if there is no such point */
    double gap, speed;
};

static struct approach soonest(const struct instant *a, const struct instant *b,
                               const struct manifold *manifold, double bounce_speed)
{
    struct approach approach = {INFINITY, INFINITY, 0};
    for (int i = 0; i < manifold->count; i++) {
        struct contact_point point = manifold->points[i];
        double speed = -relative_speed(a, b, point.at, manifold->normal);
        if (speed > bounce_speed && point.gap / speed < approach.wait) {
            approach = (struct approach){point.gap / speed, point.gap, speed};
        }
    }
    return approach;
}

static double outline_spin(const struct path *path, double left)
{
    return path->reach > 0 ? fabs(path->velocity.angular) + fabs(path->acceleration.angular) * left
                           : 0;
}

/* Newton's method on the gap. For convex shapes moving straight the gap is a convex function of
 * time, so the search cannot jump over an impact, however thin the wall; turning and falling may
 * take it a little too far, and then it steps back. Returns the time left at impact, or NEVER. */
static double find_impact(const struct pairs *pairs, const struct pair *pair, double from)
{
    const struct path *path_a = &pairs->paths[pair->body[0]];
    const struct path *path_b = &pairs->paths[pair->body[1]];
    double bounce_speed = pairs_bounce_speed(pairs, pair);
    double top_speed = paths_top_speed(path_a, path_b, from);
    if (top_speed <= bounce_speed ||
        pair->gap - paths_travel(path_a, path_b) > TOUCH + top_speed * from) {
        return NEVER;
    }
    double spin = outline_spin(path_a, from) + outline_spin(path_b, from);
    double stride = spin * from > LONGEST_TURN ? LONGEST_TURN / spin : from;

    double left = from;
    int retreats = 0;
    for (int i = 0; i < MOST_ADVANCES; i++) {
        struct instant a = path_at(path_a, left);
        struct instant b = path_at(path_b, left);
        struct manifold manifold = instants_manifold(&a, &b);
        struct approach approach = soonest(&a, &b, &manifold, bounce_speed);
        if (approach.gap <= TOUCH) {
            if (approach.gap >= -TOUCH || left == from || retreats++ == MOST_RETREATS) {
                return left;
            }
            left = lesser(left - approach.wait, from);
            continue;
        }
        double surely_clear = (manifold_gap(&manifold) - TOUCH) / top_speed;
        if (left == 0 || surely_clear > left) {
            return NEVER;
        }
        left = greater(left - greater(lesser(approach.wait, stride), surely_clear), 0);
    }
    return left; /* nothing touches yet, and the search will go on from here */
}

/* Poisson's law: the bodies are squeezed until they stop closing, and then spring apart with e
 * times the impulse that this took. Friction acts in both phases. Unlike a fixed ratio of speeds,
 * which it equals for a ball, this cannot gain energy from friction. */
static void bounce(struct pairs *pairs, const struct pair *pair, double left)
{
    struct instant a = path_at(&pairs->paths[pair->body[0]], left);
    struct instant b = path_at(&pairs->paths[pair->body[1]], left);
    struct manifold manifold = instants_manifold(&a, &b);
    manifold_keep_touching(&manifold);
    if (manifold.count == 0) {
        return;
    }
    struct surface surface = surface_between(a.body, b.body);
    if (pair->impacts > MOST_BOUNCES) {
        surface.restitution = 0;
    }
    struct constraint contact = {.body = {0, 1}};
    constraint_init_contact(&contact, &a, &b, &manifold, 0);
    contact.friction = friction_at(surface, contact.rows[FRICTION_ROW].speed);

    struct twist changes[2] = {{{0, 0}, 0}, {{0, 0}, 0}};
    for (int i = 0; i < MOST_RELAXATIONS; i++) {
        if (constraint_relax(&contact, changes) < square(SPEED_TOLERANCE)) {
            break;
        }
    }

    double grip = contact.rows[FRICTION_ROW].impulse;
    double rebound = 0;
    for (int i = 0; i < contact.row_count; i++) {
        double squeeze = contact.rows[i].impulse;
        rebound += i == FRICTION_ROW ? 0 : surface.restitution * squeeze;
        constraint_set_impulse(&contact, i, (1 + surface.restitution) * squeeze, changes);
    }
    constraint_relax_friction(&contact, grip, contact.friction * rebound, changes);

    contact.body[0] = pair->body[0];
    contact.body[1] = pair->body[1];
    constraint_enter_work(&contact, pairs->paths, changes, 1, left);
    constraint_deliver(&contact, pairs->paths, 1, left);
}

/* A body caught between two others may rattle without end. The rest is then left to the solver of
 * lasting contacts; but first, two that would sink far into each other stop where they are.
 * Returns whether a path changed. */
static bool jam(struct pairs *pairs, const struct pair *pair, double left)
{
    struct path *path_a = &pairs->paths[pair->body[0]];
    struct path *path_b = &pairs->paths[pair->body[1]];
    struct instant a = path_at(path_a, left);
    struct instant b = path_at(path_b, left);
    struct manifold manifold = instants_manifold(&a, &b);
    struct approach approach = soonest(&a, &b, &manifold, 0);
    double closing = approach.gap <= TOUCH ? approach.speed : paths_top_speed(path_a, path_b, left);
    bool can_halt = (body_is_movable(a.body) && !path_a->halted) ||
                    (body_is_movable(b.body) && !path_b->halted);
    if (!can_halt ||
        closing * left < lesser(path_a->body->shape.thickness, path_b->body->shape.thickness) / 2) {
        return false;
    }
    path_halt(path_a, left);
    path_halt(path_b, left);
    return true;
}

static void schedule(const struct pairs *pairs, struct impact_queue *queue, int index, double from)
{
    double left = find_impact(pairs, &pairs->list[index], from);
    if (left == NEVER) {
        impact_queue_cancel(queue, index);
    } else {
        impact_queue_set(queue, (struct impact_event){index, left});
    }
}

static void reschedule(struct pairs *pairs, struct impact_queue *queue, int body, double from)
{
    if (body_is_movable(pairs->paths[body].body)) {
        pairs_follow(pairs, body, from);
        for (int i = pairs->first[body]; i >= 0;
             i = pairs->list[i].next[pairs->list[i].body[1] == body]) {
            schedule(pairs, queue, i, from);
        }
    }
}

void impacts_resolve(struct pairs *pairs, struct impact_queue *queue, double dt)
{
    for (int i = 0; i < pairs->count; i++) {
        pairs->list[i].impacts = 0;
        schedule(pairs, queue, i, dt);
    }
    struct impact_event next;
    while (impact_queue_take_earliest(queue, &next)) {
        struct pair *pair = &pairs->list[next.pair];
        bool halted = pairs->paths[pair->body[0]].halted || pairs->paths[pair->body[1]].halted;
        if (!halted && pair->impacts++ < MOST_IMPACTS) {
            bounce(pairs, pair, next.left);
        } else if (!jam(pairs, pair, next.left)) {
            continue;
        }
        reschedule(pairs, queue, pair->body[0], next.left);
        reschedule(pairs, queue, pair->body[1], next.left);
    }
}
