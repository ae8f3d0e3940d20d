#include "tui/dialogs/line_edit.h"

#include <string.h>

#include "tui/input.h"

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
        *cell = (struct canvas_cell){'_', style, WASH_NONE};
    } else if (cell) {
        cell->style = REVERSED(style.colour);
    }
}
