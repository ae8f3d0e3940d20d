#include "figure/movie/page.h"

#include <stdio.h>

#include "draw/axis.h"
#include "draw/scene/camera.h"
#include "figure/script.h"
#include "text/csv.h"
#include "text/number.h"

/* In pixels of the page, from its bottom left corner. */
static const double TITLE_HEIGHT = 52, SCENE_BESIDE_PLOTS = 500, MARGIN = 22;

static const unsigned FAINT = 0x66788a, CURVE = 0x177ccb;
static const double HAND_LINGERS = 0.25; /* s after the release */

/* `em` is the size of ordinary letters, which each terminal counts in its own way. */
static const char PREAMBLE[] =
    "set datafile separator ','\n"
    "em = GPVAL_TERM eq 'svg' ? 18 : GPVAL_TERM eq 'pdfcairo' ? 19 : 13\n"
    "dot = GPVAL_TERM eq 'svg' ? 0.55 : 1\n"
    "letters(size) = sprintf('sans,%.1f', size * em)\n"
    "small = letters(0.85)\n"
    "unset key\nset clip two\n";

struct page {
    const struct storyboard *board;
    const struct world *world;
    struct buffer *script;
    vec2 size;          /* of the scene's part, in pixels */
    struct bounds view; /* what that shows, m */
    struct sketch sketch;
};

/* Each # in the text stands for the next number. */
static void add_with_numbers(struct buffer *script, const char *text, const double *numbers)
{
    for (; *text; text++) {
        if (*text == '#') {
            buffer_add_number(script, *numbers++);
        } else {
            buffer_add_char(script, *text);
        }
    }
}

void page_add_preamble(struct buffer *script, const struct storyboard *board)
{
    buffer_add(script, PREAMBLE);
    for (int i = 0; i < board->plot_count; i++) {
        buffer_printf(script, "$curve%d << END\n", i);
        for (size_t row = 0; row < board->shots.row_count; row++) {
            double point[] = {table_at(&board->shots, row, SHOT_TIME),
                              table_at(&board->shots, row, SHOT_PLOTS + i)};
            csv_add_numbers(script, point, COUNT_OF(point));
        }
        buffer_add(script, "END\n");
    }
}

static void add_words(struct page *page, const char *text, vec2 at, const char *alignment,
                      double size, unsigned colour)
{
    buffer_add(page->script, "set label ");
    script_add_string(page->script, text);
    add_with_numbers(page->script, " at screen #,# font letters(#)",
                     (double[]){at.x / PAGE_WIDTH, at.y / PAGE_HEIGHT, size});
    buffer_printf(page->script, " %s front textcolor '#%06x'\n", alignment, colour);
}

static vec2 in_world(const struct page *page, double x, double y)
{
    return vec2_add_scaled(page->view.low, (vec2){x, y}, page->sketch.pixel);
}

static const char *length_words(char text[CAPTION_SIZE], double metres)
{
    static const struct {
        double metres;
        const char *name;
    } UNITS[] = {{1000, "km"}, {1, "m"}, {0.01, "cm"}, {0.001, "mm"}};
    int unit = 0;
    while (unit + 1 < COUNT_OF(UNITS) && metres < 0.99 * UNITS[unit].metres) {
        unit++;
    }
    char number[NUMBER_SIZE];
    snprintf(text, CAPTION_SIZE, "%s %s",
             number_format_rounded(number, metres / UNITS[unit].metres, 3), UNITS[unit].name);
    return text;
}

/* The bar is as long as a square of the backdrop. */
static void add_scale(struct page *page, double length)
{
    char text[CAPTION_SIZE];
    double right = MARGIN + length / page->sketch.pixel;
    const vec2 corners[] = {{MARGIN, 24}, {MARGIN, 18}, {right, 18}, {right, 24}};
    sketch_begin(&page->sketch, LINE(INK, 1, 1.8));
    for (int i = 0; i < COUNT_OF(corners); i++) {
        sketch_point(&page->sketch, in_world(page, corners[i].x, corners[i].y));
    }
    add_words(page, length_words(text, length), (vec2){(MARGIN + right) / 2, 36}, "center", 0.9,
              INK);
}

static void add_tint_legend(struct page *page, const struct bottle *bottle)
{
    enum water_tint tint = page->board->request->tint;
    char text[CAPTION_SIZE], number[NUMBER_SIZE];
    double range = tint_range(tint, bottle), band = 10;
    double right = page->size.x - MARGIN - 56, left = right - band * TINT_BANDS;
    for (int i = 0; i < TINT_BANDS; i++) {
        sketch_box(&page->sketch, FILL(tint_colour(tint, i), 1),
                   in_world(page, left + i * band, 15), in_world(page, right, 25));
    }
    snprintf(text, sizeof text, "%s m/s", number_format_rounded(number, range, 3));
    add_words(page, "0", (vec2){left - 6, 21}, "right", 0.8, INK);
    add_words(page, tint == TINT_SPEED ? text : length_words(text, range), (vec2){right + 6, 21},
              "left", 0.8, INK);
    add_words(page, tint == TINT_SPEED ? "speed in the bottle" : "depth",
              (vec2){(left + right) / 2, 38}, "center", 0.8, INK);
}

static void add_clock(struct page *page)
{
    const struct storyboard *board = page->board;
    char text[CAPTION_SIZE], number[NUMBER_SIZE];
    double top = page->size.y;
    int decimals = (int)clamp(ceil(log10(board->rate / board->speed) - 1e-9), 0, 6);
    snprintf(text, sizeof text, "%.*f s", decimals, storyboard_now(board));
    add_words(page, text, (vec2){MARGIN, top - 32}, "left", 1.7, INK);
    if (session_awaits_verdict(board->session)) {
        enum phase phase = page->world->bottles[0].flight.phase;
        add_words(page, phase_name(phase), (vec2){MARGIN, top - 66}, "left", 1.05,
                  phase == PHASE_UPRIGHT ? 0x00875f : FAINT);
    }
    if (is_auto(board->request->at) && board->speed != 1) {
        bool is_slow = board->speed < 1;
        snprintf(text, sizeof text, "%s× %s",
                 number_format_rounded(number, is_slow ? 1 / board->speed : board->speed, 3),
                 is_slow ? "slower" : "faster");
        add_words(page, text, (vec2){page->size.x - MARGIN, top - 28}, "right", 0.9, FAINT);
    }
}

/* The path of the centre of mass, in this throw. */
static void draw_trail(struct page *page, vec2 centre)
{
    const struct table *shots = &page->board->shots;
    double now = storyboard_now(page->board), start = now - page->world->clock.time - 1e-9;
    sketch_begin(&page->sketch, LINE(0xe8642c, 0.55, 1.6));
    for (size_t row = 0; row < shots->row_count && table_at(shots, row, SHOT_TIME) < now; row++) {
        if (table_at(shots, row, SHOT_TIME) >= start) {
            sketch_point(&page->sketch, (vec2){table_at(shots, row, SHOT_TRAIL_X),
                                               table_at(shots, row, SHOT_TRAIL_Y)});
        }
    }
    sketch_point(&page->sketch, centre);
}

static void draw_bottle_in_hand(struct page *page, int index)
{
    const struct bottle *bottle = &page->world->bottles[index];
    struct grip grip = bottle->flight.swinging ? grip_of(bottle) : page->board->last_grip;
    if (!bottle->flight.swinging) {
        grip.let_go = index == 0 ? storyboard_now(page->board) - page->board->release : AUTO;
    }
    bool has_hand = grip.let_go >= 0 && grip.let_go < HAND_LINGERS;
    if (has_hand) {
        sketch_fingers(&page->sketch, grip);
    }
    sketch_bottle(&page->sketch, bottle, page->board->request->tint);
    if (has_hand) {
        sketch_hand(&page->sketch, grip);
    }
}

static void draw_scene(struct page *page)
{
    const struct world *world = page->world;
    struct sketch *sketch = &page->sketch;
    int trailed = page->board->trailed;
    vec2 centre = trailed >= 0 ? world_body_totals(world, trailed).centre : (vec2){0, 0};
    double square_side = round_up_nicely(55 * sketch->pixel);
    sketch_backdrop(sketch, page->view, square_side);
    sketch_ground(sketch, world, page->view);
    if (trailed >= 0) {
        draw_trail(page, centre);
    }
    sketch_bodies(sketch, world);
    const struct bottle *with_water = NULL;
    for (int i = world->bottle_count - 1; i >= 0; i--) {
        draw_bottle_in_hand(page, i);
        with_water = world->bottles[i].model == CONTENTS_FLUID ? &world->bottles[i] : with_water;
    }
    if (trailed >= 0 && trailed < world->bottle_count) {
        sketch_centre_of_mass(sketch, centre);
    }
    sketch_pivots(sketch, world);
    sketch_pool(sketch, world, page->view);
    add_clock(page);
    add_scale(page, square_side);
    if (with_water) {
        add_tint_legend(page, with_water);
    }
}

static void set_margins(struct page *page, vec2 low, vec2 high)
{
    add_with_numbers(page->script,
                     "set margins at screen #, at screen #, at screen #, at screen #\n",
                     (double[]){low.x / PAGE_WIDTH, high.x / PAGE_WIDTH, low.y / PAGE_HEIGHT,
                                high.y / PAGE_HEIGHT});
}

static void mark_event(struct page *page, const char *name, double time, bool with_name)
{
    const struct table *shots = &page->board->shots;
    if (time > table_at(shots, 0, SHOT_TIME)) {
        add_with_numbers(page->script,
                         "set arrow from #, graph 0 to #, graph 1 nohead dashtype 2 linecolor "
                         "'gray50'\n",
                         (double[]){time, time});
    }
    if (time > table_at(shots, 0, SHOT_TIME) && with_name) {
        bool is_release = time == page->board->release;
        buffer_printf(page->script, "set label '%s' %s textcolor '#%06x'", name,
                      is_release ? "right" : "left", FAINT);
        add_with_numbers(page->script, " font letters(0.8) at #, graph 1 offset #,0.5\n",
                         (double[]){time, is_release ? 1 : -1});
    }
}

/* The whole curve is pale, and the part that has been played is strong. */
static void add_plot(struct page *page, int index)
{
    const struct storyboard *board = page->board;
    const struct movie_plot *plot = &board->plots[index];
    struct buffer *script = page->script;
    bool is_last = index == board->plot_count - 1;
    double height = (page->size.y - 76) / board->plot_count;
    double top = page->size.y - 36 - index * height;
    set_margins(page, (vec2){page->size.x + 96, top - height + 26}, (vec2){PAGE_WIDTH - 24, top});
    buffer_add(script, "unset label\nunset arrow\nset border 3 linecolor '#66788a'\n"
                       "set tics out scale 0.5 font small\n"
                       "set grid linetype 1 linewidth 0.7 linecolor '#e4e9ee'\n"
                       "set yrange [*:*]\nset ylabel ");
    script_add_string(script, plot->label);
    buffer_printf(
        script,
        " font small offset 1,0\nset xlabel '%s' font small offset 0,0.4\nset format x '%s'\n",
        is_last ? "time (s)" : "", is_last ? "%h" : "");
    size_t count = board->shots.row_count;
    const double *times = board->shots.columns[SHOT_TIME].values;
    double spread = table_spread(&board->shots, SHOT_PLOTS + index);
    double end = fmax(times[count - 1], times[0] + 1 / board->fps);
    add_with_numbers(script, "set xrange [#:#]\nset xtics nomirror #\n",
                     (double[]){times[0], end, round_up_nicely((end - times[0]) / 6)});
    add_with_numbers(script,
                     spread > 1e-9 ? "set ytics nomirror #\n" : "set ytics nomirror autofreq\n",
                     (double[]){round_up_nicely(fmax(spread, 1e-9) * 32 / height)});
    mark_event(page, "release", board->release, index == 0);
    mark_event(page, "touchdown", board->touchdown, index == 0);
    struct reading reading = session_reading(board->session);
    add_with_numbers(
        script, "now = #\nset label at now, # point pointtype 7 pointsize 1.3*dot ",
        (double[]){storyboard_now(board), plot->factor * column_read(&reading, plot->column)});
    buffer_printf(script,
                  "linecolor '#e8642c' front\n"
                  "plot $curve%d with lines linewidth 2 linecolor '#c9d5e0', $curve%d using "
                  "1:($1 <= now ? $2 : NaN) with lines linewidth 2.8 linecolor '#%06x'\n",
                  index, index, CURVE);
}

/* gnuplot 6 wants blocks of data before a multiplot, and not within it. */
void page_add(struct buffer *script, const struct storyboard *board)
{
    const char *title = board->request->title;
    struct buffer labels = {0};
    struct page page = {.board = board,
                        .world = session_world(board->session),
                        .script = &labels,
                        .size = {board->plot_count > 0 ? SCENE_BESIDE_PLOTS : PAGE_WIDTH,
                                 PAGE_HEIGHT - (title ? TITLE_HEIGHT : 0)}};
    page.view = storyboard_view(board, page.size.x / page.size.y);
    page.sketch.pixel = bounds_size(page.view).x / page.size.x;
    draw_scene(&page);
    if (title) {
        add_words(&page, title, (vec2){PAGE_WIDTH / 2, PAGE_HEIGHT - TITLE_HEIGHT / 2}, "center",
                  1.3, INK);
    }
    sketch_finish(&page.sketch);

    page.script = script;
    buffer_add_buffer(script, &page.sketch.blocks);
    buffer_add(script, "set multiplot\nunset label\nunset arrow\nunset border\nunset tics\n"
                       "unset grid\nunset xlabel\nunset ylabel\n");
    buffer_add_buffer(script, &labels);
    set_margins(&page, (vec2){0, 0}, page.size);
    add_with_numbers(
        script, "set xrange [#:#]\nset yrange [#:#]\nplot ",
        (double[]){page.view.low.x, page.view.high.x, page.view.low.y, page.view.high.y});
    buffer_add_buffer(script, &page.sketch.clauses);
    buffer_add_char(script, '\n');
    for (int i = 0; i < board->plot_count; i++) {
        add_plot(&page, i);
    }
    buffer_add(script, "unset multiplot\n");
    buffer_free(&labels);
    sketch_free(&page.sketch);
}
