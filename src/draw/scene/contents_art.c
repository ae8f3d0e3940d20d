/* What is in a bottle: water, ice, the chain or balls. */
#include "draw/scene/viewport.h"

/* Below this fullness, droplets are drawn one by one. Above it they are a film on the wall. */
static const double FILM = 0.2;
/* The speed that gets the lightest shade, m/s. */
static const double FAST = 0.9;

/* The cells that a bottle may cover. */
static struct rect cells_around(const struct viewport *viewport, const struct bottle *bottle)
{
    struct bounds cells = EMPTY_BOUNDS;
    for (int corner = 0; corner < 4; corner++) {
        vec2 local = {corner & 1 ? bottle->vessel.radius : -bottle->vessel.radius,
                      corner & 2 ? bottle->vessel.height : 0};
        bounds_include(&cells, viewport_body_point(viewport, bottle->body, local), 0);
    }
    int left = int_max(cell_of(cells.low.x), 0);
    int top = int_max(cell_of(cells.low.y), 0);
    return (struct rect){left, top,
                         int_min(cell_of(cells.high.x) + 1, viewport->canvas.width) - left,
                         int_min(cell_of(cells.high.y) + 1, viewport->canvas.height) - top};
}

static vec2 in_vessel_frame(const struct viewport *viewport, const struct bottle *bottle,
                            vec2 screen)
{
    return body_to_local(bottle->body, camera_to_world(&viewport->camera, screen));
}

/* What is well inside the cap is hidden. */
static bool is_inside(const struct vessel *vessel, vec2 local)
{
    return local.y > 0 && local.y < vessel->height - vessel->cap_height / 2 &&
           fabs(local.x) < vessel->radius && fabs(local.x) < vessel_radius_at(vessel, local.y);
}

static double fullness_at(const struct viewport *viewport, vec2 local)
{
    return liquid_sample(viewport->liquid, viewport->liquid->fullness[0], local);
}

/* From 0, the lightest, to WATER_SHADES - 1. */
static int shade_at(const struct viewport *viewport, const struct bottle *bottle, vec2 local)
{
    const struct liquid *liquid = viewport->liquid;
    if (viewport->shading == SHADING_SPEED) {
        double calm = 1 - sqrt(liquid_sample(liquid, liquid->speed[0], local) / FAST);
        return (int)clamp(calm * WATER_SHADES, 0, WATER_SHADES - 1);
    }
    double deep = fmin(bottle->vessel.radius, bottle->vessel.height / 4);
    return (int)clamp(1 + 1.7 * liquid_sample(liquid, liquid->depth[0], local) / deep, 1,
                      WATER_SHADES - 1);
}

static bool is_wet(const struct viewport *viewport, const struct bottle *bottle, vec2 screen)
{
    return fullness_at(viewport, in_vessel_frame(viewport, bottle, screen)) >= LIQUID_SURFACE;
}

static bool is_air(const struct viewport *viewport, const struct bottle *bottle, vec2 screen)
{
    return !is_wet(viewport, bottle, screen) &&
           is_inside(&bottle->vessel, in_vessel_frame(viewport, bottle, screen));
}

static void wash_at(const struct viewport *viewport, vec2 screen, enum wash wash)
{
    canvas_wash(viewport->canvas, cell_of(screen.x), cell_of(screen.y), wash);
}

static void water_in_ascii(const struct viewport *viewport, const struct bottle *bottle,
                           vec2 middle, vec2 local)
{
    static const char by_speed[WATER_SHADES] = {'*', '+', '=', '%'};
    vec2 above = {middle.x, middle.y - 1};
    vec2 below = {middle.x, middle.y + 1};
    double fullness = fullness_at(viewport, local);
    if (fullness < FILM) {
        return;
    }
    int shade = shade_at(viewport, bottle, local);
    char glyph = (char)(viewport->shading == SHADING_SPEED ? by_speed[shade] : '%');
    if (fullness < LIQUID_SURFACE) {
        if (fullness_at(viewport, in_vessel_frame(viewport, bottle, above)) < FILM / 4 &&
            is_wet(viewport, bottle, below)) {
            return; /* only the blur of a calm surface */
        }
        glyph = ':';
    } else if (is_air(viewport, bottle, above) || is_air(viewport, bottle, below) ||
               is_air(viewport, bottle, (vec2){middle.x - 1, middle.y}) ||
               is_air(viewport, bottle, (vec2){middle.x + 1, middle.y})) {
        glyph = '~';
    }
    struct pen pen = viewport_pen(viewport, PLAIN(colour_shade(COLOUR_WATER, shade)));
    pen_mark(&pen, middle, (unsigned char)glyph);
    wash_at(viewport, middle, glyph == ':' ? WASH_FILM : wash_shade(shade));
}

static void ice_in_ascii(const struct viewport *viewport, const struct bottle *bottle, vec2 middle,
                         vec2 local)
{
    if (local.y < bottle->level) {
        struct pen pen = viewport_pen(viewport, PLAIN(COLOUR_ICE));
        pen_mark(&pen, middle, 'X');
        wash_at(viewport, middle, WASH_ICE);
    }
}

/* Water is every dot, a film one dot in four, and ice a chequer. */
static void paint_dots(const struct viewport *viewport, const struct bottle *bottle, vec2 middle)
{
    struct pen pen = viewport_pen(viewport, PLAIN(COLOUR_ICE));
    if (bottle->model == CONTENTS_FLUID) {
        vec2 local = in_vessel_frame(viewport, bottle, middle);
        bool film =
            viewport->shading == SHADING_DEPTH && fullness_at(viewport, local) < LIQUID_SURFACE;
        pen.style = PLAIN(colour_shade(COLOUR_WATER, film ? 0 : shade_at(viewport, bottle, local)));
    }
    for (int y = 0; y < DOT_ROWS; y++) {
        for (int x = 0; x < DOT_COLUMNS; x++) {
            vec2 dot = {middle.x - 0.5 + (x + 0.5) / DOT_COLUMNS,
                        middle.y - 0.5 + (y + 0.5) / DOT_ROWS};
            vec2 local = in_vessel_frame(viewport, bottle, dot);
            bool inked = bottle->model == CONTENTS_ICE
                             ? local.y < bottle->level && (x + y) % 2 == 0
                             : fullness_at(viewport, local) >= (y == 2 * x ? FILM : LIQUID_SURFACE);
            if (inked && is_inside(&bottle->vessel, local)) {
                pen_dot(&pen, dot);
            }
        }
    }
}

static void paint_cells(const struct viewport *viewport, const struct bottle *bottle)
{
    struct rect cells = cells_around(viewport, bottle);
    for (int row = cells.row; row < cells.row + cells.height; row++) {
        for (int column = cells.column; column < cells.column + cells.width; column++) {
            vec2 middle = {column + 0.5, row + 0.5};
            vec2 local = in_vessel_frame(viewport, bottle, middle);
            if (viewport->canvas.glyphs == GLYPHS_FINE) {
                paint_dots(viewport, bottle, middle);
            } else if (is_inside(&bottle->vessel, local)) {
                (bottle->model == CONTENTS_ICE ? ice_in_ascii : water_in_ascii)(viewport, bottle,
                                                                                middle, local);
            }
        }
    }
}

/* Flying droplets, and always the same ones, so that the eye can follow them. There are too many
 * to show all, so their number goes by the cells that the water would cover at rest. */
static void draw_spray(const struct viewport *viewport, const struct bottle *bottle)
{
    bool fine = viewport->canvas.glyphs == GLYPHS_FINE;
    double cells =
        2 * bottle->vessel.radius * bottle->level * square(viewport->camera.scale) / CELL_ASPECT;
    int count = bottle->contents->count;
    int every = (int)clamp(count / (cells * (fine ? 8 : 5)), 1, count);
    struct pen pen = {viewport->canvas, PLAIN(COLOUR_WATER), 'o'};
    for (int i = 0; i < count; i += every) {
        vec2 position = particle_position(bottle, i);
        vec2 local = body_to_local(bottle->body, position);
        if (fullness_at(viewport, local) < FILM && is_inside(&bottle->vessel, local)) {
            pen.ascii = i / every % 4 == 0 ? 'o' : 0;
            pen_dot(&pen, viewport_point(viewport, position));
        }
    }
}

static void draw_water(const struct viewport *viewport, const struct bottle *bottle)
{
    bool fine = viewport->canvas.glyphs == GLYPHS_FINE;
    liquid_gather(viewport->liquid, bottle, (fine ? 0.4 : 0.6) / viewport->camera.scale,
                  viewport->shading == SHADING_SPEED);
    draw_spray(viewport, bottle);
    paint_cells(viewport, bottle);
}

/* Two droplets in one cell make an 8. */
static void mark_chain_droplet(struct canvas canvas, vec2 point)
{
    struct pen pen = {canvas, BOLD(colour_shade(COLOUR_WATER, 1)), 0};
    const struct canvas_cell *cell = canvas_at(canvas, cell_of(point.x), cell_of(point.y));
    pen_mark(&pen, point, cell && (cell->glyph == 'O' || cell->glyph == '8') ? '8' : 'O');
}

static void draw_chain(const struct viewport *viewport, const struct bottle *bottle)
{
    double column = 1 / viewport->camera.scale;
    struct pen coil = viewport_pen(viewport, PLAIN(COLOUR_SHELL));
    coil.ascii = fabs(bottle->body->now.rotation.sin) > 0.7 ? '~' : '$';
    vec2 last = body_to_world(bottle->body, (vec2){0, 0});
    for (int i = 0; i < bottle->contents->count; i++) {
        vec2 next = particle_position(bottle, i);
        if (viewport->canvas.glyphs == GLYPHS_FINE) {
            draw_spring(viewport, last, next, 1, 1.2 * column, coil.style);
        } else {
            pen_line(&coil, viewport_point(viewport, last), viewport_point(viewport, next));
        }
        last = next;
    }
    for (int i = 0; i < bottle->contents->count; i++) {
        mark_chain_droplet(viewport->canvas,
                           viewport_point(viewport, particle_position(bottle, i)));
    }
}

void draw_chain_strip(struct canvas canvas, const struct bottle *bottle)
{
    struct style faint = PLAIN(COLOUR_FAINT);
    int base = canvas_text(canvas, 0, 0, faint, "base |");
    int top = canvas.width - canvas_text_width("| top");
    canvas_text(canvas, top, 0, faint, "| top");
    int free_from = base;
    for (int i = 0; i < bottle->contents->count; i++) {
        double height = body_to_local(bottle->body, particle_position(bottle, i)).y;
        int column = base + cell_of(height / bottle->vessel.height * (top - base - 1));
        canvas_fill(canvas, (struct rect){free_from, 0, column - free_from, 1}, '~',
                    PLAIN(COLOUR_SHELL));
        mark_chain_droplet(canvas, (vec2){column, 0});
        free_from = column + 1;
    }
}

static void draw_balls(const struct viewport *viewport, const struct bottle *bottle)
{
    for (int i = 0; i < bottle->contents->count; i++) {
        draw_disc(viewport, particle_position(bottle, i), 0.85 * bottle->contents->radius,
                  PLAIN(COLOUR_GOOD), 'o');
    }
}

void draw_contents(const struct viewport *viewport, const struct bottle *bottle)
{
    if (bottle->model == CONTENTS_FLUID && viewport->liquid) {
        draw_water(viewport, bottle);
    } else if (bottle->model == CONTENTS_ICE) {
        paint_cells(viewport, bottle);
    } else if (bottle->model == CONTENTS_CHAIN) {
        draw_chain(viewport, bottle);
    } else if (bottle->model == CONTENTS_BALLS) {
        draw_balls(viewport, bottle);
    }
}
