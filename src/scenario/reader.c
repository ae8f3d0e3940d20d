/* Reading a scenario's text. It takes three passes, so that the order of sections never matters:
 * what the file starts from, which parts it declares, and then every value. */
#include <stdio.h>

#include "scenario/scenario.h"
#include "scenario/sections.h"
#include "scenario/upgrade.h"
#include "scenario/warnings.h"
#include "text/number.h"

struct reader {
    struct scenario *scenario;
    int number;                         /* of the line */
    char section[PARAMETER_NAME_SIZE];  /* empty before the first */
    struct parameter owner;             /* that section and its part, in the last pass */
    char base[PARAMETER_NAME_SIZE];     /* the built-in scene to start from, or empty */
    int format;                         /* 0 if the file names none */
    bool has_planet, has_pool, has_aim; /* those sections */
    struct action_list retired;         /* settings for the upgrade */
    struct parameter preset;            /* the last that the file chose, */
    double choice;                      /* and its choice */
    bool has_settings;
    bool stands_alone; /* it has a [scene] section or a named part */
};

/* `name` is the section's at its header, and the parameter's in full at a setting. */
typedef enum status line_visitor(struct reader *reader, struct line line, const char *name,
                                 struct error *error);

static bool in_actions(const struct reader *reader)
{
    return strcmp(reader->section, "actions") == 0;
}

/* Two keys describe the file itself. They stand in [scene], or before any section. */
static bool is_file_key(const char *name, const char *key)
{
    return strcmp(text_starts_with(name, "scene.") ? name + strlen("scene.") : name, key) == 0;
}

static enum status visit_line(struct reader *reader, char *text, line_visitor *visit,
                              struct error *error)
{
    struct line line;
    enum status status = line_split(text, &line, error);
    if (status != STATUS_OK || line.kind == LINE_BLANK) {
        return status;
    }
    char tidy[PARAMETER_NAME_SIZE];
    if (!name_normalise(tidy, line.name, line.kind == LINE_SECTION ? '.' : '_')) {
        return FAIL(error, STATUS_BAD_INPUT, "the name '%.40s...' is too long", line.name);
    }
    if (line.kind == LINE_SECTION) {
        memcpy(reader->section, tidy, sizeof tidy);
        return visit(reader, line, tidy, error);
    }
    /* A key with a dot is a whole name, as --set takes it, wherever it stands. */
    char name[2 * PARAMETER_NAME_SIZE];
    bool whole = reader->section[0] == '\0' || strchr(tidy, '.');
    snprintf(name, sizeof name, "%s%s%s", whole ? "" : reader->section, whole ? "" : ".", tidy);
    return visit(reader, line, name, error);
}

static enum status pass(struct reader *reader, const char *text, const char *origin,
                        line_visitor *visit, struct error *error)
{
    struct buffer line = {0};
    enum status status = STATUS_OK;
    reader->section[0] = '\0';
    for (int lines = 0; *text && status == STATUS_OK;) {
        reader->number = lines + 1;
        lines += line_take(&text, &line);
        status = buffer_status(&line, error);
        if (status == STATUS_OK && line.length > 0) {
            status = visit_line(reader, line.bytes, visit, error);
        }
    }
    buffer_free(&line);
    return EXPLAINED(status, error, "%s:%d: ", origin, reader->number);
}

static enum status read_format(struct reader *reader, const char *text, struct error *error)
{
    double format = 0;
    if (!number_parse(text, &format) || format < 1) {
        return FAIL(error, STATUS_BAD_INPUT, "format: '%.40s' is not a version number", text);
    }
    if (format > SCENARIO_FORMAT) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "format %.40s is newer than this release reads (format %d); update bottleflip",
                    text, SCENARIO_FORMAT);
    }
    reader->format = (int)format;
    return STATUS_OK;
}

static enum status survey(struct reader *reader, struct line line, const char *name,
                          struct error *error)
{
    if (line.kind == LINE_SECTION) {
        reader->stands_alone |= strcmp(name, "scene") == 0 || strchr(name, '.');
        return STATUS_OK;
    }
    reader->has_settings = true;
    if (is_file_key(name, "format")) {
        return read_format(reader, line_clean_value(line.value, PARAMETER_NUMBER), error);
    }
    if (is_file_key(name, "base")) {
        const char *base = line_clean_value(line.value, PARAMETER_CHOICE);
        if (!builtin_text(base)) {
            struct suggestion suggestion = builtin_suggestion(base);
            return FAIL(error, STATUS_BAD_INPUT, "base: no built-in scene is named '%.40s'%s", base,
                        suggestion_phrase(&suggestion));
        }
        snprintf(reader->base, sizeof reader->base, "%s", base);
    }
    return STATUS_OK;
}

static enum status declare(struct reader *reader, struct line line, const char *name,
                           struct error *error)
{
    const struct section *section = section_find(name);
    const char *part = strchr(name, '.');
    if (line.kind != LINE_SECTION || !section || !section_declares(section)) {
        return STATUS_OK;
    }
    struct scenario *scenario = reader->scenario;
    if (!part && section->kind == PART_BOTTLE && scenario->world.bottle_count == 0) {
        return part_add(scenario, PART_BOTTLE, "bottle", error);
    }
    if (part && part_find(scenario, section->kind, part + 1) < 0) {
        return part_add(scenario, section->kind, part + 1, error);
    }
    return STATUS_OK;
}

static enum status open_section(struct reader *reader, const char *name, struct error *error)
{
    const struct section *section = section_find(name);
    if (section && section->kind == PART_BOTTLE && reader->scenario->world.bottle_count == 0 &&
        !strchr(name, '.')) {
        return FAIL(error, STATUS_BAD_INPUT, "[%s] needs a [bottle]%s", name,
                    reader->base[0] ? ""
                                    : ": a file with [scene] or a named part starts empty; to "
                                      "change the flip, begin it with 'base = flip'");
    }
    reader->has_planet |= strcmp(name, "planet") == 0;
    reader->has_pool |= strcmp(name, "pool") == 0;
    reader->has_aim |= strcmp(name, "aim") == 0;
    return section_resolve(reader->scenario, name, &reader->owner, error);
}

/* A key of the open section needs no search among the parts, of which there may be thousands. */
static enum status find_key(const struct reader *reader, const char *name,
                            struct parameter *parameter, struct error *error)
{
    size_t length = strlen(reader->section);
    *parameter = reader->owner;
    if (length > 0 && strncmp(name, reader->section, length) == 0 && name[length] == '.') {
        parameter->key = section_find_key(parameter->section, name + length + 1);
    }
    return parameter->key ? STATUS_OK : parameter_find(reader->scenario, name, parameter, error);
}

static enum status assign(struct reader *reader, struct line line, const char *name,
                          struct error *error)
{
    struct scenario *scenario = reader->scenario;
    struct parameter parameter;
    if (line.kind == LINE_SECTION) {
        return in_actions(reader) ? STATUS_OK : open_section(reader, name, error);
    }
    if (in_actions(reader)) {
        return action_read(scenario, line, reader->number, reader->format, error);
    }
    if (is_file_key(name, "format") || is_file_key(name, "base")) {
        return STATUS_OK;
    }
    if (upgrade_retires(scenario, reader->format, name)) {
        struct action setting = {ACTION_SET, .name = (char *)name,
                                 .value = line_clean_value(line.value, PARAMETER_NUMBER)};
        return action_list_add(&reader->retired, &setting, error);
    }
    TRY(find_key(reader, name, &parameter, error));
    bool is_typical = preset_is_marked(parameter, line.value);
    char copy[QUANTITY_SIZE];
    const char *typed = line_clean_value(line.value, parameter.key->type);
    const char *value = upgrade_value(scenario, reader->format, parameter.key, typed, copy);
    TRY(given_set(scenario, parameter, value, reader->number, error));
    if (parameter.key->preset) {
        reader->preset = parameter;
        return parameter_read(scenario, parameter, value, &reader->choice, error);
    }
    preset_spare(scenario, parameter, !is_typical);
    /* The user may have changed the preset's line, and that wins over what it gave before. */
    bool follows =
        reader->preset.section == parameter.section && reader->preset.part == parameter.part;
    return is_typical && follows
               ? preset_apply(scenario, reader->preset, (int)reader->choice, error)
               : STATUS_OK;
}

/* At one time, the base's actions come before the file's. */
static void renumber_from_base(struct action_list *list)
{
    for (int i = 0; i < list->count; i++) {
        list->at[i].line = i - list->count;
    }
}

/* From the built-in scene that the file changes, or else from nothing. */
static enum status start(const struct reader *reader, struct error *error)
{
    const char *base = reader->base[0] || reader->stands_alone ? reader->base : "flip";
    if (!base[0]) {
        return part_set_defaults(reader->scenario, PART_SCENARIO, error);
    }
    TRY(scenario_open(reader->scenario, base, error));
    upgrade_base(reader->scenario, reader->format, base);
    renumber_from_base(&reader->scenario->script);
    renumber_from_base(&reader->scenario->timeline);
    return STATUS_OK;
}

static enum status read_text(struct reader *reader, const char *text, const char *origin,
                             struct error *error)
{
    struct scenario *scenario = reader->scenario;
    TRY(pass(reader, text, origin, survey, error));
    if (!reader->has_settings && !reader->stands_alone) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s sets nothing; 'bottleflip show flip' prints a scenario to start from",
                    origin);
    }
    TRY(start(reader, error));
    TRY(pass(reader, text, origin, declare, error));
    TRY(pass(reader, text, origin, assign, error));
    /* A recording lists every parameter, wanted or not. No scene has a use for all three. */
    if (reader->has_planet && reader->has_pool && reader->has_aim) {
        given_forget(scenario, reader->format < SCENARIO_FORMAT);
    }
    action_list_sort(&scenario->script);
    action_list_sort(&scenario->timeline);
    return upgrade_scenario(scenario, reader->format, &reader->retired, error);
}

enum status scenario_parse(struct scenario *scenario, const char *text, const char *origin,
                           struct error *error)
{
    *scenario = (struct scenario){0};
    struct reader reader = {.scenario = scenario};
    enum status status = read_text(&reader, text, origin, error);
    action_list_free(&reader.retired);
    if (status != STATUS_OK) {
        scenario_free(scenario);
    }
    return status;
}
