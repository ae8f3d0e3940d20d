/* A hand that pinches the cap between thumb and fingers. It is only a picture: the physics knows
 * the path of the bottle, and nothing of an arm. */
#include "figure/sketch/art.h"
#include "physics/throw/throw.h"

static const unsigned SKIN = 0xe6b48f, SHADED_SKIN = 0xd49c76, CREASE = 0x9c6a4b;
static const double WITHDRAWAL = 40;  /* its acceleration after the release, m/s^2 */
static const double LINGERING = 0.25; /* s, by when it is out of sight */

/* In the hand's frame: the cap is at the origin, and the arm leaves upward. Millimetres. */
struct bone {
    vec2 from;
    double from_radius;
    vec2 to;
    double to_radius;
};

static const vec2 WRIST = {0, 108};

static const struct bone FINGERS[] = {
    {{16, 62}, 11, {42, 40}, 9},
    {{42, 40}, 9, {38, 14}, 7.5},
    {{18, 58}, 12, {33, 24}, 10},
    {{33, 24}, 10, {20, -5}, 8},
};

static const struct bone PALM[] = {
    {{0, 108}, 23, {8, 62}, 25},      {{14, 56}, 13, {22, 20}, 10},
    {{22, 20}, 10, {12, -2}, 8},      {{-4, 88}, 21, {-20, 46}, 13},
    {{-20, 46}, 13, {-19, 20}, 10.5}, {{-19, 20}, 10.5, {-9, -1}, 8.5},
};

bool grip_find(struct grip *grip, const struct bottle *bottle, double time)
{
    struct point_motion top;
    bool has_hand = throw_grip(bottle, &top);
    vec2 cap = {0, bottle->vessel.height - bottle->vessel.cap_height / 2};
    *grip =
        (struct grip){.at = pose_about(top, cap).position,
                      .angle = wrap_angle(top.angle),
                      .side = bottle->swing.release.spin < 0 ? -1 : 1,
                      .let_go = bottle->flight.swinging ? 0 : time - bottle->flight.release_time};
    return has_hand && grip->let_go < LINGERING;
}

/* The cap turns between the fingers, and the wrist bends, so the arm turns least. */
static double hand_angle(struct grip grip)
{
    return grip.side * 20 * DEGREE + 0.65 * grip.angle;
}

static vec2 along_arm(struct grip grip)
{
    return vec2_rotate((vec2){0, 1}, rotation_of(grip.side * 48 * DEGREE + 0.38 * grip.angle));
}

/* After the release the fingers open, and the arm draws back. */
static vec2 hand_point(struct grip grip, vec2 millimetres)
{
    double opening = fmin(grip.let_go / 0.03, 1) * fmax(1 - millimetres.y / 60, 0);
    vec2 local = {grip.side * millimetres.x * (1 + opening) / 1000, millimetres.y / 1000};
    vec2 at = vec2_add_scaled(grip.at, along_arm(grip), WITHDRAWAL * square(grip.let_go) / 2);
    return vec2_add(at, vec2_rotate(local, rotation_of(hand_angle(grip))));
}

static void draw_bones(struct sketch *sketch, struct paint paint, struct grip grip,
                       const struct bone *bones, int count)
{
    for (const struct bone *bone = bones; bone < bones + count; bone++) {
        sketch_capsule(sketch, paint, hand_point(grip, bone->from), bone->from_radius / 1000,
                       hand_point(grip, bone->to), bone->to_radius / 1000);
    }
}

/* All the outlines come first, so that the fills leave only the outer one. */
void sketch_fingers(struct sketch *sketch, struct grip grip)
{
    for (int i = 0; i < COUNT_OF(FINGERS); i += 2) {
        draw_bones(sketch, LINE(CREASE, 1, 2.6), grip, FINGERS + i, 2);
        draw_bones(sketch, FILL(SHADED_SKIN, 1), grip, FINGERS + i, 2);
    }
}

void sketch_hand(struct sketch *sketch, struct grip grip)
{
    vec2 wrist = hand_point(grip, WRIST), arm = along_arm(grip);
    const struct paint paints[] = {LINE(CREASE, 1, 2.6), FILL(SKIN, 1)};
    for (int i = 0; i < COUNT_OF(paints); i++) {
        sketch_capsule(sketch, paints[i], wrist, 0.023, vec2_add_scaled(wrist, arm, 0.1), 0.028);
        draw_bones(sketch, paints[i], grip, PALM, COUNT_OF(PALM));
    }
    sketch_capsule(sketch, FILL(0xf6dccb, 1), hand_point(grip, (vec2){-12, 5}), 0.005,
                   hand_point(grip, (vec2){-9, -1}), 0.0048);
    sketch_place(sketch, wrist, atan2(arm.y, arm.x));
    const vec2 sleeve[] = {{0.07, -0.032}, {0.3, -0.048}, {3, -0.06},
                           {3, 0.06},      {0.3, 0.048},  {0.07, 0.032}};
    sketch_polygon(sketch, FILL(0x55708f, 1), sleeve, COUNT_OF(sleeve));
    sketch_box(sketch, FILL(0x425a76, 1), (vec2){0.055, -0.032}, (vec2){0.078, 0.032});
    sketch_place_on(sketch, NULL);
}
