/* A bottle: clear plastic that catches the light, its cap, and what is in it. */
#include "figure/sketch/art.h"

static const unsigned CAP = 0xe8642c, GREY_CAP = 0xd5dde5, TAPE = 0xd0202a, WHITE = 0xffffff;
static const double TAPE_WIDTH = 0.019; /* m */

/* A strip along the wall. Its sides are shares of the radius, and its ends of the height. */
struct strip {
    double left, right, low, high;
    bool is_pointed;
};

static void draw_strip(struct sketch *sketch, struct paint paint, const struct vessel *vessel,
                       struct strip strip)
{
    enum {
        PIECES = 60
    };
    sketch_begin(sketch, paint);
    for (int i = 0; i <= 2 * PIECES + 1; i++) {
        double along = fmin(i, 2 * PIECES + 1 - i) / PIECES;
        double height = vessel->height * (strip.low + along * (strip.high - strip.low));
        double swell = strip.is_pointed ? sqrt(fmin(8 * fmin(along, 1 - along), 1)) : 1;
        double half = swell * (strip.right - strip.left) / 2;
        double across = (strip.left + strip.right) / 2 + (i <= PIECES ? half : -half);
        sketch_point(sketch, (vec2){across * vessel_radius_at(vessel, height), height});
    }
}

/* A round wall is darker towards its edges, and has a streak of light. */
static void draw_sheen(struct sketch *sketch, const struct vessel *vessel)
{
    static const struct strip SHADES[] = {{0.55, 1, 0, 1, false},
                                          {0.72, 1, 0, 1, false},
                                          {0.87, 1, 0, 1, false},
                                          {-1, -0.8, 0, 1, false},
                                          {-1, -0.91, 0, 1, false}};
    for (int i = 0; i < COUNT_OF(SHADES); i++) {
        draw_strip(sketch, FILL(0x1a6db3, 0.045), vessel, SHADES[i]);
    }
    draw_strip(sketch, FILL(WHITE, 0.5), vessel, (struct strip){-0.7, -0.56, 0.07, 0.84, true});
    draw_strip(sketch, FILL(WHITE, 0.3), vessel, (struct strip){-0.48, -0.44, 0.12, 0.78, true});
}

static void draw_cap(struct sketch *sketch, const struct vessel *vessel, unsigned colour,
                     double width)
{
    double top = 1.012 * vessel->height, low = vessel->height - vessel->cap_height,
           bevel = vessel->cap_height / 8;
    double radius = 1.12 * vessel_radius_at(vessel, vessel->height);
    const vec2 cap[] = {{-radius, low},        {radius, low},         {radius, top - bevel},
                        {radius - bevel, top}, {bevel - radius, top}, {-radius, top - bevel}};
    unsigned dark = colour_between(colour, 0, 0.35);
    sketch_polygon(sketch, FILL(colour, 1), cap, COUNT_OF(cap));
    sketch_box(sketch, FILL(WHITE, 0.3), (vec2){-0.7 * radius, low}, (vec2){-0.35 * radius, top});
    for (int i = -4; i <= 4 && radius > 8 * sketch->pixel; i++) {
        double x = radius * sin(i * PI / 10);
        sketch_line(sketch, LINE(dark, 0.45, width / 2), (vec2){x, low + 2 * bevel},
                    (vec2){x, top - bevel});
    }
    sketch_polygon(sketch, LINE(dark, 1, 0.8 * width), cap, COUNT_OF(cap));
    vec2 ring_low = {-1.12 * radius, low - 1.5 * bevel}, ring_high = {1.12 * radius, low};
    sketch_box(sketch, FILL(0xdcebf5, 1), ring_low, ring_high);
    sketch_box(sketch, LINE(INK, 0.8, 0.6 * width), ring_low, ring_high);
}

static void draw_ice(struct sketch *sketch, const struct bottle *bottle, double width)
{
    /* Across as shares of the radius there, and up as shares of the level. */
    static const vec2 CRACKS[][3] = {{{-0.3, 1}, {0.05, 0.72}, {-0.15, 0.5}},
                                     {{0.05, 0.72}, {0.45, 0.62}, {0.7, 0.38}},
                                     {{-0.8, 0.3}, {-0.2, 0.2}, {0.3, 0.3}}};
    const struct vessel *vessel = &bottle->vessel;
    struct strip block = {-1, 1, 0, bottle->level / vessel->height, false};
    draw_strip(sketch, FILL(0xa9dcef, 1), vessel, block);
    for (int i = 0; i < COUNT_OF(CRACKS); i++) {
        sketch_begin(sketch, LINE(WHITE, 0.85, width));
        for (int j = 0; j < COUNT_OF(CRACKS[i]); j++) {
            double height = CRACKS[i][j].y * bottle->level;
            sketch_point(sketch, (vec2){CRACKS[i][j].x * vessel_radius_at(vessel, height), height});
        }
    }
    draw_strip(sketch, LINE(0x5fa9c9, 1, width), vessel, block);
}

static vec2 particle_at(const struct bottle *bottle, int index)
{
    const struct contents *contents = bottle->contents;
    vec3 position = contents->kind->particle(contents, bottle->body, index).position;
    return body_to_local(bottle->body, (vec2){position.x, position.y});
}

static void draw_particles(struct sketch *sketch, const struct bottle *bottle)
{
    const struct contents *contents = bottle->contents;
    bool is_chain = bottle->model == CONTENTS_CHAIN;
    double radius =
        is_chain ? fmin(bottle->vessel.radius / 3, 0.22 * bottle->vessel.height / contents->count)
                 : contents->radius;
    for (int i = 0; is_chain && i < contents->count; i++) {
        sketch_spring(sketch, i > 0 ? particle_at(bottle, i - 1) : (vec2){0, 0},
                      particle_at(bottle, i), 3, 0.7 * radius);
    }
    for (int i = 0; i < contents->count; i++) {
        sketch_ball(sketch, is_chain ? 0x2f9fe3 : 0x1fae83, particle_at(bottle, i), radius);
    }
}

void sketch_bottle(struct sketch *sketch, const struct bottle *bottle, struct tint tint,
                   const double *bands)
{
    const struct vessel *vessel = &bottle->vessel;
    double width = clamp(vessel->height / sketch->pixel / 170, 0.9, 2);
    vec2 outline[MAX_VERTICES];
    int count = vessel_outline(vessel, outline);
    sketch_place_on(sketch, bottle->body);
    sketch_polygon(sketch, FILL(0xe6f3fb, 0.6), outline, count);
    if (bottle->model == CONTENTS_FLUID) {
        sketch_water(sketch, bottle, &tint);
    } else if (bottle->model == CONTENTS_ICE) {
        draw_ice(sketch, bottle, width);
    } else if (bottle->contents) {
        draw_particles(sketch, bottle);
    }
    if (!vessel->is_box) {
        draw_sheen(sketch, vessel);
    }
    sketch_polygon(sketch, LINE(0x3f5f7c, 1, width), outline, count);
    if (vessel->cap_height > 0) {
        draw_cap(sketch, vessel, bands ? GREY_CAP : CAP, width); /* orange could pass for tape */
    }
    for (int i = 0; bands && i < 2; i++) {
        struct strip tape = {-1, 1, (bands[i] - TAPE_WIDTH / 2) / vessel->height,
                             (bands[i] + TAPE_WIDTH / 2) / vessel->height, false};
        draw_strip(sketch, FILL(TAPE, 1), vessel, tape);
    }
    sketch_place_on(sketch, NULL);
}

void sketch_ghost_line(struct sketch *sketch, const vec2 *outline, int count)
{
    sketch_polygon(sketch, LINE(0, 0.6, 3.6), outline, count);
    sketch_polygon(sketch, LINE(0xffe14d, 1, 1.8), outline, count);
}

void sketch_ghost(struct sketch *sketch, const struct bottle *bottle)
{
    vec2 outline[MAX_VERTICES];
    int count = vessel_outline(&bottle->vessel, outline);
    sketch_place_on(sketch, bottle->body);
    if (bottle->model == CONTENTS_FLUID) {
        sketch_water(sketch, bottle, NULL);
    }
    sketch_ghost_line(sketch, outline, count);
    sketch_place_on(sketch, NULL);
}
