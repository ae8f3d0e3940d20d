#include "figure/sketch/contour.h"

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
    bool passed[MESH_SIZE][MESH_SIZE]; /* on the left of each node */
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
    if (value_at(tracer, ahead) <= 0) {
        return (struct crossing){at.inside, forward};
    }
    if (value_at(tracer, beside) <= 0) {
        return (struct crossing){ahead, at.outward};
    }
    return (struct crossing){beside, {-forward.column, -forward.row}};
}

static void trace_loop(struct sketch *sketch, struct tracer *tracer, struct crossing at)
{
    for (;; at = next_crossing(tracer, at)) {
        sketch_point(sketch, crossing_point(tracer, at));
        bool *passed = &tracer->passed[at.inside.row][at.inside.column];
        if (at.outward.column < 0 && *passed) {
            return;
        }
        *passed |= at.outward.column < 0;
    }
}

/* A fill is one polygon, which returns to its first point after each loop. Those links have no
 * area, and a loop round a bubble runs the other way, so it leaves a hole. */
void sketch_contour(struct sketch *sketch, struct paint paint, const struct mesh *mesh,
                    mesh_field field)
{
    struct tracer tracer = {.mesh = mesh, .field = field};
    bool is_joining = false;
    vec2 first = {0, 0};
    for (int row = 0; row < mesh->rows; row++) {
        for (int column = 0; column < mesh->columns; column++) {
            struct crossing at = {{column, row}, {-1, 0}};
            if (!(field[row][column] > 0) || tracer.passed[row][column] ||
                value_at(&tracer, moved(at.inside, at.outward)) > 0) {
                continue;
            }
            if (!is_joining) {
                sketch_begin(sketch, paint);
                first = crossing_point(&tracer, at);
            }
            trace_loop(sketch, &tracer, at);
            sketch_point(sketch, first);
            is_joining = paint.width == 0;
        }
    }
}
