/* What stays put, and so shows how the rest moves: table, pool, planet, backdrop and rulers. */
#include <stdio.h>

#include "draw/chart.h"
#include "draw/scene/viewport.h"

/* Its surface lies square to gravity. */
static void draw_pool(const struct viewport *viewport, const struct world *world)
{
    vec2 up = spec_up(&world->spec);
    vec2 surface = {0, world->spec.pool.level};
    double one_cell = fmax(fabs(up.x), CELL_ASPECT * fabs(up.y)) / viewport->camera.scale;
    for (int row = 0; row < viewport->canvas.height; row++) {
        for (int column = 0; column < viewport->canvas.width; column++) {
            vec2 point = camera_to_world(&viewport->camera, (vec2){column + 0.5, row + 0.5});
            double depth = vec2_dot(vec2_sub(surface, point), up) / one_cell + 0.5;
            if (depth >= 0 && (depth < 1 || (column + 2 * row) % 4 == 0)) {
                int shade = depth < 1 ? 1 : depth < 4 ? 2 : 3;
                canvas_put(viewport->canvas, column, row, '~',
                           PLAIN(colour_shade(COLOUR_WATER, shade)));
            }
        }
    }
}

/* The marks under it travel with the surface, so a moving table is seen to move. */
static void draw_table(const struct viewport *viewport, const struct world *world)
{
    const struct table_spec *table = &world->spec.table;
    vec2 origin = {0, table->height};
    vec2 along = {cos(table->tilt), sin(table->tilt)};
    double column = 1 / viewport->camera.scale;
    double middle = vec2_dot(vec2_sub(viewport->camera.centre, origin), along);
    double reach = (viewport->canvas.width + CELL_ASPECT * viewport->canvas.height) * column / 2;
    struct pen pen = viewport_pen(viewport, PLAIN(COLOUR_GROUND));

    double travel = table->speed * world->clock.time;
    double gap = 6 * column;
    double first = ceil((middle - reach - travel) / gap) * gap + travel;
    vec2 below = vec2_add_scaled(origin, vec2_perp(along), -1.5 * CELL_ASPECT * column);
    for (int i = 0; i < 2 * reach / gap; i++) {
        pen_mark(&pen, viewport_point(viewport, vec2_add_scaled(below, along, first + i * gap)),
                 table->speed == 0 ? '/' : (table->speed > 0 ? '>' : '<'));
    }
    if (table->tilt == 0) {
        int row = cell_of(viewport_point(viewport, origin).y + 0.5);
        canvas_fill(viewport->canvas, (struct rect){0, row, viewport->canvas.width, 1},
                    canvas_glyph(viewport->canvas, '=', u'▀'), pen.style);
    } else {
        pen.style = BOLD(COLOUR_GROUND);
        origin = vec2_add_scaled(origin, vec2_perp(along), -column / 2);
        pen_line(&pen, viewport_point(viewport, vec2_add_scaled(origin, along, middle - reach)),
                 viewport_point(viewport, vec2_add_scaled(origin, along, middle + reach)));
    }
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

static struct bounds visible(const struct viewport *viewport)
{
    return (struct bounds){camera_to_world(&viewport->camera, (vec2){0, viewport->canvas.height}),
                           camera_to_world(&viewport->camera, (vec2){viewport->canvas.width, 0})};
}

/* A length in the unit that suits `step`. */
static void length_label(char text[2 * LABEL_SIZE], double length, double step)
{
    static const struct {
        double metres;
        const char *name;
    } units[] = {{1000, "km"}, {1, "m"}, {0.01, "cm"}, {0.001, "mm"}};
    int unit = 0;
    while (unit + 1 < COUNT_OF(units) && step < 0.99 * units[unit].metres) {
        unit++;
    }
    char number[LABEL_SIZE];
    tick_label(number, length / units[unit].metres, step / units[unit].metres);
    snprintf(text, (size_t)2 * LABEL_SIZE, "%s%s", number, units[unit].name);
}

/* Heights above `zero`, up the left edge. */
void draw_ruler(const struct viewport *viewport, double zero)
{
    struct bounds sight = visible(viewport);
    struct ticks ticks = ticks_between(sight.low.y - zero, sight.high.y - zero, 5);
    for (int i = 0; i < ticks.count; i++) {
        char tick[1 + 2 * LABEL_SIZE] = "_";
        double height = ticks.first + i * ticks.step;
        length_label(tick + 1, height, ticks.step);
        vec2 at = viewport_point(viewport, (vec2){0, zero + height});
        write_if_clear(viewport->canvas, 0, cell_of(at.y - 0.5), PLAIN(COLOUR_FAINT), tick);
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
