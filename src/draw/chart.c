#include "draw/chart.h"

#include <string.h>

#include "draw/pen.h"
#include "text/number.h"

/* Forgives rounding, in steps: 0.3 is a multiple of 0.1. */
static const double SLACK = 1e-6;

double round_up_nicely(double value)
{
    double power = pow(10, floor(log10(value)));
    double digit = value / power - SLACK;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

struct ticks ticks_between(double low, double high, double most_gaps)
{
    double step = round_up_nicely((high - low) / fmax(most_gaps, 1));
    double first = ceil(low / step - SLACK);
    double count = floor(high / step + SLACK) - first + 1;
    return (struct ticks){first * step, step, count >= 0 && count < 1e4 ? (int)count : 0};
}

int tick_label(char text[LABEL_SIZE], double value, double step)
{
    step = fabs(step);
    value = fabs(value) < step * SLACK ? 0 : value;
    double digits = floor(log10(fabs(value)) + SLACK) - floor(log10(step) + SLACK) + 1;
    number_format_rounded(text, value, isfinite(digits) ? (int)clamp(digits, 1, 15) : 4);
    return (int)strlen(text);
}

enum {
    ROOMY_HEIGHT = 10, /* from here up, the x axis gets a row of its own */
    X_TICK_COLUMNS = 9,
    LAYERS = 5,
};

struct axis_range {
    double low, high;
};

/* The part of the canvas that holds the data. A range's ends fall in the middle of its end cells.
 */
struct chart_area {
    struct canvas canvas;
    int left; /* its first column in the whole chart */
    struct axis_range x, y;
    double y_step; /* between labels */
};

static double value_at(const struct chart_series *series, const double *values, size_t index)
{
    return values[index * (series->stride ? series->stride : 1)];
}

static void range_include(struct axis_range *range, double value)
{
    if (isfinite(value)) {
        *range = (struct axis_range){fmin(range->low, value), fmax(range->high, value)};
    }
}

/* A constant, even one with rounding noise, is drawn as a level line in the middle. */
static struct axis_range finish_range(struct chart_axis axis, struct axis_range data)
{
    struct axis_range range =
        axis.low < axis.high ? (struct axis_range){axis.low, axis.high} : data;
    if (range.low > range.high) {
        return (struct axis_range){0, 1};
    }
    double size = fmax(fabs(range.low), fabs(range.high));
    if (range.high - range.low <= 1e-11 * size) {
        double margin = size > 0 ? 0.1 * size : 1;
        return (struct axis_range){range.low - margin, range.high + margin};
    }
    return range;
}

static void find_ranges(const struct chart *chart, struct chart_area *plot)
{
    struct axis_range x = {INFINITY, -INFINITY};
    struct axis_range y = x;
    bool x_is_fixed = chart->x.low < chart->x.high;
    for (int s = 0; s < chart->series_count; s++) {
        const struct chart_series *series = &chart->series[s];
        for (size_t i = 0; i < series->count; i++) {
            double at = value_at(series, series->x, i);
            if (!isfinite(at) || (x_is_fixed && (at < chart->x.low || at > chart->x.high))) {
                continue;
            }
            range_include(&x, at);
            range_include(&y, value_at(series, series->y, i));
            if (series->low && series->high) {
                range_include(&y, value_at(series, series->low, i));
                range_include(&y, value_at(series, series->high, i));
            }
        }
    }
    double lacking = chart->least_span * fabs(y.high) - (y.high - y.low);
    if (lacking > 0 && isfinite(lacking)) {
        y = (struct axis_range){y.low - lacking / 2, y.high + lacking / 2};
    }
    plot->x = finish_range(chart->x, x);
    plot->y = finish_range(chart->y, y);
}

/* Widens the y range a little, so that round values fall on whole rows, evenly spaced. */
static void align_rows(struct chart_area *plot)
{
    int gaps = plot->canvas.height - 1;
    double span = plot->y.high - plot->y.low;
    plot->y_step = round_up_nicely(span / 2);
    struct axis_range data = plot->y;
    double finest = INFINITY;
    for (int rows = 2; gaps >= 5 && rows <= int_min(gaps / 2, 5); rows++) {
        double step = round_up_nicely(span * rows / gaps);
        double low = floor(data.low * rows / step + 1e-6) * step / rows;
        if (low + (gaps + 1e-6) * step / rows < data.high) {
            step = round_up_nicely(span * rows / (gaps - 1));
            low = floor(data.low * rows / step) * step / rows;
        }
        if (step / rows < finest) {
            finest = step / rows;
            plot->y = (struct axis_range){low, low + gaps * finest};
            plot->y_step = step;
        }
    }
}

static vec2 place(const struct chart_area *plot, double x, double y)
{
    double across = (x - plot->x.low) / (plot->x.high - plot->x.low);
    double down = (plot->y.high - y) / (plot->y.high - plot->y.low);
    return (vec2){0.5 + across * (plot->canvas.width - 1), 0.5 + down * (plot->canvas.height - 1)};
}

/* Labels the y axis, and returns the width of its widest label. A low chart has room only for the
 * values at its ends. */
static int label_y(struct canvas canvas, const struct chart_area *plot)
{
    double span = plot->y.high - plot->y.low;
    struct ticks ticks = ticks_between(plot->y.low, plot->y.high, span / plot->y_step);
    double precision = ticks.step;
    if (ticks.count < 2 || plot->canvas.height < 4) {
        ticks = (struct ticks){plot->y.low, span, 2};
        precision = span / 10;
    }
    int widest = 0;
    for (int i = 0; i < ticks.count; i++) {
        char label[LABEL_SIZE];
        double value = ticks.first + i * ticks.step;
        int width = tick_label(label, value, precision);
        int row = 1 + cell_of(place(plot, 0, value).y);
        canvas_text(canvas, plot->left - 1 - width, row, PLAIN(COLOUR_FAINT), label);
        canvas_put(canvas, plot->left - 1, row, canvas_glyph(canvas, '+', u'┤'),
                   PLAIN(COLOUR_FAINT));
        widest = int_max(widest, width);
    }
    return widest;
}

static void label_x(struct canvas canvas, const struct chart_area *plot, const struct chart *chart)
{
    const char *name = chart->x.label;
    const struct axis_marks *marks =
        chart->x_marks && chart->x_marks->count ? chart->x_marks : NULL;
    struct style faint = PLAIN(COLOUR_FAINT);
    int axis_row = 1 + plot->canvas.height;
    int label_row = int_min(axis_row + 1, canvas.height - 1);
    canvas_fill(canvas, (struct rect){plot->left, axis_row, canvas.width, 1},
                canvas_glyph(canvas, '-', u'─'), faint);
    canvas_put(canvas, plot->left - 1, axis_row, canvas_glyph(canvas, '+', u'└'), faint);

    int end = canvas.width;
    if (name && label_row < canvas.height - 1) {
        canvas_centre(canvas, label_row + 1, PLAIN(COLOUR_PLAIN), name);
    } else if (name && canvas_text_width(name) < plot->canvas.width / 2) {
        end -= canvas_text_width(name) + 1;
        canvas_printf(canvas, end, label_row, faint, " %s", name);
    }
    struct ticks ticks =
        ticks_between(plot->x.low, plot->x.high, (double)plot->canvas.width / X_TICK_COLUMNS + 1);
    int free_from = 0;
    for (int i = 0; i < (marks ? marks->count : ticks.count); i++) {
        char number[LABEL_SIZE];
        double value = marks ? marks->at[i] : ticks.first + i * ticks.step;
        tick_label(number, value, ticks.step);
        const char *label = marks ? marks->labels[i] : number;
        int width = canvas_text_width(label);
        int column = plot->left + cell_of(place(plot, value, 0).x);
        int start = int_min(column - width / 2, canvas.width - width);
        if (start >= free_from && start + width <= end) {
            canvas_put(canvas, column, axis_row, canvas_glyph(canvas, '+', u'┬'), faint);
            free_from = canvas_text(canvas, start, label_row, faint, label) + 1;
        }
    }
}

/* Each series differs in its character as well as its colour. */
static struct pen pen_for(struct canvas canvas, const struct chart *chart, int index)
{
    static const char line_glyphs[SERIES_SHADES] = {0, '*', '+', '#', '=', '%'};
    static const char point_glyphs[SERIES_SHADES] = {'o', 'x', '@', '&', 'v', '^'};
    enum series_kind kind = chart->series[index].kind;
    if (kind == SERIES_GHOST) {
        return (struct pen){canvas, PLAIN(COLOUR_FAINT), ':'};
    }
    int colour = chart->first_colour;
    int of_its_kind = 0;
    for (int i = 0; i < index; i++) {
        colour += chart->series[i].kind != SERIES_GHOST;
        of_its_kind += chart->series[i].kind == kind;
    }
    const char *glyphs = kind == SERIES_POINTS ? point_glyphs : line_glyphs;
    return (struct pen){canvas, PLAIN(colour_shade(COLOUR_SERIES, colour % SERIES_SHADES)),
                        glyphs[of_its_kind % SERIES_SHADES]};
}

static void draw_legend(struct canvas canvas, const struct chart *chart)
{
    int column = 0;
    if (chart->y.label) {
        column = canvas_text(canvas, 0, 0, BOLD(COLOUR_PLAIN), chart->y.label) + 2;
    }
    for (int i = 0; i < chart->series_count; i++) {
        const struct chart_series *series = &chart->series[i];
        if (series->name) {
            struct pen pen = pen_for(canvas, chart, i);
            bool in_dots = canvas.glyphs == GLYPHS_FINE && series->kind != SERIES_POINTS;
            int sample = pen.ascii && !in_dots ? pen.ascii : '-';
            column = canvas_printf(canvas, column, 0, pen.style, "%c %s", sample, series->name) + 2;
        }
    }
}

static void draw_intervals(const struct chart_area *plot, const struct chart_series *series)
{
    struct pen pen = {plot->canvas, PLAIN(COLOUR_FAINT), 0};
    for (size_t i = 0; series->low && series->high && i < series->count; i++) {
        double x = value_at(series, series->x, i);
        pen_line(&pen, place(plot, x, value_at(series, series->low, i)),
                 place(plot, x, value_at(series, series->high, i)));
    }
}

static bool is_inked(const struct pen *pen, vec2 point, int rows_down)
{
    const struct canvas_cell *cell =
        canvas_at(pen->canvas, cell_of(point.x), cell_of(point.y) + rows_down);
    return cell && cell->glyph != ' ' && cell->style.colour == pen->style.colour;
}

static void draw_series(const struct chart_area *plot, const struct chart_series *series,
                        const struct pen *pen)
{
    vec2 last = {NAN, NAN};
    for (size_t i = 0; i < series->count; i++) {
        vec2 point = place(plot, value_at(series, series->x, i), value_at(series, series->y, i));
        if (series->kind == SERIES_POINTS) {
            pen_mark(pen, point, (unsigned char)pen->ascii);
        } else if (!isfinite(last.x + last.y)) {
            pen_dot(pen, point);
        } else if (fabs(point.x - last.x) < 0.5 && fabs(point.y - last.y) < 0.25 &&
                   i + 1 < series->count) {
            continue; /* too short a piece to have a visible slope */
        } else {
            pen_line(pen, last, point);
            /* Where a curve turns from steep to flat, neither kind of piece may take a cell. */
            if (cell_of(last.x) != cell_of(point.x) && !is_inked(pen, last, -1) &&
                !is_inked(pen, last, 0) && !is_inked(pen, last, 1)) {
                pen_dot(pen, last);
            }
        }
        last = point;
    }
}

/* From the back: ghosts, a cloud of points, lines, and points few enough not to hide a line. */
static int layer_of(const struct chart *chart, const struct chart_area *plot,
                    const struct chart_series *series)
{
    if (series->kind == SERIES_POINTS) {
        bool is_cloud = series->count > (size_t)plot->canvas.width * 2 / 3;
        return is_cloud ? (chart->points_on_top ? 3 : 1) : 4;
    }
    return series->kind == SERIES_GHOST ? 0 : 2;
}

static bool is_blank(struct canvas canvas, int column, int row, int width)
{
    bool blank = true;
    for (int i = 0; i < width; i++) {
        const struct canvas_cell *cell = canvas_at(canvas, column + i, row);
        blank &= cell && cell->glyph == ' ';
    }
    return blank;
}

/* A label stands beside its line, in the highest gap that the curves leave. If they leave none, it
 * covers them, in the row given. */
static void label_event(const struct chart_area *plot, const struct chart_event *event, int row)
{
    struct canvas canvas = plot->canvas;
    int line = cell_of(place(plot, event->x, 0).x), width = canvas_text_width(event->label);
    int column = line + width < canvas.width ? line + 1 : line - width;
    for (int gap = canvas.height - 1; gap >= 0; gap--) {
        row = is_blank(canvas, column, gap, width) ? gap : row;
    }
    canvas_text(canvas, column, row, PLAIN(COLOUR_FAINT), event->label);
}

void chart_draw(struct canvas canvas, const struct chart *chart)
{
    canvas_clear(canvas);
    int rows_below = canvas.height < ROOMY_HEIGHT ? 1 : chart->x.label ? 3 : 2;
    struct rect area = {0, 1, canvas.width, canvas.height - 1 - rows_below};
    struct chart_area plot = {.canvas = canvas_part(canvas, area)};
    find_ranges(chart, &plot);
    align_rows(&plot);

    /* A margin that seldom changes keeps a live chart from jumping. */
    area.column = plot.left =
        1 + int_max(label_y((struct canvas){0}, &plot), int_max(chart->label_width, 5));
    plot.canvas = canvas_part(canvas, area);
    draw_legend(canvas, chart);
    if (plot.canvas.width < 2 || plot.canvas.height < 1) {
        return;
    }
    canvas_fill(canvas, (struct rect){plot.left - 1, 1, 1, area.height},
                canvas_glyph(canvas, '|', u'│'), PLAIN(COLOUR_FAINT));
    label_y(canvas, &plot);
    label_x(canvas, &plot, chart);
    for (int i = 0; i < chart->event_count; i++) {
        struct rect line = {cell_of(place(&plot, chart->events[i].x, 0).x), 0, 1, area.height};
        canvas_fill(plot.canvas, line, canvas_glyph(canvas, '!', u'┊'), PLAIN(COLOUR_FAINT));
    }

    for (int i = 0; i < chart->series_count; i++) {
        draw_intervals(&plot, &chart->series[i]);
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        for (int k = 0; k < chart->series_count; k++) {
            int i = chart->points_on_top ? chart->series_count - 1 - k : k;
            if (layer_of(chart, &plot, &chart->series[i]) == layer) {
                struct pen pen = pen_for(plot.canvas, chart, i);
                draw_series(&plot, &chart->series[i], &pen);
            }
        }
    }
    for (int i = 0; i < chart->event_count; i++) {
        label_event(&plot, &chart->events[i], i % 2);
    }
}
