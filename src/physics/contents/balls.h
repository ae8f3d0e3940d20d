/* Loose balls in the bottle, as in the tennis-ball flip.
 *
 * They stay in the plane of the screen, and are smooth, so they do not spin. Where one overlaps a
 * wall or another ball, a stiff spring and a damper push them apart along the line of centres.
 * balls_touch.c has those forces, and balls_pile.c finds how the balls lie at the start. */
#ifndef PHYSICS_CONTENTS_BALLS_H
#define PHYSICS_CONTENTS_BALLS_H

#include "physics/contents/mass_point.h"

struct balls {
    struct mass_points points;
    const struct world_spec *world;
    const struct bottle_spec *bottle;
    const struct vessel *vessel;
    vec2 outline[MAX_VERTICES]; /* of the vessel, anticlockwise */
    int corners;
    double mass;      /* of one */
    double stiffness; /* of each contact, N/m */
    double damping;   /* of a contact with a wall, N s/m */
    struct mass_point ball[];
};

/* Chooses the radius if the spec leaves it open, and drops the balls one by one into the upright
 * vessel, each to the lowest place that it finds. Positions are in the vessel's frame. */
enum status balls_pile(struct balls *balls, struct error *error);

/* On ball i, from the shell and from ball k. */
vec2 balls_force_from_walls(const struct balls *balls, const struct body *shell, int i);
vec2 balls_force_between(const struct balls *balls, int i, int k);

double balls_elastic_energy(const struct balls *balls, const struct body *shell);

#endif
