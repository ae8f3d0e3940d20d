/* The solver's settings. One set serves every scene; docs/sph.md gives the reason for each. */
#ifndef PHYSICS_WATER_SPH_SETTINGS_H
#define PHYSICS_WATER_SPH_SETTINGS_H

/* Lengths, in droplet spacings. */
static const double SUPPORT = 2.4;     /* droplets farther apart do not feel each other */
static const double CORNER = 0.8;      /* where two walls meet, they blend over this */
static const double CUSHION = 0.4;     /* nearer than this, the wall itself adds to the density */
static const double WALL_MARGIN = 0.1; /* nearer than this, the wall stops a droplet dead */
static const double LIST_TRAVEL = 1.5; /* of the fastest droplet, before neighbours are relisted */

/* The shape of the smoothing kernel: see loops/smoothing_kernel.h. */
static const double KERNEL_SHAPE = 3.15;

/* In supports. The smoothing kernel beyond is under 0.03 % of its peak. */
static const double LIST_REACH = 0.94;

/* Times, in crossings: the time that sound takes to cross the support. */
static const double COURANT = 0.5;     /* the longest step */
static const double RECOIL_LAG = 0.35; /* see recoil.h */
static const double RELAXATION_TIME = 1.5;

/* Shares of the rest density. */
static const double CUSHION_SHARE = 0.3; /* what the cushion adds, at the wall */
static const double SOFT_SQUEEZE = 0.25; /* how far below it the soft pressure begins */

/* Water held under pressure yields by this much of its first squeeze again, which damps sound. */
static const double RELAXATION_STRAIN = 0.5;

/* The least viscosity between droplets, which calms their jostling, over
 * spacing sqrt(STANDARD_GRAVITY spacing). */
static const double CALMING = 0.006;
static const double STANDARD_GRAVITY = 9.81;

#endif
