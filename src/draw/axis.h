/* Round numbers along an axis, for charts, heat maps and rulers. */
#ifndef DRAW_AXIS_H
#define DRAW_AXIS_H

enum {
    LABEL_SIZE = 32,
    MAX_MARKS = 40,
};

struct ticks {
    double first, step;
    int count;
};

/* Labels that take the place of round numbers: names, or the values along an uneven scale. */
struct axis_marks {
    int count; /* 0: round numbers after all */
    double at[MAX_MARKS];
    char labels[MAX_MARKS][LABEL_SIZE];
};

/* The least of 1, 2 and 5 times a power of ten that is not below `value`, which is positive. */
double round_up_nicely(double value);

/* Round values between `low` and `high`, no closer than (high - low) / most_gaps. */
struct ticks ticks_between(double low, double high, double most_gaps);

/* Writes a value with the digits that tell it from one `step` away. Returns the text's length. */
int tick_label(char text[LABEL_SIZE], double value, double step);

#endif
