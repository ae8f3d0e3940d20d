/* Vectors drawn as arrows. */
#include "draw/scene/viewport.h"

enum {
    MOST_BODIES_WITH_ARROWS = 12 /* in a larger crowd, only the selected body gets them */
};

/* `reach` is the arrow's length and direction in columns, with y up. */
static void draw_arrow(const struct viewport *viewport, vec2 tail, vec2 reach, struct style style,
                       const char *label)
{
    static const uint16_t fine_heads[] = {u'◄', u'◣', u'▼', u'◢', u'►', u'◥', u'▲', u'◤'};
    if (!(vec2_length(reach) >= 1)) {
        return;
    }
    struct pen pen = viewport_pen(viewport, style);
    reach = rolled(reach, viewport->roll);
    tail.y = cell_of(tail.y) + 0.5; /* so that a level one is in line with its head */
    vec2 tip = {tail.x + reach.x, tail.y - reach.y / CELL_ASPECT};
    bool level = fabs(reach.x) > fabs(reach.y);
    int eighth = (int)(atan2(reach.y, reach.x) / (PI / 4) + 4.5) % 8;
    unsigned head = level ? (reach.x > 0 ? '>' : '<') : (reach.y > 0 ? '^' : 'v');
    if (!viewport->labelling) {
        pen_line(&pen, tail, tip);
        pen_mark(&pen, tip, canvas_glyph(viewport->canvas, head, fine_heads[eighth]));
        return;
    }
    /* Beyond the head if there is room; otherwise on the other side, or a row off. */
    int width = canvas_text_width(label);
    int sides[] = {cell_of(tip.x) + 2, cell_of(tip.x) - 1 - width};
    for (int i = 0; i < 6; i++) {
        int row = cell_of(tip.y) + (i < 2 ? 0 : i < 4 ? -1 : 1);
        if (write_if_clear(viewport->canvas, sides[(i + (reach.x <= -1)) % 2], row, style, label)) {
            return;
        }
    }
}

/* Columns for the longest arrow. */
static double longest(const struct viewport *viewport)
{
    return fmin(viewport->canvas.width, CELL_ASPECT * viewport->canvas.height) / 3.5;
}

static bool has_arrows(const struct world *world, const struct view_options *options, int body)
{
    return body_is_movable(&world->bodies[body]) &&
           (world->body_count <= MOST_BODIES_WITH_ARROWS || body == options->selected.body);
}

/* It starts at the body's edge, so that the body hides none of its length. */
static void draw_body_arrow(const struct viewport *viewport, const struct body *body, vec2 reach,
                            struct style style, const char *label)
{
    if (vec2_length(reach) >= 1) {
        vec2 direction = vec2_scale(reach, 1 / vec2_length(reach));
        double edge = 0; /* a step of the depth never leaves the body */
        for (int i = 0; i < 8; i++) {
            edge += body_depth(body, vec2_add_scaled(body_centre(body), direction, edge));
        }
        vec2 tail =
            vec2_add_scaled(body_centre(body), direction, edge + 1 / viewport->camera.scale);
        draw_arrow(viewport, viewport_point(viewport, tail), reach, style, label);
    }
}

/* Each body's forces share one scale, so that they can be added by eye. */
static void draw_forces(const struct viewport *viewport, const struct world *world, int body)
{
    struct force_report report = world_body_forces(world, body);
    double strongest = 0;
    for (int i = 0; i < report.count; i++) {
        strongest = fmax(strongest, vec2_length(flatten(report.forces[i].force)));
    }
    for (int i = 0; i < report.count; i++) {
        vec2 reach =
            vec2_scale(flatten(report.forces[i].force), 0.7 * longest(viewport) / strongest);
        draw_body_arrow(viewport, &world->bodies[body], reach, PLAIN(COLOUR_BAD),
                        report.forces[i].name);
    }
}

/* The acceleration is in two parts: alpha r along the rim, and omega^2 r inward. */
void draw_rim_arrows(const struct viewport *viewport, const struct world *world, int index)
{
    const struct body *body = &world->bodies[index];
    vec2 point = body_to_world(body, shape_support(&body->shape, (vec2){1, 0}));
    vec2 arm = vec2_sub(point, body->now.position);
    struct force_report report = world_body_forces(world, index);
    double torque = 0;
    for (int i = 0; i < report.count; i++) {
        torque += report.forces[i].torque;
    }
    vec2 tangential = vec2_scale(vec2_perp(arm), torque * body->inverse_inertia);
    vec2 normal = vec2_scale(arm, -square(body->now.spin));
    vec2 velocity = body_velocity_at(body, point);

    vec2 rim = viewport_point(viewport, point);
    /* The velocity's arrow grows ever more slowly, so that it stays in the picture. */
    double speed_scale = 1.5 * longest(viewport) / (vec2_length(velocity) + 2 * vec2_length(arm));
    double scale = 0.9 * longest(viewport) / vec2_length(vec2_add(tangential, normal));
    draw_arrow(viewport, rim, vec2_scale(velocity, speed_scale), BOLD(COLOUR_GOOD), "velocity");
    draw_arrow(viewport, rim, vec2_scale(tangential, scale), PLAIN(colour_shade(COLOUR_SERIES, 3)),
               "a_t");
    draw_arrow(viewport, rim, vec2_scale(normal, scale), PLAIN(COLOUR_BAD), "a_n");
    struct pen pen = viewport_pen(viewport, BOLD(COLOUR_PLAIN));
    pen_mark(&pen, rim, '@');
}

void draw_arrows(const struct viewport *viewport, const struct world *world,
                 const struct view_options *options, double top_speed)
{
    int column = 0;
    if (options->arrows & SCENE_ARROW_VELOCITY) {
        column = canvas_text(viewport->canvas, 0, 0, BOLD(COLOUR_GOOD), "-> velocity  ");
    }
    if (options->arrows & SCENE_ARROW_FORCES) {
        canvas_text(viewport->canvas, column, 0, PLAIN(COLOUR_BAD), "-> force");
    }
    for (int i = 0; i < world->body_count; i++) {
        const struct body *body = &world->bodies[i];
        if (!has_arrows(world, options, i)) {
            continue;
        }
        if (options->arrows & SCENE_ARROW_VELOCITY) {
            vec2 velocity = body_velocity_at(body, body_centre(body));
            draw_body_arrow(viewport, body,
                            vec2_scale(velocity, 0.8 * longest(viewport) / top_speed),
                            BOLD(COLOUR_GOOD), "");
        }
        if (options->arrows & SCENE_ARROW_FORCES &&
            (i == options->selected.body || movable_count(world) <= 2)) {
            draw_forces(viewport, world, i);
        }
    }
}

/* Which way is down, when that is not straight down the screen. */
void draw_gravity_dial(const struct viewport *viewport, const struct world *world, vec2 hub)
{
    if (world->spec.tilt == -viewport->roll || world->spec.gravity == 0) {
        return;
    }
    vec2 down = spec_gravity(&world->spec);
    struct pen pen = viewport_pen(viewport, PLAIN(COLOUR_WARNING));
    draw_arrow(viewport, hub, vec2_scale(down, 6 / vec2_length(down)), pen.style, "");
    pen_mark(&pen, hub, 'g');
}
