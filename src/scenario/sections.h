/* The sections of a scenario, and the named parts (bottles, bodies, springs...) that they describe.
 * For the scenario layer itself: others use parameters.h. */
#ifndef SCENARIO_SECTIONS_H
#define SCENARIO_SECTIONS_H

#include "physics/spec.h"
#include "scenario/parameters/parameters.h"
#include "text/words.h"

/* The struct of each kind of part starts with its name. */
enum part_kind {
    PART_SCENARIO, /* the scenario itself, of which there is one */
    PART_BOTTLE,
    PART_BODY,
    PART_SPRING,
    PART_PIVOT,
    PART_FORCE,
    PART_COMPARISON,
    PART_KIND_COUNT,
};

struct section {
    const char *name;
    enum part_kind kind;
    size_t offset;                     /* of its struct, within the part's */
    const struct key *keys;            /* ends with {0} */
    bool (*applies)(const void *part); /* NULL: always */
    const char *help;                  /* whole sentences, for the manual */
};

/* In a file's order, with the sections of one kind side by side. Ends with {0}. */
extern const struct section SECTIONS[];

/* These take lower-case names, and give NULL or -1 if there is none. A section's ends at a dot. */
const struct section *section_find(const char *name);
const struct key *section_find_key(const struct section *section, const char *name);
int part_find(const struct scenario *scenario, enum part_kind kind, const char *name);

/* Whether a file declares a part by this section: [bottle.left] does, and [water.left] does not. */
bool section_declares(const struct section *section);

int part_count(const struct scenario *scenario, enum part_kind kind);
void *part_at(const struct scenario *scenario, enum part_kind kind, int index);
const char *part_name(const struct scenario *scenario, enum part_kind kind, int index);

/* Whether its sections need no name: the scenario's own, and a first bottle named "bottle". */
bool part_is_nameless(const struct scenario *scenario, enum part_kind kind, int index);

/* Adds a part with every parameter at its default. Refuses a bad name, and one too many. */
enum status part_add(struct scenario *scenario, enum part_kind kind, const char *name,
                     struct error *error);
enum status part_set_defaults(void *part, enum part_kind kind, struct error *error);

void parts_suggest(const struct scenario *scenario, enum part_kind kind,
                   struct suggestion *suggestion);

/* Another key of the same section and part. With no name, it has no key. */
struct parameter parameter_beside(struct parameter parameter, const char *key);

/* Where a parameter's value is kept. */
void *parameter_field(const struct scenario *scenario, struct parameter parameter);

/* Finds the KEY of "KEY=VALUE", and moves `text` to the VALUE. */
enum status assignment_split(const struct scenario *scenario, const char **text,
                             struct parameter *parameter, struct error *error);

/* Reads "water", "water.left" or "body.ball", in lower case, into the section and the part. */
enum status section_resolve(const struct scenario *scenario, const char *name,
                            struct parameter *parameter, struct error *error);

/* Copies a name in lower case, without the spaces around its dots. Any other run of spaces or
 * hyphens becomes `joiner`. False if it is too long to be a name. */
bool name_normalise(char tidy[PARAMETER_NAME_SIZE], const char *name, char joiner);

/* One parameter's value, to and from text. */

/* Its first `key->size` bytes are those of the key's field. */
union value {
    double number;
    int integer; /* also a choice's index, and flags */
    bool on;
    char text[SENTENCE_SIZE];
    struct point_list points;
    struct hand_path path;
};

/* It checks the range. Its messages do not name the key. */
enum status value_parse(const struct key *key, const char *text, union value *value,
                        struct error *error);

void value_write(const struct key *key, const union value *value, struct buffer *text);
double value_number(const struct key *key, const union value *value);

/* Pairs of lengths, as in "0 3cm; 0.1 0.03" or "(0, 0.03), (0.1, 0.03)". */
enum status points_parse(const char *text, struct point_list *points, struct error *error);

/* "t x y angle; t x y angle; ...", or nothing. `joint` goes between two waypoints. */
enum status waypoints_parse(const struct key *key, const char *text, struct hand_path *path,
                            struct error *error);
void waypoints_write(const struct hand_path *path, const char *joint, struct buffer *text);

static inline bool same_number(double a, double b)
{
    return a == b || (is_auto(a) && is_auto(b));
}

/* Presets. */

/* A recording marks each value that was not given: "mass = 0.02 # typical (500ml)". */
#define TYPICAL_MARK "# typical (%s)"

/* Whether such a line is still as it was written: `text` has the mark, and its preset's value. */
bool preset_is_marked(struct parameter parameter, const char *text);

enum status preset_apply(struct scenario *scenario, struct parameter preset, int choice,
                         struct error *error);
int preset_of(const struct scenario *scenario, struct parameter preset);

/* Both are false for a parameter that is in no preset. Setting one makes it given, and spared. */
bool preset_may_set(const struct scenario *scenario, struct parameter parameter);
bool preset_spares(const struct scenario *scenario, struct parameter parameter);
void preset_spare(struct scenario *scenario, struct parameter parameter, bool is_given);

/* The lines of a scenario file, for its reader and its writer. */

enum line_kind {
    LINE_BLANK,
    LINE_SECTION,
    LINE_SETTING,
};

/* Both point into the text that was split. A value still has its comment and quotes. */
struct line {
    enum line_kind kind;
    char *name, *value;
};

/* Puts the next line into `line`, and moves `text` past it. A line that ends in a space and a
 * backslash goes on in the next. Returns how many lines it took. */
int line_take(const char **text, struct buffer *line);

enum status line_split(char *text, struct line *line, struct error *error);

/* Takes the comment and the quotes off a value, in place. Which marks start a comment depends on
 * the type: a title may hold a semicolon, and so does a list of points. */
char *line_clean_value(char *value, enum parameter_type type);

/* Adds a value so that line_clean_value gives it back. */
void line_add_value(struct buffer *text, const char *value);

/* Adds the action that a line of [actions] describes to the script or to the timeline. */
enum status action_read(struct scenario *scenario, struct line line, int number, int format,
                        struct error *error);

/* Adds one such line, with its end. */
void action_write(const struct action *action, bool scripted, struct buffer *text);

#endif
