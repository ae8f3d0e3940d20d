#include "draw/scene/liquid.h"

#include <string.h>

enum {
    BORDER = 2 /* nodes beyond each wall, for smoothing to spill into */
};

/* The node below and left of a point, and how far the point lies towards the next ones. */
struct grid_point {
    int column, row;
    float across, up;
};

static struct grid_point locate(const struct liquid *liquid, vec2 point)
{
    vec2 at = vec2_scale(vec2_sub(point, liquid->origin), 1 / liquid->spacing);
    double x = at.x > 0 ? clamp(at.x, 0, liquid->columns - 1.001) : 0;
    double y = at.y > 0 ? clamp(at.y, 0, liquid->rows - 1.001) : 0;
    return (struct grid_point){(int)x, (int)y, (float)(x - (int)x), (float)(y - (int)y)};
}

double liquid_sample(const struct liquid *liquid, const float *field, vec2 point)
{
    struct grid_point at = locate(liquid, point);
    const float *below = &field[at.row * LIQUID_GRID + at.column];
    const float *above = below + LIQUID_GRID;
    return (1 - at.up) * ((1 - at.across) * below[0] + at.across * below[1]) +
           at.up * ((1 - at.across) * above[0] + at.across * above[1]);
}

/* The quadratic B-spline, for the nodes before, nearest to and after a point. */
static void spline_weights(double offset, double weights[3])
{
    weights[0] = square(0.5 - offset) / 2;
    weights[1] = 0.75 - square(offset);
    weights[2] = square(0.5 + offset) / 2;
}

double liquid_sample_smoothly(const struct liquid *liquid, const float *field, vec2 point)
{
    vec2 at = vec2_scale(vec2_sub(point, liquid->origin), 1 / liquid->spacing);
    at = (vec2){clamp(at.x, 1, liquid->columns - 2), clamp(at.y, 1, liquid->rows - 2)};
    int column = (int)(at.x + 0.5), row = (int)(at.y + 0.5);
    double across[3], up[3], sum = 0;
    spline_weights(at.x - column, across);
    spline_weights(at.y - row, up);
    for (int i = 0; i < 3; i++) {
        const float *nodes = &field[(row - 1 + i) * LIQUID_GRID + column - 1];
        sum += up[i] * (across[0] * nodes[0] + across[1] * nodes[1] + across[2] * nodes[2]);
    }
    return sum;
}

static void deposit(liquid_field field, struct grid_point at, float amount)
{
    field[at.row][at.column] += amount * (1 - at.up) * (1 - at.across);
    field[at.row][at.column + 1] += amount * (1 - at.up) * at.across;
    field[at.row + 1][at.column] += amount * at.up * (1 - at.across);
    field[at.row + 1][at.column + 1] += amount * at.up * at.across;
}

/* Each node gives a quarter to the neighbour on either side, across and then up. */
static void smooth(const struct liquid *liquid, liquid_field field)
{
    float below[LIQUID_GRID] = {0};
    for (int row = 0; row < liquid->rows; row++) {
        float left = 0;
        for (int column = 0; column + 1 < liquid->columns; column++) {
            float here = field[row][column];
            field[row][column] = (left + 2 * here + field[row][column + 1]) / 4;
            left = here;
        }
    }
    for (int row = 0; row + 1 < liquid->rows; row++) {
        for (int column = 0; column < liquid->columns; column++) {
            float here = field[row][column];
            field[row][column] = (below[column] + 2 * here + field[row + 1][column]) / 4;
            below[column] = here;
        }
    }
}

static void lay_out(struct liquid *liquid, const struct vessel *vessel, double spacing)
{
    double longest = fmax(vessel->height, 2 * vessel->radius);
    spacing = fmax(spacing, longest / (LIQUID_GRID - 2 * BORDER - 4));
    int half_columns = (int)(vessel->radius / spacing) + 1 + BORDER;
    liquid->spacing = spacing;
    liquid->columns = 2 * half_columns + 1;
    liquid->rows = (int)(vessel->height / spacing) + 2 + 2 * BORDER;
    liquid->origin = (vec2){-half_columns * spacing, -BORDER * spacing};
    memset(liquid->fullness, 0, (size_t)liquid->rows * sizeof liquid->fullness[0]);
    memset(liquid->speed, 0, (size_t)liquid->rows * sizeof liquid->speed[0]);
}

/* The length of the part of a node's cell that lies between two walls. */
static double overlap(double node, double spacing, double low, double high)
{
    return clamp(node + spacing / 2, low, high) - clamp(node - spacing / 2, low, high);
}

static void measure_room(struct liquid *liquid, const struct vessel *vessel)
{
    double spacing = liquid->spacing;
    for (int row = 0; row < liquid->rows; row++) {
        double y = liquid->origin.y + row * spacing;
        double height = overlap(y, spacing, 0, vessel->height);
        double radius = vessel_radius_at(vessel, clamp(y, 0, vessel->height));
        for (int column = 0; column < liquid->columns; column++) {
            double x = fabs(liquid->origin.x + column * spacing);
            double width = overlap(x, spacing, -radius, radius);
            double middle = clamp(x + spacing / 2, 0, radius) - width / 2;
            double half_chord =
                vessel->is_box ? vessel->half_depth : sqrt(fabs(square(radius) - square(middle)));
            liquid->room[row][column] = (float)(width * height * 2 * half_chord);
        }
    }
}

static float nearer(float depth, float neighbour, float step)
{
    return neighbour + step < depth ? neighbour + step : depth;
}

/* A dry node beside a wet one lies this share of a spacing outside the surface. */
static float outside_by(const struct liquid *liquid, int row, int column)
{
    if (row == 0 || row + 1 == liquid->rows || column == 0 || column + 1 == liquid->columns) {
        return 0;
    }
    const float *here = &liquid->fullness[row][column];
    float wettest = fmaxf(fmaxf(here[-1], here[1]), fmaxf(liquid->fullness[row - 1][column],
                                                          liquid->fullness[row + 1][column]));
    return wettest > LIQUID_SURFACE ? ((float)LIQUID_SURFACE - *here) / (wettest - *here) : 0;
}

/* Distances spread out from the dry nodes in two sweeps, one up the grid and one down. */
static void measure_depth(struct liquid *liquid)
{
    float step = (float)liquid->spacing;
    for (int row = 0; row < liquid->rows; row++) {
        for (int column = 0; column < liquid->columns; column++) {
            bool dry =
                liquid->room[row][column] > 0 && liquid->fullness[row][column] < LIQUID_SURFACE;
            liquid->depth[row][column] =
                step * (dry ? -outside_by(liquid, row, column) : LIQUID_GRID);
        }
    }
    for (int way = 1; way >= -1; way -= 2) {
        for (int i = 1; i + 1 < liquid->rows; i++) {
            int row = way > 0 ? i : liquid->rows - 1 - i;
            float *here = liquid->depth[row];
            const float *done = liquid->depth[row - way];
            for (int j = 1; j + 1 < liquid->columns; j++) {
                int column = way > 0 ? j : liquid->columns - 1 - j;
                float depth = nearer(here[column], here[column - way], step);
                depth = nearer(depth, done[column], step);
                depth = nearer(depth, done[column - 1], 1.4F * step);
                here[column] = nearer(depth, done[column + 1], 1.4F * step);
            }
        }
    }
}

void liquid_gather(struct liquid *liquid, const struct bottle *bottle, double finest,
                   bool with_speed)
{
    const struct contents *water = bottle->contents;
    const struct body *shell = bottle->body;
    lay_out(liquid, &bottle->vessel, fmax(finest, 1.6 * water->radius));
    measure_room(liquid, &bottle->vessel);

    float volume = (float)(bottle->water_volume / water->marker_count);
    for (int i = 0; i < water->marker_count; i++) {
        struct particle droplet = water->kind->particle(water, shell, i);
        vec2 point = {droplet.position.x, droplet.position.y};
        struct grid_point at = locate(liquid, body_to_local(shell, point));
        deposit(liquid->fullness, at, volume);
        if (with_speed) {
            vec2 velocity = {droplet.velocity.x, droplet.velocity.y};
            double speed = vec2_length(vec2_sub(velocity, body_velocity_at(shell, point)));
            deposit(liquid->speed, at, volume * (float)speed);
        }
    }
    smooth(liquid, liquid->room);
    smooth(liquid, liquid->fullness);
    smooth(liquid, liquid->speed);

    for (int row = 0; row < liquid->rows; row++) {
        for (int column = 0; column < liquid->columns; column++) {
            float held = liquid->fullness[row][column];
            float room = liquid->room[row][column];
            liquid->speed[row][column] = held > 0 ? liquid->speed[row][column] / held : 0;
            liquid->fullness[row][column] = held < room ? held / room : (float)(held > 0);
        }
    }
    measure_depth(liquid);
}
