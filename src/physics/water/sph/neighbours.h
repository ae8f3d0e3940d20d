/* Who is near whom. Droplets are sorted into the cells of a grid, and each gets a list of those
 * within the support, itself included. If j is on i's list then i is on j's, which is what keeps
 * momentum exact however stale the lists become. */
#ifndef PHYSICS_WATER_SPH_NEIGHBOURS_H
#define PHYSICS_WATER_SPH_NEIGHBOURS_H

#include <stdint.h>

#include "physics/water/sph/droplets.h"

struct fluid;

enum {
    CHUNKS_A_BLOCK = 12 * BLOCK,
    CELLS_ALONG = 4, /* cells along x in one reach; along y and z a cell is a whole reach */
};

struct chunk {
    int owner;     /* whose neighbours these are, counted from the block's first slot */
    float follows; /* 0 for the first chunk of its list, and 1 for the rest */
};

/* A block's lists follow each other in chunks of eight neighbours, the last of each list padded
 * with nobody. One flat loop over chunks leaves the processor no list's end to guess. */
struct block_lists {
    uint32_t others[CHUNKS_A_BLOCK * LANES]; /* offsets into the droplets' quads */
    struct chunk chunks[CHUNKS_A_BLOCK];
    int count; /* of chunks; -1 if there was no room */

    /* Kept for each pair from the pass that finds density to the one that finds its push. */
    float slope[CHUNKS_A_BLOCK * LANES];
    float lean[CHUNKS_A_BLOCK * LANES];
};

/* In the vessel's frame. Cells are numbered along x, then z, then y. A border of empty ones
 * surrounds the water. */
struct search_grid {
    int nx, nz, ny;
    int most_cells;
    int *first_slot; /* of each cell, and one more for the end */
    int *cell;       /* of each slot */
};

struct neighbours {
    struct search_grid grid;
    struct field3 place; /* where each droplet is expected halfway through the lists' life */
    float reach;         /* m */

    struct block_lists *lists; /* for each block */
    int *destination;          /* working space for the sort */

    /* For each pattern of eight bits: how many are set, and the quad offsets of those lanes. */
    uint8_t set_count[1 << LANES];
    uint32_t set_offsets[1 << LANES][LANES];

    double life;   /* s until they must be made again */
    double travel; /* of the fastest droplet since they were made, spacings */
    double lead;   /* half of the life that they began with, s */
};

bool neighbours_init(struct neighbours *neighbours, const struct droplets *droplets, int blocks);
void neighbours_free(struct neighbours *neighbours);

/* Sorts the droplets and makes their lists, for the shell in fluid->shell. They last for
 * `longest` seconds, or an even part of that if the water moves fast. */
void neighbours_find(struct fluid *fluid, double longest);

/* After a step. Leaves `life` at zero when the lists must be made again. */
void neighbours_age(struct fluid *fluid, double dt);

#endif
