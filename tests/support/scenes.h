/* Playing a scene in a test. Any failure ends the test.
 *
 *     struct session *session = play_scene("bounce", "table.restitution=%g ball.y=2", e);
 *     play_until(session, 3);
 *     double height = column_now(session, "ball_y_m");
 */
#ifndef TESTS_SUPPORT_SCENES_H
#define TESTS_SUPPORT_SCENES_H

#include "session/session.h"

/* `settings` is a format for any number of KEY=VALUE between spaces. */
struct session *play_scene(const char *scene, const char *settings, ...) PRINTF_LIKE(2, 3);

/* To the frame nearest to a time of the world's clock; to the scene's own length. */
void play_until(struct session *session, double time);
void play_to_end(struct session *session);
void play_frame(struct session *session);

void kick_body(struct session *session, struct kick kick);
double column_now(const struct session *session, const char *name);
struct comparison comparison_named(const struct session *session, const char *name);

/* The scene's theory gives `value` to six digits, and its measurement within `tolerance`. */
#define assert_comparison(session, name, value, tolerance)                                         \
    do {                                                                                           \
        assert_near(comparison_named(session, name).theory, value, 5e-6 * fabs(value));            \
        assert_near(comparison_named(session, name).measured, value, tolerance);                   \
    } while (0)

#endif
