/* The world in numbers: the side panel and the inspector. */
#ifndef DRAW_PANEL_H
#define DRAW_PANEL_H

#include "draw/scene/view.h"

/* A number to read while it changes. Returned by value, so that several can stand in one printf:
 * readout(x, 4).text. */
struct readout {
    char text[32];
};

/* About `digits` digits, with trailing zeros kept so that the text holds still. It is at most
 * digits + 5 characters long. What is not a number is "-". */
struct readout readout(double value, int digits);

/* The same, but never finer than `decimals` places: rounding noise reads as zero. */
struct readout readout_to(double value, int digits, int decimals);

enum {
    PANEL_WIDTH = 27, /* the columns that it needs, with the rule down its left side */
    STRIP_ROWS = 2,
    PANEL_HEIGHT = 22, /* rows in which either page shows; with fewer, the least needed go */
};

/* What the panel shows that the world does not know. */
struct panel_info {
    const char *scene;
    bool detailed;   /* every number, instead of those that a newcomer needs */
    int body;        /* whose motion to show, or -1 */
    long long frame; /* of the session */
    double speed;    /* of playback, as asked: 0.25 shows as 1/4 */
    double achieved; /* the true speed when the physics cannot keep up; otherwise 0 */
    bool paused;
    const char *recording;          /* the file's name, or NULL */
    const struct bottle_spec *next; /* for the strip: the next throw */
    const char *link;               /* the state of the link to another terminal, or NULL */
    bool linked;
    double linked_total;                   /* angular momentum of both sides, kg m^2/s */
    const struct comparisons *comparisons; /* may be NULL */
};

/* Returns the rows that it has to spare. */
struct canvas panel_draw(struct canvas canvas, const struct world *world,
                         const struct panel_info *info);

/* A throw needs the whole width. So its numbers are a strip under the picture, and the speed and
 * the recording stand in the picture's corner. */
void strip_draw(struct canvas strip, const struct world *world, const struct panel_info *info);
void corner_draw(struct canvas canvas, const struct panel_info *info);

/* A reading, after the keys that change it. Returns the column for the next. */
int strip_item(struct canvas strip, int column, int row, const char *keys, const char *format, ...)
    PRINTF_LIKE(5, 6);

/* For a panel of another kind: clears it, rules its left side, and returns the inside. */
struct canvas panel_frame(struct canvas canvas);

enum {
    INSPECTOR_WIDTH = 44
};

/* Position, velocity, density and each force of one body or particle, with no border. */
void inspector_draw(struct canvas canvas, const struct world *world, struct selection selected);

#endif
