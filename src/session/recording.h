/* A recording read back, for replay. */
#ifndef SESSION_RECORDING_H
#define SESSION_RECORDING_H

#include "session/session.h"
#include "table/output.h"

struct recording {
    struct scenario scenario; /* play it in a session, from record.first to record.last */
    char csv_path[PATH_SIZE];

    /* What was recorded. There are no rows if only the scenario was found. */
    char (*names)[COLUMN_NAME_SIZE];
    int column_count;
    double *values; /* row after row; each starts with its frame */
    long long row_count;
};

/* `path` is either of the two files. After a failure there is nothing to free. */
enum status recording_open(struct recording *recording, const char *path, struct error *error);
void recording_free(struct recording *recording);

/* The last row at or before this frame; NULL if there is none. */
const double *recording_row(const struct recording *recording, long long frame);

/* The index of a column in a row, or -1. */
int recording_column(const struct recording *recording, const char *name);

/* Whether the session, at the start of a recorded frame, has other numbers than the row: this
 * release computes differently from the one that recorded. If so, `difference` says where. */
bool recording_differs(const struct recording *recording, const struct session *session,
                       struct error *difference);

#endif
