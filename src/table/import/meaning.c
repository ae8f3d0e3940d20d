/* From names and --map to meanings. */
#include "table/import/meaning.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text/units.h"
#include "text/words.h"

enum {
    MAX_MEASURED_COLUMNS = 1000,
};

int meaning_find(const struct importer *importer, enum measured_quantity quantity,
                 const char *track)
{
    for (int i = 0; i < importer->raw.table.column_count; i++) {
        const struct meaning *meaning = &importer->meanings[i];
        if (meaning->quantity == quantity && !meaning->unwanted &&
            heading_same_words(meaning->track, track)) {
            return i;
        }
    }
    return -1;
}

static bool is_length(const char *text)
{
    static const struct unit METRE = {{1}, 1, 1};
    struct unit unit;
    return unit_parse(text, &unit) && unit_same_kind(&unit, &METRE);
}

/* "acc_x" is no position, so "cap_x" needs more evidence than its form. */
static bool is_point(const struct import_options *options, const char *name, const char *unit)
{
    const char *named[] = {options->track, options->cap, options->base};
    for (int i = 0; i < COUNT_OF(named); i++) {
        if (named[i] && heading_same_words(named[i], name)) {
            return true;
        }
    }
    return is_length(unit) || track_role(name) || name[strspn(name, "0123456789")] == '\0';
}

static struct meaning meaning_of(const struct import_options *options, const char *name,
                                 const char *unit)
{
    struct heading heading = heading_parse(name);
    struct meaning meaning = {.quantity = heading.quantity};
    heading_copy(meaning.unit, *unit ? unit : heading.unit);
    heading_copy(meaning.track, heading.track);
    if (meaning.quantity == QUANTITY_OTHER) {
        char point[HEADING_SIZE];
        enum measured_quantity coordinate = heading_find_point(heading.stem, point);
        if (coordinate != QUANTITY_OTHER && is_point(options, point, meaning.unit)) {
            meaning.quantity = coordinate;
            heading_copy(meaning.track, point);
        }
    }
    return meaning;
}

/* Tracks show in the row above the names, before colons, or only by names that come again. */
static void name_tracks(struct importer *importer)
{
    const struct raw_table *raw = &importer->raw;
    const char *prefix = NULL;
    bool prefixes_differ = false;
    bool names_repeat = false;
    for (int i = 0; i < raw->table.column_count; i++) {
        const char *name = raw->table.columns[i].name;
        names_repeat |=
            table_find(&raw->table, name) < i && importer->meanings[i].quantity > QUANTITY_TIME;
        if (strchr(name, ':')) {
            prefix = prefix ? prefix : name;
            prefixes_differ |= strncmp(prefix, name, strcspn(name, ":") + 1) != 0;
        }
    }
    for (int i = 0; i < raw->table.column_count; i++) {
        struct meaning *meaning = &importer->meanings[i];
        const char *name = raw->table.columns[i].name;
        if (!prefixes_differ && text_same(meaning->track, heading_parse(name).track)) {
            meaning->track[0] = '\0';
        }
        int earlier = 0;
        bool group_has_it = false;
        for (int j = 0; j < raw->table.column_count && names_repeat; j++) {
            if (j != i && strcmp(raw->table.columns[j].name, name) == 0) {
                earlier += j < i;
                group_has_it |= strcmp(raw->sources[j].group, raw->sources[i].group) == 0;
            }
        }
        if (group_has_it) {
            snprintf(meaning->track, sizeof meaning->track, "%d", earlier + 1);
        } else if (names_repeat && !*meaning->track) {
            heading_copy(meaning->track, raw->sources[i].group);
        }
        if (meaning->quantity == QUANTITY_TIME) {
            meaning->track[0] = '\0';
        }
    }
}

static enum status find_source(const struct raw_table *raw, const char *typed, int *index,
                               struct error *error)
{
    double number;
    if (!number_parse(typed, &number)) {
        TRY(table_choose(&raw->table, typed, index, error));
        for (int i = *index + 1; i < raw->table.column_count; i++) {
            if (strcmp(raw->table.columns[i].name, raw->table.columns[*index].name) == 0) {
                return FAIL(error, STATUS_BAD_INPUT,
                            "columns %d and %d have that name: give the number",
                            raw->sources[*index].number, raw->sources[i].number);
            }
        }
        return STATUS_OK;
    }
    for (*index = 0; *index < raw->table.column_count; ++*index) {
        if (raw->sources[*index].number == number) {
            return STATUS_OK;
        }
    }
    return FAIL(error, STATUS_BAD_INPUT, "the file has no column %s of numbers", typed);
}

static enum status apply_map(struct importer *importer, const char *map, struct error *error)
{
    char name[HEADING_SIZE];
    char *equals = strchr(heading_copy(name, map), '=');
    if (!equals || equals == name) {
        return FAIL(error, STATUS_BAD_INPUT, "write NAME=COLUMN, as in theta=3");
    }
    *equals = '\0';
    int index;
    TRY(find_source(&importer->raw, strchr(map, '=') + 1, &index, error));
    struct meaning *meaning = &importer->meanings[index];
    if (meaning->mapped) {
        return FAIL(error, STATUS_BAD_INPUT, "that column has been given a name already");
    }
    struct meaning given = meaning_of(importer->options, name, "");
    given.mapped = true;
    if (given.quantity == QUANTITY_OTHER) {
        heading_copy(given.new_name, name);
    } else if (*meaning->unit || strcmp(given.unit, quantity_unit(given.quantity)) == 0) {
        /* "theta_rad" names the result, while "theta_deg" can only describe the file. */
        heading_copy(given.unit, meaning->unit);
    }
    *meaning = given;
    return STATUS_OK;
}

static bool could_be_seconds(const double *values, size_t count)
{
    bool whole = true;
    for (size_t row = 0; row < count; row++) {
        if (row > 0 && !(values[row] > values[row - 1])) {
            return false;
        }
        whole &= values[row] == floor(values[row]);
    }
    return !whole && count > 2;
}

static void explain_missing_header(struct importer *importer)
{
    const struct table *table = &importer->raw.table;
    if (!importer->meanings[0].mapped && meaning_find(importer, QUANTITY_TIME, "") < 0 &&
        importer->options->fps == 0 && table->column_count > 1 &&
        could_be_seconds(table->columns[0].values, table->row_count)) {
        importer->meanings[0].quantity = QUANTITY_TIME;
        buffer_add(importer->notes, "the first column only rises, so it is taken to be the time\n");
    }
    if (importer->options->map_count == 0) {
        buffer_add(importer->notes, "name the columns by number, as in --map t=1 --map theta=2\n");
    }
}

enum status meanings_find(struct importer *importer, struct error *error)
{
    const struct raw_table *raw = &importer->raw;
    int count = raw->table.column_count;
    if (count > MAX_MEASURED_COLUMNS) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "a measurement may have %d columns, not %d; does time run along the rows?",
                    MAX_MEASURED_COLUMNS, count);
    }
    /* With room for a time and an angle that are worked out later. */
    importer->meanings = calloc((size_t)count + 2, sizeof *importer->meanings);
    if (!importer->meanings) {
        return FAIL_MEMORY(error);
    }
    for (int i = 0; i < count; i++) {
        importer->meanings[i] =
            meaning_of(importer->options, raw->table.columns[i].name, raw->sources[i].unit);
    }
    name_tracks(importer);
    for (int i = 0; i < importer->options->map_count; i++) {
        if (apply_map(importer, importer->options->maps[i], error) != STATUS_OK) {
            error_prefix(error, "--map %s: ", importer->options->maps[i]);
            return STATUS_BAD_INPUT;
        }
    }
    if (!raw->has_names) {
        explain_missing_header(importer);
    }
    return STATUS_OK;
}
