/* A first run through the scene, which finds what each frame of a movie must know beforehand: where
 * the camera goes, and the whole of each plotted curve. */
#include "draw/scene/camera.h"
#include "figure/movie/movie.h"
#include "table/import/heading.h"
#include "text/words.h"

static const double STEADYING = 0.3;   /* the camera averages over this much playing, each way, s */
static const double HEADROOM = 0.16;   /* above and below everything, as a share of the view */
static const double LEAST_SIZE = 1e-3; /* of a view, m */

double storyboard_now(const struct storyboard *board)
{
    return (double)session_now(board->session).frame / board->fps;
}

enum status storyboard_seek(struct storyboard *board, double time, struct error *error)
{
    return session_seek(board->session, (struct moment){.frame = llround(time * board->fps)},
                        error);
}

/* As in `plot`, a name may go without its unit. */
static enum status find_column(const struct world *world, const char *typed, int *column,
                               struct error *error)
{
    struct column_list all = {0};
    char name[COLUMN_NAME_SIZE];
    int found = 0;
    TRY(column_list_create(&all, &world->spec, COLUMNS_ALL, error));
    for (int i = 0; i < all.count; i++) {
        if (heading_answers_to(column_name(world, all.at[i], name), typed)) {
            *column = all.at[i];
            found++;
        }
    }
    column_list_free(&all);
    return found == 1 ? STATUS_OK : column_find(world, typed, column, error);
}

static enum status choose_plots(struct storyboard *board, struct error *error)
{
    const struct world *world = session_world(board->session);
    char names[CAPTION_SIZE], name[COLUMN_NAME_SIZE];
    const char *typed = board->request->plots;
    for (char *rest = typed ? text_copy_into(names, sizeof names, typed) : NULL; rest;) {
        if (board->plot_count == MOST_MOVIE_PLOTS) {
            return FAIL(error, STATUS_BAD_INPUT, "--plot takes at most %d columns",
                        MOST_MOVIE_PLOTS);
        }
        struct movie_plot *plot = &board->plots[board->plot_count++];
        TRY(find_column(world, text_next_item(&rest), &plot->column, error));
        struct label label = label_of(column_name(world, plot->column, name));
        plot->factor = 1;
        if (board->request->degrees) {
            label_use_degrees(&label, &plot->factor, 1);
        }
        label_write(plot->label, label);
    }
    for (int i = 0; i < SHOT_PLOTS + board->plot_count; i++) {
        if (!table_add(&board->shots, "")) {
            return FAIL_MEMORY(error);
        }
    }
    return STATUS_OK;
}

/* What the camera follows: the bottles. It is empty if the camera is to stand still. */
static struct bounds subject_of(const struct storyboard *board)
{
    const struct world *world = session_world(board->session);
    enum scene_camera camera = session_scenario(board->session)->scene.camera;
    struct bounds subject = EMPTY_BOUNDS;
    for (int i = 0; i < world->bottle_count && camera != SCENE_CAMERA_WHOLE; i++) {
        bounds_join(&subject, body_bounds(&world->bodies[i]));
        struct grip grip;
        if (grip_find(&grip, &world->bottles[i], world->clock.time) && grip.let_go == 0) {
            bounds_include(&subject, grip.at, 0.05);
        }
    }
    return subject;
}

static enum status add_shot(struct storyboard *board, struct error *error)
{
    const struct world *world = session_world(board->session);
    struct bounds subject = subject_of(board);
    vec2 middle = vec2_between(subject.low, subject.high, 0.5), size = bounds_size(subject);
    vec2 trail = board->trailed >= 0 ? world_body_totals(world, board->trailed).centre : middle;
    board->subject_size =
        (vec2){fmax(board->subject_size.x, size.x), fmax(board->subject_size.y, size.y)};
    bounds_join(&board->whole, scene_bounds(world));
    bounds_join(&board->whole, subject);
    if (world->bottle_count > 0) {
        const struct flight *flight = &world->bottles[0].flight;
        double start = storyboard_now(board) - world->clock.time;
        board->release = flight->release_time > 0 ? start + flight->release_time : AUTO;
        board->touchdown = flight->touched ? start + flight->touchdown_time : AUTO;
    }

    double row[SHOT_PLOTS + MOST_MOVIE_PLOTS] = {storyboard_now(board), trail.x, trail.y, middle.x,
                                                 middle.y};
    struct reading reading = session_reading(board->session);
    for (int i = 0; i < board->plot_count; i++) {
        row[SHOT_PLOTS + i] =
            board->plots[i].factor * column_read(&reading, board->plots[i].column);
    }
    return table_add_row(&board->shots, row, error);
}

static bool has_ended(const struct storyboard *board)
{
    const struct movie_request *request = board->request;
    double next = storyboard_now(board) + 0.5 / board->fps;
    if (!is_auto(request->at) && (next < request->at || board->plot_count == 0)) {
        return next >= request->at;
    }
    return is_auto(request->to) ? session_is_finished(board->session) : next >= request->to;
}

static enum status play_through(struct storyboard *board, long long stride, struct error *error)
{
    const struct movie_request *request = board->request;
    double first = session_scenario(board->session)->record.first / board->fps;
    double from = fmin(unless_auto(request->from, first), request->at);
    while (storyboard_now(board) + 0.5 / board->fps < from && !has_ended(board)) {
        TRY(session_advance(board->session, error));
        request->played(request->context, board->session);
    }
    TRY(add_shot(board, error));
    for (long long frame = 1; !has_ended(board); frame++) {
        TRY(session_advance(board->session, error));
        request->played(request->context, board->session);
        if (frame % stride == 0 || (has_ended(board) && !request->bands)) {
            TRY(add_shot(board, error));
        }
        if (is_auto(request->at) && board->shots.row_count > MOST_MOVIE_FRAMES) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "the movie would have over %d frames; end it sooner with --to, or raise "
                        "--speed",
                        MOST_MOVIE_FRAMES);
        }
    }
    if (is_auto(request->at) && board->shots.row_count < 2) {
        return FAIL(error, STATUS_BAD_INPUT, "no time passes between --from and the end, at %.3g s",
                    storyboard_now(board));
    }
    return STATUS_OK;
}

static int first_that_flies(const struct world *world)
{
    for (int i = 0; i < world->body_count; i++) {
        bool is_thrown = i < world->bottle_count && world->bottles[i].flight.swinging;
        if (world->bodies[i].inverse_mass > 0 || is_thrown) {
            return i;
        }
    }
    return -1;
}

enum status storyboard_make(struct storyboard *board, const struct scenario *scenario,
                            const struct movie_request *request, struct error *error)
{
    *board = (struct storyboard){.request = request,
                                 .fps = scenario->world.fps,
                                 .release = AUTO,
                                 .touchdown = AUTO,
                                 .whole = EMPTY_BOUNDS};
    struct session_options options = {.history_bytes = DEFAULT_HISTORY_BYTES};
    TRY(session_create(scenario, options, &board->session, error));
    TRY(choose_plots(board, error));
    bool has_trail = scenario->scene.trail != SCENE_TRAIL_NONE && !request->bands;
    board->trailed = has_trail ? first_that_flies(session_world(board->session)) : -1;
    board->speed = unless_auto(request->speed, request->bands ? 1 : scenario->scene.speed);
    double interval = request->bands ? 1.0 / FILM_RATE : board->speed / MOVIE_RATE;
    double stride = clamp(round(board->fps * interval), 1, 1e12);
    board->rate = board->fps * board->speed / stride;
    return play_through(board, (long long)stride, error);
}

void storyboard_free(struct storyboard *board)
{
    session_destroy(board->session);
    table_free(&board->shots);
}

/* As near to `wanted` as keeps a view of this size within the two ends; or between them. */
static double keep_within(double wanted, double size, double low, double high)
{
    return high - low > size ? clamp(wanted, low + size / 2, high - size / 2) : (low + high) / 2;
}

/* It looks no farther than the scene goes, so it comes to rest with the table at its foot. */
static vec2 aim_at(const struct storyboard *board, vec2 middle, vec2 size)
{
    double margin = HEADROOM * size.y;
    struct bounds whole = board->whole;
    return (vec2){keep_within(middle.x, size.x, whole.low.x - margin, whole.high.x + margin),
                  keep_within(middle.y, size.y, whole.low.y - margin, whole.high.y + margin)};
}

static vec2 steady_aim(const struct storyboard *board, vec2 size)
{
    vec2 sum = {0, 0};
    double weights = 0;
    for (size_t row = 0; row < board->shots.row_count; row++) {
        double away = (table_at(&board->shots, row, SHOT_TIME) - storyboard_now(board)) /
                      (STEADYING * board->speed);
        double weight = square(fmax(1 - square(away), 0));
        vec2 middle = {table_at(&board->shots, row, SHOT_MIDDLE_X),
                       table_at(&board->shots, row, SHOT_MIDDLE_Y)};
        sum = vec2_add_scaled(sum, aim_at(board, middle, size), weight);
        weights += weight;
    }
    return vec2_scale(sum, 1 / weights);
}

static vec2 size_to_hold(vec2 size, double share, double aspect)
{
    double height = fmax(fmax(size.y, size.x / aspect) / share, LEAST_SIZE);
    return (vec2){aspect * height, height};
}

struct bounds storyboard_view(const struct storyboard *board, double aspect)
{
    struct bounds subject = subject_of(board);
    vec2 size, centre;
    if (bounds_are_empty(subject) || board->request->bands) {
        size = size_to_hold(bounds_size(board->whole), 1 - 2 * HEADROOM, aspect);
        centre = vec2_between(board->whole.low, board->whole.high, 0.5);
    } else if (!is_auto(board->request->at)) {
        double across = vec2_length(bounds_size(subject));
        size = size_to_hold(bounds_size(subject), 1 - 2 * HEADROOM, aspect);
        size = vec2_scale(size, fmax(across / size.x, 1));
        centre = vec2_between(subject.low, subject.high, 0.5);
    } else { /* steadied, but never so much that it loses sight of the subject */
        size = size_to_hold(board->subject_size, 0.62, aspect);
        centre = steady_aim(board, size);
        vec2 reach = vec2_scale(size, 0.48);
        centre.x = clamp(centre.x, subject.high.x - reach.x, subject.low.x + reach.x);
        centre.y = clamp(centre.y, subject.high.y - reach.y, subject.low.y + reach.y);
    }
    if (session_world(board->session)->table) { /* room to spare goes above it, and not below */
        centre.y = fmax(centre.y, board->whole.low.y + (0.5 - HEADROOM) * size.y);
    }
    return (struct bounds){vec2_add_scaled(centre, size, -0.5), vec2_add_scaled(centre, size, 0.5)};
}
