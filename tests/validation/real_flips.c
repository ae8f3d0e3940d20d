/* Two real flips, with nothing fitted. docs/validation.md has their sources. */
#include <stdlib.h>

#include "study/predict/predict.h"
#include "table/import/import.h"
#include "validation/cases.h"

/* Dekker et al. (2018): degrees, every 0.02 s from the release. They are model-labelled, read off
 * the paper's figure to about 2 degrees. */
static const double DEKKER_ANGLES[] = {128.0, 144.0, 162.3, 180.6, 196.6, 212.6, 228.6, 242.3,
                                       253.7, 262.9, 272.0, 278.9, 288.0, 292.6, 299.4, 304.0,
                                       310.9, 315.4, 322.3, 326.9, 331.4, 338.3, 342.9};
static const double DEKKER_INTERVAL = 0.02; /* s */

static const char DEKKER_PROFILE[] =
    "bottle.profile=0 .02; .008 .027; .02 .0305; .035 .031; .055 .029; .08 .026; .1 .025; "
    ".125 .026; .155 .0285; .178 .03; .188 .027; .198 .019; .205 .011; .23 .011";
/* Each of these lists ends with NULL. */
static const char *const DEKKER[] = {DEKKER_PROFILE,          "bottle.mass=25g",
                                     "bottle.centre=128.9mm", "bottle.inertia=1.488e-4",
                                     "water.volume=205ml",    "throw.mode=swing",
                                     "throw.height=auto",     "throw.backswing=-33deg",
                                     "throw.angle=128deg",    "throw.spin=15.3",
                                     "throw.up=1.3",          "throw.forward=0.15",
                                     "table.present=no",      NULL};
/* Each input that is uncertain, at an end of its range. */
static const char *const DEKKER_DOUBTS[] = {"water.volume=226ml",
                                            "bottle.radius_scale=0.95",
                                            "bottle.radius_scale=1.05",
                                            "bottle.centre=119mm",
                                            "bottle.centre=139mm",
                                            "throw.angle=126deg",
                                            "throw.angle=130deg",
                                            "throw.spin=14.7",
                                            "throw.spin=15.9",
                                            "throw.backswing=-30deg",
                                            "throw.backswing=-36deg",
                                            "throw.up=1.1",
                                            "throw.up=1.5",
                                            NULL};

static const char *const FILMED[] = {"bottle.height=199mm",
                                     "bottle.radius=33.2mm",
                                     "bottle.mass=24g",
                                     "bottle.centre=105.9mm",
                                     "bottle.inertia=1.126e-4",
                                     "water.volume=167ml",
                                     NULL};
static const char *const FILMED_DOUBTS[] = {"water.volume=150ml",
                                            "water.volume=184ml",
                                            "bottle.radius_scale=0.95",
                                            "bottle.radius_scale=1.05",
                                            "bottle.centre=96mm",
                                            "bottle.centre=116mm",
                                            NULL};

/* `doubt` may be NULL. */
static struct scenario scene_of(const char *const *settings, const char *doubt, int droplets)
{
    struct scenario scene;
    struct error error;
    open_flip(&scene);
    scene.world.bottles[0].water.droplets = droplets;
    for (; *settings; settings++) {
        require(scenario_assign(&scene, *settings, &error), &error);
    }
    require(doubt ? scenario_assign(&scene, doubt, &error) : STATUS_OK, &error);
    return scene;
}

/* In degrees. */
static double dekker_rms(struct report *report, const char *doubt, int droplets)
{
    struct scenario scene = scene_of(DEKKER, doubt, droplets);
    struct world *world;
    struct error error;
    scene.world.fps = 250; /* a whole number of frames between two angles */
    require(world_create(&scene.world, (struct world_options){0}, &world, &error), &error);
    const struct bottle *bottle = &world->bottles[0];
    double squares = 0;
    for (int i = 0; i < COUNT_OF(DEKKER_ANGLES); i++) {
        run_until(world, bottle->swing.duration + i * DEKKER_INTERVAL);
        double ours = bottle->body->now.angle / DEGREE;
        squares += square(ours - DEKKER_ANGLES[i]);
        curve_add(report, "%.2f %.1f %.1f", i * DEKKER_INTERVAL, DEKKER_ANGLES[i], ours);
    }
    world_destroy(world);
    scenario_free(&scene);
    return sqrt(squares / COUNT_OF(DEKKER_ANGLES));
}

struct band {
    double least, most;
};

static void widen(struct band *band, double rms)
{
    *band = (struct band){fmin(band->least, rms), fmax(band->most, rms)};
}

static void show_band(const char *flip, struct band band)
{
    row_begin("%s, least over its uncertain inputs (degrees rms)", flip);
    row_shown(NAN, band.least);
    row_begin("%s, most over its uncertain inputs (degrees rms)", flip);
    row_shown(NAN, band.most);
}

static void validate_dekker(struct report *report, int droplets)
{
    curve_open(report, "dekker");
    double rms = dekker_rms(report, NULL, droplets);
    curve_close(report);
    struct band band = {rms, rms};
    for (const char *const *doubt = DEKKER_DOUBTS; *doubt; doubt++) {
        widen(&band, dekker_rms(&(struct report){0}, *doubt, droplets));
    }
    row_begin("Dekker's flip, nothing fitted, %d droplets (degrees rms)", droplets);
    row_at_most(MUST_PASS, NAN, rms, 10);
    show_band("Dekker's flip", band);
}

/* In degrees. The release is `late` by so many of its standard errors. */
static double filmed_rms(const struct table *track, const char *doubt, double late, int droplets,
                         double *release)
{
    struct scenario scene = scene_of(FILMED, doubt, droplets);
    struct measured_throw throw;
    struct flight_forecast forecast;
    struct buffer notes = {0};
    struct error error;
    require(predict_prepare(&scene, &error), &error);
    require(measured_throw_read(&throw, &scene, track,
                                (struct throw_hints){AUTO, AUTO, .bands_error = 0.002}, &notes,
                                &error),
            &error);
    *release = throw.release += late * throw.release_error;
    require(predict_flight(&scene, &throw, &forecast, &error), &error);
    forecast_free(&forecast);
    measured_throw_free(&throw);
    buffer_free(&notes);
    scenario_free(&scene);
    return forecast.rms / DEGREE;
}

static void validate_filmed(const char *path, int droplets)
{
    const double fps = 240, authors_release = 72;
    struct table track;
    struct error error;
    require(import_file(path, &(struct import_options){.fps = fps}, &track, NULL, &error), &error);
    double release, other;
    double rms = filmed_rms(&track, NULL, 0, droplets, &release);
    struct band band = {rms, rms};
    for (const char *const *doubt = FILMED_DOUBTS; *doubt; doubt++) {
        widen(&band, filmed_rms(&track, *doubt, 0, droplets, &other));
    }
    widen(&band, filmed_rms(&track, NULL, -1, droplets, &other));
    widen(&band, filmed_rms(&track, NULL, 1, droplets, &other));
    table_free(&track);

    row_begin("Filmed flip, the row of the release that is found");
    row_shown(authors_release, release * fps);
    row_begin("Filmed flip, nothing fitted, %d droplets (degrees rms)", droplets);
    row_at_most(KNOWN_MISS, NAN, rms, 8);
    show_band("Filmed flip", band);
}

/* At the resolution that a user gets, if `droplets` is the usual 4,000. */
void validate_flips(struct report *report, int droplets)
{
    validate_dekker(report, droplets / 4);
    const char *path = getenv("HAND_AND_FLIGHT");
    if (path && *path) {
        validate_filmed(path, droplets / 4);
    } else {
        fprintf(stderr, "skipped the filmed flip: give its path as HAND_AND_FLIGHT=FILE\n");
    }
}
