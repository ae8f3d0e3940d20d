/* The tracker, against synthetic videos and a real one. */
#include <stdlib.h>
#include <unistd.h>

#include "study/track/track.h"
#include "support/film.h"
#include "validation/cases.h"

enum {
    MOST_FRAMES = 240
};

/* A screen recording of a flip, in github.com/lishangqiu/WaterBottleFlipProject2. These are the
 * angles that its authors' program printed on each frame, clockwise in degrees, as read from the
 * frames by a model. Its last four frames are black. */
static const double PRINTED[] = {
    97.1,  97.1,  97.1,  97.1,  101.1, 101.1, 101.1, 101.1, 101.1, 106.1, 120.3, 133.6, 138.4,
    155.2, 164.0, 176.2, 184.8, 192.7, 210.0, 218.4, 235.2, 243.2, 255.2, 263.0, 273.3, 280.2,
    290.6, 300.9, 311.1, 317.3, 326.0, 331.3, 340.1, 347.8, 354.7, 359.5, 6.3,   10.6,  10.6,
    9.1,   8.6,   9.1,   9.1,   8.6,   8.2,   7.7,   7.2,   6.2,   4.8,   3.8,   2.4,   1.9,
    1.0,   1.0,   1.4,   2.4,   2.4,   2.4,   2.4,   1.4,   1.0,   0.5};

static void must(enum status status, const struct error *error)
{
    if (status != STATUS_OK) {
        fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
}

/* A gap is right where a band is hidden; a mark there counts like any other. */
static void compare(const char *name, const char *path, const double *truth, const bool *hidden,
                    int count, double limit, enum row_claim claim)
{
    struct track track;
    struct buffer notes = {0};
    struct error error;
    must(
        track_video(path, &(struct track_options){.heights = {0.04, 0.14}}, &track, &notes, &error),
        &error);
    double squares = 0;
    int marked = 0, visible = 0, missed = 0;
    for (int i = 0; i < count; i++) {
        double angle = (size_t)i < track.table.row_count
                           ? table_at(&track.table, (size_t)i, TRACK_THETA)
                           : NAN;
        marked += !isnan(angle);
        squares += isnan(angle) ? 0 : square(wrap_angle(angle - truth[i]));
        visible += !hidden[i];
        missed += !hidden[i] && isnan(angle);
    }
    row_begin("Track, %s: degrees rms", name);
    row_at_most(claim, NAN, sqrt(squares / marked) / DEGREE, limit);
    row_begin("Track, %s: %% missed", name);
    row_at_most(MUST_PASS, NAN, 100.0 * missed / visible, 10);
    table_free(&track.table);
    buffer_free(&notes);
}

static void compare_synthetic(const char *name, struct film film, enum row_claim claim)
{
    struct film_pose poses[MOST_FRAMES];
    double truth[MOST_FRAMES];
    bool hidden[MOST_FRAMES];
    int count = (int)film.rate;
    for (int i = 0; i < count; i++) {
        poses[i] = film_flip(i / film.rate);
        truth[i] = poses[i].theta;
        hidden[i] = i >= film.hidden[0] && i < film.hidden[1];
    }
    char folder[] = "/tmp/bottleflip-film-XXXXXX", path[64];
    snprintf(path, sizeof path, "%s/flip.mp4", mkdtemp(folder) ? folder : "");
    struct error error;
    must(film_write(&film, poses, count, path, &error), &error);
    compare(name, path, truth, hidden, count, 1, claim);
    unlink(path);
    rmdir(folder);
}

static void compare_real(const char *path)
{
    double truth[COUNT_OF(PRINTED)];
    bool hidden[COUNT_OF(PRINTED)] = {false};
    for (int i = 0; i < COUNT_OF(PRINTED); i++) {
        truth[i] = -PRINTED[i] * DEGREE;
    }
    compare("a real flip", path, truth, hidden, COUNT_OF(PRINTED), 3, MUST_PASS);
}

void validate_video(struct report *report, int droplets)
{
    (void)report;
    (void)droplets;
    struct film film = film_default();
    film.width = 960;
    film.height = 540;
    film.quality = 0;
    film.rate = 240;
    compare_synthetic("240 fps", film, MUST_PASS);

    film.rate = 120;
    film.clutter = true;
    film.held_until = 36;
    film.hidden[0] = 50;
    film.hidden[1] = 62;
    compare_synthetic("120 fps, hand and red clutter", film, MUST_PASS);

    film = film_default();
    film.rate = 60;
    film.noise = 15;
    film.quality = 15;
    compare_synthetic("60 fps, 360p, heavy noise and blur", film, MUST_PASS);

    film.quality = 0;
    film.crf = 33;
    compare_synthetic("the same, as H.264 at crf 33", film, KNOWN_MISS);

    const char *real = getenv("TWO_BANDS");
    if (real && *real) {
        compare_real(real);
    } else {
        fprintf(stderr, "skipped the real video: give its path as TWO_BANDS=two_bands.gif\n");
    }
}
