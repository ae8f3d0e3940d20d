#include "physics/contact/warm_start.h"

static int keeper_side(const struct constraint *constraint, const struct path *paths)
{
    const struct body *a = paths[constraint->body[0]].body;
    const struct body *b = paths[constraint->body[1]].body;
    return !body_is_movable(a) || (body_is_movable(b) && b->shape.radius < a->shape.radius);
}

static const float *look_up(const struct warm_start_slot *warm_start, const struct path *paths,
                            const struct constraint *constraint)
{
    static const float NONE[MAX_ROWS] = {0};
    int side = keeper_side(constraint, paths);
    const struct warm_start_slot *page = &warm_start[constraint->body[side]];
    for (int i = 0; i < page->count; i++) {
        if (page->entries[i].other == constraint->body[1 - side]) {
            return page->entries[i].impulses;
        }
    }
    return NONE;
}

void warm_start_recall(const struct warm_start_slot *warm_start, const struct path *paths,
                       struct constraint *constraint)
{
    const float *impulses = look_up(warm_start, paths, constraint);
    for (int row = 0; row < constraint->row_count; row++) {
        constraint->rows[row].impulse = impulses[row];
    }
}

double warm_start_spare_grip(const struct warm_start_slot *warm_start, const struct path *paths,
                             const struct constraint *contact)
{
    const float *impulses = look_up(warm_start, paths, contact);
    double load = (double)impulses[FIRST_NORMAL_ROW] + impulses[FIRST_NORMAL_ROW + 1];
    return greater(contact->friction * load - fabsf(impulses[FRICTION_ROW]), 0);
}

void warm_start_store(struct warm_start_slot *warm_start, int body_count, const struct path *paths,
                      const struct constraint *constraints, int count)
{
    memset(warm_start, 0, (size_t)body_count * sizeof *warm_start);
    for (int i = 0; i < count; i++) {
        const struct constraint *constraint = &constraints[i];
        int side = keeper_side(constraint, paths);
        struct warm_start_slot *page = &warm_start[constraint->body[side]];
        struct warm_start_entry entry = {.other = constraint->body[1 - side]};
        bool acts = false;
        for (int row = 0; row < constraint->row_count; row++) {
            entry.impulses[row] = (float)constraint->rows[row].impulse;
            acts |= entry.impulses[row] != 0;
        }
        if (acts && page->count < ENTRIES_PER_BODY) {
            page->entries[page->count++] = entry;
        }
    }
}
