/* Impulses from keys and clicks. */
#include "session/session.h"
#include "tui/app_state.h"
#include "tui/keys/bindings.h"

/* Kicks stop adding up here, however fast they come. Each is given whole or not at all. */
static const double SPIN_LIMIT = 60;         /* rad/s */
static const double BOTTLE_SPEED_LIMIT = 10; /* m/s */
static const double PUSHES_LIMIT = 200;      /* for other bodies, whose scales differ widely */

/* The chosen body, with its contents. */
struct target {
    const struct body *body;
    const struct bottle *bottle; /* or NULL */
    bool held;                   /* so the bottle's contents take the impulse */
    struct totals totals;
    struct key_impulses press;
};

static bool find_target(struct app *app, struct target *target)
{
    const struct world *world = app_world(app);
    int index = app->looks.selected.body;
    const struct bottle *bottle = bottle_of(world, index);
    target->held = bottle && bottle->spec->held && bottle->contents;
    if (!target->held &&
        (index < 0 || index >= world->body_count || !body_is_movable(&world->bodies[index]))) {
        say(&app->notice, COLOUR_WARNING, "%s",
            bottle && bottle->flight.swinging ? "The hand still holds it: Enter throws it"
                                              : "That body is held fast: no impulse moves it");
        return false;
    }
    *target =
        (struct target){&world->bodies[index], bottle, target->held,
                        world_body_totals(world, index), key_impulses_on(app->session, index)};
    return true;
}

static bool goes_too_far(double before, double after, double limit)
{
    return after > limit && after > before;
}

static bool is_within_limits(const struct target *target, const struct kick *kick)
{
    const struct body *body = target->body;
    if (target->held) {
        vec2 momentum = target->totals.momentum;
        return !goes_too_far(vec2_length(momentum), vec2_length(vec2_add(momentum, kick->impulse)),
                             4 * target->press.push);
    }
    double inertia = fmax(target->totals.inertia, 1 / body->inverse_inertia);
    vec2 point = kick->off_centre ? body_to_world(body, kick->at) : body_centre(body);
    double twist = kick->spin + vec2_cross(vec2_sub(point, body->now.position), kick->impulse);
    double spin = body->now.spin + twist / inertia;
    vec2 velocity = vec2_add_scaled(body->now.velocity, kick->impulse, 1 / target->totals.mass);

    double one_push = fabs(target->press.push) / target->totals.mass;
    double spin_limit = fmax(SPIN_LIMIT, 2 * fabs(target->press.twist) / inertia);
    double speed_limit =
        target->bottle ? fmax(BOTTLE_SPEED_LIMIT, 2 * one_push) : PUSHES_LIMIT * one_push;
    return !goes_too_far(fabs(body->now.spin), fabs(spin), spin_limit) &&
           !goes_too_far(vec2_length(body->now.velocity), vec2_length(velocity), speed_limit);
}

static void give(struct app *app, const struct target *target, struct kick kick)
{
    if (target->held) { /* a chain can move only along its axis */
        bool is_chain = target->bottle->model == CONTENTS_CHAIN;
        vec2 push = kick.impulse;
        kick = (struct kick){.impulse = is_chain ? (vec2){0, push.y - push.x} : push};
    }
    if (!is_within_limits(target, &kick)) {
        say(&app->notice, COLOUR_WARNING, "Fast enough: that kick is left out");
        return;
    }
    snprintf(kick.body, sizeof kick.body, "%s", target->body->name);
    bool linked = app->link && app->looks.selected.body == session_focus(app->session);
    double passed = linked && kick.spin != 0 ? link_pass(app->link, kick.spin) : 0;
    kick.spin -= passed;
    if (!act_kick(&app->playback, &kick)) {
        return;
    }
    if (passed != 0) {
        say(&app->notice, COLOUR_ACCENT, "Kick: %+.3g N m s here, %+.3g to the partner", kick.spin,
            passed);
    } else if (kick.spin != 0) {
        say(&app->notice, COLOUR_ACCENT, "Kick: %+.3g N m s on %s%s", kick.spin, kick.body,
            target->body->inverse_mass > 0 ? ". That spins it; w s A D push it" : "");
    } else {
        say(&app->notice, COLOUR_ACCENT, "Kick: %.3g N s on %s", vec2_length(kick.impulse),
            target->held ? "the contents" : kick.body);
    }
}

void command_twist(struct app *app, int amount)
{
    struct target target;
    if (find_target(app, &target)) {
        give(app, &target,
             target.held ? (struct kick){.impulse = {-amount * target.press.push, 0}}
                         : (struct kick){.spin = amount * target.press.twist});
    }
}

void command_push(struct app *app, int push)
{
    static const vec2 DIRECTIONS[] = {
        [PUSH_UP] = {0, 1}, [PUSH_DOWN] = {0, -1}, [PUSH_LEFT] = {-1, 0}, [PUSH_RIGHT] = {1, 0}};
    struct target target;
    if (find_target(app, &target)) {
        give(app, &target,
             (struct kick){.impulse = vec2_scale(DIRECTIONS[push], target.press.push)});
    }
}

/* A free body is pushed upward at the point. One on a pivot gets a share of a key's kick, in
 * proportion to the point's distance from its axis. */
void command_kick_at(struct app *app, vec2 point)
{
    struct target target;
    if (!find_target(app, &target)) {
        return;
    }
    const struct body *body = target.body;
    vec2 local = body_to_local(body, point);
    if (body->inverse_mass > 0 || target.held) {
        give(app, &target,
             (struct kick){.impulse = {0, target.press.push}, .off_centre = true, .at = local});
        return;
    }
    double half_width = fmax(shape_support(&body->shape, (vec2){1, 0}).x - body->anchor.x,
                             body->anchor.x - shape_support(&body->shape, (vec2){-1, 0}).x);
    double share = clamp((local.x - body->anchor.x) / half_width, -1, 1);
    give(app, &target, (struct kick){.spin = share * target.press.twist});
}
