/* Tracking one throw at 1080p and 240 frames a second, and a video four times as long. The videos
 * are made once, and kept beside this program. */
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/usage.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "study/track/track.h"
#include "support/film.h"
#include "support/run.h"

enum {
    FRAMES = 600
};

static enum status make_videos(const char *once, const char *repeated, struct error *error)
{
    static struct film_pose poses[FRAMES];
    struct film film = film_default();
    film.width = 1920;
    film.height = 1080;
    film.rate = 240;
    film.quality = 0;
    film.crf = 25; /* with this noise, 18 Mbit/s */
    film.clutter = true;
    film.held_until = 312;
    for (int i = 0; i < FRAMES; i++) {
        poses[i] = film_flip(i / film.rate - 1);
    }
    TRY(film_write(&film, poses, FRAMES, once, error));
    const char *const repeat[] = {"ffmpeg", "-v", "error", "-stream_loop", "3", "-i",
                                  once,     "-c", "copy",  repeated,       NULL};
    struct process_result result;
    TRY(process_run(repeat, "", &result, error));
    return result.exit_code == 0 ? STATUS_OK : FAIL(error, STATUS_FAILED, "%s", result.output);
}

static int measure(const char *path)
{
    struct track track;
    struct buffer notes = {0};
    struct error error;
    double start = clock_seconds();
    if (track_video(path, &(struct track_options){.heights = {0.04, 0.14}}, &track, &notes,
                    &error) != STATUS_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    double seconds = clock_seconds() - start;
    struct rusage ffmpeg;
    getrusage(RUSAGE_CHILDREN, &ffmpeg);
    printf("| %zu | %.1f | %.1f | %.1f | %.1f | %.0f |\n", track.table.row_count, seconds,
           usage_cpu_seconds(),
           (double)(ffmpeg.ru_utime.tv_sec + ffmpeg.ru_stime.tv_sec) +
               1e-6 * (double)(ffmpeg.ru_utime.tv_usec + ffmpeg.ru_stime.tv_usec),
           (double)usage_peak_memory() / 1e6, (double)ffmpeg.ru_maxrss * 1024 / 1e6);
    table_free(&track.table);
    buffer_free(&notes);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    (void)argc;
    char paths[2][PATH_SIZE];
    snprintf(paths[0], PATH_SIZE, "%s-once.mp4", argv[0]);
    snprintf(paths[1], PATH_SIZE, "%s-repeated.mp4", argv[0]);
    struct error error;
    if (!file_exists(paths[1]) && make_videos(paths[0], paths[1], &error) != STATUS_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    puts("| Frames tracked, 1080p | Wall clock, s | Our CPU, s | ffmpeg's CPU, s | Our peak "
         "memory, MB | ffmpeg's, MB |");
    puts("|---|---|---|---|---|---|");
    /* Each in a process of its own, since a peak never falls. */
    for (int i = 0; i < COUNT_OF(paths); i++) {
        fflush(stdout);
        int status = EXIT_FAILURE;
        pid_t child = fork();
        if (child == 0) {
            return measure(paths[i]);
        }
        if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) {
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
