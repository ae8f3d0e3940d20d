#include "physics/contact/pairs.h"

/* Deeper than this, leaves are split by count, so that no layout makes the tree a long list. */
static const int DEEPEST_SPLIT_BY_PLACE = 24;

static bool bounds_meet(struct bounds a, struct bounds b)
{
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.y <= b.high.y) &
           (b.low.y <= a.high.y);
}

static struct bounds bounds_union(struct bounds a, struct bounds b)
{
    return (struct bounds){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                           {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

/* Cuts across the longer side. Returns how many leaves, now first, lie on the low side. */
static int split_by_place(struct tree_leaf *leaves, int count)
{
    struct bounds all = {leaves[0].middle, leaves[0].middle};
    for (int i = 1; i < count; i++) {
        all = bounds_union(all, (struct bounds){leaves[i].middle, leaves[i].middle});
    }
    vec2 size = vec2_sub(all.high, all.low);
    vec2 axis = size.x > size.y ? (vec2){1, 0} : (vec2){0, 1};
    double cut = vec2_dot(vec2_add(all.low, all.high), axis) / 2;

    int low = 0;
    for (int i = 0; i < count; i++) {
        struct tree_leaf leaf = leaves[i];
        leaves[i] = leaves[low];
        leaves[low] = leaf;
        low += vec2_dot(leaf.middle, axis) < cut;
    }
    return low;
}

static struct bounds tree_build(struct tree *tree, const struct bounds *bounds,
                                struct tree_leaf *leaves, int count, int depth)
{
    int index = tree->node_count++;
    struct tree_node *node = &tree->nodes[index];
    if (count == 1) {
        node->item = leaves[0].item;
        node->bounds = bounds[node->item];
        tree->node_of[node->item] = index;
    } else {
        int low = count > 2 && depth < DEEPEST_SPLIT_BY_PLACE ? split_by_place(leaves, count) : 0;
        if (low == 0 || low == count) {
            low = count / 2;
        }
        struct bounds first = tree_build(tree, bounds, leaves, low, depth + 1);
        struct bounds second = tree_build(tree, bounds, leaves + low, count - low, depth + 1);
        node->item = -1;
        node->bounds = bounds_union(first, second);
    }
    node->after = tree->node_count;
    return node->bounds;
}

static void tree_grow(struct tree *tree, int item, struct bounds bounds)
{
    int leaf = tree->node_of[item];
    for (int index = 0; index <= leaf;) {
        struct tree_node *node = &tree->nodes[index];
        if (leaf < node->after) {
            node->bounds = bounds_union(node->bounds, bounds);
            index++;
        } else {
            index = node->after;
        }
    }
}

/* The next item that meets `bounds`, searching on from node `*cursor`; -1 if there is none. */
static int tree_next(const struct tree *tree, struct bounds bounds, int *cursor)
{
    for (int index = *cursor; index < tree->node_count;) {
        const struct tree_node *node = &tree->nodes[index];
        bool meets = bounds_meet(node->bounds, bounds);
        index = meets ? index + 1 : node->after;
        if (meets && node->item >= 0) {
            *cursor = index;
            return node->item;
        }
    }
    return -1;
}

/* A packed heap has about four pairs a body. */
enum {
    PAIRS_PER_BODY = 12,
    SPARE_PAIRS = 5000,
    STEPS_A_LIST = 5,
};

/* A hop under gravity that would be over sooner than this is no bounce, s. */
static const double SHORTEST_HOP = 0.01;
static const double SLOWEST_BOUNCE = 1e-4; /* m/s */

void pairs_init(struct pairs *pairs, struct world *world)
{
    int bodies = world->body_count;
    int all = bodies * (bodies - 1) / 2;
    int enough = PAIRS_PER_BODY * bodies + SPARE_PAIRS;
    *pairs = (struct pairs){.world = world, .capacity = all < enough ? all : enough};
    WORLD_ARRAY(world, pairs->list, pairs->capacity);
    WORLD_ARRAY(world, pairs->first, bodies);
    WORLD_ARRAY(world, pairs->bounds, bodies);
    WORLD_ARRAY(world, pairs->tree.leaves, bodies);
    WORLD_ARRAY(world, pairs->tree.nodes, 2 * bodies);
    WORLD_ARRAY(world, pairs->tree.node_of, bodies);
    WORLD_ARRAY(world, pairs->paths, bodies);
    for (int i = 0; pairs->paths && i < bodies; i++) {
        pairs->paths[i].body = &world->bodies[i];
    }
}

static bool may_collide(const struct world *world, const struct body *a, const struct body *b)
{
    for (int i = 0; i < world->hinge_count; i++) {
        const struct hinge *hinge = &world->hinges[i];
        if ((hinge->a == a && hinge->b == b) || (hinge->a == b && hinge->b == a)) {
            return false;
        }
    }
    return (body_is_movable(a) || body_is_movable(b)) && !(a->is_soft && b == world->table);
}

static void add_pair(struct pairs *pairs, int one, int other)
{
    assert(one != other);
    const struct world *world = pairs->world;
    int a = one < other ? one : other;
    int b = one < other ? other : one;
    if (!may_collide(world, &world->bodies[a], &world->bodies[b])) {
        return;
    }
    if (pairs->count == pairs->capacity) {
        pairs->overflowed = true;
        return;
    }
    pairs->list[pairs->count] = (struct pair){{a, b}, {pairs->first[a], pairs->first[b]}, 0, 0};
    pairs->first[a] = pairs->first[b] = pairs->count++;
}

/* The table is endless, so it stays out of the tree. */
static bool is_in_tree(const struct body *body)
{
    return body->solid && body->shape.kind != SHAPE_GROUND;
}

static bool reaches_table(const struct body *table, struct bounds bounds)
{
    if (!table) {
        return false;
    }
    vec2 up = vec2_rotate((vec2){0, 1}, table->now.rotation);
    vec2 lowest = {up.x > 0 ? bounds.low.x : bounds.high.x,
                   up.y > 0 ? bounds.low.y : bounds.high.y};
    return body_to_local(table, lowest).y <= 0;
}

/* With room for a slight deflection and for the list's later steps. */
static struct bounds padded(struct bounds bounds, const struct path *path,
                            const struct clock *clock)
{
    double later = clamp(clock->steps - clock->step - 1, 0, STEPS_A_LIST - 1) * clock->dt;
    double thickness = path->body->shape.thickness;
    double room =
        thickness / 50 + lesser(path_outline_speed(path, path->velocity) * later, thickness / 2);
    vec2 spare = {room, room};
    return (struct bounds){vec2_sub(bounds.low, spare), vec2_add(bounds.high, spare)};
}

static void list_afresh(struct pairs *pairs, double dt)
{
    const struct world *world = pairs->world;
    struct tree *tree = &pairs->tree;
    pairs->count = 0;
    pairs->overflowed = false;
    tree->leaf_count = tree->node_count = 0;
    for (int i = 0; i < world->body_count; i++) {
        const struct path *path = &pairs->paths[i];
        pairs->first[i] = -1;
        if (is_in_tree(path->body)) {
            pairs->bounds[i] = padded(path_bounds(path, dt), path, &world->clock);
            vec2 middle = vec2_scale(vec2_add(pairs->bounds[i].low, pairs->bounds[i].high), 0.5);
            tree->leaves[tree->leaf_count++] = (struct tree_leaf){middle, i};
        }
    }
    if (tree->leaf_count > 0) {
        tree_build(tree, pairs->bounds, tree->leaves, tree->leaf_count, 0);
    }

    for (int i = 0; i < tree->leaf_count; i++) {
        int body = tree->leaves[i].item;
        if (reaches_table(world->table, pairs->bounds[body])) {
            add_pair(pairs, body, (int)(world->table - world->bodies));
        }
        /* Searching only the nodes after its own finds each pair once. */
        int cursor = tree->node_of[body] + 1;
        for (int other; (other = tree_next(tree, pairs->bounds[body], &cursor)) >= 0;) {
            add_pair(pairs, body, other);
        }
    }
}

void pairs_find(struct pairs *pairs, double dt, bool again)
{
    int movable_count = 0, soft_count = 0;
    for (int i = 0; i < pairs->world->body_count; i++) {
        path_begin(&pairs->paths[i], dt);
        movable_count += body_is_movable(pairs->paths[i].body);
        soft_count += pairs->paths[i].body->is_soft;
    }
    bool is_due = pairs->world->clock.step % STEPS_A_LIST == 0 && !again;
    if (is_due || movable_count != pairs->movable_count || soft_count != pairs->soft_count) {
        pairs->soft_count = soft_count;
        pairs->movable_count = movable_count;
        list_afresh(pairs, dt);
        return;
    }
    for (int i = 0; i < pairs->world->body_count; i++) {
        pairs_follow(pairs, i, dt);
    }
}

void pairs_follow(struct pairs *pairs, int body, double left)
{
    const struct world *world = pairs->world;
    struct path *path = &pairs->paths[body];
    if (!is_in_tree(path->body)) {
        return;
    }
    struct bounds old = pairs->bounds[body];
    struct bounds rest = path_bounds(path, left);
    if (rest.low.x >= old.low.x && rest.low.y >= old.low.y && rest.high.x <= old.high.x &&
        rest.high.y <= old.high.y) {
        return;
    }

    struct bounds grown = bounds_union(old, padded(rest, path, &world->clock));
    pairs->bounds[body] = grown;
    tree_grow(&pairs->tree, body, grown);
    if (reaches_table(world->table, grown) && !reaches_table(world->table, old)) {
        add_pair(pairs, body, (int)(world->table - world->bodies));
    }
    int cursor = 0;
    for (int other; (other = tree_next(&pairs->tree, grown, &cursor)) >= 0;) {
        if (other != body && !bounds_meet(old, pairs->bounds[other])) {
            add_pair(pairs, body, other);
        }
    }
}

double pairs_bounce_speed(const struct pairs *pairs, const struct pair *pair)
{
    /* What the forces would undo within a few steps is no bounce either: that keeps a light
     * shell from chattering under its water. */
    double unrest = greater(pairs->paths[pair->body[0]].unrest, pairs->paths[pair->body[1]].unrest);
    return SLOWEST_BOUNCE + fabs(pairs->world->spec.gravity) * SHORTEST_HOP / 2 + 2 * unrest;
}
