/* The help: ten keys to start with and a legend, and then every key from the table of bindings. It
 * has two columns where they fit. */
#include <string.h>

#include "tui/keys/bindings.h"

enum {
    COLUMN_WIDTH = 38,
};

static const struct {
    const char *keys, *help;
} FIRST_KEYS[] = {
    {"Enter", "throw, or start the scene"},
    {"a d", "twist it: an angular impulse"},
    {"w s A D", "push it up, down, left, right"},
    {"h l", "tilt gravity"},
    {"i", "next integrator"},
    {"r", "record"},
    {", .", "step back or on; p plays"},
    {"[ ] - =", "the next throw's spin, power"},
    {"Tab", "other scenes"},
    {"q", "quit"},
};

static const struct {
    const char *ascii, *fine;
    enum colour colour;
    const char *meaning;
} LEGEND[] = {
    {"/-\\", "⡔⠒⢢", COLOUR_SHELL, "the bottle's wall"},
    {"%%%", "███", COLOUR_WATER + 1, "water"},
    {"ww*", "▟▄▀", COLOUR_WATER + 1, "water in half of a cell"},
    {":::", "███", COLOUR_WATER, "a film on the wall"},
    {"o o", "⠂⠠⠈", COLOUR_WATER, "flying drops"},
    {"XXX", "███", COLOUR_ICE, "ice"},
    {"O$O", "O⢎O", COLOUR_WATER + 1, "droplets on springs"},
    {"###", "███", COLOUR_CAP, "the cap"},
    {"(_/", "███", COLOUR_SKIN, "the hand"},
    {"...", "⠄⠄⠄", COLOUR_FAINT, "the path so far"},
};

enum {
    FIRST_PART_ROWS = COUNT_OF(LEGEND) + 2, /* with a heading and a gap; the first keys' too */
};

_Static_assert(COUNT_OF(FIRST_KEYS) <= COUNT_OF(LEGEND), "they stand side by side");

static void draw_first_keys(struct canvas canvas, int row)
{
    canvas_text(canvas, 0, row++, BOLD(COLOUR_PLAIN), "Start with these");
    for (int i = 0; i < COUNT_OF(FIRST_KEYS); i++, row++) {
        canvas_text(canvas, 1, row, BOLD(COLOUR_ACCENT), FIRST_KEYS[i].keys);
        canvas_text(canvas, 9, row, PLAIN(COLOUR_PLAIN), FIRST_KEYS[i].help);
    }
}

static void draw_legend(struct canvas canvas, int row)
{
    bool fine = canvas.glyphs == GLYPHS_FINE;
    canvas_text(canvas, 0, row++, BOLD(COLOUR_PLAIN), "In the picture");
    for (int i = 0; i < COUNT_OF(LEGEND); i++, row++) {
        int end = canvas_text(canvas, 1, row, PLAIN(LEGEND[i].colour),
                              fine ? LEGEND[i].fine : LEGEND[i].ascii);
        canvas_text(canvas, end + 2, row, PLAIN(COLOUR_PLAIN), LEGEND[i].meaning);
    }
}

/* Draws bindings from `first` up to `end`, and returns the row after them. */
static int draw_column(struct canvas canvas, int row, int first, int end)
{
    char keys[KEY_LIST_SIZE];
    int keys_width = 0;
    for (int i = first; i < end; i++) {
        keys_width = int_max(keys_width, (int)strlen(binding_key_list(&BINDINGS[i], keys)));
    }
    for (int i = first; i < end; i++, row++) {
        if (BINDINGS[i].heading) {
            canvas_text(canvas, 0, row++, BOLD(COLOUR_PLAIN), BINDINGS[i].heading);
        }
        canvas_text(canvas, 1, row, BOLD(COLOUR_ACCENT), binding_key_list(&BINDINGS[i], keys));
        canvas_text(canvas, keys_width + 3, row, PLAIN(COLOUR_PLAIN), BINDINGS[i].help);
    }
    return row;
}

static int rows_of(int first, int end)
{
    return draw_column((struct canvas){0}, 0, first, end);
}

/* The first heading in the second half. */
static int column_break(void)
{
    int at = BINDING_COUNT / 2;
    while (!BINDINGS[at].heading) {
        at++;
    }
    return at;
}

void bindings_draw_help(struct menu *menu, struct canvas screen)
{
    bool wide = screen.width >= 2 * COLUMN_WIDTH + 4;
    int split = wide ? column_break() : BINDING_COUNT;
    int first_rows = wide ? FIRST_PART_ROWS : 2 * FIRST_PART_ROWS;
    int rows = first_rows + int_max(rows_of(0, split), rows_of(split, BINDING_COUNT));
    const char *keys = rows + 2 <= screen.height
                           ? "Press a key to try it   Esc closes   Manual: man bottleflip"
                       : wide ? "j k PgDn scroll to every key   Esc closes   Manual: man bottleflip"
                              : "j k scroll   Esc closes";
    struct canvas inside =
        dialog_box(screen, (wide ? 2 : 1) * COLUMN_WIDTH + 4, rows + 2, "Keys", keys);
    menu->count = int_max(0, rows - inside.height) + 1; /* places to scroll to */
    menu->cursor = int_min(menu->cursor, menu->count - 1);
    menu->window = (struct rect){.height = inside.height};

    int top = -menu->cursor;
    struct canvas right =
        canvas_part(inside, (struct rect){COLUMN_WIDTH + 2, 0, COLUMN_WIDTH, rows});
    draw_first_keys(inside, top);
    draw_legend(wide ? right : inside, wide ? top : top + FIRST_PART_ROWS);
    draw_column(inside, top + first_rows, 0, split);
    draw_column(right, top + first_rows, split, BINDING_COUNT);
}
