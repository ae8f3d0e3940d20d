/* Getting and setting parameters. */
#include "scenario/parameters/parameters.h"

#include <stdio.h>

#include "scenario/sections.h"
#include "text/number.h"

bool parameter_is(struct parameter parameter, const char *section, const char *key)
{
    return strcmp(parameter.key->name, key) == 0 && strcmp(parameter.section->name, section) == 0;
}

struct parameter parameter_beside(struct parameter parameter, const char *key)
{
    parameter.key = key ? section_find_key(parameter.section, key) : NULL;
    return parameter;
}

static double present_fill(const struct bottle_spec *bottle)
{
    struct vessel vessel;
    struct error ignored;
    if (is_auto(bottle->water.volume) ||
        vessel_init(&vessel, &bottle->vessel, &ignored) != STATUS_OK) {
        return bottle->water.fill;
    }
    return fmin(bottle->water.volume / vessel.volume, 1);
}

static void fetch(const struct scenario *scenario, struct parameter parameter, union value *value)
{
    if (parameter.key->preset) {
        value->integer = preset_of(scenario, parameter);
    } else if (parameter_is(parameter, "water", "fill")) {
        value->number = present_fill(&scenario->world.bottles[parameter.part]);
    } else {
        memcpy(value, parameter_field(scenario, parameter), parameter.key->size);
    }
}

bool parameter_replaces(struct parameter setter, struct parameter other)
{
    static const char *const ALSO[][3] = {
        {"water", "fill", " volume "},
        {"water", "volume", " fill "},
        {"bottle", "profile", " shape height radius "},
        {"throw", "path", " mode spin up forward x height angle "}};
    if (setter.section != other.section || setter.part != other.part) {
        return false;
    }
    char word[PARAMETER_NAME_SIZE];
    snprintf(word, sizeof word, " %s ", other.key->name);
    bool does = setter.key == other.key;
    for (int i = 0; i < COUNT_OF(ALSO); i++) {
        does |= parameter_is(setter, ALSO[i][0], ALSO[i][1]) && strstr(ALSO[i][2], word);
    }
    return does;
}

/* So that the height and the radius, wherever they are read, are those of the outline. */
static void measure_profile(struct vessel_spec *vessel)
{
    const struct point_list *profile = &vessel->profile;
    for (int i = 0; i < profile->count; i++) {
        vessel->height = fmax(profile->at[i].y - profile->at[0].y, 0.005);
        vessel->radius = clamp(profile->at[i].x, i > 0 ? vessel->radius : 0.002, 5);
    }
}

/* Stores the value, with what it means for the part's other parameters. */
static void store(struct scenario *scenario, struct parameter parameter, const union value *value)
{
    void *part = part_at(scenario, parameter.section->kind, parameter.part);
    struct bottle_spec *bottle = part;
    struct body_spec *body = part;
    if (parameter_is(parameter, "bottle", "profile") && value->points.count > 0) {
        bottle->vessel.shape = VESSEL_PROFILE;
        preset_spare(scenario, parameter_beside(parameter, "shape"), true);
        preset_spare(scenario, parameter_beside(parameter, "height"), true);
        preset_spare(scenario, parameter_beside(parameter, "radius"), true);
    } else if (parameter_is(parameter, "body", "vertices") && value->points.count > 0) {
        body->shape = BODY_POLYGON;
    } else if (parameter_is(parameter, "throw", "path") && value->path.count > 0) {
        hand_path_adopt(&bottle->throw, &value->path);
    } else if (parameter_is(parameter, "water", "fill")) {
        bottle->water.volume = AUTO;
    } else if (parameter_is(parameter, "water", "volume") && is_auto(value->number)) {
        bottle->water.fill = present_fill(bottle);
    } else if (parameter_is(parameter, "compare", "theory")) {
        memset(((struct compare_spec *)part)->holds, 0, COMPARE_TEXT_SIZE);
    }
    memcpy(parameter_field(scenario, parameter), value, parameter.key->size);
    preset_spare(scenario, parameter, true);
    if (parameter.section->kind == PART_BOTTLE && bottle->vessel.shape == VESSEL_PROFILE) {
        measure_profile(&bottle->vessel);
    }
}

static enum status parse(const struct scenario *scenario, struct parameter parameter,
                         const char *text, union value *value, struct error *error)
{
    enum status status = value_parse(parameter.key, text, value, error);
    if (status == STATUS_OK && parameter.key->type == PARAMETER_BODY && value->text[0]) {
        bool means_none = strcmp(value->text, "none") == 0 || strcmp(value->text, "world") == 0;
        if (means_none && scenario_find_body(scenario, value->text) < 0) {
            memset(value, 0, parameter.key->size);
        } else {
            status = scenario_require_body(scenario, value->text, error);
        }
    }
    char name[PARAMETER_NAME_SIZE];
    return EXPLAINED(status, error, "%s: ", parameter_name(scenario, parameter, name));
}

bool parameter_applies(const struct scenario *scenario, struct parameter parameter)
{
    const struct section *section = parameter.section;
    const char *part = part_at(scenario, section->kind, parameter.part);
    return (!section->applies || section->applies(part)) &&
           (!parameter.key->applies || parameter.key->applies(part + section->offset));
}

bool parameter_is_presentation(struct parameter parameter)
{
    const char *name = parameter.section->name;
    return strcmp(name, "scene") == 0 || strcmp(name, "record") == 0 || strcmp(name, "aim") == 0;
}

void parameter_write(const struct scenario *scenario, struct parameter parameter,
                     struct buffer *text)
{
    union value value;
    fetch(scenario, parameter, &value);
    value_write(parameter.key, &value, text);
}

double parameter_number(const struct scenario *scenario, struct parameter parameter)
{
    union value value;
    fetch(scenario, parameter, &value);
    return value_number(parameter.key, &value);
}

enum status parameter_read(const struct scenario *scenario, struct parameter parameter,
                           const char *text, double *number, struct error *error)
{
    union value value;
    TRY(parse(scenario, parameter, text, &value, error));
    *number = value_number(parameter.key, &value);
    return STATUS_OK;
}

enum status parameter_set(struct scenario *scenario, struct parameter parameter, const char *text,
                          struct error *error)
{
    union value value;
    TRY(parse(scenario, parameter, text, &value, error));
    if (parameter.key->preset) {
        return preset_apply(scenario, parameter, value.integer, error);
    }
    store(scenario, parameter, &value);
    return STATUS_OK;
}

const char *key_number_text(const struct key *key, double value, char text[QUANTITY_SIZE])
{
    if (is_auto(value) || (key->auto_word && value == INFINITY)) {
        return key_auto_word(key);
    }
    for (int i = 0; key->type == PARAMETER_CHOICE && key->choices[i]; i++) {
        if (value == i) {
            return key->choices[i];
        }
    }
    return key_in_si(key, number_format(text, value), text);
}

enum status parameter_set_number(struct scenario *scenario, struct parameter parameter,
                                 double value, struct error *error)
{
    char text[QUANTITY_SIZE];
    return parameter_set(scenario, parameter, key_number_text(parameter.key, value, text), error);
}

enum status scenario_set(struct scenario *scenario, const char *name, const char *text,
                         struct error *error)
{
    struct parameter parameter;
    TRY(parameter_find(scenario, name, &parameter, error));
    return parameter_set(scenario, parameter, text, error);
}

enum status scenario_set_number(struct scenario *scenario, const char *name, double value,
                                struct error *error)
{
    struct parameter parameter;
    TRY(parameter_find(scenario, name, &parameter, error));
    return parameter_set_number(scenario, parameter, value, error);
}

enum status assignment_split(const struct scenario *scenario, const char **text,
                             struct parameter *parameter, struct error *error)
{
    const char *equals = strchr(*text, '=');
    if (!equals) {
        return FAIL(error, STATUS_BAD_INPUT, "'%.80s' is not KEY=VALUE, as in water.fill=0.3",
                    *text);
    }
    char name[2 * PARAMETER_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(equals - *text), *text);
    *text = equals + 1;
    return parameter_find(scenario, name, parameter, error);
}

enum status scenario_assign(struct scenario *scenario, const char *assignment, struct error *error)
{
    struct parameter parameter;
    TRY(assignment_split(scenario, &assignment, &parameter, error));
    return parameter_set(scenario, parameter, assignment, error);
}

void scenario_copy_live(const struct scenario *scenario, struct world_spec *world)
{
    struct scenario target = {.world = *world};
    for (struct parameter each = {0}; parameter_next(scenario, &each);) {
        if (each.key->live) {
            memcpy(parameter_field(&target, each), parameter_field(scenario, each), each.key->size);
        }
    }
    *world = target.world;
}
