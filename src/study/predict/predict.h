/* From a measured swing to the flight and the chance of landing, with nothing fitted. */
#ifndef STUDY_PREDICT_PREDICT_H
#define STUDY_PREDICT_PREDICT_H

#include "scenario/scenario.h"
#include "study/predict/trajectory.h"
#include "study/sweep/trial.h"
#include "study/tolerance.h"

struct throw_hints {
    double release, table; /* in the track's own time and height; AUTO finds them */
    double bands[2];    /* their heights as the user gave them; zeros for another kind of track */
    double bands_error; /* a standard deviation, m */
};

/* What a track says of a throw. Lengths and times are true ones. */
struct measured_throw {
    struct trajectory trajectory;     /* up to the touchdown */
    double length_scale, time_scale;  /* what the track's were multiplied by */
    double scale_error, height_error; /* that are left in its lengths, and in the height on the
                                         bottle of the point at `middle` */
    double middle;                    /* m above the tracked point: half way between the bands */
    double release, release_error;    /* s; the error is a standard deviation */
    double table;                     /* its height in the trajectory, m */
    double touchdown_time, touchdown_angle;
};

/* The scene gives the bottle, its water and gravity. Adds lines to `notes` that say what was found
 * and corrected. Free the throw after a failure too. */
enum status measured_throw_read(struct measured_throw *throw, const struct scenario *scene,
                                const struct table *track, struct throw_hints hints,
                                struct buffer *notes, struct error *error);

void measured_throw_free(struct measured_throw *throw);

/* Refuses a scene that is not one free bottle over a level table. Then drops its actions, and lets
 * it run until the verdict. Call it before anything else here, or measured_throw_read. */
enum status predict_prepare(struct scenario *scene, struct error *error);

struct flight_forecast {
    struct scenario scenario; /* the scene, with the throw's path in its hand */
    double release_spin, touchdown_angle;
    double rms;          /* of the angle, from the release to the earlier of the two touchdowns */
    struct table angles; /* t_s,theta_rad,measured_theta_rad, over that time */
};

/* Lets go, and compares the flight with the measured one. Free the forecast after a failure too. */
enum status predict_flight(const struct scenario *scene, const struct measured_throw *throw,
                           struct flight_forecast *forecast, struct error *error);

static inline void forecast_free(struct flight_forecast *forecast)
{
    scenario_free(&forecast->scenario);
    table_free(&forecast->angles);
}

struct chance_options {
    int throws, jobs;
    const struct tolerances *tolerances;
    void (*progress)(void *context, int done, int total); /* may be NULL */
    void *context;
};

struct chance {
    struct tally tally;
    /* The measurement whose error moves the touchdown most, and how far, rad rms. NULL if the
     * throws are too few to tell. */
    const char *weakest;
    double weakest_effect;
};

/* Makes the throw again and again, each time with other errors: of the bottle's measures, the
 * bands' places, the track, the instant of release and the solver. */
enum status predict_chance(const struct scenario *scene, const struct measured_throw *throw,
                           struct chance_options options, struct chance *chance,
                           struct error *error);

#endif
