/* The water solver: its cost against the number of droplets, the instruction set and the threads,
 * and beside PySPH. Every run has a process of its own, so that its peak memory is its own. */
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
    USUAL = 2000,
    MANY = 20000,
    FLIP_FRAMES = 192, /* 0.8 s: the flight and the landing */
    DAM_FRAMES = 60,   /* 0.25 s: until the front reaches the far wall */
    ROUNDS = 4,
};

/* For each pair, in the loops of loops/density.h and loops/pressure.h. */
static const double OPERATIONS_A_PAIR = 44 + 17;

struct job {
    const char *scene;
    int droplets;
    struct world_options options;
};

struct cost {
    double cpu, wall; /* s */
    float frame_cpu[FLIP_FRAMES], frame_wall[FLIP_FRAMES];
    double simulated; /* s */
    double steps;
    double pairs;  /* over all steps, padding included */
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
    require(scenario_open(&scenario, job.scene, &error), &error);
    require(scenario_set_number(&scenario, "water.droplets", job.droplets, &error), &error);
    require(world_create(&scenario.world, job.options, &world, &error), &error);

    const struct fluid *fluid = (const struct fluid *)world->bottles[0].contents;
    struct cost cost = {0};
    int frames = strcmp(job.scene, "dam") == 0 ? DAM_FRAMES : FLIP_FRAMES;
    for (int frame = 0; frame < frames; frame++) {
        double cpu = usage_cpu_seconds(), wall = clock_seconds();
        require(world_advance_frame(world, &error), &error);
        cost.frame_cpu[frame] = (float)(usage_cpu_seconds() - cpu);
        cost.frame_wall[frame] = (float)(clock_seconds() - wall);
        cost.steps += world->clock.steps;
        for (int block = 0; block < fluid->blocks; block++) {
            cost.pairs += world->clock.steps * LANES * fluid->neighbours.lists[block].count;
        }
    }
    cost.simulated = world->clock.time;
    cost.sound = fluid->scales.sound;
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

/* Operations a second on AVX2, with as many additions as multiplications and none waiting. */
#if defined(__x86_64__)
__attribute__((target("avx2"))) static double peak_rate(void)
{
    typedef float eight __attribute__((vector_size(32)));
    enum {
        CHAINS = 7,
        REPEATS = 100000000
    };
    volatile float unknown = 1;
    eight one = (eight){0} + unknown, sums[CHAINS], products[CHAINS];
    for (int k = 0; k < CHAINS; k++) {
        sums[k] = products[k] = one * unknown;
    }
    double start = usage_cpu_seconds();
    for (int round = 0; round < REPEATS; round++) {
#pragma GCC unroll 7
        for (int k = 0; k < CHAINS; k++) {
            sums[k] += one;
            products[k] *= one;
        }
    }
    double seconds = usage_cpu_seconds() - start;
    for (int k = 0; k < CHAINS; k++) {
        unknown = sums[k][0] + products[k][0];
    }
    return 2.0 * CHAINS * LANES * REPEATS / seconds;
}
#else
static double peak_rate(void)
{
    return NAN;
}
#endif

static double operation_rate(struct cost cost)
{
    return OPERATIONS_A_PAIR * cost.pairs / cost.cpu;
}

struct ratios {
    double over_plain, two_threads, at_most_droplets, bytes_a_droplet;
    struct cost usual;
};

static struct ratios time_scene(const char *scene)
{
    enum {
        WITH_FEW,
        WITH_USUAL,
        WITH_MANY,
        IN_PLAIN_C,
        ON_TWO_THREADS,
        JOBS
    };
    const struct job jobs[JOBS] = {{scene, FEW, {0}},
                                   {scene, USUAL, {0}},
                                   {scene, MANY, {0}},
                                   {scene, USUAL, {.path = LANES_PLAIN}},
                                   {scene, USUAL, {.threads = 2}}};
    struct cost costs[JOBS];
    measure(jobs, JOBS, costs);
    for (int i = 0; i < ON_TWO_THREADS; i++) {
        print_row(scene, lanes_path_name(jobs[i].options.path), jobs[i].droplets, costs[i]);
    }
    struct cost usual = costs[WITH_USUAL], many = costs[WITH_MANY];
    return (struct ratios){
        .over_plain = costs[IN_PLAIN_C].cpu / usual.cpu,
        .two_threads = usual.wall / costs[ON_TWO_THREADS].wall,
        .at_most_droplets = droplet_step(many, MANY) / droplet_step(usual, USUAL),
        .bytes_a_droplet = (many.memory - usual.memory) / (MANY - USUAL),
        .usual = usual,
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
    printf("| A droplet-step at %d, over one here | %.2f | %.2f |\n", MANY, flip.at_most_droplets,
           dam.at_most_droplets);
    printf("| Bytes for each further droplet | %.0f | %.0f |\n", flip.bytes_a_droplet,
           dam.bytes_a_droplet);
    printf("| Operations on pairs, 10^9 a second | %.0f | %.0f |\n",
           operation_rate(flip.usual) / 1e9, operation_rate(dam.usual) / 1e9);
    printf("| The core's peak, without fused multiply-adds | | %.0f |\n",
           lanes_path_available(LANES_AVX2) ? peak_rate() / 1e9 : NAN);
    return EXIT_SUCCESS;
}
