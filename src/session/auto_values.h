/* What a parameter that is `auto` stands for, in a running session. */
#ifndef SESSION_AUTO_VALUES_H
#define SESSION_AUTO_VALUES_H

#include "scenario/parameters/parameters.h"
#include "session/session.h"

/* NAN if this throw has no use for it, as for the radius of balls in a bottle of water. */
double auto_value(const struct session *session, struct parameter parameter);

/* scene.kick (N m s) and scene.push (N s), for one body that can move. */
struct key_impulses {
    double twist, push;
};

struct key_impulses key_impulses_on(const struct session *session, int body);

/* record.every. */
int frames_between_rows(const struct record_spec *record);

#endif
