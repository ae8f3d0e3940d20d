/* Whether a parameter can change anything, as the rest of the scenario stands. */
#include "scenario/parameters/parameters.h"

#include "scenario/sections.h"

/* Each of these is given the world, and the index of the parameter's bottle or body. */

static bool holds_no_water(const struct world_spec *world, int part)
{
    const struct bottle_spec *bottle = &world->bottles[part];
    return bottle->water.model == CONTENTS_NONE || bottle->water.model == CONTENTS_CHAIN ||
           (bottle->water.model == CONTENTS_BALLS && !is_auto(bottle->balls.mass));
}

/* A fill of 0 empties any bottle, so that one has an effect. */
static bool ignores_fill(const struct world_spec *world, int part)
{
    const struct water_spec *water = &world->bottles[part].water;
    return holds_no_water(world, part) && unless_auto(water->volume, water->fill) > 0;
}

static bool holds_nothing_loose(const struct world_spec *world, int part)
{
    enum contents_model model = world->bottles[part].water.model;
    return model == CONTENTS_NONE || model == CONTENTS_ICE;
}

static bool is_held(const struct world_spec *world, int part)
{
    return world->bottles[part].held;
}

static bool is_pinned(const struct world_spec *world, int part)
{
    bool is = false;
    for (int i = 0; i < world->pivot_count; i++) {
        const struct pivot_spec *pivot = &world->pivots[i];
        is |= !pivot->other[0] && strcmp(pivot->on.body, world->bottles[part].name) == 0;
    }
    return is;
}

static bool has_given_moments(const struct world_spec *world, int part)
{
    return !is_auto(world->bottles[part].centre) && !is_auto(world->bottles[part].inertia);
}

static bool excites_no_mode(const struct world_spec *world, int part)
{
    return world->bottles[part].chain.mode == 0;
}

static bool is_alone(const struct world_spec *world, int part)
{
    (void)part;
    return world->bottle_count + world->body_count == 1;
}

static bool has_no_air(const struct world_spec *world, int part)
{
    (void)part;
    return world->air.density == 0;
}

static bool has_only_bottles(const struct world_spec *world, int part)
{
    (void)part;
    return world->body_count == 0;
}

static bool has_no_drag(const struct world_spec *world, int part)
{
    (void)part;
    bool has = world->bottle_count > 0;
    for (int i = 0; i < world->body_count; i++) {
        const struct body_spec *body = &world->bodies[i];
        has |= body->linear_drag + body->quadratic_drag + body->spin_drag > 0;
    }
    return !has;
}

static bool has_no_grip(const struct world_spec *world, int part)
{
    (void)part;
    return world->table.surface.friction + unless_auto(world->table.surface.kinetic_friction, 0) ==
           0;
}

static bool has_no_pool(const struct world_spec *world, int part)
{
    (void)part;
    return world->pool.density == 0;
}

static const char ALONE[] = "as there is no other body to touch; the table has its own";

/* What takes the effect away from parameters that apply to their own part. */
static const struct rule {
    const char *section, *keys[3];
    bool (*blocks)(const struct world_spec *world, int part);
    const char *reason; /* where no single parameter is to blame */
} RULES[] = {
    {"water", {"fill", "volume"}, ignores_fill, NULL},
    {"water", {"density"}, holds_no_water, NULL},
    {"water", {"nudge"}, holds_nothing_loose, NULL},
    {"throw", {"spin", "up", "forward"}, is_held, NULL},
    {"throw", {"up", "forward"}, is_pinned, "as the bottle is on a pivot"},
    {"chain", {"amplitude"}, excites_no_mode, NULL},
    {"bottle", {"cap_mass"}, has_given_moments, "as bottle.centre and bottle.inertia are given"},
    {"bottle", {"friction", "kinetic_friction", "restitution"}, is_alone, ALONE},
    {"body", {"friction", "kinetic_friction", "restitution"}, is_alone, ALONE},
    {"bottle", {"drag_coefficient"}, has_no_air, NULL},
    {"body", {"linear_drag", "quadratic_drag", "spin_drag"}, has_no_air, NULL},
    {"air", {"wind", "crosswind"}, has_no_air, NULL},
    {"air", {"crosswind"}, has_only_bottles, "as bottles do not feel it"},
    {"air", {"wind", "crosswind"}, has_no_drag, "as no body has any drag"},
    {"table", {"speed"}, has_no_grip, NULL},
    {"body", {"depth"}, has_no_pool, NULL},
};

static const struct rule *blocking_rule(const struct scenario *scenario, struct parameter parameter)
{
    for (const struct rule *rule = RULES; rule < RULES + COUNT_OF(RULES); rule++) {
        for (int i = 0; i < COUNT_OF(rule->keys) && rule->keys[i]; i++) {
            if (parameter_is(parameter, rule->section, rule->keys[i]) &&
                rule->blocks(&scenario->world, parameter.part)) {
                return rule;
            }
        }
    }
    return NULL;
}

bool parameter_has_effect(const struct scenario *scenario, struct parameter parameter)
{
    return parameter_applies(scenario, parameter) && !blocking_rule(scenario, parameter);
}

/* Tries each choice of `other`, or else 0 and 1, and leaves `trial` as it was. */
static bool can_unblock(struct scenario *trial, struct parameter other, struct parameter parameter)
{
    const struct key *key = other.key;
    if (key->size == 0 || key->size > sizeof(double)) {
        return false; /* a preset, a text or an outline */
    }
    void *field = parameter_field(trial, other);
    char before[sizeof(double)];
    memcpy(before, field, key->size);
    bool can = false;
    for (int value = 0; !can && value < (key->choices ? key_choice_count(key) : 2); value++) {
        if (key->type == PARAMETER_NUMBER) {
            *(double *)field = value;
        } else if (key->type == PARAMETER_SWITCH) {
            *(bool *)field = value;
        } else {
            memcpy(field, &value, sizeof value);
        }
        can = parameter_has_effect(trial, parameter);
    }
    memcpy(field, before, key->size);
    return can;
}

/* The table says when a parameter applies, but not why. So this changes the others in turn. */
bool parameter_find_blocker(const struct scenario *scenario, struct parameter parameter,
                            struct parameter *blocker)
{
    struct scenario trial;
    struct error ignored;
    if (scenario_copy(&trial, scenario, &ignored) != STATUS_OK) {
        return false;
    }
    bool found = false;
    for (*blocker = (struct parameter){0}; !found && parameter_next(&trial, blocker);) {
        found = can_unblock(&trial, *blocker, parameter);
    }
    scenario_free(&trial);
    return found;
}

void parameter_explain_no_effect(const struct scenario *scenario, struct parameter parameter,
                                 struct buffer *text)
{
    const struct rule *rule = blocking_rule(scenario, parameter);
    struct parameter blocker;
    char name[PARAMETER_NAME_SIZE];
    if (rule && rule->reason) {
        buffer_add(text, rule->reason);
    } else if (parameter_find_blocker(scenario, parameter, &blocker)) {
        buffer_printf(text, "while %s is ", parameter_name(scenario, blocker, name));
        parameter_write(scenario, blocker, text);
    } else {
        buffer_add(text, "in this scenario");
    }
}
