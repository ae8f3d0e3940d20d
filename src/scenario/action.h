/* Timed actions: all that can be done to a running world. In a file they are the lines of
 * [actions]:
 *
 *     1.5 s            = kick ball x=2 y=0.5
 *     frame 120        = set world.tilt = 0.1
 *     frame 130 step 4 = kick bottle spin=0.05
 *     frame 400        = reset
 */
#ifndef SCENARIO_ACTION_H
#define SCENARIO_ACTION_H

#include "physics/spec.h"

#define LAST_FRAME 2e9

/* In SI units: beyond any use, and short of overflow. */
#define STRONGEST_KICK 1e30

enum action_kind {
    ACTION_KICK,
    ACTION_SET,
    ACTION_RESET,
};

/* A place in a session. Frames only count up: a reset does not take them back to 0. */
struct moment {
    long long frame;
    int step; /* integrator steps done within the frame */
};

struct kick {
    char body[NAME_SIZE];
    vec2 impulse; /* N s */
    double spin;  /* angular impulse, N m s */
    bool off_centre;
    vec2 at; /* in the body's frame, if off centre; else through the centre of mass */
};

struct action {
    enum action_kind kind;
    struct moment moment; /* on a timeline */
    double time;          /* in a script: s since the throw began */
    int line;             /* of the file that it came from */
    struct kick kick;
    char *name, *value; /* of a setting; a list owns those of its actions */
};

struct action_list {
    struct action *at;
    int count, capacity;
};

/* Negative if `a` is the earlier, 0 if they are the same. */
static inline int moment_compare(struct moment a, struct moment b)
{
    if (a.frame != b.frame) {
        return a.frame < b.frame ? -1 : 1;
    }
    return a.step - b.step;
}

/* The first frame whose start is not in the past. */
static inline long long moment_next_start(struct moment moment)
{
    return moment.frame + (moment.step > 0);
}

/* Rounds up, but not for the rounding error in a product such as 0.1 s times 240 Hz. */
static inline double whole_frames(double frames)
{
    return ceil(frames - 1e-6);
}

/* Copies the action to the end. */
enum status action_list_add(struct action_list *list, const struct action *action,
                            struct error *error);
/* Of the first `count` actions. After a failure there is nothing to free. */
enum status action_list_copy(struct action_list *copy, const struct action_list *list, int count,
                             struct error *error);
/* By time, and then by line. */
void action_list_sort(struct action_list *list);
/* Keeps only the first `count`. */
void action_list_cut(struct action_list *list, int count);
void action_list_free(struct action_list *list);

#endif
