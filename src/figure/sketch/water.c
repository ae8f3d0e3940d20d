/* Water as a body of liquid: bands of colour within its surface, and pale veils where the line of
 * sight meets only a film on the wall. */
#include <stdlib.h>

#include "draw/chart.h"
#include "draw/scene/liquid.h"
#include "figure/sketch/art.h"

/* Each veil covers the places that are fuller than this. */
static const double VEILS[] = {0.03, 0.08, 0.14, 0.21, 0.29};

struct water {
    struct liquid liquid;
    struct mesh mesh;
    mesh_field fullness, film;
    mesh_field tint; /* from 0 to 1 */
    mesh_field part; /* above zero in the part that is being drawn */
};

unsigned tint_colour(enum tint_kind kind, int band)
{
    static const unsigned RAMPS[][4] = {
        [TINT_DEPTH] = {0x62c3f2, 0x2f9fe3, 0x177ccb, 0x0c59a6},
        [TINT_SPEED] = {0x14549f, 0x1e9bd7, 0x6fdcc0, 0xfdf07a},
    };
    double along = 3.0 * band / (TINT_BANDS - 1);
    int stop = (int)fmin(along, 2);
    return colour_between(RAMPS[kind][stop], RAMPS[kind][stop + 1], along - stop);
}

/* The speed is about that of a fall through a fifth of the vessel, on Earth. */
struct tint tint_for(enum tint_kind kind, const struct bottle *bottle)
{
    double range = kind == TINT_DEPTH ? 0.6 * bottle->level : sqrt(4 * bottle->vessel.height);
    return (struct tint){kind, round_up_nicely(fmax(range, 1e-4))};
}

/* The grid holds little water near a wall, so its values there are noisy. */
static vec2 off_the_wall(const struct water *water, vec2 point)
{
    const struct vessel *vessel = water->mesh.vessel;
    double gap = fmin(0.7 * water->liquid.spacing, vessel->height / 2);
    double reach = fmax(vessel_radius_at(vessel, point.y) - gap, 0);
    return (vec2){clamp(point.x, -reach, reach), clamp(point.y, gap, vessel->height - gap)};
}

/* The grid blurs a sharp surface, which would put a veil over calm water. On that blur the
 * fullness is less than its own change across one spacing, and on a real film it is more. */
static double film_at(const struct water *water, vec2 point, double fullness)
{
    const struct liquid *liquid = &water->liquid;
    double half = liquid->spacing / 2, around[4];
    const vec2 steps[] = {{half, 0}, {-half, 0}, {0, half}, {0, -half}};
    for (int i = 0; i < COUNT_OF(steps); i++) {
        around[i] = liquid_sample_smoothly(liquid, liquid->fullness[0],
                                           off_the_wall(water, vec2_add(point, steps[i])));
    }
    return fullness - hypot(around[0] - around[1], around[2] - around[3]);
}

static void sample(struct water *water, struct tint tint)
{
    const struct liquid *liquid = &water->liquid;
    const float *tinted = tint.kind == TINT_DEPTH ? liquid->depth[0] : liquid->speed[0];
    for (int row = 0; row < water->mesh.rows; row++) {
        for (int column = 0; column < water->mesh.columns; column++) {
            vec2 point = off_the_wall(water, mesh_point(&water->mesh, column, row));
            double fullness = liquid_sample_smoothly(liquid, liquid->fullness[0], point);
            water->fullness[row][column] = (float)fullness;
            water->film[row][column] = (float)film_at(water, point, fullness);
            water->tint[row][column] =
                (float)(liquid_sample_smoothly(liquid, tinted, point) / tint.range);
        }
    }
}

/* Where a field is over `least`. Only the film shows outside the surface. */
static void draw_part(struct sketch *sketch, struct water *water, mesh_field field, double least,
                      struct paint paint)
{
    for (int row = 0; row < water->mesh.rows; row++) {
        for (int column = 0; column < water->mesh.columns; column++) {
            float within = water->fullness[row][column] - (float)LIQUID_SURFACE;
            float over = field[row][column] - (float)least;
            water->part[row][column] = field == water->film ? over : fminf(within, over);
        }
    }
    sketch_contour(sketch, paint, &water->mesh, water->part);
}

void sketch_water(struct sketch *sketch, const struct bottle *bottle, const struct tint *tint)
{
    struct water *water = malloc(sizeof *water);
    if (!water) {
        sketch->blocks.failed = true;
        return;
    }
    liquid_gather(&water->liquid, bottle, 0, tint && tint->kind == TINT_SPEED);
    water->mesh = mesh_of(&bottle->vessel, 2.5 * sketch->pixel);
    sample(water, tint ? *tint : (struct tint){TINT_DEPTH, 1});
    for (int i = 0; tint && i < COUNT_OF(VEILS); i++) {
        draw_part(sketch, water, water->film, VEILS[i], FILL(0x45b1ec, 0.17));
    }
    draw_part(sketch, water, water->tint, -INFINITY,
              tint ? FILL(tint_colour(tint->kind, 0), 1) : FILL(0x19b5ff, 0.4));
    for (int band = 1; tint && band < TINT_BANDS; band++) {
        draw_part(sketch, water, water->tint, (double)band / TINT_BANDS,
                  FILL(tint_colour(tint->kind, band), 1));
    }
    double width = clamp(bottle->vessel.height / sketch->pixel / 200, 0.7, 1.8);
    draw_part(sketch, water, water->tint, -INFINITY, LINE(0xe4f6ff, 0.9, width));
    free(water);
}
