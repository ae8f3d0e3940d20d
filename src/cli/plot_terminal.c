/* A figure in characters, on stdout. */
#include "cli/display.h"

#include <locale.h>
#include <stdlib.h>

#include "draw/chart.h"
#include "draw/scene/viewport.h"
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
                              .points_on_top =
                                  plot->curves[plot->curve_count - 1].style == CURVE_REGION,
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

static enum status draw_poses(struct canvas canvas, const struct strobe *strobe,
                              struct error *error)
{
    struct canvas picture =
        canvas_part(canvas, (struct rect){0, 0, canvas.width, canvas.height - 1});
    struct camera camera = camera_framing(strobe->view, picture.width, picture.height);
    struct viewport viewport = {picture, camera, .liquid = malloc(sizeof(struct liquid))};
    if (strobe->has_table) {
        draw_scenery(&viewport, session_world(strobe->session));
    }
    enum status status = viewport.liquid ? STATUS_OK : FAIL_MEMORY(error);
    for (int i = 0; i < strobe->pose_count && status == STATUS_OK; i++) {
        const struct strobe_pose *pose = &strobe->poses[i];
        status = session_seek(strobe->session, (struct moment){.frame = pose->frame}, error);
        viewport.camera.centre.x = camera.centre.x - pose->shift;
        const struct bottle *bottle = &session_world(strobe->session)->bottles[0];
        draw_bottle(&viewport, bottle, bottle->body);
        if (strobe->by_time) {
            int column = cell_of(camera_to_screen(&camera, pose->centre).x);
            canvas_printf(canvas, column > 3 ? column - 3 : 0, canvas.height - 1,
                          PLAIN(COLOUR_PLAIN), "%.2f s", pose->time);
        }
    }
    free(viewport.liquid);
    return status;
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
    vec2 extent = bounds_size(figure->strobe.view);
    return (int)fmin(size.columns * extent.y / extent.x / CELL_ASPECT + 2, size.rows);
}

enum status plot_print(const struct figure *figure, int columns, int rows, enum glyphs glyphs,
                       FILE *stream, struct error *error)
{
    int title_rows = *figure->title != '\0';
    struct canvas canvas;
    TRY(canvas_create(&canvas, columns, rows + title_rows, glyphs, error));
    canvas_centre(canvas, 0, BOLD(COLOUR_PLAIN), figure->title);
    struct canvas part = canvas_part(canvas, (struct rect){0, title_rows, columns, rows});
    enum status status = STATUS_OK;
    if (figure->kind == FIGURE_STROBE) {
        status = draw_poses(part, &figure->strobe, error);
    } else {
        (figure->kind == FIGURE_PLOTS ? draw_plots : draw_tiles)(part, figure);
    }

    const char *no_colour = getenv("NO_COLOR");
    bool coloured = terminal_takes_escapes(stream) && !(no_colour && *no_colour);
    status = status == STATUS_OK ? canvas_print(canvas, stream, coloured, error) : status;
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
