/* libbottleflip: rigid bodies, and bottles of sloshing water. See bottleflip(3).
 *
 * SI units and radians; y is up, and angles run anticlockwise from upright. Scenes, parameters and
 * columns have the names that the program uses. Worlds share nothing, so each thread may have its
 * own. The library never prints or exits. */
#ifndef BOTTLEFLIP_H
#define BOTTLEFLIP_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum bf_status {
    BF_OK,
    BF_FAILED,    /* a file could not be read, or memory ran out */
    BF_BAD_INPUT, /* an unknown name, or a value out of range */
    BF_UNSTABLE,  /* the simulation ran away */
};

/* One line that names the cause of a failure. Any function takes NULL in place of one. */
struct bf_error {
    char message[512];
};

/* In metres. z runs towards the viewer. */
struct bf_point {
    double x, y, z;
};

struct bf_world;

/* Of the library that is running, as in "3.0.0". */
const char *bf_version(void);

/* `scene` is a built-in scene's name or a scenario file's path. `settings` is NULL, or a list of
 * "KEY=VALUE" that ends with NULL. The world stands at frame 0; after a failure it is NULL. */
enum bf_status bf_world_open(const char *scene, const char *const *settings,
                             struct bf_world **world, struct bf_error *error);
/* NULL is allowed. */
void bf_world_close(struct bf_world *world);

/* What the program would say of the scene as it was opened, such as a setting with no effect. Each
 * line ends in a newline; "" if there is none. It lasts until the world is closed. */
const char *bf_world_warnings(const struct bf_world *world);

/* One frame: 1 / world.fps seconds. After BF_UNSTABLE the world stands at its last good frame. */
enum bf_status bf_world_advance(struct bf_world *world, struct bf_error *error);
/* Whether `bottleflip run` would stop here. The world may be advanced all the same. */
bool bf_world_is_finished(const struct bf_world *world);

/* Before the first frame any parameter takes effect at once. Later, one that cannot change in
 * flight waits for the next reset. A value that is refused changes nothing. */
enum bf_status bf_world_set(struct bf_world *world, const char *key, const char *value,
                            struct bf_error *error);
/* An impulse through the centre of mass (N s), and an angular one (N m s). */
enum bf_status bf_world_kick(struct bf_world *world, const char *body, double x, double y,
                             double spin, struct bf_error *error);
/* A new throw, with the present settings. */
enum bf_status bf_world_reset(struct bf_world *world, struct bf_error *error);

/* The present value of a column ("omega_rad_s"), a parameter ("water.fill") or a result of the
 * throw ("touchdown_angle_rad"). NaN, with the reason in `error`, if there is none. */
double bf_world_read(const struct bf_world *world, const char *name, struct bf_error *error);

/* A parameter as bf_world_read gives it, but for one that is `auto`: then the value that it took in
 * this throw. NaN, with the reason in `error`, if the throw has no use for it. */
double bf_world_resolve(const struct bf_world *world, const char *key, struct bf_error *error);

/* The name of a column, from index 0, in the order of `--columns all`; NULL past the last. Unless
 * `unit` is NULL, it gets the unit, as "rad/s" or "". Both last until the world is closed. */
const char *bf_world_column(const struct bf_world *world, int index, const char **unit);

/* The name of a bottle or body, from index 0; NULL past the last. It lasts until the next call that
 * changes the world. */
const char *bf_world_body(const struct bf_world *world, int index);

/* The corners of a body's outline, anticlockwise, and the centres of the droplets or balls in a
 * bottle. Each stores at most `capacity` points and returns how many there are, or -1 if no body
 * has that name. */
int bf_world_outline(const struct bf_world *world, const char *body, struct bf_point *points,
                     int capacity);
int bf_world_droplets(const struct bf_world *world, const char *body, struct bf_point *points,
                      int capacity);

/* The same for the droplets' velocities, in m/s and in the same order. */
int bf_world_droplet_velocities(const struct bf_world *world, const char *body,
                                struct bf_point *velocities, int capacity);

#ifdef __cplusplus
}
#endif

#endif
