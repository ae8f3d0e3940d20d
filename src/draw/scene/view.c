#include "draw/scene/view.h"

enum {
    INSET_FROM_WIDTH = 44, /* a smaller picture has no room for the small view of the arc */
    INSET_FROM_HEIGHT = 12,
};

static bool is_drawable(const struct world *world, int body)
{
    return body >= 0 && body < world->body_count && &world->bodies[body] != world->table;
}

/* The selected body, or else the first that can move; -1 if there is none. */
static int subject_of(const struct world *world, const struct view_options *options)
{
    if (is_drawable(world, options->selected.body)) {
        return options->selected.body;
    }
    for (int i = 0; i < world->body_count; i++) {
        if (i < world->bottle_count || body_is_movable(&world->bodies[i])) {
            return i;
        }
    }
    return -1;
}

static bool is_lone_free_bottle(const struct world *world)
{
    return world->bottle_count == 1 && world->spec.body_count == 0 &&
           world->spec.pivot_count == 0 && !world->bottles[0].spec->held;
}

static void draw_bodies(const struct viewport *viewport, const struct world *world)
{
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
        draw_hand(viewport, world, &world->bottles[i]);
        draw_bottle(viewport, &world->bottles[i], world->bottles[i].body);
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
    if (is_lone_free_bottle(world)) {
        draw_lean_range(viewport, world, &world->bottles[0]);
    }
    draw_scenery(viewport, world);
    if (options->trail == SCENE_TRAIL_STROBE) {
        draw_strobe(viewport, &view->trails, world, options->selected.body);
    } else if (options->trail == SCENE_TRAIL_PATH ||
               (options->trail == SCENE_TRAIL_AUTO && !crowd)) {
        draw_paths(viewport, &view->trails, world, -1, false);
    }
    draw_arrows(viewport, world, options, view->trails.top_speed);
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

static int inset_width(struct canvas canvas)
{
    return canvas.width / 4;
}

static void draw_arc_inset(struct view *view, const struct world *world, int body,
                           struct canvas canvas)
{
    int width = inset_width(canvas);
    int height = int_min(canvas.height * 4 / 9, width * 3 / 4);
    view->inset = (struct rect){canvas.width - width, 0, width, height};
    struct viewport viewport = {
        .canvas = canvas_box(canvas_part(canvas, view->inset), "arc", PLAIN(COLOUR_FAINT)),
        .liquid = &view->liquid};
    /* It needs no margins, and only one row for the table. */
    viewport.camera = camera_on_scene(world, view->trails.side, viewport.canvas.width + 3,
                                      viewport.canvas.height + 1);
    viewport.camera.width = viewport.canvas.width;
    draw_scenery(&viewport, world);
    draw_paths(&viewport, &view->trails, world, body, false);
    draw_bodies(&viewport, world);
}

static void draw_following(struct view *view, const struct world *world,
                           const struct view_options *options, struct viewport *viewport)
{
    struct canvas canvas = viewport->canvas;
    int body = options->selected.body;
    bool has_inset = canvas.width >= INSET_FROM_WIDTH && canvas.height >= INSET_FROM_HEIGHT;
    /* The body keeps to the left of the inset, at any angle. */
    int covered = has_inset ? inset_width(canvas) : 0;
    viewport->camera = camera_on_body(world, body, pow(2, options->zoom / 2.0),
                                      canvas.width - covered, canvas.height);
    viewport->camera.width = canvas.width;
    viewport->camera.centre.x += covered / 2.0 / viewport->camera.scale;

    struct view_options close_up = *options;
    close_up.trail = options->trail == SCENE_TRAIL_AUTO ? SCENE_TRAIL_NONE : options->trail;
    draw_gravity_dial(viewport, world, (vec2){canvas.width - 7.5, canvas.height - 6.5});
    draw_world(viewport, view, world, &close_up);
    draw_ruler(viewport, world->table ? world->spec.table.height : 0);
    if (has_inset) {
        draw_arc_inset(view, world, body, canvas);
    }
}

/* The same x as the side view, with z down the screen. */
static void draw_from_above(const struct view *view, const struct world *world,
                            struct canvas canvas)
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
    viewport.camera.scale = fmin(viewport.camera.scale, view->camera.scale);
    draw_paths(&viewport, &view->trails, world, -1, true);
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

static void draw_whole_scene(struct view *view, const struct world *world,
                             const struct view_options *options, struct viewport *viewport)
{
    struct canvas canvas = viewport->canvas;
    int subject = options->selected.body;
    const struct bottle *bottle = bottle_of(world, subject);
    if (bottle && bottle->model == CONTENTS_CHAIN && canvas.height >= INSET_FROM_HEIGHT) {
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
    viewport->camera = camera_on_scene(world, bounds, canvas.width, height);
    if (options->zoom != 0 && subject >= 0) {
        double zoom = pow(2, options->zoom / 2.0);
        viewport->camera.centre =
            vec2_between(body_centre(&world->bodies[subject]), viewport->camera.centre, 1 / zoom);
        viewport->camera.scale *= zoom;
    }
    draw_gravity_dial(viewport, world, (vec2){7.5, 3.5});
    draw_world(viewport, view, world, options);
    draw_scale_bar(viewport);
    if (height < canvas.height) {
        view->camera = viewport->camera;
        draw_from_above(view, world,
                        canvas_part(canvas, (struct rect){0, height, canvas.width, canvas.height}));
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
    view->inset = (struct rect){0};
    struct viewport viewport = {
        .canvas = canvas, .shading = options->shading, .liquid = &view->liquid};
    bool follow = options->camera == SCENE_CAMERA_FOLLOW ||
                  (options->camera == SCENE_CAMERA_AUTO && is_lone_free_bottle(world) &&
                   options->trail != SCENE_TRAIL_STROBE);
    if (follow && subject >= 0) {
        draw_following(view, world, &chosen, &viewport);
    } else {
        draw_whole_scene(view, world, &chosen, &viewport);
    }
    view->camera = viewport.camera;
    if (is_lone_free_bottle(world)) {
        struct canvas top_row =
            canvas_part(canvas, (struct rect){0, 0, canvas.width - view->inset.width, 1});
        draw_lean_caption(top_row, world, &world->bottles[0]);
        draw_verdict(top_row, &world->bottles[0]);
    }
}

bool view_cell_to_world(const struct view *view, int column, int row, vec2 *point)
{
    struct rect picture = {0, 0, view->camera.width, view->camera.height};
    if (!rect_holds(picture, column, row) || rect_holds(view->inset, column, row)) {
        return false;
    }
    *point = camera_to_world(&view->camera, (vec2){column + 0.5, row + 0.5});
    return true;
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
    double one_row = CELL_ASPECT / view->camera.scale;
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
