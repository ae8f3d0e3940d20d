#include "study/predict/trajectory.h"
enum {
    FEWEST_IN_FLIGHT = 4,
};

/* In rough smoothings, which last about 12 ms: a swing, and a span in which a hand's speed is even.
 */
static const double LONGEST_SWING = 100, LONGEST_SPAN = 3.5;
/* In the logarithm of the speed. Throws reach 0.3 by themselves, and a glancing touch 0.6. */
static const double LEAST_JUMP = 0.4, LEAST_LATE_JUMP = 1;
static const double LEAST_TURN = 120 * DEGREE;
/* Shares of the peak of the spin. */
static const double SPUN_UP = 0.9, FASTEST_START = 0.6;
/* How far a flight may stray from a parabola, rms, as a share of the height that it covers. */
static const double WORST_PARABOLA = 0.03;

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
                    "it has no swing: the bottle is already spinning in its first row. The clip or "
                    "the track must start while the bottle hangs from the hand, and keep one "
                    "speed. For a flight alone, use 'bottleflip fit'");
    }
    int index = first_turned(trajectory, turn / 16);
    while (index < half_way && motion_at(trajectory, index).spin < SPUN_UP * peak) {
        index++;
    }
    landmarks->spun_up = index;
    landmarks->flying = trajectory_index(trajectory, at[index].time + 1.2 * quarter_turn);
    return STATUS_OK;
}

/* Of the point that the bottle turns about. */
static double falling_speed(const struct landmarks *landmarks, const struct trajectory *trajectory,
                            int index)
{
    struct point_motion motion = motion_at(trajectory, index);
    return landmarks->lever * motion.spin * portable_sin(motion.angle) - motion.velocity.y;
}

static void find_fall(struct landmarks *landmarks, const struct trajectory *trajectory)
{
    /* A later fall, as off the table's edge, may be faster. But the first is not much slower. */
    double greatest = 0, fastest = 0;
    for (int i = landmarks->flying; i < trajectory->count; i++) {
        greatest = fmax(greatest, falling_speed(landmarks, trajectory, i));
    }
    landmarks->fastest = landmarks->flying;
    landmarks->lands = false;
    for (int i = landmarks->flying; i < trajectory->count && !landmarks->lands; i++) {
        double speed = falling_speed(landmarks, trajectory, i);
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
 * motion, where the centre's own is steady; `sense` is -1 if x runs against the angle. Returns how
 * far the flight strays from that, rms, as a share of the height that it covers. */
static double fit_flight(struct landmarks *landmarks, const struct trajectory *trajectory,
                         double sense)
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
    landmarks->lever = sense * level.factors[2];
    for (const struct observation *at = first; at <= last; at++) {
        double s = (at->time - first->time) / duration;
        double height = at->point.y - first->point.y + landmarks->lever * portable_cos(at->angle);
        regression_add(&fall, (double[]){1, s, s * s}, height);
        low = fmin(low, height);
        high = fmax(high, height);
    }
    regression_solve(&fall);
    landmarks->gravity = -2 * fall.factors[2] / square(duration);
    int fewest = (int)fmax(FEWEST_IN_FLIGHT, landmarks->flying - landmarks->spun_up);
    bool falls = landmarks->fastest - landmarks->flying >= fewest && landmarks->gravity > 0;
    return falls ? fall.residual / (high - low) : (double)INFINITY;
}

/* The circle needs the end of the flight, and that needs the circle. So it starts from a part that
 * is surely flight. */
static double find_flight(struct landmarks *landmarks, const struct trajectory *trajectory,
                          double sense)
{
    const struct observation *at = trajectory->at;
    landmarks->fastest = trajectory_index(trajectory, 2.5 * at[landmarks->flying].time -
                                                          1.5 * at[landmarks->spun_up].time);
    double misfit = fit_flight(landmarks, trajectory, sense);
    for (int round = 0; round < 2; round++) {
        find_fall(landmarks, trajectory);
        misfit = fit_flight(landmarks, trajectory, sense);
    }
    return misfit;
}

/* The product of two motions, where a turn counts as an arc at `lever` from the axis. */
static double dot(struct observation a, struct observation b, double lever)
{
    return vec2_dot(a.point, b.point) + square(lever) * a.angle * b.angle;
}

/* A change of the clip's speed multiplies every velocity at once, and turns none. No hand or flight
 * does that. Takes the four spans between these rows, and returns how much more the logarithm of
 * the speed changes in the middle than beside it and by noise. `*ratio` is that of the speeds. */
static double speed_jump(const struct trajectory *trajectory, const int rows[5], double lever,
                         double *ratio)
{
    double noise = 4 * (trajectory->point_noise + lever * trajectory->angle_noise) + lever / 150;
    struct observation moves[4];
    double sizes[4], logs[4];
    for (int k = 0; k < 4; k++) {
        const struct observation *from = &trajectory->at[rows[k]],
                                 *to = &trajectory->at[rows[k + 1]];
        moves[k] = (struct observation){to->time - from->time, vec2_sub(to->point, from->point),
                                        to->angle - from->angle};
        sizes[k] = sqrt(dot(moves[k], moves[k], lever));
        if (sizes[k] < 2 * noise || (k > 0 && dot(moves[k - 1], moves[k], lever) <
                                                  (k == 2 ? 0.9 : 0.7) * sizes[k - 1] * sizes[k])) {
            return 0;
        }
        logs[k] = portable_log(sizes[k] / moves[k].time);
    }
    *ratio = portable_exp(logs[2] - logs[1]);
    double quicker = moves[*ratio > 1 ? 2 : 1].time;
    return quicker > LONGEST_SPAN * trajectory->smoothing
               ? 0
               : fabs(logs[2] - logs[1]) - fabs(logs[1] - logs[0]) - fabs(logs[3] - logs[2]) -
                     noise / fmin(sizes[1], sizes[2]);
}

/* Spans of 2 to 32 rows, on each side of each row, find abrupt changes and gradual ones. */
static enum status check_speed(const struct trajectory *trajectory, int first, int last,
                               double lever, double least, struct error *error)
{
    double most = least, ratio = 1;
    for (int spans = 0; spans < 5 * 5; spans++) {
        int before = 2 << spans / 5, after = 2 << spans % 5;
        for (int i = first + 2 * before; i + 2 * after <= last; i++) {
            double jump = speed_jump(
                trajectory, (int[]){i - 2 * before, i - before, i, i + after, i + 2 * after}, lever,
                &ratio);
            if (jump > most) {
                most = jump;
                error_set(
                    error,
                    "the speed of the clip changes in mid-throw: at %.3g s, all motion becomes "
                    "about %.0f times %s. A shared copy of slow motion does that. Use the phone's "
                    "original file, or make the slow part cover the whole throw",
                    trajectory->at[i].time, fmax(ratio, 1 / ratio),
                    ratio > 1 ? "faster" : "slower");
            }
        }
    }
    return most > least ? STATUS_BAD_INPUT : STATUS_OK;
}

enum status landmarks_find(struct landmarks *landmarks, struct trajectory *trajectory,
                           struct buffer *notes, struct error *error)
{
    *landmarks = (struct landmarks){0};
    TRY(find_swing(landmarks, trajectory, error));
    struct landmarks mirrored = *landmarks;
    double misfit = find_flight(landmarks, trajectory, 1);
    double mirrored_misfit = find_flight(&mirrored, trajectory, -1);
    if (misfit > WORST_PARABOLA / 3 && mirrored_misfit < fmin(misfit / 2, WORST_PARABOLA)) {
        buffer_add(notes, "its angle turns one way and its x and y the other: mirrored x\n");
        for (int i = 0; i < trajectory->count; i++) {
            trajectory->at[i].point.x *= -1;
        }
        *landmarks = mirrored;
        misfit = mirrored_misfit;
    }
    /* The base moves about this far in each radian of the pull, in whatever units it has. */
    const struct observation *at = trajectory->at, *spun_up = &at[landmarks->spun_up];
    const struct observation *pulled =
        &at[first_turned(trajectory, (spun_up->angle - at->angle) / 2)];
    double lever =
        fmax(fabs(landmarks->lever), vec2_length(vec2_sub(spun_up->point, pulled->point)) / 2);
    int first = trajectory_index(trajectory, spun_up->time - LONGEST_SWING * trajectory->smoothing);
    int late = (landmarks->flying + 3 * landmarks->fastest) / 4;
    int last = (int)fmax(landmarks->fastest, first_turned(trajectory, 1.85 * PI));
    TRY(check_speed(trajectory, first, late, lever, LEAST_JUMP, error));
    TRY(check_speed(trajectory, landmarks->spun_up, last, lever, LEAST_LATE_JUMP, error));
    if (isinf(misfit)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the bottle is not seen to fall after its swing. The track must go on to the "
                    "landing, and its y must point up");
    }
    if (misfit > WORST_PARABOLA) {
        return FAIL(
            error, STATUS_BAD_INPUT,
            "its flight is no parabola: it strays by %.0f %% of its height. Check the marks of "
            "'track --sheet', that the camera is still, and that the clip keeps one speed",
            100 * misfit);
    }
    return STATUS_OK;
}
