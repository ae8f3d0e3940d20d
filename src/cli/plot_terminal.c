#include "cli/plot_terminal.h"

#include <locale.h>
#include <stdlib.h>

#include "draw/chart.h"
#include "draw/pen.h"
#include "draw/scene/camera.h"
#include "platform/terminal.h"
#include "table/output.h"

enum {
    LEAST_PLOT_ROWS = 7,
    COLUMNS_A_POSE = 15,
};

struct size {
    int columns, rows;
};

/* Less the last column, and rows for the command and the next prompt. */
static struct size room(void)
{
    struct size size = {80, 24};
    terminal_size(stdout, &size.columns, &size.rows);
    return (struct size){(int)clamp(size.columns - 1, 30, 240), (int)clamp(size.rows - 2, 10, 60)};
}

int plot_terminal_poses(void)
{
    return (int)clamp(floor((double)room().columns / COLUMNS_A_POSE), 3, 10);
}

static enum series_kind kind_of(enum curve_style style)
{
    return style == CURVE_POINTS ? SERIES_POINTS
                                 : (style == CURVE_DASHED ? SERIES_GHOST : SERIES_LINE);
}

static void draw_plots(struct canvas canvas, const struct figure *figure)
{
    int rows = canvas.height / figure->plot_count;
    for (int i = 0; i < figure->plot_count; i++) {
        const struct subplot *plot = &figure->plots[i];
        struct chart_series series[MAX_CURVES];
        for (int j = 0; j < plot->curve_count; j++) {
            const struct curve *curve = &plot->curves[j];
            series[j] = (struct chart_series){.name = *curve->name ? curve->name : NULL,
                                              .kind = kind_of(curve->style),
                                              .count = curve->count,
                                              .x = curve->x,
                                              .y = curve->y,
                                              .low = curve->low,
                                              .high = curve->high};
        }
        struct chart chart = {.x = {figure->x_label, figure->x_low, figure->x_high},
                              .y = {plot->y_label, plot->y_low, plot->is_share ? 1 : plot->y_high},
                              .x_marks = &figure->x_marks,
                              .points_on_top = figure->boundaries[0].row_count > 0,
                              .series = series,
                              .series_count = plot->curve_count,
                              .events = figure->events,
                              .event_count = figure->event_count};
        chart_draw(canvas_part(canvas, (struct rect){0, i * rows, canvas.width, rows}), &chart);
    }
}

static void draw_tiles(struct canvas canvas, const struct figure *figure)
{
    const struct tiles *tiles = &figure->tiles;
    struct heatmap_tile best = {tiles->best % tiles->x.count, tiles->best / tiles->x.count};
    struct heatmap map = {.label = tiles->label,
                          .x = tiles->x,
                          .y = tiles->y,
                          .x_marks = &figure->x_marks,
                          .y_marks = &figure->y_marks,
                          .values = tiles->values,
                          .high = tiles->is_share,
                          .best = tiles->best >= 0 ? &best : NULL};
    heatmap_draw(canvas, &map);
}

static void draw_shape(struct pen pen, const struct camera *camera, const vec2 *points, int count)
{
    vec2 on_screen[MAX_VERTICES];
    for (int i = 0; i < count; i++) {
        on_screen[i] = camera_to_screen(camera, points[i]);
    }
    pen_outline(&pen, on_screen, count, count > 2);
}

static void draw_strobe(struct canvas canvas, const struct figure *figure)
{
    const struct strobe *strobe = &figure->strobe;
    struct canvas picture =
        canvas_part(canvas, (struct rect){0, 0, canvas.width, canvas.height - 1});
    struct camera camera =
        camera_framing((struct bounds){strobe->low, strobe->high}, picture.width, picture.height);
    if (strobe->has_table) {
        draw_shape((struct pen){picture, PLAIN(COLOUR_GROUND), '='}, &camera, strobe->table, 2);
    }
    for (int i = 0; i < strobe->pose_count; i++) {
        const struct strobe_pose *pose = &strobe->poses[i];
        struct pen water = {picture, PLAIN(colour_shade(COLOUR_WATER, 1)), '~'};
        for (int j = 0; j < pose->drop_count; j++) {
            pen_dot(&water, camera_to_screen(&camera, pose->drops[j]));
        }
        draw_shape((struct pen){picture, PLAIN(COLOUR_SHELL), 0}, &camera, pose->outline,
                   pose->outline_count);
        if (pose->has_cap) {
            draw_shape((struct pen){picture, BOLD(COLOUR_CAP), '#'}, &camera, pose->cap, 4);
        }
        if (strobe->by_time) {
            int column = cell_of(camera_to_screen(&camera, pose->centre).x);
            canvas_printf(canvas, column > 3 ? column - 3 : 0, canvas.height - 1,
                          PLAIN(COLOUR_PLAIN), "%.2f s", pose->time);
        }
    }
}

static int rows_for(const struct figure *figure, struct size size)
{
    if (figure->kind == FIGURE_PLOTS) {
        return (int)fmax(size.rows, LEAST_PLOT_ROWS * figure->plot_count);
    }
    if (figure->kind == FIGURE_TILES) {
        int count = figure->tiles.y.count;
        double each = clamp(floor((double)(size.rows - HEATMAP_MARGIN_ROWS) / count), 1, 3);
        return (int)fmin(each * count, 100) + HEATMAP_MARGIN_ROWS;
    }
    vec2 extent = vec2_sub(figure->strobe.high, figure->strobe.low);
    return (int)fmin(size.columns * extent.y / extent.x / CELL_ASPECT + 2, size.rows);
}

enum status plot_print(const struct figure *figure, int columns, int rows, enum glyphs glyphs,
                       FILE *stream, struct error *error)
{
    int title_rows = *figure->title != '\0';
    struct canvas canvas;
    TRY(canvas_create(&canvas, columns, rows + title_rows, glyphs, error));
    canvas_centre(canvas, 0, BOLD(COLOUR_PLAIN), figure->title);
    void (*const painters[])(struct canvas, const struct figure *) = {
        [FIGURE_PLOTS] = draw_plots, [FIGURE_TILES] = draw_tiles, [FIGURE_STROBE] = draw_strobe};
    painters[figure->kind](canvas_part(canvas, (struct rect){0, title_rows, columns, rows}),
                           figure);

    const char *no_colour = getenv("NO_COLOR");
    bool coloured = terminal_takes_escapes(stream) && !(no_colour && *no_colour);
    enum status status = canvas_print(canvas, stream, coloured, error);
    canvas_free(&canvas);
    return status;
}

enum status plot_to_terminal(const struct figure *figure, bool ascii, struct error *error)
{
    setlocale(LC_CTYPE, "");
    bool fine = !ascii && terminal_is(stdout) && terminal_is_utf8();
    struct size size = room();
    size.rows -= *figure->title != '\0';
    TRY(plot_print(figure, size.columns, rows_for(figure, size), fine ? GLYPHS_FINE : GLYPHS_ASCII,
                   stdout, error));
    return output_flush_stdout(error);
}
