/* A tree of bounding boxes, which finds a box's neighbours among n in about log n tests. */
#ifndef PHYSICS_CONTACT_TREE_H
#define PHYSICS_CONTACT_TREE_H

#include "physics/contact/path.h"

struct tree_leaf {
    vec2 middle;
    int item;
};

/* Nodes lie in depth-first order, so a search runs forwards and needs no stack. */
struct tree_node {
    struct bounds bounds;
    int item;  /* -1 unless it is a leaf */
    int after; /* the first node that is not below this one */
};

struct tree {
    struct tree_leaf *leaves;
    struct tree_node *nodes;
    int *node_of; /* each item's leaf */
    int leaf_count, node_count;
};

/* Items are numbered from 0 to below `capacity`. False if memory ran out. */
bool tree_init(struct tree *tree, int capacity);
void tree_free(struct tree *tree);

/* Clear it, add each item, then build it from the bounds of all, indexed by item. */
void tree_clear(struct tree *tree);
void tree_add(struct tree *tree, int item, struct bounds bounds);
void tree_build(struct tree *tree, const struct bounds *bounds);

void tree_grow(struct tree *tree, int item, struct bounds bounds);

/* The next item that meets `bounds`, searching on from node `*cursor`; -1 if there is none. */
int tree_next(const struct tree *tree, struct bounds bounds, int *cursor);

static inline bool bounds_meet(struct bounds a, struct bounds b)
{
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.y <= b.high.y) &
           (b.low.y <= a.high.y);
}

static inline struct bounds bounds_union(struct bounds a, struct bounds b)
{
    return (struct bounds){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y)},
                           {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y)}};
}

#endif
