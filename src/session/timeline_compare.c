/* A session's comparisons: gives their expressions its parameters and columns, by name. */
#include "scenario/parameters/parameters.h"
#include "session/timeline.h"

/* What the comparisons' expressions can name. */
struct names {
    struct reading reading;
    const struct scene_spec *scene;
};

/* The world's own parameters, and not those that wait for a reset. */
static struct scenario parameters_of(const struct names *names)
{
    return (struct scenario){.scene = *names->scene, .world = names->reading.world->spec};
}

static bool find_parameter(const void *context, const char *name, double *value)
{
    struct scenario view = parameters_of(context);
    struct parameter parameter;
    struct error ignored;
    if (parameter_find(&view, name, &parameter, &ignored) != STATUS_OK ||
        parameter.key->type > PARAMETER_CHOICE) {
        return false;
    }
    *value = parameter_number(&view, parameter);
    return true;
}

static int find_column(const void *context, const char *name)
{
    const struct names *names = context;
    int column = -1;
    struct error ignored;
    return column_find(names->reading.world, name, &column, &ignored) == STATUS_OK ? column : -1;
}

static double read_column(const void *context, int column)
{
    return column_read(&((struct names *)context)->reading, column);
}

static void suggest_name(const void *context, struct suggestion *suggestion)
{
    const struct names *names = context;
    struct scenario view = parameters_of(names);
    parameters_suggest(&view, suggestion);
    columns_suggest(names->reading.world, suggestion);
}

static struct compare_source source_of(struct names *names)
{
    return (struct compare_source){names->reading.world, names,       find_parameter,
                                   find_column,          read_column, suggest_name};
}

static void show_comparisons(struct session *session,
                             void (*show)(struct comparisons *, const struct compare_source *))
{
    struct names names = {session_reading(session), &session->settings.scene};
    struct compare_source source = source_of(&names);
    show(session->comparisons, &source);
}

void timeline_observe(struct session *session)
{
    show_comparisons(session, comparisons_observe);
}

void timeline_disturb(struct session *session)
{
    show_comparisons(session, comparisons_disturb);
}

enum status timeline_make_comparisons(const struct session *session, const struct world *world,
                                      struct comparisons **comparisons, struct error *error)
{
    const struct scenario *settings = &session->settings;
    struct names names = {{.world = world, .frame = session->place.throw_start}, &settings->scene};
    struct compare_source source = source_of(&names);
    return comparisons_create(settings->compares, settings->compare_count, &source, comparisons,
                              error);
}
