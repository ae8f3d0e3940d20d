/* The solver's settings. One set serves every scene; docs/water.md gives the reason for each. */
#ifndef CORE_WATER_SETTINGS_H
#define CORE_WATER_SETTINGS_H

/* Lengths, in droplet spacings. */
static const double SUPPORT = 2.4;       /* droplets farther apart do not feel each other */
static const double WALL_REACH = 0.875;  /* nor does a droplet feel a wall farther than this */
static const double WALL_SHARE = 0.1875; /* of the density, given by a wall half a spacing away */
static const double WALL_MARGIN = 0.2;   /* nearer than this, the wall stops a droplet dead */
static const double LIST_TRAVEL = 1.5; /* of the fastest droplet, before neighbours are relisted */

/* Times, in crossings: the time that sound takes to cross the support. */
static const double COURANT = 0.4;   /* the longest step */
static const double BULK_TIME = 0.1; /* pressure leads density by this, which damps sound */
static const double RECOIL = 1.0;

/* Viscosity that calms the droplets' jostling. */
static const double CALMING =
    0.005; /* its least value, in spacing sqrt(standard gravity spacing) */
static const double COLLISION = 0.0; /* its rise with the speed at which two droplets close */

static const double STANDARD_GRAVITY = 9.81;

#endif
