/* Reading a canvas in a test. */
#ifndef TESTS_SUPPORT_PICTURE_H
#define TESTS_SUPPORT_PICTURE_H

#include "draw/canvas.h"
#include "draw/scene/camera.h"

struct canvas picture_new(int width, int height, enum glyphs glyphs);

/* As canvas_print writes it. The text is valid until the next call. */
const char *picture_text(struct canvas canvas);

/* The cells that hold one of some ASCII characters. Positions are those of their middles. */
struct ink {
    int count;
    vec2 middle;
    struct bounds bounds;
};

/* `colour` is COLOUR_COUNT for any; `glyphs` is NULL for any but a space. */
struct ink picture_ink(struct canvas canvas, const char *glyphs, enum colour colour);

#ifndef assert_shows /* seat.h has its own */
#define assert_shows(canvas, text) check_shows(canvas, text, true, __LINE__)
#endif
#define assert_lacks(canvas, text) check_shows(canvas, text, false, __LINE__)

void check_shows(struct canvas canvas, const char *text, bool wanted, int line);

#endif
