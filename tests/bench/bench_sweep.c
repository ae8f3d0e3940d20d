/* A 21 x 21 success map at 200 droplets, by the real program, with one job and with two. */
#include <stdio.h>
#include <stdlib.h>

#include "platform/clock.h"
#include "support/run.h"

enum {
    THROWS = 21 * 21,
};

static double time_map(const char *jobs)
{
    const char *program = getenv("BOTTLEFLIP");
    const char *const command[] = {program ? program : "bottleflip",
                                   "sweep",
                                   "flip",
                                   "--set=water.droplets=200",
                                   "--vary=throw.spin=10:30:21",
                                   "--vary=water.fill=0.1:0.9:21",
                                   jobs,
                                   NULL};
    struct process_result result = {0};
    struct error error;
    double start = clock_seconds();
    if (process_run(command, "", &result, &error) != STATUS_OK || result.exit_code != 0) {
        fprintf(stderr, "the sweep failed: %s\n", result.output);
        exit(EXIT_FAILURE);
    }
    return clock_seconds() - start;
}

int main(void)
{
    static const char *const RUNS[] = {"1", "2"};
    double first = 0;
    puts("| 21 x 21 map, 200 droplets | Seconds | Throws a second | Speed over the first |");
    puts("|---|---|---|---|");
    for (int i = 0; i < COUNT_OF(RUNS); i++) {
        char jobs[40];
        snprintf(jobs, sizeof jobs, "--jobs=%s", RUNS[i]);
        double seconds = time_map(jobs);
        first = i == 0 ? seconds : first;
        printf("| `--jobs %s` | %.1f | %.0f | %.2f |\n", RUNS[i], seconds, THROWS / seconds,
               first / seconds);
    }
    return EXIT_SUCCESS;
}
