/* Whether a parameter can change anything, as the rest of the scenario stands. */

#include "scenario/sections.h"

static bool is_pinned(const struct world_spec *world, const char *name)
{
    bool is = false;
    for (int i = 0; i < world->pivot_count; i++) {
        const struct pivot_spec *pivot = &world->pivots[i];
        is |= !pivot->other[0] && strcmp(pivot->on.body, name) == 0;
    }
    return is;
}

static bool has_drag(const struct world_spec *world)
{
    bool has = world->bottle_count > 0;
    for (int i = 0; i < world->body_count && !has; i++) {
        const struct body_spec *body = &world->bodies[i];
        has = body->linear_drag + body->quadratic_drag + body->spin_drag > 0;
    }
    return has;
}

/* What takes the effect away from parameters that apply to their own part. */
struct rule {
    const char *section, *keys[3];
    bool blocks;
    const char *reason; /* where no single parameter is to blame */
};

/* NULL if no rule blocks it. Otherwise the reason, which may be empty. */
static const char *find_block(const struct scenario *scenario, struct parameter parameter)
{
    static const char ALONE[] = "as there is no other body to touch; the table has its own";
    static const struct bottle_spec NO_BOTTLE = {0};
    const struct world_spec *world = &scenario->world;
    const struct bottle_spec *bottle =
        parameter.section->kind == PART_BOTTLE ? &world->bottles[parameter.part] : &NO_BOTTLE;
    const struct water_spec *water = &bottle->water;
    const struct surface *table = &world->table.surface;
    bool is_dry = water->model == CONTENTS_NONE || water->model == CONTENTS_CHAIN ||
                  (water->model == CONTENTS_BALLS && !is_auto(bottle->balls.mass));
    bool is_alone = world->bottle_count + world->body_count == 1, no_air = world->air.density == 0;
    const struct preset *preset = parameter.key->preset;
    bool sets_nothing = preset != NULL;
    for (int i = 0; preset && preset->keys[i]; i++) {
        struct parameter member = parameter_beside(parameter, preset->keys[i]);
        sets_nothing &= preset_spares(scenario, member) || !parameter_applies(scenario, member);
    }
    const struct rule rules[] = {
        {parameter.section->name,
         {parameter.key->name},
         sets_nothing,
         "as all its values are given"},
        /* A fill of 0 empties any bottle, so that one has an effect. */
        {"water", {"fill", "volume"}, is_dry && unless_auto(water->volume, water->fill) > 0, ""},
        {"water", {"density"}, is_dry, ""},
        {"water", {"nudge"}, water->model == CONTENTS_NONE || water->model == CONTENTS_ICE, ""},
        {"throw", {"spin", "up", "forward"}, bottle->held, ""},
        {"throw", {"up", "forward"}, is_pinned(world, bottle->name), "as the bottle is on a pivot"},
        {"chain", {"amplitude"}, bottle->chain.mode == 0, ""},
        {"bottle",
         {"cap_mass"},
         !is_auto(bottle->centre) && !is_auto(bottle->inertia),
         "as bottle.centre and bottle.inertia are given"},
        {"bottle", {"friction", "kinetic_friction", "restitution"}, is_alone, ALONE},
        {"body", {"friction", "kinetic_friction", "restitution"}, is_alone, ALONE},
        {"bottle", {"drag_coefficient"}, no_air, ""},
        {"body", {"linear_drag", "quadratic_drag", "spin_drag"}, no_air, ""},
        {"air", {"wind", "crosswind"}, no_air, ""},
        {"air", {"crosswind"}, world->body_count == 0, "as bottles do not feel it"},
        {"air",
         {"wind", "crosswind"},
         parameter.section == section_find("air") && !has_drag(world),
         "as no body has any drag"},
        {"table", {"speed"}, table->friction + unless_auto(table->kinetic_friction, 0) == 0, ""},
        {"body", {"depth"}, world->pool.density == 0, ""},
    };
    for (const struct rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        for (int i = 0; rule->blocks && i < COUNT_OF(rule->keys) && rule->keys[i]; i++) {
            if (parameter_is(parameter, rule->section, rule->keys[i])) {
                return rule->reason;
            }
        }
    }
    return NULL;
}

bool parameter_has_effect(const struct scenario *scenario, struct parameter parameter)
{
    return parameter_applies(scenario, parameter) && !find_block(scenario, parameter);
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
    const char *reason = find_block(scenario, parameter);
    struct parameter blocker;
    char name[PARAMETER_NAME_SIZE];
    if (reason && reason[0]) {
        buffer_add(text, reason);
    } else if (parameter_find_blocker(scenario, parameter, &blocker)) {
        buffer_printf(text, "while %s is ", parameter_name(scenario, blocker, name));
        parameter_write(scenario, blocker, text);
    } else {
        buffer_add(text, "in this scenario");
    }
}
