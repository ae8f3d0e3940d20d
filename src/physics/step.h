/* The stages of the step, in their order. Each has the file that its functions are named for. */
#ifndef PHYSICS_STEP_H
#define PHYSICS_STEP_H

#include "physics/world.h"

#define MAX_STEPS_A_FRAME 1e5

/* The fewest equal steps in a frame that are no longer than `longest`. */
double step_size_count(double fps, double longest);

/* At the start of a frame: sets clock.steps and clock.dt. */
enum status step_size_choose(struct world *world, struct error *error);

/* Whether the step is so short that a run crawls. If so, `text` says that, and why. */
bool step_size_is_tiny(const struct world *world, char *text, size_t size);

/* Refuses a world.dt that is longer than a frame. */
enum status step_size_check(const struct world_spec *spec, struct error *error);

/* Takes every body and particle from clock.time to clock.time + h, as if nothing could collide. */
void integrate(struct world *world, double h);

/* The longest stable step on a damped oscillator, x'' = -w^2 x - d x'. `frequency` is w (rad/s) and
 * `damping` is d (1/s). The step also serves any slower oscillator with the same damping. INFINITY
 * if both are zero. */
double stable_step(enum integrator integrator, double frequency, double damping);

/* Allocates all that solving will ever need, for a world whose bodies and hinges are in place. */
enum status contacts_create(struct world *world, struct error *error);

/* The integrator has taken every body from `before` to `now` as if nothing were in the way.
 * This corrects `now`, and adds to each body's contact_impulse and touching, which the step clears.
 * It is called `again` in a step when a bottle's contents have knocked the shell. Then nothing
 * bounces, and friction may draw on the normal impulses that the step has given so far. */
enum status contacts_solve(struct world *world, double dt, bool again, struct error *error);

/* Always the same number of bytes. */
void contacts_archive(struct contacts *contacts, struct archive *archive);

/* Moves the bottle's flight on, after each step. */
void verdict_update(const struct world *world, struct bottle *bottle);

/* The verdict that the bottle no longer has the energy to escape, though it may still be moving;
 * its present phase while the outcome is open. Ask between frames. */
enum phase verdict_if_certain(const struct world *world, const struct bottle *bottle);

/* Starts the books afresh, after anything that may rightly change the energy. */
void health_reset(struct world *world);

/* After each frame. A world that has run away is taken back to the frame's start, and the result is
 * STATUS_UNSTABLE, with the cause and the remedy. */
enum status health_check(struct world *world, struct error *error);

/* After each frame; and in place of a step, while the world is asleep. */
void sleep_if_quiet(struct world *world);
void sleep_step(struct world *world);
void wake(struct world *world);

#endif
