/* Meters: the functions of an expression that watch a value from frame to frame, as an instrument
 * would. Each is given only the frames in which its arguments are known. */
#ifndef SCENARIO_EXPRESSION_METERS_H
#define SCENARIO_EXPRESSION_METERS_H

#include <math.h>
#include <stdbool.h>

#define UNKNOWN ((double)NAN)

struct sample {
    double time, value;
    double other; /* the second argument, if there is one */
};

/* A straight line through points by least squares, kept as Welford's running moments. */
struct line_fit {
    double count, mean_x, mean_y, sum_xx, sum_xy;
};

/* The turning points of something that oscillates. */
struct swings {
    double direction;        /* 1 while it rises, -1 while it falls, 0 until it moves */
    double reach, reached;   /* the farthest that it has gone that way, and when */
    double turn;             /* its value at the last turning point */
    double swing, largest;   /* from one turning point to the next: the last, and of all */
    long long turning_count; /* turning points so far */
    bool died_away;          /* into noise, so that period and decay keep their last reading */
};

struct meter {
    double reading;
    struct sample last, before_last;
    struct line_fit fit;
    struct swings swings;
};

void meter_clear(struct meter *meter);

/* Each updates meter->reading. The caller then moves `now` into meter->last. */
void meter_first(struct meter *meter, struct sample now);
void meter_latest(struct meter *meter, struct sample now);
void meter_previous(struct meter *meter, struct sample now);
void meter_highest(struct meter *meter, struct sample now);
void meter_lowest(struct meter *meter, struct sample now);
void meter_mean(struct meter *meter, struct sample now);
void meter_rate(struct meter *meter, struct sample now);
void meter_slope(struct meter *meter, struct sample now);
void meter_crossing(struct meter *meter, struct sample now);
void meter_peak(struct meter *meter, struct sample now);
void meter_period(struct meter *meter, struct sample now);
void meter_amplitude(struct meter *meter, struct sample now);
void meter_decay(struct meter *meter, struct sample now);

#endif
