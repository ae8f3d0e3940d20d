/* The outlines that bodies collide with, each in its body's frame. */
#ifndef PHYSICS_BODY_SHAPE_H
#define PHYSICS_BODY_SHAPE_H

#include "physics/spec.h"

enum shape_kind {
    SHAPE_CIRCLE,  /* about the origin */
    SHAPE_POLYGON, /* convex, anticlockwise */
    SHAPE_GROUND,  /* everything below y = 0 */
};

enum {
    MAX_VERTICES = 2 * MAX_POINTS
};

struct shape {
    enum shape_kind kind;
    double radius; /* a circle's; for a polygon, out to its farthest vertex */
    int count;
    vec2 *vertices;   /* the shape's own */
    vec2 *normals;    /* outward, of the edge from each vertex to the next */
    double thickness; /* from its middle to its nearest edge, m */
};

/* Of a uniform plate. */
struct area_moments {
    double area;
    vec2 centroid;
    double gyration; /* inertia about the centroid over mass, m^2 */
};

/* The convex hull of at most MAX_VERTICES points. */
enum status shape_init_hull(struct shape *shape, const vec2 *points, int count,
                            struct error *error);
enum status shape_init(struct shape *shape, const struct body_spec *spec, struct error *error);
void shape_free(struct shape *shape);

struct area_moments shape_moments(const struct shape *shape);

/* The part of a convex polygon where dot(point, up) < level. */
struct area_moments polygon_moments_below(const vec2 *vertices, int count, vec2 up, double level);

/* The same of a circle about the origin, but for its gyration. */
struct area_moments circle_moments_below(double radius, vec2 up, double level);

/* The point of a circle or polygon that lies farthest along a unit vector. */
vec2 shape_support(const struct shape *shape, vec2 direction);

#endif
