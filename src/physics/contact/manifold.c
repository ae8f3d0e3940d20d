#include "physics/contact/manifold.h"

/* An edge of a polygon, or the ground, in the world frame. */
struct facing_edge {
    vec2 from, to;
    vec2 normal;
    double gap; /* to the other shape's nearest vertex, along the normal */
};

static int next_vertex(const struct shape *polygon, int vertex)
{
    return vertex + 1 < polygon->count ? vertex + 1 : 0;
}

static int lowest_vertex(const struct shape *polygon, vec2 up)
{
    int lowest = 0;
    double least = INFINITY;
    for (int i = 0; i < polygon->count; i++) {
        double height = vec2_dot(polygon->vertices[i], up);
        lowest = height < least ? i : lowest;
        least = lesser(height, least);
    }
    return lowest;
}

/* `point` is on the second shape's surface. */
static struct contact_point midway(vec2 point, vec2 normal, double gap)
{
    return (struct contact_point){vec2_add_scaled(point, normal, -gap / 2), gap};
}

/* Of a circle whose centre is `distance` from the other surface. */
static struct manifold with_circle(vec2 normal, double distance, vec2 centre, double radius)
{
    vec2 nearest = vec2_add_scaled(centre, normal, -radius);
    return (struct manifold){normal, 1, {midway(nearest, normal, distance - radius)}};
}

static struct manifold circle_and_circle(vec2 centre_a, double radius_a, vec2 centre, double radius)
{
    vec2 apart = vec2_sub(centre, centre_a);
    double distance = vec2_length(apart);
    /* Coincident centres single out no direction, so any will do. */
    vec2 normal = distance > 0 ? vec2_scale(apart, 1 / distance) : (vec2){1, 0};
    return with_circle(normal, distance - radius_a, centre, radius);
}

static struct manifold polygon_and_circle(const struct shape *polygon, struct pose pose,
                                          vec2 centre, double radius)
{
    vec2 local = pose_to_local(pose, centre);
    int edge = 0;
    vec2 normal = {0, 1};
    double distance = -INFINITY;
    for (int i = 0; i < polygon->count; i++) {
        vec2 outward = polygon->normals[i];
        double height = vec2_dot(vec2_sub(local, polygon->vertices[i]), outward);
        if (height > distance) {
            edge = i;
            normal = outward;
            distance = height;
        }
    }

    vec2 from = polygon->vertices[edge];
    vec2 to = polygon->vertices[next_vertex(polygon, edge)];
    bool before = vec2_dot(vec2_sub(local, from), vec2_sub(to, from)) < 0;
    bool beyond = vec2_dot(vec2_sub(local, to), vec2_sub(to, from)) > 0;
    if (distance > 0 && (before || beyond)) {
        return circle_and_circle(pose_to_world(pose, before ? from : to), 0, centre, radius);
    }
    return with_circle(vec2_rotate(normal, pose.rotation), distance, centre, radius);
}

/* The ends of the polygon's edge that most squarely faces a surface with this normal. */
static void facing_edge(const struct shape *polygon, struct pose pose, vec2 normal, vec2 ends[2])
{
    vec2 up = vec2_unrotate(normal, pose.rotation);
    int lowest = lowest_vertex(polygon, up);
    int previous = (lowest > 0 ? lowest : polygon->count) - 1;
    bool previous_is_flatter =
        vec2_dot(polygon->normals[previous], up) < vec2_dot(polygon->normals[lowest], up);
    int edge = previous_is_flatter ? previous : lowest;
    ends[0] = pose_to_world(pose, polygon->vertices[next_vertex(polygon, edge)]);
    ends[1] = pose_to_world(pose, polygon->vertices[edge]);
}

static struct manifold over_face(vec2 on_face, vec2 normal, const vec2 *points, int count)
{
    struct manifold manifold = {.normal = normal, .count = count};
    for (int i = 0; i < count; i++) {
        double gap = vec2_dot(vec2_sub(points[i], on_face), normal);
        manifold.points[i] = midway(points[i], normal, gap);
    }
    return manifold;
}

static struct manifold ground_and_shape(struct pose ground, const struct shape *other,
                                        struct pose pose)
{
    vec2 up = vec2_rotate((vec2){0, 1}, ground.rotation);
    if (other->kind == SHAPE_CIRCLE) {
        double height = vec2_dot(vec2_sub(pose.origin, ground.origin), up);
        return with_circle(up, height, pose.origin, other->radius);
    }
    vec2 ends[2];
    facing_edge(other, pose, up, ends);
    return over_face(ground.origin, up, ends, 2);
}

/* The separating axis test: the face of `a` that `b` is farthest outside. */
static struct facing_edge best_face(const struct shape *a, struct pose pose_a,
                                    const struct shape *b, struct pose pose_b)
{
    vec2 x_axis = vec2_unrotate((vec2){pose_a.rotation.cos, pose_a.rotation.sin}, pose_b.rotation);
    struct pose a_in_b = {pose_to_local(pose_b, pose_a.origin), {x_axis.x, x_axis.y}};
    int edge = 0;
    double widest = -INFINITY;
    for (int i = 0; i < a->count; i++) {
        vec2 normal = vec2_rotate(a->normals[i], a_in_b.rotation);
        double least = INFINITY;
        for (int j = 0; j < b->count; j++) {
            least = lesser(vec2_dot(b->vertices[j], normal), least);
        }
        double gap = least - vec2_dot(pose_to_world(a_in_b, a->vertices[i]), normal);
        edge = gap > widest ? i : edge;
        widest = greater(gap, widest);
    }
    return (struct facing_edge){pose_to_world(pose_a, a->vertices[edge]),
                                pose_to_world(pose_a, a->vertices[next_vertex(a, edge)]),
                                vec2_rotate(a->normals[edge], pose_a.rotation), widest};
}

/* The polygon's facing edge, cut down to the part that lies over the face. */
static struct manifold face_and_polygon(struct facing_edge face, const struct shape *polygon,
                                        struct pose pose)
{
    vec2 ends[2];
    facing_edge(polygon, pose, face.normal, ends);
    vec2 tangent = vec2_perp(face.normal);
    vec2 edge = vec2_sub(ends[1], ends[0]);
    double span = vec2_dot(edge, tangent);
    double first = clamp(vec2_dot(vec2_sub(face.from, ends[0]), tangent) / span, 0, 1);
    double last = clamp(vec2_dot(vec2_sub(face.to, ends[0]), tangent) / span, 0, 1);
    vec2 points[2] = {vec2_add_scaled(ends[0], edge, first), vec2_add_scaled(ends[0], edge, last)};
    int count = (last - first) * span > TOUCH ? 2 : 1;
    struct manifold manifold = over_face(face.from, face.normal, points, count);

    /* The cut may have taken off the nearest vertex, as when two corners approach. */
    double excess = manifold_gap(&manifold) - greater(face.gap, 0);
    for (int i = 0; i < count && excess > 0; i++) {
        manifold.points[i].gap -= excess;
    }
    return manifold;
}

static struct manifold reversed(struct manifold manifold)
{
    return (struct manifold){vec2_scale(manifold.normal, -1),
                             manifold.count,
                             {manifold.points[manifold.count - 1], manifold.points[0]}};
}

static struct manifold polygon_and_polygon(const struct shape *a, struct pose pose_a,
                                           const struct shape *b, struct pose pose_b)
{
    struct facing_edge of_a = best_face(a, pose_a, b, pose_b);
    struct facing_edge of_b = best_face(b, pose_b, a, pose_a);
    /* The bias keeps rounding from swapping two faces that lie flat on each other. */
    if (of_b.gap > of_a.gap + TOUCH / 10) {
        return reversed(face_and_polygon(of_b, a, pose_a));
    }
    return face_and_polygon(of_a, b, pose_b);
}

/* For a `b` that comes no later than `a` among circle, polygon and ground. */
static struct manifold ordered(const struct shape *a, struct pose pose_a, const struct shape *b,
                               struct pose pose_b)
{
    if (a->kind == SHAPE_GROUND) {
        return ground_and_shape(pose_a, b, pose_b);
    }
    if (a->kind == SHAPE_CIRCLE) {
        return circle_and_circle(pose_a.origin, a->radius, pose_b.origin, b->radius);
    }
    if (b->kind == SHAPE_CIRCLE) {
        return polygon_and_circle(a, pose_a, pose_b.origin, b->radius);
    }
    return polygon_and_polygon(a, pose_a, b, pose_b);
}

struct manifold manifold_between(const struct shape *a, struct pose pose_a, const struct shape *b,
                                 struct pose pose_b)
{
    return a->kind >= b->kind ? ordered(a, pose_a, b, pose_b)
                              : reversed(ordered(b, pose_b, a, pose_a));
}
