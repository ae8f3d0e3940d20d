#include "physics/body/shape.h"

#include <stdlib.h>

/* Of the points, the one that leaves all others on its left as seen from `from`. */
static vec2 next_on_hull(const vec2 *points, int count, vec2 from)
{
    vec2 best = from;
    for (int i = 0; i < count; i++) {
        vec2 chosen = vec2_sub(best, from);
        vec2 other = vec2_sub(points[i], from);
        double turn = vec2_cross(chosen, other);
        double rounding = 1e-12 * vec2_length(chosen) * vec2_length(other);
        bool farther = vec2_dot(other, other) > vec2_dot(chosen, chosen);
        if (turn < -rounding || (turn <= rounding && farther)) {
            best = points[i];
        }
    }
    return best;
}

/* Gift wrapping, from the lowest point. */
static int convex_hull(const vec2 *points, int count, vec2 hull[MAX_VERTICES])
{
    vec2 first = points[0];
    for (int i = 1; i < count; i++) {
        if (points[i].y < first.y || (points[i].y == first.y && points[i].x < first.x)) {
            first = points[i];
        }
    }
    int corners = 0;
    vec2 corner = first;
    do {
        hull[corners++] = corner;
        corner = next_on_hull(points, count, corner);
    } while (corners < count && (corner.x != first.x || corner.y != first.y));
    return corners;
}

/* Sums the triangles that fan out from the first vertex. */
static struct area_moments polygon_moments(const vec2 *vertices, int count)
{
    double area = 0;
    vec2 first_moment = {0, 0};
    double second_moment = 0;
    for (int i = 1; i + 1 < count; i++) {
        vec2 a = vec2_sub(vertices[i], vertices[0]);
        vec2 b = vec2_sub(vertices[i + 1], vertices[0]);
        double triangle = vec2_cross(a, b) / 2;
        area += triangle;
        first_moment = vec2_add_scaled(first_moment, vec2_add(a, b), triangle / 3);
        second_moment += triangle * (vec2_dot(a, a) + vec2_dot(a, b) + vec2_dot(b, b)) / 6;
    }
    if (count < 3 || !(area > 0)) {
        return (struct area_moments){0};
    }
    vec2 offset = vec2_scale(first_moment, 1 / area);
    return (struct area_moments){area, vec2_add(vertices[0], offset),
                                 second_moment / area - vec2_dot(offset, offset)};
}

enum status shape_init_hull(struct shape *shape, const vec2 *points, int count, struct error *error)
{
    vec2 hull[MAX_VERTICES];
    int corners = count >= 3 ? convex_hull(points, count, hull) : 0;
    if (corners < 3) {
        return FAIL(error, STATUS_BAD_INPUT, "a polygon needs three points that are not in line");
    }
    *shape = (struct shape){.kind = SHAPE_POLYGON, .count = corners, .thickness = INFINITY};
    shape->vertices = calloc(2 * (size_t)corners, sizeof *hull);
    if (!shape->vertices) {
        return FAIL_MEMORY(error);
    }
    shape->normals = shape->vertices + corners;
    vec2 middle = polygon_moments(hull, corners).centroid;
    for (int i = 0; i < corners; i++) {
        vec2 edge = vec2_sub(hull[(i + 1) % corners], hull[i]);
        shape->vertices[i] = hull[i];
        shape->normals[i] = vec2_scale(vec2_perp(edge), -1 / vec2_length(edge));
        shape->thickness =
            fmin(shape->thickness, vec2_dot(vec2_sub(hull[i], middle), shape->normals[i]));
        shape->radius = fmax(shape->radius, vec2_length(hull[i]));
    }
    return STATUS_OK;
}

static bool lies_within(const struct shape *shape, vec2 point)
{
    for (int i = 0; i < shape->count; i++) {
        double depth = vec2_dot(vec2_sub(shape->vertices[i], point), shape->normals[i]);
        if (depth < 1e-6 * shape->radius) {
            return false;
        }
    }
    return true;
}

static enum status init_polygon(struct shape *shape, const struct point_list *points,
                                struct error *error)
{
    TRY(shape_init_hull(shape, points->at, points->count, error));
    for (int i = 0; i < points->count; i++) {
        if (lies_within(shape, points->at[i])) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "a polygon must be convex, but vertex %d lies inside the others", i + 1);
        }
    }
    return STATUS_OK;
}

enum status shape_init(struct shape *shape, const struct body_spec *spec, struct error *error)
{
    if (spec->shape == BODY_CIRCLE) {
        *shape =
            (struct shape){.kind = SHAPE_CIRCLE, .radius = spec->radius, .thickness = spec->radius};
        return STATUS_OK;
    }
    if (spec->shape == BODY_POLYGON) {
        return init_polygon(shape, &spec->vertices, error);
    }
    double x = spec->width / 2;
    double y = spec->height / 2;
    vec2 corners[] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
    return shape_init_hull(shape, corners, COUNT_OF(corners), error);
}

void shape_free(struct shape *shape)
{
    free(shape->vertices);
    *shape = (struct shape){0};
}

vec2 shape_support(const struct shape *shape, vec2 direction)
{
    if (shape->kind != SHAPE_POLYGON) {
        return vec2_scale(direction, shape->radius);
    }
    vec2 best = shape->vertices[0];
    for (int i = 1; i < shape->count; i++) {
        if (vec2_dot(shape->vertices[i], direction) > vec2_dot(best, direction)) {
            best = shape->vertices[i];
        }
    }
    return best;
}

struct area_moments shape_moments(const struct shape *shape)
{
    if (shape->kind == SHAPE_POLYGON) {
        return polygon_moments(shape->vertices, shape->count);
    }
    return (struct area_moments){PI * square(shape->radius), {0, 0}, square(shape->radius) / 2};
}

struct area_moments polygon_moments_below(const vec2 *vertices, int count, vec2 up, double level)
{
    vec2 kept[2 * MAX_VERTICES];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        vec2 next = vertices[(i + 1) % count];
        double depth = level - vec2_dot(vertices[i], up);
        double next_depth = level - vec2_dot(next, up);
        if (depth > 0) {
            kept[kept_count++] = vertices[i];
        }
        if ((depth > 0) != (next_depth > 0)) {
            kept[kept_count++] = vec2_between(vertices[i], next, depth / (depth - next_depth));
        }
    }
    return polygon_moments(kept, kept_count);
}

struct area_moments circle_moments_below(double radius, vec2 up, double level)
{
    if (level >= radius) {
        return (struct area_moments){.area = PI * square(radius)};
    }
    if (level <= -radius) {
        return (struct area_moments){0};
    }
    double half_chord = sqrt((radius - level) * (radius + level));
    double area = square(radius) * portable_atan2(half_chord, -level) + level * half_chord;
    if (!(area > 0)) {
        return (struct area_moments){0};
    }
    double drop = 2 * half_chord * square(half_chord) / (3 * area);
    return (struct area_moments){.area = area, .centroid = vec2_scale(up, -fmin(drop, radius))};
}
