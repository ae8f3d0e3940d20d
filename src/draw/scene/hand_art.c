/* The hand that swings a bottle: a forearm, and a finger and thumb that pinch the cap. */
#include "draw/scene/viewport.h"
#include "physics/throw/throw.h"

static const double HAND_SIZE = 0.01;   /* m in each unit of the outlines below */
static const double OPENING_TIME = 0.1; /* s */
static const double LEAVING_TIME = 0.3; /* s after the release that it is still drawn */

/* Seen from the side, from the top of the cap, for a thrower who stands on the left. */
static const vec2 ARM[] = {{-22, 9.5}, {-8.5, 5.2}, {-3.5, 5.2}, {0.5, 4.6}, {2.6, 2.8},
                           {0, 0.9},   {-2.6, 0.4}, {-6, -0.2},  {-9, 1},    {-23, 4}};
/* Each from its knuckle, which is the first point. */
static const vec2 FINGER[] = {{1.4, 3.2},  {3.2, 2.6},  {3.8, -0.6}, {3.1, -2.8},
                              {1.7, -2.6}, {1.9, -0.4}, {0.6, 1.2}};
static const vec2 THUMB[] = {{-3.6, 1.4}, {-1.8, 0.8}, {-1.7, -2.6}, {-3.2, -2.8}, {-5.6, 0}};

struct hand_pose {
    vec2 place;
    struct rotation turn;
    double side; /* 1 for a thrower on the left, -1 on the right */
};

static void draw_part(const struct viewport *viewport, struct hand_pose grip, const vec2 *outline,
                      int count, double opened)
{
    vec2 points[COUNT_OF(ARM)];
    for (int i = 0; i < count; i++) {
        vec2 from_knuckle = vec2_rotate(vec2_sub(outline[i], outline[0]), rotation_of(opened));
        vec2 point = vec2_rotate(vec2_add(outline[0], from_knuckle), grip.turn);
        point.x *= grip.side;
        points[i] = viewport_point(viewport, vec2_add_scaled(grip.place, point, HAND_SIZE));
    }
    struct pen pen = viewport_pen(viewport, PLAIN(COLOUR_GROUND));
    if (viewport->canvas.glyphs == GLYPHS_FINE) {
        pen_solid(&pen, points, count);
    } else {
        pen_fill(&pen, points, count, '8', WASH_NONE);
    }
}

void draw_hand(const struct viewport *viewport, const struct world *world,
               const struct bottle *bottle)
{
    struct point_motion cap;
    double since = bottle->flight.swinging ? 0 : world->clock.time - bottle->flight.release_time;
    if (since > LEAVING_TIME || !throw_grip(bottle, &cap)) {
        return;
    }
    /* The wrist turns less than the bottle, which pivots between finger and thumb. */
    double side = bottle->spec->throw.spin < 0 ? -1 : 1;
    struct hand_pose grip = {cap.position, rotation_of(side * cap.angle / 4), side};
    /* It draws back towards the thrower, out of the bottle's way. */
    grip.place.x -= side * 0.5 * since;
    double opened = 0.7 * fmin(since / OPENING_TIME, 1);
    draw_part(viewport, grip, ARM, COUNT_OF(ARM), 0);
    draw_part(viewport, grip, FINGER, COUNT_OF(FINGER), opened);
    draw_part(viewport, grip, THUMB, COUNT_OF(THUMB), -opened);
}
