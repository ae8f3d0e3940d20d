/* The files that a session writes: recordings, and saved scenarios. */
#ifndef TUI_RECORDING_H
#define TUI_RECORDING_H

#include "session/recorder.h"

struct app;

struct live_recording {
    struct recorder *recorder; /* NULL unless it is recording */
    double unflushed;          /* s */
    bool failed;
    struct error failure;
};

/* A NULL path means a fresh name. */
enum status live_recording_start(struct app *app, const char *path, bool force,
                                 struct error *error);

/* These do nothing unless it is recording. A failed write ends the recording, not the session. */
void live_recording_flush(struct app *app);
void live_recording_pass_time(struct app *app, double elapsed);
void live_recording_stop(struct app *app);

#endif
