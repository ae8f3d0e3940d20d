/* A figure as a gnuplot script that carries its own data. */
#include <stdlib.h>
#include <string.h>

#include "figure/gnuplot.h"
#include "text/buffer.h"
#include "text/number.h"
#include "text/words.h"

enum {
    Y_LABEL_ROOM = 46, /* letters, over all the plots of a page */
    FEW_TILES = 8,
};

static const char PREAMBLE[] = "set datafile separator ','\n"
                               "set border 3 linewidth 1.2 linecolor '#444444'\n"
                               "set tics nomirror out scale 0.6\n"
                               "dot = GPVAL_TERM eq 'svg' ? 0.55 : 1\n"
                               "set key tmargin left horizontal Left reverse samplen 2 width 1\n";

/* Backticks would run a command, and quotes end the string. As octal escapes they do nothing. */
void script_add_string(struct buffer *script, const char *text)
{
    bool escaped = false;
    buffer_add_char(script, '"');
    for (const char *c = text; *c; c++) {
        escaped = strchr("\"'`\\@#", *c) || is_control(*c) || (escaped && is_digit(*c));
        if (escaped) {
            buffer_printf(script, "\\%03o", (unsigned)*c);
        } else {
            buffer_add_char(script, *c);
        }
    }
    buffer_add_char(script, '"');
}

void script_add(struct buffer *script, const char *text, const double *numbers)
{
    for (; *text; text++) {
        if (*text == '#') {
            buffer_add_number(script, *numbers++);
        } else {
            buffer_add_char(script, *text);
        }
    }
}

static void set_text(struct buffer *script, const char *what, const char *text)
{
    buffer_printf(script, "set %s ", what);
    script_add_string(script, text);
    buffer_add_char(script, '\n');
}

static void set_range(struct buffer *script, const char *axis, double low, double high)
{
    buffer_printf(script, "set %srange ", axis);
    script_add(script, "[#:#]\n", (double[]){low, high});
}

static void set_marks(struct buffer *script, const char *axis, const struct axis_marks *marks,
                      bool has_labels)
{
    for (int i = 0; i < marks->count; i++) {
        buffer_printf(script, "set %stics %s(", axis, i > 0 ? "add " : "");
        script_add_string(script, has_labels ? marks->labels[i] : "");
        script_add(script, " #)\n", &marks->at[i]);
    }
}

static void add_curve_data(struct buffer *script, const struct curve *curve, const bool *keep,
                           int panel, int index)
{
    buffer_printf(script, "$panel%d_curve%d << END\n", panel, index);
    for (size_t i = 0; i < curve->count; i++) {
        double row[] = {curve->x[i], curve->y[i], curve->low ? curve->low[i] : 0,
                        curve->high ? curve->high[i] : 0};
        if (keep && !keep[i]) {
            continue;
        }
        if (!isnan(row[0])) {
            csv_add_numbers(script, row, curve->low ? 4 : 2);
        } else if (curve->style == CURVE_REGION || curve->style == CURVE_DASHED) {
            buffer_add_char(script, '\n');
        }
    }
    buffer_add(script, "END\n");
}

static void add_curve_clause(struct buffer *script, const struct curve *curve, int panel, int index)
{
    const char *colour = curve->colour ? curve->colour : COLOURS[index % COUNT_OF(COLOURS)];
    const char *size = curve->count > 400 ? "0.4" : (curve->count > 60 ? "0.75" : "1");
    bool is_region = curve->style == CURVE_REGION,
         is_area = curve->style == CURVE_AREA || curve->style == CURVE_BARS;
    const char *shape = curve->style == CURVE_BARS ? "1:2:(0):1:3:4 with boxxyerror"
                        : is_region                ? "1:2 with filledcurves closed"
                                                   : "1:3:4 with filledcurves";
    bool has_band = curve->low && curve->style != CURVE_POINTS;
    if (is_region || has_band) {
        buffer_printf(script,
                      "$panel%d_curve%d using %s fillcolor '%s' fillstyle %s noborder title ",
                      panel, index, shape, colour, is_area ? "solid" : "transparent solid 0.18");
        script_add_string(script, is_region || is_area ? curve->name : "");
        if (is_area) {
            return;
        }
        buffer_add(script, ", \\\n     ");
    }
    buffer_printf(script, "$panel%d_curve%d using 1:2", panel, index);
    if (curve->style == CURVE_LINE || is_region) {
        buffer_printf(script, " with lines linewidth %s dashtype %d", is_region ? "1" : "2.5",
                      1 + index / COUNT_OF(COLOURS));
    } else if (curve->style == CURVE_DASHED) {
        buffer_add(script, " with lines linewidth 1.8 dashtype 2");
    } else if (curve->style == CURVE_BOTH) {
        buffer_printf(script, " with linespoints linewidth 2.5 pointtype 7 pointsize %s*dot", size);
    } else {
        buffer_printf(script, "%s pointtype 7 pointsize %s*dot",
                      curve->low ? ":3:4 with yerrorbars" : " with points", size);
    }
    buffer_printf(script, " linecolor '%s' title ", colour);
    const char *name = has_band && !*curve->name ? "shaded: 95 % interval" : curve->name;
    script_add_string(script, is_region ? "" : name);
}

/* gnuplot would crowd a short axis with as many numbers as it gives a long one. */
static void set_tics(struct buffer *script, const char *axis, double low, double high, double most)
{
    double least = (high - low) / most;
    char step[NUMBER_SIZE] = "autofreq";
    if (least > 1e-6 * fabs(low) && isnormal(least)) {
        number_format_rounded(step, round_up_nicely(least), 1);
    }
    buffer_printf(script, "set %stics %s\n", axis, step);
}

/* The least and the greatest y that it shows. */
static void find_ends(const struct subplot *plot, double ends[2])
{
    ends[0] = INFINITY;
    ends[1] = -INFINITY;
    for (int i = 0; i < plot->curve_count; i++) {
        const struct curve *curve = &plot->curves[i];
        for (size_t row = 0; row < curve->count; row++) {
            if (!isnan(curve->x[row])) {
                ends[0] = fmin(ends[0], (curve->low ? curve->low : curve->y)[row]);
                ends[1] = fmax(ends[1], (curve->high ? curve->high : curve->y)[row]);
            }
        }
    }
}

static bool same_legend(const struct subplot *a, const struct subplot *b)
{
    bool same = a->curve_count == b->curve_count;
    for (int i = 0; same && i < a->curve_count; i++) {
        same = strcmp(a->curves[i].name, b->curves[i].name) == 0;
    }
    return same;
}

/* Upright lines through every plot, named on the first. A label keeps inside the plot, and
 * goes below one that is near. */
static void add_events(struct buffer *script, const struct figure *figure)
{
    double width = figure->x_high - figure->x_low, named_at = NAN;
    for (const struct chart_event *event = figure->events;
         event < figure->events + figure->event_count; event++) {
        char x[NUMBER_SIZE];
        number_format(x, event->x);
        bool is_late = event->x > figure->x_low + 0.8 * width;
        bool is_near = fabs(event->x - named_at) < (is_late ? 0.25 : 0.12) * width;
        named_at = *event->label ? event->x : named_at;
        buffer_printf(script,
                      "set arrow from first %s, graph 0 to first %s, graph 1 nohead front "
                      "dashtype 3 linewidth 1.5 linecolor '#444444'\nset label ",
                      x, x);
        script_add_string(script, event->label);
        buffer_printf(script, " at first %s, graph 1 %s offset %s,%s front textcolor '#444444'\n",
                      x, is_late ? "right" : "left", is_late ? "-0.5" : "0.5",
                      is_near ? "-1.6" : "-0.6");
    }
}

static void set_y_range(struct buffer *script, const struct subplot *plot, bool has_labels)
{
    double ends[2];
    find_ends(plot, ends);
    buffer_printf(script, "set offsets 0, 0, graph %s, 0\n", has_labels ? "0.12" : "0");
    if (plot->y_low < plot->y_high) {
        set_range(script, "y", plot->y_low, plot->y_high);
        buffer_add(script, "set clip two\n");
    } else if (plot->curves[0].style == CURVE_AREA) {
        buffer_add(script, "set yrange [0:*]\n");
    } else if (ends[0] < 0 && -ends[0] < AXIS_SLACK * ends[1]) {
        script_add(script, "set yrange [#:*]\n", ends);
    } else {
        buffer_printf(script, "set yrange [%s]\n", plot->is_share ? "-0.02:1.02" : "*:*");
    }
}

static bool has_legend(const struct figure *figure, int index)
{
    const struct subplot *plot = &figure->plots[index];
    return (index == 0 || !same_legend(plot, plot - 1)) &&
           (*plot->curves[0].name || plot->curves[0].low);
}

/* Three or four plots would be crushed by equal shares of the page. So only the last has the x
 * axis's numbers, and that and each legend get room of their own. */
static void place_low_plot(struct buffer *script, const struct figure *figure, int index)
{
    const double title = *figure->title ? 0.09 : 0, legend = 0.05, x_axis = 0.13; /* of the page */
    double left = 1 - title - x_axis, legends_below = 0;
    for (int i = 0; i < figure->plot_count; i++) {
        left -= has_legend(figure, i) ? legend : 0;
        legends_below += i > index && has_legend(figure, i) ? legend : 0;
    }
    double height = left / figure->plot_count;
    int plots_below = figure->plot_count - 1 - index;
    double bottom = x_axis + legends_below + plots_below * height;
    height += has_legend(figure, index) ? legend : 0;
    buffer_printf(script, "set origin 0,%.3f\nset size 1,%.3f\nset bmargin 0.5\nset format x %s\n",
                  bottom, height, plots_below > 0 ? "''" : "'% h'");
    set_marks(script, "x", &figure->x_marks, plots_below == 0);
}

static void add_plots(struct buffer *script, const struct figure *figure)
{
    buffer_add(script, "set grid linetype 1 linewidth 0.7 linecolor '#dddddd'\n");
    double margin = (figure->x_high - figure->x_low) / 100;
    if (margin > 0) {
        set_range(script, "x", figure->x_low - margin, figure->x_high + margin);
    }
    char y_labels[MAX_PLOTS][CAPTION_SIZE];
    int lines = 1, room = figure->plot_count > 1 ? Y_LABEL_ROOM / figure->plot_count : CAPTION_SIZE;
    for (int i = 0; i < figure->plot_count; i++) {
        lines = int_max(lines, caption_wrap(y_labels[i], figure->plots[i].y_label, room));
    }
    if (figure->plot_count > 1) {
        buffer_printf(script, "set lmargin %d\nset rmargin 3\n", 10 + 2 * lines);
    }
    add_events(script, figure);
    for (int i = 0; i < figure->plot_count; i++) {
        const struct subplot *plot = &figure->plots[i];
        bool is_last = i == figure->plot_count - 1;
        buffer_printf(script, "set key %s\n", i > 0 && same_legend(plot, plot - 1) ? "off" : "on");
        if (figure->plot_count > 1) {
            double ends[2] = {0, 1};
            if (!plot->is_share) {
                find_ends(plot, ends);
            }
            set_tics(script, "y", ends[0], ends[1], figure->plot_count > 2 ? 3 : 5);
        }
        if (figure->plot_count > 2) {
            place_low_plot(script, figure, i);
        }
        set_text(script, "xlabel", is_last ? figure->x_label : "");
        set_text(script, "ylabel", y_labels[i]);
        set_y_range(script, plot, i == 0 && figure->event_count > 0);
        for (int j = 0; j < plot->curve_count; j++) {
            buffer_add(script, j == 0 ? "plot " : ", \\\n     ");
            add_curve_clause(script, &plot->curves[j], i, j);
        }
        buffer_add(script, figure->event_count > 0 ? "\nunset label\n" : "\n");
    }
}

static vec2 tile_size(const struct tiles *tiles)
{
    return (vec2){(tiles->x.last - tiles->x.first) / (tiles->x.count - 1),
                  (tiles->y.last - tiles->y.first) / (tiles->y.count - 1)};
}

static void add_tiles_data(struct buffer *script, const struct tiles *tiles)
{
    vec2 step = tile_size(tiles);
    buffer_add(script, "$tiles << END\n");
    for (int y = 0, i = 0; y < tiles->y.count; y++) {
        for (int x = 0; x < tiles->x.count; x++, i++) {
            double row[] = {tiles->x.first + x * step.x,
                            tiles->y.first + y * step.y,
                            step.x / 2,
                            step.y / 2,
                            tiles->values[i],
                            i == tiles->best};
            if (!isnan(tiles->values[i])) {
                csv_add_numbers(script, row, COUNT_OF(row));
            }
        }
    }
    buffer_add(script, "END\n");
}

/* Few tiles get a number each. Round numbers would name values that were never tried. */
static void set_tile_axis(struct buffer *script, const char *name, struct heatmap_axis axis,
                          double step, const struct axis_marks *marks)
{
    set_range(script, name, axis.first - step / 2, axis.last + step / 2);
    if (marks->count == 0 && axis.count <= FEW_TILES) {
        buffer_printf(script, "set %stics ", name);
        script_add(script, "#, #\n", (double[]){axis.first, step});
    }
}

static void add_tiles(struct buffer *script, const struct figure *figure)
{
    const struct tiles *tiles = &figure->tiles;
    vec2 step = tile_size(tiles);
    set_tile_axis(script, "x", tiles->x, step.x, &figure->x_marks);
    set_tile_axis(script, "y", tiles->y, step.y, &figure->y_marks);
    if (tiles->is_share) {
        set_range(script, "cb", 0, 1);
    }
    set_text(script, "cblabel", tiles->label);
    buffer_add(script, "set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', "
                       "4 '#fde725')\nset rmargin at screen 0.84\n");
    buffer_add(script, "plot $tiles using 1:2:3:4:5 with boxxyerror fillstyle solid "
                       "linecolor palette notitle");
    if (tiles->best >= 0) {
        buffer_add(script, ", \\\n     $tiles using 1:($6 > 0 ? $2 : NaN) with points pointtype 6 "
                           "pointsize 2*dot linewidth 3 linecolor '#d00000' title 'most forgiving "
                           "throw'");
    }
    buffer_add_char(script, '\n');
}

static void add_strobe(struct buffer *script, const struct strobe *strobe)
{
    vec2 low = strobe->view.low, high = strobe->view.high, extent = vec2_sub(high, low);
    set_range(script, "x", low.x, high.x);
    set_range(script, "y", low.y, high.y);
    set_tics(script, "x", low.x, high.x, clamp(6 * extent.x / extent.y, 2, 10));
    set_tics(script, "y", low.y, high.y, clamp(20 * extent.y / extent.x, 2, 8));
    buffer_add(script, "set size ratio -1\nunset key\nset clip two\n");
    for (int i = 0; strobe->by_time && i < strobe->pose_count; i++) {
        const struct strobe_pose *pose = &strobe->poses[i];
        script_add(script, i > 0 ? "set xtics add ('#' #)\n" : "set xtics ('#' #)\n",
                   (double[]){round(pose->time * 100) / 100, pose->centre.x});
    }
    buffer_printf(script, "plot %s\n", buffer_text(&strobe->sketch.clauses));
}

/* gnuplot 6 redraws a multiplot by running its commands again, but not its blocks of data. So they
 * all come before it, each with a name of its own. */
static void add_data(struct buffer *script, const struct figure *figure, bool thins)
{
    if (figure->kind == FIGURE_PLOTS) {
        for (int i = 0; i < figure->plot_count; i++) {
            double x_ends[2] = {figure->x_low, figure->x_high}, y_ends[2];
            find_ends(&figure->plots[i], y_ends);
            for (int j = 0; j < figure->plots[i].curve_count; j++) {
                const struct curve *curve = &figure->plots[i].curves[j];
                bool *keep = thins ? curve_thin(curve, x_ends, y_ends) : NULL;
                add_curve_data(script, curve, keep, i, j);
                free(keep);
            }
        }
    } else if (figure->kind == FIGURE_TILES) {
        add_tiles_data(script, &figure->tiles);
    } else {
        buffer_add_buffer(script, &figure->strobe.sketch.blocks);
    }
}

void script_add_figure(struct buffer *script, const struct figure *figure, bool thins)
{
    buffer_add(script, PREAMBLE);
    add_data(script, figure, thins);
    /* A page's title stands over the legend; a plot's own would stand under it. */
    buffer_printf(script, "set multiplot layout %d,1",
                  figure->kind == FIGURE_PLOTS ? figure->plot_count : 1);
    if (*figure->title) {
        buffer_add(script, " title ");
        script_add_string(script, figure->title);
        buffer_add(script, ".\"\\n\" noenhanced");
    }
    buffer_add_char(script, '\n');
    set_text(script, "xlabel", figure->x_label);
    set_text(script, "ylabel", figure->y_label);
    set_marks(script, "x", &figure->x_marks, true);
    set_marks(script, "y", &figure->y_marks, true);
    if (figure->kind == FIGURE_PLOTS) {
        add_plots(script, figure);
    } else if (figure->kind == FIGURE_TILES) {
        add_tiles(script, figure);
    } else {
        add_strobe(script, &figure->strobe);
    }
    buffer_add(script, "unset multiplot\n");
}
