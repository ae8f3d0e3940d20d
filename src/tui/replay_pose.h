/* A world that is never stepped, only posed as a recording's rows say. The rows hold no droplets,
 * so its bottles are empty. */
#ifndef TUI_REPLAY_POSE_H
#define TUI_REPLAY_POSE_H

#include "session/recording.h"

enum status replay_pose_create(const struct world *model, struct world **replay_pose,
                               struct error *error);

/* `row` is the last at or before the session frame `frame`. */
void replay_pose_set(struct world *world, const struct recording *recording, size_t row,
                     long long frame);

/* Whether the point is near the water's recorded centre of mass, or a recorded chain droplet. */
bool replay_pose_is_wet(const struct world *world, const struct recording *recording, size_t row,
                        vec2 point);

#endif
