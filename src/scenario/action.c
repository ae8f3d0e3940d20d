#include "scenario/action.h"

#include <stdio.h>
#include <stdlib.h>

#include "scenario/sections.h"
#include "scenario/upgrade.h"
#include "text/number.h"
#include "text/units.h"

enum status action_list_add(struct action_list *list, const struct action *action,
                            struct error *error)
{
    if (list->count == list->capacity) {
        int capacity = list->capacity ? 2 * list->capacity : 8;
        struct action *grown = realloc(list->at, (size_t)capacity * sizeof *grown);
        if (!grown) {
            return FAIL_MEMORY(error);
        }
        list->at = grown;
        list->capacity = capacity;
    }
    struct action copy = *action;
    copy.name = copy.value = NULL;
    if (action->kind == ACTION_SET) {
        copy.name = text_copy(action->name);
        copy.value = text_copy(action->value);
        if (!copy.name || !copy.value) {
            free(copy.name);
            free(copy.value);
            return FAIL_MEMORY(error);
        }
    }
    list->at[list->count++] = copy;
    return STATUS_OK;
}

enum status action_list_copy(struct action_list *copy, const struct action_list *list, int count,
                             struct error *error)
{
    *copy = (struct action_list){0};
    for (int i = 0; i < count; i++) {
        enum status status = action_list_add(copy, &list->at[i], error);
        if (status != STATUS_OK) {
            action_list_free(copy);
            return status;
        }
    }
    return STATUS_OK;
}

static int compare_actions(const void *first, const void *second)
{
    const struct action *a = first, *b = second;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    int order = moment_compare(a->moment, b->moment);
    return order != 0 ? order : a->line - b->line;
}

void action_list_sort(struct action_list *list)
{
    if (list->count > 1) {
        qsort(list->at, (size_t)list->count, sizeof *list->at, compare_actions);
    }
}

void action_list_cut(struct action_list *list, int count)
{
    for (; list->count > count; list->count--) {
        free(list->at[list->count - 1].name);
        free(list->at[list->count - 1].value);
    }
}

void action_list_free(struct action_list *list)
{
    action_list_cut(list, 0);
    free(list->at);
    *list = (struct action_list){0};
}

static const struct kick_term {
    const char *name, *unit;
    size_t offset;
    bool is_point;
} KICK_TERMS[] = {
    {"x", "N s", offsetof(struct kick, impulse.x), false},
    {"y", "N s", offsetof(struct kick, impulse.y), false},
    {"spin", "N m s", offsetof(struct kick, spin), false},
    {"at_x", "m", offsetof(struct kick, at.x), true},
    {"at_y", "m", offsetof(struct kick, at.y), true},
};

/* Cuts off the first word, in lower case, and moves `text` to the next. */
static char *take_word(char **text)
{
    char *word = *text;
    char *end = word;
    while (*end && text_space_length(end) == 0) {
        end++;
    }
    *text = end + (text_skip_spaces(end) - end);
    *end = '\0';
    return text_lower(word);
}

static bool take_count(char **text, double *count)
{
    return number_parse(take_word(text), count) && *count >= 0 && *count <= LAST_FRAME &&
           *count == floor(*count);
}

static enum status read_stamp(char *when, struct action *action, bool *scripted,
                              struct error *error)
{
    error_set(error, "'%.40s' is not a time: write '1.5 s', 'frame 120' or 'frame 120 step 3'",
              when);
    *scripted = !text_starts_with(when, "frame");
    if (*scripted) {
        struct error ignored;
        bool valid = quantity_parse(when, "s", &action->time, &ignored) == STATUS_OK;
        return valid && action->time >= 0 ? STATUS_OK : STATUS_BAD_INPUT;
    }
    double frame = 0;
    double step = 0;
    bool valid = text_same(take_word(&when), "frame") && take_count(&when, &frame);
    if (valid && *when) {
        valid = text_same(take_word(&when), "step") && take_count(&when, &step) && !*when;
    }
    if (!valid) {
        return STATUS_BAD_INPUT;
    }
    action->moment = (struct moment){(long long)frame, (int)step};
    return STATUS_OK;
}

static enum status read_kick_term(const char *name, const char *value, struct kick *kick,
                                  struct error *error)
{
    for (const struct kick_term *term = KICK_TERMS; term < KICK_TERMS + COUNT_OF(KICK_TERMS);
         term++) {
        if (text_same(name, term->name)) {
            double number = 0;
            TRY(quantity_parse(value, term->unit, &number, error));
            if (fabs(number) > STRONGEST_KICK) {
                return FAIL(error, STATUS_BAD_INPUT, "a kick's %s is out of range", term->name);
            }
            memcpy((char *)kick + term->offset, &number, sizeof number);
            kick->off_centre = kick->off_centre || term->is_point;
            return STATUS_OK;
        }
    }
    return FAIL(error, STATUS_BAD_INPUT, "a kick takes x, y, spin, at_x and at_y, not '%.40s'",
                name);
}

/* Cuts "2 N s, y" into its value and the last word, which names the next term. */
static char *split_off_name(char *text)
{
    char *name = text + strlen(text);
    while (name > text && (is_letter(name[-1]) || name[-1] == '_')) {
        name--;
    }
    for (char *end = name; end > text && strchr(" \t,", end[-1]); end--) {
        end[-1] = '\0';
    }
    return name;
}

/* "ball x=2 N s y=0.5": a value runs up to the word before the next equals sign. */
static enum status read_kick(const struct scenario *scenario, char *text, struct kick *kick,
                             struct error *error)
{
    const char *body = take_word(&text);
    char *value = text_cut(text, '=');
    if (!value || strchr(body, '=')) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "a kick needs a body and an impulse, as in 'kick bottle x=0.1 spin=0.05'");
    }
    snprintf(kick->body, sizeof kick->body, "%s", body);
    TRY(scenario_require_body(scenario, body, error));
    for (char *name = text_trim(text); value;) {
        char *next_value = text_cut(value, '=');
        char *next_name = next_value ? split_off_name(text_trim(value)) : NULL;
        TRY(read_kick_term(name, value, kick, error));
        name = next_name;
        value = next_value;
    }
    return STATUS_OK;
}

static enum status read_setting(struct scenario *scenario, char *text, bool scripted, int format,
                                struct action *action, struct error *error)
{
    char *value = text_cut(text, '=');
    if (!value) {
        return FAIL(error, STATUS_BAD_INPUT, "write a setting as 'set world.tilt = 10 deg'");
    }
    action->name = text_trim(text);
    if (!scripted && upgrade_retires(scenario, format, action->name)) {
        action->value = line_clean_value(text_trim(value), PARAMETER_NUMBER);
        return STATUS_OK;
    }
    struct parameter parameter;
    TRY(parameter_find(scenario, action->name, &parameter, error));
    if (parameter_is_presentation(parameter) || (scripted && !parameter.key->live)) {
        return FAIL(error, STATUS_BAD_INPUT, "%s cannot change while the scene runs", action->name);
    }
    const char *typed = line_clean_value(text_trim(value), parameter.key->type);
    action->value = (char *)upgrade_value(scenario, format, parameter.key, typed, action->value);
    return parameter_read(scenario, parameter, action->value, &(double){0}, error);
}

enum status action_read(struct scenario *scenario, struct line line, int number, int format,
                        struct error *error)
{
    char room[QUANTITY_SIZE]; /* for a value that is upgraded */
    struct action action = {.line = number, .value = room};
    bool scripted = false;
    TRY(read_stamp(line.name, &action, &scripted, error));
    char *text = text_unquote(line.value);
    if (!text_starts_with(text, "set")) {
        text = line_clean_value(text, PARAMETER_NUMBER);
    }
    const char *verb = take_word(&text);
    if (strcmp(verb, "set") == 0) {
        action.kind = ACTION_SET;
        TRY(read_setting(scenario, text, scripted, format, &action, error));
    } else if (strcmp(verb, "kick") == 0) {
        action.kind = ACTION_KICK;
        TRY(read_kick(scenario, text, &action.kick, error));
    } else if (strcmp(verb, "reset") == 0 && !*text) {
        action.kind = ACTION_RESET;
        TRY(scripted
                ? FAIL(error, STATUS_BAD_INPUT, "stamp a reset with a frame, as in 'frame 240'")
                : STATUS_OK);
    } else {
        return FAIL(error, STATUS_BAD_INPUT,
                    "'%.40s' is not an action: write 'kick BODY ...', 'set KEY = VALUE' or 'reset'",
                    verb);
    }
    return action_list_add(scripted ? &scenario->script : &scenario->timeline, &action, error);
}

static void write_kick(const struct kick *kick, struct buffer *text)
{
    buffer_printf(text, "kick %s", kick->body);
    bool is_nothing = kick->impulse.x == 0 && kick->impulse.y == 0 && kick->spin == 0;
    for (int i = 0; i < COUNT_OF(KICK_TERMS); i++) {
        double number = 0;
        memcpy(&number, (const char *)kick + KICK_TERMS[i].offset, sizeof number);
        if (KICK_TERMS[i].is_point ? kick->off_centre : number != 0 || is_nothing) {
            buffer_printf(text, " %s=", KICK_TERMS[i].name);
            buffer_add_number(text, number);
        }
    }
}

void action_write(const struct action *action, bool scripted, struct buffer *text)
{
    if (scripted) {
        buffer_add_number(text, action->time);
        buffer_add(text, " s");
    } else {
        buffer_printf(text, "frame %lld", action->moment.frame);
        if (action->moment.step > 0) {
            buffer_printf(text, " step %d", action->moment.step);
        }
    }
    buffer_add(text, " = ");
    if (action->kind == ACTION_KICK) {
        write_kick(&action->kick, text);
    } else if (action->kind == ACTION_SET) {
        buffer_printf(text, "set %s = ", action->name);
        line_add_value(text, action->value);
    } else {
        buffer_add(text, "reset");
    }
    buffer_add_char(text, '\n');
}
