/* A canvas seen through a camera, the choices of how to draw, and the things that can be drawn.
 * Points are in the world frame. Whatever is drawn later hides what was drawn before. */
#ifndef DRAW_SCENE_VIEWPORT_H
#define DRAW_SCENE_VIEWPORT_H

#include "draw/pen.h"
#include "draw/scene/camera.h"
#include "draw/scene/liquid.h"
#include "scenario/scenario.h"

enum {
    CAMERA_COUNT = SCENE_CAMERA_WHOLE + 1,
    TRAIL_COUNT = SCENE_TRAIL_NONE + 1,
};

enum shading {
    SHADING_DEPTH,
    SHADING_SPEED, /* relative to the bottle */
    SHADING_COUNT,
};

struct selection {
    int body;     /* an index of world->bodies, or -1 */
    int particle; /* a droplet or ball in that body, if it is a bottle; or -1 */
};

/* The bottle that holds the selected particle; NULL if there is no such particle. */
const struct bottle *selected_particle_bottle(const struct world *world, struct selection selected);

/* All zeros, but for selected.particle, is a good start. */
struct view_options {
    enum scene_camera camera;
    enum scene_trail trail;
    enum shading shading;
    unsigned arrows; /* any of the SCENE_ARROW_ flags */
    struct selection selected;
    int zoom; /* steps closer than the camera would choose, each of sqrt 2; may be negative */
};

struct viewport {
    struct canvas canvas;
    struct camera camera;
    enum shading shading;
    struct liquid *liquid; /* working space */
    bool gathered;         /* it already holds the water of the only bottle */
    double roll;           /* of the world before the camera sees it, anticlockwise */
    bool labelling;        /* arrows add their names where there is room, and nothing else */
};

static inline struct pen viewport_pen(const struct viewport *viewport, struct style style)
{
    return (struct pen){viewport->canvas, style, 0};
}

static inline vec2 rolled(vec2 point, double roll)
{
    return roll == 0 ? point : vec2_rotate(point, rotation_of(roll));
}

static inline vec2 viewport_point(const struct viewport *viewport, vec2 point)
{
    return camera_to_screen(&viewport->camera, rolled(point, viewport->roll));
}

static inline vec2 viewport_to_world(const struct viewport *viewport, vec2 screen)
{
    return rolled(camera_to_world(&viewport->camera, screen), -viewport->roll);
}

/* From a point in a body's frame. */
static inline vec2 viewport_body_point(const struct viewport *viewport, const struct body *body,
                                       vec2 local)
{
    return viewport_point(viewport, body_to_world(body, local));
}

static inline vec2 flatten(vec3 vector)
{
    return (vec2){vector.x, vector.y};
}

/* NULL if that index, which may be -1, is not a bottle's. */
static inline const struct bottle *bottle_of(const struct world *world, int body)
{
    return body >= 0 && body < world->bottle_count ? &world->bottles[body] : NULL;
}

static inline int movable_count(const struct world *world)
{
    int count = 0;
    for (int i = 0; i < world->body_count; i++) {
        count += body_is_movable(&world->bodies[i]);
    }
    return count;
}

/* region.c: any shape, given by how far inside it each point lies; negative outside, m. */
struct region {
    double (*depth)(const void *shape, vec2 point);
    const void *shape;
    struct bounds bounds;
    const struct region *within; /* in ASCII, no cell outside its outline is painted; or NULL */
};

/* Its edge in line characters. Unless `filling` is 0, the inside gets that character. */
void region_outline(const struct viewport *viewport, struct region region, struct style style,
                    char filling);

/* Solid, in blocks or in ASCII. `glyphs` has a character, or a space for none, for a cell that is
 * full, and for one whose lower, upper, left or right half is. In ASCII a full cell gets the wash.
 */
void region_paint(const struct viewport *viewport, struct region region, enum colour colour,
                  enum colour wash, const char *glyphs);

/* Outlined in ASCII, and solid in fine glyphs. */
void region_draw(const struct viewport *viewport, struct region region, struct style style,
                 char filling);

/* shapes.c */
double body_depth(const void *body, vec2 point);
struct region body_region(const struct body *body);
void draw_disc(const struct viewport *viewport, vec2 centre, double radius, struct style style,
               char filling);
void draw_body(const struct viewport *viewport, const struct body *body, struct style style);
void draw_spring(const struct viewport *viewport, vec2 from, vec2 to, int coils, double radius,
                 struct style style);
/* The world's springs, and the beam that a pivoted bottle hangs from, go behind its bodies. Its
 * pivots go in front. */
void draw_springs(const struct viewport *viewport, const struct world *world);
void draw_beams(const struct viewport *viewport, const struct world *world);
void draw_pivots(const struct viewport *viewport, const struct world *world);
/* Each body keeps one colour, for itself and its trail. */
struct style body_style(const struct world *world, int body);

/* bottle_art.c. In any pose but its own it is an empty ghost. */
void draw_bottle(const struct viewport *viewport, const struct bottle *bottle,
                 const struct body *pose);

/* hand.c. Nothing, unless a hand swings the bottle or has just let it go. */
void draw_hand(const struct viewport *viewport, const struct world *world,
               const struct bottle *bottle);

/* The chain laid along one row, where there are cells enough to tell its droplets apart. */
void draw_chain_strip(struct canvas canvas, const struct bottle *bottle);

/* scenery.c */
void draw_scenery(const struct viewport *viewport, const struct world *world);
void draw_table(const struct viewport *viewport, const struct world *world);
void draw_cannon(const struct viewport *viewport, const struct body_spec *shot);
void draw_ruler(const struct viewport *viewport, double zero);
void draw_scale_bar(const struct viewport *viewport);

/* arrows.c */
void draw_arrows(const struct viewport *viewport, const struct world *world,
                 const struct view_options *options, double top_speed);
/* The velocity and acceleration of a point on a body's rim. */
void draw_rim_arrows(const struct viewport *viewport, const struct world *world, int index);
/* `hub` is in columns and rows. */
void draw_gravity_dial(const struct viewport *viewport, const struct world *world, vec2 hub);

/* captions.c */
void draw_blow(const struct viewport *viewport, const struct world *world,
               const struct bottle *bottle);
/* How far it leans, and then the verdict. */
void draw_landing(struct canvas canvas, const struct world *world, const struct bottle *bottle);
/* Writes only where it covers or touches nothing but the background. Returns whether it did. */
bool write_if_clear(struct canvas canvas, int column, int row, struct style style,
                    const char *text);
void draw_names(const struct viewport *viewport, const struct world *world, int selected);

#endif
