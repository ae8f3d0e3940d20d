/* The lines of a scenario file, for its reader and its writer. */
#ifndef SCENARIO_SYNTAX_H
#define SCENARIO_SYNTAX_H

#include "scenario/parameters/parameters.h"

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
