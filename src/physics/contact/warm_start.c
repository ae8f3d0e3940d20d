#include "physics/contact/warm_start.h"

static int keeper_side(const struct constraint *constraint, const struct path *paths)
{
    const struct body *a = paths[constraint->body[0]].body;
    const struct body *b = paths[constraint->body[1]].body;
    return !body_is_movable(a) || (body_is_movable(b) && b->shape.radius < a->shape.radius);
}

static const float *look_up(const struct ledger_page *ledger, const struct path *paths,
                            const struct constraint *constraint)
{
    static const float NONE[MAX_ROWS] = {0};
    int side = keeper_side(constraint, paths);
    const struct ledger_page *page = &ledger[constraint->body[side]];
    for (int i = 0; i < page->count; i++) {
        if (page->entries[i].other == constraint->body[1 - side]) {
            return page->entries[i].impulses;
        }
    }
    return NONE;
}

void ledger_recall(const struct ledger_page *ledger, const struct path *paths,
                   struct constraint *constraint)
{
    const float *impulses = look_up(ledger, paths, constraint);
    for (int row = 0; row < constraint->row_count; row++) {
        constraint->rows[row].impulse = impulses[row];
    }
}

double ledger_spare_grip(const struct ledger_page *ledger, const struct path *paths,
                         const struct constraint *contact)
{
    const float *impulses = look_up(ledger, paths, contact);
    double load = (double)impulses[FIRST_NORMAL_ROW] + impulses[FIRST_NORMAL_ROW + 1];
    return greater(contact->friction * load - fabsf(impulses[FRICTION_ROW]), 0);
}

void ledger_enter(struct ledger_page *ledger, int body_count, const struct path *paths,
                  const struct constraint *constraints, int count)
{
    memset(ledger, 0, (size_t)body_count * sizeof *ledger);
    for (int i = 0; i < count; i++) {
        const struct constraint *constraint = &constraints[i];
        int side = keeper_side(constraint, paths);
        struct ledger_page *page = &ledger[constraint->body[side]];
        struct ledger_entry entry = {.other = constraint->body[1 - side]};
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
