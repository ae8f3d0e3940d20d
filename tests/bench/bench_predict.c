/* One toss at 1080p and 240 frames a second, from video to prediction; and a video four times as
 * long. The videos are made once, and kept beside this program. */
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/usage.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "study/predict/predict.h"
#include "study/track/track.h"
#include "support/film.h"
#include "support/run.h"
#include "support/tracks.h"

enum {
    FRAMES = 480,
    THROWS = 32, /* as the command makes */
    JOBS = 2,
};

static enum status make_videos(const struct scenario *scene, const char *once, const char *repeated,
                               struct error *error)
{
    static struct film_pose poses[FRAMES];
    struct table truth = {0};
    struct flight flight;
    struct tracking exact = {.every = 1, .length_scale = 1, .time_scale = 1};
    TRY(track_simulate(&scene->world, exact, &truth, &flight, error));
    int still = FRAMES - (int)truth.row_count; /* frames before the swing */
    for (int i = 0; i < FRAMES; i++) {
        size_t row = i > still ? (size_t)(i - still) : 0;
        poses[i] = (struct film_pose){{table_at(&truth, row, 2), table_at(&truth, row, 3)},
                                      table_at(&truth, row, 1)};
    }
    table_free(&truth);

    struct film film = film_default();
    film.width = 1920;
    film.height = 1080;
    film.rate = 240;
    film.centre = (vec2){-0.2, 0.35};
    film.quality = 0;
    film.crf = 25;
    film.clutter = true;
    film.held_until = still + (int)(flight.release_time * film.rate);
    TRY(film_write(&film, poses, FRAMES, once, error));
    const char *const repeat[] = {"ffmpeg", "-v", "error", "-stream_loop", "3", "-i",
                                  once,     "-c", "copy",  repeated,       NULL};
    struct process_result result;
    TRY(process_run(repeat, "", &result, error));
    return result.exit_code == 0 ? STATUS_OK : FAIL(error, STATUS_FAILED, "%s", result.output);
}

/* Its process ends next, so it frees nothing. */
static enum status measure(const struct scenario *scene, const char *path, struct error *error)
{
    static struct track track;
    static struct buffer notes;
    static struct measured_throw throw;
    static struct flight_forecast forecast;
    struct tally tally;
    double start = clock_seconds();
    TRY(track_video(path, &(struct track_options){.heights = {0.04, 0.14}}, &track, &notes, error));
    double tracked = clock_seconds();
    TRY(measured_throw_read(&throw, scene, &track.table, (struct throw_hints){AUTO, AUTO}, &notes,
                            error));
    TRY(predict_flight(scene, &throw, &forecast, error));
    TRY(predict_chance(scene, &throw, (struct chance_options){.throws = THROWS, .jobs = JOBS},
                       &tally, error));
    printf("| %zu | %.1f | %.1f | %.0f | %.1f |\n", track.table.row_count, tracked - start,
           clock_seconds() - start, (double)usage_peak_memory() / 1e6, forecast.rms / DEGREE);
    return STATUS_OK;
}

static int exit_code(enum status status, const struct error *error)
{
    if (status != STATUS_OK) {
        fprintf(stderr, "%s\n", error->message);
    }
    return status == STATUS_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    (void)argc;
    static struct scenario scene;
    struct error error;
    char paths[2][PATH_SIZE];
    snprintf(paths[0], PATH_SIZE, "%s-once.mp4", argv[0]);
    snprintf(paths[1], PATH_SIZE, "%s-repeated.mp4", argv[0]);
    if (scenario_open(&scene, "toss", &error) != STATUS_OK ||
        predict_prepare(&scene, &error) != STATUS_OK) {
        return exit_code(STATUS_FAILED, &error);
    }
    /* Each stage in a process of its own, since a peak of memory never falls. */
    for (int i = file_exists(paths[1]) ? 0 : -1; i < COUNT_OF(paths); i++) {
        if (i == 0) {
            puts("| Frames, 1080p | Tracked, s | Predicted, s | Our peak memory, MB | Flight, "
                 "degrees rms |\n|---|---|---|---|---|");
        }
        fflush(stdout);
        int status = EXIT_FAILURE;
        pid_t child = fork();
        if (child == 0) {
            return exit_code(i < 0 ? make_videos(&scene, paths[0], paths[1], &error)
                                   : measure(&scene, paths[i], &error),
                             &error);
        }
        if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) {
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
