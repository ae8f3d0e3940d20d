/* The one line on stderr that says how far a command has got. It shows on a terminal only. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stdbool.h>

#include "session/session.h"

struct progress {
    double started, drawn_at; /* on the wall clock */
    bool on_terminal, on_screen;
    const char *things; /* that it counts: "throws" */
    int done_before;    /* by an earlier run, which says nothing of this one's pace */
};

struct progress progress_start(const char *things);

/* Replaces the line by these words. */
void progress_say(struct progress *progress, const char *format, ...) PRINTF_LIKE(2, 3);

/* Replaces it by a bar, "3 of 8 throws" and the time that is left; at most ten times a second.
 * `context` is a struct progress. */
void progress_count(void *context, int done, int total);

/* Call it before anything else is printed, and at the end. */
void progress_erase(struct progress *progress);

/* Between these, a command is one step of a longer job, and takes that share of its time. It then
 * shows the whole job's progress, and gives no notes or results on stderr. */
void progress_begin_step(const char *name, double share);
void progress_end_step(void);
bool progress_is_step(void);

struct run_progress {
    struct progress line;
    bool has_judged; /* whether the run is long enough to announce */
    bool has_warned; /* of a tiny step */
};

/* After each step. A line of progress goes to a terminal only; a run that will take over ten
 * minutes is announced anywhere, and so is a tiny step. */
void run_progress_update(struct run_progress *progress, const struct session *session);

#endif
