/* The live parameter editor. */
#include <string.h>

#include "scenario/parameters/parameters.h"
#include "text/words.h"
#include "tui/acts.h"
#include "tui/dialogs/dialogs.h"

enum {
    DETAIL_ROWS = 6
};

/* The physics comes first; how the scene is shown and recorded follows. */
static bool is_physics(const char *name)
{
    return !text_starts_with(name, "scene.") && !text_starts_with(name, "record.") &&
           !text_starts_with(name, "compare.");
}

struct list_entry {
    struct parameter parameter;
    bool past_physics;
    char name[PARAMETER_NAME_SIZE];
};

/* Visits the parameters that pass the filter, from `struct list_entry entry = {0}`. */
static bool next_listed(const struct editor *editor, struct list_entry *entry)
{
    const struct scenario *settings = session_settings(editor->playback->session);
    for (;;) {
        if (!parameter_next(settings, &entry->parameter)) {
            if (entry->past_physics) {
                return false;
            }
            *entry = (struct list_entry){.past_physics = true};
            continue;
        }
        parameter_name(settings, entry->parameter, entry->name);
        if (is_physics(entry->name) != entry->past_physics &&
            strstr(entry->name, editor->filter.text)) {
            return true;
        }
    }
}

/* Counts the list, and finds the parameter under the menu's cursor if there is one. */
static bool find_chosen(struct editor *editor, struct list_entry *chosen)
{
    struct menu *menu = &editor->menu;
    menu->count = 0;
    for (struct list_entry entry = {0}; next_listed(editor, &entry); menu->count++) {
        if (menu->count <= menu->cursor) {
            *chosen = entry;
        }
    }
    menu->cursor = int_clamp(menu->cursor, 0, menu->count - 1);
    return menu->count > 0;
}

static void draw_list(struct editor *editor, struct canvas screen, struct canvas list)
{
    const struct scenario *settings = session_settings(editor->playback->session);
    struct menu *menu = &editor->menu;
    int end = menu_place(menu, screen, list);
    struct list_entry entry = {0};
    for (int i = 0; i < end && next_listed(editor, &entry); i++) {
        if (i >= menu->top) {
            char value[VALUE_SIZE];
            bool applies = parameter_has_effect(settings, entry.parameter);
            struct style style = PLAIN(applies ? COLOUR_PLAIN : COLOUR_FAINT);
            int after = canvas_text(list, 0, i - menu->top, style, entry.name);
            int width = canvas_text_width(value_for_people(settings, entry.parameter, value));
            int start = int_max(after + 1, int_min(list.width * 3 / 5, list.width - width));
            if (canvas_text(list, start, i - menu->top, style, value) > list.width) {
                canvas_text(list, list.width - 3, i - menu->top, style, "..."); /* Enter shows it */
            }
        }
    }
    menu_highlight(menu, list);
}

/* What is typed is checked at each key. */
static int draw_typing(const struct editor *editor, const struct list_entry *chosen,
                       struct canvas details)
{
    const struct line_edit *value = &editor->value;
    struct error error;
    bool good = parameter_read(session_settings(editor->playback->session), chosen->parameter,
                               value->text, &(double){0}, &error) == STATUS_OK;
    line_edit_draw(value, details, "New value", PLAIN(good ? COLOUR_GOOD : COLOUR_BAD));
    return good || !value->text[0] ? 1
                                   : canvas_paragraph(details, 1, PLAIN(COLOUR_BAD), error.message);
}

static void draw_details(const struct editor *editor, const struct list_entry *chosen,
                         struct canvas details)
{
    const struct key *key = chosen->parameter.key;
    int row = editor->mode == EDITOR_TYPING ? draw_typing(editor, chosen, details) : 0;
    struct buffer range = {0};
    key_describe_range(key, &range);
    row = canvas_paragraph(details, row, PLAIN(COLOUR_ACCENT), buffer_text(&range));
    buffer_free(&range);
    row = canvas_paragraph(details, row, PLAIN(COLOUR_PLAIN), key->help);
    canvas_text(
        details, 0, row, PLAIN(COLOUR_FAINT),
        !parameter_has_effect(session_settings(editor->playback->session), chosen->parameter)
            ? "No effect as things stand"
        : key->live ? "Acts at once"
                    : "Acts from the next reset (Space)");
}

void editor_draw(struct editor *editor, struct canvas screen, struct canvas box)
{
    static const char *const KEYS[] = {
        [EDITOR_BROWSING] = "Enter type  h l step  / find  W save",
        [EDITOR_FILTERING] = "Enter done   Esc show all",
        [EDITOR_TYPING] = "Enter apply   Esc cancel",
    };
    struct canvas inside = dialog_box(box, box.width, box.height, "Parameters", KEYS[editor->mode]);
    int top = editor->mode == EDITOR_FILTERING || editor->filter.text[0];
    int details = int_min(DETAIL_ROWS, inside.height / 2);
    int rule = inside.height - details - 1;
    if (editor->mode == EDITOR_FILTERING) {
        line_edit_draw(&editor->filter, inside, "Find", PLAIN(COLOUR_PLAIN));
    } else if (top) {
        canvas_printf(inside, 0, 0, PLAIN(COLOUR_ACCENT), "Names with '%s'", editor->filter.text);
    }
    struct list_entry chosen;
    if (!find_chosen(editor, &chosen)) {
        canvas_text(inside, 0, top, PLAIN(COLOUR_WARNING), "No parameter has that in its name");
        return;
    }
    draw_list(editor, screen, canvas_part(inside, (struct rect){0, top, inside.width, rule - top}));
    canvas_fill(inside, (struct rect){0, rule, inside.width, 1}, '-', PLAIN(COLOUR_FAINT));
    draw_details(editor, &chosen,
                 canvas_part(inside, (struct rect){0, rule + 1, inside.width, details}));
}

static void begin_typing(struct editor *editor, const struct list_entry *chosen)
{
    struct buffer value = {0};
    parameter_write(session_settings(editor->playback->session), chosen->parameter, &value);
    line_edit_offer(&editor->value, buffer_text(&value));
    buffer_free(&value);
    editor->mode = EDITOR_TYPING;
}

static void type_value(struct editor *editor, const struct list_entry *chosen, int key)
{
    bool is_set =
        key == INPUT_ENTER && act_choose(editor->playback, chosen->name, editor->value.text);
    if (is_set || key == INPUT_ESCAPE) {
        editor->mode = EDITOR_BROWSING;
    } else {
        line_edit_key(&editor->value, key);
    }
}

static void type_filter(struct editor *editor, struct input input)
{
    if (input.key == INPUT_ESCAPE) {
        editor->filter = (struct line_edit){0};
    }
    if (line_edit_key(&editor->filter, input.key)) {
        text_lower(editor->filter.text);
        editor->menu.cursor = 0;
    } else if (menu_input(&editor->menu, input) != MENU_MOVED) {
        editor->mode = EDITOR_BROWSING;
    }
}

static bool browse(struct editor *editor, const struct list_entry *chosen, struct input input)
{
    int key = input.key;
    enum menu_event event = menu_input(&editor->menu, input);
    if (event == MENU_CHOSEN) {
        begin_typing(editor, chosen);
    } else if (key < INPUT_BACKSPACE && strchr("0123456789-.", key)) {
        begin_typing(editor, chosen);
        type_value(editor, chosen, key);
    } else if (key == INPUT_LEFT || key == 'h' || key == INPUT_RIGHT || key == 'l') {
        act_cycle(editor->playback, chosen->name, key == INPUT_LEFT || key == 'h' ? -1 : 1);
    } else {
        return event == MENU_MOVED;
    }
    return true;
}

bool editor_input(struct editor *editor, struct input input)
{
    struct list_entry chosen = {0};
    bool found = find_chosen(editor, &chosen);
    if (editor->mode == EDITOR_FILTERING) {
        type_filter(editor, input);
    } else if (editor->mode == EDITOR_TYPING && found) {
        type_value(editor, &chosen, input.key);
    } else if (input.key == '/') {
        editor->mode = EDITOR_FILTERING;
        editor->filter = (struct line_edit){0};
    } else {
        return found && browse(editor, &chosen, input);
    }
    return true;
}
