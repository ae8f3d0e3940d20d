#include "draw/canvas.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "text/words.h"

static const struct canvas_cell BLANK = {' ', {COLOUR_PLAIN, 0}, COLOUR_PLAIN};

enum status canvas_create(struct canvas *canvas, int width, int height, enum glyphs glyphs,
                          struct error *error)
{
    width = width > 0 ? width : 0;
    height = height > 0 ? height : 0;
    *canvas = (struct canvas){.glyphs = glyphs};
    canvas->cells = calloc((size_t)width * (size_t)height + 1, sizeof *canvas->cells);
    if (!canvas->cells) {
        return FAIL_MEMORY(error);
    }
    canvas->width = canvas->stride = width;
    canvas->height = height;
    canvas_clear(*canvas);
    return STATUS_OK;
}

void canvas_free(struct canvas *canvas)
{
    free(canvas->cells);
    *canvas = (struct canvas){0};
}

struct canvas canvas_part(struct canvas canvas, struct rect rect)
{
    int left = int_clamp(rect.column, 0, canvas.width);
    int top = int_clamp(rect.row, 0, canvas.height);
    struct canvas part = canvas;
    part.width = int_clamp(rect.column + rect.width, left, canvas.width) - left;
    part.height = int_clamp(rect.row + rect.height, top, canvas.height) - top;
    if (part.width > 0 && part.height > 0) {
        part.cells = canvas_at(canvas, left, top);
    }
    return part;
}

struct canvas_cell *canvas_at(struct canvas canvas, int column, int row)
{
    if (column < 0 || column >= canvas.width || row < 0 || row >= canvas.height) {
        return NULL;
    }
    return &canvas.cells[row * canvas.stride + column];
}

/* Whether terminals print it, one column wide. */
static bool can_show(enum glyphs glyphs, unsigned glyph)
{
    static const uint16_t narrow[][2] = {
        {0x2800, 0x28ff}, /* braille */
        {0x2500, 0x25fc}, /* box lines, blocks and shapes */
        {0x00ae, 0x02ff}, /* accented Latin, the degree sign, powers */
        {0x0391, 0x0481}, /* Greek and Cyrillic */
        {0x2010, 0x2027}, /* punctuation */
        {0x2190, 0x22ff}, /* arrows and mathematics */
    };
    if (glyph >= ' ' && glyph <= '~') {
        return true;
    }
    for (int i = 0; glyphs == GLYPHS_FINE && i < COUNT_OF(narrow); i++) {
        if (glyph >= narrow[i][0] && glyph <= narrow[i][1]) {
            return true;
        }
    }
    return false;
}

void canvas_put(struct canvas canvas, int column, int row, unsigned glyph, struct style style)
{
    struct canvas_cell *cell = canvas_at(canvas, column, row);
    if (cell) {
        uint16_t stand_in = glyph == u'²' ? '2' : '?';
        cell->glyph = can_show(canvas.glyphs, glyph) ? (uint16_t)glyph : stand_in;
        cell->style = style;
    }
}

void canvas_clear(struct canvas canvas)
{
    canvas_fill(canvas, (struct rect){0, 0, canvas.width, canvas.height}, ' ', BLANK.style);
}

void canvas_fill(struct canvas canvas, struct rect rect, unsigned glyph, struct style style)
{
    struct canvas part = canvas_part(canvas, rect);
    for (int row = 0; row < part.height; row++) {
        for (int column = 0; column < part.width; column++) {
            part.cells[row * part.stride + column] =
                (struct canvas_cell){(uint16_t)glyph, style, COLOUR_PLAIN};
        }
    }
}

/* Takes one character off the front of the text. */
static unsigned take_glyph(const char **text)
{
    uint32_t code = 0;
    int length = utf8_read(*text, &code);
    *text += length > 0 ? length : 1;
    return length > 0 ? code : '?';
}

int canvas_text(struct canvas canvas, int column, int row, struct style style, const char *text)
{
    while (*text) {
        canvas_put(canvas, column++, row, take_glyph(&text), style);
    }
    return column;
}

int canvas_printf(struct canvas canvas, int column, int row, struct style style, const char *format,
                  ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return canvas_text(canvas, column, row, style, text);
}

int canvas_text_width(const char *text)
{
    return canvas_text((struct canvas){0}, 0, 0, BLANK.style, text);
}

void canvas_centre(struct canvas canvas, int row, struct style style, const char *text)
{
    canvas_text(canvas, int_max((canvas.width - canvas_text_width(text)) / 2, 0), row, style, text);
}

/* Where the line that starts `text` ends: at a newline, at the last space that fits, or else in
 * the middle of a word. */
static const char *line_end(const char *text, int width)
{
    const char *space = NULL;
    for (int column = 0; *text && *text != '\n'; column++) {
        if (*text == ' ' && column > 0) {
            space = text;
        }
        if (column == width) {
            return space ? space : text;
        }
        take_glyph(&text);
    }
    return text;
}

int canvas_paragraph(struct canvas canvas, int row, struct style style, const char *text)
{
    for (; *text && canvas.width > 0; row++) {
        const char *end = line_end(text, canvas.width);
        for (int column = 0; text < end; column++) {
            canvas_put(canvas, column, row, take_glyph(&text), style);
        }
        text += *text == '\n' ? 1 : strspn(text, " ");
    }
    return row;
}

struct canvas canvas_box(struct canvas canvas, const char *title, struct style style)
{
    int right = canvas.width - 1;
    int bottom = canvas.height - 1;
    unsigned level = canvas_glyph(canvas, '-', u'─');
    unsigned upright = canvas_glyph(canvas, '|', u'│');
    canvas_clear(canvas);
    canvas_fill(canvas, (struct rect){0, 0, right, 1}, level, style);
    canvas_fill(canvas, (struct rect){0, bottom, right, 1}, level, style);
    canvas_fill(canvas, (struct rect){0, 0, 1, bottom}, upright, style);
    canvas_fill(canvas, (struct rect){right, 0, 1, bottom}, upright, style);
    canvas_put(canvas, 0, 0, canvas_glyph(canvas, '+', u'┌'), style);
    canvas_put(canvas, right, 0, canvas_glyph(canvas, '+', u'┐'), style);
    canvas_put(canvas, 0, bottom, canvas_glyph(canvas, '+', u'└'), style);
    canvas_put(canvas, right, bottom, canvas_glyph(canvas, '+', u'┘'), style);
    if (title) {
        struct canvas top = canvas_part(canvas, (struct rect){2, 0, right - 2, 1});
        canvas_printf(top, 0, 0, style, " %s ", title);
    }
    return canvas_part(canvas, (struct rect){1, 1, right - 1, bottom - 1});
}

static bool same_style(struct style a, struct style b)
{
    return a.colour == b.colour && a.attributes == b.attributes;
}

/* The background is not known here, so it keeps to the eight colours that every theme adjusts. */
static void add_style(struct buffer *text, struct style style)
{
    int number = palette_number(style.colour, 8, true);
    buffer_printf(text, "\033[0%s%s", style.attributes & ATTRIBUTE_BOLD ? ";1" : "",
                  style.attributes & ATTRIBUTE_REVERSE ? ";7" : "");
    if (number != TERMINAL_DEFAULT) {
        buffer_printf(text, ";3%d", number);
    }
    buffer_add_char(text, 'm');
}

enum status canvas_print(struct canvas canvas, FILE *file, bool coloured, struct error *error)
{
    struct buffer text = {0};
    for (int row = 0; row < canvas.height; row++) {
        const struct canvas_cell *cells = canvas_at(canvas, 0, row);
        int end = canvas.width;
        while (end > 0 && cells[end - 1].glyph == ' ') {
            end--;
        }
        struct style current = BLANK.style;
        for (int column = 0; column < end; column++) {
            if (coloured && !same_style(cells[column].style, current)) {
                current = cells[column].style;
                add_style(&text, current);
            }
            utf8_add(&text, cells[column].glyph);
        }
        buffer_add(&text, same_style(current, BLANK.style) ? "\n" : "\033[0m\n");
    }
    enum status status = buffer_status(&text, error);
    fputs(buffer_text(&text), file);
    buffer_free(&text);
    if ((fflush(file) != 0 || ferror(file)) && errno != EPIPE) {
        return FAIL(error, STATUS_FAILED, "cannot write the picture: %s", strerror(errno));
    }
    return status;
}
