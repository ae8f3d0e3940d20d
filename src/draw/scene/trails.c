#include "draw/scene/view.h"

#include "draw/scene/camera.h"

enum {
    LONGEST_STRIDE = 8, /* coarser paths would cut corners, so the oldest part goes instead */
    MOST_FLASHES = 10,
    SHORTEST_FLASH_FRAMES = 24,
};

void trails_reset(struct trails *trails)
{
    trails->track_count = 0;
    trails->length = trails->past = 0;
    trails->stride = 1;
    trails->side = trails->top = EMPTY_BOUNDS;
    trails->top_speed = 0;
}

static int track_of(const struct trails *trails, int body)
{
    for (int track = 0; track < trails->track_count; track++) {
        if (trails->bodies[track] == body) {
            return track;
        }
    }
    return -1;
}

static struct footprint footprint_of(const struct world *world, int index)
{
    const struct body *body = &world->bodies[index];
    vec2 centre =
        index < world->bottle_count ? world_body_totals(world, index).centre : body_centre(body);
    return (struct footprint){body->now.position, centre, body->now.z, body->now.angle};
}

void trails_follow(struct trails *trails, const struct world *world, int body)
{
    if (track_of(trails, body) < 0) {
        trails->track_count = int_min(trails->track_count + 1, MOST_TRACKS);
        int track = trails->track_count - 1;
        struct footprint here = footprint_of(world, body);
        trails->bodies[track] = body;
        for (int i = 0; i < trails->length; i++) {
            trails->tracks[track][i] = here;
        }
    }
}

static void make_room(struct trails *trails)
{
    bool thin = trails->stride < LONGEST_STRIDE;
    trails->length = thin ? TRACK_LENGTH / 2 : TRACK_LENGTH * 15 / 16;
    trails->stride *= thin ? 2 : 1;
    for (int to = 0; to < trails->length; to++) {
        int from = thin ? 2 * to : to + TRACK_LENGTH - trails->length;
        trails->frames[to] = trails->frames[from];
        for (int track = 0; track < trails->track_count; track++) {
            trails->tracks[track][to] = trails->tracks[track][from];
        }
    }
}

static void note_extent(struct trails *trails, const struct world *world)
{
    if (bounds_are_empty(trails->side)) {
        trails->side = scene_expected_bounds(world);
    }
    bounds_join(&trails->side, scene_bounds(world));
    for (int i = 0; i < world->body_count; i++) {
        const struct body *body = &world->bodies[i];
        if (i < world->bottle_count) { /* its cap is drawn large */
            const struct vessel *vessel = &world->bottles[i].vessel;
            bounds_include(&trails->side, body_to_world(body, (vec2){0, vessel->height}),
                           vessel->cap_height / 2);
        }
        if (body != world->table) {
            vec2 from_above = {body->now.position.x, -body->now.z};
            bounds_include(&trails->top, from_above, 0);
            trails->top_speed = fmax(trails->top_speed, vec2_length(body->now.velocity));
        }
    }
}

static int count_up_to(const struct trails *trails, long long frame)
{
    int count = trails->length;
    while (count > 0 && trails->frames[count - 1] > frame) {
        count--;
    }
    return count;
}

void trails_observe(struct trails *trails, const struct world *world)
{
    for (int track = 0; track < trails->track_count; track++) {
        if (trails->bodies[track] >= world->body_count) {
            trails_reset(trails); /* this is another world */
        }
    }
    for (int i = 0; i < world->body_count && trails->track_count < MOST_TRACKS; i++) {
        if (body_is_movable(&world->bodies[i])) {
            trails_follow(trails, world, i);
        }
    }
    note_extent(trails, world);

    long long frame = world->clock.frame;
    trails->past = count_up_to(trails, frame);
    if (trails->length > 0 && frame < trails->frames[trails->length - 1] + trails->stride) {
        return;
    }
    if (trails->length == TRACK_LENGTH) {
        make_room(trails);
    }
    trails->frames[trails->length] = frame;
    for (int track = 0; track < trails->track_count; track++) {
        trails->tracks[track][trails->length] = footprint_of(world, trails->bodies[track]);
    }
    trails->past = ++trails->length;
}

void trails_branch(struct trails *trails, const struct world *world)
{
    trails->length = trails->past = count_up_to(trails, world->clock.frame);
}

void draw_paths(const struct viewport *viewport, const struct trails *trails,
                const struct world *world, bool from_above)
{
    for (int track = 0; track < trails->track_count; track++) {
        int owner = trails->bodies[track];
        struct pen pen = viewport_pen(
            viewport,
            PLAIN(owner < world->bottle_count ? COLOUR_FAINT : body_style(world, owner).colour));
        /* A bottle's path is a row of single dots that stops short of it, unlike its wall. */
        const struct bottle *bottle = bottle_of(world, owner);
        double apart = bottle ? 2.0 / viewport->camera.scale : 0;
        vec2 last = {INFINITY, INFINITY};
        pen.ascii = bottle ? '.' : 0;
        for (int i = 0; i < trails->past; i++) {
            const struct footprint *print = &trails->tracks[track][i];
            vec2 point = {print->centre.x, from_above ? -print->z : print->centre.y};
            if (vec2_length(vec2_sub(point, last)) >= apart) {
                last = point;
                if (!bottle || body_depth(bottle->body, point) < -apart) {
                    pen_dot(&pen, viewport_point(viewport, point));
                }
            }
        }
    }
}

void draw_strobe(const struct viewport *viewport, const struct trails *trails,
                 const struct world *world, int body)
{
    int track = track_of(trails, body);
    if (track < 0 || trails->past == 0) {
        return;
    }
    /* The flashes are spread over the time for which the body has been on the move. */
    int moving = trails->past;
    while (moving > 1 &&
           viewport->camera.scale * vec2_length(vec2_sub(trails->tracks[track][moving - 1].position,
                                                         world->bodies[body].now.position)) <
               2) {
        moving--;
    }
    long long next = trails->frames[0];
    long long interval = SHORTEST_FLASH_FRAMES;
    while (trails->frames[moving - 1] - next > MOST_FLASHES * interval) {
        interval *= 2;
    }
    struct body ghost = world->bodies[body];
    for (int i = 0; i < moving; i++) {
        if (trails->frames[i] < next) {
            continue;
        }
        next = (trails->frames[i] / interval + 1) * interval;
        ghost.now.position = trails->tracks[track][i].position;
        body_set_angle(&ghost, trails->tracks[track][i].angle);
        if (body < world->bottle_count) {
            draw_bottle(viewport, &world->bottles[body], &ghost);
        } else {
            draw_body(viewport, &ghost, PLAIN(COLOUR_FAINT));
        }
    }
}
