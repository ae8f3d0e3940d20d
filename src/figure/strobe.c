/* A bottle and its water at equal times, as under a stroboscope. */
#include <stdlib.h>

#include "figure/figure.h"
#include "figure/sketch/art.h"
#include "session/session.h"
#include "table/import/heading.h"

static const double SPACING = 0.95; /* between poses set side by side, in bottle heights */
static const double MARGIN = 0.1;   /* round the picture, in bottle heights */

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

/* The flight is shared out evenly, and the last pose shows how it ended. */
static long long frame_of_pose(struct story story, int pose, int count)
{
    if (story.touchdown < 0 || count < 3) {
        return story.start + (story.end - story.start) * pose / (count - 1);
    }
    return pose == count - 1 ? story.end
                             : story.start + (story.touchdown - story.start) * pose / (count - 2);
}

static void take_shell(struct strobe_pose *pose, const struct world *world)
{
    const struct bottle *bottle = &world->bottles[0];
    const struct vessel *vessel = &bottle->vessel;
    pose->time = world->clock.time;
    pose->centre = world_body_totals(world, 0).centre;
    pose->outline_count = vessel_outline(vessel, pose->outline);
    for (int i = 0; i < pose->outline_count; i++) {
        pose->outline[i] = body_to_world(bottle->body, pose->outline[i]);
    }
    double radius = vessel_radius_at(vessel, vessel->height - vessel->cap_height / 2);
    pose->has_cap = vessel->cap_height > 0;
    for (int i = 0; i < COUNT_OF(pose->cap); i++) {
        vec2 corner = {i < 2 ? radius : -radius, vessel->height - (i % 3 ? 0 : vessel->cap_height)};
        pose->cap[i] = body_to_world(bottle->body, corner);
    }
}

/* Ice has no particles, so it is stippled. Returns the number of drops; `drops` may be NULL. */
static int stipple_ice(const struct bottle *bottle, double gap, vec2 *drops)
{
    int count = 0;
    for (int row = 0; (row + 0.5) * gap < bottle->level; row++) {
        double height = (row + 0.5) * gap;
        int across = (int)(2 * vessel_radius_at(&bottle->vessel, height) / gap);
        for (int i = 0; i < across; i++, count++) {
            if (drops) {
                vec2 local = {(i - (across - 1) / 2.0) * gap, height};
                drops[count] = body_to_world(bottle->body, local);
            }
        }
    }
    return count;
}

static enum status take_drops(struct strobe_pose *pose, const struct bottle *bottle,
                              struct error *error)
{
    const struct contents *contents = bottle->contents;
    double gap = fmax(bottle->vessel.height, 2 * bottle->vessel.radius) / 50;
    bool is_ice = bottle->model == CONTENTS_ICE;
    int count = contents ? contents->count : (is_ice ? stipple_ice(bottle, gap, NULL) : 0);
    pose->drops = calloc((size_t)count + 1, sizeof *pose->drops);
    if (!pose->drops) {
        return FAIL_MEMORY(error);
    }
    pose->drop_count = count;
    if (is_ice) {
        stipple_ice(bottle, gap, pose->drops);
    }
    for (int i = 0; contents && i < count; i++) {
        vec3 position = contents->kind->particle(contents, bottle->body, i).position;
        pose->drops[i] = (vec2){position.x, position.y};
    }
    return STATUS_OK;
}

static void slide(vec2 *points, int count, double distance)
{
    for (int i = 0; i < count; i++) {
        points[i].x += distance;
    }
}

static void arrange(struct strobe *strobe, const struct world *world)
{
    const struct vessel *vessel = &world->bottles[0].vessel;
    double size = fmax(vessel->height, 2.4 * vessel->radius);
    vec2 low = {INFINITY, INFINITY};
    vec2 high = {-INFINITY, -INFINITY};
    for (int i = 0; i < strobe->pose_count; i++) {
        struct strobe_pose *pose = &strobe->poses[i];
        double distance = strobe->by_time ? i * SPACING * size - pose->centre.x : 0;
        slide(&pose->centre, 1, distance);
        slide(pose->outline, pose->outline_count, distance);
        slide(pose->cap, COUNT_OF(pose->cap), distance);
        slide(pose->drops, pose->drop_count, distance);
        for (int j = 0; j < pose->outline_count; j++) {
            low = (vec2){fmin(low.x, pose->outline[j].x), fmin(low.y, pose->outline[j].y)};
            high = (vec2){fmax(high.x, pose->outline[j].x), fmax(high.y, pose->outline[j].y)};
        }
    }
    const struct table_spec *table = &world->spec.table;
    strobe->has_table = table->present && (table->tilt == 0 || !strobe->by_time);
    low.y = strobe->has_table ? fmin(low.y, table->height) : low.y;
    strobe->low = (vec2){low.x - MARGIN * size, low.y - MARGIN * size};
    strobe->high = (vec2){high.x + MARGIN * size, high.y + MARGIN * size};
    struct rotation tilt = rotation_of(table->tilt);
    for (int i = 0; i < 2; i++) {
        double x = i == 0 ? strobe->low.x : strobe->high.x;
        strobe->table[i] = (vec2){x, table->height + x * tilt.sin / tilt.cos};
    }
}

static enum status take_poses(struct strobe *strobe, struct session *session, struct story story,
                              struct error *error)
{
    for (int i = 0; i < strobe->pose_count; i++) {
        struct moment moment = {.frame = frame_of_pose(story, i, strobe->pose_count)};
        TRY(session_seek(session, moment, error));
        const struct world *world = session_world(session);
        take_shell(&strobe->poses[i], world);
        TRY(take_drops(&strobe->poses[i], &world->bottles[0], error));
    }
    return STATUS_OK;
}

/* Visits the poses again, now that their places and the size of the picture are known. */
static enum status sketch_poses(struct strobe *strobe, struct session *session, struct story story,
                                struct error *error)
{
    struct sketch *sketch = &strobe->sketch;
    vec2 size = vec2_sub(strobe->high, strobe->low);
    sketch->view = (struct bounds){strobe->low, strobe->high};
    sketch->pixel = fmax(size.x / PAGE_WIDTH, size.y / PAGE_HEIGHT);
    if (strobe->has_table) {
        sketch_ground(sketch, session_world(session));
    }
    for (int i = 0; i < strobe->pose_count; i++) {
        struct moment moment = {.frame = frame_of_pose(story, i, strobe->pose_count)};
        TRY(session_seek(session, moment, error));
        const struct world *world = session_world(session);
        vec2 centre = world_body_totals(world, 0).centre;
        sketch->shift = vec2_sub(strobe->poses[i].centre, centre);
        sketch_bottle(sketch, &world->bottles[0], tint_for(TINT_DEPTH, &world->bottles[0]));
        sketch_centre_of_mass(sketch, centre);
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
    strobe->poses = calloc((size_t)count, sizeof *strobe->poses);
    if (!strobe->poses) {
        return FAIL_MEMORY(error);
    }
    strobe->pose_count = count;
    strobe->by_time = along == QUANTITY_TIME;
    figure->kind = FIGURE_STROBE;
    caption_set(figure->x_label, strobe->by_time ? "time (s)" : "x (m)");
    caption_set(figure->y_label, "height (m)");

    struct session *session = NULL;
    struct story story;
    struct session_options options = {.history_bytes = DEFAULT_HISTORY_BYTES};
    TRY(session_create(scenario, options, &session, error));
    enum status status = play_through(session, request, &story, error);
    if (status == STATUS_OK) {
        status = take_poses(strobe, session, story, error);
    }
    if (status == STATUS_OK) {
        arrange(strobe, session_world(session));
        status = sketch_poses(strobe, session, story, error);
    }
    session_destroy(session);
    return status;
}
