/* Whole commands on one thread, in turn with the baseline that rules.mk builds. The arguments name
 * the rows to run; with none, all run. Inputs are made once, and kept in the working folder. */
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/files.h"
#include "scenario/parameters/parameters.h"
#include "support/film.h"
#include "support/tracks.h"

/* Noise only ever adds time, so a job is repeated while that is cheap, and its quickest counts. */
static const int MOST_ROUNDS = 5;
static const double ENOUGH_TIME = 12; /* CPU s */

#ifdef __APPLE__
static const double MAXRSS_UNIT = 1; /* bytes */
#else
static const double MAXRSS_UNIT = 1024;
#endif

/* The two programs make the same throws, whatever their scenes' own are. */
#define FLIP                                                                                       \
    "flip --set throw.spin=17.4 --set throw.up=1.6 --set throw.forward=0.1 --set "                 \
    "throw.height=0.35 --set throw.angle=90deg "
#define TOSS                                                                                       \
    "toss --set throw.spin=21 --set throw.up=1.3 --set throw.forward=0 --set throw.angle=125deg "
#define MAP                                                                                        \
    "sweep " FLIP                                                                                  \
    "--set water.droplets=200 --vary throw.spin=10:30:21 --vary water.fill=0.1:0.9:21 -j 1"
#define HONEY "run " TOSS "--time 1.5 --set water.viscosity=10 "

static const struct row {
    const char *name, *work, *arguments;
    const char *input;    /* a file that it needs */
    double baseline_maps; /* if above 0, the baseline's work is so many maps */
} ROWS[] = {
    {"dam", "Dam break, 2,000 droplets", .arguments = "run dam --set water.droplets=2000"},
    {"dam", "Dam break, 20,000 droplets", .arguments = "run dam --set water.droplets=20000"},
    {"map", "The 21 x 21 map, 200 droplets", .arguments = MAP},
    {"toss", "A sweep of 36 tosses",
     .arguments = "sweep " TOSS "--vary throw.spin=19:23:6 --vary water.fill=0.2:0.45:6 -j 1"},
    {"predict", "`predict` from a track", "predict toss track.csv -j 1", .input = "track.csv"},
    {"honey", "Honey, 1,000 droplets", .arguments = HONEY},
    {"honey", "Honey, 8,000 droplets", .arguments = HONEY "--set water.droplets=8000"},
    {"honey", "1,000 Pa s, for 0.1 s",
     .arguments = "run " FLIP "--time 0.1 --set water.viscosity=1000"},
    {"fit", "`fit` of two parameters", "fit " FLIP "flight.csv --free throw.spin,water.fill",
     .input = "flight.csv"},
    {"droplets", "`run --droplets`",
     .arguments = "run " TOSS "--time 1.5 --droplets droplets.csv --force"},
    {"plot", "`plot` of 500,000 rows", "plot ringdown.csv -y theta_rad -o plot.png --force",
     .input = "ringdown.csv"},
    {"ringdown", "`fit --model ringdown`, 500,000 rows",
     "fit ringdown.csv --model ringdown -y theta_rad", .input = "ringdown.csv"},
    {"movie", "`movie` as MP4", .arguments = "movie " TOSS "-o movie.mp4 --force"},
    {"track", "`track --sheet`, 600 frames of 1080p",
     "track throw.mp4 --bands 4cm,14cm --sheet sheet.png --force", .input = "throw.mp4"},
    {"quick", "`study --quick`, against 2 maps", "study toss --quick -j 1 -o quick --force",
     .baseline_maps = 2},
    {"study", "`study`, against 20 maps", "study toss -j 1 -o study --force", .baseline_maps = 20},
};

static void require(enum status status, const struct error *error)
{
    if (status != STATUS_OK) {
        fprintf(stderr, "bench_commands: %s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

/* A throw as a camera would give it. `settings` make it differ from the scene's own. */
static void make_track(const char *path, const char *scene, const char *const *settings)
{
    struct scenario scenario;
    struct table track = {0};
    struct flight flight;
    struct error error;
    require(scenario_open(&scenario, scene, &error), &error);
    for (; *settings; settings++) {
        require(scenario_assign(&scenario, *settings, &error), &error);
    }
    struct tracking camera = {1, 3e-4, 0.3 * DEGREE, .length_scale = 1, .time_scale = 1};
    require(track_simulate(&scenario.world, camera, &track, &flight, &error), &error);
    require(table_save(&track, path, true, &error), &error);
    table_free(&track);
    scenario_free(&scenario);
}

static void make_ringdown(const char *path)
{
    FILE *file = fopen(path, "w");
    bool is_written = file && fputs("t_s,theta_rad\n", file) >= 0;
    for (int row = 0; is_written && row < 500000; row++) {
        double t = row * 2e-4, noise = 0.002 * sin(1e3 * row * (double)row);
        is_written = fprintf(file, "%.4f,%.6f\n", t, 0.3 * exp(-0.03 * t) * cos(7 * t) + noise) > 0;
    }
    if (!file || fclose(file) != 0 || !is_written) {
        require(STATUS_FAILED, &(struct error){"cannot write the ringdown"});
    }
}

static void make_video(const char *path)
{
    static struct film_pose poses[600];
    struct error error;
    struct film film = film_default();
    film.width = 1920;
    film.height = 1080;
    film.rate = 240;
    film.quality = 0;
    film.crf = 25; /* with this noise, 18 Mbit/s */
    film.clutter = true;
    film.held_until = 312;
    for (int i = 0; i < COUNT_OF(poses); i++) {
        poses[i] = film_flip(i / film.rate - 1);
    }
    require(film_write(&film, poses, COUNT_OF(poses), path, &error), &error);
}

static void make_input(const char *path)
{
    if (strcmp(path, "track.csv") == 0) {
        make_track(path, "toss", (const char *const[]){NULL});
    } else if (strcmp(path, "flight.csv") == 0) {
        make_track(path, "flip",
                   (const char *const[]){"throw.spin=18", "water.fill=0.3", "throw.up=1.6",
                                         "throw.forward=0.1", "throw.height=0.35",
                                         "throw.angle=90deg", NULL});
    } else if (strcmp(path, "ringdown.csv") == 0) {
        make_ringdown(path);
    } else {
        make_video(path);
    }
}

/* Of a process and of all that it ran: their CPU time, and the peak memory of the largest. */
struct cost {
    double seconds, megabytes;
};

static struct cost wait_for(pid_t child, const char *what)
{
    int status = EXIT_FAILURE;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
        fprintf(stderr, "bench_commands: this failed (see messages.txt): %s\n", what);
        exit(EXIT_FAILURE);
    }
    double seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                     1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    return (struct cost){seconds, MAXRSS_UNIT * (double)usage.ru_maxrss / 1e6};
}

static struct cost run(const char *program, const char *arguments)
{
    char script[1024];
    snprintf(script, sizeof script, "exec \"$0\" %s >output.csv 2>messages.txt", arguments);
    pid_t child = fork();
    if (child == 0) {
        execlp("sh", "sh", "-c", script, program, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    return wait_for(child, arguments);
}

/* In a process of its own, or its memory would count towards every later command's. */
static void provide(const char *input)
{
    if (input && !file_exists(input)) {
        pid_t child = fork();
        if (child == 0) {
            make_input(input);
            _exit(EXIT_SUCCESS);
        }
        wait_for(child, input);
    }
}

static void measure(const struct row *row, const char *program, const char *baseline)
{
    provide(row->input);
    struct cost best[2] = {{INFINITY, 0}, {INFINITY, 0}};
    double spent = 0, maps = row->baseline_maps;
    for (int round = 0; round < MOST_ROUNDS && spent < ENOUGH_TIME; round++) {
        for (int i = 0; i < (baseline ? 2 : 1); i++) {
            struct cost cost = run(i ? baseline : program, i && maps > 0 ? MAP : row->arguments);
            best[i] = cost.seconds < best[i].seconds ? cost : best[i];
            spent += cost.seconds;
        }
    }
    printf("| %s | %.3g | %.0f |", row->work, best[0].seconds, best[0].megabytes);
    if (baseline) {
        double theirs = best[1].seconds * (maps > 0 ? maps : 1);
        printf(" %.3g | %.0f | %.2f |", theirs, best[1].megabytes, theirs / best[0].seconds);
    }
    puts("");
    fflush(stdout);
}

static bool names_a_row(const char *name)
{
    bool does = false;
    for (int i = 0; i < COUNT_OF(ROWS); i++) {
        does |= strcmp(name, ROWS[i].name) == 0;
    }
    return does;
}

int main(int argc, char **argv)
{
    const char *program = getenv("BOTTLEFLIP"), *baseline = getenv("BASELINE");
    const char *folder = getenv("BENCH_FOLDER");
    if (!program || !folder || chdir(folder) != 0) {
        require(STATUS_FAILED, &(struct error){"run it with make bench"});
    }
    for (int k = 1; k < argc; k++) {
        struct error error;
        require(names_a_row(argv[k])
                    ? STATUS_OK
                    : FAIL(&error, STATUS_BAD_INPUT, "no row is called %s", argv[k]),
                &error);
    }
    baseline = baseline && file_exists(baseline) ? baseline : NULL;
    printf("| Work | CPU s | Peak MB |%s\n|---|--:|--:|%s\n",
           baseline ? " Baseline, CPU s | Peak MB | Times as fast |" : "",
           baseline ? "--:|--:|--:|" : "");
    fflush(stdout);
    for (const struct row *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++) {
        bool is_wanted = argc == 1;
        for (int k = 1; k < argc; k++) {
            is_wanted |= strcmp(argv[k], row->name) == 0;
        }
        if (is_wanted) {
            measure(row, program, baseline);
        }
    }
    return EXIT_SUCCESS;
}
