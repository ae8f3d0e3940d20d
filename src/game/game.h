/* The game: aim, throw, and land on one table after another while the hand shakes ever more.
 * It only chooses parameters and reads verdicts, so every throw is an ordinary, recordable run. */
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "draw/canvas.h"
#include "physics/world.h"

enum {
    ADVICE_SIZE = 80 /* so a line fits the narrowest usual terminal */
};

/* coach.c: why a throw ended as it did, from its physics. */

/* How far past upright it had turned when it touched down, rad; negative if it fell short. */
double coach_overshoot(const struct world *world, const struct bottle *bottle);

/* How many times a bottle that now stands has gone over; 0 if it only dropped. */
int coach_flips(const struct world *world, const struct bottle *bottle);

/* One line, such as "Fell: it came down 40 deg over, at 6 rad/s. Try [ for spin 13.0". For any
 * bottle that has touched down, in the game or out of it. */
void coach_explain(const struct world *world, const struct bottle *bottle, char line[ADVICE_SIZE]);

enum game_control {
    GAME_SPIN,
    GAME_POWER,
    GAME_FILL,
    GAME_CONTROLS,
};

struct game_range {
    double low, high;
    double step; /* of one key press */
};

extern const struct game_range GAME_RANGES[GAME_CONTROLS];

/* It owns no memory: copy it, or drop it, freely. */
struct game {
    int seed;
    double sense;            /* of the spin: 1 is anticlockwise, -1 clockwise */
    bool swings;             /* so power turns the bottle further, and spin hardly does */
    struct table_spec table; /* the scene's own */
    double height;           /* the scene's throw.height, or AUTO */
    double hand_height;      /* of the release, if the hand keeps just above the table; else NaN */

    double aim[GAME_CONTROLS]; /* rad/s, m/s upward, share of the volume */
    int throws, landings;
    int score, streak, best_streak;
    double last_overshoot;     /* see coach_overshoot */
    char message[ADVICE_SIZE]; /* one line for the player; never empty */
};

/* A parameter as --set names it, in SI units. */
struct game_setting {
    const char *key;
    double value;
};

enum {
    GAME_SETTINGS = 7,
    GAME_TABLES = 7, /* levels before they repeat */
};

/* The world needs a table and a bottle. The aim starts at the first bottle's throw. */
void game_start(struct game *game, const struct world *world, int seed);

/* So many key presses; negative for less. */
void game_adjust(struct game *game, enum game_control control, int steps);

/* What to set before making the next throw's world: the aim with its scatter, and the level's
 * table. It gives the same answer until the aim changes or a throw is judged. */
void game_settings(const struct game *game, struct game_setting settings[GAME_SETTINGS]);

/* Call once for each throw, when the first bottle has its verdict. A throw that is given up after
 * its first touch may be judged too, so that giving up cannot save a streak. */
void game_judge(struct game *game, const struct world *world);

/* From 1. Each landing raises it, and a miss leaves it for another try. */
int game_level(const struct game *game);

/* "steady table", "moving table" and so on. */
const char *game_level_name(const struct game *game);

/* The score and the aim, in place of strip_draw. The message is left to the caller. */
void scoreboard_draw(struct canvas strip, const struct game *game);

#endif
