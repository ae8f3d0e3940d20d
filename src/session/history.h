/* Snapshots of a session, in bounded memory. They lie close together near the present and ever
 * farther apart away from it, so going back costs a small share of the frames gone back. */
#ifndef SESSION_HISTORY_H
#define SESSION_HISTORY_H

#include <stddef.h>

#include "scenario/action.h"

enum {
    MAX_SNAPSHOTS = 96,
};

/* Where a session stands on its timeline. With the world's state, this is all that it is. */
struct place {
    struct moment now;
    int actions_done;
    long long throw_start; /* the frame at which the world was made */
    int throw_actions;     /* the actions done by then */
    bool fresh;            /* not stepped or kicked since */
    bool pending;          /* a setting waits for the next reset */
};

struct snapshot {
    struct place place; /* at the start of a frame */
    unsigned char *bytes;
    size_t size;
};

struct history {
    size_t budget, used; /* bytes */
    int count;
    struct snapshot at[MAX_SNAPSHOTS]; /* by frame */
};

/* Returns the bytes to fill. NULL if the frame is already kept or there is no room, which only
 * makes going back slower. */
unsigned char *history_add(struct history *history, struct place place, size_t size);

/* The last snapshot at or before this frame, or NULL. */
const struct snapshot *history_find(const struct history *history, long long frame);

/* Forgets this frame and all later ones. From 0, it frees everything. */
void history_cut(struct history *history, long long first);

#endif
