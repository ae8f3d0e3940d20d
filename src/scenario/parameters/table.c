/* Every parameter: its name, field, unit, range, default and help. A line here is all that a new
 * one needs to be read, written, set, edited, swept and fitted. `make docs` then puts it into
 * man/bottleflip.5. */
#include "scenario/sections.h"

/* clang-format off */

/* OWNER is the struct of the section at hand. */
#define FIELD(kind, member) kind, .offset = offsetof(OWNER, member), sizeof(((OWNER *)0)->member)
#define NUMBER(member, unit, low, high) FIELD(PARAMETER_NUMBER, member), unit, low, high
#define INTEGER(member, low, high) FIELD(PARAMETER_INTEGER, member), "", low, high
#define SWITCH(member) FIELD(PARAMETER_SWITCH, member), "", 0, 1
#define CHOICE(member) FIELD(PARAMETER_CHOICE, member), "", 0, 0
#define FLAGS(member) FIELD(PARAMETER_FLAGS, member), "", 0, 0
#define TEXT(member) FIELD(PARAMETER_TEXT, member), "", 0, 0
#define BODY(member) FIELD(PARAMETER_BODY, member), "", 0, 0
#define POINTS(member, low, high) FIELD(PARAMETER_POINTS, member), "m", low, high

#define DEFAULT(text) .initial = (text)
#define DEFAULT_AUTO .may_be_auto = true, .initial = "auto"
#define STIFFNESS NUMBER(stiffness, "N/m", 1000, 1e7), .may_be_auto = true, .auto_word = "rigid"
#define MORE(text) .more = (text)
#define SELDOM_ABOVE(size, unit) .absurd = (size), .likely_unit = (unit)
/* It comes first in its section. `member` is an unsigned, for presets.c to keep. */
#define PRESET(member, table) \
    PARAMETER_CHOICE, .offset = offsetof(OWNER, member), 0, "", .preset = &(table)
#define LIVE .live = true
#define ONE_OF(...) .choices = (const char *const[]){__VA_ARGS__, NULL}

#define SURFACE(bounce, when) \
    {"friction", NUMBER(surface.friction, "", 0, 10), DEFAULT("0.5"), \
     "coefficient of static friction", LIVE, .applies = (when)}, \
    {"kinetic_friction", NUMBER(surface.kinetic_friction, "", 0, 10), DEFAULT_AUTO, \
     "coefficient of sliding friction; auto: the static one", LIVE, .applies = (when)}, \
    {"restitution", NUMBER(surface.restitution, "", 0, 1), DEFAULT(bounce), \
     "rebound speed over impact speed", LIVE, .applies = (when)}

/* Room for a solar system. */
#define FAR 1e13
#define FAST 1e6
#define STRONG 1e12
#define LONG 1e10
#define TURNS 1000

#define OWNER struct scene_spec
static const struct key SCENE_KEYS[] = {
    {"title", TEXT(title), DEFAULT(""), "a few words, for lists and the panel"},
    {"watch", TEXT(watch), DEFAULT(""), "one line on what to watch"},
    {"length", NUMBER(length, "s", 0, LONG), DEFAULT_AUTO,
     "how long a headless run lasts; auto: until the verdict", LIVE,
     MORE("With auto, a bottle thrown at a table gets at most 20 s, and any other scene gets 10 "
          "s")},
    {"speed", NUMBER(speed, "", 1e-4, 1e8), DEFAULT("1"), "playback speed; 1 is real time", LIVE},
    {"wait", SWITCH(wait), DEFAULT("yes"), "whether to wait for Enter before starting", LIVE},
    {"camera", CHOICE(camera), DEFAULT("auto"), "what the picture shows",
     ONE_OF("auto", "follow", "whole"), LIVE,
     MORE("It can follow the chosen body, or show the whole scene")},
    {"trail", CHOICE(trail), DEFAULT("auto"), "what moving bodies leave behind",
     ONE_OF("auto", "path", "strobe", "none"), LIVE},
    {"arrows", FLAGS(arrows), DEFAULT("none"), "vectors to draw",
     ONE_OF("velocity", "forces", "rim"), LIVE,
     MORE("With rim: the velocity and accelerations of a point on the body's rim")},
    {"focus", BODY(focus), DEFAULT(""), "the body that the keys and the panel address", LIVE},
    {"plots", TEXT(plots), DEFAULT(""), "columns to plot, with commas between", LIVE},
    {"kick", NUMBER(kick, "N m s", 0, STRONG), DEFAULT_AUTO,
     "angular impulse of one key press", LIVE,
     MORE("With auto, it adds 4 rad/s, or rocks a bottle that stands on the table")},
    {"push", NUMBER(push, "N s", 0, STRONG), DEFAULT_AUTO,
     "linear impulse of one key press", LIVE,
     MORE("With auto, it adds 0.5 m/s. In a held bottle the contents take it")},
    {0},
};
#undef OWNER

#define OWNER struct world_spec
static const struct key WORLD_KEYS[] = {
    {"gravity", NUMBER(gravity, "m/s^2", 0, 1000), DEFAULT("9.81"), "strength of gravity", LIVE,
     SELDOM_ABOVE(900, "cm/s^2")},
    {"tilt", NUMBER(tilt, "rad", -TURNS, TURNS), DEFAULT("0"),
     "gravity's angle from straight down; positive pulls right", LIVE},
    {"integrator", CHOICE(integrator), DEFAULT("semi-implicit"), "how each step is taken",
     ONE_OF("semi-implicit", "verlet", "rk4", "euler"), LIVE,
     MORE("Semi-implicit Euler, velocity Verlet, classical Runge-Kutta or explicit Euler, of "
          "orders 1, 2, 4 and 1")},
    {"dt", NUMBER(dt, "s", 1e-9, 1e6), DEFAULT_AUTO, "longest step; auto: a stable one", LIVE,
     MORE("A step longer than a frame is refused. With auto, the step is "
          "chosen in each frame, to be accurate too")},
    {"fps", NUMBER(fps, "1/s", 1e-6, 1e6), DEFAULT("240"), "frames in a simulated second"},
    {"seed", INTEGER(seed, 0, 2147483647), DEFAULT("1"),
     "jitters the droplets' first positions, and draws any scatter"},
    {0},
};
#undef OWNER

static bool table_is_present(const void *table)
{
    return ((const struct table_spec *)table)->present;
}

/* Estimates, not measurements. A stiffness of AUTO is rigid. */
static const struct preset SURFACES = {
    {"stiffness", "friction", "restitution"},
    {{AUTO, 0.5, 0.2}, {30000, 0.9, 0.3}, {12000, 0.6, 0.15}, {5000, 0.6, 0.1}},
};

#define OWNER struct table_spec
static const struct key TABLE_KEYS[] = {
    {"surface", PRESET(given, SURFACES), DEFAULT("wood"),
     "a common surface: sets stiffness, friction and restitution",
     ONE_OF("wood", "mat", "carpet", "towel", "custom"), LIVE, .applies = table_is_present,
     MORE("The mat is 5 mm of foam, and the towel is folded. Their values are estimates, not "
          "measurements. As with bottle.preset, each value that you give stays")},
    {"present", SWITCH(present), DEFAULT("yes"), "whether there is a table: an endless plane"},
    SURFACE("0.2", table_is_present),
    {"stiffness", STIFFNESS, DEFAULT("rigid"), "under a bottle's base", LIVE,
     .applies = table_is_present,
     MORE("It acts in series with bottle.stiffness. Plain bodies always meet a rigid table")},
    {"height", NUMBER(height, "m", -FAR, FAR), DEFAULT("0"), "height of its top, at x = 0",
     .applies = table_is_present},
    {"tilt", NUMBER(tilt, "rad", -1.5, 1.5), DEFAULT("0"), "its slope, anticlockwise",
     .applies = table_is_present},
    {"speed", NUMBER(speed, "m/s", -100, 100), DEFAULT("0"),
     "speed of its surface, like a conveyor belt", LIVE, .applies = table_is_present},
    {0},
};
#undef OWNER

#define OWNER struct air_spec
static const struct key AIR_KEYS[] = {
    {"density", NUMBER(density, "kg/m^3", 0, 2000), DEFAULT("1.2"),
     "the air's density; 0 turns all drag in air off", LIVE},
    {"wind", NUMBER(wind, "m/s", -1000, 1000), DEFAULT("0"), "the wind's speed to the right", LIVE},
    {"crosswind", NUMBER(crosswind, "m/s", -1000, 1000), DEFAULT("0"),
     "the wind's speed towards the viewer", LIVE,
     MORE("Bottles do not feel it")},
    {0},
};
#undef OWNER

static bool planet_is_present(const void *planet)
{
    return ((const struct planet_spec *)planet)->mass > 0;
}

#define OWNER struct planet_spec
static const struct key PLANET_KEYS[] = {
    {"mass", NUMBER(mass, "kg", 0, 1e33), DEFAULT("0"),
     "pulls towards the origin by the inverse square; 0: none", LIVE, .applies = planet_is_present},
    {"radius", NUMBER(radius, "m", 0, FAR), DEFAULT("0"), "its radius",
     LIVE, .applies = planet_is_present,
     MORE("It must be above 0 if the planet has a mass")},
    {"constant", NUMBER(constant, "m^3/(kg s^2)", 0, 1000), DEFAULT("6.673e-11"),
     "the constant of gravitation, G", LIVE, .applies = planet_is_present},
    {0},
};
#undef OWNER

static bool pool_is_present(const void *pool)
{
    return ((const struct pool_spec *)pool)->density > 0;
}

#define OWNER struct pool_spec
static const struct key POOL_KEYS[] = {
    {"density", NUMBER(density, "kg/m^3", 0, 25000), DEFAULT("0"),
     "density of the liquid; 0: there is no pool", LIVE, .applies = pool_is_present},
    {"level", NUMBER(level, "m", -FAR, FAR), DEFAULT("0"), "height of its surface",
     LIVE, .applies = pool_is_present},
    {"drag", NUMBER(drag, "1/s", 0, 1e4), DEFAULT("0"),
     "rate at which it slows what is under the surface", LIVE, .applies = pool_is_present},
    {0},
};
#undef OWNER

static enum vessel_shape shape_of(const void *bottle)
{
    return ((const struct bottle_spec *)bottle)->vessel.shape;
}

static bool is_profile(const void *bottle) { return shape_of(bottle) == VESSEL_PROFILE; }
static bool is_box(const void *bottle) { return shape_of(bottle) == VESSEL_BOX; }
static bool is_round(const void *bottle) { return !is_box(bottle); }
static bool has_height(const void *bottle) { return !is_profile(bottle); }
static bool has_radius(const void *bottle) { return !is_profile(bottle) && !is_box(bottle); }

static const struct preset BOTTLES = {
    {"shape", "height", "radius", "mass"},
    {{VESSEL_PET, 0.150, 0.031, 0.015},
     {VESSEL_PET, 0.205, 0.0325, 0.020},
     {VESSEL_PET, 0.220, 0.033, 0.022},
     {VESSEL_PET, 0.315, 0.045, 0.038}},
};

/* A later setting wins, so a key that sets others stands before them. */
#define OWNER struct bottle_spec
static const struct key BOTTLE_KEYS[] = {
    {"preset", PRESET(given, BOTTLES), DEFAULT("500ml"),
     "a common bottle: sets shape, height, radius and mass",
     ONE_OF("330ml", "500ml", "550ml", "1.5l", "custom"),
     MORE("It leaves alone each value that you give, before it or after. The choice custom sets "
          "nothing")},
    {"profile", POINTS(vessel.profile, 0, 10), DEFAULT(""),
     "pairs of height and radius, from the base up; sets the shape",
     .swapped = true, .applies = is_profile},
    {"shape", CHOICE(vessel.shape), DEFAULT("pet"), "its outline; pet has a shoulder, neck and cap",
     ONE_OF("pet", "cylinder", "box", "profile"),
     MORE("A pet bottle stands on a base ring. A box is a closed tank")},
    {"height", NUMBER(vessel.height, "m", 0.005, 10), DEFAULT("0.205"),
     "from the base to the top of the cap",
     .applies = has_height, SELDOM_ABOVE(3, "cm")},
    {"radius", NUMBER(vessel.radius, "m", 0.002, 5), DEFAULT("0.0325"), "at the widest",
     .applies = has_radius, SELDOM_ABOVE(1, "cm")},
    {"width", NUMBER(vessel.width, "m", 0.004, 10), DEFAULT("0.08"),
     "a box's size across the screen",
     .applies = is_box, SELDOM_ABOVE(3, "cm")},
    {"depth", NUMBER(vessel.depth, "m", 0.004, 10), DEFAULT("0.06"), "a box's size into the screen",
     .applies = is_box, SELDOM_ABOVE(3, "cm")},
    {"height_scale", NUMBER(vessel.height_scale, "", 0.1, 10), DEFAULT("1"),
     "stretches any outline along its axis",
     MORE("A given centre moves with it. The mass and a given inertia stay")},
    {"radius_scale", NUMBER(vessel.radius_scale, "", 0.1, 10), DEFAULT("1"),
     "stretches any outline across its axis",
     MORE("A box grows in both width and depth")},
    {"foot_radius", NUMBER(vessel.foot_radius, "m", 0.001, 5), DEFAULT_AUTO,
     "of the ring that it stands on; auto: as the outline has it",
     MORE("It moves the lowest point of any outline, after the scales. That of a pet bottle is "
          "0.8 of its radius"), .applies = is_round, SELDOM_ABOVE(0.9, "cm")},
    {"mass", NUMBER(mass, "kg", 1e-4, 1e4), DEFAULT("0.02"),
     "mass of the empty shell, with its cap", SELDOM_ABOVE(5, "g")},
    {"cap_mass", NUMBER(cap_mass, "kg", 0, 1e4), DEFAULT_AUTO,
     "the part of that mass in the cap and the thick neck", SELDOM_ABOVE(0.9, "g"),
     MORE("It lies in the lid and the top 12 % of the wall. With auto it is a typical 6.5 g, but "
          "at most 40 % of the mass, and 0 for a cylinder or a box")},
    {"centre", NUMBER(centre, "m", 0, 10), DEFAULT_AUTO,
     "the empty shell's centre of mass, above the base", SELDOM_ABOVE(2, "cm"),
     MORE("With auto, it comes from the shape")},
    {"inertia", NUMBER(inertia, "kg m^2", 1e-10, 1e6), DEFAULT_AUTO,
     "the empty shell's moment of inertia about that centre", SELDOM_ABOVE(10, "g cm^2"),
     MORE("With auto, it comes from the shape")},
    {"drag_coefficient", NUMBER(drag_coefficient, "", 0, 10), DEFAULT("1"),
     "its drag coefficient in air", LIVE},
    {"stiffness", STIFFNESS, DEFAULT("25000"), "of its base, pressed flat on a hard table", LIVE,
     MORE("The default is typical of thin PET bottles of any size; it was not measured. With a "
          "rigid table, rigid gives the instant hits of the textbook")},
    {"held", SWITCH(held), DEFAULT("no"), "whether it is clamped, so that only its contents move",
     LIVE},
    SURFACE("0.5", NULL),
    {0},
};
#undef OWNER

static enum contents_model model_of(const void *water)
{
    return ((const struct water_spec *)water)->model;
}

static bool is_fluid(const void *water) { return model_of(water) == CONTENTS_FLUID; }

#define OWNER struct water_spec
static const struct key WATER_KEYS[] = {
    {"model", CHOICE(model), DEFAULT("fluid"), "what the bottle holds",
     ONE_OF("fluid", "ice", "chain", "balls", "none"),
     MORE("The fluid is solved water, and ice is the same water frozen upright. See [chain] "
          "and [balls]")},
    {"fill", NUMBER(fill, "", 0, 1), DEFAULT("0.33"), "share of the bottle's volume"},
    {"volume", NUMBER(volume, "m^3", 0, 1000), DEFAULT_AUTO,
     "in place of the fill, as in 150 ml", SELDOM_ABOVE(5, "ml"),
     MORE("With auto, it comes from the fill")},
    {"droplets", INTEGER(droplets, 10, MAX_DROPLETS), DEFAULT("1000"),
     "the fluid's resolution: more are more accurate, and slower", .applies = is_fluid,
     MORE("It is the number of droplets that are shown and recorded. It is also the "
          "number of cells that the water fills, with at least 8 cells across a bottle")},
    {"density", NUMBER(density, "kg/m^3", 10, 25000), DEFAULT("1000"),
     "density of the liquid or the ice"},
    {"viscosity", NUMBER(viscosity, "Pa s", 0, 1000), DEFAULT("0.001"),
     "dynamic viscosity: water has 0.001, and honey about 10", LIVE, .applies = is_fluid},
    {"suction_limit", NUMBER(suction_limit, "Pa", 100, 1e5), DEFAULT_AUTO,
     "the suction at which a blow tears the water from the wall", LIVE, .applies = is_fluid,
     MORE("It is counted down from the air's pressure, and acts while a soft base meets the "
          "table. It is an assumption, which stands for froth and a thin wall. auto: 10 kPa, or "
          "100 kPa for a liquid thicker than 0.1 Pa s")},
    {"column", NUMBER(column, "m", 0.001, 10), DEFAULT_AUTO,
     "starts as a column this wide at a box's left wall; auto: level", .applies = is_fluid,
     SELDOM_ABOVE(2, "cm")},
    {"nudge", NUMBER(nudge, "m/s", -10, 10), DEFAULT("0"),
     "sideways speed given to the contents at the start"},
    {0},
};
#undef OWNER

#define OWNER struct chain_spec
static const struct key CHAIN_KEYS[] = {
    {"stiffness", NUMBER(stiffness, "N/m", 0.01, 1e7), DEFAULT("100"), "stiffness of each spring",
     LIVE},
    {"damping", NUMBER(damping, "N s/m", 0, 1e4), DEFAULT("2"),
     "drag of each droplet against the bottle", LIVE},
    {"mass", NUMBER(mass, "kg", 1e-5, 100), DEFAULT("0.01"), "mass of each of the ten droplets",
     SELDOM_ABOVE(1, "g")},
    {"spacing", NUMBER(spacing, "m", 1e-4, 1), DEFAULT("0.012"), "rest length of each spring"},
    {"mode", INTEGER(mode, 0, 10), DEFAULT("0"), "normal mode excited at the start; 0: none"},
    {"amplitude", NUMBER(amplitude, "m", -1, 1), DEFAULT("0.002"),
     "that mode's amplitude at the last droplet"},
    {0},
};
#undef OWNER

#define OWNER struct balls_spec
static const struct key BALLS_KEYS[] = {
    {"count", INTEGER(count, 1, 64), DEFAULT("2"), "how many loose balls"},
    {"radius", NUMBER(radius, "m", 0.001, 5), DEFAULT_AUTO, "radius of each; auto: as wide as fits",
     SELDOM_ABOVE(0.9, "cm"),
     MORE("With auto, the pile leaves nearly half the height free")},
    {"mass", NUMBER(mass, "kg", 1e-5, 1000), DEFAULT_AUTO,
     "mass of each; auto: together as heavy as the water", SELDOM_ABOVE(2, "g")},
    {"restitution", NUMBER(restitution, "", 0, 1), DEFAULT("0.75"),
     "rebound speed over impact speed, in every hit",
     MORE("It applies between balls and against the shell. The least that is reached is 0.024")},
    {0},
};
#undef OWNER

static bool is_swung(const void *throw)
{
    return ((const struct throw_spec *)throw)->mode == THROW_SWING;
}

static bool follows_path(const void *throw)
{
    return ((const struct throw_spec *)throw)->mode == THROW_PATH;
}

#define OWNER struct throw_spec
static const struct key THROW_KEYS[] = {
    {"path", FIELD(PARAMETER_PATH, path), "", -TURNS, TURNS, DEFAULT(""),
     .help = "time, x, y and angle of the base, up to the release", .applies = follows_path,
     MORE("Waypoints are in s, m, m and rad, with semicolons between them. It sets the mode, and "
          "the next six keys to the way it ends. If you then change one of those, the path is "
          "moved, or bent over its last 0.25 s, to end as you ask")},
    {"mode", CHOICE(mode), DEFAULT("release"),
     "starts at the release, with a swing, or along a measured path",
     ONE_OF("release", "swing", "path"),
     MORE("A release gives shell and contents one rigid motion. A swing moves the bottle as a "
          "hand does")},
    {"spin", NUMBER(spin, "rad/s", -200, 200), DEFAULT("0"), "spin at release, anticlockwise",
     SELDOM_ABOVE(100, "deg/s")},
    {"up", NUMBER(up, "m/s", -50, 50), DEFAULT("0"), "upward speed of the centre of mass, or a path's base"},
    {"forward", NUMBER(forward, "m/s", -50, 50), DEFAULT("0"), "its speed to the right"},
    {"x", NUMBER(x, "m", -1e4, 1e4), DEFAULT("0"),
     "where that point is at release, to the right"},
    {"height", NUMBER(height, "m", -1e4, 1e4), DEFAULT_AUTO,
     "its height at release; auto: resting on the table", SELDOM_ABOVE(15, "cm"),
     MORE("With auto, a pull is as low as keeps it 3 cm above the table")},
    {"angle", NUMBER(angle, "rad", -TURNS, TURNS), DEFAULT("0"),
     "angle at release, anticlockwise from upright"},
    {"backswing", NUMBER(backswing, "rad", -1.2, 1.2), DEFAULT("-35 deg"),
     "the angle that the bottle swings back to, before the pull", .applies = is_swung,
     MORE("It is taken against the spin, whatever its sign")},
    {0},
};
#undef OWNER

static enum body_shape outline_of(const void *body)
{
    return ((const struct body_spec *)body)->shape;
}

static bool is_circle(const void *body) { return outline_of(body) == BODY_CIRCLE; }
static bool is_rectangle(const void *body) { return outline_of(body) == BODY_BOX; }
static bool is_polygon(const void *body) { return outline_of(body) == BODY_POLYGON; }
static bool is_free(const void *body) { return !((const struct body_spec *)body)->fixed; }
static bool is_launched(const void *body) { return ((const struct body_spec *)body)->speed > 0; }

#define OWNER struct body_spec
static const struct key BODY_KEYS[] = {
    {"vertices", POINTS(vertices, -1e8, 1e8), DEFAULT(""),
     "pairs of x and y: the corners of a convex polygon; sets the shape", .applies = is_polygon},
    {"shape", CHOICE(shape), DEFAULT("circle"), "its outline", ONE_OF("circle", "box", "polygon")},
    {"radius", NUMBER(radius, "m", 1e-4, 1e10), DEFAULT("0.05"), "a circle's radius",
     .applies = is_circle},
    {"width", NUMBER(width, "m", 1e-4, 1e8), DEFAULT("0.1"), "a box's width",
     .applies = is_rectangle},
    {"height", NUMBER(height, "m", 1e-4, 1e8), DEFAULT("0.1"), "a box's height",
     .applies = is_rectangle},
    {"depth", NUMBER(depth, "m", 1e-4, 1e8), DEFAULT("0.1"),
     "size into the screen: gives the volume for buoyancy", .applies = is_free},
    {"mass", NUMBER(mass, "kg", 1e-6, 1e30), DEFAULT("1"), "its mass", .applies = is_free},
    {"inertia", NUMBER(inertia, "kg m^2", 1e-15, 1e45), DEFAULT_AUTO,
     "moment of inertia; auto: a uniform plate's", .applies = is_free,
     MORE("It is about the centre of mass")},
    {"fixed", SWITCH(fixed), DEFAULT("no"), "whether it is a wall or floor that nothing moves"},
    {"solid", SWITCH(solid), DEFAULT("yes"), "whether it collides"},
    {"gravity", CHOICE(gravity), DEFAULT("on"), "whether gravity pulls it",
     ONE_OF("on", "off", "after-kick"), LIVE, .applies = is_free,
     MORE("With after-kick, only once it has been kicked")},
    SURFACE("0.5", NULL),
    {"x", NUMBER(position.x, "m", -FAR, FAR), DEFAULT("0"), "where it starts: to the right",
     MORE("This point is the origin of its frame")},
    {"y", NUMBER(position.y, "m", -FAR, FAR), DEFAULT("0"), "where it starts: up"},
    {"z", NUMBER(position.z, "m", -FAR, FAR), DEFAULT("0"), "where it starts: towards the viewer"},
    {"vx", NUMBER(velocity.x, "m/s", -FAST, FAST), DEFAULT("0"),
     "first velocity of that point: to the right",
     .applies = is_free},
    {"vy", NUMBER(velocity.y, "m/s", -FAST, FAST), DEFAULT("0"), "first velocity: up",
     .applies = is_free},
    {"vz", NUMBER(velocity.z, "m/s", -FAST, FAST), DEFAULT("0"),
     "first velocity: towards the viewer",
     .applies = is_free},
    {"speed", NUMBER(speed, "m/s", 0, FAST), DEFAULT("0"),
     "speed of a launch, added to that velocity",
     .applies = is_free},
    {"elevation", NUMBER(elevation, "rad", -TURNS, TURNS), DEFAULT("0"),
     "the launch's angle above the horizontal", .applies = is_launched},
    {"azimuth", NUMBER(azimuth, "rad", -TURNS, TURNS), DEFAULT("0"),
     "the launch's angle from x towards z", .applies = is_launched},
    {"angle", NUMBER(angle, "rad", -TURNS, TURNS), DEFAULT("0"), "first angle, anticlockwise"},
    {"spin", NUMBER(spin, "rad/s", -1e4, 1e4), DEFAULT("0"), "first spin, anticlockwise",
     .applies = is_free},
    {"linear_drag", NUMBER(linear_drag, "N s/m", 0, 1e9), DEFAULT("0"), "the b in a drag of b v",
     LIVE, .applies = is_free},
    {"quadratic_drag", NUMBER(quadratic_drag, "N s^2/m^2", 0, 1e9), DEFAULT("0"),
     "the c in a drag of c v^2", LIVE, .applies = is_free},
    {"spin_drag", NUMBER(spin_drag, "N m s", 0, 1e9), DEFAULT("0"),
     "opposing torque over spin", LIVE, .applies = is_free},
    {0},
};
#undef OWNER

#define OWNER struct spring_spec
static const struct key SPRING_KEYS[] = {
    {"from", BODY(from.body), DEFAULT(""), "the body at one end; none: the world"},
    {"from_x", NUMBER(from.at.x, "m", -FAR, FAR), DEFAULT("0"), "that end, in the body's frame"},
    {"from_y", NUMBER(from.at.y, "m", -FAR, FAR), DEFAULT("0"), "that end, in the body's frame"},
    {"to", BODY(to.body), DEFAULT(""), "the body at the other end; none: the world"},
    {"to_x", NUMBER(to.at.x, "m", -FAR, FAR), DEFAULT("0"), "that end, in the body's frame"},
    {"to_y", NUMBER(to.at.y, "m", -FAR, FAR), DEFAULT("0"), "that end, in the body's frame"},
    {"stiffness", NUMBER(stiffness, "N/m", 0, STRONG), DEFAULT("100"), "force over stretch", LIVE},
    {"damping", NUMBER(damping, "N s/m", 0, 1e9), DEFAULT("0"), "force over rate of stretch", LIVE},
    {"length", NUMBER(length, "m", 0, FAR), DEFAULT_AUTO, "length at rest; auto: as at the start",
     LIVE},
    {0},
};
#undef OWNER

#define OWNER struct pivot_spec
static const struct key PIVOT_KEYS[] = {
    {"body", BODY(on.body), DEFAULT(""), "the body that is pinned"},
    {"x", NUMBER(on.at.x, "m", -FAR, FAR), DEFAULT("0"), "the pin, in the body's frame"},
    {"y", NUMBER(on.at.y, "m", -FAR, FAR), DEFAULT("0"), "the pin, in the body's frame"},
    {"other", BODY(other), DEFAULT(""), "the body that it is pinned to; none: the world"},
    {0},
};
#undef OWNER

#define OWNER struct load_spec
static const struct key FORCE_KEYS[] = {
    {"body", BODY(on.body), DEFAULT(""), "the body that it acts on"},
    {"x", NUMBER(on.at.x, "m", -FAR, FAR), DEFAULT("0"), "where, in the body's frame", LIVE},
    {"y", NUMBER(on.at.y, "m", -FAR, FAR), DEFAULT("0"), "where, in the body's frame", LIVE},
    {"fx", NUMBER(force.x, "N", -STRONG, STRONG), DEFAULT("0"), "force to the right", LIVE},
    {"fy", NUMBER(force.y, "N", -STRONG, STRONG), DEFAULT("0"), "force upward", LIVE},
    {"torque", NUMBER(torque, "N m", -STRONG, STRONG), DEFAULT("0"), "torque, anticlockwise", LIVE},
    {"start", NUMBER(start, "s", 0, LONG), DEFAULT("0"), "when it begins", LIVE},
    {"end", NUMBER(end, "s", 0, LONG), DEFAULT_AUTO, "when it stops; auto: never", LIVE},
    {"angular_frequency", NUMBER(angular_frequency, "rad/s", 0, 1e5), DEFAULT("0"),
     "the w in a drive that goes as cos(w t + phase)", LIVE,
     MORE("It drives both force and torque, and 0 keeps them steady")},
    {"phase", NUMBER(phase, "rad", -TURNS, TURNS), DEFAULT("0"), "the phase of that drive", LIVE},
    {0},
};
#undef OWNER

#define OWNER struct compare_spec
static const struct key COMPARE_KEYS[] = {
    {"label", TEXT(label), DEFAULT(""), "what the panel calls it"},
    {"unit", TEXT(unit), DEFAULT(""), "shown after both numbers"},
    {"theory", TEXT(theory), DEFAULT(""), "an expression, usually in the parameters"},
    {"measure", TEXT(measure), DEFAULT(""), "an expression, usually in the columns"},
    {"holds", TEXT(holds), DEFAULT(""), "an expression that is false where the theory fails",
     MORE("The theory is then not shown. Setting the theory clears this")},
    {"otherwise", TEXT(otherwise), DEFAULT(""), "a few words to show in its place"},
    {0},
};
#undef OWNER

static bool has_projectile(const void *aim)
{
    return ((const struct aim_spec *)aim)->body[0] != '\0';
}

#define OWNER struct aim_spec
static const struct key AIM_KEYS[] = {
    {"body", BODY(body), DEFAULT(""), "the projectile", LIVE, .applies = has_projectile},
    {"target", BODY(target), DEFAULT(""), "the body to hit", LIVE, .applies = has_projectile},
    {"high", SWITCH(high), DEFAULT("no"), "whether to shoot in a high arc",
     LIVE, .applies = has_projectile},
    {0},
};
#undef OWNER

static bool is_excerpt(const void *record)
{
    const struct record_spec *spec = record;
    return spec->first > 0 || spec->last != AUTO_INTEGER;
}

#define OWNER struct record_spec
static const struct key RECORD_KEYS[] = {
    {"columns", CHOICE(columns), DEFAULT("standard"), "which columns the CSV has",
     ONE_OF("standard", "classic", "all"), LIVE,
     MORE("See COLUMNS")},
    {"every", INTEGER(every, 1, 1e9), DEFAULT_AUTO,
     "frames between rows; auto: 1, or 10 with the classic columns", LIVE},
    {"first", INTEGER(first, 0, LAST_FRAME), DEFAULT("0"), "first frame of the CSV",
     LIVE, .applies = is_excerpt},
    {"last", INTEGER(last, 0, LAST_FRAME), DEFAULT_AUTO, "last frame; auto: as scene.length says",
     LIVE, .applies = is_excerpt},
    {0},
};
#undef OWNER

static bool holds_chain(const void *bottle)
{
    return ((const struct bottle_spec *)bottle)->water.model == CONTENTS_CHAIN;
}

static bool holds_balls(const void *bottle)
{
    return ((const struct bottle_spec *)bottle)->water.model == CONTENTS_BALLS;
}

#define IN_SCENARIO(member) PART_SCENARIO, offsetof(struct scenario, member)
#define IN_BOTTLE(member) PART_BOTTLE, offsetof(struct bottle_spec, member)

const struct section SECTIONS[] = {
    {"scene", IN_SCENARIO(scene), SCENE_KEYS, NULL,
     "How the scene is shown and run. None of this changes the motion."},
    {"world", IN_SCENARIO(world), WORLD_KEYS, NULL,
     "A frame is a fixed span of simulated time, cut into equal steps no longer than dt."},
    {"bottle", PART_BOTTLE, 0, BOTTLE_KEYS, NULL,
     "The empty shell. It collides as its convex outline, and its contents meet its true "
     "outline."},
    {"water", IN_BOTTLE(water), WATER_KEYS, NULL,
     "What a bottle holds."},
    {"chain", IN_BOTTLE(chain), CHAIN_KEYS, holds_chain,
     "For water.model = chain: ten droplets on the bottle's axis, joined by springs, with the "
     "first tied to the base."},
    {"balls", IN_BOTTLE(balls), BALLS_KEYS, holds_balls,
     "For water.model = balls: smooth, loose balls."},
    {"throw", IN_BOTTLE(throw), THROW_KEYS, NULL,
     "How a bottle starts. Place and velocity are those of the common centre of mass of shell "
     "and contents; with a path, of the middle of the base. "
     "A bottle on a pivot is placed upright, pinned, and then turned to its angle."},
    {"body", PART_BODY, 0, BODY_KEYS, NULL,
     "A rigid body. Two that touch use the geometric means of their frictions and of their "
     "restitutions. Only gravity, drag and a launch move a body along z, and collisions ignore "
     "z."},
    {"spring", PART_SPRING, 0, SPRING_KEYS, NULL,
     "A massless spring with a damper. An end on the world is placed in the world's frame."},
    {"pivot", PART_PIVOT, 0, PIVOT_KEYS, NULL,
     "A frictionless pin, which stays where the scene starts it. Two bodies pinned together do "
     "not collide with each other."},
    {"force", PART_FORCE, 0, FORCE_KEYS, NULL,
     "An applied force and torque, steady or periodic. The force keeps its direction in the "
     "world."},
    {"table", IN_SCENARIO(world.table), TABLE_KEYS, NULL,
     "Every contact with the table uses the table's own friction and restitution."},
    {"air", IN_SCENARIO(world.air), AIR_KEYS, NULL,
     "It drags on a bottle by its shape, and on a body by that body's own coefficients."},
    {"planet", IN_SCENARIO(world.planet), PLANET_KEYS, NULL,
     "Inverse-square gravity about the origin, added to world.gravity. The planet is not solid: "
     "inside it, the pull is in proportion to the distance from its centre."},
    {"pool", IN_SCENARIO(world.pool), POOL_KEYS, NULL,
     "A still liquid without waves, whose surface stays at right angles to gravity."},
    {"compare", PART_COMPARISON, 0, COMPARE_KEYS, NULL,
     "Theory beside measurement, in the panel and from bottleflip run --compare. See "
     "EXPRESSIONS."},
    {"aim", IN_SCENARIO(aim), AIM_KEYS, NULL,
     "What the * key and bottleflip run --aim solve for: the elevation and azimuth at which a "
     "launch reaches the place where a target starts."},
    {"record", IN_SCENARIO(record), RECORD_KEYS, NULL,
     "What goes into the CSV. A recording writes this section for itself."},
    {0},
};

/* clang-format on */
