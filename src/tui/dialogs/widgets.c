#include "tui/dialogs/widgets.h"

#include <string.h>

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static int before(const struct line_edit *line, int at)
{
    while (at > 0 && continues_character(line->text[--at])) {
    }
    return at;
}

static int after(const struct line_edit *line, int at)
{
    while (line->text[at] && continues_character(line->text[++at])) {
    }
    return at;
}

static void erase(struct line_edit *line, int from, int to)
{
    memmove(line->text + from, line->text + to, strlen(line->text + to) + 1);
    line->cursor = from;
}

static void insert(struct line_edit *line, char byte)
{
    if (line->offered) {
        *line = (struct line_edit){0};
    }
    if (strlen(line->text) + 1 < LINE_SIZE) {
        char *at = line->text + line->cursor++;
        memmove(at + 1, at, strlen(at) + 1);
        *at = byte;
    }
}

void line_edit_offer(struct line_edit *line, const char *text)
{
    snprintf(line->text, sizeof line->text, "%s", text);
    line->cursor = (int)strlen(line->text);
    line->offered = true;
}

bool line_edit_key(struct line_edit *line, int key)
{
    int end = (int)strlen(line->text);
    switch (key) {
    case INPUT_LEFT:
        line->cursor = before(line, line->cursor);
        break;
    case INPUT_RIGHT:
        line->cursor = after(line, line->cursor);
        break;
    case INPUT_HOME:
        line->cursor = 0;
        break;
    case INPUT_END:
        line->cursor = end;
        break;
    case INPUT_BACKSPACE:
        erase(line, before(line, line->cursor), line->cursor);
        break;
    case INPUT_DELETE:
        erase(line, line->cursor, after(line, line->cursor));
        break;
    case INPUT_KILL_LINE:
        erase(line, 0, end);
        break;
    default:
        if (key < ' ' || key > UINT8_MAX) {
            return false;
        }
        insert(line, (char)key);
    }
    line->offered = false;
    return true;
}

void line_edit_draw(const struct line_edit *line, struct canvas canvas, const char *label,
                    struct style style)
{
    int left = canvas_printf(canvas, 0, 0, BOLD(COLOUR_ACCENT), "%s: ", label);
    canvas = canvas_part(canvas, (struct rect){left, 0, canvas.width, 1});
    char head[LINE_SIZE];
    snprintf(head, sizeof head, "%.*s", line->cursor, line->text);
    int cursor = canvas_text_width(head);
    int start = cursor < canvas.width ? 0 : canvas.width - 1 - cursor;
    canvas_text(canvas, start, 0, line->offered ? REVERSED(style.colour) : style, line->text);
    struct canvas_cell *cell = canvas_at(canvas, start + cursor, 0);
    if (cell && cell->glyph == ' ' && !line->text[line->cursor]) {
        *cell = (struct canvas_cell){'_', style, COLOUR_PLAIN};
    } else if (cell) {
        cell->style = REVERSED(style.colour);
    }
}

/* How far a key moves the cursor. */
static int stride_of(const struct menu *menu, int key)
{
    switch (key) {
    case INPUT_UP:
    case INPUT_WHEEL_UP:
    case 'k':
        return -1;
    case INPUT_DOWN:
    case INPUT_WHEEL_DOWN:
    case 'j':
        return 1;
    case INPUT_PAGE_UP:
    case '(':
        return -menu->window.height;
    case INPUT_PAGE_DOWN:
    case ')':
        return menu->window.height;
    case INPUT_HOME:
    case '^':
        return -menu->count;
    case INPUT_END:
    case '$':
        return menu->count;
    default:
        return 0;
    }
}

enum menu_event menu_input(struct menu *menu, struct input input)
{
    if (menu->count == 0) {
        return MENU_IGNORED;
    }
    if (input.key == INPUT_ENTER) {
        return MENU_CHOSEN;
    }
    int stride = stride_of(menu, input.key);
    if (input.key == INPUT_CLICK && rect_holds(menu->window, input.column, input.row)) {
        int item = menu->top + input.row - menu->window.row;
        if (item == menu->cursor) {
            return MENU_CHOSEN;
        }
        stride = item < menu->count ? item - menu->cursor : 0;
    }
    menu->cursor = int_clamp(menu->cursor + stride, 0, menu->count - 1);
    return stride ? MENU_MOVED : MENU_IGNORED;
}

int menu_place(struct menu *menu, struct canvas screen, struct canvas window)
{
    int rows = window.height;
    menu->window = part_rect(screen, window);
    menu->cursor = int_clamp(menu->cursor, 0, menu->count - 1);
    menu->top = int_clamp(menu->top, menu->cursor - rows + 1, menu->cursor);
    menu->top = int_clamp(menu->top, 0, menu->count - rows);
    if (rows > 0 && menu->count > rows) {
        struct rect thumb = {menu->window.column + window.width + 1,
                             menu->window.row + menu->top * rows / menu->count, 1,
                             rows * rows / menu->count + 1};
        canvas_fill(screen, thumb, '#', PLAIN(COLOUR_ACCENT));
    }
    return int_min(menu->top + rows, menu->count);
}

void menu_highlight(const struct menu *menu, struct canvas window)
{
    for (int column = 0; menu->count > 0 && column < window.width; column++) {
        struct canvas_cell *cell = canvas_at(window, column, menu->cursor - menu->top);
        if (cell) {
            cell->style = REVERSED(COLOUR_ACCENT);
        }
    }
}

struct rect part_rect(struct canvas screen, struct canvas part)
{
    if (part.width <= 0 || part.height <= 0) {
        return (struct rect){0};
    }
    int offset = (int)(part.cells - screen.cells);
    return (struct rect){offset % screen.stride, offset / screen.stride, part.width, part.height};
}

struct canvas dialog_box(struct canvas screen, int width, int height, const char *title,
                         const char *keys)
{
    width = int_min(width, screen.width);
    height = int_min(height, screen.height);
    struct rect rect = {(screen.width - width) / 2, (screen.height - height) / 2, width, height};
    struct canvas box = canvas_part(screen, rect);
    struct canvas inside = canvas_box(box, title, PLAIN(COLOUR_ACCENT));
    canvas_printf(canvas_part(box, (struct rect){2, height - 1, width - 4, 1}), 0, 0,
                  PLAIN(COLOUR_PLAIN), " %s ", keys);
    return canvas_part(inside, (struct rect){1, 0, inside.width - 2, inside.height});
}
