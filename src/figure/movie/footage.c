/* Finds where a scene lies in a video of its throw: in time, in place and in size. Only the swing
 * is matched, so the flight that is drawn stays a prediction. */
#include "figure/movie/movie.h"

enum {
    MOST_POSES = 48, /* that are matched */
    REFINEMENTS = 60,
};

static const double SWING_MATCHED = 0.2;  /* s before the release; the start may not be filmed */
static const double FLIGHT_MATCHED = 0.4; /* s */
static const double LEVER = 0.2;          /* m: an angle counts as this much of an arc */
static const double WORST_MISFIT = 0.02;  /* m */
static const double LEAST_SEEN = 0.6;     /* of the poses */

struct poses {
    struct observation at[MOST_POSES];
    int count;
};

/* The last pose is at the video's time `end`. A point p of the scene is at origin + scale p. */
struct match {
    double end, slowing;
    bool mirror;
    vec2 origin;
    double scale;
    double angle_rms, base_rms, misfit;
};

static enum status take_poses(struct session *session, struct poses *poses, bool *by_swing,
                              struct error *error)
{
    const struct world *world = session_world(session);
    *by_swing = world->bottles[0].flight.swinging;
    double fps = world->spec.fps,
           to = *by_swing ? world->bottles[0].swing.duration : FLIGHT_MATCHED;
    double from = *by_swing ? fmax(to - SWING_MATCHED, 0) : 0;
    long long stride = (long long)((to - from) * fps / (MOST_POSES - 1)) + 1;
    for (long long frame = llround(ceil(from * fps)); (double)frame <= to * fps; frame += stride) {
        TRY(session_seek(session, (struct moment){.frame = frame}, error));
        const struct bottle *bottle = &session_world(session)->bottles[0];
        if (!bottle->flight.touched) {
            poses->at[poses->count++] =
                (struct observation){(double)frame / fps, body_to_world(bottle->body, (vec2){0, 0}),
                                     bottle->body->now.angle};
        }
    }
    return STATUS_OK;
}

static double last_time(const struct poses *poses)
{
    return poses->at[poses->count - 1].time;
}

/* Between the two nearest frames; NAN outside the video. */
static struct observation seen_at(const struct table *track, double time)
{
    const double *times = track->columns[TRACK_TIME].values;
    size_t low = 0, high = track->row_count - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(times[middle] <= time ? &low : &high) = middle;
    }
    double share = (time - times[low]) / (times[high] - times[low]), seen[TRACK_COLUMNS];
    share = share >= 0 && share <= 1 ? share : AUTO;
    for (int i = TRACK_THETA; i < TRACK_COLUMNS; i++) {
        seen[i] = (1 - share) * table_at(track, low, i) + share * table_at(track, high, i);
    }
    return (struct observation){time, {seen[TRACK_BASE_X], seen[TRACK_BASE_Y]}, seen[TRACK_THETA]};
}

/* The scale and origin are the least-squares line from the scene's bases to the video's. */
static struct match try_match(const struct table *track, const struct poses *poses,
                              struct match match)
{
    double sign = match.mirror ? -1 : 1, count = 0, turns = 0;
    struct regression line = {.terms = 3};
    for (const struct observation *pose = poses->at; pose < poses->at + poses->count; pose++) {
        struct observation seen =
            seen_at(track, match.end + match.slowing * (pose->time - last_time(poses)));
        if (!isnan(seen.angle + seen.point.x)) {
            count++;
            turns += square(wrap_angle(seen.angle - sign * pose->angle));
            regression_add(&line, (double[]){1, 0, sign * pose->point.x}, seen.point.x);
            regression_add(&line, (double[]){0, 1, pose->point.y}, seen.point.y);
        }
    }
    regression_solve(&line);
    match.origin = (vec2){line.factors[0], line.factors[1]};
    match.scale = line.factors[2];
    match.angle_rms = sqrt(turns / count);
    match.base_rms = sqrt(2) * line.residual / match.scale;
    bool is_sound = count >= fmax(LEAST_SEEN * poses->count, 3) && match.scale > 0;
    match.misfit = is_sound ? hypot(LEVER * match.angle_rms, match.base_rms) : (double)INFINITY;
    return match;
}

static struct match better(struct match a, struct match b)
{
    return b.misfit < a.misfit ? b : a;
}

/* A compass search: it tries a step each way, and halves the step when none helps. */
static struct match refine(const struct table *track, const struct poses *poses, struct match match,
                           bool frees_slowing)
{
    double step = 0.1;
    for (int i = 0; i < REFINEMENTS; i++) {
        struct match best = match;
        for (int way = 0; way < (frees_slowing ? 9 : 3); way++) {
            static const double SIGNS[] = {0, 1, -1};
            struct match trial = match;
            trial.end += SIGNS[way % 3] * step * SWING_MATCHED * match.slowing / 4;
            trial.slowing *= 1 + SIGNS[way / 3] * step;
            best = better(best, try_match(track, poses, trial));
        }
        step /= best.misfit < match.misfit ? 1 : 2;
        match = best;
    }
    return match;
}

/* Any other slowing is taken only if its misfit is under half that of the usual ones. */
static struct match best_match(const struct table *track, const struct poses *poses)
{
    struct match usual = {.misfit = INFINITY}, unusual = usual;
    for (int i = 0; i < 2 * COUNT_OF(USUAL_SLOWINGS); i++) {
        struct match trial = {
            .slowing = USUAL_SLOWINGS[i / 2], .mirror = i % 2, .misfit = INFINITY};
        struct match coarse = trial;
        for (size_t frame = 0; frame < track->row_count; frame++) {
            trial.end = table_at(track, frame, TRACK_TIME);
            coarse = better(coarse, try_match(track, poses, trial));
        }
        usual = better(usual, refine(track, poses, coarse, false));
        unusual = better(unusual, refine(track, poses, coarse, true));
    }
    return unusual.misfit < usual.misfit / 2 ? unusual : usual;
}

enum status footage_match(struct footage *footage, const struct scenario *scenario,
                          struct error *error)
{
    struct poses poses = {0};
    struct session *session = NULL;
    TRY(session_create(scenario, (struct session_options){0}, &session, error));
    enum status status = take_poses(session, &poses, &footage->by_swing, error);
    session_destroy(session);
    TRY(status);
    bool has_enough = poses.count > 0 && footage->track.row_count > 1;
    struct match match = has_enough ? best_match(&footage->track, &poses) : (struct match){0};
    if (!has_enough || match.misfit > WORST_MISFIT) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s does not show the throw of this scene; make its own scene with 'bottleflip "
                    "predict --save', and give both commands the same --bands, --slow and --fps",
                    footage->path);
    }
    double *times = footage->track.columns[TRACK_TIME].values;
    for (size_t i = 0; i < footage->track.row_count; i++) {
        times[i] = last_time(&poses) + (times[i] - match.end) / match.slowing;
    }
    vec2 corner = vec2_scale(match.origin, -1 / match.scale);
    footage->view = (struct bounds){
        corner, vec2_add_scaled(corner, (vec2){footage->aspect, 1}, 1 / match.scale)};
    footage->mirror = match.mirror;
    footage->angle_rms = match.angle_rms;
    footage->base_rms = match.base_rms;
    return STATUS_OK;
}
