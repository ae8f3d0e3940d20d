/* Watching a recording. Its scenario is played afresh, water and all, and checked against each
 * recorded row. Once the two differ, a world posed from the rows is shown instead. */
#ifndef TUI_REPLAY_H
#define TUI_REPLAY_H

#include "draw/scene/view.h"
#include "session/recording.h"
#include "tui/input.h"

struct replay {
    const struct recording *recording; /* NULL outside a replay */
    const struct session *session;     /* that plays its scenario */
    struct world *posed;               /* NULL while this release computes what was recorded */
    long long frame;                   /* that the posed world shows */
    size_t row;                        /* the last at or before that frame */
    struct rect bar;                   /* on the screen, when last drawn */
};

long long replay_first_frame(const struct replay *replay);
long long replay_last_frame(const struct replay *replay);

/* The nearest recorded frame. Outside a replay, the same frame. */
long long replay_clamp(const struct replay *replay, long long frame);

void replay_draw_bar(struct replay *replay, long long frame, struct canvas screen, int row);

/* For a click on the bar. */
long long replay_frame_at(const struct replay *replay, struct input click);

/* The posed world is never stepped. The rows hold no droplets, so its bottles are empty. */
enum status replay_create_posed(struct replay *replay, struct error *error);

/* For the posed world: moving it, its row's numbers in place of the panel, and its water. */
void replay_show(struct replay *replay, struct trails *trails, long long frame);
void replay_draw_row(const struct replay *replay, struct canvas panel);
void replay_draw_water(const struct replay *replay, const struct viewport *shot);

#endif
