/* Films the real program throwing its default flip, as an animated SVG and one frame of text.
 *
 *     film ANIMATION.svg FRAME.txt
 *
 * The film is timed by the clock on the panel, so a busy machine does not slow it. Its pictures lie
 * one under another, and a CSS animation moves them past the window. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/pty.h"
#include "text/buffer.h"
#include "text/words.h"

enum {
    COLUMNS = 80,
    ROWS = 24,
    CELL_WIDTH = 9, /* pixels */
    CELL_HEIGHT = 18,
    BASELINE = 14,
    MARGIN = 8,
    MOST_PICTURES = 400,
    MOST_SHAPES = MOST_PICTURES * ROWS * 2,
    DIVIDE = 39, /* rows are cut here, since either part often stays as it was */
    PAPER = 0x14161b,
    INK = 0xd8d8d8,
};

static const double GAP = 0.045;                       /* s of film between pictures */
static const double FIRST_HOLD = 1.2, LAST_HOLD = 2.5; /* s of film */
static const double SETTLING = 1.5;                    /* s of film after the verdict */
static const double STILL_ANGLE = 235;                 /* degrees, for the frame of text */

struct look {
    int ink, paper;
    bool bold;
};

struct film {
    char *shapes[MOST_SHAPES]; /* each different part of a row is defined once */
    int shape_count;
    struct buffer pictures;
    double times[MOST_PICTURES]; /* s of film */
    double clock;                /* simulated s, at the last picture */
    int count;
};

static int rgb_of(const struct pty *pty, VTermColor colour, int otherwise)
{
    if (VTERM_COLOR_IS_DEFAULT_FG(&colour) || VTERM_COLOR_IS_DEFAULT_BG(&colour)) {
        return otherwise;
    }
    if (VTERM_COLOR_IS_INDEXED(&colour) && colour.indexed.idx >= 16) { /* xterm's own levels */
        int index = colour.indexed.idx, rgb = 0;
        for (int place = 36; place > 0; place /= 6) {
            int step = (index - 16) / place % 6;
            rgb = rgb << 8 | (index >= 232 ? 8 + 10 * (index - 232) : step ? 55 + 40 * step : 0);
        }
        return rgb;
    }
    vterm_screen_convert_color_to_rgb(pty->screen, &colour);
    return colour.rgb.red << 16 | colour.rgb.green << 8 | colour.rgb.blue;
}

static char read_cell(const struct pty *pty, int column, int row, struct look *look)
{
    VTermScreenCell cell;
    vterm_screen_get_cell(pty->screen, (VTermPos){row, column}, &cell);
    int ink = rgb_of(pty, cell.fg, INK), paper = rgb_of(pty, cell.bg, PAPER);
    *look = cell.attrs.reverse ? (struct look){paper, ink, cell.attrs.bold}
                               : (struct look){ink, paper, cell.attrs.bold};
    return (char)(cell.chars[0] ? cell.chars[0] : ' ');
}

static void add_washes(struct buffer *svg, const struct look *looks, int first, int end)
{
    for (int from = first, to; from < end; from = to) {
        for (to = from; to < end && looks[to].paper == looks[from].paper; to++) {
        }
        if (looks[from].paper != PAPER) {
            buffer_printf(svg, "<path d='M%d 0H%dv%dH%d' fill='#%06x'/>", from * CELL_WIDTH,
                          to * CELL_WIDTH, CELL_HEIGHT, from * CELL_WIDTH, looks[from].paper);
        }
    }
}

/* Each character is given its place, so any font keeps to the grid. */
static void add_text(struct buffer *svg, char *glyphs, const struct look *looks, int from, int end)
{
    struct buffer text = {0};
    buffer_add(svg, "<text x='");
    for (int at = from; at < end; at++) {
        if (glyphs[at] != ' ' && looks[at].ink == looks[from].ink &&
            looks[at].bold == looks[from].bold) {
            buffer_printf(svg, at == from ? "%d" : " %d", at * CELL_WIDTH);
            buffer_printf(&text, strchr("<>&", glyphs[at]) ? "&#%d;" : "%c", glyphs[at]);
            glyphs[at] = ' ';
        }
    }
    buffer_printf(svg, "' y='%d'", BASELINE);
    if (looks[from].ink != INK) {
        buffer_printf(svg, " fill='#%06x'", looks[from].ink);
    }
    buffer_printf(svg, "%s>%s</text>", looks[from].bold ? " class='b'" : "", buffer_text(&text));
    buffer_free(&text);
}

static void add_row_part(struct film *film, const struct pty *pty, int row, int first, int end)
{
    char glyphs[COLUMNS];
    struct look looks[COLUMNS];
    struct buffer shape = {0};
    for (int column = first; column < end; column++) {
        glyphs[column] = read_cell(pty, column, row, &looks[column]);
    }
    add_washes(&shape, looks, first, end);
    for (int column = first; column < end; column++) {
        if (glyphs[column] != ' ') {
            add_text(&shape, glyphs, looks, column, end);
        }
    }
    if (*buffer_text(&shape)) {
        int id = 0;
        while (id < film->shape_count && strcmp(film->shapes[id], buffer_text(&shape)) != 0) {
            id++;
        }
        if (id == film->shape_count) {
            film->shapes[film->shape_count++] = text_copy(buffer_text(&shape));
        }
        buffer_printf(&film->pictures, "<use href='#r%x' y='%d'/>", id,
                      (film->count * ROWS + row) * CELL_HEIGHT);
    }
    buffer_free(&shape);
}

static double film_time(const struct film *film, struct pty *pty)
{
    double speed = pty_shows(pty, "speed 1/") ? 1 / pty_number(pty, "speed 1/") : 1;
    return film->count
               ? film->times[film->count - 1] + (pty_number(pty, "time") - film->clock) / speed
               : 0;
}

static void shoot(struct film *film, struct pty *pty)
{
    for (int row = 0; row < ROWS; row++) {
        add_row_part(film, pty, row, 0, DIVIDE);
        add_row_part(film, pty, row, DIVIDE, COLUMNS);
    }
    buffer_add(&film->pictures, "\n");
    double time = film_time(film, pty);
    film->times[film->count++] = time;
    film->clock = pty_number(pty, "time");
}

static void write_animation(const struct film *film, FILE *file)
{
    int width = COLUMNS * CELL_WIDTH, height = ROWS * CELL_HEIGHT;
    double length = FIRST_HOLD + film->times[film->count - 1] + LAST_HOLD;
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d'>\n<style>\n"
            "text{font-family:'DejaVu Sans Mono',Menlo,Consolas,monospace;font-size:15px}\n"
            ".b{font-weight:bold}\n#film{animation:roll %.2fs step-end infinite}\n@keyframes roll{",
            width + 2 * MARGIN, height + 2 * MARGIN, length);
    for (int i = 0; i < film->count; i++) {
        fprintf(file, "%.2f%%{transform:translateY(%dpx)}",
                i ? 100 * (FIRST_HOLD + film->times[i]) / length : 0, -i * height);
    }
    fprintf(file, "}\n</style>\n<defs>\n");
    for (int i = 0; i < film->shape_count; i++) {
        fprintf(file, "<g id='r%x'>%s</g>\n", i, film->shapes[i]);
    }
    fprintf(file,
            "</defs>\n<rect width='100%%' height='100%%' rx='6' fill='#%06x'/>\n"
            "<svg x='%d' y='%d' width='%d' height='%d' shape-rendering='crispEdges'>"
            "<g id='film' fill='#%06x'>\n%s</g></svg>\n</svg>\n",
            PAPER, MARGIN, MARGIN, width, height, INK, buffer_text(&film->pictures));
}

static void write_still(struct pty *pty, FILE *file)
{
    const char *line = pty_text(pty);
    for (int row = 0; row < ROWS; row++, line += COLUMNS + 1) {
        int length = COLUMNS;
        while (length > 0 && line[length - 1] == ' ') {
            length--;
        }
        fprintf(file, "%.*s\n", length, line);
    }
}

/* The program ends each picture by asking for a receipt. */
static bool picture_is_whole(const struct pty *pty)
{
    static const char REQUEST[] = "\033[5n";
    size_t length = strlen(REQUEST);
    return pty->received_count >= length &&
           strcmp(pty->received + pty->received_count - length, REQUEST) == 0;
}

static bool has_verdict(struct pty *pty)
{
    return pty_shows(pty, "\\o/") || pty_shows(pty, "fallen");
}

int main(int count, char **arguments)
{
    static struct film film;
    FILE *animation = count == 3 ? fopen(arguments[1], "w") : NULL;
    FILE *still = animation ? fopen(arguments[2], "w") : NULL;
    if (!still) {
        fprintf(stderr, "usage: film ANIMATION.svg FRAME.txt, both of which can be written\n");
        return EXIT_FAILURE;
    }
    struct pty *pty = pty_start((struct pty_setup){0});
    pty_until(pty, pty_shows(pty, "q quit") && picture_is_whole(pty));
    shoot(&film, pty);
    pty_type(pty, "\r");
    bool has_still = false;
    for (double end = INFINITY; film.times[film.count - 1] < end && film.count < MOST_PICTURES;) {
        pty_until(pty, picture_is_whole(pty) &&
                           film_time(&film, pty) >= film.times[film.count - 1] + GAP);
        shoot(&film, pty);
        end = has_verdict(pty) ? fmin(end, film.times[film.count - 1] + SETTLING) : end;
        if (!has_still && pty_number(pty, "angle") >= STILL_ANGLE) {
            write_still(pty, still);
            has_still = true;
        }
    }
    pty_type(pty, "q");
    pty_wait_exit(pty);
    pty_free(pty);
    write_animation(&film, animation);
    return (fclose(animation) | fclose(still)) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
