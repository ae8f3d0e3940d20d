#include "draw/scene/hand.h"

#include "draw/scene/viewport.h"
#include "physics/throw/throw.h"

static const double WITHDRAWAL = 40;  /* its acceleration after the release, m/s^2 */
static const double LINGERING = 0.25; /* s, by when it is out of sight */
static const double FOREARM = 0.1;    /* m */

/* In the hand's frame: the cap is at the origin, and the arm leaves upward. Millimetres. */
static const struct bone BONES[BONE_COUNT] = {
    {{16, 62}, 11, {42, 40}, 9},      {{42, 40}, 9, {38, 14}, 7.5},
    {{18, 58}, 12, {33, 24}, 10},     {{33, 24}, 10, {20, -5}, 8},
    {{0, 108}, 23, {8, 62}, 25},      {{14, 56}, 13, {22, 20}, 10},
    {{22, 20}, 10, {12, -2}, 8},      {{-4, 88}, 21, {-20, 46}, 13},
    {{-20, 46}, 13, {-19, 20}, 10.5}, {{-19, 20}, 10.5, {-9, -1}, 8.5},
    {{0, 108}, 23, {0, 108}, 28},     {{-12, 5}, 5, {-9, -1}, 4.8},
};

/* After the release the fingers open. `side` is 1 if the thrower stands on the left, or -1. */
static vec2 opened(vec2 millimetres, double side, double let_go)
{
    double opening = fmin(let_go / 0.03, 1) * fmax(1 - millimetres.y / 60, 0);
    return (vec2){side * millimetres.x * (1 + opening) / 1000, millimetres.y / 1000};
}

bool grip_find(struct grip *grip, const struct bottle *bottle, double time)
{
    struct point_motion top;
    grip->let_go = bottle->flight.swinging ? 0 : time - bottle->flight.release_time;
    if (!throw_grip(bottle, &top) || grip->let_go >= LINGERING) {
        return false;
    }
    grip->at =
        pose_about(top, (vec2){0, bottle->vessel.height - bottle->vessel.cap_height / 2}).position;

    /* The cap turns between the fingers, and the wrist bends, so the arm turns least. */
    double angle = wrap_angle(top.angle), side = bottle->swing.release.spin < 0 ? -1 : 1;
    struct rotation turn = rotation_of(side * 20 * DEGREE + 0.65 * angle);
    vec2 arm = vec2_rotate((vec2){0, 1}, rotation_of(side * 48 * DEGREE + 0.38 * angle));
    vec2 at = vec2_add_scaled(grip->at, arm, WITHDRAWAL * square(grip->let_go) / 2);
    for (int i = 0; i < BONE_COUNT; i++) {
        struct bone bone = BONES[i];
        grip->bones[i] =
            (struct bone){vec2_add(at, vec2_rotate(opened(bone.from, side, grip->let_go), turn)),
                          bone.from_radius / 1000,
                          vec2_add(at, vec2_rotate(opened(bone.to, side, grip->let_go), turn)),
                          bone.to_radius / 1000};
    }
    grip->bones[BONE_FOREARM].to = vec2_add_scaled(grip->bones[BONE_FOREARM].from, arm, FOREARM);
    return true;
}

static double hand_depth(const void *shape, vec2 point)
{
    const struct grip *grip = shape;
    double depth = -INFINITY;
    for (const struct bone *bone = grip->bones + BONE_PALM; bone < grip->bones + BONE_NAIL;
         bone++) {
        vec2 along = vec2_sub(bone->to, bone->from), offset = vec2_sub(point, bone->from);
        double share = clamp(vec2_dot(offset, along) / vec2_dot(along, along), 0, 1);
        double radius = bone->from_radius + share * (bone->to_radius - bone->from_radius);
        depth = fmax(depth, radius - vec2_length(vec2_add_scaled(offset, along, -share)));
    }
    return depth;
}

void draw_hand(const struct viewport *viewport, const struct world *world,
               const struct bottle *bottle)
{
    struct grip grip;
    struct region hand = {hand_depth, &grip, EMPTY_BOUNDS, NULL};
    if (grip_find(&grip, bottle, world->clock.time)) {
        bounds_include(&hand.bounds, grip.bones[BONE_FOREARM].from, 1.4 * FOREARM);
        region_draw(viewport, hand, PLAIN(COLOUR_SKIN), ' ');
    }
}
