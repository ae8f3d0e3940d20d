/* The water solvers: their cost against the number of droplets, the instruction set and the
 * threads, and beside PySPH. Every run has a process of its own, so that its peak memory is its
 * own. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/usage.h"
#include "physics/water/sph/fluid.h"
#include "platform/clock.h"
#include "scenario/parameters/parameters.h"

enum {
    FEW = 200,
    DEFAULT = 1000,
    USUAL = 2000,
    MANY = 20000,
    FLIP_FRAMES = 192, /* 0.8 s: the flight and the landing */
    DAM_FRAMES = 60,   /* 0.25 s: until the front reaches the far wall */
    ROUNDS = 3,
};

struct job {
    const char *scene;
    enum water_solver solver;
    int droplets;
    struct world_options options;
};

struct cost {
    double cpu, wall; /* s */
    float frame_cpu[FLIP_FRAMES], frame_wall[FLIP_FRAMES];
    double simulated; /* s */
    double steps;
    double sound;  /* of the SPH, m/s */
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
    require(scenario_open(&scenario, job.scene, &error), &error);
    require(scenario_set_number(&scenario, "water.droplets", job.droplets, &error), &error);
    scenario.world.bottles[0].water.solver = job.solver;
    require(world_create(&scenario.world, job.options, &world, &error), &error);

    struct cost cost = {0};
    int frames = strcmp(job.scene, "dam") == 0 ? DAM_FRAMES : FLIP_FRAMES;
    for (int frame = 0; frame < frames; frame++) {
        double cpu = usage_cpu_seconds(), wall = clock_seconds();
        require(world_advance_frame(world, &error), &error);
        cost.frame_cpu[frame] = (float)(usage_cpu_seconds() - cpu);
        cost.frame_wall[frame] = (float)(clock_seconds() - wall);
        cost.steps += world->clock.steps;
    }
    cost.simulated = world->clock.time;
    if (job.solver == SOLVER_SPH) {
        cost.sound = ((const struct fluid *)world->bottles[0].contents)->scales.sound;
    }
    cost.memory = (double)usage_peak_memory();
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

/* Noise only ever adds time, so the jobs take turns, and each frame counts at its quickest. */
static void measure(const struct job *jobs, int count, struct cost *costs)
{
    for (int turn = 0; turn < ROUNDS * count; turn++) {
        struct cost cost = run_apart(jobs[turn % count]), *best = &costs[turn % count];
        for (int frame = 0; frame < FLIP_FRAMES; frame++) {
            if (turn >= count) {
                cost.frame_cpu[frame] = fminf(cost.frame_cpu[frame], best->frame_cpu[frame]);
                cost.frame_wall[frame] = fminf(cost.frame_wall[frame], best->frame_wall[frame]);
            }
            cost.cpu += cost.frame_cpu[frame];
            cost.wall += cost.frame_wall[frame];
        }
        *best = cost;
    }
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

static void time_pysph(struct cost ours)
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
}

enum {
    WITH_FEW,
    WITH_DEFAULT,
    WITH_USUAL,
    WITH_MANY,
    IN_PLAIN_C,
    SPH_WITH_FEW,
    SPH_WITH_USUAL,
    ON_TWO_THREADS,
    JOBS
};

static void time_scene(const char *scene, struct cost costs[JOBS])
{
    const struct job jobs[JOBS] = {{scene, SOLVER_GRID, FEW, {0}},
                                   {scene, SOLVER_GRID, DEFAULT, {0}},
                                   {scene, SOLVER_GRID, USUAL, {0}},
                                   {scene, SOLVER_GRID, MANY, {0}},
                                   {scene, SOLVER_GRID, USUAL, {.path = LANES_PLAIN}},
                                   {scene, SOLVER_SPH, FEW, {0}},
                                   {scene, SOLVER_SPH, USUAL, {0}},
                                   {scene, SOLVER_GRID, MANY, {.threads = 2}}};
    measure(jobs, JOBS, costs);
    for (int i = 0; i < ON_TWO_THREADS; i++) {
        const char *grid = i == IN_PLAIN_C ? "grid, without AVX2" : "grid";
        print_row(scene, jobs[i].solver == SOLVER_SPH ? "SPH" : grid, jobs[i].droplets, costs[i]);
    }
}

static void print_ratio(const char *what, double flip, double dam)
{
    printf("| %s | %.2f | %.2f |\n", what, flip, dam);
}

static double growth_of_cost(const struct cost *costs)
{
    return droplet_step(costs[WITH_MANY], MANY) / droplet_step(costs[WITH_USUAL], USUAL);
}

static double growth_of_memory(const struct cost *costs)
{
    return costs[WITH_MANY].memory / MANY / (costs[WITH_USUAL].memory / USUAL);
}

int main(void)
{
    puts("| Scene | Solver | Droplets | Step, ms | ns a droplet-step | Simulated s a CPU s | "
         "Peak MB |\n|---|---|--:|--:|--:|--:|--:|");
    struct cost flip[JOBS], dam[JOBS];
    time_scene("flip", flip);
    time_scene("dam", dam);
    time_pysph(dam[SPH_WITH_USUAL]);

    puts("\n| The grid | flip | dam |\n|---|--:|--:|");
    print_ratio("Speed over the SPH's, at 2,000 droplets",
                flip[SPH_WITH_USUAL].cpu / flip[WITH_USUAL].cpu,
                dam[SPH_WITH_USUAL].cpu / dam[WITH_USUAL].cpu);
    print_ratio("AVX2 over none", flip[IN_PLAIN_C].cpu / flip[WITH_USUAL].cpu,
                dam[IN_PLAIN_C].cpu / dam[WITH_USUAL].cpu);
    print_ratio("A droplet-step at 20,000, over one at 2,000", growth_of_cost(flip),
                growth_of_cost(dam));
    print_ratio("Memory for each droplet, likewise", growth_of_memory(flip), growth_of_memory(dam));
    print_ratio("Two threads over one, at 20,000", flip[WITH_MANY].wall / flip[ON_TWO_THREADS].wall,
                dam[WITH_MANY].wall / dam[ON_TWO_THREADS].wall);
    return EXIT_SUCCESS;
}
