#include "scenario/expression/meters.h"

#include "base/maths.h"

/* A turning point counts once the value has come back by this share of the swing that led to it,
 * so that ripples do not. */
static const double TURNED = 0.1;
/* A swing this much smaller than another is noise beside it. */
static const double NOISE = 0.02;
/* A swing this much larger than the last starts a new oscillation. */
static const double SURGE = 4;
/* Of the value itself: rounding errors are no swing at all. */
static const double ROUNDING = 1e-11;

void meter_clear(struct meter *meter)
{
    const struct sample none = {UNKNOWN, UNKNOWN, UNKNOWN};
    *meter = (struct meter){.reading = UNKNOWN, .last = none, .before_last = none};
}

static void fit_add(struct line_fit *fit, double x, double y)
{
    double from_mean = x - fit->mean_x;
    fit->count++;
    fit->mean_x += from_mean / fit->count;
    fit->mean_y += (y - fit->mean_y) / fit->count;
    fit->sum_xx += from_mean * (x - fit->mean_x);
    fit->sum_xy += from_mean * (y - fit->mean_y);
}

static double fit_slope(const struct line_fit *fit)
{
    return fit->sum_xx > 0 ? fit->sum_xy / fit->sum_xx : UNKNOWN;
}

void meter_first(struct meter *meter, struct sample now)
{
    if (isnan(meter->reading)) {
        meter->reading = now.value;
    }
}

void meter_latest(struct meter *meter, struct sample now)
{
    meter->reading = now.value;
}

void meter_previous(struct meter *meter, struct sample now)
{
    if (now.value != meter->last.value) {
        meter->reading = meter->last.value;
    }
}

void meter_highest(struct meter *meter, struct sample now)
{
    meter->reading = fmax(meter->reading, now.value);
}

void meter_lowest(struct meter *meter, struct sample now)
{
    meter->reading = fmin(meter->reading, now.value);
}

void meter_mean(struct meter *meter, struct sample now)
{
    fit_add(&meter->fit, now.time, now.value);
    meter->reading = meter->fit.mean_y;
}

void meter_rate(struct meter *meter, struct sample now)
{
    meter->reading = (now.value - meter->last.value) / (now.time - meter->last.time);
}

void meter_slope(struct meter *meter, struct sample now)
{
    fit_add(&meter->fit, now.time, now.value);
    meter->reading = fit_slope(&meter->fit);
}

void meter_crossing(struct meter *meter, struct sample now)
{
    double before = meter->last.value;
    if (isnan(meter->reading) && before > 0 && now.value <= 0) {
        double share = before / (before - now.value);
        meter->reading = meter->last.other + share * (now.other - meter->last.other);
    }
}

/* If the last sample is a maximum (sign 1) or a minimum (sign -1), the vertex of the parabola
 * through it and its two neighbours, which is far more exact than a frame. */
static bool find_vertex(const struct meter *meter, struct sample now, double sign,
                        struct sample *vertex)
{
    double rise = meter->last.value - meter->before_last.value;
    double fall = meter->last.value - now.value;
    if (!(sign * rise > 0 && sign * fall >= 0)) {
        return false;
    }
    double frames = (rise - fall) / (2 * (rise + fall));
    vertex->time = meter->last.time + frames * (now.time - meter->last.time);
    vertex->value = meter->last.value + frames * (rise - fall) / 4;
    return true;
}

void meter_peak(struct meter *meter, struct sample now)
{
    struct sample vertex;
    if (find_vertex(meter, now, 1, &vertex)) {
        meter->reading = vertex.value;
    }
}

/* Returns true at each new turning point, whose time is then in `when`. The swing that leads
 * to the first is only part of one. */
static bool follow_swings(struct meter *meter, struct sample now, double *when)
{
    struct swings *swings = &meter->swings;
    if (isnan(meter->last.value)) {
        swings->turn = swings->reach = now.value;
    }
    if (swings->direction == 0) {
        if (fabs(now.value - swings->turn) > ROUNDING * fabs(now.value)) {
            swings->direction = now.value > swings->turn ? 1 : -1;
        }
        return false;
    }
    struct sample vertex;
    if (find_vertex(meter, now, swings->direction, &vertex) &&
        swings->direction * (vertex.value - swings->reach) > 0) {
        swings->reach = vertex.value;
        swings->reached = vertex.time;
    }
    double swing = swings->direction * (swings->reach - swings->turn);
    if (swing <= 0 || swings->direction * (swings->reach - now.value) <= TURNED * swing) {
        return false;
    }
    if (swing > SURGE * swings->swing && swing > swings->largest / SURGE) {
        swings->turning_count = 0;
        swings->died_away = false;
        meter->fit = (struct line_fit){0};
    }
    swings->died_away = swings->died_away || swing < NOISE * swings->largest;
    swings->swing = swing;
    swings->turning_count++;
    swings->largest = fmax(swings->largest, swing);
    swings->turn = swings->reach;
    swings->direction = -swings->direction;
    *when = swings->reached;
    return true;
}

void meter_period(struct meter *meter, struct sample now)
{
    const struct swings *swings = &meter->swings;
    double when = 0;
    if (follow_swings(meter, now, &when) && !swings->died_away && swings->turning_count % 2 == 1) {
        fit_add(&meter->fit, meter->fit.count, when);
        meter->reading = fit_slope(&meter->fit);
    }
}

void meter_amplitude(struct meter *meter, struct sample now)
{
    double when = 0;
    if (follow_swings(meter, now, &when) && meter->swings.turning_count > 1) {
        meter->reading = meter->swings.swing / 2;
    }
}

void meter_decay(struct meter *meter, struct sample now)
{
    const struct swings *swings = &meter->swings;
    double when = 0;
    if (follow_swings(meter, now, &when) && !swings->died_away && swings->turning_count > 1) {
        fit_add(&meter->fit, when, portable_log(swings->swing));
        meter->reading = -fit_slope(&meter->fit);
    }
}
