/* How high a bottle's centre of mass must be to hold each pose on a level table. Times its weight,
 * these are the energies that decide whether it can still fall, or still get up. */
#ifndef PHYSICS_BOTTLE_TIPPING_HEIGHTS_H
#define PHYSICS_BOTTLE_TIPPING_HEIGHTS_H

struct bottle;

/* In metres above the table, with any water as low as it can lie. */
struct tipping_heights {
    double upright, on_cap;
    double tipping;      /* the highest on the way from upright to its side */
    double tipping_lean; /* where that is, rad */
};

struct tipping_heights tipping_heights_of(const struct bottle *bottle);

/* The leans from the vertical at which the centre of mass passes over the rim, with the contents
 * as they lie now, rad. Between -right and +left, its weight turns the bottle back upright. One is
 * negative if the centre of mass is outside the base on that side. */
struct tipping_angles {
    double left, right; /* left is anticlockwise */
};

struct tipping_angles bottle_tipping_angles(const struct bottle *bottle);

#endif
