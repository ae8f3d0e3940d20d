/* The laws of one contact, solved exactly for its impulses:
 *   - a normal impulse only pushes, and only where the surfaces would otherwise close;
 *   - friction stops the sliding if it can within `friction` times the normal impulses, and
 *     otherwise opposes it with just that much. */
#include "physics/contact/constraint.h"

/* Equations that have cancelled down to this share of their size are taken as singular. */
static const double SINGULAR = 1e-9;

/* Sticking and sliding both make the friction impulse linear in the normal impulses n:
 * base + slope[0] n[0] + slope[1] n[1]. */
struct friction_law {
    double base, slope[2];
};

/* Finds n >= 0 with speeds w = b + k n >= 0, and w = 0 wherever n > 0, by trying each case. */
static bool solve_two_points(double k[2][2], const double b[2], double least, double n[2])
{
    double determinant = k[0][0] * k[1][1] - k[0][1] * k[1][0];
    if (determinant > least * (fabs(k[0][0]) + fabs(k[1][1]))) {
        n[0] = (k[0][1] * b[1] - k[1][1] * b[0]) / determinant;
        n[1] = (k[1][0] * b[0] - k[0][0] * b[1]) / determinant;
        if (n[0] >= 0 && n[1] >= 0) {
            return true;
        }
    }
    for (int i = 0; i < 2; i++) {
        int other = 1 - i;
        if (b[i] < 0 && k[i][i] > least) {
            n[i] = -b[i] / k[i][i];
            n[other] = 0;
            if (b[other] + k[other][i] * n[i] >= 0) {
                return true;
            }
        }
    }
    n[0] = n[1] = 0;
    return b[0] >= 0 && b[1] >= 0;
}

static bool solve_with(const struct constraint *contact, struct friction_law law,
                       const double speeds[MAX_ROWS], double impulses[MAX_ROWS])
{
    int points = contact->row_count - FIRST_NORMAL_ROW;
    double k[2][2] = {{0}};
    double b[2] = {0};
    for (int i = 0; i < points; i++) {
        const double *response = contact->response[FIRST_NORMAL_ROW + i];
        b[i] = speeds[FIRST_NORMAL_ROW + i] + response[FRICTION_ROW] * law.base;
        for (int j = 0; j < points; j++) {
            k[i][j] = response[FIRST_NORMAL_ROW + j] + response[FRICTION_ROW] * law.slope[j];
        }
    }

    double least = SINGULAR * (contact->response[FRICTION_ROW][FRICTION_ROW] +
                               contact->response[FIRST_NORMAL_ROW][FIRST_NORMAL_ROW]);
    double *n = &impulses[FIRST_NORMAL_ROW];
    bool solved;
    if (points == 2) {
        solved = solve_two_points(k, b, least, n);
    } else {
        solved = b[0] >= 0 || k[0][0] > least;
        n[0] = solved && b[0] < 0 ? -b[0] / k[0][0] : 0;
        n[1] = 0;
    }
    impulses[FRICTION_ROW] = law.base + law.slope[0] * n[0] + law.slope[1] * n[1];
    return solved;
}

static bool try_sticking(const struct constraint *contact, const double speeds[MAX_ROWS],
                         double impulses[MAX_ROWS])
{
    const double *response = contact->response[FRICTION_ROW];
    if (response[FRICTION_ROW] <= 0) {
        return false;
    }
    double mass = 1 / response[FRICTION_ROW];
    struct friction_law law = {-mass * speeds[FRICTION_ROW],
                               {-mass * response[1], -mass * response[2]}};
    return solve_with(contact, law, speeds, impulses) &&
           fabs(impulses[FRICTION_ROW]) <=
               contact->friction * (impulses[1] + impulses[2]) + contact->spare_grip;
}

/* With friction pushing forwards (+1) or backwards (-1), which must oppose the sliding. */
static bool try_sliding(const struct constraint *contact, double sign,
                        const double speeds[MAX_ROWS], double impulses[MAX_ROWS])
{
    struct friction_law law = {0, {sign * contact->friction, sign * contact->friction}};
    if (!solve_with(contact, law, speeds, impulses)) {
        return false;
    }
    double sliding = speeds[FRICTION_ROW];
    for (int j = 0; j < contact->row_count; j++) {
        sliding += contact->response[FRICTION_ROW][j] * impulses[j];
    }
    return sliding * impulses[FRICTION_ROW] <= 0;
}

bool coulomb_solve(const struct constraint *contact, const double speeds[MAX_ROWS],
                   double impulses[MAX_ROWS])
{
    impulses[0] = impulses[1] = impulses[2] = 0;
    if (contact->spare_grip == 0 && speeds[FIRST_NORMAL_ROW] >= 0 &&
        speeds[contact->row_count - 1] >= 0) {
        return true;
    }
    if (contact->friction > 0 && try_sticking(contact, speeds, impulses)) {
        return true;
    }
    double sign = impulses[FRICTION_ROW] > 0 ? 1 : -1;
    return try_sliding(contact, sign, speeds, impulses) ||
           try_sliding(contact, -sign, speeds, impulses);
}
