/* Parameters' values as people read them, and as a key steps them. */
#include <string.h>

#include "text/number.h"
#include "tui/acts.h"
#include "tui/state.h"

char *editor_show_value(const struct scenario *settings, struct parameter parameter,
                        char text[VALUE_SIZE])
{
    const struct key *key = parameter.key;
    double value = parameter_number(settings, parameter);
    if (key->type == PARAMETER_NUMBER && !is_auto(value)) {
        char number[NUMBER_SIZE];
        bool angle = strcmp(key->unit, "rad") == 0;
        snprintf(text, VALUE_SIZE, "%s%s%s",
                 number_format_rounded(number, angle ? value / DEGREE : value, 6),
                 *key->unit ? " " : "", angle ? "deg" : key->unit);
        return text;
    }
    struct buffer written = {0};
    parameter_write(settings, parameter, &written);
    snprintf(text, VALUE_SIZE, "%s", buffer_text(&written));
    buffer_free(&written);
    return text;
}

/* One in the second digit: 9.8 goes to 9.9, and 100 to 110 or 99. */
static double step_number(const struct key *key, double value, int direction)
{
    bool shrinking = value * direction < 0;
    double size = value == 0 ? fmin(1, key->high - key->low) : fabs(value);
    double step = pow(10, floor(log10(size * (shrinking ? 0.999 : 1.001))) - 1);
    if (key->type == PARAMETER_INTEGER) {
        step = fmax(step, 1);
    }
    return clamp((round(value / step) + direction) * step, key->low, key->high);
}

bool editor_cycle(struct app *app, const char *name, int direction)
{
    const struct scenario *settings = session_settings(app->session);
    struct parameter parameter;
    if (!succeeded(app, parameter_find(settings, name, &parameter, &app->error))) {
        return false;
    }
    const struct key *key = parameter.key;
    double value = parameter_number(settings, parameter);
    char text[NUMBER_SIZE];
    if (key->type == PARAMETER_CHOICE) {
        int index = is_auto(value) ? 0 : (int)value + direction;
        return act_set(app, name, key->choices[int_wrap(index, key_choice_count(key))]);
    }
    if (key->type == PARAMETER_SWITCH) {
        return act_set(app, name, value != 0 ? "no" : "yes");
    }
    if (is_auto(value)) {
        say(app, COLOUR_WARNING, "Press Enter to type a value for %s", name);
        return false;
    }
    if (strcmp(key->unit, "rad") == 0) {
        double angle = (round(value / DEGREE) + direction) * PI / 180;
        return act_set_number(app, name, clamp(angle, key->low, key->high));
    }
    return act_set(app, name, number_format_rounded(text, step_number(key, value, direction), 12));
}
