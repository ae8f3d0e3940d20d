/* A solve has four stages:
 *   support   impulses at the start of the step keep resting and sliding bodies out of each other;
 *   impacts   faster bodies bounce, each pair at its own instant;
 *   separate  any overlap that remains is removed, by moving bodies without speeding them;
 *   stop      impulses at the end of the step leave no touching surfaces closing.
 * The first and last are the two halves of the RATTLE method (Andersen, 1983), with inequalities.
 * Between them they supply whatever share of a force the integrator put into the position and into
 * the velocity, so a body rests exactly under any of the four. */
#include "physics/step.h"

#include "physics/contact/constraint.h"
#include "physics/contact/pairs.h"

/* The impulses of lasting contacts and hinges, kept from one step as the first guess for the next
 * ("warm starting"). They are the only state that contacts have. */
#define ENTRIES_PER_BODY 6

struct warm_start_entry {
    int other; /* the other body */
    float impulses[MAX_ROWS];
};

/* A constraint is entered under its smaller body, which has room for few neighbours. One that
 * finds the page full is merely solved from nothing. */
struct warm_start_slot {
    int count;
    struct warm_start_entry entries[ENTRIES_PER_BODY];
};

static int keeper_side(const struct constraint *constraint, const struct path *paths)
{
    const struct body *a = paths[constraint->body[0]].body;
    const struct body *b = paths[constraint->body[1]].body;
    return !body_is_movable(a) || (body_is_movable(b) && b->shape.radius < a->shape.radius);
}

static const float *look_up(const struct warm_start_slot *warm_start, const struct path *paths,
                            const struct constraint *constraint)
{
    static const float NONE[MAX_ROWS] = {0};
    int side = keeper_side(constraint, paths);
    const struct warm_start_slot *page = &warm_start[constraint->body[side]];
    for (int i = 0; i < page->count; i++) {
        if (page->entries[i].other == constraint->body[1 - side]) {
            return page->entries[i].impulses;
        }
    }
    return NONE;
}

/* `warm_start` has a slot for each body. Sets the rows' impulses, if any were entered. */
static void warm_start_recall(const struct warm_start_slot *warm_start, const struct path *paths,
                              struct constraint *constraint)
{
    const float *impulses = look_up(warm_start, paths, constraint);
    for (int row = 0; row < constraint->row_count; row++) {
        constraint->rows[row].impulse = impulses[row];
    }
}

/* How much friction the contact could have had in this warm start's stage, and did not use. */
static double warm_start_spare_grip(const struct warm_start_slot *warm_start,
                                    const struct path *paths, const struct constraint *contact)
{
    const float *impulses = look_up(warm_start, paths, contact);
    double load = (double)impulses[FIRST_NORMAL_ROW] + impulses[FIRST_NORMAL_ROW + 1];
    return greater(contact->friction * load - fabsf(impulses[FRICTION_ROW]), 0);
}

static void warm_start_store(struct warm_start_slot *warm_start, int body_count,
                             const struct path *paths, const struct constraint *constraints,
                             int count)
{
    memset(warm_start, 0, (size_t)body_count * sizeof *warm_start);
    for (int i = 0; i < count; i++) {
        const struct constraint *constraint = &constraints[i];
        int side = keeper_side(constraint, paths);
        struct warm_start_slot *page = &warm_start[constraint->body[side]];
        struct warm_start_entry entry = {.other = constraint->body[1 - side]};
        bool acts = false;
        for (int row = 0; row < constraint->row_count; row++) {
            entry.impulses[row] = (float)constraint->rows[row].impulse;
            acts |= entry.impulses[row] != 0;
        }
        if (acts && page->count < ENTRIES_PER_BODY) {
            page->entries[page->count++] = entry;
        }
    }
}

/* Less overlap than this is left alone, m. */
static const double TOLERATED_OVERLAP = 10 * TOUCH;
/* Two movable bodies part over several steps, by this share of the thinner one in each. */
static const double LONGEST_SHIFT = 0.25;

/* A heap is not solved in one step. Parting its bodies fully would open gaps, and it would tremble
 * for ever. So with this many contacts, they may overlap by this share of the thinner one. */
static const int HEAP_CONTACTS = 200;
static const double HEAP_OVERLAP = 0.02;

/* Two bodies that touch at the end of the step. */
struct touch {
    const struct pair *pair;
    struct manifold manifold;
};

struct contacts {
    struct pairs pairs;
    struct impact_queue queue;
    struct islands islands;
    struct instant *instants; /* of each body, for the present stage */
    struct touch *touches;
    int touch_count;
    struct warm_start_slot *support_warm_start, *stop_warm_start;
};

enum status contacts_create(struct world *world, struct error *error)
{
    struct contacts *contacts = WORLD_ARRAY(world, world->contacts, 1);
    if (!contacts) {
        return FAIL_MEMORY(error);
    }
    pairs_init(&contacts->pairs, world);
    int bodies = world->body_count, pairs = contacts->pairs.capacity;
    islands_init(&contacts->islands, world, pairs + world->hinge_count);
    WORLD_ARRAY(world, contacts->queue.heap, pairs + 1);
    WORLD_ARRAY(world, contacts->queue.place, pairs);
    WORLD_ARRAY(world, contacts->instants, bodies);
    WORLD_ARRAY(world, contacts->touches, pairs);
    WORLD_ARRAY(world, contacts->support_warm_start, bodies);
    WORLD_ARRAY(world, contacts->stop_warm_start, bodies);
    return world->out_of_memory ? FAIL_MEMORY(error) : STATUS_OK;
}

void contacts_archive(struct contacts *contacts, struct archive *archive)
{
    size_t size = (size_t)contacts->islands.body_count * sizeof(struct warm_start_slot);
    archive_bytes(archive, contacts->support_warm_start, size);
    archive_bytes(archive, contacts->stop_warm_start, size);
}

static struct constraint *add_constraint(struct contacts *contacts, int a, int b)
{
    assert(contacts->islands.count < contacts->pairs.capacity + contacts->pairs.world->hinge_count);
    struct constraint *constraint = &contacts->islands.constraints[contacts->islands.count++];
    constraint->body[0] = a;
    constraint->body[1] = b;
    return constraint;
}

/* Whether friction is static or kinetic depends on how the surfaces moved as the step began. */
static struct constraint *add_contact(struct contacts *contacts, const struct pair *pair,
                                      const struct manifold *manifold)
{
    const struct instant *a = &contacts->instants[pair->body[0]];
    const struct instant *b = &contacts->instants[pair->body[1]];
    struct constraint *contact = add_constraint(contacts, pair->body[0], pair->body[1]);
    constraint_init_contact(contact, a, b, manifold, 0);
    double sliding = row_speed_from(&contact->rows[FRICTION_ROW], twist_of(&a->body->before),
                                    twist_of(&b->body->before));
    contact->friction = friction_at(surface_between(a->body, b->body), sliding);
    return contact;
}

/* How far the two halves of a hinge have come apart by the end of the step. */
static vec2 hinge_opening(struct contacts *contacts, const struct hinge *hinge)
{
    const struct body *bodies = contacts->pairs.world->bodies;
    path_finish(&contacts->pairs.paths[hinge->a - bodies]);
    path_finish(&contacts->pairs.paths[hinge->b - bodies]);
    return vec2_sub(body_to_world(hinge->b, hinge->on_b), body_to_world(hinge->a, hinge->on_a));
}

/* With a `time` above zero, each is to close its opening in that time; else to stop opening. */
static void add_hinges(struct contacts *contacts, const struct world *world, double time)
{
    for (int i = 0; i < world->hinge_count; i++) {
        const struct hinge *hinge = &world->hinges[i];
        int a = (int)(hinge->a - world->bodies);
        int b = (int)(hinge->b - world->bodies);
        vec2 point = pose_to_world(contacts->instants[a].pose, hinge->on_a);
        struct constraint *constraint = add_constraint(contacts, a, b);
        constraint_init_hinge(constraint, &contacts->instants[a], &contacts->instants[b], point);
        if (time > 0) {
            vec2 opening = hinge_opening(contacts, hinge);
            constraint->rows[0].speed = opening.x / time;
            constraint->rows[1].speed = opening.y / time;
        }
    }
}

/* Solves the constraints that have been added. When solving `again`, the warm start holds impulses
 * that the bodies already have. */
static void push(struct contacts *contacts, struct warm_start_slot *warm_start, double left,
                 bool again)
{
    struct islands *islands = &contacts->islands;
    struct path *paths = contacts->pairs.paths;
    for (int i = 0; i < islands->count; i++) {
        struct constraint *constraint = &islands->constraints[i];
        warm_start_recall(warm_start, paths, constraint);
        for (int row = 0; again && row < constraint->row_count; row++) {
            constraint->rows[row].given = constraint->rows[row].impulse;
        }
    }
    islands_push(islands, paths, left);
    warm_start_store(warm_start, islands->body_count, paths, islands->constraints, islands->count);
    islands->count = 0;
}

/* Between the circles around two bodies: quick, and never more than the true gap. */
static double rough_gap(const struct instant *a, const struct instant *b)
{
    if (b->body->shape.kind == SHAPE_GROUND) {
        return 0;
    }
    return vec2_length(vec2_sub(a->pose.origin, b->pose.origin)) - a->body->shape.radius -
           b->body->shape.radius;
}

/* A point that closes too slowly to bounce may close its gap in this step, and no more. */
static void add_support(struct contacts *contacts, struct pair *pair, double dt, bool again)
{
    const struct instant *a = &contacts->instants[pair->body[0]];
    const struct instant *b = &contacts->instants[pair->body[1]];
    double bounce_speed = pairs_bounce_speed(&contacts->pairs, pair);
    double near = TOUCH + bounce_speed * dt;
    pair->gap = rough_gap(a, b);
    if (pair->gap > near) {
        return;
    }
    struct manifold manifold = instants_manifold(a, b);
    pair->gap = manifold_gap(&manifold);
    bool gentle[2] = {false, false};
    for (int i = 0; i < manifold.count; i++) {
        struct contact_point point = manifold.points[i];
        gentle[i] = point.gap <= near &&
                    fabs(relative_speed(a, b, point.at, manifold.normal)) <= bounce_speed;
    }
    manifold_keep(&manifold, gentle[0], gentle[1]);
    if (manifold.count > 0) {
        struct constraint *contact = add_contact(contacts, pair, &manifold);
        for (int i = 0; i < manifold.count; i++) {
            contact->rows[FIRST_NORMAL_ROW + i].speed += greater(manifold.points[i].gap, 0) / dt;
        }
        /* Explicit Euler leaves all of a body's weight to the last stage. */
        if (again) {
            contact->spare_grip =
                warm_start_spare_grip(contacts->stop_warm_start, contacts->pairs.paths, contact);
        }
    }
}

static void support(struct contacts *contacts, const struct world *world, double dt, bool again)
{
    struct pairs *pairs = &contacts->pairs;
    for (int i = 0; i < world->body_count; i++) {
        contacts->instants[i] = path_start(&pairs->paths[i], dt);
    }
    for (int i = 0; i < pairs->count; i++) {
        add_support(contacts, &pairs->list[i], dt, again);
    }
    add_hinges(contacts, world, dt);
    push(contacts, contacts->support_warm_start, dt, again);
    for (int i = 0; i < world->body_count; i++) {
        if (world->bodies[i].touching || world->hinge_count > 0) {
            pairs_follow(pairs, i, dt);
        }
    }
}

static void take_end_instants(struct contacts *contacts, const struct world *world)
{
    for (int i = 0; i < world->body_count; i++) {
        contacts->instants[i] = path_end(&contacts->pairs.paths[i]);
    }
}

static double thinner_of(const struct contacts *contacts, const struct pair *pair)
{
    const struct body *bodies = contacts->pairs.world->bodies;
    return lesser(bodies[pair->body[0]].shape.thickness, bodies[pair->body[1]].shape.thickness);
}

/* Along the normal, m: negative where they overlap by more than is allowed. */
static double room_at(const struct contacts *contacts, const struct touch *touch, int point)
{
    double allowed = contacts->touch_count < HEAP_CONTACTS
                         ? 0
                         : HEAP_OVERLAP * thinner_of(contacts, touch->pair);
    return touch->manifold.points[point].gap + allowed;
}

/* Returns the deepest overlap, or the widest opening of a hinge. */
static double find_touches(struct contacts *contacts, const struct world *world)
{
    const struct path *paths = contacts->pairs.paths;
    double worst = 0;
    contacts->touch_count = 0;
    for (int i = 0; i < contacts->pairs.count; i++) {
        const struct pair *pair = &contacts->pairs.list[i];
        if (pair->gap - paths_travel(&paths[pair->body[0]], &paths[pair->body[1]]) > TOUCH) {
            continue;
        }
        struct manifold manifold = instants_manifold(&contacts->instants[pair->body[0]],
                                                     &contacts->instants[pair->body[1]]);
        manifold_keep_touching(&manifold);
        if (manifold.count > 0) {
            contacts->touches[contacts->touch_count++] = (struct touch){pair, manifold};
        }
    }
    for (const struct touch *at = contacts->touches; at < contacts->touches + contacts->touch_count;
         at++) {
        worst = greater(worst, -lesser(room_at(contacts, at, 0),
                                       room_at(contacts, at, at->manifold.count - 1)));
    }
    for (int i = 0; i < world->hinge_count; i++) {
        worst = greater(worst, vec2_length(hinge_opening(contacts, &world->hinges[i])));
    }
    return worst;
}

static void separate(struct contacts *contacts, const struct world *world)
{
    struct path *paths = contacts->pairs.paths;
    for (int i = 0; i < contacts->touch_count; i++) {
        const struct touch *touch = &contacts->touches[i];
        struct constraint *contact = add_contact(contacts, touch->pair, &touch->manifold);
        double longest = constraint_joins_movables(contact)
                             ? LONGEST_SHIFT * thinner_of(contacts, touch->pair)
                             : INFINITY;
        contact->friction = 0;
        for (int j = 0; j < touch->manifold.count; j++) {
            contact->rows[FIRST_NORMAL_ROW + j].speed =
                greater(room_at(contacts, touch, j), -longest);
        }
    }
    add_hinges(contacts, world, 1);
    islands_displace(&contacts->islands, paths);
    contacts->islands.count = 0;
    take_end_instants(contacts, world);
}

static void stop(struct contacts *contacts, const struct world *world, bool again)
{
    for (int i = 0; i < contacts->touch_count; i++) {
        add_contact(contacts, contacts->touches[i].pair, &contacts->touches[i].manifold);
    }
    add_hinges(contacts, world, 0);
    push(contacts, contacts->stop_warm_start, 0, again);
}

enum status contacts_solve(struct world *world, double dt, bool again, struct error *error)
{
    struct contacts *contacts = world->contacts;
    pairs_find(&contacts->pairs, dt, again);
    support(contacts, world, dt, again);
    if (!again) {
        impacts_resolve(&contacts->pairs, &contacts->queue, dt);
    }
    take_end_instants(contacts, world);
    if (find_touches(contacts, world) > TOLERATED_OVERLAP) {
        separate(contacts, world);
    }
    stop(contacts, world, again);
    for (int i = 0; i < world->body_count; i++) {
        path_finish(&contacts->pairs.paths[i]);
    }

    if (contacts->pairs.overflowed) {
        return FAIL(error, STATUS_UNSTABLE,
                    "more than %d pairs of bodies meet in one step: start the bodies farther "
                    "apart, or shorten world.dt",
                    contacts->pairs.capacity);
    }
    return STATUS_OK;
}
