/* A vessel's outline, distances to it, and sums over its volume and its wall. */
#include "physics/bottle/vessel.h"

/* A plain PET water bottle, in shares of its height and radius. At 205 x 65 mm it holds 513 ml to
 * the brim. These are typical proportions, not a measurement. */
static const double BASE_RING = 0.8; /* the circle that it stands on */
static const double HEEL_HEIGHT = 0.05;
static const double SHOULDER_HEIGHT = 0.58;
static const double CAP_HEIGHT = 0.08;
static const double NECK_RADIUS = 0.42;
static const double WIDEST_NECK = 0.014; /* m: large bottles take the same 28 mm cap */
static const int SHOULDER_PIECES = 6;

static void add_point(struct point_list *profile, double radius, double height)
{
    profile->at[profile->count++] = (vec2){radius, height};
}

static void draw_pet(struct vessel *vessel, double radius, double height)
{
    double neck = fmin(NECK_RADIUS * radius, WIDEST_NECK);
    add_point(&vessel->profile, BASE_RING * radius, 0);
    add_point(&vessel->profile, radius, HEEL_HEIGHT * height);
    for (int i = 0; i <= SHOULDER_PIECES; i++) {
        double along = (double)i / SHOULDER_PIECES;
        double narrowing = square(along) * (3 - 2 * along);
        add_point(&vessel->profile, radius + (neck - radius) * narrowing,
                  (SHOULDER_HEIGHT + (NECK_HEIGHT - SHOULDER_HEIGHT) * along) * height);
    }
    add_point(&vessel->profile, neck, height);
    vessel->cap_height = CAP_HEIGHT * height;
}

/* A measured outline gets a cap if it ends in a neck: narrow, and about straight. */
static void find_cap(struct vessel *vessel)
{
    double top = vessel_radius_at(vessel, vessel->height);
    double below = vessel_radius_at(vessel, (1 - CAP_HEIGHT) * vessel->height);
    bool has_neck = top < 0.75 * vessel->radius && fabs(below - top) < 0.15 * top;
    vessel->cap_height = has_neck ? CAP_HEIGHT * vessel->height : 0;
}

static enum status copy_profile(struct vessel *vessel, const struct point_list *profile,
                                struct error *error)
{
    if (profile->count < 2) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "bottle.profile needs at least two pairs of height and radius");
    }
    for (int i = 0; i < profile->count; i++) {
        vec2 point = profile->at[i];
        bool is_end = i == 0 || i == profile->count - 1;
        if (!(point.x > 0 || (point.x == 0 && is_end))) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "bottle.profile: the radius of pair %d must be above zero", i + 1);
        }
        if (i > 0 && !(point.y >= profile->at[i - 1].y)) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "bottle.profile: pair %d is lower than the one before; list them from the "
                        "base up",
                        i + 1);
        }
        add_point(&vessel->profile, point.x, point.y - profile->at[0].y);
    }
    return STATUS_OK;
}

static void stretch(struct vessel *vessel, const struct vessel_spec *spec)
{
    double across = spec->radius_scale > 0 ? spec->radius_scale : 1;
    double along = spec->height_scale > 0 ? spec->height_scale : 1;
    for (int i = 0; i < vessel->profile.count; i++) {
        vessel->profile.at[i].x *= across;
        vessel->profile.at[i].y *= along;
    }
    vessel->half_depth *= across;
    vessel->cap_height *= along;
}

/* An outline may start with several points on its base. The foot is the last of them. */
static void move_foot(struct point_list *profile, double radius)
{
    int foot = 0;
    for (; foot + 1 < profile->count && profile->at[foot + 1].y == 0; foot++) {
        profile->at[foot].x = fmin(profile->at[foot].x, radius);
    }
    profile->at[foot].x = radius;
}

enum status vessel_init(struct vessel *vessel, const struct vessel_spec *spec, struct error *error)
{
    *vessel = (struct vessel){.is_box = spec->shape == VESSEL_BOX};
    if (spec->shape == VESSEL_PROFILE) {
        TRY(copy_profile(vessel, &spec->profile, error));
    } else if (spec->shape == VESSEL_PET) {
        draw_pet(vessel, spec->radius, spec->height);
    } else {
        double radius = vessel->is_box ? spec->width / 2 : spec->radius;
        add_point(&vessel->profile, radius, 0);
        add_point(&vessel->profile, radius, spec->height);
        vessel->half_depth = vessel->is_box ? spec->depth / 2 : 0;
    }
    stretch(vessel, spec);
    if (spec->foot_radius > 0 && !vessel->is_box) {
        move_foot(&vessel->profile, spec->foot_radius);
    }

    for (int i = 0; i < vessel->profile.count; i++) {
        vessel->radius = fmax(vessel->radius, vessel->profile.at[i].x);
        vessel->height = vessel->profile.at[i].y;
    }
    if (spec->shape == VESSEL_PROFILE) {
        find_cap(vessel);
    }
    vessel->volume = vessel_volume_below(vessel, vessel->height);
    if (!(vessel->volume > 0)) {
        return FAIL(error, STATUS_BAD_INPUT, "the bottle's outline encloses no volume");
    }
    return STATUS_OK;
}

double vessel_radius_at(const struct vessel *vessel, double height)
{
    const vec2 *at = vessel->profile.at;
    for (int i = 1; i < vessel->profile.count; i++) {
        if (height <= at[i].y && at[i].y > at[i - 1].y) {
            double share = fmax(0, (height - at[i - 1].y) / (at[i].y - at[i - 1].y));
            return vec2_between(at[i - 1], at[i], share).x;
        }
    }
    return at[vessel->profile.count - 1].x;
}

/* In the half plane of radius and height. The wall runs from the middle of the base to the middle
 * of the lid, with the inside on its left. */
static double outline_clearance(const struct vessel *vessel, vec2 point, vec2 *inward)
{
    const struct point_list *profile = &vessel->profile;
    double nearest = INFINITY; /* squared */
    vec2 away = {0, 0};
    vec2 along = {1, 0};
    vec2 from = {0, 0};
    /* The wall is no farther than `reach`, so an edge that is farther up or down is not nearest. */
    double height = clamp(point.y, 0, vessel->height), radius = vessel_radius_at(vessel, height);
    double reach = fabs(point.y - height) + fabs(point.x - radius) + 1e-9 * vessel->height;
    for (int i = 0; i <= profile->count && from.y <= point.y + reach; i++) {
        vec2 to = i < profile->count ? profile->at[i] : (vec2){0, vessel->height};
        vec2 edge = vec2_sub(to, from);
        double length = vec2_dot(edge, edge);
        if (to.y >= point.y - reach && length > 0) {
            double share = clamp(vec2_dot(vec2_sub(point, from), edge) / length, 0, 1);
            vec2 offset = vec2_sub(point, vec2_add_scaled(from, edge, share));
            if (vec2_dot(offset, offset) < nearest) {
                nearest = vec2_dot(offset, offset);
                away = offset;
                along = edge;
            }
        }
        from = to;
    }
    bool inside = point.y == height && point.x <= radius;
    double clearance = inside ? sqrt(nearest) : -sqrt(nearest);
    bool on_wall = fabs(clearance) < 1e-12 * vessel->height;
    *inward = on_wall ? vec2_scale(vec2_perp(along), 1 / vec2_length(along))
                      : vec2_scale(away, 1 / clearance);
    return clearance;
}

static double box_clearance(const struct vessel *vessel, vec2 point, double z, vec3 *inward)
{
    vec2 flat;
    double in_plane = outline_clearance(vessel, (vec2){fabs(point.x), point.y}, &flat);
    double across = vessel->half_depth - fabs(z);
    flat.x *= copysign(1, point.x);
    if (in_plane < 0 && across < 0) {
        double distance = vec2_length((vec2){in_plane, across});
        *inward = (vec3){-flat.x * in_plane / distance, -flat.y * in_plane / distance,
                         copysign(1, z) * across / distance};
        return -distance;
    }
    *inward = in_plane < across ? (vec3){flat.x, flat.y, 0} : (vec3){0, 0, -copysign(1, z)};
    return fmin(in_plane, across);
}

double vessel_clearance(const struct vessel *vessel, vec3 point, vec3 *inward)
{
    vec3 unwanted;
    inward = inward ? inward : &unwanted;
    if (vessel->is_box) {
        return box_clearance(vessel, (vec2){point.x, point.y}, point.z, inward);
    }
    double radius = vec2_length((vec2){point.x, point.z});
    vec2 outward = radius > 0 ? (vec2){point.x / radius, point.z / radius} : (vec2){1, 0};
    vec2 flat;
    double clearance = outline_clearance(vessel, (vec2){radius, point.y}, &flat);
    *inward = (vec3){flat.x * outward.x, flat.y, flat.x * outward.y};
    return clearance;
}

int vessel_outline(const struct vessel *vessel, vec2 outline[MAX_VERTICES])
{
    int count = vessel->profile.count;
    for (int i = 0; i < count; i++) {
        vec2 point = vessel->profile.at[i];
        outline[i] = point;
        outline[2 * count - 1 - i] = (vec2){-point.x, point.y};
    }
    return 2 * count;
}

/* Volumes, centres of mass and inertias are summed over thin slices across the axis. */
struct slice_sum {
    double amount; /* of volume or area */
    double first;  /* times y */
    double second; /* times x^2 + y^2 */
};

/* `spread` is the slice's mean of x^2. */
static void add_slice(struct slice_sum *sum, double amount, double height, double spread)
{
    sum->amount += amount;
    sum->first += amount * height;
    sum->second += amount * (square(height) + spread);
}

/* A disc, or a box's rectangle, at (radius, height). */
static void add_plate(struct slice_sum *sum, const struct vessel *vessel, vec2 rim, double weight)
{
    if (vessel->is_box) {
        add_slice(sum, weight * 4 * rim.x * vessel->half_depth, rim.y, square(rim.x) / 3);
    } else {
        add_slice(sum, weight * PI * square(rim.x), rim.y, square(rim.x) / 4);
    }
}

/* The edge of that plate. */
static void add_hoop(struct slice_sum *sum, const struct vessel *vessel, vec2 rim, double weight)
{
    if (vessel->is_box) {
        add_slice(sum, weight * 4 * vessel->half_depth, rim.y, square(rim.x));
        add_slice(sum, weight * 4 * rim.x, rim.y, square(rim.x) / 3);
    } else {
        add_slice(sum, weight * 2 * PI * rim.x, rim.y, square(rim.x) / 2);
    }
}

static struct axial_moments moments_of(struct slice_sum sum)
{
    if (!(sum.amount > 0)) {
        return (struct axial_moments){0};
    }
    double centre = sum.first / sum.amount;
    return (struct axial_moments){centre, sum.second / sum.amount - square(centre)};
}

static struct slice_sum solid_below(const struct vessel *vessel, double level)
{
    struct slice_sum sum = {0};
    const vec2 *at = vessel->profile.at;
    for (int i = 1; i < vessel->profile.count && at[i - 1].y < level; i++) {
        vec2 top = at[i];
        if (top.y > level) {
            top = vec2_between(at[i - 1], top, (level - at[i - 1].y) / (top.y - at[i - 1].y));
        }
        for (int k = 0; k < GAUSS_POINTS; k++) {
            add_plate(&sum, vessel, vec2_between(at[i - 1], top, GAUSS_NODE[k]),
                      GAUSS_WEIGHT[k] * (top.y - at[i - 1].y));
        }
    }
    return sum;
}

double vessel_volume_below(const struct vessel *vessel, double level)
{
    return solid_below(vessel, level).amount;
}

double vessel_level(const struct vessel *vessel, double volume)
{
    double low = 0;
    double high = vessel->height;
    for (int halving = 0; halving < 52; halving++) {
        double middle = (low + high) / 2;
        *(vessel_volume_below(vessel, middle) < volume ? &low : &high) = middle;
    }
    return volume > 0 ? high : 0;
}

struct axial_moments vessel_solid_moments(const struct vessel *vessel, double level)
{
    return moments_of(solid_below(vessel, level));
}

/* The lid, and the side from `level` up. */
static void add_wall(struct slice_sum *sum, const struct vessel *vessel, double level)
{
    const vec2 *at = vessel->profile.at;
    add_plate(sum, vessel, at[vessel->profile.count - 1], 1);
    for (int i = 1; i < vessel->profile.count; i++) {
        if (at[i].y < level) {
            continue;
        }
        vec2 low = at[i - 1];
        if (low.y < level) {
            low = vec2_between(low, at[i], (level - low.y) / (at[i].y - low.y));
        }
        double slant = vec2_length(vec2_sub(at[i], low));
        for (int k = 0; k < GAUSS_POINTS; k++) {
            add_hoop(sum, vessel, vec2_between(low, at[i], GAUSS_NODE[k]), GAUSS_WEIGHT[k] * slant);
        }
    }
}

struct axial_moments vessel_shell_moments(const struct vessel *vessel)
{
    struct slice_sum sum = {0};
    add_plate(&sum, vessel, vessel->profile.at[0], 1);
    add_wall(&sum, vessel, 0);
    return moments_of(sum);
}

struct axial_moments vessel_neck_moments(const struct vessel *vessel)
{
    struct slice_sum sum = {0};
    add_wall(&sum, vessel, NECK_HEIGHT * vessel->height);
    return moments_of(sum);
}

/* The part of a tilted vessel that lies under a level surface: what it displaces in a pool, and
 * where its own water would come to rest. */

struct surface_plane {
    vec2 up;
    double level;
};

struct portion_sum {
    double volume;
    vec2 moment;
};

/* Each slice across the axis is a disc, cut by a chord. */
static void add_discs(struct portion_sum *sum, vec2 from, vec2 to, struct surface_plane plane)
{
    vec2 uphill = {copysign(1, plane.up.x), 0};
    for (int k = 0; k < GAUSS_POINTS; k++) {
        vec2 rim = vec2_between(from, to, GAUSS_NODE[k]);
        double chord = (plane.level - rim.y * plane.up.y) / fmax(fabs(plane.up.x), 1e-12);
        struct area_moments wet = circle_moments_below(rim.x, uphill, chord);
        double volume = wet.area * GAUSS_WEIGHT[k] * (to.y - from.y);
        sum->volume += volume;
        sum->moment = vec2_add_scaled(sum->moment, (vec2){wet.centroid.x, rim.y}, volume);
    }
}

/* How far along a piece of wall the surface crosses it, on one side of the axis; else 0. */
static double crossing(vec2 from, vec2 to, double side, struct surface_plane plane)
{
    vec2 up = {side * plane.up.x, plane.up.y};
    double from_depth = plane.level - vec2_dot(from, up);
    double to_depth = plane.level - vec2_dot(to, up);
    return from_depth * to_depth < 0 ? from_depth / (from_depth - to_depth) : 0;
}

struct portion vessel_portion_below(const struct vessel *vessel, vec2 up, double level)
{
    if (vessel->is_box) {
        vec2 outline[MAX_VERTICES];
        int count = vessel_outline(vessel, outline);
        struct area_moments face = polygon_moments_below(outline, count, up, level);
        return (struct portion){2 * vessel->half_depth * face.area, face.centroid};
    }

    /* Each cone is summed in three parts, dry, partly wet and wet, so that each is smooth. */
    struct surface_plane plane = {up, level};
    struct portion_sum sum = {0};
    for (int i = 1; i < vessel->profile.count; i++) {
        vec2 from = vessel->profile.at[i - 1];
        vec2 to = vessel->profile.at[i];
        double left = crossing(from, to, -1, plane);
        double right = crossing(from, to, 1, plane);
        vec2 cuts[] = {from, vec2_between(from, to, fmin(left, right)),
                       vec2_between(from, to, fmax(left, right)), to};
        for (int part = 1; part < COUNT_OF(cuts); part++) {
            if (cuts[part].y > cuts[part - 1].y) {
                add_discs(&sum, cuts[part - 1], cuts[part], plane);
            }
        }
    }
    if (!(sum.volume > 0)) {
        return (struct portion){0};
    }
    return (struct portion){sum.volume, vec2_scale(sum.moment, 1 / sum.volume)};
}
