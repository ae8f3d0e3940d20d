/* A picture of the world as flat shapes, one over another. Movies, stills and strobes all draw on
 * one, and gnuplot renders it. Lengths are in metres. */
#ifndef FIGURE_SKETCH_SKETCH_H
#define FIGURE_SKETCH_SKETCH_H

#include "physics/body/body.h"
#include "text/buffer.h"

/* The page is this many pixels wide, whatever the size of the file. */
#define PAGE_WIDTH 960.0
#define PAGE_HEIGHT 540.0

struct paint {
    unsigned colour; /* 0xRRGGBB */
    double opacity;
    double width; /* of a line, in pixels; 0 fills the shape */
};

#define FILL(colour, opacity) ((struct paint){colour, opacity, 0})
#define LINE(colour, opacity, width) ((struct paint){colour, opacity, width})

/* Set `view` and `pixel`, and zero the rest. */
struct sketch {
    struct bounds view;
    double pixel; /* the length that one pixel of the page shows */
    bool mirror;  /* the world's x runs to the left */
    vec2 shift;   /* added to every point, after that */
    double lead;  /* s: bodies are drawn where their velocity will have taken them */

    vec2 origin; /* the frame that points are given in */
    struct rotation rotation;
    bool is_placed;

    struct buffer blocks, clauses; /* gnuplot's data, and what `plot` is to do with each block */
    int block_count;
    struct paint paint; /* of the last block */
    vec2 written, held; /* the shape's last two points; `held` may yet prove needless */
    int point_count;
    vec2 last; /* its last point, before clipping */
};

/* Later points are in this frame, or this body's. A NULL body is the world. */
void sketch_place(struct sketch *sketch, vec2 origin, double angle);
void sketch_place_on(struct sketch *sketch, const struct body *body);

/* Starts a shape, whose points follow. */
void sketch_begin(struct sketch *sketch, struct paint paint);
void sketch_point(struct sketch *sketch, vec2 point);

void sketch_polygon(struct sketch *sketch, struct paint paint, const vec2 *points, int count);
void sketch_line(struct sketch *sketch, struct paint paint, vec2 from, vec2 to);
void sketch_box(struct sketch *sketch, struct paint paint, vec2 low, vec2 high);
void sketch_disc(struct sketch *sketch, struct paint paint, vec2 centre, double radius);

/* Two discs, and the band that joins them. */
void sketch_capsule(struct sketch *sketch, struct paint paint, vec2 from, double from_radius,
                    vec2 to, double to_radius);

/* Call it after the last shape. Then a script takes `blocks`, and later "plot " and `clauses`. */
void sketch_finish(struct sketch *sketch);

void sketch_free(struct sketch *sketch);

/* The colour that lies this share of the way from one to the other. */
unsigned colour_between(unsigned from, unsigned to, double share);

#endif
