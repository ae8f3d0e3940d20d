/* The columns of a recording: every quantity that can be recorded, plotted, compared with theory
 * or waited for. The first bottle's have plain names ("omega_rad_s"); other bodies prefix theirs
 * ("ball_x_m"). Sums such as "energy_j" are over everything that can move. */
#ifndef SCENARIO_COLUMNS_H
#define SCENARIO_COLUMNS_H

#include "physics/world.h"
#include "text/words.h"

enum {
    COLUMN_NAME_SIZE = 80,
};

enum column_set {
    COLUMNS_STANDARD,
    COLUMNS_CLASSIC, /* frame, the heights of a chain's ten droplets, and the angle */
    COLUMNS_ALL,     /* the standard ones, then every other that column_find knows */
};

/* A column is a handle from 0 up. It serves for every world of one scenario. */
struct column_list {
    int *at;
    int count;
};

enum status column_list_create(struct column_list *list, const struct world_spec *spec,
                               enum column_set set, struct error *error);
void column_list_free(struct column_list *list);

/* An unknown name gets "did you mean". */
enum status column_find(const struct world *world, const char *name, int *column,
                        struct error *error);
void columns_suggest(const struct world *world, struct suggestion *suggestion);

/* Returns `name`. */
char *column_name(const struct world *world, int column, char name[COLUMN_NAME_SIZE]);
const char *column_unit(int column); /* "rad/s", or "" */
const char *column_help(int column);
const char *column_owner(int column); /* "world", "total", "body" or "bottle" */

/* Reads the columns of one instant, and sums over the droplets once for all of them:
 *     struct reading reading = {.world = world, .frame = frame};
 *     double spin = column_read(&reading, column); */
struct reading {
    const struct world *world;
    long long frame; /* of the session */

    struct kept_totals {
        bool is_known;
        int body;
        struct totals totals;
    } of_world, of_body;
};

double column_read(struct reading *reading, int column);

#endif
