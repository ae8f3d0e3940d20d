#include "physics/bottle/theory.h"

struct rocking_block rocking_block_of(const struct bottle *bottle, double gravity)
{
    const struct body *body = bottle->body;
    struct rotation tipping = rotation_of(bottle_tipping_angles(bottle).left);
    return (struct rocking_block){
        .radius = body->centre.y * tipping.sin / tipping.cos,
        .height = body->centre.y,
        .gyration = body->inertia / body->mass,
        .gravity = gravity,
    };
}

/* On the left rim, and for unit mass. */
static struct spin_range on_left_rim(const struct rocking_block *block, double lean, vec2 velocity)
{
    vec2 arm = vec2_rotate((vec2){block->radius, block->height}, rotation_of(lean));
    double reach = vec2_length(arm);
    double inertia = block->gyration + square(reach); /* about the rim */
    double scale = 2 * block->gravity / inertia;      /* from a height to the square of a spin */

    /* Outwards, it must not rise over this rim; if it is past it already, it must rise back. */
    double outwards = copysign(sqrt(scale * fmax(reach - arm.y, 0)), arm.x);

    /* Inwards, its base meets the table, and it goes on about the other rim with a share of its
     * spin. It must not rise over that one. */
    double share = fmax(1 - 2 * square(block->radius) / inertia, 0);
    double rise = (reach - block->height) / square(share) - (arm.y - block->height);
    double inwards = -sqrt(scale * rise);

    /* The blow keeps the angular momentum about the rim. */
    double carried = vec2_cross(arm, velocity);
    return (struct spin_range){(inertia * inwards - carried) / block->gyration,
                               (inertia * outwards - carried) / block->gyration};
}

struct spin_range rocking_safe_spins(const struct rocking_block *block, double lean, vec2 velocity)
{
    if (lean >= 0) {
        return on_left_rim(block, lean, velocity);
    }
    struct spin_range mirrored = on_left_rim(block, -lean, (vec2){-velocity.x, velocity.y});
    return (struct spin_range){-mirrored.high, -mirrored.low};
}
