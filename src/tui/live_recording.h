/* Recording the session on show, while the user acts on it. */
#ifndef TUI_LIVE_RECORDING_H
#define TUI_LIVE_RECORDING_H

#include "session/recorder.h"
#include "tui/notice.h"

struct live_recording {
    struct notice *notice;
    struct recorder *recorder; /* NULL unless it is recording */
    double unflushed;          /* s */
    bool failed;
    struct error failure;
};

/* A NULL path means a fresh name. */
enum status live_recording_start(struct live_recording *recording, struct session *session,
                                 const char *path, bool force, struct error *error);

/* These do nothing unless it is recording. A failed write ends the recording, not the session. */
void live_recording_flush(struct live_recording *recording);
void live_recording_pass_time(struct live_recording *recording, double elapsed);
void live_recording_stop(struct live_recording *recording);

#endif
