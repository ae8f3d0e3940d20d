/* A sweep over spin and fill that is worked on in slices of time, so that a front end can show it
 * filling in. Cells come coarse to fine, one throw each; then scattered throws refine each rate. */
#ifndef STUDY_SWEEP_SUCCESS_MAP_H
#define STUDY_SWEEP_SUCCESS_MAP_H

#include "draw/chart.h"

struct scenario;
struct success_map;

/* It points into the map, and holds until the next success_map_work. */
struct map_view {
    struct heatmap rates; /* its axes are labelled with their keys, such as "throw.spin" */
    int throws_done, throws_planned;
};

struct map_setting {
    const char *key;
    double value;
};

/* The settings that turn the map's scenario into a cell's first, unscattered throw: its spin and
 * fill, and the map's own droplet count. */
struct map_cell {
    struct map_setting settings[4];
    int setting_count;
    int throws, upright, unstable; /* so far */
};

/* Copies the scenario, less its timed actions, and throws nothing yet. The map has at most
 * `columns` x `rows` cells. Refuses a scenario that throws no bottle at a table. */
enum status success_map_create(const struct scenario *scenario, int columns, int rows,
                               struct success_map **map, struct error *error);
void success_map_destroy(struct success_map *map);

/* Throws on every core for about `seconds`. Nothing runs between calls. */
enum status success_map_work(struct success_map *map, double seconds, struct error *error);
bool success_map_is_done(const struct success_map *map);

struct map_view success_map_view(const struct success_map *map);
struct map_cell success_map_cell(const struct success_map *map, int x, int y);

#endif
