#include "session/breakpoint.h"

#include <stdio.h>

#include "text/units.h"

static const char *const EVENTS[] = {
    [BREAK_CONTACT] = "contact", [BREAK_APEX] = "apex", [BREAK_VERDICT] = "verdict"};

/* Slower than this, in m/s, a body only trembles, and its highest point is no apex. */
static const double RISING = 1e-3;

int session_focus(const struct session *session)
{
    const struct scenario *settings = session_settings(session);
    int named = scenario_find_body(settings, settings->scene.focus);
    if (named >= 0 || settings->world.bottle_count > 0) {
        return named >= 0 ? named : 0;
    }
    for (int i = 0; i < settings->world.body_count; i++) {
        if (!settings->world.bodies[i].fixed) {
            return i;
        }
    }
    return 0;
}

static enum status parse_event(const struct session *session, const char *word,
                               struct breakpoint *breakpoint, struct error *error)
{
    struct suggestion suggestion = suggestion_for(word);
    for (int kind = 0; kind < COUNT_OF(EVENTS); kind++) {
        if (text_same(word, EVENTS[kind])) {
            breakpoint->kind = (enum breakpoint_kind)kind;
            return kind == BREAK_VERDICT && session_world(session)->bottle_count == 0
                       ? FAIL(error, STATUS_BAD_INPUT, "this scene has no bottle, so no verdict")
                       : STATUS_OK;
        }
        suggestion_consider(&suggestion, EVENTS[kind]);
    }
    return FAIL(error, STATUS_BAD_INPUT,
                "'%s' is not contact, apex, verdict, or a condition like 'omega_rad_s<6'%s", word,
                suggestion_phrase(&suggestion));
}

enum status breakpoint_parse(const struct session *session, const char *text,
                             struct breakpoint *breakpoint, struct error *error)
{
    char words[sizeof breakpoint->text];
    if (strlen(text) >= sizeof words) {
        return FAIL(error, STATUS_BAD_INPUT, "the condition '%.40s...' is too long", text);
    }
    *breakpoint = (struct breakpoint){.body = session_focus(session)};
    snprintf(breakpoint->text, sizeof breakpoint->text, "%s", text);
    memcpy(words, breakpoint->text, sizeof words);

    char *sign = strpbrk(words, "<>");
    if (!sign) {
        return parse_event(session, text_trim(words), breakpoint, error);
    }
    breakpoint->kind = *sign == '<' ? BREAK_BELOW : BREAK_ABOVE;
    breakpoint->or_equal = sign[1] == '=';
    *sign = '\0';
    TRY(column_find(session_world(session), text_trim(words), &breakpoint->column, error));
    return quantity_parse(text_trim(sign + 1 + breakpoint->or_equal),
                          column_unit(breakpoint->column), &breakpoint->value, error);
}

static bool holds(const struct breakpoint *breakpoint, struct reading *reading)
{
    const struct world *world = reading->world;
    if (breakpoint->kind == BREAK_CONTACT) {
        return world->bodies[breakpoint->body].touching;
    }
    if (breakpoint->kind == BREAK_APEX) {
        struct totals totals = world_body_totals(world, breakpoint->body);
        double limit = breakpoint->held ? RISING : 0;
        return totals.momentum.y <= limit * totals.mass;
    }
    if (breakpoint->kind == BREAK_VERDICT) {
        int bottle = breakpoint->body < world->bottle_count ? breakpoint->body : 0;
        return phase_is_verdict(world->bottles[bottle].flight.phase);
    }
    double value = column_read(reading, breakpoint->column);
    if (value == breakpoint->value) {
        return breakpoint->or_equal;
    }
    return (value < breakpoint->value) == (breakpoint->kind == BREAK_BELOW);
}

/* The first whose condition has turned true since the last look, or -1. */
static int look(const struct session *session, struct breakpoint *breakpoints, int count,
                bool only_contacts)
{
    struct reading reading = session_reading(session);
    int hit = -1;
    for (int i = count - 1; i >= 0; i--) {
        if (!only_contacts || breakpoints[i].kind == BREAK_CONTACT) {
            bool now = holds(&breakpoints[i], &reading);
            hit = now && !breakpoints[i].held ? i : hit;
            breakpoints[i].held = now;
        }
    }
    return hit;
}

enum status session_step_until(struct session *session, struct breakpoint *breakpoints, int count,
                               int *hit, struct error *error)
{
    /* What an act or a seek has changed since the last call is no crossing. */
    for (int i = 0; i < count && session_is_fresh(session); i++) {
        breakpoints[i].held = true;
    }
    look(session, breakpoints, count, session_now(session).step > 0);
    enum status status = session_step(session, error);
    bool moved_on = status == STATUS_OK && !session_is_fresh(session);
    *hit = moved_on ? look(session, breakpoints, count, session_now(session).step > 0) : -1;
    return status;
}
