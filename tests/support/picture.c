#include "support/picture.h"

#include <string.h>

#include "support/suite.h"

struct canvas picture_new(int width, int height, enum glyphs glyphs)
{
    struct canvas canvas;
    struct error error;
    assert_ok(canvas_create(&canvas, width, height, glyphs, &error), error);
    return canvas;
}

const char *picture_text(struct canvas canvas)
{
    static char text[1 << 17];
    struct error error;
    text[0] = '\0';
    FILE *file = fmemopen(text, sizeof text, "w");
    ck_assert_ptr_nonnull(file);
    assert_ok(canvas_print(canvas, file, false, &error), error);
    fclose(file);
    return text;
}

struct ink picture_ink(struct canvas canvas, const char *glyphs, enum colour colour)
{
    struct ink ink = {.bounds = EMPTY_BOUNDS};
    for (int row = 0; row < canvas.height; row++) {
        for (int column = 0; column < canvas.width; column++) {
            struct canvas_cell cell = canvas.cells[row * canvas.stride + column];
            bool listed =
                glyphs ? cell.glyph < 128 && strchr(glyphs, cell.glyph) : cell.glyph != ' ';
            if (listed && (colour == COLOUR_COUNT || cell.style.colour == colour)) {
                vec2 middle = {column + 0.5, row + 0.5};
                ink.middle = vec2_between(ink.middle, middle, 1.0 / ++ink.count);
                bounds_include(&ink.bounds, middle, 0);
            }
        }
    }
    return ink;
}

void check_shows(struct canvas canvas, const char *text, bool wanted, int line)
{
    const char *picture = picture_text(canvas);
    if ((strstr(picture, text) != NULL) != wanted) {
        fputs(picture, stderr);
        ck_abort_msg("line %d: the picture %s '%s'", line, wanted ? "lacks" : "shows", text);
    }
}
