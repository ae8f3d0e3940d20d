#include "scenario/old_hand.h"

#include "physics/world.h"

/* A trial freezes the water, which then needs no settling. That moves the least height of a pull by
 * 1 mm on the grid, and by 7 mm with very coarse SPH, so a pull has to pass with this to spare. */
static const double SPARE_HEIGHT = 0.01; /* m */

static bool swings_with(const struct world_spec *world, enum hand hand)
{
    bool swings = false;
    for (int i = 0; i < world->bottle_count; i++) {
        const struct throw_spec *throw = &world->bottles[i].throw;
        swings |= throw->mode == THROW_SWING && throw->hand == hand;
    }
    return swings;
}

void old_hand_heed(struct scenario *scenario, struct parameter parameter)
{
    if (parameter_is(parameter, "throw", "hand") || parameter_is(parameter, "throw", "backswing")) {
        scenario->hand_request = HAND_NAMED;
    } else if (parameter_is(parameter, "throw", "swing_time") &&
               scenario->hand_request == HAND_UNASKED) {
        scenario->hand_request = HAND_TIMED;
    }
}

void old_hand_heed_file(struct scenario *scenario, bool lists_everything)
{
    if (swings_with(&scenario->world, HAND_PULL)) {
        scenario->hand_request = HAND_NAMED;
    } else if (lists_everything) {
        scenario->hand_request = HAND_UNASKED; /* a recording lists a hand that it did not use */
    }
}

/* Whether the world starts with this hand, and with its swings lowered by `drop`, which may be
 * AUTO for the height that clears the table. */
static bool can_start(const struct world_spec *given, enum hand hand, double drop)
{
    struct world_spec spec;
    struct world *world = NULL;
    struct error later; /* a run will say what is wrong */
    if (spec_copy(&spec, given, &later) == STATUS_OK) {
        for (struct bottle_spec *at = spec.bottles; at < spec.bottles + spec.bottle_count; at++) {
            at->water.model = at->water.model == CONTENTS_FLUID ? CONTENTS_ICE : at->water.model;
            at->throw.hand = hand;
            if (at->throw.mode == THROW_SWING && !at->held) {
                at->throw.height = is_auto(drop) ? AUTO : at->throw.height - drop;
            }
        }
        world_create(&spec, (struct world_options){0}, &world, &later);
    }
    bool can = world != NULL;
    world_destroy(world);
    spec_free(&spec);
    return can;
}

static const char *reason_now(const struct scenario *scenario)
{
    const struct world_spec *world = &scenario->world;
    struct error later;
    if (scenario->hand_request == HAND_NAMED || !swings_with(world, HAND_PULL) ||
        scenario_check(scenario, &later) != STATUS_OK) {
        return NULL;
    }
    if (scenario->hand_request == HAND_TIMED) {
        return "today's takes no throw.swing_time";
    }
    if (can_start(world, HAND_PULL, SPARE_HEIGHT) || !can_start(world, HAND_CUBIC, 0)) {
        return NULL;
    }
    return can_start(world, HAND_PULL, AUTO) ? "today's would not clear the table"
                                             : "today's cannot end in that angle and spin";
}

/* Makes each of the list's settings in turn, until one needs the old hand. */
static const char *reason_later(struct scenario *scenario, const struct action_list *actions)
{
    const char *reason = NULL;
    for (int i = 0; !reason && i < actions->count; i++) {
        const struct action *action = &actions->at[i];
        struct error later;
        if (action->kind == ACTION_SET &&
            scenario_set(scenario, action->name, action->value, &later) == STATUS_OK) {
            reason = reason_now(scenario);
        }
    }
    return reason;
}

/* A file that names its format is not asked about its actions: a recording must rerun as it ran. */
const char *old_hand_reason(const struct scenario *scenario)
{
    const char *reason = reason_now(scenario);
    struct scenario changed;
    struct error later;
    if (!reason && !scenario->names_format &&
        scenario_copy(&changed, scenario, &later) == STATUS_OK) {
        reason = reason_later(&changed, &scenario->script);
        reason = reason ? reason : reason_later(&changed, &scenario->timeline);
        scenario_free(&changed);
    }
    return reason;
}

void old_hand_keep(struct scenario *scenario, const char *reason)
{
    for (int i = 0; reason && i < scenario->world.bottle_count; i++) {
        scenario->world.bottles[i].throw.hand = HAND_CUBIC;
        scenario->old_hand_reason = reason;
    }
}

void old_hand_explain(const struct scenario *scenario, struct buffer *lines)
{
    if (scenario->old_hand_reason) {
        buffer_printf(lines,
                      "%s keeps the old hand, as %s; to choose, set throw.hand to cubic (the old "
                      "one) or pull\n",
                      scenario->name, scenario->old_hand_reason);
    }
}
