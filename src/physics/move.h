/* The six moves from which every integrator is made (integrator.c). Whatever has a position x, a
 * velocity v and an acceleration a need only obey these, and all four integrators apply to it. */
#ifndef PHYSICS_MOVE_H
#define PHYSICS_MOVE_H

enum move_kind {
    MOVE_KICK,   /* v += h a */
    MOVE_DRIFT,  /* x += h v */
    MOVE_MARK,   /* x0 = x, v0 = v, dx = dv = 0 */
    MOVE_SUM,    /* dx += h v, dv += h a */
    MOVE_PROBE,  /* x = x0 + h v, then v = v0 + h a */
    MOVE_COMMIT, /* x = x0 + dx, v = v0 + dv */
};

struct move {
    enum move_kind kind;
    double h; /* s */
};

/* What one coordinate remembers between the stages of one step. */
struct move_memory {
    double x0, v0, dx, dv;
};

static inline void move_coordinate(struct move move, double *x, double *v, double a,
                                   struct move_memory *memory)
{
    switch (move.kind) {
    case MOVE_KICK:
        *v += move.h * a;
        break;
    case MOVE_DRIFT:
        *x += move.h * *v;
        break;
    case MOVE_MARK:
        *memory = (struct move_memory){.x0 = *x, .v0 = *v};
        break;
    case MOVE_SUM:
        memory->dx += move.h * *v;
        memory->dv += move.h * a;
        break;
    case MOVE_PROBE:
        *x = memory->x0 + move.h * *v;
        *v = memory->v0 + move.h * a;
        break;
    case MOVE_COMMIT:
        *x = memory->x0 + memory->dx;
        *v = memory->v0 + memory->dv;
        break;
    }
}

#endif
