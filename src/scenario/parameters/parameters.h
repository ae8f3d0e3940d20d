/* A scenario's parameters, by name. The reader, the writer, --set, the editor, sweeps and fits all
 * go through here to the one table in table.c.
 *
 * A name is `section.key`, or `section.NAME.key` for a named part: "water.fill", "body.ball.mass".
 * "ball.mass" is short for the latter. A bottle's sections with no name mean the first bottle. */
#ifndef SCENARIO_PARAMETERS_PARAMETERS_H
#define SCENARIO_PARAMETERS_PARAMETERS_H

#include "scenario/scenario.h"

enum {
    PARAMETER_NAME_SIZE = 80,
    PRESET_SIZE = 8,
    QUANTITY_SIZE = 48, /* a number with its unit */
};

enum parameter_type {
    PARAMETER_NUMBER,
    PARAMETER_INTEGER,
    PARAMETER_SWITCH, /* yes or no */
    PARAMETER_CHOICE, /* one of `choices` */
    PARAMETER_FLAGS,  /* any of `choices`, or none */
    PARAMETER_TEXT,
    PARAMETER_BODY,   /* a body's name, or nothing */
    PARAMETER_POINTS, /* pairs of lengths */
    PARAMETER_PATH,   /* a hand's waypoints */
};

/* For each choice but the last, which is "custom" and sets nothing: a value for each key. */
struct preset {
    const char *keys[PRESET_SIZE]; /* ends with NULL */
    double values[PRESET_SIZE][PRESET_SIZE];
};

/* One row of the table. */
struct key {
    const char *name;
    enum parameter_type type;
    bool may_be_auto;
    bool live;           /* takes effect in a running world; any other waits for the next reset */
    bool swapped;        /* points that are typed as y, then x */
    size_t offset, size; /* of its field, in its section's struct */
    const char *unit;    /* "" for a pure number */
    double low, high;    /* of numbers and integers, inclusive */
    const char *initial; /* the default, as it would be typed */
    const char *help;    /* one short line that can stand alone */
    const char *more;    /* further sentences for the manual, without the last full stop; or NULL */
    const char *auto_word;               /* what it is typed as, if not "auto" */
    const char *const *choices;          /* ends with NULL */
    bool (*applies)(const void *fields); /* given its section's struct; NULL: always */
    const struct preset *preset;
    double absurd;           /* a bare number above this is refused, as it is likelier to be */
    const char *likely_unit; /* in this unit; NULL: none is, but for angles */
};

static inline const char *key_auto_word(const struct key *key)
{
    return key->auto_word ? key->auto_word : "auto";
}

/* One key of one part. It serves for every copy of the scenario that it was found in. */
struct parameter {
    const struct section *section;
    const struct key *key;
    int part; /* which bottle, body, spring...; 0 in a section that occurs once */
};

/* Letter case does not matter. An unknown name gets "did you mean". */
enum status parameter_find(const struct scenario *scenario, const char *name,
                           struct parameter *parameter, struct error *error);
void parameters_suggest(const struct scenario *scenario, struct suggestion *suggestion);

/* Visits every parameter in a file's order:
 *     for (struct parameter p = {0}; parameter_next(scenario, &p);) */
bool parameter_next(const struct scenario *scenario, struct parameter *parameter);

/* Whether it is this key of this section, in whichever part. */
bool parameter_is(struct parameter parameter, const char *section, const char *key);

static inline bool parameter_same(struct parameter a, struct parameter b)
{
    return a.key == b.key && a.part == b.part;
}

/* Whether setting the one undoes a value of the other: its own, or as a fill does a volume. */
bool parameter_replaces(struct parameter setter, struct parameter other);

/* False if its part has no use for it: a chain's stiffness in a bottle of ice. */
bool parameter_applies(const struct scenario *scenario, struct parameter parameter);

/* The full name. Returns `name`. */
char *parameter_name(const struct scenario *scenario, struct parameter parameter,
                     char name[PARAMETER_NAME_SIZE]);

/* Adds the value as it would be typed: exact, in SI, and without the unit unless it needs it. */
void parameter_write(const struct scenario *scenario, struct parameter parameter,
                     struct buffer *text);

/* Adds what may be typed: "0 to 1", "1e-09 to 1 s, or auto", "fluid, ice, chain, balls or none". */
void key_describe_range(const struct key *key, struct buffer *text);

/* Of a choice or of flags. */
int key_choice_count(const struct key *key);

/* A switch is 0 or 1 and a choice its index. NaN for `auto`, and for what is not a number. */
double parameter_number(const struct scenario *scenario, struct parameter parameter);

/* A refused value changes nothing, and the message starts with the parameter's name. A later
 * setting wins, and `fill` and `volume` each replace the other. But a preset replaces only what has
 * not been set. */
enum status parameter_set(struct scenario *scenario, struct parameter parameter, const char *text,
                          struct error *error);
enum status parameter_set_number(struct scenario *scenario, struct parameter parameter,
                                 double value, struct error *error);

/* Whether parameter_set would take this text, and the number that it means. */
enum status parameter_read(const struct scenario *scenario, struct parameter parameter,
                           const char *text, double *number, struct error *error);

/* `text`, which is known to be in SI. If it would be refused as a bare number, a copy with its
 * unit. */
const char *key_in_si(const struct key *key, const char *text, char copy[QUANTITY_SIZE]);

/* What to type for this value of parameter_number. It may use `text`. */
const char *key_number_text(const struct key *key, double value, char text[QUANTITY_SIZE]);

/* Reads a standard deviation of something in `unit`. Refuses a bare one that is absurd in SI. */
enum status spread_parse(const char *text, const char *unit, double *sigma, struct error *error);

/* Whether it belongs to [scene], [record] or [aim], which a running world knows nothing of. */
bool parameter_is_presentation(struct parameter parameter);

/* The same by name. scenario_assign takes "KEY=VALUE", as --set does. */
enum status scenario_set(struct scenario *scenario, const char *name, const char *text,
                         struct error *error);
enum status scenario_set_number(struct scenario *scenario, const char *name, double value,
                                struct error *error);
enum status scenario_assign(struct scenario *scenario, const char *assignment, struct error *error);

/* Gives every live parameter of `world` the value that it has in the scenario. */
void scenario_copy_live(const struct scenario *scenario, struct world_spec *world);

/* Stricter than parameter_applies, which looks only at the parameter's own part. */
bool parameter_has_effect(const struct scenario *scenario, struct parameter parameter);

/* For one that has none: finds a parameter whose change would give it an effect, which may be that
 * parameter itself. False if no single one would. */
bool parameter_find_blocker(const struct scenario *scenario, struct parameter parameter,
                            struct parameter *blocker);

/* Adds why it has none, as in "while bottle.shape is profile". */
void parameter_explain_no_effect(const struct scenario *scenario, struct parameter parameter,
                                 struct buffer *text);

#endif
