/* Numbers for people to read while they change. */
#ifndef DRAW_READOUT_H
#define DRAW_READOUT_H

/* Returned by value, so that several can stand in one printf: readout(x, 4).text. */
struct readout {
    char text[32];
};

/* About `digits` digits, with trailing zeros kept so that the text holds still. It is at most
 * digits + 5 characters long. What is not a number is "-". */
struct readout readout(double value, int digits);

/* The same, but never finer than `decimals` places: rounding noise reads as zero. */
struct readout readout_to(double value, int digits, int decimals);

#endif
