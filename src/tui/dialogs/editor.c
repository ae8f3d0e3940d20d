/* The live parameter editor. It stands beside the scene, which goes on running. */
#include <string.h>

#include "text/words.h"
#include "tui/acts.h"
#include "tui/keys/commands.h"
#include "tui/state.h"

enum {
    DETAIL_ROWS = 6
};

/* The physics comes first; how the scene is shown and recorded follows. */
static bool is_physics(const char *name)
{
    return !text_starts_with(name, "scene.") && !text_starts_with(name, "record.") &&
           !text_starts_with(name, "compare.");
}

struct cursor {
    struct parameter parameter;
    bool past_physics;
    char name[PARAMETER_NAME_SIZE];
};

/* Visits the parameters that pass the filter, from `struct cursor cursor = {0}`. */
static bool next_listed(const struct app *app, struct cursor *cursor)
{
    const struct scenario *settings = session_settings(app->session);
    for (;;) {
        if (!parameter_next(settings, &cursor->parameter)) {
            if (cursor->past_physics) {
                return false;
            }
            *cursor = (struct cursor){.past_physics = true};
            continue;
        }
        parameter_name(settings, cursor->parameter, cursor->name);
        if (is_physics(cursor->name) != cursor->past_physics &&
            strstr(cursor->name, app->editor.filter.text)) {
            return true;
        }
    }
}

/* Counts the list, and finds the parameter under the menu's cursor if there is one. */
static bool find_chosen(struct app *app, struct cursor *chosen)
{
    struct menu *menu = &app->editor.menu;
    menu->count = 0;
    for (struct cursor cursor = {0}; next_listed(app, &cursor); menu->count++) {
        if (menu->count <= menu->cursor) {
            *chosen = cursor;
        }
    }
    menu->cursor = int_clamp(menu->cursor, 0, menu->count - 1);
    return menu->count > 0;
}

static void draw_list(struct app *app, struct canvas screen, struct canvas list)
{
    const struct scenario *settings = session_settings(app->session);
    struct menu *menu = &app->editor.menu;
    int end = menu_place(menu, screen, list);
    struct cursor cursor = {0};
    for (int i = 0; i < end && next_listed(app, &cursor); i++) {
        if (i >= menu->top) {
            char value[VALUE_SIZE];
            bool applies = parameter_applies(settings, cursor.parameter);
            struct style style = PLAIN(applies ? COLOUR_PLAIN : COLOUR_FAINT);
            int after = canvas_text(list, 0, i - menu->top, style, cursor.name);
            canvas_text(list, int_max(after + 1, list.width * 3 / 5), i - menu->top, style,
                        editor_show_value(settings, cursor.parameter, value));
        }
    }
    menu_highlight(menu, list);
}

/* What is typed is checked at each key. */
static int draw_typing(const struct app *app, const struct cursor *chosen, struct canvas details)
{
    const struct line_edit *value = &app->editor.value;
    struct error error;
    bool good = parameter_check(session_settings(app->session), chosen->parameter, value->text,
                                &error) == STATUS_OK;
    int start = canvas_text(details, 0, 0, BOLD(COLOUR_ACCENT), "New value: ");
    line_edit_draw(value, canvas_part(details, (struct rect){start, 0, details.width - start, 1}),
                   PLAIN(good ? COLOUR_GOOD : COLOUR_BAD));
    return good || !value->text[0] ? 1
                                   : canvas_paragraph(details, 1, PLAIN(COLOUR_BAD), error.message);
}

static void draw_details(const struct app *app, const struct cursor *chosen, struct canvas details)
{
    const struct key *key = chosen->parameter.key;
    int row = app->editor.mode == EDITOR_TYPING ? draw_typing(app, chosen, details) : 0;
    struct buffer range = {0};
    key_describe_range(key, &range);
    row = canvas_paragraph(details, row, PLAIN(COLOUR_ACCENT), buffer_text(&range));
    buffer_free(&range);
    row = canvas_paragraph(details, row, PLAIN(COLOUR_PLAIN), key->help);
    canvas_text(details, 0, row, PLAIN(COLOUR_FAINT),
                !parameter_applies(session_settings(app->session), chosen->parameter)
                    ? "No effect as things stand"
                : key->live ? "Acts at once"
                            : "Acts from the next reset (Space)");
}

void editor_draw(struct app *app, struct canvas screen, struct canvas box)
{
    static const char *const KEYS[] = {
        [EDITOR_BROWSING] = "Enter type  h l step  / find  W save",
        [EDITOR_FILTERING] = "Enter done   Esc show all",
        [EDITOR_TYPING] = "Enter apply   Esc cancel",
    };
    struct editor *editor = &app->editor;
    struct canvas inside = dialog_box(box, box.width, box.height, "Parameters", KEYS[editor->mode]);
    int top = editor->mode == EDITOR_FILTERING || editor->filter.text[0];
    int details = int_min(DETAIL_ROWS, inside.height / 2);
    int rule = inside.height - details - 1;
    if (editor->mode == EDITOR_FILTERING) {
        int start = canvas_text(inside, 0, 0, BOLD(COLOUR_ACCENT), "Find: ");
        line_edit_draw(&editor->filter,
                       canvas_part(inside, (struct rect){start, 0, inside.width - start, 1}),
                       PLAIN(COLOUR_PLAIN));
    } else if (top) {
        canvas_printf(inside, 0, 0, PLAIN(COLOUR_ACCENT), "Names with '%s'", editor->filter.text);
    }
    struct cursor chosen;
    if (!find_chosen(app, &chosen)) {
        canvas_text(inside, 0, top, PLAIN(COLOUR_WARNING), "No parameter has that in its name");
        return;
    }
    draw_list(app, screen, canvas_part(inside, (struct rect){0, top, inside.width, rule - top}));
    canvas_fill(inside, (struct rect){0, rule, inside.width, 1}, '-', PLAIN(COLOUR_FAINT));
    draw_details(app, &chosen,
                 canvas_part(inside, (struct rect){0, rule + 1, inside.width, details}));
}

static void begin_typing(struct app *app, const struct cursor *chosen)
{
    struct buffer value = {0};
    parameter_write(session_settings(app->session), chosen->parameter, &value);
    line_edit_offer(&app->editor.value, buffer_text(&value));
    buffer_free(&value);
    app->editor.mode = EDITOR_TYPING;
}

static void type_value(struct app *app, const struct cursor *chosen, int key)
{
    struct editor *editor = &app->editor;
    if (key == INPUT_ESCAPE) {
        editor->mode = EDITOR_BROWSING;
    } else if (key != INPUT_ENTER) {
        line_edit_key(&editor->value, key);
    } else if (act_set(app, chosen->name, editor->value.text)) {
        act_announce(app, chosen->name);
        editor->mode = EDITOR_BROWSING;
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

static bool browse(struct app *app, const struct cursor *chosen, struct input input)
{
    int key = input.key;
    enum menu_event event = menu_input(&app->editor.menu, input);
    if (event == MENU_CHOSEN) {
        begin_typing(app, chosen);
    } else if (key < INPUT_BACKSPACE && strchr("0123456789-.", key)) {
        begin_typing(app, chosen);
        type_value(app, chosen, key);
    } else if (key == INPUT_LEFT || key == 'h' || key == INPUT_RIGHT || key == 'l') {
        if (editor_cycle(app, chosen->name, key == INPUT_LEFT || key == 'h' ? -1 : 1)) {
            act_announce(app, chosen->name);
        }
    } else {
        return event == MENU_MOVED;
    }
    return true;
}

/* Keys that mean nothing here keep their usual meaning, so one can throw and kick while editing. */
static bool take_input(struct app *app, struct input input)
{
    struct editor *editor = &app->editor;
    struct cursor chosen = {0};
    bool found = find_chosen(app, &chosen);
    if (editor->mode == EDITOR_FILTERING) {
        type_filter(editor, input);
    } else if (editor->mode == EDITOR_TYPING && found) {
        type_value(app, &chosen, input.key);
    } else if (input.key == '/') {
        editor->mode = EDITOR_FILTERING;
        editor->filter = (struct line_edit){0};
    } else {
        return found && browse(app, &chosen, input);
    }
    return true;
}

const struct dialog EDITOR_DIALOG = {.input = take_input};

void command_edit(struct app *app, int amount)
{
    (void)amount;
    dialog_toggle(app, &EDITOR_DIALOG);
    app->editor.mode = EDITOR_BROWSING;
}
