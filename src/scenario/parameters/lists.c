/* Values that are lists: points, however their numbers are set apart, and a hand's waypoints. */
#include <stdio.h>
#include <string.h>

#include "physics/throw/hand.h"
#include "scenario/sections.h"
#include "text/number.h"
#include "text/units.h"

static const char *skip_punctuation(const char *text)
{
    for (;; text++) {
        text = text_skip_spaces(text);
        if (*text == '\0' || !strchr(",:()[]", *text)) {
            return text;
        }
    }
}

/* Reads a number and any unit, and moves `text` past them. */
static enum status read_length(const char **text, enum decimal_mark marks, double *length,
                               struct error *error)
{
    const char *end = number_scan(*text, marks, length);
    if (!end) {
        return FAIL(error, STATUS_BAD_INPUT, "a number was expected at '%.20s'", *text);
    }
    const char *unit = text_skip_spaces(end);
    int letters = 0;
    while (is_letter(unit[letters]) && letters < NAME_SIZE) {
        letters++;
    }
    *text = unit + letters;

    char digits[NUMBER_SIZE];
    char quantity[NUMBER_SIZE + NAME_SIZE + 1];
    snprintf(quantity, sizeof quantity, "%s %.*s", number_format(digits, *length), letters, unit);
    return quantity_parse(quantity, "m", length, error);
}

static enum status read_pairs(const char *text, enum decimal_mark marks, struct point_list *points,
                              struct error *error)
{
    int numbers = 0;
    while (*(text = skip_punctuation(text))) {
        if (*text == ';') {
            if (numbers % 2 != 0) {
                break;
            }
            text++;
            continue;
        }
        if (numbers == 2 * MAX_POINTS) {
            return FAIL(error, STATUS_BAD_INPUT, "too many points: the limit is %d", MAX_POINTS);
        }
        vec2 *point = &points->at[numbers / 2];
        TRY(read_length(&text, marks, numbers % 2 ? &point->y : &point->x, error));
        numbers++;
    }
    points->count = numbers / 2;
    if (numbers % 2 != 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "point %d lacks its second number; write pairs, as in '0 0.03; 0.2 0.01'",
                    points->count + 1);
    }
    return STATUS_OK;
}

enum status points_parse(const char *text, struct point_list *points, struct error *error)
{
    /* A comma is a decimal mark only where there is no point, and that reading gives pairs. */
    if (!strchr(text, '.') && read_pairs(text, DECIMAL_COMMA, points, error) == STATUS_OK) {
        return STATUS_OK;
    }
    *points = (struct point_list){0};
    return read_pairs(text, DECIMAL_POINT, points, error);
}

static const double SHORTEST_GAP = 1e-4, LONGEST_PATH = 10; /* s */
/* The ranges of throw.up and throw.spin, which the path's end sets. */
static const double FASTEST = 50, FASTEST_SPIN = 200;

/* Moves `text` to the next waypoint. */
static enum status read_waypoint(const struct key *key, const char **text,
                                 struct waypoint *waypoint, struct error *error)
{
    double numbers[4];
    int count = 0;
    const char *at = text_skip_spaces(*text);
    for (const char *end; count < 4 && (end = number_scan(at, DECIMAL_POINT, &numbers[count]));) {
        if (!(numbers[count] >= key->low && numbers[count] <= key->high)) {
            return FAIL(error, STATUS_BAD_INPUT, "%g is out of range (%g to %g)", numbers[count],
                        key->low, key->high);
        }
        numbers[count++] += 0.0; /* -0 would be written as 0 */
        at = text_skip_spaces(end + (end[0] == ',' && end[1] == ' '));
    }
    if (count < 4 || (*at != ';' && *at != '\0')) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "'%.30s' is not four bare numbers and a semicolon, as in '0.1 0 0.3 1.57;' "
                    "(s, m, m, rad)",
                    *text);
    }
    *text = text_skip_spaces(at + (*at == ';'));
    *waypoint = (struct waypoint){numbers[0], {numbers[1], numbers[2]}, numbers[3]};
    return STATUS_OK;
}

static enum status check_path(const struct hand_path *path, struct error *error)
{
    if (path->count < FEWEST_WAYPOINTS || hand_path_duration(path) > LONGEST_PATH) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "a path needs at least %d waypoints, and may last at most %g s",
                    FEWEST_WAYPOINTS, LONGEST_PATH);
    }
    for (int i = 1; i < path->count; i++) {
        if (path->at[i].time - path->at[i - 1].time < SHORTEST_GAP) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "waypoint %d must come at least %g s after the one before it", i + 1,
                        SHORTEST_GAP);
        }
    }
    struct point_motion end = hand_path_end(path);
    if (vec2_length(end.velocity) > FASTEST || fabs(end.spin) > FASTEST_SPIN) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "it ends at %.3g m/s and %.3g rad/s, and the limits are %g and %g; is it in "
                    "metres and radians?",
                    vec2_length(end.velocity), end.spin, FASTEST, FASTEST_SPIN);
    }
    return STATUS_OK;
}

enum status waypoints_parse(const struct key *key, const char *text, struct hand_path *path,
                            struct error *error)
{
    for (path->count = 0; *text; path->count++) {
        if (path->count == MAX_WAYPOINTS) {
            return FAIL(error, STATUS_BAD_INPUT, "too many waypoints: the limit is %d",
                        MAX_WAYPOINTS);
        }
        enum status status = read_waypoint(key, &text, &path->at[path->count], error);
        TRY(EXPLAINED(status, error, "waypoint %d: ", path->count + 1));
    }
    return path->count > 0 ? check_path(path, error) : STATUS_OK;
}

void waypoints_write(const struct hand_path *path, const char *joint, struct buffer *text)
{
    for (int i = 0; i < path->count; i++) {
        const struct waypoint *at = &path->at[i];
        const double numbers[] = {at->time, at->base.x, at->base.y, at->angle};
        for (int n = 0; n < COUNT_OF(numbers); n++) {
            buffer_add(text, n > 0 ? " " : (i > 0 ? joint : ""));
            buffer_add_number(text, numbers[n]);
        }
    }
}
