#include "study/predict/predict.h"

#include <stdlib.h>

enum {
    MOST_CORRECTIONS = 4,
    FEWEST_FOR_CURVE = 6, /* observations that trajectory_at needs */
    DRIVE_DROPLETS = 400, /* at most: the common centre needs no more */
};

/* Free fall measures a scale, and the place of the tracked point, only so well, since the water's
 * place is the model's. Simulated throws give these errors, with the usual misfit. A scene with the
 * wrong water misfits more, and then the place is off by about 7 times the excess. */
static const double FALL_SCALE_ERROR = 0.007, FALL_HEIGHT_ERROR = 0.001; /* the second in m */
static const double USUAL_MISFIT = 0.0003, WORST_MISFIT = 0.01, ERROR_BY_MISFIT = 7;
static const double LONGEST_STEP = 0.02, LOWEST_HOP = 0.008; /* m */
static const double SLOWEST_TOUCH = 0.3;                     /* m/s */
static const double NEAR_SLOWING = 0.05;
static const double USUAL_SPACING = 0.11;  /* m, of the bands, if we are not told */
static const double TURNING_CENTRE = 0.35; /* in flight, as a share of the height */
static const double FORCE_NOISE = 1;       /* m/s^2, that the smoothing aims to leave */
static const double STRONGEST_HAND = 4;    /* weights, beyond what holds the bottle on its circle */
/* Weights, across the bottle. One that trails from its cap needs none, and noise gives up to 0.4.
 */
static const double STIFF_WRIST = 0.65, STIFFEST_WRIST = 2;
static const double LONGEST_FLIGHT = 3, SHORTEST_FLIGHT = 0.1; /* s */
static const double SHORTEST_SWING = 0.06;                     /* s */
static const double HANGING_LEAN = 10 * DEGREE, FURTHEST_BACKSWING = 70 * DEGREE;
static const double SETTLING_TIME = 1; /* s after the touchdown */
/* In units of the time from the landmark `spun_up` to `flying`. A real hand lets go within 0.9. */
static const double LATEST_RELEASE = 1.5;

struct analysis {
    struct measured_throw *throw;
    struct throw_hints hints;
    struct world_spec world;
    const struct bottle *bottle; /* for its shape */
    struct landmarks landmarks;
    int observations; /* those after the touchdown too */
    bool blames_time;
    struct drive drive;
    double flying;       /* a time at which it surely flies */
    double offset;       /* by which the tracked point has been moved up the bottle, m */
    double seen_gravity; /* by the lengths as they were given */
    bool contradicts_scale, contradicts_height;
};

static void rescale(struct analysis *analysis, double length, double time)
{
    struct measured_throw *throw = analysis->throw;
    throw->trajectory.count = analysis->observations; /* the touchdown must be found again */
    trajectory_rescale(&throw->trajectory, length, time);
    throw->length_scale *= length;
    throw->time_scale *= time;
}

/* Columns named x and y may be of the base or the cap, and not of the shell's centre. The circle
 * that the point makes in flight tells. */
static void identify_point(struct analysis *analysis, struct buffer *notes)
{
    vec2 *local = &analysis->throw->trajectory.local;
    double height = analysis->bottle->vessel.height, lever = analysis->landmarks.lever;
    double ratio = analysis->world.gravity / analysis->landmarks.gravity;
    bool is_in_metres = fabs(lever) < height && ratio > 1.7; /* and in slow motion */
    double seen = TURNING_CENTRE - lever * (is_in_metres ? 1 : ratio) / height;
    if (local->y == analysis->bottle->shell_centre && fabs(seen - 0.5) > 0.35) {
        local->y = seen < 0.5 ? 0 : height;
        buffer_printf(notes, "its x and y move as the %s does, and are taken for that\n",
                      seen < 0.5 ? "base" : "cap");
    }
}

/* Free fall gives only length over time squared. The bottle's size in the track says which of the
 * two is wrong: its length if both ends were tracked, or else the circle that the point makes. An
 * error that the rough fit could have made itself is left for the common centre to judge. */
static void correct_roughly(struct analysis *analysis)
{
    const struct trajectory *trajectory = &analysis->throw->trajectory;
    double height = analysis->bottle->vessel.height;
    double ratio = analysis->world.gravity / analysis->landmarks.gravity;
    double lever = fabs(trajectory->local.y - TURNING_CENTRE * height);
    double by_size =
        unless_auto(height / trajectory->length, lever / fabs(analysis->landmarks.lever));
    if (isnan(trajectory->length) && lever < 0.3 * height) {
        by_size = ratio > 0.1 ? 1 : ratio; /* the circle is too small to tell */
    }
    if (ratio > 0.6 && ratio < 1.7) {
        return;
    }
    analysis->blames_time = fabs(portable_log(ratio / by_size)) > fabs(portable_log(by_size));
    if (!analysis->blames_time) {
        rescale(analysis, ratio, 1);
        return;
    }
    double length = isnan(trajectory->length) || fabs(by_size - 1) < 0.15 ? 1 : by_size;
    rescale(analysis, length, sqrt(length / ratio));
}

/* The height of the bottle's lowest point. */
static double lowest_at(const struct analysis *analysis, vec2 point, double angle)
{
    vec2 down = vec2_unrotate((vec2){0, -1}, rotation_of(angle));
    vec2 foot = shape_support(&analysis->bottle->body->shape, down);
    return point.y - vec2_dot(vec2_sub(foot, analysis->throw->trajectory.local), down);
}

/* How fast that point comes down. */
static double sinking_speed(const struct analysis *analysis, struct point_motion motion)
{
    const double moment = 1e-3; /* s */
    vec2 later = vec2_add_scaled(motion.position, motion.velocity, moment);
    return (lowest_at(analysis, motion.position, motion.angle) -
            lowest_at(analysis, later, motion.angle + motion.spin * moment)) /
           moment;
}

/* After the fall the bottle is on the table, pressed into it, or hops above it. So the table is the
 * median of its low heights. If no landing is seen, it is the least. */
static void find_table(struct analysis *analysis)
{
    struct measured_throw *throw = analysis->throw;
    const struct trajectory *trajectory = &throw->trajectory;
    const struct observation *at = &trajectory->at[analysis->landmarks.fastest];
    int count = trajectory_index(trajectory, at->time + 0.6) - analysis->landmarks.fastest + 1;
    double *heights = trajectory->scratch;
    for (int i = 0; i < count; i++) {
        heights[i] = lowest_at(analysis, at[i].point, at[i].angle);
    }
    double low = values_quantile(heights, count, 0.15) + LOWEST_HOP;
    int on_table = 0;
    for (int i = 0; i < count; i++) {
        heights[on_table] = heights[i];
        on_table += heights[i] < low;
    }
    throw->table =
        unless_auto(analysis->hints.table * throw->length_scale,
                    values_quantile(heights, on_table, analysis->landmarks.lands ? 0.5 : 0));
}

/* Drops the observations from the impact on, which would spoil the smooth curve before it. */
static void find_touchdown(struct analysis *analysis)
{
    struct measured_throw *throw = analysis->throw;
    struct trajectory *trajectory = &throw->trajectory;
    const struct observation *at = trajectory->at;
    double fastest = at[analysis->landmarks.fastest].time;
    int last = (int)fmax(analysis->landmarks.flying + 1, FEWEST_FOR_CURVE - 1);
    for (; last + 1 < analysis->observations && at[last].time < fastest + 0.1; last++) {
        trajectory->count = last + 1;
        struct point_motion now = trajectory_at(trajectory, at[last].time);
        double drop = sinking_speed(analysis, now) * (at[last + 1].time - at[last].time);
        if (drop > 0 && lowest_at(analysis, now.position, now.angle) - drop <
                            throw->table + 2 * trajectory->point_noise) {
            break;
        }
    }
    trajectory->count = last + 1;
    struct point_motion end = trajectory_at(trajectory, at[last].time);
    double left = (lowest_at(analysis, end.position, end.angle) - throw->table) /
                  fmax(sinking_speed(analysis, end), SLOWEST_TOUCH);
    throw->touchdown_time = at[last].time + left;
    throw->touchdown_angle = end.angle + end.spin * left;
}

/* The least smoothing that keeps noise out of the force. White noise of rms e, observed every dt,
 * leaves 1.1 e sqrt(dt) / width^2.5 in the curve's second derivative. */
static void choose_smoothing(struct trajectory *trajectory, double lever)
{
    double noise = vec2_length((vec2){trajectory->point_noise, lever * trajectory->angle_noise});
    double power = 1.1 * noise * sqrt(trajectory->interval) / FORCE_NOISE;
    trajectory->smoothing = clamp(portable_exp(portable_log(power + 1e-30) / 2.5), 0.006, 0.03);
}

/* Finds the table and the release, at the present scales. */
static enum status examine(struct analysis *analysis, struct error *error)
{
    struct measured_throw *throw = analysis->throw;
    struct trajectory *trajectory = &throw->trajectory;
    double spun_up = trajectory->at[analysis->landmarks.spun_up].time;
    choose_smoothing(trajectory,
                     fabs(bottle_rest_centre(analysis->bottle).y - trajectory->local.y));
    find_table(analysis);
    find_touchdown(analysis);
    double end = trajectory_end(trajectory);
    if (!(end - spun_up > SHORTEST_FLIGHT && end - spun_up < LONGEST_FLIGHT)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "its flight would last %.3g s, which is no bottle flip. It must go on to the "
                    "landing. If it does, check --slow, --fps, "
                    "--lengths and --table",
                    end - spun_up);
    }
    TRY(drive_run(&analysis->world, trajectory, spun_up, &analysis->drive, error));
    double found = drive_release(&analysis->drive, spun_up, analysis->world.gravity);
    throw->release = unless_auto(analysis->hints.release * throw->time_scale, found);
    /* While a scale is wrong the force may not vanish, or may do so late. */
    analysis->flying = fmin(found, trajectory->at[analysis->landmarks.flying].time);
    return STATUS_OK;
}

/* Once the clip's speed is near a usual slow one, it is that one, and the rest is in the lengths.
 */
static void correct_time(struct analysis *analysis, struct free_fall fall)
{
    struct measured_throw *throw = analysis->throw;
    double factor = 1 / sqrt(fall.scale);
    for (int i = 1; i < COUNT_OF(USUAL_SLOWINGS) && analysis->blames_time; i++) {
        if (fabs(throw->time_scale * factor * USUAL_SLOWINGS[i] - 1) < NEAR_SLOWING) {
            factor = 1 / (USUAL_SLOWINGS[i] * throw->time_scale);
            analysis->blames_time = false;
        }
    }
    rescale(analysis, 1, factor);
}

/* Free fall finds that a measurement is `off`. Each counts by the inverse of its variance; but a
 * measurement that is contradicted by two standard errors is a slip, and does not count. Returns
 * the correction, and leaves its error in `*error`. */
static double weigh(double off, double measured_error, double *error, bool *is_contradicted)
{
    double variances = square(measured_error) + square(*error);
    *is_contradicted = square(off) > 4 * variances;
    double share = *is_contradicted ? 1 : square(measured_error) / variances;
    *error *= sqrt(share);
    return share * off;
}

static void correct_lengths(struct analysis *analysis, double scale, double offset)
{
    rescale(analysis, scale, 1);
    analysis->throw->trajectory.local.y += offset;
    analysis->offset += offset;
}

/* The lengths are now what free fall alone makes them. This moves them back towards what the user
 * measured. Two bands give a scale, by their difference, and a height, by their mean. */
static void weigh_lengths(struct analysis *analysis, double misfit)
{
    struct measured_throw *throw = analysis->throw;
    const double *bands = analysis->hints.bands;
    double ruler = analysis->hints.bands_error, seen = throw->length_scale;
    double spacing = bands[1] > 0 ? bands[1] - bands[0] : USUAL_SPACING;
    double usual = square(USUAL_MISFIT) + square(throw->trajectory.point_noise) / 2;
    double doubt =
        sqrt(1 + fmax(square(misfit) - usual, 0) * square(ERROR_BY_MISFIT / FALL_HEIGHT_ERROR));
    throw->middle = (bands[0] + bands[1]) / 2;
    throw->scale_error = FALL_SCALE_ERROR * doubt;
    throw->height_error = FALL_HEIGHT_ERROR * doubt;
    double scale = portable_exp(weigh(portable_log(seen), sqrt(2) * ruler / spacing,
                                      &throw->scale_error, &analysis->contradicts_scale));
    double rise =
        weigh(analysis->offset + (seen - 1) * throw->middle, bands[1] > 0 ? ruler / sqrt(2) : ruler,
              &throw->height_error, &analysis->contradicts_height);
    analysis->contradicts_height &= ruler > 0; /* else the user vouches for them */
    rise = ruler > 0 ? rise : 0;
    analysis->seen_gravity = analysis->world.gravity / seen;
    correct_lengths(analysis, scale / seen, rise - (scale - 1) * throw->middle - analysis->offset);
}

static enum status settle_scales(struct analysis *analysis, struct error *error)
{
    struct trajectory *trajectory = &analysis->throw->trajectory;
    correct_roughly(analysis);
    for (int round = 0; round <= MOST_CORRECTIONS; round++) {
        struct free_fall fall;
        TRY(examine(analysis, error));
        TRY(drive_free_fall(&analysis->world, trajectory,
                            trajectory->at[analysis->landmarks.spun_up].time, &analysis->drive,
                            analysis->flying, &fall, error));
        if (!(fall.scale > 0.4 && fall.scale < 2.5)) {
            break;
        }
        if (analysis->blames_time && (round == 0 || fabs(fall.scale - 1) > FALL_SCALE_ERROR)) {
            correct_time(analysis, fall);
            continue;
        }
        correct_lengths(analysis, fall.scale, clamp(fall.offset, -LONGEST_STEP, LONGEST_STEP));
        bool is_settled = round == MOST_CORRECTIONS || (fabs(fall.scale - 1) < DRIVE_STRETCH &&
                                                        fabs(fall.offset) < DRIVE_OFFSET);
        if (is_settled && fall.misfit < WORST_MISFIT) {
            weigh_lengths(analysis, fall.misfit);
            return examine(analysis, error);
        }
    }
    return FAIL(error, STATUS_BAD_INPUT,
                "no scale makes its flight a free fall. Check that the scene has your bottle and "
                "its water, the marks of 'track --sheet', and that the clip keeps one speed");
}

/* A part of a clip that plays k times too fast needs k squared times the force. Where the bottle
 * turns back no velocity jumps, so only that force shows it: most clearly its part across the
 * bottle, which a wrist must give. Merely holding the bottle aslant does not count. */
static enum status check_swing(const struct analysis *analysis, struct buffer *notes,
                               struct error *error)
{
    const struct measured_throw *throw = analysis->throw;
    const struct trajectory *trajectory = &throw->trajectory;
    const struct drive *drive = &analysis->drive;
    double most = 0;
    for (int i = 0; i < drive->count && drive->at[i].time < throw->release; i++) {
        double time = drive->at[i].time;
        if (time <= trajectory->at[0].time) {
            continue;
        }
        struct point_motion now = trajectory_at(trajectory, time);
        vec2 force = drive_force(drive, i, analysis->world.gravity);
        double across = vec2_unrotate(force, rotation_of(now.angle)).x;
        if (now.spin < 0 && time > trajectory->at[0].time + 2 * trajectory->smoothing) {
            most = fmax(most, fmin(fabs(across), fabs(across - portable_sin(now.angle))));
        }
        /* The spin is a little later's, as the pull that makes it comes first. */
        double spin = trajectory_at(trajectory, fmin(time + SHORTEST_SWING, throw->release)).spin;
        double circling = square(fmax(spin, 0)) * analysis->bottle->vessel.height;
        if (vec2_length(force) > STRONGEST_HAND + circling / analysis->world.gravity ||
            most > STIFFEST_WRIST) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "at %.3g s its swing would need %.0f times the bottle's weight, which no "
                        "hand gives there. Check the marks of 'track --sheet', and that the clip "
                        "keeps one speed",
                        time / throw->time_scale, vec2_length(force));
        }
    }
    if (most > STIFF_WRIST) {
        buffer_printf(notes,
                      "its backswing needs %.1f times the bottle's weight sideways, as from a "
                      "stiff wrist or a clip that plays too fast there. If the clip changes speed, "
                      "the prediction is wrong: use the phone's original file\n",
                      most);
    }
    return STATUS_OK;
}

static enum status check_release(const struct analysis *analysis, struct error *error)
{
    const struct measured_throw *throw = analysis->throw;
    const struct trajectory *trajectory = &throw->trajectory;
    double earliest = trajectory->at[0].time + SHORTEST_SWING + 2 * trajectory->interval;
    bool is_between =
        throw->release > earliest && throw->release < trajectory_end(trajectory) - SHORTEST_FLIGHT;
    if (!is_auto(analysis->hints.release)) {
        return is_between ? STATUS_OK
                          : FAIL(error, STATUS_BAD_INPUT,
                                 "--release must lie between the swing and the touchdown");
    }
    /* If the model's water is not where the real water was, the force may vanish late. The model
     * would be led through most of the flight, and its match would mean nothing. */
    double spun_up = trajectory->at[analysis->landmarks.spun_up].time;
    double latest =
        spun_up + LATEST_RELEASE * (trajectory->at[analysis->landmarks.flying].time - spun_up);
    if (!is_between || throw->release > latest) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "no release was found: the force on the bottle %s. The clip must show the "
                    "whole swing, from the hanging bottle. If it does, "
                    "check the marks of 'track --sheet', and that the scene has your bottle and "
                    "its water, or give --release",
                    is_between ? "vanishes only in mid-flight" : "never vanishes");
    }
    return STATUS_OK;
}

static void describe_scales(const struct analysis *analysis, struct buffer *notes)
{
    const struct measured_throw *throw = analysis->throw;
    if (throw->time_scale != 1) {
        buffer_printf(notes,
                      "free fall shows that it plays %.3g times %s than life: corrected its "
                      "times. If you know the factor, give --slow or --fps\n",
                      fmax(throw->time_scale, 1 / throw->time_scale),
                      throw->time_scale < 1 ? "slower" : "faster");
    }
    const double *bands = analysis->hints.bands;
    double scale = throw->length_scale, offset = analysis->offset;
    if (bands[1] > 0 && (analysis->contradicts_scale || analysis->contradicts_height)) {
        buffer_printf(notes,
                      "free fall contradicts --bands: it puts them at %.1f and %.1f cm, and those "
                      "are used. Measure them again; if they are right, check the scene's bottle "
                      "and water, and --slow or --fps\n",
                      100 * (scale * bands[0] + offset), 100 * (scale * bands[1] + offset));
        return;
    }
    if (analysis->contradicts_scale) {
        buffer_printf(notes,
                      "free fall shows that its lengths are wrong: multiplied them by %.3g. If "
                      "they are right, then the clock is wrong: give --slow or --fps\n",
                      scale);
    }
    if (analysis->contradicts_height) {
        buffer_printf(notes,
                      "free fall moves the tracked point by %+.0f mm along the bottle. Measure the "
                      "bands again, and check the scene's bottle and water\n",
                      1000 * offset);
    }
    if (throw->time_scale == 1 && !analysis->contradicts_scale) {
        buffer_printf(notes, "it falls at %.2f m/s^2, so its scales of length and time stand\n",
                      analysis->seen_gravity);
    }
}

static double first_lean(const struct trajectory *trajectory)
{
    return fabs(wrap_angle(trajectory->at[0].angle));
}

/* Picking the bottle up turns it by half a turn at most. */
static bool has_later_flip(const struct analysis *analysis)
{
    const struct measured_throw *throw = analysis->throw;
    double least = INFINITY, most = -INFINITY;
    for (int i = throw->trajectory.count; i < analysis->observations; i++) {
        const struct observation *at = &throw->trajectory.at[i];
        if (at->time > throw->touchdown_time + SETTLING_TIME) {
            least = fmin(least, at->angle);
            most = fmax(most, at->angle);
        }
    }
    return most - least > 1.5 * PI;
}

static void describe(const struct analysis *analysis, struct buffer *notes)
{
    const struct measured_throw *throw = analysis->throw;
    const struct trajectory *trajectory = &throw->trajectory;
    struct point_motion base = pose_about(trajectory_at(trajectory, throw->release), (vec2){0, 0});
    describe_scales(analysis, notes);
    buffer_printf(notes, "its noise is %.2g mm and %.2g deg\n", trajectory->point_noise * 1e3,
                  trajectory->angle_noise / DEGREE);
    buffer_printf(notes, "the release is at %.3f +- %.3f s, at %.0f deg and %.1f rad/s\n",
                  throw->release, throw->release_error, base.angle / DEGREE, base.spin);
    if (throw->time_scale != 1) {
        buffer_printf(notes, "by the track's own clock, which --release takes, that is %.3f s\n",
                      throw->release / throw->time_scale);
    }
    buffer_printf(notes, "the table is at y = %.3f m, and the touchdown at %.3f s\n",
                  rint(throw->table * 1e3) / 1e3 + 0.0, throw->touchdown_time);
    if (!analysis->landmarks.lands && is_auto(analysis->hints.table)) {
        buffer_add(notes, "no landing is seen, so its lowest row was taken to touch the table; if "
                          "it does not, give --table\n");
    }
    if (has_later_flip(analysis)) {
        buffer_add(notes, "it flips again later, and only the first throw is used: give each "
                          "throw a file of its own\n");
    }
    if (first_lean(trajectory) > HANGING_LEAN) {
        buffer_printf(
            notes,
            "it starts %.0f deg from upright, so the water's first motion is a guess, and "
            "the flight may be several degrees off. Film from the still, hanging bottle\n",
            first_lean(trajectory) / DEGREE);
    }
}

/* Smoothing spreads the end of the hand's force over about its own width, and a gap hides it. */
static double release_error(const struct measured_throw *throw, bool is_found)
{
    const struct trajectory *trajectory = &throw->trajectory;
    int next = trajectory_index(trajectory, throw->release);
    double gap =
        fmax(trajectory->at[next].time - trajectory->at[next - 1].time, trajectory->interval);
    return fmax(gap, is_found ? trajectory->smoothing : 0) / 2;
}

static enum status analyse_throw(struct analysis *analysis, const struct table *track,
                                 struct buffer *notes, struct error *error)
{
    struct measured_throw *throw = analysis->throw;
    struct trajectory *trajectory = &throw->trajectory;
    TRY(trajectory_read(trajectory, track, analysis->bottle, notes, error));
    trajectory_drop_strays(trajectory, notes);
    analysis->observations = trajectory->count;
    TRY(landmarks_find(&analysis->landmarks, trajectory, notes, error));
    if (first_lean(trajectory) > PI - FURTHEST_BACKSWING) {
        return FAIL(error, STATUS_BAD_INPUT, "it is swung cap down, as no hand does");
    }
    identify_point(analysis, notes);
    trajectory_measure_noise(trajectory, analysis->landmarks.spun_up, analysis->landmarks.fastest);
    TRY(settle_scales(analysis, error));
    TRY(check_swing(analysis, notes, error));
    TRY(check_release(analysis, error));
    throw->release_error = release_error(throw, is_auto(analysis->hints.release));
    describe(analysis, notes);
    return STATUS_OK;
}

enum status measured_throw_read(struct measured_throw *throw, const struct scenario *scene,
                                const struct table *track, struct throw_hints hints,
                                struct buffer *notes, struct error *error)
{
    *throw = (struct measured_throw){.length_scale = 1, .time_scale = 1};
    struct analysis analysis = {.throw = throw, .hints = hints, .world = scene->world};
    struct bottle_spec bottle = scene->world.bottles[0];
    bottle.water.droplets = (int)fmin(bottle.water.droplets, DRIVE_DROPLETS);
    bottle.throw = (struct throw_spec){.height = AUTO};
    analysis.world.bottles = &bottle;

    struct world *standing;
    TRY(world_create(&analysis.world, (struct world_options){0}, &standing, error));
    analysis.bottle = &standing->bottles[0];
    enum status status = analyse_throw(&analysis, track, notes, error);
    /* Whatever failed after the swing was found, such a start is the likelier cause. */
    if (status == STATUS_BAD_INPUT && analysis.landmarks.flying > 0 &&
        first_lean(&throw->trajectory) > FURTHEST_BACKSWING) {
        error_prefix(error,
                     "it starts %.0f deg from upright. If it should hang there, check the "
                     "picture's rotation, --swap and --upright. As it is, ",
                     first_lean(&throw->trajectory) / DEGREE);
    }
    free(analysis.drive.at);
    world_destroy(standing);
    return status;
}

void measured_throw_free(struct measured_throw *throw)
{
    free(throw->trajectory.at);
    throw->trajectory.at = NULL;
}
