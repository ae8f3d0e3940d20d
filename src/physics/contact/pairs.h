/* The broad phase: the pairs of bodies whose paths come near each other in this step. */
#ifndef PHYSICS_CONTACT_PAIRS_H
#define PHYSICS_CONTACT_PAIRS_H

#include <stdbool.h>

#include "physics/contact/path.h"
#include "physics/world.h"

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

/* A tree of bounding boxes, which finds a box's neighbours among n in about log n tests. */
struct tree {
    struct tree_leaf *leaves;
    struct tree_node *nodes;
    int *node_of; /* each item's leaf */
    int leaf_count, node_count;
};

struct pair {
    int body[2]; /* the lower index first */
    int next[2]; /* each body's next pair, or -1 */
    int impacts; /* so far in this step */
    double gap;  /* as the step began, or less, m */
};

struct pairs {
    const struct world *world;
    struct path *paths; /* one for each body */
    struct pair *list;
    int count, capacity;
    int movable_count, soft_count; /* of bodies, when the list was made */
    bool overflowed;

    int *first;            /* each body's first pair, or -1 */
    struct bounds *bounds; /* of each body's path */
    struct tree tree;
};

void pairs_init(struct pairs *pairs, struct world *world);

/* Begins every path, and brings the list up to date. A list serves for a few steps, but never
 * beyond its frame, so a snapshot need not hold it. */
void pairs_find(struct pairs *pairs, double dt, bool again);

/* Adds the pairs that a body may meet now that the rest of its path has changed. */
void pairs_follow(struct pairs *pairs, int body, double left);

/* Two bodies that meet faster than this bounce, and slower ones come to rest on each other. */
double pairs_bounce_speed(const struct pairs *pairs, const struct pair *pair);

struct impact_event {
    int pair;
    double left; /* from the impact to the end of the step, s */
};

/* The impacts still to come in this step, earliest first: a binary heap of pairs. */
struct impact_queue {
    struct impact_event *heap; /* from index 1 */
    int *place;                /* of each pair in the heap; 0 if it is not there */
    int count;
};

/* impacts.c. The queue is working space, with room for every pair. */
void impacts_resolve(struct pairs *pairs, struct impact_queue *queue, double dt);

#endif
