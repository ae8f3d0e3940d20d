/* Recording a session: NAME.csv, and beside it NAME.ini, the scenario that gives the same CSV.
 *
 * A recorder listens to its session, so it needs no call for each frame, and keeps the take and
 * cuts the CSV back when the session branches. Only whole rows ever reach the file. */
#ifndef SESSION_RECORDING_H
#define SESSION_RECORDING_H

#include "session/session.h"
#include "table/output.h"
#include "table/table.h"

/* The columns, and the frames between rows, are those of the session's [record] section. */
struct recorder_options {
    const char *path;          /* NULL: stdout, with no scenario beside it */
    const char *droplets_path; /* NULL: none */
    bool force;                /* overwrite files that exist */
    bool may_branch;           /* keep the index of rows that cutting back needs */
    long long first;           /* no frame before this; it starts at the present one otherwise */
};

struct recorder;

/* The session must outlive the recorder. */
enum status recorder_start(struct session *session, struct recorder_options options,
                           struct recorder **recorder, struct error *error);

/* Brings both files up to date; it writes nothing if they are. While frames pass the recorder does
 * so by itself twice a second. Call it too on pausing, and after an act.
 * Once a write has failed, both files stay as they last were, and this returns that failure. */
enum status recorder_flush(struct recorder *recorder, struct error *error);

/* Whether it has stopped writing: the disk is full, or the reader has closed the pipe. */
bool recorder_has_stopped(const struct recorder *recorder);

/* Adds the present frame, flushes, closes and frees. NULL is allowed. */
enum status recorder_stop(struct recorder *recorder, struct error *error);

/* When an act changes the past, the rows so far are first kept as a recording of their own. Gives
 * its name, once. */
bool recorder_kept_a_take(struct recorder *recorder, char path[PATH_SIZE]);

const char *recorder_path(const struct recorder *recorder);

/* A free name: "flip.csv", "flip-2.csv"..., or "water_trajectory.csv" with the classic columns. */
char *recorder_default_path(const struct scenario *scenario, char path[PATH_SIZE]);

/* Where the scenario of a recording lies. False if the name is too long. */
bool recorder_scenario_path(const char *csv_path, char path[PATH_SIZE]);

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

/* Whether the session, at the start of a recorded frame, has other numbers than the row: this
 * release computes differently from the one that recorded. If so, `difference` says where. */
bool recording_differs(const struct recording *recording, const struct session *session,
                       struct error *difference);

#endif
