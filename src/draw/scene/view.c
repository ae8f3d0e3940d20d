#include "draw/scene/view.h"

enum {
    TWO_SHOTS_FROM_WIDTH = 48, /* a narrower picture has only the close-up */
    LANDING_WIDTH = 28,        /* of the words on a landing */
    CHAIN_STRIP_FROM_HEIGHT = 12,
};

/* The selected body, or else the first that can move; -1 if there is none. */
static int subject_of(const struct world *world, const struct view_options *options)
{
    int body = options->selected.body;
    if (body >= 0 && body < world->body_count && &world->bodies[body] != world->table) {
        return body;
    }
    for (int i = 0; i < world->body_count; i++) {
        if (i < world->bottle_count || body_is_movable(&world->bodies[i])) {
            return i;
        }
    }
    return -1;
}

bool is_lone_free_bottle(const struct world *world)
{
    return world->bottle_count == 1 && world->spec.body_count == 0 &&
           world->spec.pivot_count == 0 && !world->bottles[0].spec->held;
}

static void draw_bodies(const struct viewport *viewport, const struct world *world)
{
    for (int i = 0; world->table && i < world->spec.body_count; i++) {
        if (world->spec.bodies[i].speed > 0) {
            draw_cannon(viewport, &world->spec.bodies[i]);
        }
    }
    draw_springs(viewport, world);
    draw_beams(viewport, world);
    for (int movable = 0; movable <= 1; movable++) {
        for (int i = world->bottle_count; i < world->body_count; i++) {
            if (body_is_movable(&world->bodies[i]) == movable) {
                draw_body(viewport, &world->bodies[i], body_style(world, i));
            }
        }
    }
    for (int i = 0; i < world->bottle_count; i++) {
        draw_bottle(viewport, &world->bottles[i], world->bottles[i].body);
    }
    /* In front, since a soft base sinks into it. */
    if (world->table && world->spec.body_count == 0) {
        draw_table(viewport, world);
    }
    if (world->table && is_lone_free_bottle(world)) {
        draw_blow(viewport, world, &world->bottles[0]);
    }
    draw_pivots(viewport, world);
}

const struct bottle *selected_particle_bottle(const struct world *world, struct selection selected)
{
    const struct bottle *bottle = bottle_of(world, selected.body);
    int count = bottle && bottle->contents ? bottle->contents->count : 0;
    return selected.particle >= 0 && selected.particle < count ? bottle : NULL;
}

static void draw_marker(const struct viewport *viewport, const struct world *world,
                        struct selection selected)
{
    const struct bottle *bottle = selected_particle_bottle(world, selected);
    if (bottle) {
        struct pen pen = viewport_pen(viewport, REVERSED(COLOUR_WARNING));
        pen_mark(&pen, viewport_point(viewport, particle_position(bottle, selected.particle)), '@');
    }
}

static void draw_world(const struct viewport *viewport, const struct view *view,
                       const struct world *world, const struct view_options *options)
{
    bool crowd = world->body_count > MOST_TRACKS;
    draw_scenery(viewport, world);
    if (options->trail == SCENE_TRAIL_STROBE) {
        draw_strobe(viewport, &view->trails, world, options->selected.body);
    } else if (options->trail == SCENE_TRAIL_PATH ||
               (options->trail == SCENE_TRAIL_AUTO && !crowd)) {
        draw_paths(viewport, &view->trails, world, false);
    }
    draw_arrows(viewport, world, options, view->trails.top_speed);
    for (int i = 0; i < world->bottle_count && options->camera != SCENE_CAMERA_FOLLOW; i++) {
        draw_hand(viewport, world, &world->bottles[i]);
    }
    draw_bodies(viewport, world);
    struct viewport labels = *viewport;
    labels.labelling = true;
    if (options->arrows & SCENE_ARROW_RIM && options->selected.body >= 0) {
        draw_rim_arrows(viewport, world, options->selected.body);
        draw_rim_arrows(&labels, world, options->selected.body);
    }
    draw_arrows(&labels, world, options, view->trails.top_speed);
    draw_names(viewport, world, options->selected.body);
    draw_marker(viewport, world, options->selected);
}

static void draw_close_up(const struct view *view, const struct world *world,
                          struct view_options options, struct viewport *viewport)
{
    viewport->camera = camera_on_body(world, options.selected.body, pow(2, options.zoom / 2.0),
                                      viewport->canvas.width, viewport->canvas.height);
    options.camera = SCENE_CAMERA_FOLLOW;
    options.trail = options.trail == SCENE_TRAIL_AUTO ? SCENE_TRAIL_NONE : options.trail;
    draw_world(viewport, view, world, &options);
}

/* The same x as the side view, with z down the screen. */
static void draw_from_above(const struct view *view, const struct world *world,
                            struct canvas canvas, double scale)
{
    canvas_fill(canvas, (struct rect){0, 0, canvas.width, 1}, canvas_glyph(canvas, '-', u'─'),
                PLAIN(COLOUR_FAINT));
    canvas_text(canvas, 2, 0, PLAIN(COLOUR_FAINT), " from above ");
    struct viewport viewport = {
        .canvas = canvas_part(canvas, (struct rect){0, 1, canvas.width, canvas.height})};
    struct bounds bounds = view->trails.top;
    bounds.low.x = view->trails.side.low.x;
    bounds.high.x = view->trails.side.high.x;
    viewport.camera = camera_framing(bounds, viewport.canvas.width, viewport.canvas.height);
    viewport.camera.scale = fmin(viewport.camera.scale, scale);
    draw_paths(&viewport, &view->trails, world, true);
    for (int i = 0; i < world->body_count; i++) {
        const struct body *body = &world->bodies[i];
        if (body != world->table) {
            vec2 centre = {body_centre(body).x, -body->now.z};
            draw_disc(&viewport, centre, body->shape.radius, body_style(world, i), 0);
        }
    }
}

static bool leaves_the_plane(const struct world *world)
{
    bool leaves = world->spec.air.crosswind != 0;
    for (int i = 0; i < world->body_count; i++) {
        leaves |= world->bodies[i].now.z != 0 || world->bodies[i].now.z_velocity != 0;
    }
    return leaves;
}

static void draw_whole_scene(const struct view *view, const struct world *world,
                             const struct view_options *options, struct viewport *viewport)
{
    struct canvas canvas = viewport->canvas;
    int subject = options->selected.body;
    const struct bottle *bottle = bottle_of(world, subject);
    if (bottle && bottle->model == CONTENTS_CHAIN && canvas.height >= CHAIN_STRIP_FROM_HEIGHT) {
        canvas.height--;
        draw_chain_strip(
            canvas_part(viewport->canvas, (struct rect){0, canvas.height, canvas.width - 1, 1}),
            bottle);
    }
    int height = leaves_the_plane(world) ? canvas.height * 3 / 5 : canvas.height;
    viewport->canvas = canvas_part(canvas, (struct rect){0, 0, canvas.width, height});
    struct bounds bounds = view->trails.side;
    if (options->arrows & SCENE_ARROW_RIM && subject >= 0) { /* room for the arrows */
        bounds_include(&bounds, world->bodies[subject].now.position,
                       1.45 * world->bodies[subject].shape.radius);
    }
    if (options->arrows & SCENE_ARROW_FORCES && world->table && world->spec.tilt == 0) {
        bounds.low.y -= 0.25 * bounds_size(bounds).y; /* for the weight */
    }
    /* Where things slide on a table, tilted gravity is drawn as the slope that it stands for. */
    viewport->roll = world->table && world->spec.body_count > 0 ? -world->spec.tilt : 0;
    viewport->camera = viewport->roll == 0
                           ? camera_on_scene(world, bounds, canvas.width, height)
                           : camera_framing(bounds_turned(bounds, rotation_of(viewport->roll)),
                                            canvas.width, height);
    if (options->zoom != 0 && subject >= 0) {
        double zoom = pow(2, options->zoom / 2.0);
        viewport->camera.centre =
            vec2_between(rolled(body_centre(&world->bodies[subject]), viewport->roll),
                         viewport->camera.centre, 1 / zoom);
        viewport->camera.scale *= zoom;
    }
    draw_gravity_dial(viewport, world, (vec2){7.5, 3.5});
    draw_world(viewport, view, world, options);
    if (world->table && is_lone_free_bottle(world)) {
        draw_ruler(viewport, world->spec.table.height);
    } else {
        draw_scale_bar(viewport);
    }
    if (height < canvas.height) {
        draw_from_above(view, world,
                        canvas_part(canvas, (struct rect){0, height, canvas.width, canvas.height}),
                        viewport->camera.scale);
    }
}

void view_draw(struct view *view, const struct world *world, const struct view_options *options,
               struct canvas canvas)
{
    struct view_options chosen = *options;
    int subject = chosen.selected.body = subject_of(world, options);
    trails_observe(&view->trails, world);
    if (subject >= 0) {
        trails_follow(&view->trails, world, subject);
    }

    canvas_clear(canvas);
    bool follows =
        subject >= 0 && (options->camera == SCENE_CAMERA_FOLLOW ||
                         (options->camera == SCENE_CAMERA_AUTO && is_lone_free_bottle(world) &&
                          options->trail != SCENE_TRAIL_STROBE));
    int close = !follows ? 0
                : canvas.width < TWO_SHOTS_FROM_WIDTH
                    ? canvas.width
                    : int_min((int)CELL_ASPECT * canvas.height + 1, canvas.width * 3 / 5);
    view->divide = canvas.width - close;
    struct rect parts[] = {{0, 0, view->divide - follows, canvas.height},
                           {view->divide, 0, close, canvas.height}};
    for (int i = 0; i < COUNT_OF(parts); i++) {
        view->shots[i] = (struct viewport){canvas_part(canvas, parts[i]),
                                           .shading = options->shading, .liquid = &view->liquid};
    }
    if (follows) {
        draw_close_up(view, world, chosen, &view->shots[1]);
        canvas_fill(canvas, (struct rect){view->divide - 1, 0, 1, canvas.height},
                    canvas_glyph(canvas, '|', u'│'), PLAIN(COLOUR_FAINT));
        view->shots[0].gathered = world->bottle_count == 1;
        chosen.zoom = 0;
        chosen.arrows = 0;
    }
    chosen.camera = SCENE_CAMERA_WHOLE;
    if (view->divide > 0) {
        draw_whole_scene(view, world, &chosen, &view->shots[0]);
    }
    if (is_lone_free_bottle(world)) {
        draw_landing(view->divide > LANDING_WIDTH ? view->shots[0].canvas : canvas, world,
                     &world->bottles[0]);
    }
}

bool view_cell_to_world(const struct view *view, int column, int row, vec2 *point)
{
    const struct viewport *shot = &view->shots[column >= view->divide];
    column -= column >= view->divide ? view->divide : 0;
    *point = viewport_to_world(shot, (vec2){column + 0.5, row + 0.5});
    return rect_holds((struct rect){0, 0, shot->canvas.width, shot->canvas.height}, column, row);
}

static int nearest_particle(const struct bottle *bottle, vec2 point, double within)
{
    const struct contents *contents = bottle->contents;
    int nearest = -1;
    for (int i = 0; contents && i < contents->count; i++) {
        vec2 position = particle_position(bottle, i);
        double distance = vec2_length(vec2_sub(position, point)) - contents->radius;
        if (distance < within) {
            within = distance;
            nearest = i;
        }
    }
    return nearest;
}

struct selection view_pick(const struct view *view, const struct world *world, int column, int row)
{
    struct selection picked = {-1, -1};
    vec2 point;
    if (!view_cell_to_world(view, column, row, &point)) {
        return picked;
    }
    double one_row = CELL_ASPECT / view->shots[column >= view->divide].camera.scale;
    double nearest = one_row;
    for (int i = 0; i < world->body_count; i++) {
        const struct body *body = &world->bodies[i];
        if ((i < world->bottle_count || body_is_movable(body)) &&
            -body_depth(body, point) < nearest) {
            nearest = -body_depth(body, point);
            picked.body = i;
        }
    }
    if (bottle_of(world, picked.body)) {
        picked.particle = nearest_particle(&world->bottles[picked.body], point, one_row / 2);
    }
    return picked;
}
