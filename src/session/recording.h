/* A recording read back, for replay. */
#ifndef SESSION_RECORDING_H
#define SESSION_RECORDING_H

#include "session/session.h"
#include "table/output.h"
#include "table/table.h"

struct recording {
    struct scenario scenario; /* play it in a session, from record.first to record.last */
    char csv_path[PATH_SIZE];

    /* What was recorded, with the frame as its first column. Empty if only the scenario was found.
     */
    struct table table;
};

/* `path` is either of the two files. After a failure there is nothing to free. */
enum status recording_open(struct recording *recording, const char *path, struct error *error);
void recording_free(struct recording *recording);

/* The last row at or before this frame; the first row if there is none. */
size_t recording_row(const struct recording *recording, long long frame);

/* The values of a column, named in any letter case; or NULL. */
const double *recording_column(const struct recording *recording, const char *name);

/* Whether the session, at the start of a recorded frame, has other numbers than the row: this
 * release computes differently from the one that recorded. If so, `difference` says where. */
bool recording_differs(const struct recording *recording, const struct session *session,
                       struct error *difference);

#endif
