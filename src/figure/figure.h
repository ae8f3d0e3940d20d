/* What a figure shows, apart from how it is drawn: in the terminal, or by gnuplot. */
#ifndef FIGURE_FIGURE_H
#define FIGURE_FIGURE_H

#include "draw/chart.h"
#include "figure/sketch/sketch.h"
#include "session/session.h"
#include "table/table.h"

enum {
    CAPTION_SIZE = 200,
    MAX_CURVES = 24,
    MAX_PLOTS = 4,
    MAX_POSES = 40,
};

enum curve_style {
    CURVE_LINE,   /* a run or a model */
    CURVE_POINTS, /* a measurement */
    CURVE_BOTH,   /* a sweep */
    CURVE_DASHED, /* a theory */
    CURVE_REGION, /* shaded inside its line; an x of NAN ends one piece */
    CURVE_AREA,   /* filled from `low` to `high` */
    CURVE_BARS,   /* from 0 to x, and from `low` to `high` upwards */
};

/* Okabe and Ito's colours, which the colour-blind can tell apart. */
static const char *const COLOURS[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#000000"};

/* Its numbers belong to a table. */
struct curve {
    char name[CAPTION_SIZE];
    enum curve_style style;
    size_t count;
    const double *x, *y;
    const double *low, *high; /* an interval about each y, or NULL */
    const char *colour;       /* "#rrggbb"; NULL: by its place in the plot */
};

/* For each point, whether a plot with these ends needs it; from malloc. NULL means all of them. */
bool *curve_thin(const struct curve *curve, const double x_ends[2], const double y_ends[2]);

/* Curves that share both axes. */
struct subplot {
    char y_label[CAPTION_SIZE];
    bool is_share;        /* so the axis runs from 0 to 1 */
    double y_low, y_high; /* equal: to fit the curves */
    struct curve curves[MAX_CURVES];
    int curve_count;
};

/* A heat map. */
struct tiles {
    struct heatmap_axis x, y;
    double *values; /* [y * x.count + x]; NAN where not known */
    char label[CAPTION_SIZE];
    bool is_share;
    int best; /* the index of the most forgiving throw, or -1 */
};

/* A bottle at one instant of a stroboscopic picture. */
struct strobe_pose {
    long long frame;
    double time;
    vec2 centre;  /* of mass, in the picture */
    double shift; /* from the world's x to the picture's, m */
};

struct strobe {
    struct session *session; /* seek a pose's frame, and draw its first bottle */
    struct strobe_pose poses[MAX_POSES];
    int pose_count;
    bool by_time;         /* the poses are set side by side, not where they were */
    struct sketch sketch; /* for gnuplot; a terminal draws the poses */
    struct bounds view;
    bool has_table;
};

/* Start with `{0}`, and free it after a failure too. */
struct figure {
    enum {
        FIGURE_PLOTS,
        FIGURE_TILES,
        FIGURE_STROBE
    } kind;
    char title[CAPTION_SIZE], x_label[CAPTION_SIZE];
    char y_label[CAPTION_SIZE];      /* of tiles or a strobe */
    struct subplot plots[MAX_PLOTS]; /* one above the other */
    int plot_count;
    double x_low, x_high;               /* that they share */
    struct axis_marks x_marks, y_marks; /* the second only for tiles and bars */
    struct chart_event events[2 * MAX_CURVES];
    int event_count;
    struct table theory; /* the numbers of a curve that no source has */
    struct tiles tiles;
    struct strobe strobe;
};

struct figure_source {
    char name[CAPTION_SIZE]; /* for the legend */
    bool is_named;           /* by the user, so the name shows even if the file is alone */
    struct table table;
};

enum throw_moment {
    AT_NO_MOMENT,
    AT_RELEASE,
    AT_TOUCHDOWN,
    THROW_MOMENT_COUNT,
};

struct figure_request {
    const char *x, *y; /* column names as typed, `y` between commas; NULL: choose */
    double from, to;   /* the range of x, or AUTO */
    enum throw_moment from_moment, to_moment;
    double offset; /* taken off the times of measurements */
    bool degrees;
};

/* Curves or a heat map, whichever suits. It changes the tables, and points into them. */
enum status figure_of_tables(struct figure *figure, struct figure_source *sources, int count,
                             const struct figure_request *request, struct error *error);

/* Empties the values that lie outside the request's range, and widens the figure to the rest. */
void figure_take_x(struct figure *figure, double *x, size_t count,
                   const struct figure_request *request);

/* Whether it is the file of `sweep --each`. */
bool table_is_throws(const struct table *table);

/* Plays the scenario, and takes `count` poses of its first bottle. */
enum status figure_of_strobe(struct figure *figure, const struct scenario *scenario, int count,
                             const struct figure_request *request, struct error *error);

/* Whether a run has the columns of an energy budget. */
bool energy_is_in(const struct table *run);

/* Plays a scenario, and fills an empty table with those columns. */
enum status energy_record(struct table *run, const struct scenario *scenario, struct error *error);

/* Where the energy went. It changes the table, and points into it. Characters cannot show a stack,
 * so `as_lines` gives one plot of what the bottle has, and one of what it has lost. */
enum status figure_of_energy(struct figure *figure, struct figure_source *run,
                             const struct figure_request *request, bool as_lines,
                             struct error *error);

/* The phase diagram of landings. `throws` is the table of `sweep --each`, and `scenario` the one
 * that was swept. It changes both. `notes` gets a line that describes the rigid bottle. */
enum status figure_of_phase(struct figure *figure, struct figure_source *throws,
                            struct scenario *scenario, const struct figure_request *request,
                            struct buffer *notes, struct error *error);

/* A row of bars for each row of the file, whose first column names it. Only gnuplot draws them. */
enum status figure_of_bars(struct figure *figure, const char *path, struct error *error);

void figure_free(struct figure *figure);

extern const char *const MOMENT_NAMES[THROW_MOMENT_COUNT];

/* AT_NO_MOMENT for any other text, or NULL. */
enum throw_moment moment_named(const char *text);

/* Plays the scenario up to that moment of its first flight: the first frame in the air, or the
 * first on the table. */
enum status moment_time(const struct scenario *scenario, enum throw_moment moment, double *time,
                        struct error *error);

/* Drops the rows before request->from_moment and after request->to_moment. A measurement takes
 * the times of the first run. */
enum status moments_cut(struct figure_source *sources, int count,
                        const struct figure_request *request, struct error *error);

/* Marks those of its moments at which `x`, one of its columns, is a number. */
void moments_mark(struct figure *figure, const struct table *run, const double *x);

/* Copies text, cutting between characters. */
void caption_set(char caption[CAPTION_SIZE], const char *text);

/* The same, broken at spaces into lines of `width` letters; a unit stays whole. Returns the lines.
 */
int caption_wrap(char caption[CAPTION_SIZE], const char *text, int width);

/* An axis label for a column or a parameter: "spin (rad/s)". */
struct label {
    char words[CAPTION_SIZE], unit[CAPTION_SIZE];
};

struct key;

/* The parameter that a sweep's column is named for, or NULL. */
const struct key *key_of_column(const char *name);

struct label label_of(const char *name);
void label_write(char caption[CAPTION_SIZE], struct label label);

/* A word for all that is measured in this unit, or "". */
const char *label_kind(const char *unit);

/* If the label's unit holds radians, turns it and the values into degrees. */
void label_use_degrees(struct label *label, double *values, size_t count);

#endif
