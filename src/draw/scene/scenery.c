/* What stays put, and so shows how the rest moves: table, pool, planet, backdrop and rulers. */
#include <stdio.h>

#include "draw/chart.h"
#include "draw/scene/viewport.h"
#include "text/units.h"

/* What lies under a line. */
struct slab {
    vec2 on_it, up;
    double thickness; /* m */
};

static double depth_below(const void *shape, vec2 point)
{
    const struct slab *plane = shape;
    double depth = vec2_dot(vec2_sub(plane->on_it, point), plane->up);
    return fmin(depth, plane->thickness - depth);
}

static struct region region_below(const struct slab *plane)
{
    return (struct region){depth_below, plane, {{-1e15, -1e15}, {1e15, 1e15}}, NULL};
}

/* Its surface lies square to gravity. */
static void draw_pool(const struct viewport *viewport, const struct world *world)
{
    struct slab pool = {{0, world->spec.pool.level}, spec_up(&world->spec), INFINITY};
    bool is_solid = viewport->canvas.glyphs == GLYPHS_FINE && viewport->canvas.tinted;
    if (is_solid) {
        region_draw(viewport, region_below(&pool), PLAIN(COLOUR_DEEP), ' ');
    }
    double one_cell = fmax(fabs(pool.up.x), CELL_ASPECT * fabs(pool.up.y)) / viewport->camera.scale;
    for (int row = 0; !is_solid && row < viewport->canvas.height; row++) {
        for (int column = 0; column < viewport->canvas.width; column++) {
            vec2 point = viewport_to_world(viewport, (vec2){column + 0.5, row + 0.5});
            double depth = depth_below(&pool, point) / one_cell + 0.5;
            if (depth >= 0 && (depth < 1 || (column + 3 * row) % 6 == 0)) {
                canvas_put(viewport->canvas, column, row, '~',
                           PLAIN(colour_shade(COLOUR_WATER, depth < 1 ? 1 : 3)));
            }
        }
    }
}

/* The marks on a moving table travel with it. */
void draw_table(const struct viewport *viewport, const struct world *world)
{
    const struct table_spec *table = &world->spec.table;
    struct slab ground = {
        {0, table->height}, {-sin(table->tilt), cos(table->tilt)}, 3 / viewport->camera.scale};
    struct pen pen = viewport_pen(viewport, PLAIN(COLOUR_GROUND));
    if (table->tilt + viewport->roll == 0) {
        int row = cell_of(viewport_point(viewport, ground.on_it).y + 0.5);
        canvas_fill(pen.canvas, (struct rect){0, row, pen.canvas.width, 1},
                    canvas_glyph(pen.canvas, '=', u'█'), pen.style);
    } else {
        region_paint(viewport, region_below(&ground), COLOUR_GROUND, COLOUR_PLAIN, "=====");
    }
    double gap = 8 / viewport->camera.scale, travel = table->speed * world->clock.time;
    double first =
        floor((viewport_to_world(viewport, (vec2){0, 0}).x - travel) / gap) * gap + travel;
    pen.style = REVERSED(COLOUR_GROUND);
    for (int i = 0; table->speed != 0 && 8 * i < pen.canvas.width + 16; i++) {
        vec2 mark = viewport_point(
            viewport, vec2_add_scaled(ground.on_it, vec2_perp(ground.up), -first - i * gap));
        pen_mark(&pen, (vec2){mark.x, mark.y + 0.5}, table->speed > 0 ? '>' : '<');
    }
}

/* It has the same size at any scale, as the sign on a map has. */
void draw_cannon(const struct viewport *viewport, const struct body_spec *shot)
{
    double column = 1 / viewport->camera.scale;
    vec2 outline[] = {{-2 * column, -1.5 * column},
                      {7 * column, -1.1 * column},
                      {7 * column, 1.1 * column},
                      {-2 * column, 1.5 * column}};
    struct body barrel = {
        .shape = {SHAPE_POLYGON, 8 * column, COUNT_OF(outline), .vertices = outline},
        .now.position = flatten(shot->position)};
    body_set_angle(&barrel, shot->elevation);
    region_paint(viewport, body_region(&barrel), COLOUR_WALL, COLOUR_PLAIN, "8o\"88");
    vec2 axle = viewport_point(viewport, barrel.now.position);
    canvas_text(viewport->canvas, cell_of(axle.x) - 1, cell_of(axle.y), BOLD(COLOUR_GROUND), "(@)");
}

void draw_scenery(const struct viewport *viewport, const struct world *world)
{
    if (world->spec.pool.density > 0) {
        draw_pool(viewport, world);
    }
    if (world->spec.planet.mass > 0) {
        draw_disc(viewport, (vec2){0, 0}, world->spec.planet.radius,
                  PLAIN(colour_shade(COLOUR_WATER, 2)), ':');
    }
    if (world->table) {
        draw_table(viewport, world);
    }
}

/* A length in the unit that suits `step`. */
static void length_label(char text[2 * LABEL_SIZE], double length, double step)
{
    struct length_unit unit = length_unit_for(step);
    char number[LABEL_SIZE];
    tick_label(number, length / unit.metres, step / unit.metres);
    snprintf(text, (size_t)2 * LABEL_SIZE, "%s%s", number, unit.name);
}

/* Heights above `zero`, up the left edge. */
void draw_ruler(const struct viewport *viewport, double zero)
{
    double top = viewport_to_world(viewport, (vec2){0, 0}).y;
    double bottom = viewport_to_world(viewport, (vec2){0, viewport->canvas.height}).y;
    struct ticks ticks = ticks_between(bottom - zero, top - zero, 4);
    for (int i = 0; i < ticks.count; i++) {
        char tick[1 + 2 * LABEL_SIZE] = "_";
        double height = ticks.first + i * ticks.step;
        length_label(tick + 1, height, ticks.step);
        vec2 at = viewport_point(viewport, (vec2){0, zero + height});
        if (height > ticks.step / 2) {
            write_if_clear(viewport->canvas, 0, cell_of(at.y - 0.5), PLAIN(COLOUR_FAINT), tick);
        }
    }
}

/* In the first corner that has room for it. */
void draw_scale_bar(const struct viewport *viewport)
{
    struct canvas canvas = viewport->canvas;
    double length = round_up_nicely(5 / viewport->camera.scale);
    int columns = cell_of(length * viewport->camera.scale + 0.5);
    char label[2 * LABEL_SIZE], text[4 * LABEL_SIZE];
    length_label(label, length, length);
    int width = snprintf(text, sizeof text, "%s %*s", label, columns + 1, "");
    struct style faint = PLAIN(COLOUR_FAINT);
    for (int corner = 0; corner < 4; corner++) {
        int start = corner % 2 ? 0 : canvas.width - 1 - width;
        int row = corner < 2 ? 0 : canvas.height - 1;
        if (write_if_clear(canvas, start, row, faint, text)) {
            int left = start + width - 1 - columns;
            canvas_fill(canvas, (struct rect){left, row, columns, 1},
                        canvas_glyph(canvas, '-', u'─'), faint);
            canvas_put(canvas, left, row, canvas_glyph(canvas, '|', u'├'), faint);
            canvas_put(canvas, left + columns, row, canvas_glyph(canvas, '|', u'┤'), faint);
            return;
        }
    }
}
