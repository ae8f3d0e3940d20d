/* What `run` says on stderr: how far it has got, and how it ended. */
#ifndef CLI_RUN_REPORT_H
#define CLI_RUN_REPORT_H

#include "cli/progress.h"
#include "session/session.h"

struct run_progress {
    struct progress line;
    bool has_judged; /* whether the run is long enough to announce */
    bool has_warned; /* of a tiny step */
};

/* After each step. A line of progress goes to a terminal only; a run that will take over ten
 * minutes is announced anywhere, and so is a tiny step. */
void run_progress_update(struct run_progress *progress, const struct session *session);

/* One line; with `compare`, another for each comparison. */
void report_result(const struct session *session, bool compare);

/* Says so if the water will be slow to settle, which comes before any progress can be shown. */
void announce_settling(const struct world_spec *world);

#endif
