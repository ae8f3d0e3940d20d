#include "physics/contact/constraint.h"

/* Surfaces that slide slower than this are at rest on each other, m/s. */
static const double SLOWEST_SLIDE = 1e-5;

struct surface surface_between(const struct body *a, const struct body *b)
{
    if (a->shape.kind == SHAPE_GROUND || b->shape.kind == SHAPE_GROUND) {
        return a->shape.kind == SHAPE_GROUND ? a->surface : b->surface;
    }
    return (struct surface){
        .friction = sqrt(a->surface.friction * b->surface.friction),
        .kinetic_friction = sqrt(a->surface.kinetic_friction * b->surface.kinetic_friction),
        .restitution = sqrt(a->surface.restitution * b->surface.restitution),
    };
}

double friction_at(struct surface surface, double sliding_speed)
{
    return fabs(sliding_speed) < SLOWEST_SLIDE ? surface.friction : surface.kinetic_friction;
}

static bool both_are_free(const struct body *a, const struct body *b)
{
    return a->inverse_mass > 0 && b->inverse_mass > 0;
}

static struct constraint_row row_at(const struct instant *a, const struct instant *b, vec2 point,
                                    vec2 direction)
{
    /* An impulse changes the rest of a path along a straight line, though the path is curved.
     * Allowing for that in the levers keeps two free bodies' angular momentum exactly. */
    vec2 lag = both_are_free(a->body, b->body) ? vec2_sub(b->lag, a->lag) : (vec2){0, 0};
    vec2 arm_a = vec2_add_scaled(vec2_sub(point, a->position), lag, 0.5);
    vec2 arm_b = vec2_add_scaled(vec2_sub(point, b->position), lag, -0.5);
    struct constraint_row row = {
        direction, {vec2_cross(arm_a, direction), vec2_cross(arm_b, direction)}, 0, 0, 0};
    row.speed = row_speed_from(&row, a->velocity, b->velocity);
    return row;
}

/* What an impulse in this row does to body a (side 0) or b (side 1). */
static inline struct twist effect(const struct constraint *constraint,
                                  const struct constraint_row *row, int side, double impulse)
{
    const struct mobility *mobility = constraint->mobility[side];
    double signed_impulse = side == 0 ? -impulse : impulse;
    if (!mobility->is_coupled) {
        return (struct twist){
            vec2_scale(row->direction, signed_impulse * mobility->at[ALONG_X][ALONG_X]),
            signed_impulse * row->lever[side] * mobility->at[ABOUT_Z][ABOUT_Z]};
    }
    struct twist unit = mobility_times(mobility, (struct twist){row->direction, row->lever[side]});
    return twist_scale(unit, signed_impulse);
}

/* The speed in one row for a unit impulse in the other. */
static double response_between(const struct constraint *constraint,
                               const struct constraint_row *one, const struct constraint_row *other)
{
    const struct mobility *a = constraint->mobility[0];
    const struct mobility *b = constraint->mobility[1];
    if (a->is_coupled || b->is_coupled) {
        return row_speed_from(one, effect(constraint, other, 0, 1),
                              effect(constraint, other, 1, 1));
    }
    return (a->at[ALONG_X][ALONG_X] + b->at[ALONG_X][ALONG_X]) *
               vec2_dot(one->direction, other->direction) +
           a->at[ABOUT_Z][ABOUT_Z] * one->lever[0] * other->lever[0] +
           b->at[ABOUT_Z][ABOUT_Z] * one->lever[1] * other->lever[1];
}

static void find_response(struct constraint *constraint, const struct body *a, const struct body *b)
{
    constraint->mobility[0] = &a->mobility;
    constraint->mobility[1] = &b->mobility;
    memset(constraint->response, 0, sizeof constraint->response);
    for (int i = 0; i < constraint->row_count; i++) {
        for (int j = 0; j <= i; j++) {
            constraint->response[i][j] = constraint->response[j][i] =
                response_between(constraint, &constraint->rows[i], &constraint->rows[j]);
        }
    }
}

void constraint_init_contact(struct constraint *constraint, const struct instant *a,
                             const struct instant *b, const struct manifold *manifold,
                             double friction)
{
    assert(manifold->count == 1 || manifold->count == 2);
    const struct contact_point *points = manifold->points;
    vec2 middle = vec2_scale(vec2_add(points[0].at, points[manifold->count - 1].at), 0.5);
    constraint->is_hinge = false;
    constraint->friction = friction;
    constraint->spare_grip = 0;
    constraint->row_count = FIRST_NORMAL_ROW + manifold->count;
    constraint->rows[FRICTION_ROW] = row_at(a, b, middle, vec2_perp(manifold->normal));
    for (int i = 0; i < manifold->count; i++) {
        constraint->rows[FIRST_NORMAL_ROW + i] = row_at(a, b, points[i].at, manifold->normal);
    }
    find_response(constraint, a->body, b->body);
}

void constraint_init_hinge(struct constraint *constraint, const struct instant *a,
                           const struct instant *b, vec2 point)
{
    constraint->is_hinge = true;
    constraint->row_count = 2;
    constraint->rows[0] = row_at(a, b, point, (vec2){1, 0});
    constraint->rows[1] = row_at(a, b, point, (vec2){0, 1});
    find_response(constraint, a->body, b->body);
}

static inline void set_impulse(struct constraint *constraint, struct constraint_row *row,
                               double impulse, struct twist *a, struct twist *b)
{
    *a = twist_add_scaled(*a, effect(constraint, row, 0, impulse - row->impulse), 1);
    *b = twist_add_scaled(*b, effect(constraint, row, 1, impulse - row->impulse), 1);
    row->impulse = impulse;
}

void constraint_set_impulse(struct constraint *constraint, int row, double impulse,
                            struct twist *changes)
{
    set_impulse(constraint, &constraint->rows[row], impulse, &changes[constraint->body[0]],
                &changes[constraint->body[1]]);
}

static inline double speed_gained(const struct constraint *constraint, int row,
                                  const struct twist *changes)
{
    return row_speed_from(&constraint->rows[row], changes[constraint->body[0]],
                          changes[constraint->body[1]]);
}

/* Brings one row's speed as near zero as an impulse between `low` and `high` can. */
static double relax_row(struct constraint *constraint, int row, double low, double high,
                        struct twist *changes)
{
    double response = constraint->response[row][row];
    double old = constraint->rows[row].impulse;
    if (response <= 0) {
        return 0;
    }
    double speed = constraint->rows[row].speed + speed_gained(constraint, row, changes);
    double impulse = clamp(old - speed / response, low, high);
    constraint_set_impulse(constraint, row, impulse, changes);
    return square((impulse - old) * response);
}

void constraint_relax_friction(struct constraint *constraint, double from, double limit,
                               struct twist *changes)
{
    relax_row(constraint, FRICTION_ROW, from - limit, from + limit, changes);
}

/* Slower to converge than solving the rows together, but it cannot fail. */
static double relax_row_by_row(struct constraint *constraint, struct twist *changes)
{
    double correction = 0;
    double pressing = 0;
    double low = constraint->is_hinge ? -INFINITY : 0;
    for (int i = FIRST_NORMAL_ROW; i < constraint->row_count; i++) {
        correction += relax_row(constraint, i, low, INFINITY, changes);
        pressing += constraint->rows[i].impulse;
    }
    double limit = constraint->is_hinge ? INFINITY : constraint->friction * pressing;
    return correction + relax_row(constraint, FRICTION_ROW, -limit, limit, changes);
}

static bool hinge_solve(const struct constraint *hinge, const double speeds[MAX_ROWS],
                        double impulses[MAX_ROWS])
{
    const double(*k)[MAX_ROWS] = hinge->response;
    double determinant = k[0][0] * k[1][1] - k[0][1] * k[1][0];
    if (determinant <= 1e-9 * k[0][0] * k[1][1]) {
        return false;
    }
    impulses[0] = (k[0][1] * speeds[1] - k[1][1] * speeds[0]) / determinant;
    impulses[1] = (k[1][0] * speeds[0] - k[0][0] * speeds[1]) / determinant;
    return true;
}

double constraint_relax(struct constraint *constraint, struct twist *changes)
{
    struct constraint_row *rows = constraint->rows;
    int count = constraint->row_count;
    struct twist a = changes[constraint->body[0]];
    struct twist b = changes[constraint->body[1]];
    double speeds[MAX_ROWS] = {0};
    for (int i = 0; i < count; i++) {
        speeds[i] = rows[i].speed + row_speed_from(&rows[i], a, b);
        for (int j = 0; j < count; j++) {
            speeds[i] -= constraint->response[i][j] * rows[j].impulse;
        }
    }

    double impulses[MAX_ROWS] = {0};
    if (!(constraint->is_hinge ? hinge_solve(constraint, speeds, impulses)
                               : coulomb_solve(constraint, speeds, impulses))) {
        return relax_row_by_row(constraint, changes);
    }
    double correction = 0;
    for (int i = 0; i < count; i++) {
        correction += square((impulses[i] - rows[i].impulse) * constraint->response[i][i]);
        set_impulse(constraint, &rows[i], impulses[i], &a, &b);
    }
    changes[constraint->body[0]] = a;
    changes[constraint->body[1]] = b;
    return correction;
}

void constraint_add_work(const struct constraint *constraint, const struct path *paths,
                         const struct twist *changes, struct work *work)
{
    struct twist a = twist_of(&paths[constraint->body[0]].body->now);
    struct twist b = twist_of(&paths[constraint->body[1]].body->now);
    for (int i = 0; i < constraint->row_count; i++) {
        const struct constraint_row *row = &constraint->rows[i];
        work->linear += (row->impulse - row->given) * row_speed_from(row, a, b);
        work->quadratic += (row->impulse - row->given) * speed_gained(constraint, i, changes) / 2;
    }
}

double work_safe_share(struct work work)
{
    if (work.linear + work.quadratic <= 0) {
        return 1;
    }
    return work.linear < 0 ? -work.linear / work.quadratic : 0;
}

/* An impulse does the work J . (u + u') / 2, where u and u' are its point's velocities before and
 * after (Thomson and Tait, 1867). They are taken from the path, on which a body at rest does none.
 */
void constraint_enter_work(const struct constraint *constraint, const struct path *paths,
                           const struct twist changes[2], double share, double left)
{
    for (int side = 0; side < 2; side++) {
        const struct path *path = &paths[constraint->body[side]];
        struct energy_budget *budget = path->body->budget;
        if (!budget) {
            continue;
        }
        bool is_table = paths[constraint->body[1 - side]].body->shape.kind == SHAPE_GROUND;
        struct twist mean = twist_add_scaled(path->velocity, path->acceleration, -left);
        mean = twist_add_scaled(mean, changes[side], share / 2);
        for (int i = 0; i < constraint->row_count; i++) {
            const struct constraint_row *row = &constraint->rows[i];
            double impulse = share * (row->impulse - row->given);
            double speed = vec2_dot(mean.linear, row->direction) + mean.angular * row->lever[side];
            budget->work[is_table ? WORK_BY_TABLE : WORK_BY_OTHERS] +=
                (side ? impulse : -impulse) * speed;
            budget->table_impulse += is_table && i != FRICTION_ROW ? impulse : 0;
        }
    }
}

void constraint_deliver(struct constraint *constraint, struct path *paths, double share,
                        double left)
{
    struct twist change[2] = {{{0, 0}, 0}, {{0, 0}, 0}};
    vec2 on_b = {0, 0};
    for (int i = 0; i < constraint->row_count; i++) {
        struct constraint_row *row = &constraint->rows[i];
        double impulse = share * (row->impulse - row->given);
        row->impulse = row->given += impulse;
        on_b = vec2_add_scaled(on_b, row->direction, impulse);
        change[0] = twist_add_scaled(change[0], effect(constraint, row, 0, impulse), 1);
        change[1] = twist_add_scaled(change[1], effect(constraint, row, 1, impulse), 1);
    }
    for (int side = 0; side < 2; side++) {
        struct path *path = &paths[constraint->body[side]];
        struct body *body = path->body;
        path_deflect(path, change[side], left);
        if (!constraint->is_hinge && (on_b.x != 0 || on_b.y != 0)) {
            body->contact_impulse = vec2_add_scaled(body->contact_impulse, on_b, side ? 1 : -1);
            body->touching = true;
            body->is_propped |= paths[constraint->body[1 - side]].body->shape.kind != SHAPE_GROUND;
        }
    }
}

/* Two free bodies that were `old` apart have been moved. Like a skater who spreads her arms, they
 * circle each other more slowly: their angular momentum stays, and their energy does not rise. */
static void keep_angular_momentum(struct body *a, struct body *b, vec2 old)
{
    vec2 apart = vec2_sub(b->now.position, a->now.position);
    vec2 velocity = vec2_sub(b->now.velocity, a->now.velocity);
    double distance = vec2_length(apart);
    double old_distance = vec2_length(old);
    if (distance < TOUCH) {
        return;
    }
    vec2 outward = vec2_scale(apart, 1 / distance);
    double around = vec2_cross(old, velocity) / distance;
    double away =
        vec2_dot(old_distance > 0 ? vec2_scale(old, 1 / old_distance) : outward, velocity);
    if (distance < old_distance) {
        double spare = sqrt(greater(vec2_dot(velocity, velocity) - square(around), 0));
        away = clamp(away, -spare, spare);
    }
    vec2 wanted = vec2_add_scaled(vec2_scale(outward, away), vec2_perp(outward), around);
    vec2 impulse = vec2_scale(vec2_sub(wanted, velocity), 1 / (a->inverse_mass + b->inverse_mass));
    a->now.velocity = vec2_add_scaled(a->now.velocity, impulse, -a->inverse_mass);
    b->now.velocity = vec2_add_scaled(b->now.velocity, impulse, b->inverse_mass);
}

void constraint_displace(const struct constraint *constraint, struct path *paths)
{
    struct path *a = &paths[constraint->body[0]];
    struct path *b = &paths[constraint->body[1]];
    vec2 old = vec2_sub(b->body->now.position, a->body->now.position);
    bool moved = false;
    for (int i = 0; i < constraint->row_count; i++) {
        const struct constraint_row *row = &constraint->rows[i];
        path_shift(a, effect(constraint, row, 0, row->impulse));
        path_shift(b, effect(constraint, row, 1, row->impulse));
        moved |= row->impulse != 0;
    }
    a->body->touching |= moved && !constraint->is_hinge;
    b->body->touching |= moved && !constraint->is_hinge;
    bool are_bare = !a->body->mobility.is_coupled && !b->body->mobility.is_coupled;
    if (moved && are_bare && both_are_free(a->body, b->body)) {
        keep_angular_momentum(a->body, b->body, old);
    }
}
