/* The water solver: its cost against the number of droplets, the instruction set and the threads,
 * and beside PySPH. Every run has a process of its own, so that its peak memory is its own. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/water/fluid.h"
#include "platform/clock.h"
#include "platform/machine.h"
#include "scenario/parameters.h"

static const int COUNTS[] = {200, 2000, 20000};
static const int USUAL = 2000;

/* Simulated seconds: the flight and the landing; the collapse, until the far wall is reached. */
static const double FLIP_TIME = 0.8, DAM_TIME = 0.25;

struct job {
    const char *scene;
    int droplets;
    struct world_options options;
};

struct cost {
    double cpu, wall; /* s */
    double simulated; /* s */
    double steps;
    double sound;  /* m/s */
    double memory; /* bytes */
};

static void require(enum status status, const struct error *error)
{
    if (status != STATUS_OK) {
        fprintf(stderr, "bench_water: %s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

static struct cost run(struct job job)
{
    struct scenario scenario;
    struct world *world;
    struct error error;
    require(scenario_load(&scenario, job.scene, &error), &error);
    require(scenario_set_number(&scenario, "water.droplets", job.droplets, &error), &error);
    require(world_create(&scenario.world, job.options, &world, &error), &error);

    struct cost cost = {.cpu = -clock_cpu_seconds(), .wall = -clock_seconds()};
    while (world->clock.time < (strcmp(job.scene, "dam") == 0 ? DAM_TIME : FLIP_TIME)) {
        require(world_advance_frame(world, &error), &error);
        cost.steps += world->clock.steps;
    }
    cost.cpu += clock_cpu_seconds();
    cost.wall += clock_seconds();
    cost.simulated = world->clock.time;
    cost.sound = ((const struct fluid *)world->bottles[0].contents)->scales.sound;
    cost.memory = (double)machine_peak_memory();
    world_destroy(world);
    scenario_free(&scenario);
    return cost;
}

static struct cost run_apart(struct job job)
{
    int ends[2];
    struct cost cost;
    fflush(stdout);
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child == 0) {
        cost = run(job);
        _exit(write(ends[1], &cost, sizeof cost) != sizeof cost);
    }
    if (child < 0 || close(ends[1]) != 0 || read(ends[0], &cost, sizeof cost) != sizeof cost) {
        require(STATUS_FAILED, &(struct error){"a run failed"});
    }
    close(ends[0]);
    waitpid(child, NULL, 0);
    return cost;
}

/* Noise only ever adds time, so the quickest of a few runs counts. */
static struct cost measure(struct job job)
{
    struct cost best = run_apart(job);
    for (int again = 0; again < 2 && job.droplets <= USUAL; again++) {
        struct cost cost = run_apart(job);
        best = cost.wall < best.wall ? cost : best;
    }
    return best;
}

static double droplet_step(struct cost cost, int droplets)
{
    return 1e9 * cost.cpu / (cost.steps * droplets);
}

static void print_row(const char *scene, const char *solver, int droplets, struct cost cost)
{
    printf("| %s | %s | %d | %.3f | %.0f | %.3g | ", scene, solver, droplets,
           1e3 * cost.simulated / cost.steps, droplet_step(cost, droplets),
           cost.simulated / cost.cpu);
    printf(cost.memory > 0 ? "%.1f |\n" : "|\n", cost.memory / 1e6);
}

/* Returns its simulated seconds a CPU second, or NAN without it. */
static double time_pysph(struct cost ours)
{
    char line[256];
    snprintf(line, sizeof line, "${PYTHON:-/usr/bin/python3} tests/bench/pysph_dam.py %d %g %g",
             USUAL, ours.sound, ours.simulated);
    FILE *output = popen(line, "r");
    struct cost cost = {.simulated = ours.simulated, .cpu = NAN};
    while (output && fgets(line, sizeof line, output)) {
        if (strncmp(line, "result ", strlen("result ")) == 0) {
            char *next = line + strlen("result ");
            int particles = (int)strtol(next, &next, 10);
            cost.steps = cost.simulated / strtod(next, &next);
            cost.cpu = strtod(next, NULL);
            print_row("dam", "PySPH", particles, cost);
        }
    }
    if (!output || pclose(output) != 0) {
        fprintf(stderr, "bench_water: install PySPH (python3-pysph) to compare with it\n");
    }
    return cost.simulated / cost.cpu;
}

struct ratios {
    double over_plain, two_threads, at_most_droplets, bytes_a_droplet;
    struct cost usual;
};

static struct ratios time_scene(const char *scene)
{
    struct cost costs[COUNT_OF(COUNTS)];
    for (int i = 0; i < COUNT_OF(COUNTS); i++) {
        costs[i] = measure((struct job){scene, COUNTS[i], {0}});
        print_row(scene, lanes_path_name(LANES_FASTEST), COUNTS[i], costs[i]);
    }
    struct cost plain = measure((struct job){scene, USUAL, {.path = LANES_PLAIN}});
    print_row(scene, lanes_path_name(LANES_PLAIN), USUAL, plain);
    struct cost paired = measure((struct job){scene, USUAL, {.threads = 2}});
    return (struct ratios){
        .over_plain = plain.cpu / costs[1].cpu,
        .two_threads = costs[1].wall / paired.wall,
        .at_most_droplets = droplet_step(costs[2], COUNTS[2]) / droplet_step(costs[1], COUNTS[1]),
        .bytes_a_droplet = (costs[2].memory - costs[1].memory) / (COUNTS[2] - COUNTS[1]),
        .usual = costs[1],
    };
}

int main(void)
{
    puts("| Scene | Solver | Droplets | Step, ms | ns a droplet-step | Simulated s a CPU s | "
         "Peak MB |\n|---|---|--:|--:|--:|--:|--:|");
    struct ratios flip = time_scene("flip"), dam = time_scene("dam");
    double pysph = time_pysph(dam.usual);

    printf("\n| At %d droplets | flip | dam |\n|---|--:|--:|\n", USUAL);
    printf("| Speed over PySPH's | | %.0f |\n", dam.usual.simulated / dam.usual.cpu / pysph);
    printf("| Vector path over plain C | %.1f | %.1f |\n", flip.over_plain, dam.over_plain);
    printf("| Two threads over one | %.2f | %.2f |\n", flip.two_threads, dam.two_threads);
    printf("| A droplet-step at %d, over one here | %.2f | %.2f |\n", COUNTS[2],
           flip.at_most_droplets, dam.at_most_droplets);
    printf("| Bytes for each further droplet | %.0f | %.0f |\n", flip.bytes_a_droplet,
           dam.bytes_a_droplet);
    return EXIT_SUCCESS;
}
