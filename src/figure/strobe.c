/* A bottle and its water at equal times, as under a stroboscope. */
#include "draw/scene/camera.h"
#include "figure/figure.h"
#include "figure/sketch/art.h"
#include "session/session.h"
#include "table/import/heading.h"

static const double LEAST_SPACING = 0.65; /* between poses set side by side, in bottle heights */
static const double MARGIN = 0.1;         /* round the picture, in bottle heights */

/* Session frames of the last throw. */
struct story {
    long long start, end;
    long long touchdown; /* the last frame in the air, or -1 */
};

static enum status play_through(struct session *session, const struct figure_request *request,
                                struct story *story, struct error *error)
{
    bool ends_by_time = !is_auto(request->to);
    while (ends_by_time ? session_world(session)->clock.time < request->to
                        : !session_is_finished(session)) {
        TRY(session_advance(session, error));
    }
    const struct world *world = session_world(session);
    const struct flight *flight = &world->bottles[0].flight;
    long long start = session_throw_start(session);
    *story = (struct story){start, session_now(session).frame, -1};
    /* A whole swing takes longer than the flight, and would take most of the poses. */
    bool skips_swing = !ends_by_time && flight->release_time > flight->touchdown_time / 2;
    double from =
        unless_auto(request->from, skips_swing && flight->touched ? flight->release_time : 0);
    story->start += (long long)round(clamp(from, 0, 1e9) * world->spec.fps);
    long long touchdown = start + (long long)(flight->touchdown_time * world->spec.fps);
    if (flight->touched && !ends_by_time && touchdown > story->start + MAX_POSES / 2) {
        story->touchdown = touchdown;
    }
    if (story->end <= story->start) {
        return FAIL(error, STATUS_BAD_INPUT, "no time passes between --from and the end");
    }
    return STATUS_OK;
}

/* The poses are equal times apart, and one is the touchdown. About a quarter of them follow it into
 * the landing, and the last shows how that ended. */
static long long frame_of_pose(struct story story, int pose, int count)
{
    if (story.touchdown < 0 || count < 3) {
        return story.start + (story.end - story.start) * pose / (count - 1);
    }
    int touchdown_pose = count - 2 - (count - 1) / 4;
    long long frame = story.start + (story.touchdown - story.start) * pose / touchdown_pose;
    return pose == count - 1 || frame > story.end ? story.end : frame;
}

static enum status place_poses(struct strobe *strobe, struct story story, struct error *error)
{
    const struct world *world = session_world(strobe->session);
    const struct table_spec table = world->spec.table;
    double size = fmax(world->bottles[0].vessel.height, 2.4 * world->bottles[0].vessel.radius);
    struct bounds *view = &strobe->view;
    *view = EMPTY_BOUNDS;
    for (int i = 0; i < strobe->pose_count; i++) {
        long long frame = frame_of_pose(story, i, strobe->pose_count);
        TRY(session_seek(strobe->session, (struct moment){.frame = frame}, error));
        world = session_world(strobe->session);
        vec2 centre = world_body_totals(world, 0).centre;
        struct bounds bottle = body_bounds(&world->bodies[0]);
        vec2 shift = {0, 0};
        if (strobe->by_time && i > 0) { /* clear of the last one, with room for its time */
            shift.x = fmax(view->high.x - MARGIN * size / 2 - bottle.low.x,
                           strobe->poses[i - 1].centre.x + LEAST_SPACING * size - centre.x);
        }
        strobe->poses[i] =
            (struct strobe_pose){frame, world->clock.time, vec2_add(centre, shift), shift.x};
        bounds_include(view, vec2_add(bottle.low, shift), MARGIN * size);
        bounds_include(view, vec2_add(bottle.high, shift), MARGIN * size);
    }
    strobe->has_table = table.present && (table.tilt == 0 || !strobe->by_time);
    view->low.y = strobe->has_table ? fmin(view->low.y, table.height - MARGIN * size) : view->low.y;
    return STATUS_OK;
}

/* Visits the poses again, now that their places and the size of the picture are known. */
static enum status sketch_poses(struct strobe *strobe, struct error *error)
{
    struct sketch *sketch = &strobe->sketch;
    vec2 size = bounds_size(strobe->view);
    sketch->view = strobe->view;
    sketch->pixel = fmax(size.x / PAGE_WIDTH, size.y / PAGE_HEIGHT);
    if (strobe->has_table) {
        sketch_ground(sketch, session_world(strobe->session));
    }
    for (int i = 0; i < strobe->pose_count; i++) {
        TRY(session_seek(strobe->session, (struct moment){.frame = strobe->poses[i].frame}, error));
        const struct world *world = session_world(strobe->session);
        sketch->shift.x = strobe->poses[i].shift;
        sketch_bottle(sketch, &world->bottles[0], tint_for(TINT_DEPTH, &world->bottles[0]), NULL);
        sketch_centre_of_mass(sketch, world_body_totals(world, 0).centre);
    }
    sketch_finish(sketch);
    return STATUS_OK;
}

enum status figure_of_strobe(struct figure *figure, const struct scenario *scenario, int count,
                             const struct figure_request *request, struct error *error)
{
    struct strobe *strobe = &figure->strobe;
    enum measured_quantity along = request->x ? heading_parse(request->x).quantity : QUANTITY_TIME;
    if (along != QUANTITY_TIME && along != QUANTITY_X) {
        return FAIL(error, STATUS_BAD_INPUT, "with --strobe, -x is t or x");
    }
    if (scenario->world.bottle_count == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "--strobe needs a scene with a bottle");
    }
    strobe->pose_count = count;
    strobe->by_time = along == QUANTITY_TIME;
    figure->kind = FIGURE_STROBE;
    caption_set(figure->x_label, strobe->by_time ? "time (s)" : "x (m)");
    caption_set(figure->y_label, "height (m)");

    struct story story;
    struct session_options options = {.history_bytes = DEFAULT_HISTORY_BYTES};
    TRY(session_create(scenario, options, &strobe->session, error));
    TRY(play_through(strobe->session, request, &story, error));
    TRY(place_poses(strobe, story, error));
    return sketch_poses(strobe, error);
}
