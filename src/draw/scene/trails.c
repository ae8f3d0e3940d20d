#include "draw/scene/trails.h"

#include "draw/scene/framing.h"

enum {
    LONGEST_STRIDE = 8, /* coarser paths would cut corners, so the oldest part goes instead */
    MOST_FLASHES = 10,
    SHORTEST_FLASH_FRAMES = 24,
};

void history_reset(struct history *history)
{
    history->track_count = 0;
    history->length = history->past = 0;
    history->stride = 1;
    history->side = history->top = EMPTY_BOUNDS;
    history->top_speed = 0;
}

static int track_of(const struct history *history, int body)
{
    for (int track = 0; track < history->track_count; track++) {
        if (history->bodies[track] == body) {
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

void history_follow(struct history *history, const struct world *world, int body)
{
    if (track_of(history, body) < 0) {
        history->track_count = int_min(history->track_count + 1, MOST_TRACKS);
        int track = history->track_count - 1;
        struct footprint here = footprint_of(world, body);
        history->bodies[track] = body;
        for (int i = 0; i < history->length; i++) {
            history->tracks[track][i] = here;
        }
    }
}

static void make_room(struct history *history)
{
    bool thin = history->stride < LONGEST_STRIDE;
    history->length = thin ? TRACK_LENGTH / 2 : TRACK_LENGTH * 15 / 16;
    history->stride *= thin ? 2 : 1;
    for (int to = 0; to < history->length; to++) {
        int from = thin ? 2 * to : to + TRACK_LENGTH - history->length;
        history->frames[to] = history->frames[from];
        for (int track = 0; track < history->track_count; track++) {
            history->tracks[track][to] = history->tracks[track][from];
        }
    }
}

static void note_extent(struct history *history, const struct world *world)
{
    if (bounds_are_empty(history->side)) {
        history->side = scene_expected_bounds(world);
    }
    bounds_join(&history->side, scene_bounds(world));
    for (int i = 0; i < world->body_count; i++) {
        const struct body *body = &world->bodies[i];
        if (body != world->table) {
            vec2 from_above = {body->now.position.x, -body->now.z};
            bounds_include(&history->top, from_above, 0);
            history->top_speed = fmax(history->top_speed, vec2_length(body->now.velocity));
        }
    }
}

static int count_up_to(const struct history *history, long long frame)
{
    int count = history->length;
    while (count > 0 && history->frames[count - 1] > frame) {
        count--;
    }
    return count;
}

void history_observe(struct history *history, const struct world *world)
{
    for (int track = 0; track < history->track_count; track++) {
        if (history->bodies[track] >= world->body_count) {
            history_reset(history); /* this is another world */
        }
    }
    for (int i = 0; i < world->body_count && history->track_count < MOST_TRACKS; i++) {
        if (body_is_movable(&world->bodies[i])) {
            history_follow(history, world, i);
        }
    }
    note_extent(history, world);

    long long frame = world->clock.frame;
    history->past = count_up_to(history, frame);
    if (history->length > 0 && frame < history->frames[history->length - 1] + history->stride) {
        return;
    }
    if (history->length == TRACK_LENGTH) {
        make_room(history);
    }
    history->frames[history->length] = frame;
    for (int track = 0; track < history->track_count; track++) {
        history->tracks[track][history->length] = footprint_of(world, history->bodies[track]);
    }
    history->past = ++history->length;
}

void history_branch(struct history *history, const struct world *world)
{
    history->length = history->past = count_up_to(history, world->clock.frame);
}

void draw_paths(const struct stage *stage, const struct history *history, const struct world *world,
                int body, bool from_above)
{
    for (int track = 0; track < history->track_count; track++) {
        int owner = history->bodies[track];
        if (body >= 0 && owner != body) {
            continue;
        }
        struct pen pen = stage_pen(stage, owner < world->bottle_count ? PLAIN(COLOUR_FAINT)
                                                                      : body_style(world, owner));
        for (int i = 0; i < history->past; i++) {
            const struct footprint *print = &history->tracks[track][i];
            vec2 point = {print->centre.x, from_above ? -print->z : print->centre.y};
            pen_dot(&pen, stage_point(stage, point));
        }
    }
}

void draw_strobe(const struct stage *stage, const struct history *history,
                 const struct world *world, int body)
{
    int track = track_of(history, body);
    if (track < 0 || history->past == 0) {
        return;
    }
    /* The flashes are spread over the time for which the body has been on the move. */
    int moving = history->past;
    while (moving > 1 &&
           stage->camera.scale * vec2_length(vec2_sub(history->tracks[track][moving - 1].position,
                                                      world->bodies[body].now.position)) <
               2) {
        moving--;
    }
    long long next = history->frames[0];
    long long interval = SHORTEST_FLASH_FRAMES;
    while (history->frames[moving - 1] - next > MOST_FLASHES * interval) {
        interval *= 2;
    }
    struct body ghost = world->bodies[body];
    for (int i = 0; i < moving; i++) {
        if (history->frames[i] < next) {
            continue;
        }
        next = (history->frames[i] / interval + 1) * interval;
        ghost.now.position = history->tracks[track][i].position;
        body_set_angle(&ghost, history->tracks[track][i].angle);
        if (body < world->bottle_count) {
            draw_bottle_outline(stage, &world->bottles[body].vessel, &ghost, PLAIN(COLOUR_FAINT));
        } else {
            draw_body(stage, &ghost, PLAIN(COLOUR_FAINT));
        }
    }
}
