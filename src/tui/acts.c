#include "tui/acts.h"

#include <ctype.h>
#include <string.h>

#include "physics/step.h"
#include "scenario/warnings.h"
#include "text/number.h"

static const double WARNING_SHARE = 0.8; /* of the stable step */

static bool acted(struct playback *playback, enum status status)
{
    if (!succeeded(playback->notice, status)) {
        return false;
    }
    playback_note_act(playback);
    live_recording_flush(playback->recording);
    return true;
}

bool act_reset(struct playback *playback)
{
    if (!acted(playback, session_reset(playback->session, &playback->notice->error))) {
        return false;
    }
    trails_reset(playback->trails);
    playback_await_start(playback);
    return true;
}

bool act_throw(struct playback *playback)
{
    const struct clock *clock = &playback_world(playback)->clock;
    bool at_start =
        clock->frame == 0 && clock->step == 0 && !session_has_pending(playback->session);
    if (!at_start && !act_reset(playback)) {
        return false;
    }
    playback_play(playback);
    return true;
}

bool act_kick(struct playback *playback, const struct kick *kick)
{
    if (!acted(playback, session_kick(playback->session, kick, &playback->notice->error))) {
        return false;
    }
    if (playback->state != PLAYBACK_PAUSED) {
        playback_play(playback);
    }
    return true;
}

static bool act_set(struct playback *playback, const char *name, const char *value)
{
    char warning[NOTICE_SIZE];
    bool was_unstable = act_step_risk(playback, warning, sizeof warning) == STEP_UNSTABLE;
    if (!acted(playback, session_set(playback->session, name, value, &playback->notice->error))) {
        return false;
    }
    if (session_is_fresh(playback->session)) {
        trails_reset(playback->trails);
    }
    if (!was_unstable && act_step_risk(playback, warning, sizeof warning) == STEP_UNSTABLE) {
        playback_pause(playback);
        say(playback->notice, COLOUR_WARNING, "%s. Paused: p runs it all the same", warning);
    }
    return true;
}

static bool find(struct playback *playback, const char *name, struct parameter *parameter)
{
    return succeeded(playback->notice, parameter_find(session_settings(playback->session), name,
                                                      parameter, &playback->notice->error));
}

bool act_set_number(struct playback *playback, const char *name, double value)
{
    char text[QUANTITY_SIZE];
    struct parameter parameter;
    double now = act_number(playback, name);
    return now == value || (is_auto(now) && is_auto(value)) ||
           (find(playback, name, &parameter) &&
            act_set(playback, name, key_number_text(parameter.key, value, text)));
}

double act_number(const struct playback *playback, const char *name)
{
    const struct scenario *settings = session_settings(playback->session);
    struct parameter parameter;
    struct error ignored;
    if (parameter_find(settings, name, &parameter, &ignored) != STATUS_OK) {
        return NAN;
    }
    return parameter_number(settings, parameter);
}

/* A degree, or one in the second digit: 9.8 goes to 9.9, and 100 to 110 or 99. */
static const char *step_number(const struct key *key, double value, int direction,
                               char text[QUANTITY_SIZE])
{
    if (strcmp(key->unit, "rad") == 0) {
        double angle = (round(value / DEGREE) + direction) * PI / 180;
        return key_number_text(key, clamp(angle, key->low, key->high), text);
    }
    bool shrinking = value * direction < 0;
    double size = value == 0 ? fmin(1, key->high - key->low) : fabs(value);
    double step = pow(10, floor(log10(size * (shrinking ? 0.999 : 1.001))) - 1);
    if (key->type == PARAMETER_INTEGER) {
        step = fmax(step, 1);
    }
    double next = clamp((round(value / step) + direction) * step, key->low, key->high);
    return key_in_si(key, number_format_rounded(text, next, 12), text);
}

bool act_choose(struct playback *playback, const char *name, const char *value)
{
    bool done = act_set(playback, name, value);
    act_announce(playback, name);
    return done;
}

void act_add(struct playback *playback, const char *name, double change)
{
    struct parameter parameter;
    if (!find(playback, name, &parameter)) {
        return;
    }
    double value = unless_auto(act_number(playback, name), 0) + change;
    value = strcmp(parameter.key->unit, "rad") == 0 ? round(value / DEGREE * 1e6) / 1e6 * PI / 180
                                                    : round(value * 1e9) / 1e9;
    act_set_number(playback, name, clamp(value, parameter.key->low, parameter.key->high));
    act_announce(playback, name);
}

void act_cycle(struct playback *playback, const char *name, int direction)
{
    struct parameter parameter;
    if (!find(playback, name, &parameter)) {
        return;
    }
    const struct key *key = parameter.key;
    double value = act_number(playback, name);
    char text[QUANTITY_SIZE];
    if (key->type == PARAMETER_CHOICE) {
        int index = is_auto(value) ? 0 : (int)value + direction;
        act_choose(playback, name, key->choices[int_wrap(index, key_choice_count(key))]);
    } else if (key->type == PARAMETER_SWITCH) {
        act_choose(playback, name, value != 0 ? "no" : "yes");
    } else if (is_auto(value)) {
        say(playback->notice, COLOUR_WARNING, "Press Enter to type a value for %s", name);
    } else {
        act_choose(playback, name, step_number(key, value, direction, text));
    }
}

char *value_for_people(const struct scenario *settings, struct parameter parameter,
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

void act_announce(struct playback *playback, const char *name)
{
    const struct scenario *settings = session_settings(playback->session);
    struct parameter parameter;
    if (playback->notice->message[0] || !find(playback, name, &parameter)) {
        return; /* a refusal or a warning matters more */
    }
    char value[VALUE_SIZE], warning[NOTICE_SIZE];
    value_for_people(settings, parameter, value);
    if (act_step_risk(playback, warning, sizeof warning) != STEP_SAFE) {
        say(playback->notice, COLOUR_WARNING, "%s = %s\n%s", name, value, warning);
        return;
    }
    if (parameter_is_idle(settings, parameter)) {
        struct buffer why = {0};
        parameter_explain_no_effect(settings, parameter, &why);
        say(playback->notice, COLOUR_WARNING, "%s = %s: no effect %s", name, value,
            buffer_text(&why));
        buffer_free(&why);
        return;
    }
    bool waits = !parameter.key->live && session_has_pending(playback->session);
    say(playback->notice, COLOUR_ACCENT, "%s = %s%s", name, value,
        waits ? ", from the next throw or reset" : "");
}

bool act_is_a_throw(const struct playback *playback)
{
    return session_awaits_verdict(playback->session) &&
           session_settings(playback->session)->scene.wait;
}

enum step_risk act_step_risk(const struct playback *playback, char *warning, size_t size)
{
    const struct world *world = playback_world(playback);
    if (step_size_is_tiny(world, warning, size)) {
        warning[0] = (char)toupper((unsigned char)warning[0]);
        return STEP_TINY;
    }
    if (is_auto(world->spec.dt)) {
        return STEP_SAFE;
    }
    double step = 1 / world->spec.fps / step_size_count(world->spec.fps, world->spec.dt);
    double stable = world_stable_step(world);
    if (!(step > WARNING_SHARE * stable)) {
        return STEP_SAFE;
    }
    snprintf(warning, size, "The step, %.4g ms, is %s the stable step, %.4g ms", 1000 * step,
             step > stable ? "over" : "close to", 1000 * stable);
    return step > stable ? STEP_UNSTABLE : STEP_NEAR_LIMIT;
}
