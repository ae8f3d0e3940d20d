#include "draw/panel.h"

#include <stdarg.h>
#include <string.h>

#include "draw/readout.h"
#include "draw/scene/viewport.h"

enum {
    MOST_ROWS = 96,
    VALUE_SIZE = 64,
};

/* The order in which rows give way on a low screen. */
enum need {
    NEED_SPACING,
    NEED_DETAIL,
    NEED_STANDARD,
    NEED_THEORY,
    NEED_VITAL,
};

/* The label is set left and the value right. */
struct row {
    enum need need;
    const char *label;
    char value[VALUE_SIZE];
    struct style label_style, value_style;
};

struct panel_text {
    struct row rows[MOST_ROWS];
    int count;
};

static struct row *add_row(struct panel_text *page, enum need need, const char *label,
                           const char *format, ...) PRINTF_LIKE(4, 5);

static struct row *add_row(struct panel_text *page, enum need need, const char *label,
                           const char *format, ...)
{
    page->count = int_min(page->count + 1, MOST_ROWS);
    struct row *row = &page->rows[page->count - 1];
    *row = (struct row){need, label, "", PLAIN(COLOUR_PLAIN), PLAIN(COLOUR_PLAIN)};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row->value, sizeof row->value, format, arguments);
    va_end(arguments);
    return row;
}

static void add_pair(struct panel_text *page, enum need need, const char *label, vec2 pair,
                     const char *unit)
{
    add_row(page, need, label, "%s,%5s %s", readout_to(pair.x, 3, 2).text,
            readout_to(pair.y, 3, 2).text, unit);
}

static void add_gap(struct panel_text *page)
{
    add_row(page, NEED_SPACING, "", "%s", "");
}

static const struct bottle *bottle_of(const struct world *world, int body)
{
    return body >= 0 && body < world->bottle_count ? &world->bottles[body] : NULL;
}

static void add_heading(struct panel_text *page, const struct world *world, int body)
{
    const struct bottle *bottle = bottle_of(world, body);
    bool thrown = bottle && world->table && !bottle->spec->held;
    enum phase phase = thrown ? bottle->flight.phase : PHASE_HELD;
    bool in_hand = world->clock.frame == 0 && world->clock.step == 0;
    struct row *row =
        add_row(page, NEED_VITAL, body >= 0 ? world->bodies[body].name : "world", "%s",
                !thrown   ? ""
                : in_hand ? "ready"
                          : phase_name(phase));
    row->label_style = BOLD(COLOUR_ACCENT);
    row->value_style = BOLD(phase == PHASE_FALLEN     ? COLOUR_BAD
                            : phase_is_verdict(phase) ? COLOUR_GOOD
                                                      : COLOUR_PLAIN);
}

static void add_motion(struct panel_text *page, const struct world *world, int index)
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
    enum need need = body_is_movable(body) ? NEED_STANDARD : NEED_DETAIL;
    bool far = fabs(height) >= 1e4;
    bool fast = vec2_length(velocity) >= 1e3;
    add_row(page, need, "angle", "%s deg  ", readout_to(body->now.angle / DEGREE, 5, 1).text);
    add_row(page, need, "spin", "%s rad/s", readout_to(body->now.spin, 4, 2).text);
    add_row(page, need, "height", "%s %-5s", readout_to(far ? height / 1000 : height, 5, 3).text,
            far ? "km" : "m");
    add_pair(page, need, "velocity", vec2_scale(velocity, fast ? 1e-3 : 1), fast ? "km/s" : "m/s");
    add_row(page, NEED_DETAIL, "inertia", "%s kg m2", readout(totals.inertia, 3).text);
    add_row(page, NEED_DETAIL, "ang. mom.", "%s N m s",
            readout_to(totals.angular_momentum, 4, 6).text);
}

static void add_totals(struct panel_text *page, const struct world *world)
{
    struct totals totals = world_totals(world);
    bool several = movable_count(world) > 1;
    if (several && world->spec.planet.mass == 0) {
        add_pair(page, NEED_STANDARD, "total p", totals.momentum, "N s");
    }
    add_row(page, NEED_STANDARD, several ? "total E" : "energy", "%s J    ",
            readout_to(totals_energy(&totals), 4, 6).text);
}

static const char *contents_name(enum contents_model model)
{
    static const char *const names[CONTENTS_COUNT] = {"fluid", "ice", "chain", "balls", "none"};
    return names[model];
}

static void add_setting(struct panel_text *page, const struct world *world, int body)
{
    const struct bottle *bottle = bottle_of(world, body);
    double gravity = world->spec.gravity;
    if (world->spec.planet.mass > 0 && body >= 0) {
        vec2 centre = body_centre(&world->bodies[body]);
        double pull = world->spec.planet.constant * world->spec.planet.mass;
        gravity = vec2_length(vec2_add_scaled(spec_gravity(&world->spec), centre,
                                              -pull / pow(vec2_length(centre), 3)));
    }
    add_row(page, NEED_DETAIL, "gravity", "%s m/s2 ", readout_to(gravity, 3, 2).text);
    add_row(page, world->spec.tilt == 0 ? NEED_DETAIL : NEED_STANDARD, "tilt", "%s deg  ",
            readout_to(world->spec.tilt / DEGREE, 4, 1).text);
    if (bottle && (bottle->model == CONTENTS_FLUID || bottle->model == CONTENTS_ICE)) {
        add_row(page, NEED_STANDARD, "fill", "%.0f %% %-5s",
                100 * bottle->water_volume / bottle->vessel.volume, contents_name(bottle->model));
    } else if (bottle) {
        add_row(page, NEED_DETAIL, "fill", "%s", contents_name(bottle->model));
    }
}

static struct row *add_duration(struct panel_text *page, enum need need, const char *label,
                                double seconds)
{
    return seconds < 1 ? add_row(page, need, label, "%s ms   ", readout(1000 * seconds, 4).text)
                       : add_row(page, need, label, "%s s    ", readout(seconds, 4).text);
}

static void add_solver(struct panel_text *page, const struct world *world,
                       const struct bottle *bottle)
{
    static const char *const names[INTEGRATOR_COUNT] = {"semi-implicit", "verlet", "rk4", "euler"};
    add_row(page, NEED_STANDARD, "integrator", "%s", names[world->spec.integrator]);
    add_duration(page, NEED_STANDARD, "step", world->clock.dt);

    /* An automatic step is always safe, so only a chosen one, or the chain's, needs watching. */
    bool has_chain = bottle && bottle->model == CONTENTS_CHAIN;
    double stable = has_chain || !is_auto(world->spec.dt) ? world_stable_step(world) : INFINITY;
    if (isfinite(stable)) {
        double share = is_auto(world->spec.dt) ? 0 : world->clock.dt / stable;
        add_duration(page, has_chain ? NEED_THEORY : NEED_DETAIL, "stable step", stable);
        if (share > 0.8) {
            const char *warning = share > 1 ? "! UNSTABLE: cut the step" : "! near the stable step";
            add_row(page, NEED_VITAL, warning, "%s", "")->label_style =
                BOLD(share > 1 ? COLOUR_BAD : COLOUR_WARNING);
        }
    }
}

static struct readout playback_speed(double speed)
{
    struct readout out;
    bool fraction = speed < 1 && fabs(1 / speed - round(1 / speed)) < 1e-6;
    snprintf(out.text, sizeof out.text, fraction ? "1/%.0f" : "%.4g", fraction ? 1 / speed : speed);
    return out;
}

static void add_playback(struct panel_text *page, const struct panel_info *info)
{
    add_row(page, info->paused ? NEED_VITAL : NEED_STANDARD, "speed", "%s%s x    ",
            info->paused ? "paused, " : "", playback_speed(info->speed).text)
        ->value_style = info->paused ? BOLD(COLOUR_WARNING) : PLAIN(COLOUR_PLAIN);
    if (info->achieved > 0 && !info->paused) {
        struct row *row =
            add_row(page, NEED_VITAL, "slowed to", "%s x    ", readout(info->achieved, 2).text);
        row->label_style = row->value_style = PLAIN(COLOUR_WARNING);
    }
    if (info->recording) {
        struct row *row = add_row(page, NEED_VITAL, "REC", "%s", info->recording);
        row->label_style = REVERSED(COLOUR_BAD);
    } else {
        add_row(page, NEED_DETAIL, "recording", "off      ");
    }
}

static void add_next_throw(struct panel_text *page, const struct bottle_spec *next,
                           const struct bottle *bottle)
{
    add_gap(page);
    add_row(page, NEED_STANDARD, "next throw", "%s", "")->label_style = BOLD(COLOUR_ACCENT);
    add_row(page, NEED_STANDARD, "[ ] spin", "%.1f rad/s", next->throw.spin);
    add_row(page, NEED_STANDARD, "- = power", "%.2f m/s  ", next->throw.up);
    double fill = is_auto(next->water.volume) || !bottle
                      ? next->water.fill
                      : next->water.volume / bottle->vessel.volume;
    add_row(page, NEED_STANDARD, "f F fill", "%.0f %% %-5s", 100 * fill,
            contents_name(next->water.model));
}

static void add_comparisons(struct panel_text *page, const struct panel_info *info)
{
    add_gap(page);
    struct row *row = add_row(page, NEED_THEORY, "", "%11s %11s", "theory", "measured");
    row->value_style = BOLD(COLOUR_ACCENT);
    for (int i = 0; i < info->comparison_count; i++) {
        const struct panel_comparison *item = &info->comparisons[i];
        row = add_row(page, NEED_THEORY, item->label, "%s", item->unit ? item->unit : "");
        row->label_style = row->value_style = PLAIN(COLOUR_ACCENT);
        add_row(page, NEED_THEORY, "", "%11s %11s", readout(item->theory, 5).text,
                readout(item->measured, 5).text);
    }
}

/* Drops the least needed rows, from the bottom up, until the rest fit. */
static void shorten(struct panel_text *page, int height)
{
    for (enum need need = NEED_SPACING; need < NEED_VITAL; need++) {
        for (int i = page->count - 1; i >= 0 && page->count > height; i--) {
            if (page->rows[i].need == need) {
                page->count--;
                memmove(&page->rows[i], &page->rows[i + 1],
                        (size_t)(page->count - i) * sizeof page->rows[0]);
            }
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

void panel_row(struct canvas inside, int row, const char *label, struct style label_style,
               const char *value, struct style value_style)
{
    int start = inside.width - canvas_text_width(value);
    int end = canvas_text(inside, 0, row, label_style, label);
    canvas_text(inside, int_max(start, end + (end > 0)), row, value_style, value);
}

void panel_draw(struct canvas canvas, const struct world *world, const struct panel_info *info)
{
    int body = info->body < world->body_count ? info->body : -1;
    const struct bottle *bottle = bottle_of(world, body);
    struct panel_text page;
    page.count = 0;
    add_heading(&page, world, body);
    add_row(&page, NEED_VITAL, "time", "%s s    ", readout_to(world->clock.time, 6, 3).text);
    if (world->clock.step > 0) {
        add_row(&page, NEED_VITAL, "frame", "%lld + %d/%d", info->frame, world->clock.step,
                world->clock.steps);
    } else {
        add_row(&page, NEED_VITAL, "frame", "%lld      ", info->frame);
    }
    add_gap(&page);
    if (body >= 0) {
        add_motion(&page, world, body);
    }
    add_totals(&page, world);
    add_gap(&page);
    add_setting(&page, world, body);
    add_solver(&page, world, bottle);
    add_playback(&page, info);
    for (int i = 0; i < info->line_count; i++) {
        add_row(&page, NEED_VITAL, info->lines[i].label, "%s", info->lines[i].value)->value_style =
            PLAIN(info->lines[i].colour);
    }
    if (info->comparison_count > 0) {
        add_comparisons(&page, info);
    }
    if (info->next && !info->next->held && world->table && world->spec.body_count == 0) {
        add_next_throw(&page, info->next, bottle);
    }

    shorten(&page, canvas.height);
    struct canvas inside = panel_frame(canvas);
    for (int i = 0; i < page.count; i++) {
        const struct row *row = &page.rows[i];
        panel_row(inside, i, row->label, row->label_style, row->value, row->value_style);
    }
}
