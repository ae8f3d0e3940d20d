/* One frame of a movie, or a still, as gnuplot's commands: the scene, captions and plots. */
#include <stdio.h>

#include "draw/chart.h"
#include "draw/scene/camera.h"
#include "figure/gnuplot.h"
#include "figure/movie/movie.h"
#include "text/buffer.h"
#include "text/number.h"
#include "text/units.h"

/* In pixels of the page, from its bottom left corner. */
static const double TITLE_HEIGHT = 52, SCENE_BESIDE_PLOTS = 500, MARGIN = 22;

static const unsigned FAINT = 0x66788a, CURVE = 0x177ccb;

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
    double time;
    struct bounds part; /* the scene's, in pixels */
    struct sketch sketch;
};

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
    script_add(page->script, " at screen #,# font letters(#)",
               (double[]){at.x / PAGE_WIDTH, at.y / PAGE_HEIGHT, size});
    buffer_printf(page->script, " %s front textcolor '#%06x'\n", alignment, colour);
}

static vec2 in_world(const struct page *page, double x, double y)
{
    return vec2_add_scaled(page->sketch.view.low, vec2_sub((vec2){x, y}, page->part.low),
                           page->sketch.pixel);
}

static const char *length_words(char text[CAPTION_SIZE], double metres)
{
    struct length_unit unit = length_unit_for(metres);
    char number[NUMBER_SIZE];
    snprintf(text, CAPTION_SIZE, "%s %s", number_format_rounded(number, metres / unit.metres, 3),
             unit.name);
    return text;
}

/* Keeps words clear of whatever passes behind them. */
static void draw_plate(struct page *page, vec2 low, vec2 size)
{
    sketch_box(&page->sketch, FILL(0xffffff, 0.8), in_world(page, low.x, low.y),
               in_world(page, low.x + size.x, low.y + size.y));
}

/* The bar is as long as a square of the backdrop. */
static void add_scale(struct page *page, double length)
{
    char text[CAPTION_SIZE];
    double left = page->part.low.x + MARGIN, right = left + length / page->sketch.pixel;
    double foot = page->part.low.y + MARGIN - 2;
    draw_plate(page, (vec2){left - 12, foot - 10}, (vec2){right - left + 24, 42});
    sketch_box(&page->sketch, FILL(INK, 1), in_world(page, left, foot),
               in_world(page, right, foot + 4));
    add_words(page, length_words(text, length), (vec2){(left + right) / 2, foot + 19}, "center",
              0.85, INK);
}

static void add_tint_legend(struct page *page, struct tint tint)
{
    char text[CAPTION_SIZE], number[NUMBER_SIZE];
    bool is_speed = tint.kind == TINT_SPEED;
    double band = 10, right = page->part.high.x - MARGIN - 58, left = right - band * TINT_BANDS;
    draw_plate(page, (vec2){left - 26, 10}, (vec2){right - left + 96, 42});
    for (int i = 0; i < TINT_BANDS; i++) {
        sketch_box(&page->sketch, FILL(tint_colour(tint.kind, i), 1),
                   in_world(page, left + i * band, 17), in_world(page, right, 27));
    }
    snprintf(text, sizeof text, "%s m/s", number_format_rounded(number, tint.range, 3));
    add_words(page, "0", (vec2){left - 6, 23}, "right", 0.8, INK);
    add_words(page, is_speed ? text : length_words(text, tint.range), (vec2){right + 6, 23}, "left",
              0.8, INK);
    add_words(page, is_speed ? "speed in the bottle" : "depth", (vec2){(left + right) / 2, 40},
              "center", 0.8, INK);
}

/* The time; then, where they apply, the speed of playing and the state of the throw. */
static void add_clock(struct page *page)
{
    const struct storyboard *board = page->board;
    char text[CAPTION_SIZE], number[NUMBER_SIZE];
    vec2 at = {page->part.low.x + MARGIN, page->part.high.y - 32};
    int decimals = (int)clamp(ceil(log10(board->rate / board->speed) - 1e-9), 0, 6);
    int letters = snprintf(text, sizeof text, "%.*f s", decimals, page->time);
    add_words(page, text, at, "left", 1.6, INK);
    at.y -= 5;
    if (is_auto(board->request->at) && board->speed != 1) {
        bool is_slow = board->speed < 1;
        snprintf(text, sizeof text, "%s× %s",
                 number_format_rounded(number, is_slow ? 1 / board->speed : board->speed, 3),
                 is_slow ? "slower" : "faster");
        at.y -= 23;
        add_words(page, text, at, "left", 0.85, FAINT);
    }
    if (session_awaits_verdict(board->session)) {
        enum phase phase = page->world->bottles[0].flight.phase;
        at.y -= 23;
        add_words(page, phase_name(phase), at, "left", 1, phase == PHASE_UPRIGHT ? 0x00875f : INK);
    }
    draw_plate(page, (vec2){at.x - 12, at.y - 16},
               (vec2){17 * fmax(letters, 7) + 16, page->part.high.y - at.y + 6});
}

/* The table may look level, with gravity turned in its place. */
static void add_gravity_arrow(struct page *page)
{
    static const vec2 ARROW[] = {{-1.5, 20}, {-1.5, -8}, {-7, -8}, {0, -22},
                                 {7, -8},    {1.5, -8},  {1.5, 20}};
    vec2 at = {page->part.high.x - 40, page->part.high.y - 40};
    sketch_place(&page->sketch, in_world(page, at.x, at.y), page->world->spec.tilt);
    sketch_begin(&page->sketch, FILL(INK, 1));
    for (int i = 0; i < COUNT_OF(ARROW); i++) {
        sketch_point(&page->sketch, vec2_scale(ARROW[i], page->sketch.pixel));
    }
    sketch_place_on(&page->sketch, NULL);
    add_words(page, "gravity", (vec2){at.x - 28, at.y}, "right", 0.85, INK);
}

/* The path of the centre of mass in this throw, since it left the hand. */
static void draw_trail(struct page *page, vec2 centre)
{
    const struct table *shots = &page->board->shots;
    double now = storyboard_now(page->board), start = now - page->world->clock.time - 1e-9;
    if (page->board->trailed < page->world->bottle_count) {
        const struct flight *flight = &page->world->bottles[page->board->trailed].flight;
        start = flight->swinging ? now : start + flight->release_time;
    }
    sketch_begin(&page->sketch, LINE(0xe8642c, 0.55, 1.6));
    for (size_t row = 0; row < shots->row_count && table_at(shots, row, SHOT_TIME) < now; row++) {
        if (table_at(shots, row, SHOT_TIME) >= start) {
            sketch_point(&page->sketch, (vec2){table_at(shots, row, SHOT_TRAIL_X),
                                               table_at(shots, row, SHOT_TRAIL_Y)});
        }
    }
    sketch_point(&page->sketch, centre);
}

/* All the bottles share the colours of the first that holds water. Its range is 0 if none does. */
static struct tint tint_of(const struct page *page)
{
    for (int i = 0; i < page->world->bottle_count; i++) {
        if (page->world->bottles[i].model == CONTENTS_FLUID) {
            return tint_for(page->board->request->tint, &page->world->bottles[i]);
        }
    }
    return (struct tint){0};
}

static void draw_scene(struct page *page, double grid_step)
{
    const struct world *world = page->world;
    struct sketch *sketch = &page->sketch;
    struct tint tint = tint_of(page);
    int trailed = page->board->trailed;
    vec2 centre = trailed >= 0 ? world_body_totals(world, trailed).centre : (vec2){0, 0};
    sketch_backdrop(sketch, grid_step);
    sketch_ground(sketch, world);
    if (trailed >= 0) {
        draw_trail(page, centre);
    }
    sketch_bodies(sketch, world);
    for (int i = 0; i < world->bottle_count; i++) {
        sketch_bottle_in_hand(sketch, world, i, tint, i == 0 ? page->board->request->bands : NULL);
    }
    if (trailed >= 0 && trailed < world->bottle_count) {
        sketch_centre_of_mass(sketch, centre);
    }
    sketch_foreground(sketch, world);
    if (tint.range > 0 && !page->board->request->bands) {
        add_tint_legend(page, tint);
    }
    if (world->spec.tilt != 0 && world->spec.gravity > 0) {
        add_gravity_arrow(page);
    }
}

/* The video's frames fall between the session's, and a bottle turns 4 degrees in one of those. */
static void draw_on_footage(struct page *page)
{
    page->sketch.mirror = page->board->request->footage->mirror;
    page->sketch.lead = page->time - storyboard_now(page->board);
    sketch_ghost(&page->sketch, &page->world->bottles[0]);
    page->sketch.mirror = false;
    vec2 at = {page->part.high.x - MARGIN, page->part.low.y + 26};
    draw_plate(page, (vec2){at.x - 124, at.y - 16}, (vec2){136, 30});
    sketch_ghost_line(
        &page->sketch,
        (vec2[]){in_world(page, at.x - 114, at.y - 1), in_world(page, at.x - 90, at.y - 1)}, 2);
    add_words(page, page->board->request->footage->by_swing ? "predicted" : "fitted",
              (vec2){at.x - 80, at.y}, "left", 0.85, INK);
}

static vec2 room_for_scene(const struct movie_request *request)
{
    return (vec2){request->plots ? SCENE_BESIDE_PLOTS : PAGE_WIDTH,
                  PAGE_HEIGHT - (request->title ? TITLE_HEIGHT : 0)};
}

struct bounds page_scene_part(const struct movie_request *request)
{
    vec2 room = room_for_scene(request);
    vec2 size = request->footage ? bounds_size(request->footage->view) : room;
    size = vec2_scale(size, fmin(room.x / size.x, room.y / size.y));
    return (struct bounds){vec2_scale(vec2_sub(room, size), 0.5),
                           vec2_scale(vec2_add(room, size), 0.5)};
}

static void set_margins(struct page *page, vec2 low, vec2 high)
{
    script_add(page->script, "set margins at screen #, at screen #, at screen #, at screen #\n",
               (double[]){low.x / PAGE_WIDTH, high.x / PAGE_WIDTH, low.y / PAGE_HEIGHT,
                          high.y / PAGE_HEIGHT});
}

/* The names face away from each other, unless that would take one off the page. */
static void mark_event(struct page *page, const char *name, double time, bool with_name)
{
    const struct table *shots = &page->board->shots;
    double along = (time - table_at(shots, 0, SHOT_TIME)) / table_spread(shots, SHOT_TIME);
    if (!(along > 0 && along <= 1)) {
        return;
    }
    script_add(page->script,
               "set arrow from #, graph 0 to #, graph 1 nohead dashtype 2 linecolor 'gray50'\n",
               (double[]){time, time});
    if (with_name) {
        bool faces_left = time == page->board->release || along > 0.8;
        buffer_printf(page->script, "set label '%s' %s textcolor '#%06x'", name,
                      faces_left ? "right" : "left", FAINT);
        script_add(page->script, " font small at #, graph 1 offset #,0.6\n",
                   (double[]){time, faces_left ? 1 : -1});
    }
}

/* Round numbers at both ends. What is constant but for rounding errors must look constant. */
static void set_y_axis(struct buffer *script, const double *values, size_t count, double most_gaps)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t row = 0; row < count; row++) {
        low = fmin(low, values[row]);
        high = fmax(high, values[row]);
    }
    if (!isfinite(high - low) || fmax(high, -low) < 1e-12) {
        low = -1;
        high = 1;
    }
    double padding = fmax(0.002 * fabs(high) - (high - low), 0) / 2;
    double step = round_up_nicely((high - low + 2 * padding) / most_gaps);
    double bottom =
        low < 0 && -low < AXIS_SLACK * high ? low : step * floor((low - padding) / step);
    script_add(script, "set yrange [#:#]\nset ytics nomirror #\n",
               (double[]){bottom, step * ceil((high + padding) / step), step});
}

/* The whole curve is pale, and the part that has been played is strong. */
static void add_plot(struct page *page, int index)
{
    const struct storyboard *board = page->board;
    const struct movie_plot *plot = &board->plots[index];
    struct buffer *script = page->script;
    bool is_last = index == board->plot_count - 1;
    vec2 room = room_for_scene(board->request);
    double height = (room.y - 76) / board->plot_count;
    vec2 high = {PAGE_WIDTH - 24, room.y - 36 - index * height};
    const double letter_width = 7.5, line_height = 20;
    char label[CAPTION_SIZE];
    int lines = 1, letters = (int)(height / letter_width);
    for (int i = 0; i < board->plot_count; i++) {
        lines = int_max(lines, caption_wrap(label, board->plots[i].label, letters));
    }
    caption_wrap(label, plot->label, letters);
    vec2 low = {room.x + 100 + line_height * (lines - 1), high.y - height + 26},
         middle = vec2_between(low, high, 0.5);
    set_margins(page, low, high);
    buffer_printf(script,
                  "unset label\nunset arrow\nset border 3 linecolor '#66788a'\n"
                  "set tics out scale 0.5 font small\nset format x '%s'\n"
                  "set grid linetype 1 linewidth 0.7 linecolor '#e4e9ee'\n",
                  is_last ? "%h" : "");
    add_words(page, label, (vec2){room.x + 20, middle.y}, "center rotate by 90", 0.85, INK);
    if (is_last) {
        add_words(page, "time (s)", (vec2){middle.x, 17}, "center", 0.85, INK);
    }
    size_t count = board->shots.row_count;
    const double *times = board->shots.columns[SHOT_TIME].values;
    double end = fmax(times[count - 1], times[0] + 1 / board->fps);
    script_add(script, "set xrange [#:#]\nset xtics nomirror #\n",
               (double[]){times[0], end, round_up_nicely((end - times[0]) / 6)});
    set_y_axis(script, board->shots.columns[SHOT_PLOTS + index].values, count,
               fmin(height / 32, 8));
    mark_event(page, "release", board->release, index == 0);
    mark_event(page, "touchdown", board->touchdown, index == 0);
    struct reading reading = session_reading(board->session);
    script_add(
        script, "now = #\nset label at now, # point pointtype 7 pointsize 1.3*dot ",
        (double[]){storyboard_now(board), plot->factor * column_read(&reading, plot->column)});
    buffer_printf(script,
                  "linecolor '#e8642c' front\n"
                  "plot $curve%d with lines linewidth 2 linecolor '#c9d5e0', $curve%d using "
                  "1:($1 <= now ? $2 : NaN) with lines linewidth 2.8 linecolor '#%06x'\n",
                  index, index, CURVE);
}

/* gnuplot 6 wants blocks of data before a multiplot, and not within it. */
void page_add(struct buffer *script, const struct storyboard *board, double time)
{
    const char *title = board->request->title;
    const struct footage *footage = board->request->footage;
    struct buffer labels = {0};
    struct page page = {.board = board,
                        .world = session_world(board->session),
                        .script = &labels,
                        .time = time,
                        .part = page_scene_part(board->request)};
    vec2 size = bounds_size(page.part);
    struct bounds view = footage ? footage->view : storyboard_view(board, size.x / size.y);
    page.sketch = (struct sketch){.view = view, .pixel = bounds_size(view).x / size.x};
    double grid_step = round_up_nicely(55 * page.sketch.pixel);
    if (footage) {
        draw_on_footage(&page);
    } else {
        draw_scene(&page, grid_step);
    }
    if (!board->request->bands) {
        add_clock(&page);
        add_scale(&page, grid_step);
    }
    if (title) {
        add_words(&page, title, (vec2){PAGE_WIDTH / 2, PAGE_HEIGHT - TITLE_HEIGHT / 2}, "center",
                  1.3, INK);
    }
    sketch_finish(&page.sketch);

    page.script = script;
    buffer_add_buffer(script, &page.sketch.blocks);
    buffer_add(script, "set multiplot\nunset label\nunset arrow\nunset border\nunset tics\n"
                       "unset grid\n");
    buffer_add_buffer(script, &labels);
    set_margins(&page, page.part.low, page.part.high);
    script_add(script, "set xrange [#:#]\nset yrange [#:#]\nplot ",
               (double[]){view.low.x, view.high.x, view.low.y, view.high.y});
    buffer_add_buffer(script, &page.sketch.clauses);
    buffer_add_char(script, '\n');
    for (int i = 0; i < board->plot_count; i++) {
        add_plot(&page, i);
    }
    buffer_add(script, "unset multiplot\n");
    buffer_free(&labels);
    sketch_free(&page.sketch);
}
