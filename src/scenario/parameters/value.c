/* One parameter's value, to and from text. */
#include "scenario/sections.h"

#include <stdio.h>
#include <stdlib.h>

#include "text/number.h"
#include "text/units.h"

_Static_assert(sizeof(enum integrator) == sizeof(int), "a choice is stored as an int");
_Static_assert((int)COMPARE_TEXT_SIZE <= (int)SENTENCE_SIZE, "every text fits in a value");

int key_choice_count(const struct key *key)
{
    int count = 0;
    while (key->choices[count]) {
        count++;
    }
    return count;
}

void key_describe_range(const struct key *key, struct buffer *text)
{
    char low[NUMBER_SIZE], high[NUMBER_SIZE];
    if (key->choices) {
        bool is_flags = key->type == PARAMETER_FLAGS;
        buffer_printf(text, "%s%s", is_flags ? "none, or any of " : "", key->choices[0]);
        for (int i = 1; key->choices[i]; i++) {
            buffer_add(text, key->choices[i + 1] ? ", " : (is_flags ? " and " : " or "));
            buffer_add(text, key->choices[i]);
        }
    } else if (key->type == PARAMETER_SWITCH) {
        buffer_add(text, "yes or no");
    } else if (key->type == PARAMETER_TEXT || key->type == PARAMETER_BODY) {
        buffer_add(text, key->type == PARAMETER_TEXT ? "text" : "a body's name");
    } else if (key->type == PARAMETER_PATH) {
        buffer_printf(text, "%d to %d waypoints", FEWEST_WAYPOINTS, MAX_WAYPOINTS);
    } else {
        if (key->type == PARAMETER_POINTS) {
            buffer_printf(text, "up to %d pairs, ", MAX_POINTS);
        }
        buffer_printf(text, "%s to %s%s%s", number_format(low, key->low),
                      number_format(high, key->high), key->unit[0] ? " " : "", key->unit);
        if (key->may_be_auto) {
            buffer_printf(text, ", or %s", key_auto_word(key));
        }
    }
}

/* "'1.5' is out of range (0 to 1)", and then the hint. */
static enum status refuse(const struct key *key, const char *text, const char *fault,
                          const char *hint, struct error *error)
{
    struct buffer range = {0};
    key_describe_range(key, &range);
    error_set(error, "'%.60s' %s (%s)%s", text, fault, buffer_text(&range), hint);
    buffer_free(&range);
    return STATUS_BAD_INPUT;
}

/* NULL if a bare number of this size is likely to be in SI. An angle in radians is seldom more
 * than a turn, and a round one seldom more than half a turn, or a tilt of 45 degrees. */
static const char *likely_unit(const struct key *key, double bare)
{
    double size = fabs(bare);
    if (strcmp(key->unit, "rad") == 0) {
        double round_limit = strcmp(key->name, "tilt") == 0 ? PI / 4 : PI;
        return size > fmin(2 * size == floor(2 * size) ? round_limit : 2.1 * PI, key->high) ? "deg"
                                                                                            : NULL;
    }
    return size > key->absurd ? key->likely_unit : NULL;
}

const char *key_in_si(const struct key *key, const char *text, char copy[QUANTITY_SIZE])
{
    double bare = 0;
    if (key->type != PARAMETER_NUMBER || !number_parse(text, &bare) || !likely_unit(key, bare)) {
        return text;
    }
    char digits[NUMBER_SIZE];
    snprintf(copy, QUANTITY_SIZE, "%s %s", number_format(digits, bare), key->unit);
    return copy;
}

static enum status refuse_bare(const char *text, const char *unit, const char *meant,
                               struct error *error)
{
    return FAIL(error, STATUS_BAD_INPUT,
                "%.30s needs a unit: write '%.30s%s' if you mean that, or '%.30s%s'", text, text,
                meant, text, unit);
}

/* No hand, ruler or scales err by so much. */
enum status spread_parse(const char *text, const char *unit, double *sigma, struct error *error)
{
    static const struct {
        const char *unit, *meant;
        double least;
    } ABSURD[] = {{"rad", "deg", 0.5}, {"m", "cm", 0.5}, {"kg", "g", 0.1}, {"m^3", "ml", 0.01}};
    for (int i = 0; i < COUNT_OF(ABSURD); i++) {
        if (strcmp(unit, ABSURD[i].unit) == 0 && number_parse(text, sigma) &&
            *sigma >= ABSURD[i].least) {
            return refuse_bare(text, unit, ABSURD[i].meant, error);
        }
    }
    TRY(quantity_parse(text, unit, sigma, error));
    return *sigma < 0 ? FAIL(error, STATUS_BAD_INPUT, "SIGMA is a standard deviation: 0 or more")
                      : STATUS_OK;
}

/* The usual slip is a number meant in another unit. */
static const char *unit_hint(const struct key *key, const char *text, char hint[QUANTITY_SIZE])
{
    double bare = 0;
    if (!number_parse(text, &bare) || (bare < key->low && key->low >= 0)) {
        return "";
    }
    const char *unit = strcmp(key->unit, "m") == 0 ? "cm or mm" : likely_unit(key, bare);
    if (unit) {
        snprintf(hint, QUANTITY_SIZE, "; you may add a unit, such as %s", unit);
        return hint;
    }
    return key->high == 1 && !key->unit[0] && bare <= 100 ? "; for a percentage, add %" : "";
}

static enum status store_number(const struct key *key, double number, const char *text,
                                union value *value, struct error *error)
{
    if (!(number >= key->low && number <= key->high)) {
        bool is_count = key->type == PARAMETER_INTEGER && number > key->high;
        return refuse(key, text, is_count ? "is past the limit" : "is out of range",
                      unit_hint(key, text, (char[QUANTITY_SIZE]){0}), error);
    }
    if (likely_unit(key, number) && number_parse(text, &number)) {
        return refuse_bare(text, key->unit, likely_unit(key, number), error);
    }
    if (key->type == PARAMETER_NUMBER) {
        value->number =
            number + 0.0; /* -0 would be written as 0, and read back as another number */
    } else if (number != floor(number)) {
        return refuse(key, text, "is not a whole number", "", error);
    } else {
        value->integer = (int)number;
    }
    return STATUS_OK;
}

static enum status parse_number(const struct key *key, const char *text, union value *value,
                                struct error *error)
{
    if (text_same(text, key_auto_word(key))) {
        if (!key->may_be_auto) {
            return refuse(key, text, "is not allowed here", "", error);
        }
        if (key->type == PARAMETER_NUMBER) {
            value->number = AUTO;
        } else {
            value->integer = AUTO_INTEGER;
        }
        return STATUS_OK;
    }
    /* "1,000" and "1.000" are a thousand to some and one to others. */
    const char *mark = strpbrk(text, ",.");
    if (key->type == PARAMETER_INTEGER && mark && strspn(mark + 1, "0123456789") == 3) {
        return refuse(key, text, "must be written without a separator", "", error);
    }
    double number = 0;
    TRY(quantity_parse(text, key->unit, &number, error));
    return store_number(key, number, text, value, error);
}

/* "Semi_Implicit" is "semi-implicit", and "1,5 L" is "1.5l". */
static bool same_word(const char *typed, const char *word)
{
    for (;; typed++, word++) {
        typed += strspn(typed, " -_");
        word += strspn(word, "-");
        if ((*typed == ',' ? '.' : to_lower(*typed)) != *word) {
            return false;
        }
        if (*word == '\0') {
            return true;
        }
    }
}

/* 1 for yes, 0 for no, -1 for anything else. */
static int truth_of(const char *text)
{
    static const char *const WORDS[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    for (int i = 0; i < COUNT_OF(WORDS); i++) {
        if (text_same(text, WORDS[i])) {
            return i % 2;
        }
    }
    return -1;
}

/* A choice may be given by its place in the list, as a sweep's rows give it; but not one of "on"
 * and "off", where 0 would mean "on". */
static enum status parse_choice(const struct key *key, const char *text, int *index,
                                struct error *error)
{
    bool is_index = is_digit(text[0]) && text[1] == '\0';
    bool takes_index = key->type == PARAMETER_CHOICE && truth_of(key->choices[0]) < 0;
    struct suggestion suggestion = suggestion_for(text);
    for (int i = 0; key->choices[i]; i++) {
        int truth = truth_of(key->choices[i]);
        if (is_index
                ? takes_index && text[0] - '0' == i
                : same_word(text, key->choices[i]) || (truth >= 0 && truth == truth_of(text))) {
            *index = i;
            return STATUS_OK;
        }
        suggestion_consider(&suggestion, key->choices[i]);
    }
    return refuse(key, text, "is not a choice", suggestion_phrase(&suggestion), error);
}

static enum status parse_flags(const struct key *key, char *text, int *flags, struct error *error)
{
    static const char SEPARATORS[] = " ,+";
    char *rest = NULL;
    *flags = 0;
    for (char *word = strtok_r(text, SEPARATORS, &rest); word;
         word = strtok_r(NULL, SEPARATORS, &rest)) {
        if (!text_same(word, "none")) {
            int index = 0;
            TRY(parse_choice(key, word, &index, error));
            *flags |= 1 << index;
        }
    }
    return STATUS_OK;
}

static enum status parse_text(const struct key *key, const char *text, union value *value,
                              struct error *error)
{
    if (strlen(text) >= key->size) {
        return FAIL(error, STATUS_BAD_INPUT, "the text is too long: the limit is %d bytes",
                    (int)key->size - 1);
    }
    for (const char *c = text; *c;) {
        uint32_t code = 0;
        int length = utf8_read(c, &code);
        if (length == 0 || (code < ' ' && code != '\t') || (code >= 0x7f && code < 0xa0)) {
            return FAIL(error, STATUS_BAD_INPUT, "the text must be one line of UTF-8");
        }
        c += length;
    }
    memcpy(value->text, text, strlen(text));
    if (key->type == PARAMETER_BODY) {
        text_lower(value->text);
    }
    return STATUS_OK;
}

static enum status parse_pairs(const struct key *key, const char *text, struct point_list *points,
                               struct error *error)
{
    TRY(points_parse(text, points, error));
    for (int i = 0; i < points->count; i++) {
        vec2 at = points->at[i];
        if (fmin(at.x, at.y) < key->low || fmax(at.x, at.y) > key->high) {
            return refuse(key, text, "is out of range",
                          strchr(text, 'm') ? "" : "; give each number its unit, such as cm",
                          error);
        }
        points->at[i] = key->swapped ? (vec2){at.y, at.x} : at;
    }
    return STATUS_OK;
}

static enum status parse_trimmed(const struct key *key, char *text, union value *value,
                                 struct error *error)
{
    switch (key->type) {
    case PARAMETER_TEXT:
    case PARAMETER_BODY:
        return parse_text(key, text, value, error);
    case PARAMETER_POINTS:
        return parse_pairs(key, text, &value->points, error);
    case PARAMETER_PATH:
        return waypoints_parse(key, text, &value->path, error);
    case PARAMETER_FLAGS:
        return parse_flags(key, text, &value->integer, error);
    case PARAMETER_CHOICE:
        return parse_choice(key, text, &value->integer, error);
    case PARAMETER_SWITCH:
        value->on = truth_of(text) == 1;
        return truth_of(text) >= 0 ? STATUS_OK : refuse(key, text, "is not a choice", "", error);
    default:
        return text[0] ? parse_number(key, text, value, error)
                       : refuse(key, text, "is empty, and a number is needed", "", error);
    }
}

enum status value_parse(const struct key *key, const char *text, union value *value,
                        struct error *error)
{
    char *copy = text_copy(text);
    if (!copy) {
        return FAIL_MEMORY(error);
    }
    memset(value, 0, key->size);
    char *trimmed = text_trim(copy);
    if (key->type != PARAMETER_TEXT) {
        trimmed = text_trim(text_unquote(trimmed));
    }
    enum status status = parse_trimmed(key, trimmed, value, error);
    free(copy);
    return status;
}

double value_number(const struct key *key, const union value *value)
{
    switch (key->type) {
    case PARAMETER_NUMBER:
        return value->number;
    case PARAMETER_INTEGER:
    case PARAMETER_CHOICE:
        return value->integer == AUTO_INTEGER ? AUTO : value->integer;
    case PARAMETER_SWITCH:
        return value->on;
    default:
        return (double)NAN;
    }
}

static void write_flags(const struct key *key, int flags, struct buffer *text)
{
    const char *joint = "";
    for (int i = 0; key->choices[i]; i++) {
        if (flags & (1 << i)) {
            buffer_printf(text, "%s%s", joint, key->choices[i]);
            joint = ", ";
        }
    }
    buffer_add(text, flags ? "" : "none");
}

static void write_pairs(const struct key *key, const struct point_list *points, struct buffer *text)
{
    for (int i = 0; i < points->count; i++) {
        buffer_add(text, i > 0 ? "; " : "");
        buffer_add_number(text, key->swapped ? points->at[i].y : points->at[i].x);
        buffer_add_char(text, ' ');
        buffer_add_number(text, key->swapped ? points->at[i].x : points->at[i].y);
    }
}

void value_write(const struct key *key, const union value *value, struct buffer *text)
{
    switch (key->type) {
    case PARAMETER_NUMBER:
    case PARAMETER_INTEGER:
    case PARAMETER_CHOICE:
        buffer_add(text, key_number_text(key, value_number(key, value), (char[QUANTITY_SIZE]){0}));
        break;
    case PARAMETER_SWITCH:
        buffer_add(text, value->on ? "yes" : "no");
        break;
    case PARAMETER_FLAGS:
        write_flags(key, value->integer, text);
        break;
    case PARAMETER_TEXT:
    case PARAMETER_BODY:
        buffer_add(text, value->text);
        break;
    case PARAMETER_POINTS:
        write_pairs(key, &value->points, text);
        break;
    case PARAMETER_PATH:
        waypoints_write(&value->path, "; ", text);
        break;
    }
}
