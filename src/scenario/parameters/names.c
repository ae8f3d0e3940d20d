/* From names to parameters, and back. */
#include <stdio.h>

#include "scenario/sections.h"

bool name_normalise(char tidy[PARAMETER_NAME_SIZE], const char *name, char joiner)
{
    int length = 0;
    bool gap = false;
    while (*name) {
        size_t space = *name == '-' ? 1 : text_space_length(name);
        if (space > 0) {
            gap = true;
            name += space;
            continue;
        }
        if (length + 2 >= PARAMETER_NAME_SIZE) {
            tidy[length] = '\0';
            return false;
        }
        if (gap && length > 0 && tidy[length - 1] != '.' && *name != '.') {
            tidy[length++] = (char)(name[-1] == '-' ? '_' : joiner);
        }
        gap = false;
        tidy[length++] = to_lower(*name++);
    }
    tidy[length] = '\0';
    return true;
}

char *parameter_name(const struct scenario *scenario, struct parameter parameter,
                     char name[PARAMETER_NAME_SIZE])
{
    const struct section *section = parameter.section;
    if (part_is_nameless(scenario, section->kind, parameter.part)) {
        snprintf(name, PARAMETER_NAME_SIZE, "%s.%s", section->name, parameter.key->name);
    } else {
        snprintf(name, PARAMETER_NAME_SIZE, "%s.%s.%s", section->name,
                 part_name(scenario, section->kind, parameter.part), parameter.key->name);
    }
    return name;
}

/* All the sections of one part come before the next part's. */
static void next_section(const struct scenario *scenario, struct parameter *parameter)
{
    const struct section *section = parameter->section;
    bool ends_part = section[1].kind != section->kind;
    if (ends_part && parameter->part + 1 < part_count(scenario, section->kind)) {
        parameter->part++;
        while (!section_declares(parameter->section)) {
            parameter->section--;
        }
    } else {
        parameter->section++;
        parameter->part = ends_part ? 0 : parameter->part;
    }
}

bool parameter_next(const struct scenario *scenario, struct parameter *parameter)
{
    if (!parameter->section) {
        parameter->section = SECTIONS;
    } else if ((++parameter->key)->name) {
        return true;
    } else {
        next_section(scenario, parameter);
    }
    while (parameter->section->name && part_count(scenario, parameter->section->kind) == 0) {
        parameter->section++;
    }
    parameter->key = parameter->section->keys;
    return parameter->section->name != NULL;
}

static enum status refuse_section(const char *name, struct error *error)
{
    struct suggestion suggestion = suggestion_for(name);
    for (const struct section *section = SECTIONS; section->name; section++) {
        suggestion_consider(&suggestion, section->name);
    }
    suggestion_consider(&suggestion, "actions");
    return FAIL(error, STATUS_BAD_INPUT, "there is no section [%s]%s", name,
                suggestion_phrase(&suggestion));
}

enum status section_resolve(const struct scenario *scenario, const char *name,
                            struct parameter *parameter, struct error *error)
{
    char head[PARAMETER_NAME_SIZE];
    snprintf(head, sizeof head, "%.*s", (int)strcspn(name, "."), name);
    const char *part = strchr(name, '.');
    const struct section *section = section_find(head);
    if (!section) {
        return refuse_section(head, error);
    }
    *parameter = (struct parameter){.section = section};
    if (section->kind == PART_SCENARIO) {
        return part ? FAIL(error, STATUS_BAD_INPUT, "[%s] takes no name", head) : STATUS_OK;
    }
    if (!part && section->kind != PART_BOTTLE) {
        return FAIL(error, STATUS_BAD_INPUT, "[%s] needs a name, as in [%s.one]", head, head);
    }
    if (!part) {
        return scenario->world.bottle_count > 0
                   ? STATUS_OK
                   : FAIL(error, STATUS_BAD_INPUT, "this scene has no bottle");
    }
    parameter->part = part_find(scenario, section->kind, part + 1);
    if (parameter->part < 0) {
        struct suggestion suggestion = suggestion_for(part + 1);
        parts_suggest(scenario, section->kind, &suggestion);
        return FAIL(error, STATUS_BAD_INPUT, "there is no [%s.%s]%s",
                    section->kind == PART_BOTTLE ? "bottle" : head, part + 1,
                    suggestion_phrase(&suggestion));
    }
    return STATUS_OK;
}

/* `owner` is a part's name, and may go on to name a section: "ball", or "left.throw". */
static bool find_short(const struct scenario *scenario, const char *owner, const char *key,
                       struct parameter *parameter)
{
    char part[PARAMETER_NAME_SIZE];
    snprintf(part, sizeof part, "%.*s", (int)strcspn(owner, "."), owner);
    const char *wanted = strchr(owner, '.');
    for (const struct section *section = SECTIONS; section->name; section++) {
        if (section->kind == PART_SCENARIO || (wanted && strcmp(wanted + 1, section->name) != 0)) {
            continue;
        }
        *parameter = (struct parameter){section, section_find_key(section, key), 0};
        if (parameter->key && (parameter->part = part_find(scenario, section->kind, part)) >= 0) {
            return true;
        }
    }
    return false;
}

void parameters_suggest(const struct scenario *scenario, struct suggestion *suggestion)
{
    for (struct parameter each = {0}; parameter_next(scenario, &each);) {
        char name[PARAMETER_NAME_SIZE];
        suggestion_consider(suggestion, parameter_name(scenario, each, name));
        if (!part_is_nameless(scenario, each.section->kind, each.part)) {
            suggestion_consider(suggestion, strchr(name, '.') + 1);
        }
    }
}

static enum status refuse_parameter(const struct scenario *scenario, const char *name,
                                    struct error *error)
{
    struct suggestion suggestion = suggestion_for(name);
    parameters_suggest(scenario, &suggestion);
    /* Perhaps the key is right, and stands in the wrong section. */
    const char *dot = strrchr(name, '.');
    if (!suggestion.best[0] && dot) {
        suggestion = suggestion_for(dot + 1);
        parameters_suggest(scenario, &suggestion);
    }
    return FAIL(error, STATUS_BAD_INPUT, "there is no parameter '%s'%s", name,
                suggestion_phrase(&suggestion));
}

enum status parameter_find(const struct scenario *scenario, const char *name,
                           struct parameter *parameter, struct error *error)
{
    char tidy[PARAMETER_NAME_SIZE];
    char owner[PARAMETER_NAME_SIZE];
    const char *dot = name_normalise(tidy, name, '_') ? strrchr(tidy, '.') : NULL;
    if (dot) {
        snprintf(owner, sizeof owner, "%.*s", (int)(dot - tidy), tidy);
        if ((section_resolve(scenario, owner, parameter, error) == STATUS_OK &&
             (parameter->key = section_find_key(parameter->section, dot + 1))) ||
            find_short(scenario, owner, dot + 1, parameter)) {
            return STATUS_OK;
        }
        const struct section *section = section_find(owner);
        if (section && section->kind == PART_BOTTLE && scenario->world.bottle_count == 0) {
            return FAIL(error, STATUS_BAD_INPUT, "%s: this scene has no bottle", tidy);
        }
    }
    return refuse_parameter(scenario, tidy, error);
}
