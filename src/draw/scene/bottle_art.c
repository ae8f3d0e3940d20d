/* A bottle: its wall and cap, and the water, ice, chain or balls in it. */
#include "draw/scene/viewport.h"

/* Below this fullness, droplets are drawn one by one. Above it they are a film on the wall. */
static const double FILM = 0.22;
/* The speed that gets the lightest shade, m/s. */
static const double FAST = 0.9;

/* The wall takes cells of its own. So it is drawn a little outside, where it hides no water. */
struct shell {
    const struct vessel *vessel;
    const struct body *pose;
    double margin, neck_margin; /* m */
    double least_cap;           /* half the thickness at which a cap always shows, m */
};

static bool is_large(const struct viewport *viewport, const struct vessel *vessel)
{
    return vessel->radius * viewport->camera.scale > 4;
}

/* In ASCII the neck keeps its true width, or it would be lost between shoulder and cap. */
static struct shell shell_of(const struct viewport *viewport, const struct vessel *vessel,
                             const struct body *pose)
{
    double column = fmin(1 / viewport->camera.scale, vessel->radius / 5);
    if (viewport->canvas.glyphs == GLYPHS_FINE) {
        return (struct shell){vessel, pose, 0.9 * column, 0.7 * column,
                              0.5 / viewport->camera.scale};
    }
    double margin = (vessel->is_box ? 0.7 : 0.45 + 0.35 * square(pose->now.rotation.sin)) * column;
    return (struct shell){vessel, pose, margin,
                          vessel->cap_height > 0 && is_large(viewport, vessel) ? -0.1 * column
                                                                               : margin,
                          1 / viewport->camera.scale};
}

/* From the nearer end, or from the side at this height, allowing for its slope. That is right near
 * the wall, and much quicker than vessel_clearance. */
static double inside_by(const struct vessel *vessel, vec2 local)
{
    double reach = vessel->height / 100, y = clamp(local.y, reach, vessel->height - reach);
    double below = vessel_radius_at(vessel, y - reach), above = vessel_radius_at(vessel, y + reach);
    double side =
        ((below + above) / 2 - fabs(local.x)) / sqrt(1 + square((above - below) / (2 * reach)));
    return clamp(side, -INFINITY, vessel->height / 2 - fabs(local.y - vessel->height / 2));
}

static double wall_depth(const void *shape, vec2 point)
{
    const struct shell *shell = shape;
    vec2 local = body_to_local(shell->pose, point);
    double narrowing = clamp(5 * (local.y / shell->vessel->height - 0.6), 0, 1);
    double depth = inside_by(shell->vessel, local) + shell->margin +
                   narrowing * (shell->neck_margin - shell->margin);
    return shell->vessel->cap_height > 0 ? fmin(depth, shell->vessel->height - local.y) : depth;
}

/* It is wider than the neck, and sits high enough to leave the neck in sight. */
static double cap_depth(const void *shape, vec2 point)
{
    const struct shell *shell = shape;
    const struct vessel *vessel = shell->vessel;
    vec2 local = body_to_local(shell->pose, point);
    double neck = vessel->profile.at[vessel->profile.count - 1].x;
    return fmin(1.1 * neck + shell->margin - fabs(local.x),
                fmax(0.55 * vessel->cap_height, shell->least_cap) - fabs(local.y - vessel->height));
}

static struct region region_of(const struct shell *shell, double (*depth)(const void *, vec2))
{
    struct bounds bounds = body_bounds(shell->pose);
    double reach = shell->margin + shell->vessel->cap_height + shell->least_cap;
    bounds_include(&bounds, bounds.low, reach);
    bounds_include(&bounds, bounds.high, reach);
    return (struct region){depth, shell, bounds, NULL};
}

/* One shade of the contents: all that is at least so full, so deep and so calm. */
struct layer {
    const struct bottle *bottle;
    const struct liquid *liquid;
    double fullness, depth, speed;
    double column;             /* m */
    const struct shell *shell; /* that it fills */
};

static double layer_depth(const void *shape, vec2 point)
{
    const struct layer *layer = shape;
    const struct liquid *liquid = layer->liquid;
    vec2 local = body_to_local(layer->bottle->body, point);
    double depth = layer->bottle->level - local.y;
    if (liquid) {
        depth = (liquid_sample(liquid, liquid->fullness[0], local) / layer->fullness - 1) * 1.2 *
                layer->column;
    }
    if (liquid && layer->depth > 0) {
        depth = fmin(depth, liquid_sample(liquid, liquid->depth[0], local) - layer->depth);
    }
    if (liquid && layer->speed > 0) {
        depth = fmin(depth, (1 - liquid_sample(liquid, liquid->speed[0], local) / layer->speed) *
                                layer->column);
    }
    return depth < -layer->column ? depth : fmin(depth, wall_depth(layer->shell, point));
}

/* Flying droplets, and always the same ones, so that the eye can follow them. There are too many
 * to show all, so their number goes by the cells that the water would cover at rest. */
static void draw_spray(const struct viewport *viewport, const struct bottle *bottle)
{
    const struct liquid *liquid = viewport->liquid;
    double cells =
        2 * bottle->vessel.radius * bottle->level * square(viewport->camera.scale) / CELL_ASPECT;
    int count = bottle->contents->count;
    int every =
        (int)clamp(count / (cells * (viewport->canvas.glyphs == GLYPHS_FINE ? 8 : 2.5)), 1, count);
    struct pen pen = {viewport->canvas, PLAIN(colour_shade(COLOUR_WATER, 1)), 'o'};
    for (int i = 0; i < count; i += every) {
        vec2 position = particle_position(bottle, i), local = body_to_local(bottle->body, position);
        if (liquid_sample(liquid, liquid->fullness[0], local) < FILM &&
            inside_by(&bottle->vessel, local) > 0.5 / viewport->camera.scale) {
            pen_dot(&pen, viewport_point(viewport, position));
        }
    }
}

/* Each shade lies on the one before. In ASCII, depth is not worth the bytes that a change of colour
 * costs. */
static void draw_water(const struct viewport *viewport, struct layer layer, struct region region)
{
    static const char *const BY_SPEED[WATER_SHADES] = {"*****", "+++++", "=====", "%%%%%"};
    bool by_speed = viewport->shading == SHADING_SPEED;
    bool fine = viewport->canvas.glyphs == GLYPHS_FINE;
    const struct bottle *bottle = layer.bottle;
    layer.liquid = viewport->liquid;
    layer.fullness = FILM;
    region.shape = &layer;
    if (!viewport->gathered) {
        liquid_gather(viewport->liquid, bottle, (fine ? 0.4 : 0.5) * layer.column, by_speed);
    }
    draw_spray(viewport, bottle);
    region_paint(viewport, region, colour_shade(COLOUR_WATER, !fine), COLOUR_PLAIN, ":  ::");
    /* In a small picture the wall hides a thin sheet, so the film counts as water too. */
    layer.fullness = fine || is_large(viewport, &bottle->vessel) ? LIQUID_SURFACE : FILM / 2;
    for (int shade = !by_speed; shade < WATER_SHADES; shade++) {
        double deep = fmin(bottle->vessel.radius, bottle->vessel.height / 4) / 2;
        layer.depth = by_speed ? 0 : (shade - 1) * deep;
        layer.speed = by_speed && shade > 0 ? FAST * square(1 - (double)shade / WATER_SHADES) : 0;
        if (shade == !by_speed || (fine ? viewport->canvas.tinted : by_speed)) {
            region_paint(viewport, region, colour_shade(COLOUR_WATER, shade), COLOUR_DEEP,
                         by_speed ? BY_SPEED[shade] : "%w*::");
        }
    }
}

/* Two droplets in one cell make an 8. */
static void mark_chain_droplet(struct canvas canvas, vec2 point)
{
    struct pen pen = {canvas, BOLD(colour_shade(COLOUR_WATER, 1)), 0};
    const struct canvas_cell *cell = canvas_at(canvas, cell_of(point.x), cell_of(point.y));
    pen_mark(&pen, point, cell && (cell->glyph == 'O' || cell->glyph == '8') ? '8' : 'O');
}

static void draw_chain(const struct viewport *viewport, const struct bottle *bottle)
{
    double column = 1 / viewport->camera.scale;
    struct pen coil = {viewport->canvas, PLAIN(COLOUR_SHELL), '$'};
    vec2 last = body_to_world(bottle->body, (vec2){0, 0});
    for (int i = 0; i < bottle->contents->count; i++) {
        vec2 next = particle_position(bottle, i);
        if (viewport->canvas.glyphs == GLYPHS_FINE) {
            draw_spring(viewport, last, next, 1, 1.2 * column, coil.style);
        } else {
            pen_line(&coil, viewport_point(viewport, last), viewport_point(viewport, next));
        }
        last = next;
    }
    for (int i = 0; i < bottle->contents->count; i++) {
        mark_chain_droplet(viewport->canvas,
                           viewport_point(viewport, particle_position(bottle, i)));
    }
}

void draw_chain_strip(struct canvas canvas, const struct bottle *bottle)
{
    struct style faint = PLAIN(COLOUR_FAINT);
    int base = canvas_text(canvas, 0, 0, faint, "base |");
    int top = canvas.width - canvas_text_width("| top");
    canvas_text(canvas, top, 0, faint, "| top");
    int free_from = base;
    for (int i = 0; i < bottle->contents->count; i++) {
        double height = body_to_local(bottle->body, particle_position(bottle, i)).y;
        int column = base + cell_of(height / bottle->vessel.height * (top - base - 1));
        canvas_fill(canvas, (struct rect){free_from, 0, column - free_from, 1}, '$', faint);
        mark_chain_droplet(canvas, (vec2){column, 0});
        free_from = column + 1;
    }
}

static void draw_contents(const struct viewport *viewport, const struct bottle *bottle,
                          const struct shell *shell)
{
    struct layer layer = {bottle, .column = 1 / viewport->camera.scale, .shell = shell};
    struct region wall = region_of(shell, wall_depth),
                  region = {layer_depth, &layer, wall.bounds, &wall};
    if (bottle->model == CONTENTS_FLUID) {
        draw_water(viewport, layer, region);
    } else if (bottle->model == CONTENTS_ICE) {
        region_paint(viewport, region, COLOUR_ICE, COLOUR_PLAIN, "Xx   ");
    } else if (bottle->model == CONTENTS_CHAIN) {
        draw_chain(viewport, bottle);
    }
    for (int i = 0; bottle->model == CONTENTS_BALLS && i < bottle->contents->count; i++) {
        draw_disc(viewport, particle_position(bottle, i), 0.85 * bottle->contents->radius,
                  PLAIN(COLOUR_GOOD), 'o');
    }
}

void draw_bottle(const struct viewport *viewport, const struct bottle *bottle,
                 const struct body *pose)
{
    const struct vessel *vessel = &bottle->vessel;
    bool is_ghost = pose != bottle->body, fine = viewport->canvas.glyphs == GLYPHS_FINE;
    struct pen pen = viewport_pen(viewport, PLAIN(is_ghost ? COLOUR_FAINT : COLOUR_SHELL));
    enum colour cap = is_ghost ? COLOUR_FAINT : COLOUR_CAP;
    if (vessel->radius * viewport->camera.scale <
        (fine ? 0.4 : 1.1)) { /* too narrow for two walls */
        vec2 top = viewport_body_point(viewport, pose, (vec2){0, 0.9 * vessel->height});
        pen_line(&pen, viewport_body_point(viewport, pose, (vec2){0, 0}), top);
        canvas_put(pen.canvas, cell_of(top.x), cell_of(top.y), '#', PLAIN(cap));
        return;
    }
    struct shell shell = shell_of(viewport, vessel, pose);
    struct region wall = region_of(&shell, wall_depth);
    bool is_solid = fine && viewport->canvas.tinted && !is_ghost;
    struct shell inside = fine ? (struct shell){.vessel = vessel, .pose = pose} : shell;
    if (!is_solid) {
        region_outline(viewport, wall, pen.style, ' ');
    } else if (!is_large(viewport, vessel)) { /* too small for a rim */
        region_draw(viewport, wall, PLAIN(COLOUR_GLASS), ' ');
    } else {
        region_draw(viewport, wall, PLAIN(COLOUR_WALL), ' ');
        region_draw(viewport, region_of(&inside, wall_depth), PLAIN(COLOUR_GLASS), ' ');
    }
    if (!is_ghost) {
        draw_contents(viewport, bottle, &inside);
    }
    if (!is_solid) {
        region_outline(viewport, wall, pen.style, 0);
    }
    if (vessel->cap_height > 0) {
        region_paint(viewport, region_of(&shell, cap_depth), cap, COLOUR_PLAIN, "#####");
    }
}
