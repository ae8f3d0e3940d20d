/* The time that `bottleflip movie` takes for the default flip, with gnuplot and ffmpeg. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/maths.h"
#include "platform/clock.h"
#include "support/run.h"
#include "table/output.h"

static const char *const ENDINGS[] = {".gif", ".mp4"};

static double children_cpu_seconds(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

int main(int argc, char **argv)
{
    (void)argc;
    const char *program = getenv("BOTTLEFLIP");
    puts("| Movie of the flip | Wall clock, s | CPU of all three programs, s | File, MB |");
    puts("|---|---|---|---|");
    for (int i = 0; i < COUNT_OF(ENDINGS); i++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s%s", argv[0], ENDINGS[i]);
        const char *const command[] = {
            program ? program : "bottleflip", "movie", "flip", "--force", "-o", path, NULL};
        struct process_result result;
        struct error error;
        struct stat file;
        double start = clock_seconds(), cpu = children_cpu_seconds();
        if (process_run(command, "", &result, &error) != STATUS_OK || result.exit_code != 0 ||
            stat(path, &file) != 0) {
            fprintf(stderr, "the movie failed: %s\n", result.output);
            return EXIT_FAILURE;
        }
        printf("| %s | %.1f | %.1f | %.1f |\n", ENDINGS[i], clock_seconds() - start,
               children_cpu_seconds() - cpu, (double)file.st_size / 1e6);
        unlink(path);
    }
    return EXIT_SUCCESS;
}
