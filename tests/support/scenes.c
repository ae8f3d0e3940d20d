#include "support/scenes.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "scenario/parameters/parameters.h"
#include "support/suite.h"

struct session *play_scene(const char *scene, const char *settings, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, settings);
    vsnprintf(text, sizeof text, settings, arguments);
    va_end(arguments);

    struct scenario scenario;
    struct error error;
    assert_ok(scenario_open(&scenario, scene, &error), error);
    for (char *setting = strtok(text, " "); setting; setting = strtok(NULL, " ")) {
        assert_ok(scenario_assign(&scenario, setting, &error), error);
    }
    struct session *session = NULL;
    assert_ok(session_create(&scenario, (struct session_options){0}, &session, &error), error);
    scenario_free(&scenario);
    return session;
}

/* These abort only on failure: an assertion that passes costs Check a write to a file. */
void play_frame(struct session *session)
{
    struct error error;
    if (session_advance(session, &error) != STATUS_OK) {
        ck_abort_msg("%s", error.message);
    }
}

void play_until(struct session *session, double time)
{
    while (session_world(session)->clock.time < time - 0.5 / session_world(session)->spec.fps) {
        play_frame(session);
    }
}

void play_to_end(struct session *session)
{
    while (!session_is_finished(session)) {
        play_frame(session);
    }
}

void kick_body(struct session *session, struct kick kick)
{
    struct error error;
    assert_ok(session_kick(session, &kick, &error), error);
}

double column_now(const struct session *session, const char *name)
{
    struct error error;
    int column = 0;
    if (column_find(session_world(session), name, &column, &error) != STATUS_OK) {
        ck_abort_msg("%s", error.message);
    }
    struct reading reading = session_reading(session);
    return column_read(&reading, column);
}

struct comparison comparison_named(const struct session *session, const char *name)
{
    const struct comparisons *comparisons = session_comparisons(session);
    int index = comparisons_count(comparisons) - 1;
    while (index > 0 && strcmp(comparisons_get(comparisons, index).name, name) != 0) {
        index--;
    }
    ck_assert_str_eq(comparisons_get(comparisons, index).name, name);
    return comparisons_get(comparisons, index);
}
