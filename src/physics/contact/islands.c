/* Solves many constraints at once. Bodies that lean on each other form an island, whose
 * constraints are relaxed in turn until they agree (projected Gauss-Seidel iteration). */
#include "physics/contact/constraint.h"

/* An island gets about this many relaxations, so a stack converges and a heap stays cheap. What
 * is left over is worked off in later steps, which start from this one's impulses. */
enum {
    RELAXATIONS = 2000,
    FEWEST_SWEEPS = 6,
    MOST_SWEEPS = 200,
};

static const double DISTANCE_TOLERANCE = TOUCH / 10; /* m */

void islands_init(struct islands *islands, struct world *world, int capacity)
{
    islands->body_count = world->body_count;
    WORLD_ARRAY(world, islands->constraints, capacity);
    WORLD_ARRAY(world, islands->next, capacity);
    WORLD_ARRAY(world, islands->changes, world->body_count);
    WORLD_ARRAY(world, islands->leader, world->body_count);
    WORLD_ARRAY(world, islands->first, world->body_count);
}

static int leader_of(struct islands *islands, int body)
{
    int *leader = islands->leader;
    while (leader[body] != body) {
        leader[body] = leader[leader[body]];
        body = leader[body];
    }
    return body;
}

static void put_in_front(struct islands *islands, bool between_movables)
{
    for (int i = islands->count - 1; i >= 0; i--) {
        const struct constraint *constraint = &islands->constraints[i];
        if (constraint_joins_movables(constraint) == between_movables) {
            int movable = constraint->body[constraint_moves(constraint, 0) ? 0 : 1];
            int leader = leader_of(islands, movable);
            islands->next[i] = islands->first[leader];
            islands->first[leader] = i;
        }
    }
}

/* A body that cannot move carries nothing from one neighbour to another, so it joins no island. */
static void group(struct islands *islands)
{
    for (int i = 0; i < islands->body_count; i++) {
        islands->leader[i] = i;
        islands->first[i] = -1;
        islands->changes[i] = (struct twist){{0, 0}, 0};
    }
    for (int i = 0; i < islands->count; i++) {
        const struct constraint *constraint = &islands->constraints[i];
        if (constraint_joins_movables(constraint)) {
            int leader = leader_of(islands, constraint->body[0]);
            islands->leader[leader_of(islands, constraint->body[1])] = leader;
        }
    }
    /* Walls are solved last in each sweep, so that no crowd can press a body through one. */
    put_in_front(islands, false);
    put_in_front(islands, true);
}

static void solve(struct islands *islands, int first, double tolerance)
{
    int size = 0;
    for (int i = first; i >= 0; i = islands->next[i]) {
        struct constraint *constraint = &islands->constraints[i];
        for (int j = 0; j < constraint->row_count; j++) {
            double guess = constraint->rows[j].impulse;
            constraint->rows[j].impulse = constraint->rows[j].given;
            constraint_set_impulse(constraint, j, guess, islands->changes);
        }
        size++;
    }

    int sweeps = (int)clamp((double)RELAXATIONS / size, FEWEST_SWEEPS, MOST_SWEEPS);
    double worst = INFINITY;
    for (int sweep = 0; sweep < sweeps && worst > square(tolerance); sweep++) {
        worst = 0;
        for (int i = first; i >= 0; i = islands->next[i]) {
            worst = greater(worst, constraint_relax(&islands->constraints[i], islands->changes));
        }
    }
}

static double safe_share(const struct islands *islands, int first, const struct path *paths,
                         double left)
{
    struct work work = {0, 0};
    for (int i = first; i >= 0; i = islands->next[i]) {
        /* A hinge bends a path into an arc by lending energy at the start of the step, which it
         * takes back at the end. */
        if (islands->constraints[i].is_hinge && left > 0) {
            return 1;
        }
        constraint_add_work(&islands->constraints[i], paths, islands->changes, &work);
    }
    return work_safe_share(work);
}

static void enter_work(const struct islands *islands, int first, const struct path *paths,
                       double share, double left)
{
    for (int i = first; i >= 0; i = islands->next[i]) {
        const struct constraint *constraint = &islands->constraints[i];
        const int *body = constraint->body;
        const struct twist changes[2] = {islands->changes[body[0]], islands->changes[body[1]]};
        constraint_enter_work(constraint, paths, changes, share, left);
    }
}

void islands_push(struct islands *islands, struct path *paths, double left)
{
    group(islands);
    for (int body = 0; body < islands->body_count; body++) {
        int first = islands->first[body];
        if (first >= 0) {
            solve(islands, first, SPEED_TOLERANCE);
            double share = safe_share(islands, first, paths, left);
            enter_work(islands, first, paths, share, left);
            for (int i = first; i >= 0; i = islands->next[i]) {
                constraint_deliver(&islands->constraints[i], paths, share, left);
            }
        }
    }
}

void islands_displace(struct islands *islands, struct path *paths)
{
    group(islands);
    for (int body = 0; body < islands->body_count; body++) {
        if (islands->first[body] >= 0) {
            solve(islands, islands->first[body], DISTANCE_TOLERANCE);
        }
    }
    for (int i = 0; i < islands->count; i++) {
        constraint_displace(&islands->constraints[i], paths);
    }
}
