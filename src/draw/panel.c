#include "draw/panel.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "text/words.h"

struct readout readout_to(double value, int digits, int decimals)
{
    struct readout out = {"-"};
    if (!isfinite(value)) {
        return out;
    }
    double exponent = value == 0 ? 0 : floor(log10(fabs(value)));
    int wanted = (int)clamp(digits - 1 - exponent, 0, decimals);
    if (exponent > digits + 1 || wanted > digits + 2) {
        snprintf(out.text, sizeof out.text, "%.*e", (int)clamp(digits - 2, 1, 15), value);
    } else {
        bool rounds_to_zero = fabs(value) < 0.5 * pow(10, -wanted);
        snprintf(out.text, sizeof out.text, "%.*f", wanted, rounds_to_zero ? 0 : value);
    }
    return out;
}

struct readout readout(double value, int digits)
{
    return readout_to(value, digits, 400);
}

enum {
    MOST_ROWS = 96,
    READING_SIZE = 64,
};

static const char *const CONTENTS_NAMES[CONTENTS_COUNT] = {"fluid", "ice", "chain", "balls",
                                                           "none"};

static const char *const INTEGRATOR_NAMES[INTEGRATOR_COUNT] = {"semi-implicit", "verlet", "rk4",
                                                               "euler"};

/* The order in which rows give way on a low screen. */
enum need {
    NEED_SPACING,
    NEED_DETAIL, /* only on the detailed page */
    NEED_EXTRA,
    NEED_STANDARD,
    NEED_THEORY,
    NEED_VITAL,
};

/* The label is set left and the value right. */
struct panel_line {
    enum need need;
    const char *label;
    char value[READING_SIZE];
    struct style label_style, value_style;
};

struct panel_lines {
    struct panel_line rows[MOST_ROWS];
    int count;
};

PRINTF_LIKE(4, 5)
static struct panel_line *add_row(struct panel_lines *lines, enum need need, const char *label,
                                  const char *format, ...)
{
    lines->count = int_min(lines->count + 1, MOST_ROWS);
    struct panel_line *row = &lines->rows[lines->count - 1];
    *row = (struct panel_line){need, label, "", PLAIN(COLOUR_PLAIN), PLAIN(COLOUR_PLAIN)};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row->value, sizeof row->value, format, arguments);
    va_end(arguments);
    return row;
}

static void add_pair(struct panel_lines *lines, enum need need, const char *label, vec2 pair,
                     const char *unit)
{
    add_row(lines, need, label, "%s,%5s %s", readout_to(pair.x, 3, 2).text,
            readout_to(pair.y, 3, 2).text, unit);
}

static void add_gap(struct panel_lines *lines)
{
    add_row(lines, NEED_SPACING, "", "%s", "");
}

static void add_heading(struct panel_lines *lines, const struct world *world, int body)
{
    const struct bottle *bottle = bottle_of(world, body);
    bool thrown = bottle && world->table && !bottle->spec->held;
    enum phase phase = thrown ? bottle->flight.phase : PHASE_HELD;
    bool in_hand = world->clock.frame == 0 && world->clock.step == 0;
    struct panel_line *row =
        add_row(lines, NEED_VITAL, body >= 0 ? world->bodies[body].name : "world", "%s",
                !thrown   ? ""
                : in_hand ? "ready"
                          : phase_name(phase));
    row->label_style = BOLD(COLOUR_ACCENT);
    row->value_style = BOLD(phase == PHASE_FALLEN     ? COLOUR_BAD
                            : phase_is_verdict(phase) ? COLOUR_GOOD
                                                      : COLOUR_PLAIN);
}

static void add_motion(struct panel_lines *lines, const struct world *world, int index)
{
    const struct body *body = &world->bodies[index];
    const struct bottle *bottle = bottle_of(world, index);
    struct totals totals = world_body_totals(world, index);
    vec2 centre = bottle ? bottle_shell_centre(bottle) : body_centre(body);
    vec2 velocity = body_velocity_at(body, centre);
    double height = centre.y - (world->table ? world->spec.table.height : 0);
    if (world->spec.planet.mass > 0) {
        height = vec2_length(centre) - world->spec.planet.radius;
        totals.angular_momentum +=
            vec2_cross(totals.centre, totals.momentum); /* about the planet */
    }
    bool moves = bottle ? !bottle->spec->held : body_is_movable(body);
    enum need need = moves ? NEED_STANDARD : NEED_DETAIL;
    bool far = fabs(height) >= 1e4;
    bool fast = vec2_length(velocity) >= 1e3;
    add_row(lines, need, "angle", "%s deg  ", readout_to(body->now.angle / DEGREE, 5, 1).text);
    add_row(lines, need, "spin", "%s rad/s", readout_to(body->now.spin, 4, 2).text);
    add_row(lines, need, "height", "%s %-5s", readout_to(far ? height / 1000 : height, 5, 3).text,
            far ? "km" : "m");
    enum need of_velocity = bottle && movable_count(world) <= 1 ? NEED_DETAIL : need;
    add_pair(lines, of_velocity, "velocity", vec2_scale(velocity, fast ? 1e-3 : 1),
             fast ? "km/s" : "m/s");
    add_row(lines, NEED_DETAIL, "inertia", "%s kg m2", readout(totals.inertia, 3).text);
    add_row(lines, NEED_DETAIL, "ang. mom.", "%s N m s",
            readout_to(totals.angular_momentum, 4, 6).text);
}

static void add_totals(struct panel_lines *lines, const struct world *world)
{
    struct totals totals = world_totals(world);
    bool several = movable_count(world) > 1;
    if (several && world->spec.planet.mass == 0) {
        add_pair(lines, NEED_STANDARD, "total p", totals.momentum, "N s");
    }
    bool is_a_throw = !several && world->bottle_count == 1 && world->table;
    add_row(lines, is_a_throw ? NEED_DETAIL : NEED_STANDARD, several ? "total E" : "energy",
            "%s J    ", readout_to(totals_energy(&totals), 4, 6).text);
}

static void add_setting(struct panel_lines *lines, const struct world *world, int body)
{
    const struct bottle *bottle = bottle_of(world, body);
    double gravity = world->spec.gravity;
    if (world->spec.planet.mass > 0 && body >= 0) {
        vec2 centre = body_centre(&world->bodies[body]);
        double pull = world->spec.planet.constant * world->spec.planet.mass;
        gravity = vec2_length(vec2_add_scaled(spec_gravity(&world->spec), centre,
                                              -pull / pow(vec2_length(centre), 3)));
    }
    bool is_everyday = fabs(gravity - 9.8) < 0.05;
    add_row(lines, is_everyday ? NEED_DETAIL : NEED_EXTRA, "gravity", "%s m/s2 ",
            readout_to(gravity, 3, 2).text);
    add_row(lines, NEED_STANDARD, "gravity tilt", "%s deg  ",
            readout_to(world->spec.tilt / DEGREE, 4, 1).text);
    if (bottle && (bottle->model == CONTENTS_FLUID || bottle->model == CONTENTS_ICE)) {
        add_row(lines, NEED_EXTRA, "fill", "%.0f %% %-5s",
                100 * bottle->water_volume / bottle->vessel.volume, CONTENTS_NAMES[bottle->model]);
    } else if (bottle) {
        add_row(lines, NEED_EXTRA, "contents", "%-9s", CONTENTS_NAMES[bottle->model]);
    }
    if (bottle && bottle->model == CONTENTS_FLUID) {
        add_row(lines, NEED_DETAIL, "droplets", "%d      ", bottle->contents->count);
    }
}

static struct panel_line *add_duration(struct panel_lines *lines, enum need need, const char *label,
                                       double seconds)
{
    return seconds < 1 ? add_row(lines, need, label, "%s ms   ", readout(1000 * seconds, 4).text)
                       : add_row(lines, need, label, "%s s    ", readout(seconds, 4).text);
}

static void add_solver(struct panel_lines *lines, const struct world *world,
                       const struct bottle *bottle)
{
    add_row(lines, NEED_STANDARD, "integrator", "%s", INTEGRATOR_NAMES[world->spec.integrator]);
    add_duration(lines, is_auto(world->spec.dt) ? NEED_DETAIL : NEED_EXTRA, "step",
                 world->clock.dt);

    /* An automatic step is always safe, so only a chosen one, or the chain's, needs watching. */
    bool has_chain = bottle && bottle->model == CONTENTS_CHAIN;
    double stable = has_chain || !is_auto(world->spec.dt) ? world_stable_step(world) : INFINITY;
    if (isfinite(stable)) {
        add_duration(lines, has_chain ? NEED_THEORY : NEED_DETAIL, "stable step", stable);
    }
}

static struct readout playback_speed(double speed)
{
    struct readout out;
    bool fraction = speed < 1 && fabs(1 / speed - round(1 / speed)) < 1e-6;
    snprintf(out.text, sizeof out.text, fraction ? "1/%.0f" : "%.4g", fraction ? 1 / speed : speed);
    return out;
}

static void add_playback(struct panel_lines *lines, const struct panel_info *info)
{
    add_row(lines, info->paused ? NEED_VITAL : NEED_STANDARD, "speed", "%s%s x    ",
            info->paused ? "paused, " : "", playback_speed(info->speed).text)
        ->value_style = info->paused ? BOLD(COLOUR_WARNING) : PLAIN(COLOUR_PLAIN);
    if (info->achieved > 0 && !info->paused) {
        struct panel_line *row =
            add_row(lines, NEED_VITAL, "slowed to", "%s x    ", readout(info->achieved, 2).text);
        row->label_style = row->value_style = PLAIN(COLOUR_WARNING);
    }
    if (info->recording) {
        struct panel_line *row = add_row(lines, NEED_VITAL, "REC", "%s", info->recording);
        row->label_style = REVERSED(COLOUR_BAD);
    } else {
        add_row(lines, NEED_DETAIL, "recording", "off      ");
    }
    if (info->link) {
        add_row(lines, NEED_VITAL, "link", "%s", info->link)->value_style =
            PLAIN(info->linked ? COLOUR_GOOD : COLOUR_WARNING);
        add_row(lines, NEED_VITAL, "total L", "%s kg m2/s",
                readout_to(info->linked_total, 4, 4).text);
    }
}

static void add_comparisons(struct panel_lines *lines, const struct comparisons *comparisons)
{
    add_gap(lines);
    struct panel_line *row = add_row(lines, NEED_THEORY, "", "%11s %11s", "theory", "measured");
    row->value_style = BOLD(COLOUR_ACCENT);
    for (int i = 0; i < comparisons_count(comparisons); i++) {
        struct comparison item = comparisons_get(comparisons, i);
        row = add_row(lines, NEED_THEORY, item.label, "%s", item.unit ? item.unit : "");
        row->label_style = row->value_style = PLAIN(COLOUR_ACCENT);
        if (item.no_theory) {
            row = add_row(lines, NEED_THEORY, item.no_theory, "%s", readout(item.measured, 5).text);
            row->label_style = PLAIN(COLOUR_WARNING);
        } else {
            add_row(lines, NEED_THEORY, "", "%11s %11s", readout(item.theory, 5).text,
                    readout(item.measured, 5).text);
        }
    }
}

/* From the bottom up, until the rest fit. */
static void drop_rows(struct panel_lines *lines, enum need need, int height)
{
    for (int i = lines->count - 1; i >= 0 && lines->count > height; i--) {
        if (lines->rows[i].need == need) {
            lines->count--;
            memmove(&lines->rows[i], &lines->rows[i + 1],
                    (size_t)(lines->count - i) * sizeof lines->rows[0]);
        }
    }
}

struct canvas panel_frame(struct canvas canvas)
{
    canvas_clear(canvas);
    canvas_fill(canvas, (struct rect){0, 0, 1, canvas.height}, canvas_glyph(canvas, '|', u'│'),
                PLAIN(COLOUR_FAINT));
    return canvas_part(canvas, (struct rect){2, 0, canvas.width, canvas.height});
}

struct canvas panel_draw(struct canvas canvas, const struct world *world,
                         const struct panel_info *info)
{
    int body = info->body < world->body_count ? info->body : -1;
    const struct bottle *bottle = bottle_of(world, body);
    struct panel_lines lines;
    lines.count = 0;
    add_heading(&lines, world, body);
    add_row(&lines, NEED_VITAL, "time", "%s s    ", readout_to(world->clock.time, 6, 3).text);
    if (world->clock.step > 0) {
        add_row(&lines, NEED_VITAL, "frame", "%lld + %d/%d", info->frame, world->clock.step,
                world->clock.steps);
    } else {
        add_row(&lines, NEED_VITAL, "frame", "%lld      ", info->frame);
    }
    if (!info->detailed && info->comparisons && comparisons_count(info->comparisons) > 0) {
        add_comparisons(&lines, info->comparisons);
    }
    add_gap(&lines);
    if (body >= 0) {
        add_motion(&lines, world, body);
    }
    add_totals(&lines, world);
    add_gap(&lines);
    add_setting(&lines, world, body);
    add_solver(&lines, world, bottle);
    add_playback(&lines, info);

    int height = canvas.height - 1; /* the last row names the key for the other page */
    if (!info->detailed) {
        drop_rows(&lines, NEED_DETAIL, 0);
    }
    for (enum need need = NEED_SPACING; need < NEED_VITAL; need++) {
        drop_rows(&lines, need, height);
    }
    struct canvas inside = panel_frame(canvas);
    canvas_text(inside, 0, height, BOLD(COLOUR_ACCENT), "P");
    canvas_text(inside, 2, height, PLAIN(COLOUR_FAINT),
                info->detailed ? "fewer numbers" : "more numbers");
    canvas_printf(inside, inside.width - int_min(canvas_text_width(info->scene), 8) - 2, height,
                  REVERSED(COLOUR_ACCENT), " %.8s ", info->scene);
    inside.height = int_max(height, 0);
    for (int i = 0; i < lines.count; i++) {
        const struct panel_line *row = &lines.rows[i];
        int end = canvas_text(inside, 0, i, row->label_style, row->label);
        int start = inside.width - canvas_text_width(row->value);
        canvas_text(inside, int_max(start, end + (end > 0)), i, row->value_style, row->value);
    }
    return canvas_part(inside, (struct rect){0, lines.count + 1, inside.width, inside.height});
}

int strip_item(struct canvas strip, int column, int row, const char *keys, const char *format, ...)
{
    char text[READING_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    column = canvas_text(strip, column, row, BOLD(COLOUR_ACCENT), keys) + (*keys != 0);
    return canvas_text(strip, column, row, PLAIN(COLOUR_PLAIN), text) + 2;
}

void strip_draw(struct canvas strip, const struct world *world, const struct panel_info *info)
{
    const struct bottle *bottle = &world->bottles[0];
    const struct bottle_spec *next = info->next;
    double fill = unless_auto(next->water.volume / bottle->vessel.volume, next->water.fill);
    struct panel_lines lines = {0};
    add_heading(&lines, world, 0);
    int column = canvas_printf(strip, 0, 0, REVERSED(COLOUR_ACCENT), " %.12s ", info->scene);
    column =
        canvas_printf(strip, column, 0, lines.rows[0].value_style, " %-10s", lines.rows[0].value);
    column = strip_item(strip, column + 1, 0, "", "time %.3f s  frame %-4lld", world->clock.time,
                        info->frame);
    strip_item(strip, column - 1, 0, "", "angle %3.0f deg  spin %4.1f rad/s",
               bottle->body->now.angle / DEGREE + 0.0, bottle->body->now.spin);
    column = strip_item(strip, 1, 1, "[ ]", "spin %.1f", next->throw.spin);
    column = strip_item(strip, column, 1, "- =", "power %.2f", next->throw.up);
    column = strip_item(strip, column, 1, "f F", "fill %.0f%% %s", 100 * fill,
                        CONTENTS_NAMES[next->water.model]);
    canvas_printf(strip, column, 1, PLAIN(COLOUR_FAINT), "tilt %.0f  %s", world->spec.tilt / DEGREE,
                  INTEGRATOR_NAMES[world->spec.integrator]);
}

void corner_draw(struct canvas canvas, const struct panel_info *info)
{
    struct panel_lines lines = {0};
    add_playback(&lines, info);
    for (int i = 0, column = 0; i < lines.count; i++) {
        const struct panel_line *row = &lines.rows[i];
        if (row->need != NEED_DETAIL) {
            column = canvas_text(canvas, column, 0, i ? row->label_style : PLAIN(COLOUR_FAINT),
                                 row->label);
            column = canvas_text(canvas, column + 1, 0, row->value_style,
                                 text_trim(lines.rows[i].value)) +
                     2;
        }
    }
}
