#include "game/game.h"

#include <stdio.h>

/* A bottle that touches down within about this lean is close to settling on its base. */
static const double FORGIVEN_LEAN = 12 * DEGREE;
/* The middle of the touchdowns after which the default bottle stands. */
static const double BEST_OVERSHOOT = -4 * DEGREE;
/* The same throw would fall in the same way, so advice changes the touchdown by at least this. */
static const double LEAST_CHANGE = 4 * DEGREE;
/* Outside these fills, the water cannot spread enough, or weighs too little, to take the spin. */
static const double LOW_FILL = 0.2;
static const double HIGH_FILL = 0.5;
/* What a hand can give, m/s. */
static const double LEAST_POWER = 0.2, MOST_POWER = 3;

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

/* Names the key that turns the next touchdown back by `miss`, and how far to go with it.
 *
 * More power makes the flight longer by (1 + up / landing speed) / g for each m/s, in which the
 * bottle turns at its last spin. From a swing, more spin hardly helps: the pull is then shorter,
 * and the hand lower. The factors are measured on the built-in throws. */
static void advise(const struct world *world, const struct bottle *bottle, double miss, char *text,
                   size_t size)
{
    static const double AS_THE_HAND_RISES = 1.6, AS_THE_WATER_SPREADS = 0.55;
    const struct throw_spec *throw = &bottle->spec->throw;
    const struct flight *flight = &bottle->flight;
    double spin = fabs(throw->spin);
    double longer = (1 + throw->up / flight->touchdown_speed) / world->spec.gravity;
    double power = throw->up - miss / (fabs(flight->touchdown_spin) * longer *
                                       (is_auto(throw->height) ? AS_THE_HAND_RISES : 1));
    if (throw->mode == THROW_SWING && power > LEAST_POWER && power < MOST_POWER) {
        snprintf(text, size, "%c for power %.2f", miss > 0 ? '-' : '=', power);
        return;
    }
    double turned = sense_of(bottle) * (flight->touchdown_angle - throw->angle);
    bool spreads = bottle->model == CONTENTS_FLUID || bottle->model == CONTENTS_BALLS;
    double share = miss / (turned * (spreads ? AS_THE_WATER_SPREADS : 1));
    double wanted = spin > 1 && turned > 0 ? spin * clamp(1 - share, 0.5, 2) : spin + 5;
    snprintf(text, size, "%c for spin %.1f", (wanted - spin) * sense_of(bottle) < 0 ? '[' : ']',
             sense_of(bottle) * wanted);
}

/* What would fell it at any angle, with the key that mends that; or NULL. */
static const char *handicap(const struct world *world, const struct bottle *bottle)
{
    if (fabs(world->spec.table.tilt - world->spec.tilt) > bottle->tipping_heights.tipping_lean) {
        return "the slope is too steep. Try 0 for normal gravity";
    }
    if (bottle->spec->water.model != CONTENTS_FLUID) {
        return "only water takes the blow. Try m until it is fluid";
    }
    return fill_of(bottle) > HIGH_FILL  ? "top-heavy, and spinning fast. Try f for less water"
           : fill_of(bottle) < LOW_FILL ? "too light to stay down. Try F for more water"
                                        : NULL;
}

void coach_explain(const struct world *world, const struct bottle *bottle, char line[ADVICE_SIZE])
{
    const struct flight *flight = &bottle->flight;
    double overshoot = coach_overshoot(world, bottle);
    double from = fabs(flight->release_spin), to = fabs(flight->touchdown_spin);
    const char *side = overshoot > 0 ? "over" : "short";
    char advice[20];
    if (bottle->body->kicked) {
        snprintf(line, ADVICE_SIZE, "After the kick it %s. Enter throws again",
                 flight->phase == PHASE_UPRIGHT ? "came to stand" : "fell");
    } else if (flight->phase == PHASE_ON_CAP ||
               (flight->phase == PHASE_UPRIGHT && coach_flips(world, bottle) == 0)) {
        snprintf(line, ADVICE_SIZE, "Stood%s. Try %c for more spin",
                 flight->phase == PHASE_ON_CAP ? " on its cap" : ", but it never flipped",
                 sense_of(bottle) > 0 ? ']' : '[');
    } else if (flight->phase == PHASE_UPRIGHT) {
        bool slowed = bottle->model == CONTENTS_FLUID && to < 0.8 * from;
        snprintf(line, ADVICE_SIZE, "Stood: %.0f deg %s%s %.0f to %.0f rad/s. Try %s",
                 fabs(overshoot) / DEGREE, side,
                 slowed ? ", as water cut the spin from" : ", by luck: the spin went from", from,
                 to, slowed ? "m for ice" : "m again");
    } else if (fabs(overshoot) < FORGIVEN_LEAN && handicap(world, bottle)) {
        snprintf(line, ADVICE_SIZE, "Fell, though on target: %s", handicap(world, bottle));
    } else {
        double miss = overshoot - BEST_OVERSHOOT;
        advise(world, bottle, copysign(fmax(fabs(miss), LEAST_CHANGE), miss), advice,
               sizeof advice);
        bool kept_spin = bottle->model == CONTENTS_ICE && overshoot > 0;
        snprintf(line, ADVICE_SIZE, "Fell: it came down %.0f deg %s, %s %.0f rad/s. Try %s",
                 fabs(overshoot) / DEGREE, side, kept_spin ? "as ice kept" : "at", to, advice);
    }
}
