#include "scenario/sections.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_JOINTS = 8000, /* springs, pivots or forces: a few for each body */
};

/* Where a scenario keeps the array of one kind of part, and its length. */
#define KEPT_IN(array, length)                                                                     \
    sizeof(*((struct scenario *)0)->array), offsetof(struct scenario, array),                      \
        offsetof(struct scenario, length)

/* PART_SCENARIO has no row: there is one, and it is in no array. */
static const struct {
    const char *plural;
    int limit;
    size_t size, array_offset, length_offset;
} KINDS[PART_KIND_COUNT] = {
    [PART_BOTTLE] = {"bodies", MAX_BODIES, KEPT_IN(world.bottles, world.bottle_count)},
    [PART_BODY] = {"bodies", MAX_BODIES, KEPT_IN(world.bodies, world.body_count)},
    [PART_SPRING] = {"springs", MAX_JOINTS, KEPT_IN(world.springs, world.spring_count)},
    [PART_PIVOT] = {"pivots", MAX_JOINTS, KEPT_IN(world.pivots, world.pivot_count)},
    [PART_FORCE] = {"forces", MAX_JOINTS, KEPT_IN(world.loads, world.load_count)},
    [PART_COMPARISON] = {"comparisons", MAX_COMPARISONS, KEPT_IN(compares, compare_count)},
};

struct parts {
    void *at;
    int count;
};

static struct parts parts_of(const struct scenario *scenario, enum part_kind kind)
{
    struct parts parts;
    memcpy((void *)&parts.at, (const char *)scenario + KINDS[kind].array_offset, sizeof parts.at);
    memcpy(&parts.count, (const char *)scenario + KINDS[kind].length_offset, sizeof parts.count);
    return parts;
}

const struct section *section_find(const char *name)
{
    size_t length = strcspn(name, ".");
    for (const struct section *section = SECTIONS; section->name; section++) {
        if (strncmp(section->name, name, length) == 0 && section->name[length] == '\0') {
            return section;
        }
    }
    return NULL;
}

const struct key *section_find_key(const struct section *section, const char *name)
{
    for (const struct key *key = section->keys; key->name; key++) {
        if (strcmp(key->name, name) == 0) {
            return key;
        }
    }
    return NULL;
}

bool section_declares(const struct section *section)
{
    return section->kind != PART_SCENARIO && section[-1].kind != section->kind;
}

int part_count(const struct scenario *scenario, enum part_kind kind)
{
    return kind == PART_SCENARIO ? 1 : parts_of(scenario, kind).count;
}

void *part_at(const struct scenario *scenario, enum part_kind kind, int index)
{
    if (kind == PART_SCENARIO) {
        return (void *)scenario;
    }
    return (char *)parts_of(scenario, kind).at + (size_t)index * KINDS[kind].size;
}

const char *part_name(const struct scenario *scenario, enum part_kind kind, int index)
{
    return part_at(scenario, kind, index);
}

int part_find(const struct scenario *scenario, enum part_kind kind, const char *name)
{
    struct parts parts = parts_of(scenario, kind);
    for (int i = 0; i < parts.count; i++) {
        if (strcmp((const char *)parts.at + (size_t)i * KINDS[kind].size, name) == 0) {
            return i;
        }
    }
    return -1;
}

bool part_is_nameless(const struct scenario *scenario, enum part_kind kind, int index)
{
    return kind == PART_SCENARIO || (kind == PART_BOTTLE && index == 0 &&
                                     strcmp(part_name(scenario, kind, 0), "bottle") == 0);
}

void parts_suggest(const struct scenario *scenario, enum part_kind kind,
                   struct suggestion *suggestion)
{
    for (int i = 0; i < part_count(scenario, kind); i++) {
        suggestion_consider(suggestion, part_name(scenario, kind, i));
    }
}

void *parameter_field(const struct scenario *scenario, struct parameter parameter)
{
    char *part = part_at(scenario, parameter.section->kind, parameter.part);
    return part + parameter.section->offset + parameter.key->offset;
}

enum status part_set_defaults(void *part, enum part_kind kind, struct error *error)
{
    for (const struct section *section = SECTIONS; section->name; section++) {
        for (const struct key *key = section->keys; section->kind == kind && key->name; key++) {
            union value value;
            TRY(value_parse(key, key->initial, &value, error));
            memcpy((char *)part + section->offset + key->offset, &value, key->size);
        }
    }
    return STATUS_OK;
}

static bool is_body(enum part_kind kind)
{
    return kind == PART_BOTTLE || kind == PART_BODY;
}

/* A name becomes part of column and parameter names, so it must not be mistaken for them. */
static enum status check_name(const struct scenario *scenario, enum part_kind kind,
                              const char *name, struct error *error)
{
    bool plain = is_letter(name[0]) && strlen(name) < NAME_SIZE;
    for (const char *c = name; *c; c++) {
        plain = plain && (is_letter(*c) || is_digit(*c) || *c == '_');
    }
    if (!plain) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "'%s' cannot be a name: use up to %d of a-z, 0-9 and _, starting with a letter",
                    name, NAME_SIZE - 1);
    }
    if (is_body(kind) && (strcmp(name, "water") == 0 || strcmp(name, "centre") == 0)) {
        return FAIL(error, STATUS_BAD_INPUT, "a body cannot be named '%s': %s_x_m is taken", name,
                    name);
    }
    if (is_body(kind) && scenario_find_body(scenario, name) >= 0) {
        return FAIL(error, STATUS_BAD_INPUT, "'%s' names both a bottle and a body", name);
    }
    return STATUS_OK;
}

enum status part_add(struct scenario *scenario, enum part_kind kind, const char *name,
                     struct error *error)
{
    TRY(check_name(scenario, kind, name, error));
    struct parts parts = parts_of(scenario, kind);
    int used =
        is_body(kind) ? scenario->world.bottle_count + scenario->world.body_count : parts.count;
    if (used >= KINDS[kind].limit) {
        return FAIL(error, STATUS_BAD_INPUT, "too many %s: the limit is %d", KINDS[kind].plural,
                    KINDS[kind].limit);
    }
    void *grown = realloc(parts.at, (size_t)(parts.count + 1) * KINDS[kind].size);
    if (!grown) {
        return FAIL_MEMORY(error);
    }
    memcpy((char *)scenario + KINDS[kind].array_offset, (void *)&grown, sizeof grown);
    memcpy((char *)scenario + KINDS[kind].length_offset, &(int){parts.count + 1}, sizeof(int));

    char *part = (char *)grown + (size_t)parts.count * KINDS[kind].size;
    memset(part, 0, KINDS[kind].size);
    snprintf(part, NAME_SIZE, "%s", name);
    return part_set_defaults(part, kind, error);
}
