/* Writing a scenario as a file. */
#include <stdio.h>

#include "scenario/sections.h"
#include "text/number.h"
#include "text/units.h"

enum {
    COMMENT_COLUMN = 26,
};

/* Reading a default fails only if memory runs out, which `text` then remembers. */
static bool is_default(const struct scenario *scenario, struct parameter parameter,
                       struct buffer *text)
{
    union value initial;
    struct error ignored;
    text->failed |=
        value_parse(parameter.key, parameter.key->initial, &initial, &ignored) != STATUS_OK;
    return !text->failed &&
           memcmp(&initial, parameter_field(scenario, parameter), parameter.key->size) == 0;
}

static bool is_to_edit(enum scenario_style style)
{
    return style == SCENARIO_COMMENTED || style == SCENARIO_REFERENCE;
}

static bool is_left_out(const struct scenario *scenario, struct parameter parameter,
                        enum scenario_style style, struct buffer *text)
{
    bool opens_part =
        section_declares(parameter.section) && parameter.key == parameter.section->keys;
    if (style == SCENARIO_CHANGES) {
        return !opens_part && !preset_spares(scenario, parameter) &&
               is_default(scenario, parameter, text);
    }
    bool is_of_preset = parameter.key->preset || preset_spares(scenario, parameter) ||
                        preset_may_set(scenario, parameter);
    return style == SCENARIO_COMMENTED && !parameter_applies(scenario, parameter) &&
           !is_of_preset && is_default(scenario, parameter, text);
}

/* A value that follows from another is written as a comment, so that editing either one works. */
static bool is_implied(const struct scenario *scenario, struct parameter parameter,
                       enum scenario_style style)
{
    if (parameter_is(parameter, "water", "fill")) {
        return !is_auto(scenario->world.bottles[parameter.part].water.volume);
    }
    if (!is_to_edit(style) || !parameter.section->keys->preset) {
        return false;
    }
    const struct vessel_spec *vessel = parameter.section->kind == PART_BOTTLE
                                           ? &scenario->world.bottles[parameter.part].vessel
                                           : NULL;
    if (vessel && vessel->profile.count > 0 && !parameter_is(parameter, "bottle", "mass")) {
        /* The line of a profile sets the shape and the sizes, also if they were then set back. */
        return vessel->shape == VESSEL_PROFILE && (parameter_is(parameter, "bottle", "height") ||
                                                   parameter_is(parameter, "bottle", "radius"));
    }
    struct parameter preset = {parameter.section, parameter.section->keys, parameter.part};
    return preset_may_set(scenario, parameter) &&
           preset_of(scenario, preset) < key_choice_count(preset.key) - 1;
}

/* "90 deg" reads better than 1.5707963267948966, where it is exactly the same. */
static bool write_degrees(double angle, struct buffer *text)
{
    char digits[NUMBER_SIZE];
    char degrees[NUMBER_SIZE + 4];
    snprintf(degrees, sizeof degrees, "%s deg", number_format_rounded(digits, angle / DEGREE, 6));
    double same = 0;
    struct error ignored;
    if (quantity_parse(degrees, "rad", &same, &ignored) != STATUS_OK || same != angle) {
        return false;
    }
    buffer_add(text, degrees);
    return true;
}

static void write_value(const struct scenario *scenario, struct parameter parameter,
                        enum scenario_style style, struct buffer *text)
{
    const struct key *key = parameter.key;
    double number = parameter_number(scenario, parameter);
    bool has_unit = is_to_edit(style) && key->unit[0] && !isnan(number);
    if (key->type == PARAMETER_TEXT) {
        line_add_value(text, parameter_field(scenario, parameter));
    } else if (key->type == PARAMETER_PATH) {
        waypoints_write(parameter_field(scenario, parameter), "; \\\n    ", text);
    } else if (!has_unit || strcmp(key->unit, "rad") != 0 || !write_degrees(number, text)) {
        parameter_write(scenario, parameter, text);
    }
}

static void write_comment(const struct key *key, size_t column, struct buffer *text)
{
    int gap = column < COMMENT_COLUMN ? COMMENT_COLUMN - (int)column : 1;
    buffer_printf(text, "%*s # ", gap, "");
    if (key->unit[0]) {
        buffer_printf(text, "[%s] ", key->unit);
    }
    buffer_add(text, key->help);
    if (key->choices) {
        buffer_add(text, " (");
        key_describe_range(key, text);
        buffer_add(text, ")");
    }
}

static void write_setting(const struct scenario *scenario, struct parameter parameter,
                          enum scenario_style style, struct buffer *text)
{
    size_t start = text->length;
    buffer_printf(text, "%s%s = ", is_implied(scenario, parameter, style) ? "# " : "",
                  parameter.key->name);
    size_t before_value = text->length;
    write_value(scenario, parameter, style, text);
    bool is_empty = text->length == before_value;
    if (is_empty && !text->failed) {
        buffer_truncate(text, before_value - 1);
    }
    if (is_to_edit(style) && (parameter.key->type != PARAMETER_TEXT || is_empty)) {
        write_comment(parameter.key, text->length - start, text);
    } else if (preset_may_set(scenario, parameter)) {
        struct parameter preset = parameter_beside(parameter, parameter.section->keys->name);
        buffer_printf(text, " " TYPICAL_MARK, preset.key->choices[preset_of(scenario, preset)]);
    }
    buffer_add_char(text, '\n');
}

static void write_header(const struct scenario *scenario, struct parameter parameter,
                         struct buffer *text)
{
    const struct section *section = parameter.section;
    if (part_is_nameless(scenario, section->kind, parameter.part)) {
        buffer_printf(text, "\n[%s]\n", section->name);
    } else {
        buffer_printf(text, "\n[%s.%s]\n", section->name,
                      part_name(scenario, section->kind, parameter.part));
    }
    if (section == SECTIONS) {
        buffer_printf(text, "format = %d\n", SCENARIO_FORMAT);
    }
}

static void write_actions(const struct scenario *scenario, enum scenario_style style,
                          struct buffer *text)
{
    bool has_none = scenario->script.count + scenario->timeline.count == 0;
    buffer_add(text, "\n[actions]\n");
    if (is_to_edit(style) && has_none) {
        buffer_add(text, "# 0.5 s = kick BODY x=0.1 y=0 spin=0.01\n"
                         "# 1 s = set world.tilt = 10 deg\n");
    }
    for (int i = 0; i < scenario->script.count; i++) {
        action_write(&scenario->script.at[i], true, text);
    }
    for (int i = 0; i < scenario->timeline.count; i++) {
        action_write(&scenario->timeline.at[i], false, text);
    }
}

void scenario_write(const struct scenario *scenario, enum scenario_style style, struct buffer *text)
{
    buffer_add(text,
               "# A bottleflip scenario: see 'man 5 bottleflip'.\n"
               "# Values are in SI units and radians, unless they carry a unit: 22 cm, 90 deg.\n");
    struct parameter last = {.section = SECTIONS, .part = -1};
    for (struct parameter each = {0}; parameter_next(scenario, &each);) {
        if (is_left_out(scenario, each, style, text)) {
            continue;
        }
        if (each.section != last.section || each.part != last.part) {
            write_header(scenario, each, text);
        }
        write_setting(scenario, each, style, text);
        last = each;
    }
    write_actions(scenario, style, text);
}
