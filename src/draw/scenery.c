/* What stays put, and so shows how the rest moves: table, pool, planet, backdrop and rulers. */
#include <stdio.h>

#include "draw/axis.h"
#include "draw/stage.h"

static void draw_pool(const struct stage *stage, double level)
{
    double surface = stage_point(stage, (vec2){0, level}).y;
    int top = cell_of(surface);
    canvas_fill(stage->canvas, (struct rect){0, top, stage->canvas.width, 1}, '~',
                PLAIN(colour_shade(COLOUR_WATER, 1)));
    for (int row = int_max(top + 1, 0); row < stage->canvas.height; row++) {
        struct style style = PLAIN(colour_shade(COLOUR_WATER, row - top < 3 ? 2 : 3));
        for (int column = (row - top) % 2 * 2; column < stage->canvas.width; column += 4) {
            canvas_put(stage->canvas, column, row, '-', style);
        }
    }
}

/* The grain travels with the surface, so a moving table is seen to move. */
static void draw_table(const struct stage *stage, const struct world *world)
{
    const struct body *table = world->table;
    double column = 1 / stage->camera.scale;
    double middle = body_to_local(table, stage->camera.centre).x;
    double reach = (stage->canvas.width + CELL_ASPECT * stage->canvas.height) * column;
    struct pen pen = stage_pen(stage, PLAIN(COLOUR_GROUND));
    double speed = world->spec.table.speed;
    double travel = speed * world->clock.time;
    double grain = round_up_nicely(3 * column);

    struct ticks marks = {(ceil((middle - reach - travel) / grain)) * grain + travel, grain,
                          (int)(2 * reach / grain)};
    for (int i = 0; i < marks.count; i++) {
        vec2 at = {marks.first + i * marks.step, -0.8 * CELL_ASPECT * column};
        pen_mark(&pen, stage_body_point(stage, table, at), speed > 0 ? '>' : speed < 0 ? '<' : '/');
    }
    bool level = fabs(table->now.rotation.sin) < 1e-3;
    if (level) {
        int row = cell_of(stage_body_point(stage, table, (vec2){middle, 0}).y + 0.5);
        canvas_fill(stage->canvas, (struct rect){0, row, stage->canvas.width, 1},
                    canvas_glyph(stage->canvas, '=', u'▀'), pen.style);
        for (int i = 0; i < marks.count; i++) {
            vec2 at = stage_body_point(stage, table, (vec2){marks.first + i * marks.step, 0});
            (void)at;
        }
    } else {
        pen_line(&pen, stage_body_point(stage, table, (vec2){middle - reach, -0.3 * column}),
                 stage_body_point(stage, table, (vec2){middle + reach, -0.3 * column}));
    }
}

void draw_scenery(const struct stage *stage, const struct world *world)
{
    if (world->spec.pool.density > 0) {
        draw_pool(stage, world->spec.pool.level);
    }
    if (world->spec.planet.mass > 0) {
        draw_disc(stage, (vec2){0, 0}, world->spec.planet.radius,
                  PLAIN(colour_shade(COLOUR_WATER, 2)), ':');
    }
    if (world->table) {
        draw_table(stage, world);
    }
}

static struct bounds visible(const struct stage *stage)
{
    return (struct bounds){camera_to_world(&stage->camera, (vec2){0, stage->canvas.height}),
                           camera_to_world(&stage->camera, (vec2){stage->canvas.width, 0})};
}

/* Specks fixed in the world, which drift past a camera that follows. */
void draw_backdrop(const struct stage *stage)
{
    struct bounds sight = visible(stage);
    vec2 size = bounds_size(sight);
    double step = round_up_nicely(fmax(size.x, size.y) / 5);
    struct ticks across = ticks_between(sight.low.x, sight.high.x, size.x / step);
    struct ticks up = ticks_between(sight.low.y, sight.high.y, size.y / step);
    struct pen pen = stage_pen(stage, PLAIN(COLOUR_FAINT));
    for (int i = 0; i < across.count; i++) {
        for (int j = 0; j < up.count; j++) {
            vec2 speck = {across.first + i * across.step, up.first + j * up.step};
            pen_dot(&pen, stage_point(stage, speck));
        }
    }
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
    snprintf(text, (size_t)2 * LABEL_SIZE, "%s %s", number, units[unit].name);
}

/* Heights above `zero`, up the left edge. */
void draw_ruler(const struct stage *stage, double zero)
{
    struct bounds sight = visible(stage);
    struct ticks ticks = ticks_between(sight.low.y - zero, sight.high.y - zero, 5);
    for (int i = 0; i < ticks.count; i++) {
        char label[2 * LABEL_SIZE];
        double height = ticks.first + i * ticks.step;
        length_label(label, height, ticks.step);
        vec2 at = stage_point(stage, (vec2){0, zero + height});
        canvas_printf(stage->canvas, 0, cell_of(at.y - 0.5), PLAIN(COLOUR_FAINT), "_%s", label);
    }
}

/* In the top right corner. */
void draw_scale_bar(const struct stage *stage)
{
    double length = round_up_nicely(5 / stage->camera.scale);
    int columns = cell_of(length * stage->camera.scale + 0.5);
    int left = stage->canvas.width - 2 - columns;
    char label[2 * LABEL_SIZE];
    length_label(label, length, length);
    struct style faint = PLAIN(COLOUR_FAINT);
    canvas_text(stage->canvas, left - 1 - canvas_text_width(label), 0, faint, label);
    canvas_fill(stage->canvas, (struct rect){left, 0, columns, 1},
                canvas_glyph(stage->canvas, '-', u'─'), faint);
    canvas_put(stage->canvas, left, 0, canvas_glyph(stage->canvas, '|', u'├'), faint);
    canvas_put(stage->canvas, left + columns, 0, canvas_glyph(stage->canvas, '|', u'┤'), faint);
}
