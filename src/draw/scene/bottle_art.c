/* A bottle's shell: its outline, cap and scale. */
#include "draw/scene/viewport.h"

enum {
    SCALE_PARTS = 5,      /* a tick at each fifth of the volume */
    FARTHEST_TICK = 7,    /* half columns from the wall */
    WIDEST_LEVEL_CAP = 7, /* columns */
};

/* Keeps the points of a profile that stand out from a straight line by more than `tolerance`
 * (Douglas and Peucker, 1973). Smaller details would only roughen the outline. */
static void simplify(const vec2 *points, int count, double tolerance, struct point_list *kept)
{
    vec2 chord = vec2_sub(points[count - 1], points[0]);
    double worst = tolerance * vec2_length(chord);
    int farthest = 0;
    for (int i = 1; i + 1 < count; i++) {
        double offset = fabs(vec2_cross(chord, vec2_sub(points[i], points[0])));
        if (offset > worst) {
            worst = offset;
            farthest = i;
        }
    }
    if (farthest == 0) {
        kept->at[kept->count++] = points[count - 1];
        return;
    }
    simplify(points, farthest + 1, tolerance, kept);
    simplify(points + farthest, count - farthest, tolerance, kept);
}

/* From under the cap on the right, round the base, to under the cap on the left. */
static int trace_outline(const struct viewport *viewport, const struct vessel *vessel,
                         const struct body *pose, vec2 points[MAX_VERTICES])
{
    struct point_list profile = vessel->profile;
    vec2 *top = &profile.at[profile.count - 1];
    top->y = fmax(top->y - vessel->cap_height, top[-1].y);

    bool fine = viewport->canvas.glyphs == GLYPHS_FINE;
    double columns = fine ? 0.15 : 0.3;
    struct point_list side = {1, {profile.at[0]}};
    simplify(profile.at, profile.count, columns / viewport->camera.scale, &side);
    if (vessel->is_box) { /* a tank's walls stand clear, so that they hide no shallow water */
        vec2 half_cell =
            vec2_scale((vec2){1, CELL_ASPECT}, (fine ? 0.15 : 0.5) / viewport->camera.scale);
        side.at[0] = (vec2){vessel->radius + half_cell.x, -half_cell.y};
        side.at[1].x = side.at[0].x;
    } else if (!fine) { /* and a bottle's nearly so, to show the film that climbs them */
        double one_cell = (1 + square(pose->now.rotation.sin)) / viewport->camera.scale;
        for (int i = 0; i < side.count; i++) {
            side.at[i].x *= 1 + 0.3 * one_cell / vessel->radius;
        }
    }
    for (int i = 0; i < side.count; i++) {
        points[side.count - 1 - i] = viewport_body_point(viewport, pose, side.at[i]);
        points[side.count + i] =
            viewport_body_point(viewport, pose, (vec2){-side.at[i].x, side.at[i].y});
    }
    return 2 * side.count;
}

/* A few cells make a neater cap as a level block than as a tilted one. `size` is in columns. */
static void square_up(vec2 corners[4], vec2 size, double sine)
{
    vec2 middle = vec2_between(corners[0], corners[2], 0.5);
    size = vec2_between(size, (vec2){size.y, size.x}, square(sine));
    vec2 half = {fmax(round(size.x), 1) / 2, fmax(round(size.y / CELL_ASPECT), 1) / 2};
    for (int i = 0; i < 4; i++) {
        corners[i] =
            (vec2){middle.x + (i % 3 ? half.x : -half.x), middle.y + (i < 2 ? half.y : -half.y)};
    }
}

static void draw_cap(const struct viewport *viewport, const struct vessel *vessel,
                     const struct body *pose, struct style style)
{
    if (vessel->cap_height <= 0) {
        return;
    }
    /* A little larger than life, so that it is as wide as the neck's outline. */
    bool fine = viewport->canvas.glyphs == GLYPHS_FINE;
    double margin = (fine ? 0.25 : 0.5) / viewport->camera.scale;
    double low = vessel->height - vessel->cap_height - margin / 2;
    double high = vessel->height + margin / 2;
    double radius = vessel_radius_at(vessel, vessel->height) + margin;
    vec2 size = vec2_scale((vec2){2 * radius, high - low}, viewport->camera.scale);
    vec2 corners[] = {{-radius, low}, {radius, low}, {radius, high}, {-radius, high}};
    for (int i = 0; i < COUNT_OF(corners); i++) {
        corners[i] = viewport_body_point(viewport, pose, corners[i]);
    }
    struct pen pen = viewport_pen(viewport, style);
    if (fine) {
        pen_fill(&pen, corners, COUNT_OF(corners), ' ', WASH_NONE);
        pen_fill(&pen, corners, COUNT_OF(corners), 0, WASH_NONE);
        return;
    }
    if (size.x < WIDEST_LEVEL_CAP) {
        square_up(corners, size, pose->now.rotation.sin);
    }
    pen_fill(&pen, corners, COUNT_OF(corners), '#',
             style.colour == COLOUR_CAP ? WASH_CAP : WASH_NONE);
}

/* The ticks stand outside the wall, where no droplet ever is. In ASCII each is one stroke, square
 * to the wall, in the first free cell. */
static void draw_scale(const struct viewport *viewport, const struct bottle *bottle)
{
    const struct vessel *vessel = &bottle->vessel;
    const struct body *body = bottle->body;
    double column = 1 / viewport->camera.scale;
    bool lies_on_them = bottle->flight.touched && body->now.rotation.sin > 0.9;
    if (vessel->radius < 3.5 * column || bottle->model == CONTENTS_CHAIN || lies_on_them) {
        return;
    }
    struct pen pen = viewport_pen(viewport, PLAIN(COLOUR_SHELL));
    for (int i = 1; i < SCALE_PARTS; i++) {
        double level = vessel_level(vessel, vessel->volume * i / SCALE_PARTS);
        double wall = -vessel_radius_at(vessel, level);
        if (viewport->canvas.glyphs == GLYPHS_FINE) {
            pen_line(&pen, viewport_body_point(viewport, body, (vec2){wall, level}),
                     viewport_body_point(viewport, body, (vec2){wall - 1.2 * column, level}));
            continue;
        }
        for (int half_columns = 1; half_columns <= FARTHEST_TICK; half_columns++) {
            vec2 outside = {wall - half_columns * column / 2, level};
            vec2 point = viewport_body_point(viewport, body, outside);
            const struct canvas_cell *cell =
                canvas_at(viewport->canvas, cell_of(point.x), cell_of(point.y));
            if (cell && cell->glyph == ' ' && !cell->wash) {
                pen_mark(&pen, point, stroke_towards(body->now.angle));
                break;
            }
        }
    }
}

/* Too narrow for two walls, a bottle is a stroke with a cap at one end. */
static bool draw_tiny(const struct viewport *viewport, const struct vessel *vessel,
                      const struct body *pose, struct style style, struct style cap_style)
{
    bool fine = viewport->canvas.glyphs == GLYPHS_FINE;
    if (vessel->radius * viewport->camera.scale > (fine ? 0.4 : 1.1)) {
        return false;
    }
    struct pen pen = viewport_pen(viewport, style);
    vec2 base = viewport_body_point(viewport, pose, (vec2){0, 0.1 * vessel->height});
    vec2 top = viewport_body_point(viewport, pose, (vec2){0, 0.9 * vessel->height});
    vec2 axis = vec2_sub(top, base);
    double cells = fmax(fabs(axis.x), fabs(axis.y));
    if (fine || cells > 3.5) {
        pen_line(&pen, base, top);
    } else { /* whole cells in one of eight directions, so that the cap stays on */
        double direction = round(pose->now.angle / (PI / 4) + 2) * (PI / 4);
        vec2 step = {round(cos(direction)), -round(sin(direction))};
        int length = int_max(cell_of(cells + 0.5), 1);
        top = vec2_add_scaled(vec2_between(base, top, 0.5), step, length / 2.0);
        for (int i = 1; i <= length; i++) {
            pen_mark(&pen, vec2_add_scaled(top, step, -i), stroke_towards(direction));
        }
    }
    pen.style = cap_style;
    pen_mark(&pen, top, 'o');
    return true;
}

static bool is_wall(const struct canvas_cell *cell)
{
    return cell->style.colour == COLOUR_SHELL || cell->style.colour == COLOUR_CAP;
}

/* A short side may fall between the middles of cells, and leave the inside open at a corner. */
static void close_gaps(const struct pen *pen, const vec2 *points, int count)
{
    static const struct {
        int across, down;
        char glyph;
    } SIDES[] = {{0, -1, '_'}, {0, 1, '\''}, {-1, 0, '|'}, {1, 0, '|'}};
    for (int corner = 0; corner < count; corner++) {
        for (int near = 0; near < 9; near++) {
            int column = cell_of(points[corner].x) + near % 3 - 1;
            int row = cell_of(points[corner].y) + near / 3 - 1;
            const struct canvas_cell *inside = canvas_at(pen->canvas, column, row);
            for (int i = 0; inside && inside->wash && !is_wall(inside) && i < COUNT_OF(SIDES);
                 i++) {
                struct canvas_cell *next =
                    canvas_at(pen->canvas, column + SIDES[i].across, row + SIDES[i].down);
                if (next && !next->wash && !is_wall(next)) {
                    *next = (struct canvas_cell){(uint16_t)SIDES[i].glyph, pen->style, WASH_NONE};
                }
            }
        }
    }
}

void draw_bottle_outline(const struct viewport *viewport, const struct vessel *vessel,
                         const struct body *pose, struct style style)
{
    if (!draw_tiny(viewport, vessel, pose, style, style)) {
        struct pen pen = viewport_pen(viewport, style);
        vec2 points[MAX_VERTICES];
        int count = trace_outline(viewport, vessel, pose, points);
        pen_fill(&pen, points, count, ' ', WASH_NONE);
        pen_outline(&pen, points, count, vessel->cap_height == 0);
        draw_cap(viewport, vessel, pose, style);
    }
}

void draw_bottle(const struct viewport *viewport, const struct bottle *bottle)
{
    const struct vessel *vessel = &bottle->vessel;
    if (draw_tiny(viewport, vessel, bottle->body, BOLD(COLOUR_SHELL), BOLD(COLOUR_CAP))) {
        return;
    }
    /* Each change of style costs a dozen bytes. So the empty inside has the spray's colour, and the
     * outline the terminal's own. */
    struct pen pen = viewport_pen(viewport, PLAIN(COLOUR_WATER));
    vec2 points[MAX_VERTICES] = {0};
    int count = trace_outline(viewport, vessel, bottle->body, points);
    pen_fill(&pen, points, count, ' ',
             viewport->canvas.glyphs == GLYPHS_ASCII ? WASH_GLASS : WASH_NONE);
    draw_contents(viewport, bottle);
    pen.style = PLAIN(COLOUR_SHELL);
    pen_outline(&pen, points, count, vessel->cap_height == 0);
    draw_cap(viewport, vessel, bottle->body, PLAIN(COLOUR_CAP));
    close_gaps(&pen, points, count);
    draw_scale(viewport, bottle);
}
