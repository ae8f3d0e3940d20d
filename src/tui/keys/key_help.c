/* Every key, from the table of bindings: in two columns where they fit, else as a list. */
#include <string.h>

#include "tui/keys/bindings.h"

enum {
    COLUMN_WIDTH = 38,
};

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
    int rows = int_max(rows_of(0, split), rows_of(split, BINDING_COUNT));
    int top = rows + 1 == screen.height ? -1 : 0; /* the first headings go, if the rest then fits */
    rows += top;
    bool fits = rows + 2 <= screen.height;
    struct canvas inside =
        dialog_box(screen, (wide ? 2 : 1) * COLUMN_WIDTH + 4, rows + 2, "Keys",
                   fits ? "Press a key to try it   Esc closes   Manual: man bottleflip"
                        : "j k scroll   Esc closes");
    menu->count = int_max(0, rows - inside.height) + 1; /* places to scroll to */
    menu->cursor = int_min(menu->cursor, menu->count - 1);
    menu->window = (struct rect){.height = inside.height};
    draw_column(inside, top - menu->cursor, 0, split);
    draw_column(canvas_part(inside, (struct rect){COLUMN_WIDTH + 2, 0, COLUMN_WIDTH, rows}),
                top - menu->cursor, split, BINDING_COUNT);
}
