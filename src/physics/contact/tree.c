#include "physics/contact/tree.h"

#include <stdlib.h>

/* Deeper than this, leaves are split by count, so that no layout makes the tree a long list. */
static const int DEEPEST_SPLIT_BY_PLACE = 24;

bool tree_init(struct tree *tree, int capacity)
{
    *tree = (struct tree){
        .leaves = calloc((size_t)capacity, sizeof *tree->leaves),
        .nodes = calloc(2 * (size_t)capacity, sizeof *tree->nodes),
        .node_of = calloc((size_t)capacity, sizeof *tree->node_of),
    };
    return tree->leaves && tree->nodes && tree->node_of;
}

void tree_free(struct tree *tree)
{
    free(tree->leaves);
    free(tree->nodes);
    free(tree->node_of);
}

void tree_clear(struct tree *tree)
{
    tree->leaf_count = tree->node_count = 0;
}

void tree_add(struct tree *tree, int item, struct bounds bounds)
{
    vec2 middle = vec2_scale(vec2_add(bounds.low, bounds.high), 0.5);
    tree->leaves[tree->leaf_count++] = (struct tree_leaf){middle, item};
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

static struct bounds build(struct tree *tree, const struct bounds *bounds, struct tree_leaf *leaves,
                           int count, int depth)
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
        struct bounds first = build(tree, bounds, leaves, low, depth + 1);
        struct bounds second = build(tree, bounds, leaves + low, count - low, depth + 1);
        node->item = -1;
        node->bounds = bounds_union(first, second);
    }
    node->after = tree->node_count;
    return node->bounds;
}

void tree_build(struct tree *tree, const struct bounds *bounds)
{
    if (tree->leaf_count > 0) {
        build(tree, bounds, tree->leaves, tree->leaf_count, 0);
    }
}

void tree_grow(struct tree *tree, int item, struct bounds bounds)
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

int tree_next(const struct tree *tree, struct bounds bounds, int *cursor)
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
