/* The cost of many colliding bodies, at the default step and integrator, on one thread. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "support/crowd.h"
#include "support/specs.h"

enum {
    WALLS = 4, /* of the pen, which count towards MAX_BODIES */
};

static const int COUNTS[] = {250, 500, 1000, MAX_BODIES - WALLS};
static const double SPACING = 0.12; /* m: the bodies cover about a fifth of the pen */
static const double SPEED = 2;      /* m/s */
static const double TIMED = 0.5;    /* simulated seconds */

static const struct crowd_case {
    const char *name;
    bool falls;
    double lead_in; /* simulated seconds before the timing starts */
} CASES[] = {
    {"gas: smooth, elastic, weightless", false, 0.25},
    {"heap: rough, fallen into a pile", true, 1.25},
    {"heap: at rest", true, 6},
};

static struct world *make_crowd(const struct crowd_case *crowd, int count)
{
    struct random random = random_seeded(1, 0);
    struct world_spec spec = plain_world();
    add_pen(&spec, add_crowd(&spec, &random, count, SPACING, SPEED));
    if (!crowd->falls) {
        spec.gravity = 0;
        for (int i = 0; i < spec.body_count; i++) {
            spec.bodies[i].surface = (struct surface){0, AUTO, 1};
        }
    }
    struct world *world = NULL;
    struct error error;
    if (world_create(&spec, (struct world_options){0}, &world, &error) != STATUS_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
    spec_free(&spec);
    return world;
}

/* Returns the mean number of bodies that a contact pushes in a step. */
static double advance(struct world *world, double seconds)
{
    int frames = (int)(seconds * world->spec.fps);
    double touching = 0;
    for (int frame = 0; frame < frames; frame++) {
        struct error error;
        if (world_advance_frame(world, &error) != STATUS_OK) {
            fprintf(stderr, "%s\n", error.message);
            exit(EXIT_FAILURE);
        }
        for (int i = 0; i < world->body_count; i++) {
            touching += world->bodies[i].touching;
        }
    }
    return touching / frames;
}

int main(void)
{
    puts(
        "| Circles, boxes and polygons | Bodies | In contact | Times real time | ns a body-step |");
    puts("|---|---|---|---|---|");
    for (const struct crowd_case *crowd = CASES; crowd < CASES + COUNT_OF(CASES); crowd++) {
        for (int i = 0; i < COUNT_OF(COUNTS); i++) {
            struct world *world = make_crowd(crowd, COUNTS[i]);
            advance(world, crowd->lead_in);
            clock_t start = clock();
            double touching = advance(world, TIMED);
            double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
            printf("| %s | %d | %.0f | %.2f | %.0f |\n", crowd->name, COUNTS[i], touching,
                   TIMED / seconds, 1e9 * seconds * world->clock.dt / (TIMED * COUNTS[i]));
            fflush(stdout);
            world_destroy(world);
        }
    }
    return EXIT_SUCCESS;
}
