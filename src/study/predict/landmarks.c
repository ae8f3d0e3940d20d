#include "study/predict/trajectory.h"

static const double LEAST_TURN = 120 * DEGREE;
/* Shares of the peak of the spin. */
static const double SPUN_UP = 0.9, FASTEST_START = 0.6;
/* How far a flight may stray from a parabola, rms, as a share of the height that it covers. */
static const double WORST_PARABOLA = 0.03;

enum status refuse_changing_speed(const char *sign, struct error *error)
{
    return FAIL(error, STATUS_BAD_INPUT,
                "the speed of the clip seems to change in mid-throw: %s. A shared copy of slow "
                "motion does that. Use the phone's original file, or make the slow part cover the "
                "whole throw",
                sign);
}

static struct point_motion motion_at(const struct trajectory *trajectory, int index)
{
    return trajectory_at(trajectory, trajectory->at[index].time);
}

/* The first observation that has turned this far. */
static int first_turned(const struct trajectory *trajectory, double turn)
{
    int index = 0;
    while (index + 1 < trajectory->count &&
           trajectory->at[index].angle - trajectory->at[0].angle < turn) {
        index++;
    }
    return index;
}

static enum status find_swing(struct landmarks *landmarks, struct trajectory *trajectory,
                              struct error *error)
{
    const struct observation *at = trajectory->at;
    double turn = 0;
    for (int i = 0; i < trajectory->count; i++) {
        turn = fmax(turn, at[i].angle - at[0].angle);
    }
    if (turn < LEAST_TURN) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "it shows no flip: the bottle turns by only %.0f degrees. It must run from "
                    "the start of the swing to the landing",
                    turn / DEGREE);
    }
    /* The throw's own measure of time: about 0.1 s. */
    turn = fmin(turn, 2 * PI);
    int half_way = first_turned(trajectory, turn / 2);
    double quarter_turn = at[half_way].time - at[first_turned(trajectory, turn / 4)].time;
    trajectory->smoothing = 0.15 * quarter_turn;

    double peak = 0;
    for (int i = first_turned(trajectory, turn / 16); i <= half_way; i++) {
        peak = fmax(peak, motion_at(trajectory, i).spin);
    }
    int early = trajectory_index(trajectory, at[0].time + 2 * trajectory->smoothing + 1e-9);
    if (at[early].angle - at[0].angle > FASTEST_START * peak * (at[early].time - at[0].time)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "it has no swing: the bottle is already spinning in its first row. Start the "
                    "clip or the track while the bottle still hangs from the hand. For a flight "
                    "alone, use 'bottleflip fit'");
    }
    int index = first_turned(trajectory, turn / 16);
    while (index < half_way && motion_at(trajectory, index).spin < SPUN_UP * peak) {
        index++;
    }
    landmarks->spun_up = index;
    landmarks->flying = trajectory_index(trajectory, at[index].time + 1.2 * quarter_turn);
    return STATUS_OK;
}

static void find_fall(struct landmarks *landmarks, const struct trajectory *trajectory)
{
    /* A later fall, as off the table's edge, may be faster. But the first is not much slower. */
    double greatest = 0, fastest = 0;
    for (int i = landmarks->flying; i < trajectory->count; i++) {
        greatest = fmax(greatest, -motion_at(trajectory, i).velocity.y);
    }
    landmarks->fastest = landmarks->flying;
    for (int i = landmarks->flying; i < trajectory->count && !landmarks->lands; i++) {
        double speed = -motion_at(trajectory, i).velocity.y;
        if (speed > fastest) {
            fastest = speed;
            landmarks->fastest = i;
        }
        landmarks->lands =
            fastest > greatest / 2 && speed < fastest / 2 && trajectory->at[i].angle > PI;
    }
    if (!landmarks->lands && fastest > 0) {
        landmarks->fastest = trajectory->count - 1;
    }
}

/* The tracked point circles a centre that flies on a parabola. The circle comes from the level
 * motion, where the centre's own is steady. */
static enum status fit_flight(struct landmarks *landmarks, const struct trajectory *trajectory,
                              struct error *error)
{
    const struct observation *first = &trajectory->at[(landmarks->spun_up + landmarks->flying) / 2];
    const struct observation *last = &trajectory->at[landmarks->fastest];
    double duration = last->time - first->time, low = INFINITY, high = -INFINITY;
    struct regression level = {.terms = 3}, fall = {.terms = 3};
    for (const struct observation *at = first; at <= last; at++) {
        double s = (at->time - first->time) / duration;
        regression_add(&level, (double[]){1, s, portable_sin(at->angle)},
                       at->point.x - first->point.x);
    }
    regression_solve(&level);
    for (const struct observation *at = first; at <= last; at++) {
        double s = (at->time - first->time) / duration;
        double height = at->point.y - first->point.y + level.factors[2] * portable_cos(at->angle);
        regression_add(&fall, (double[]){1, s, s * s}, height);
        low = fmin(low, height);
        high = fmax(high, height);
    }
    regression_solve(&fall);
    landmarks->lever = fabs(level.factors[2]);
    landmarks->gravity = -2 * fall.factors[2] / square(duration);
    if (!(landmarks->gravity > 0 && fall.residual < WORST_PARABOLA * (high - low))) {
        return refuse_changing_speed(
            "the flight is no parabola, unless the track is just very noisy", error);
    }
    return STATUS_OK;
}

enum status landmarks_find(struct landmarks *landmarks, struct trajectory *trajectory,
                           struct error *error)
{
    enum {
        FEWEST_IN_FLIGHT = 4
    };
    *landmarks = (struct landmarks){0};
    TRY(find_swing(landmarks, trajectory, error));
    find_fall(landmarks, trajectory);
    if (landmarks->fastest - landmarks->flying < FEWEST_IN_FLIGHT) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the bottle is not seen to fall after its swing. The track must go on to the "
                    "landing, and its y must point up");
    }
    return fit_flight(landmarks, trajectory, error);
}
