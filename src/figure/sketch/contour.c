/* The part of a vessel where a field is above zero, by marching squares (Lorensen and Cline, 1987,
 * in two dimensions). */
#include <string.h>

#include "figure/sketch/art.h"

struct node {
    int column, row;
};

/* Where the contour passes: between a node inside it, and the one a step outward. */
struct crossing {
    struct node inside, outward;
};

struct tracer {
    const struct mesh *mesh;
    float (*field)[MESH_SIZE];
    bool taken[2][MESH_SIZE][MESH_SIZE]; /* the crossings left and right of each node */
};

struct mesh mesh_of(const struct vessel *vessel, double spacing)
{
    return (struct mesh){vessel, (int)clamp(2 * vessel->radius / spacing, 8, MESH_SIZE),
                         (int)clamp(vessel->height / spacing, 8, MESH_SIZE)};
}

vec2 mesh_point(const struct mesh *mesh, double column, double row)
{
    double height = mesh->vessel->height * row / (mesh->rows - 1);
    double across = 2 * column / (mesh->columns - 1) - 1;
    return (vec2){across * vessel_radius_at(mesh->vessel, height), height};
}

static struct node moved(struct node node, struct node step)
{
    return (struct node){node.column + step.column, node.row + step.row};
}

/* Beyond the walls it is so low that the contour runs along them. */
static double value_at(const struct tracer *tracer, struct node node)
{
    bool within = node.column >= 0 && node.column < tracer->mesh->columns && node.row >= 0 &&
                  node.row < tracer->mesh->rows;
    return within ? (double)tracer->field[node.row][node.column] : -(double)INFINITY;
}

static bool is_inside(const struct tracer *tracer, struct node node)
{
    return value_at(tracer, node) > 0;
}

static vec2 crossing_point(const struct tracer *tracer, struct crossing at)
{
    double inside = value_at(tracer, at.inside);
    double share = inside / (inside - value_at(tracer, moved(at.inside, at.outward)));
    return mesh_point(tracer->mesh, at.inside.column + share * at.outward.column,
                      at.inside.row + share * at.outward.row);
}

/* Keeps the inside on its left hand. */
static struct crossing next_crossing(const struct tracer *tracer, struct crossing at)
{
    struct node forward = {-at.outward.row, at.outward.column};
    struct node ahead = moved(at.inside, forward), beside = moved(ahead, at.outward);
    if (!is_inside(tracer, ahead)) {
        return (struct crossing){at.inside, forward};
    }
    if (!is_inside(tracer, beside)) {
        return (struct crossing){ahead, at.outward};
    }
    return (struct crossing){beside, {-forward.column, -forward.row}};
}

/* Marks the loop through a crossing on a row. False if it was taken before. */
static bool take_loop(struct tracer *tracer, struct crossing start)
{
    if (tracer->taken[start.outward.column > 0][start.inside.row][start.inside.column]) {
        return false;
    }
    struct crossing at = start;
    do {
        if (at.outward.column != 0) {
            tracer->taken[at.outward.column > 0][at.inside.row][at.inside.column] = true;
        }
        at = next_crossing(tracer, at);
    } while (memcmp(&at, &start, sizeof at) != 0);
    return true;
}

/* Where the row leaves the inside again, on the right. */
static struct crossing far_side(const struct tracer *tracer, struct node from)
{
    struct crossing at = {from, {1, 0}};
    while (is_inside(tracer, moved(at.inside, at.outward))) {
        at.inside.column++;
    }
    return at;
}

/* A fill visits each bubble within it, there and back along a row. The loop round a bubble runs the
 * other way, so it leaves a hole. */
static void trace_loop(struct sketch *sketch, struct tracer *tracer, struct crossing start)
{
    struct crossing at = start;
    do {
        sketch_point(sketch, crossing_point(tracer, at));
        if (sketch->paint.width == 0 && at.outward.column < 0) {
            struct crossing bubble = far_side(tracer, at.inside);
            if (take_loop(tracer, bubble)) {
                trace_loop(sketch, tracer, bubble);
                sketch_point(sketch, crossing_point(tracer, at));
            }
        }
        at = next_crossing(tracer, at);
    } while (memcmp(&at, &start, sizeof at) != 0);
    sketch_point(sketch, crossing_point(tracer, start));
}

void sketch_contour(struct sketch *sketch, struct paint paint, const struct mesh *mesh,
                    mesh_field field)
{
    struct tracer tracer = {.mesh = mesh, .field = field};
    for (int row = 0; row < mesh->rows; row++) {
        for (int column = 0; column < mesh->columns; column++) {
            struct crossing at = {{column, row}, {-1, 0}};
            if (is_inside(&tracer, at.inside) &&
                !is_inside(&tracer, moved(at.inside, at.outward)) && take_loop(&tracer, at)) {
                sketch_begin(sketch, paint);
                trace_loop(sketch, &tracer, at);
            }
        }
    }
}
