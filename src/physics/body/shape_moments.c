/* Areas, centroids and inertias of plane shapes, whole or cut by a line. */
#include "physics/body/shape.h"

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
