#include "figure/sketch/sketch.h"

#include "text/number.h"

/* A point is left out if it is this near to the line between its neighbours, in pixels. */
static const double STRAIGHT = 0.04;

void sketch_place(struct sketch *sketch, vec2 origin, double angle)
{
    sketch->origin = origin;
    sketch->rotation = rotation_of(angle);
    sketch->is_placed = true;
}

void sketch_place_on(struct sketch *sketch, const struct body *body)
{
    sketch->is_placed = false;
    if (body) {
        vec2 origin = body_to_world(body, (vec2){0, 0});
        sketch_place(sketch, vec2_add_scaled(origin, body_velocity_at(body, origin), sketch->lead),
                     body->now.angle + body->now.spin * sketch->lead);
    }
}

/* To a fifth of a pixel or better. gnuplot reads a pipe byte by byte, so each digit costs time. */
static void write_held(struct sketch *sketch)
{
    int exponent = (int)floor(log10(sketch->pixel / 5));
    vec2 digits = vec2_scale(sketch->held, pow(10, -exponent));
    buffer_printf(&sketch->blocks, "%llde%d,%llde%d\n", llround(digits.x), exponent,
                  llround(digits.y), exponent);
    sketch->written = sketch->held;
}

static void add_point(struct sketch *sketch, vec2 point)
{
    vec2 before = vec2_sub(sketch->held, sketch->written), after = vec2_sub(point, sketch->held);
    double slack = STRAIGHT * sketch->pixel * vec2_length(vec2_add(before, after));
    bool is_straight = vec2_dot(before, after) >= 0 && fabs(vec2_cross(before, after)) <= slack;
    if (sketch->point_count == 1 || (sketch->point_count > 1 && !is_straight)) {
        write_held(sketch);
    }
    sketch->held = point;
    sketch->point_count++;
}

static vec2 pressed_into(struct bounds box, vec2 point)
{
    return (vec2){clamp(point.x, box.low.x, box.high.x), clamp(point.y, box.low.y, box.high.y)};
}

/* gnuplot fills a shape wrongly if much of it is out of view. So each edge is cut where it crosses
 * the line of a side of the view, and the pieces outside are pressed flat against that side. */
static void add_clipped(struct sketch *sketch, vec2 from, vec2 to)
{
    vec2 inset = {sketch->pixel / 9, sketch->pixel / 9}, edge = vec2_sub(to, from);
    struct bounds box = {vec2_add(sketch->view.low, inset), vec2_sub(sketch->view.high, inset)};
    const double cuts[] = {(box.low.x - from.x) / edge.x, (box.high.x - from.x) / edge.x,
                           (box.low.y - from.y) / edge.y, (box.high.y - from.y) / edge.y};
    for (double done = 0; done < 1;) {
        double next = 1;
        for (int i = 0; i < COUNT_OF(cuts); i++) {
            next = cuts[i] > done && cuts[i] < next ? cuts[i] : next;
        }
        add_point(sketch, pressed_into(box, vec2_between(from, to, next)));
        done = next;
    }
}

void sketch_point(struct sketch *sketch, vec2 point)
{
    if (sketch->is_placed) {
        point = vec2_add(sketch->origin, vec2_rotate(point, sketch->rotation));
    }
    point = vec2_add((vec2){sketch->mirror ? -point.x : point.x, point.y}, sketch->shift);
    if (sketch->paint.width > 0) {
        add_point(sketch, point);
    } else {
        add_clipped(sketch, sketch->point_count > 0 ? sketch->last : point, point);
    }
    sketch->last = point;
}

static void end_shape(struct sketch *sketch, const char *ending)
{
    if (sketch->point_count > 0) {
        write_held(sketch);
    }
    sketch->point_count = 0;
    buffer_add(&sketch->blocks, sketch->block_count > 0 ? ending : "");
}

static void add_clause(struct buffer *clauses, int block, struct paint paint)
{
    char number[NUMBER_SIZE];
    buffer_printf(clauses, "%s$shape%d with ", block > 0 ? ", \\\n     " : "", block);
    if (paint.width > 0) {
        buffer_printf(clauses, "lines linewidth %s linecolor '#%02x%06x'",
                      number_format_rounded(number, paint.width, 2),
                      (unsigned)lround(255 * (1 - paint.opacity)), paint.colour);
    } else {
        buffer_printf(clauses,
                      "filledcurves closed fillcolor '#%06x' fillstyle transparent solid %s "
                      "noborder",
                      paint.colour, number_format_rounded(number, paint.opacity, 2));
    }
}

/* Lines in a row that have one paint share a block, with an empty line between them. Fills do not:
 * gnuplot would clear and blend a whole page for each such block. */
void sketch_begin(struct sketch *sketch, struct paint paint)
{
    bool same = sketch->block_count > 0 && paint.width > 0 &&
                paint.colour == sketch->paint.colour && paint.opacity == sketch->paint.opacity &&
                paint.width == sketch->paint.width;
    end_shape(sketch, same ? "\n" : "END\n");
    if (!same) {
        buffer_printf(&sketch->blocks, "$shape%d << END\n", sketch->block_count);
        add_clause(&sketch->clauses, sketch->block_count++, paint);
        sketch->paint = paint;
    }
}

void sketch_finish(struct sketch *sketch)
{
    end_shape(sketch, "END\n");
}

void sketch_free(struct sketch *sketch)
{
    buffer_free(&sketch->blocks);
    buffer_free(&sketch->clauses);
}

void sketch_polygon(struct sketch *sketch, struct paint paint, const vec2 *points, int count)
{
    sketch_begin(sketch, paint);
    for (int i = 0; i <= count; i++) {
        sketch_point(sketch, points[i % count]);
    }
}

void sketch_line(struct sketch *sketch, struct paint paint, vec2 from, vec2 to)
{
    sketch_begin(sketch, paint);
    sketch_point(sketch, from);
    sketch_point(sketch, to);
}

void sketch_box(struct sketch *sketch, struct paint paint, vec2 low, vec2 high)
{
    sketch_polygon(sketch, paint, (vec2[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4);
}

static vec2 on_circle(vec2 centre, double radius, double angle)
{
    return vec2_add_scaled(centre, (vec2){cos(angle), sin(angle)}, radius);
}

static void add_arc(struct sketch *sketch, vec2 centre, double radius, double from, double to)
{
    int pieces = (int)clamp((to - from) * sqrt(radius / sketch->pixel) + 2, 4, 360);
    for (int i = 0; i <= pieces; i++) {
        sketch_point(sketch, on_circle(centre, radius, from + (to - from) * i / pieces));
    }
}

void sketch_disc(struct sketch *sketch, struct paint paint, vec2 centre, double radius)
{
    sketch_begin(sketch, paint);
    add_arc(sketch, centre, radius, 0, 2 * PI);
}

void sketch_capsule(struct sketch *sketch, struct paint paint, vec2 from, double from_radius,
                    vec2 to, double to_radius)
{
    vec2 along = vec2_sub(to, from);
    double heading = atan2(along.y, along.x);
    double tangent = acos(clamp((from_radius - to_radius) / vec2_length(along), -1, 1));
    sketch_begin(sketch, paint);
    add_arc(sketch, to, to_radius, heading - tangent, heading + tangent);
    add_arc(sketch, from, from_radius, heading + tangent, heading + 2 * PI - tangent);
    sketch_point(sketch, on_circle(to, to_radius, heading - tangent));
}

unsigned colour_between(unsigned from, unsigned to, double share)
{
    unsigned mixed = 0;
    for (int bit = 0; bit < 24; bit += 8) {
        double start = (from >> bit) & 0xff, end = (to >> bit) & 0xff;
        mixed |= (unsigned)lround(start + share * (end - start)) << bit;
    }
    return mixed;
}
