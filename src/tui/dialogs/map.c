/* The success map: which spins and fills land. */
#include <string.h>

#include "study/sweep/success_map.h"
#include "tui/acts.h"
#include "tui/dialogs/dialogs.h"

enum {
    MAP_COLUMNS = 21,
    MAP_ROWS = 17,
    FOOT_ROWS = 2,
};

static bool is_axis(const struct map_view *view, const char *name)
{
    return strcmp(name, view->rates.x.label) == 0 || strcmp(name, view->rates.y.label) == 0;
}

static void draw_cell_line(const struct map_screen *map, const struct map_view *view,
                           struct canvas canvas, int row)
{
    struct map_cell cell = success_map_cell(map->map, map->cursor.x, map->cursor.y);
    int column = 0;
    for (int i = 0; i < cell.setting_count; i++) {
        if (is_axis(view, cell.settings[i].key)) {
            column = canvas_printf(canvas, column, row, BOLD(COLOUR_ACCENT), "%s %.3g   ",
                                   cell.settings[i].key, cell.settings[i].value);
        }
    }
    if (cell.throws == 0) {
        canvas_text(canvas, column, row, PLAIN(COLOUR_FAINT), "not thrown yet");
        return;
    }
    column = canvas_printf(canvas, column, row, PLAIN(COLOUR_PLAIN), "%d of %d upright",
                           cell.upright, cell.throws);
    if (cell.unstable > 0) {
        canvas_printf(canvas, column, row, PLAIN(COLOUR_WARNING), ", %d unstable", cell.unstable);
    }
}

void map_draw(struct map_screen *map, struct canvas screen)
{
    struct map_view view = success_map_view(map->map);
    char title[80];
    snprintf(title, sizeof title, "Success map: %d of %d throws", view.throws_done,
             view.throws_planned);
    struct canvas inside = dialog_box(screen, screen.width, screen.height, title,
                                      "h j k l choose   * best   Enter watch it   Esc close");
    struct canvas chart =
        canvas_part(inside, (struct rect){0, 0, inside.width, inside.height - FOOT_ROWS});
    view.rates.cursor = &map->cursor;
    heatmap_draw(chart, &view.rates);
    map->rect = part_rect(screen, chart);
    draw_cell_line(map, &view, inside, inside.height - 1);
}

/* The map throws with fewer droplets. Only this one throw keeps to that. */
void map_watch(struct map_screen *map, struct playback *playback)
{
    struct map_view view = success_map_view(map->map);
    struct map_cell cell = success_map_cell(map->map, map->cursor.x, map->cursor.y);
    struct map_cell own = cell;
    bool done = true;
    for (int i = 0; done && i < cell.setting_count; i++) {
        own.settings[i].value = act_number(playback, cell.settings[i].key);
        done = act_set_number(playback, cell.settings[i].key, cell.settings[i].value);
    }
    done = done && act_reset(playback);
    if (done) {
        playback_step(playback, true);
        playback_play(playback);
    }
    for (int i = 0; done && i < cell.setting_count; i++) {
        if (!is_axis(&view, own.settings[i].key)) {
            done = act_set_number(playback, own.settings[i].key, own.settings[i].value);
        }
    }
    if (done) {
        say(playback->notice, COLOUR_ACCENT,
            "The map's coarse throw. Enter repeats it in full, M goes back");
    }
}

/* Returns whether it is on the cursor. */
static bool click(struct map_screen *map, const struct map_view *view, struct input input)
{
    struct canvas size = {.width = map->rect.width, .height = map->rect.height};
    struct heatmap_tile tile;
    if (!heatmap_tile_at(size, &view->rates, input.column - map->rect.column,
                         input.row - map->rect.row, &tile)) {
        return false;
    }
    bool again = tile.x == map->cursor.x && tile.y == map->cursor.y;
    map->cursor = tile;
    return again;
}

bool map_input(struct map_screen *map, struct input input)
{
    struct heatmap_tile *cursor = &map->cursor;
    struct map_view view = success_map_view(map->map);
    int key = input.key;
    cursor->x += (key == INPUT_RIGHT || key == 'l') - (key == INPUT_LEFT || key == 'h');
    cursor->y += (key == INPUT_UP || key == 'k') - (key == INPUT_DOWN || key == 'j');
    cursor->x = int_clamp(cursor->x, 0, view.rates.x.count - 1);
    cursor->y = int_clamp(cursor->y, 0, view.rates.y.count - 1);
    if (key == '*' && view.rates.best) {
        *cursor = *view.rates.best;
    }
    return key == INPUT_ENTER || key == 't' || (key == INPUT_CLICK && click(map, &view, input));
}

static int nearest_tile(const struct playback *playback, struct heatmap_axis axis)
{
    double share = (act_number(playback, axis.label) - axis.first) / (axis.last - axis.first);
    return isfinite(share) ? (int)round(clamp(share, 0, 1) * (axis.count - 1)) : axis.count / 2;
}

/* Every parameter that the map does not vary. */
static struct buffer fixed_settings(const struct map_screen *map, const struct scenario *settings)
{
    struct map_view view = success_map_view(map->map);
    struct buffer text = {0};
    for (struct parameter parameter = {0}; parameter_next(settings, &parameter);) {
        char name[PARAMETER_NAME_SIZE];
        if (!is_axis(&view, parameter_name(settings, parameter, name))) {
            parameter_write(settings, parameter, &text);
            buffer_add_char(&text, '\n');
        }
    }
    return text;
}

bool map_open(struct map_screen *map, const struct playback *playback)
{
    const struct scenario *settings = session_settings(playback->session);
    struct buffer now = map->map ? fixed_settings(map, settings) : (struct buffer){0};
    bool still_true = map->map && strcmp(buffer_text(&now), buffer_text(&map->settings)) == 0;
    buffer_free(&now);
    if (still_true) {
        return true;
    }
    map_forget(map);
    if (!succeeded(playback->notice, success_map_create(settings, MAP_COLUMNS, MAP_ROWS, &map->map,
                                                        &playback->notice->error))) {
        return false;
    }
    struct map_view view = success_map_view(map->map);
    map->cursor = (struct heatmap_tile){nearest_tile(playback, view.rates.x),
                                        nearest_tile(playback, view.rates.y)};
    map->settings = fixed_settings(map, settings);
    return true;
}

bool map_has_work(const struct map_screen *map)
{
    return !map->failed && !success_map_is_done(map->map);
}

void map_work(struct map_screen *map, struct notice *notice, double budget)
{
    static const double LONGEST_SLICE = 0.1; /* s */
    map->failed =
        !succeeded(notice, success_map_work(map->map, fmin(budget, LONGEST_SLICE), &notice->error));
}

void map_forget(struct map_screen *map)
{
    success_map_destroy(map->map);
    buffer_free(&map->settings);
    *map = (struct map_screen){0};
}
