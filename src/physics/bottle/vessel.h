/* The geometry of a bottle: a surface of revolution, or a box. In its frame the origin is the
 * middle of the base and y runs up the axis. The wall has no thickness. */
#ifndef PHYSICS_BOTTLE_VESSEL_H
#define PHYSICS_BOTTLE_VESSEL_H

#include "physics/body/shape.h"

/* Where the neck begins, as a share of the height. */
#define NECK_HEIGHT 0.88

struct vessel {
    bool is_box;
    /* The right half of the outline from the base up: x is the radius (half a box's width) and y
     * never decreases. Flat discs close the two ends. */
    struct point_list profile;
    double half_depth; /* of a box */
    double height;
    double radius;     /* the widest */
    double cap_height; /* the top part that is the cap; 0 if there is none */
    double volume;
};

/* Of something whose centre of mass lies on the axis. */
struct axial_moments {
    double centre;   /* above the base, m */
    double gyration; /* inertia about the z axis through the centre, over mass, m^2 */
};

enum status vessel_init(struct vessel *vessel, const struct vessel_spec *spec, struct error *error);

/* How far it reaches from the plane of the screen. */
static inline double vessel_half_depth(const struct vessel *vessel)
{
    return vessel->is_box ? vessel->half_depth : vessel->radius;
}

double vessel_radius_at(const struct vessel *vessel, double height);
double vessel_volume_below(const struct vessel *vessel, double level);
/* The height that this volume of liquid reaches in the upright vessel. */
double vessel_level(const struct vessel *vessel, double volume);

/* The distance from a point to the nearest wall: positive inside, negative outside. Unless
 * `inward` is NULL, it gets the unit vector along which that distance grows. */
double vessel_clearance(const struct vessel *vessel, vec3 point, vec3 *inward);

/* Of a wall of even thickness, and of a solid that fills the vessel up to `level`. */
struct axial_moments vessel_shell_moments(const struct vessel *vessel);
struct axial_moments vessel_solid_moments(const struct vessel *vessel, double level);
/* Of the lid, and the wall above NECK_HEIGHT. */
struct axial_moments vessel_neck_moments(const struct vessel *vessel);

/* The part of the inside where dot(point, up) < level, for a unit vector `up` in its frame. */
struct portion {
    double volume;
    vec2 centroid;
};
struct portion vessel_portion_below(const struct vessel *vessel, vec2 up, double level);

/* The whole outline in the plane of the screen, anticlockwise. Returns the number of points. */
int vessel_outline(const struct vessel *vessel, vec2 outline[MAX_VERTICES]);

#endif
