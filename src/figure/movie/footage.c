#include "figure/movie/footage.h"

#include <stdlib.h>

#include "session/session.h"

enum {
    MOST_POSES = 48, /* that are matched */
    FINE_STEPS = 20, /* in one frame of the video */
};

/* A file may not say that it is in slow motion, so the usual factors are tried. */
static const double SLOWINGS[] = {1, 2, 4, 8, 10, 16, 32};
static const double LEVER = 0.2;         /* m: an angle counts as this much of an arc */
static const double WORST_MISFIT = 0.04; /* m */
static const double LEAST_SEEN = 0.6;    /* of the poses */

struct poses {
    struct sighting at[MOST_POSES];
    int count;
};

/* The video's time is start + slowing t, and a point p of the scene is at origin + scale p. */
struct match {
    double start, slowing;
    bool mirror;
    vec2 origin;
    double scale;
    double angle_rms, base_rms, misfit;
};

/* Whenever the list is full, it drops every other pose and takes them half as often. */
static enum status take_poses(struct session *session, struct poses *poses, bool *by_swing,
                              struct error *error)
{
    *by_swing = session_world(session)->bottles[0].flight.swinging;
    for (long long frame = 0, stride = 1; !session_is_finished(session); frame++) {
        const struct world *world = session_world(session);
        const struct bottle *bottle = &world->bottles[0];
        if (*by_swing ? !bottle->flight.swinging : bottle->flight.touched) {
            break;
        }
        if (poses->count == MOST_POSES) {
            for (size_t i = 0; i < MOST_POSES / 2; i++) {
                poses->at[i] = poses->at[2 * i];
            }
            poses->count /= 2;
            stride *= 2;
        }
        if (frame % stride == 0) {
            poses->at[poses->count++] = (struct sighting){(double)frame / world->spec.fps,
                                                          body_to_world(bottle->body, (vec2){0, 0}),
                                                          bottle->body->now.angle};
        }
        TRY(session_advance(session, error));
    }
    return STATUS_OK;
}

/* Between the two nearest frames; NAN outside the video. */
static struct sighting seen_at(const struct footage *footage, double time)
{
    int low = 0, high = footage->frame_count - 1;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(footage->sightings[middle].time <= time ? &low : &high) = middle;
    }
    struct sighting a = footage->sightings[low], b = footage->sightings[high];
    double share = (time - a.time) / (b.time - a.time);
    share = share >= 0 && share <= 1 ? share : AUTO;
    return (struct sighting){time, vec2_between(a.base, b.base, share),
                             a.angle + share * (b.angle - a.angle)};
}

/* The scale and origin are the least-squares line from the scene's bases to the video's. */
static struct match try_match(const struct footage *footage, const struct poses *poses,
                              struct match match)
{
    double sign = match.mirror ? -1 : 1, count = 0, turns = 0;
    double scene_squares = 0, seen_squares = 0, products = 0;
    vec2 scene_sum = {0, 0}, seen_sum = {0, 0};
    for (const struct sighting *pose = poses->at; pose < poses->at + poses->count; pose++) {
        struct sighting seen = seen_at(footage, match.start + match.slowing * pose->time);
        if (!isnan(seen.angle + seen.base.x)) {
            vec2 base = {sign * pose->base.x, pose->base.y};
            count++;
            turns += square(wrap_angle(seen.angle - sign * pose->angle));
            scene_sum = vec2_add(scene_sum, base);
            seen_sum = vec2_add(seen_sum, seen.base);
            scene_squares += vec2_dot(base, base);
            seen_squares += vec2_dot(seen.base, seen.base);
            products += vec2_dot(base, seen.base);
        }
    }
    scene_squares -= vec2_dot(scene_sum, scene_sum) / count;
    seen_squares -= vec2_dot(seen_sum, seen_sum) / count;
    products -= vec2_dot(scene_sum, seen_sum) / count;
    match.scale = products / scene_squares;
    match.origin = vec2_scale(vec2_add_scaled(seen_sum, scene_sum, -match.scale), 1 / count);
    match.angle_rms = sqrt(turns / count);
    match.base_rms = sqrt(fmax(seen_squares - match.scale * products, 0) / count) / match.scale;
    bool is_sound = count >= fmax(LEAST_SEEN * poses->count, 3) && match.scale > 0;
    match.misfit = is_sound ? hypot(LEVER * match.angle_rms, match.base_rms) : (double)INFINITY;
    return match;
}

static struct match better(struct match a, struct match b)
{
    return b.misfit < a.misfit ? b : a;
}

static struct match best_match(const struct footage *footage, const struct poses *poses)
{
    const struct sighting *frames = footage->sightings;
    double interval =
        (frames[footage->frame_count - 1].time - frames[0].time) / (footage->frame_count - 1);
    double end = poses->at[poses->count - 1].time;
    struct match best = {.misfit = INFINITY};
    for (int i = 0; i < 2 * COUNT_OF(SLOWINGS); i++) {
        struct match trial = {.slowing = SLOWINGS[i / 2], .mirror = i % 2, .misfit = INFINITY};
        struct match coarse = trial;
        for (int frame = 0; frame < footage->frame_count; frame++) {
            trial.start = frames[frame].time - trial.slowing * end;
            coarse = better(coarse, try_match(footage, poses, trial));
        }
        for (int step = -FINE_STEPS; step <= FINE_STEPS; step++) {
            trial.start = coarse.start + interval * step / FINE_STEPS;
            best = better(best, try_match(footage, poses, trial));
        }
    }
    return best;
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
    bool has_enough = poses.count > 0 && footage->frame_count > 1;
    struct match match = has_enough ? best_match(footage, &poses) : (struct match){0};
    if (!has_enough || match.misfit > WORST_MISFIT) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s does not show the throw of this scene; make its own scene with 'bottleflip "
                    "predict --save', and give both commands the same --bands, --slow and --fps",
                    footage->path);
    }
    footage->times = calloc((size_t)footage->frame_count, sizeof *footage->times);
    if (!footage->times) {
        return FAIL_MEMORY(error);
    }
    for (int i = 0; i < footage->frame_count; i++) {
        footage->times[i] = (footage->sightings[i].time - match.start) / match.slowing;
    }
    vec2 corner = vec2_scale(match.origin, -1 / match.scale);
    footage->view = (struct bounds){
        corner, vec2_add_scaled(corner, (vec2){footage->aspect, 1}, 1 / match.scale)};
    footage->mirror = match.mirror;
    footage->angle_rms = match.angle_rms;
    footage->base_rms = match.base_rms;
    return STATUS_OK;
}

void footage_free(struct footage *footage)
{
    free(footage->sightings);
    free(footage->times);
}
