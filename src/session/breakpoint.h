/* Pausing on a condition: "contact", "apex", "verdict", or a column crossing a value, as in
 * "omega_rad_s<6" and "theta_rad > 180deg". */
#ifndef SESSION_BREAKPOINT_H
#define SESSION_BREAKPOINT_H

#include "session/session.h"

enum breakpoint_kind {
    BREAK_CONTACT,
    BREAK_APEX,
    BREAK_VERDICT,
    BREAK_BELOW,
    BREAK_ABOVE,
};

struct breakpoint {
    char text[COLUMN_NAME_SIZE + 48]; /* as typed, for "paused: ..." */
    enum breakpoint_kind kind;
    int body; /* whose contact, apex or verdict; parsing picks the scene's focus */
    int column;
    double value;
    bool or_equal;
    bool held; /* whether the condition held at the last look */
};

enum status breakpoint_parse(const struct session *session, const char *text,
                             struct breakpoint *breakpoint, struct error *error);

/* session_step, and `hit` gets the index of a breakpoint whose condition has turned true, or -1.
 * A contact is looked for at every step, and the rest at each frame's end. */
enum status session_step_until(struct session *session, struct breakpoint *breakpoints, int count,
                               int *hit, struct error *error);

/* The index of the body that scene.focus names, or of the first that is not fixed, or 0. */
int session_focus(const struct session *session);

#endif
