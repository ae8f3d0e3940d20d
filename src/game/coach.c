#include "game/game.h"

#include <stdio.h>

/* A bottle that touches down within about this lean is close to settling on its base. */
static const double FORGIVEN_LEAN = 16 * DEGREE;
/* Water lands best a little past upright: the default bottle from about 0 to 13 degrees. */
static const double BEST_OVERSHOOT = 6 * DEGREE;
/* Outside these fills, the water cannot spread enough, or weighs too little, to take the spin. */
static const double LOW_FILL = 0.2;
static const double HIGH_FILL = 0.5;

/* +1 for a throw that turns anticlockwise, and -1 for the other way. */
static double sense_of(const struct bottle *bottle)
{
    return bottle->flight.release_spin < 0 ? -1 : 1;
}

/* An angle of the bottle, counted from standing on the table, in the sense of its spin. */
static double progress(const struct world *world, const struct bottle *bottle, double angle)
{
    return sense_of(bottle) * (angle - (world->table ? world->table->now.angle : 0));
}

/* Where it should have got to: the nearest upright that lies over half a turn from the start. */
static double goal_of(const struct world *world, const struct bottle *bottle)
{
    double start = progress(world, bottle, bottle->spec->throw.angle);
    double first = floor(start / (2 * PI) + 1.5);
    double nearest = round(progress(world, bottle, bottle->flight.touchdown_angle) / (2 * PI));
    return 2 * PI * fmax(first, nearest);
}

double coach_overshoot(const struct world *world, const struct bottle *bottle)
{
    return progress(world, bottle, bottle->flight.touchdown_angle) - goal_of(world, bottle);
}

int coach_flips(const struct world *world, const struct bottle *bottle)
{
    double turned = progress(world, bottle, bottle->body->now.angle) -
                    progress(world, bottle, bottle->spec->throw.angle);
    double least = bottle->flight.phase == PHASE_ON_CAP ? PI / 4 : PI;
    return (int)clamp(ceil((turned - least) / (2 * PI)), 0, 1000);
}

static double fill_of(const struct bottle *bottle)
{
    return bottle->model == CONTENTS_NONE ? 0 : bottle->water_volume / bottle->vessel.volume;
}

static const char *remedy(const struct bottle *bottle, bool too_far)
{
    bool is_water = bottle->model == CONTENTS_FLUID;
    if (too_far && is_water && fill_of(bottle) < LOW_FILL) {
        return "less spin or more water";
    }
    if (too_far && is_water && fill_of(bottle) > HIGH_FILL) {
        return "less spin or less water";
    }
    return too_far ? "less spin or less power" : "more spin or more power";
}

/* For a bottle that came down nearly upright and fell all the same. */
static void explain_near_miss(const struct world *world, const struct bottle *bottle,
                              char line[ADVICE_SIZE])
{
    double spin = fabs(bottle->flight.touchdown_spin);
    double slope = fabs(world->spec.table.tilt - world->spec.tilt);
    bool fell_onward = progress(world, bottle, bottle->body->now.angle) > goal_of(world, bottle);
    if (slope > bottle->tipping_heights.tipping_lean) {
        snprintf(line, ADVICE_SIZE, "it cannot stand on a slope of %.0f degrees: it tips at %.0f",
                 slope / DEGREE, bottle->tipping_heights.tipping_lean / DEGREE);
    } else if (bottle->model != CONTENTS_FLUID && bottle->model != CONTENTS_BALLS) {
        snprintf(line, ADVICE_SIZE, "on target, but still spinning at %.0f rad/s: try liquid water",
                 spin);
    } else if (fill_of(bottle) > HIGH_FILL) {
        snprintf(line, ADVICE_SIZE,
                 "on target, but top-heavy and spinning at %.0f rad/s: less water", spin);
    } else if (fill_of(bottle) < LOW_FILL) {
        snprintf(line, ADVICE_SIZE, "on target, but too light to stay down: more water");
    } else {
        /* The way that it fell is no guide: one that lands short often tips onward, over its rim.
         */
        snprintf(line, ADVICE_SIZE, "close: it came down on its base, then %s: a little %s spin",
                 fell_onward ? "tipped onward" : "fell back",
                 coach_overshoot(world, bottle) > BEST_OVERSHOOT ? "less" : "more");
    }
}

void coach_explain(const struct world *world, const struct bottle *bottle, char line[ADVICE_SIZE])
{
    const struct flight *flight = &bottle->flight;
    double overshoot = coach_overshoot(world, bottle);
    if (!flight->touched) {
        snprintf(line, ADVICE_SIZE, "it has not come down yet");
    } else if (flight->phase == PHASE_UPRIGHT || flight->phase == PHASE_ON_CAP) {
        snprintf(line, ADVICE_SIZE, "the spin went from %.1f to %.1f rad/s in the air",
                 fabs(flight->release_spin), fabs(flight->touchdown_spin));
    } else if (fabs(overshoot) > FORGIVEN_LEAN) {
        bool first_turn =
            goal_of(world, bottle) < progress(world, bottle, bottle->spec->throw.angle) + 3 * PI;
        snprintf(line, ADVICE_SIZE, "%s-rotated by %.0f degrees%s: %s",
                 overshoot > 0 ? "over" : "under", fabs(overshoot) / DEGREE,
                 first_turn ? "" : " on an extra turn", remedy(bottle, overshoot > 0));
    } else {
        explain_near_miss(world, bottle, line);
    }
}
