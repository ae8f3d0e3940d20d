/* The hand of draw/scene/hand.h, in skin and a sleeve. */
#include "figure/sketch/art.h"

static const unsigned SKIN = 0xe6b48f, SHADED_SKIN = 0xd49c76, CREASE = 0x9c6a4b;

static void draw_bone(struct sketch *sketch, struct paint paint, struct bone bone)
{
    sketch_capsule(sketch, paint, bone.from, bone.from_radius, bone.to, bone.to_radius);
}

/* All the outlines come first, so that the fills leave only the outer one. */
static void draw_limb(struct sketch *sketch, unsigned skin, const struct bone *bones, int count)
{
    for (int i = 0; i < 2 * count; i++) {
        draw_bone(sketch, i < count ? LINE(CREASE, 1, 2.6) : FILL(skin, 1), bones[i % count]);
    }
}

void sketch_bottle_in_hand(struct sketch *sketch, const struct world *world, int index,
                           struct tint tint, const double *bands)
{
    struct grip grip;
    bool has_hand = grip_find(&grip, &world->bottles[index], world->clock.time);
    for (int i = BONE_FINGERS; has_hand && i < BONE_PALM; i += 2) {
        draw_limb(sketch, SHADED_SKIN, grip.bones + i, 2);
    }
    sketch_bottle(sketch, &world->bottles[index], tint, bands);
    if (!has_hand) {
        return;
    }
    draw_limb(sketch, SKIN, grip.bones + BONE_PALM, BONE_NAIL - BONE_PALM);
    draw_bone(sketch, FILL(0xf6dccb, 1), grip.bones[BONE_NAIL]);
    vec2 wrist = grip.bones[BONE_FOREARM].from, arm = vec2_sub(grip.bones[BONE_FOREARM].to, wrist);
    sketch_place(sketch, wrist, atan2(arm.y, arm.x));
    const vec2 sleeve[] = {{0.07, -0.032}, {0.3, -0.048}, {3, -0.06},
                           {3, 0.06},      {0.3, 0.048},  {0.07, 0.032}};
    sketch_polygon(sketch, FILL(0x55708f, 1), sleeve, COUNT_OF(sleeve));
    sketch_box(sketch, FILL(0x425a76, 1), (vec2){0.055, -0.032}, (vec2){0.078, 0.032});
    sketch_place_on(sketch, NULL);
}
