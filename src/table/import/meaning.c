/* From names and --map to meanings, and from those to the bottle's own tracks. */
#include "table/import/meaning.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text/words.h"

enum {
    MAX_MEASURED_COLUMNS = 1000,
    LIST_SIZE = 240, /* of the tracks in a message */
};

int meaning_find(const struct importer *importer, enum measured_quantity quantity,
                 const char *track)
{
    for (int i = 0; i < importer->raw.table.column_count; i++) {
        const struct meaning *meaning = &importer->meanings[i];
        if (meaning->quantity == quantity && !meaning->unwanted &&
            phrase_same(meaning->track, track)) {
            return i;
        }
    }
    return -1;
}

static bool is_digits(const char *text)
{
    return text[strspn(text, "0123456789")] == '\0';
}

static bool is_named_by_option(const struct import_options *options, const char *track)
{
    return (options->track && phrase_same(options->track, track)) ||
           (options->cap && phrase_same(options->cap, track)) ||
           (options->base && phrase_same(options->base, track));
}

/* What the other headings say about one. */
struct other_headings {
    bool same_quantity; /* another mentions it too */
    bool plain_twin;    /* and by its plain name */
    bool other_axis;    /* "ybase" beside "xbase" */
    bool bare_track;    /* a cap or a base with no unit, as in "x cap" */
    bool lower_case;
};

static struct other_headings look_around(const struct heading *headings, int count, int column)
{
    const struct heading *own = &headings[column];
    struct other_headings found = {0};
    for (int i = 0; i < count; i++) {
        const struct heading *other = &headings[i];
        bool same = other->mentioned == own->mentioned;
        found.same_quantity |= same && i != column;
        found.plain_twin |= same && other->plain;
        found.other_axis |= !same && other->says_axis && text_same(other->rest, own->rest);
        found.bare_track |= same && !*other->unit && track_role(other->rest);
        found.lower_case |= strpbrk(other->stem, "abcdefghijklmnopqrstuvwxyz") != NULL;
    }
    return found;
}

/* "acc_x" is no position and "max" no x, so the rest of a heading needs evidence to be a track. */
static bool names_a_point(const struct heading *heading, const char *unit,
                          struct other_headings around)
{
    const char *rest = heading->rest;
    if (track_role(rest) || (text_same(rest, "cm") && around.bare_track)) {
        return true;
    }
    if (heading->has_slash) { /* "1/x" and "1/y", unless they stand beside the x of a formula */
        return text_starts_with(heading->stem, rest) && around.other_axis && !around.plain_twin &&
               (is_digits(rest) || quantity_has_unit(QUANTITY_X, unit));
    }
    bool is_length = quantity_has_unit(QUANTITY_X, unit);
    if (heading->joined) {
        return is_length && around.other_axis && strlen(rest) > 1; /* but not "dx" */
    }
    return heading->says_axis &&
           (is_length || is_digits(rest) || (heading->says_position && around.other_axis));
}

static struct meaning meaning_of(const struct import_options *options,
                                 const struct heading *heading, const char *unit,
                                 struct other_headings around)
{
    struct meaning meaning = {.quantity = heading->quantity, .negated = heading->negated};
    heading_copy(meaning.unit, *unit ? unit : heading->unit);
    heading_copy(meaning.track, heading->track);
    meaning.inferred = !heading->plain || /* "T (°C)" gives way to "t" too */
                       (*meaning.unit && heading->quantity == QUANTITY_TIME &&
                        !quantity_has_unit(QUANTITY_TIME, meaning.unit));
    if (!*heading->rest) {
        return meaning;
    }
    /* "Angle 1", but not the sums "2θ" and "θ-90". */
    bool is_numbered = is_digit(heading->rest[0]) && !heading->rest[1] &&
                       !is_digit(heading->stem[0]) && !heading->has_slash;
    bool is_coordinate = heading->mentioned == QUANTITY_X || heading->mentioned == QUANTITY_Y;
    if (is_named_by_option(options, heading->rest) ||
        (is_coordinate && names_a_point(heading, meaning.unit, around))) {
        meaning.quantity = heading->mentioned;
        heading_copy(meaning.track, heading->rest);
    } else if (!around.same_quantity && is_numbered &&
               (*meaning.unit || (options->angles && heading->mentioned == QUANTITY_ANGLE))) {
        meaning.quantity = heading->mentioned; /* there is no second */
    }
    return meaning;
}

/* In "x CM" and "x_cm", the last word is centimetres or the centre of mass. */
static enum status settle_cm(struct importer *importer, int column, struct other_headings around,
                             struct error *error)
{
    struct meaning *meaning = &importer->meanings[column];
    const char *name = importer->raw.table.columns[column].name;
    const char *unit_row = importer->raw.sources[column].unit;
    bool in_capitals = strstr(name, "CM") && around.lower_case;
    bool is_bare = text_ends_with(name, "cm") && !strpbrk(name, "/,") &&
                   !text_ends_with(name, " in cm") && !text_ends_with(name, " en cm");
    if (around.bare_track ? in_capitals || is_bare : is_named_by_option(importer->options, "cm")) {
        heading_copy(meaning->track, "CM");
        heading_copy(meaning->unit, unit_row);
    } else if (in_capitals && is_bare && !*unit_row) {
        if (!importer->options->lengths) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "in '%s', CM may be centimetres or the centre of mass: give the unit, with "
                        "--lengths cm or --lengths m",
                        name);
        }
        meaning->unit[0] = '\0';
    }
    return STATUS_OK;
}

/* A track that all the headings share, such as "Latest:" or "Run #1", is noise. */
static void drop_shared_track(struct importer *importer, const struct heading *headings)
{
    const char *shared = "";
    for (int i = 0; i < importer->raw.table.column_count; i++) {
        if (*shared && *headings[i].track && strcmp(shared, headings[i].track) != 0) {
            return;
        }
        shared = *shared ? shared : headings[i].track;
    }
    for (int i = 0; i < importer->raw.table.column_count; i++) {
        if (text_same(importer->meanings[i].track, headings[i].track)) {
            importer->meanings[i].track[0] = '\0';
        }
    }
}

/* Where a quantity's name comes again, the row above the names gives the tracks. If it does not
 * tell two columns of one name apart, their tracks are numbered. */
static void name_tracks(struct importer *importer, const struct heading *headings)
{
    const struct raw_table *raw = &importer->raw;
    const struct table_column *columns = raw->table.columns;
    bool repeats = false;
    drop_shared_track(importer, headings);
    for (int i = 0; i < raw->table.column_count; i++) {
        repeats |= importer->meanings[i].quantity > QUANTITY_TIME &&
                   table_find(&raw->table, columns[i].name) < i;
    }
    for (int i = 0; i < raw->table.column_count; i++) {
        char *track = importer->meanings[i].track;
        int earlier = 0;
        bool has_twin = false;
        for (int j = 0; repeats && j < raw->table.column_count; j++) {
            bool same = j != i && strcmp(columns[j].name, columns[i].name) == 0;
            earlier += same && j < i;
            has_twin |= same && strcmp(raw->sources[j].group, raw->sources[i].group) == 0;
        }
        if (importer->meanings[i].quantity <= QUANTITY_TIME) {
            *track = '\0';
        } else if (has_twin) {
            snprintf(track, HEADING_SIZE, "%d", earlier + 1);
        } else if (repeats && !*track) {
            heading_copy(track, raw->sources[i].group);
        }
    }
}

static enum status read_headings(struct importer *importer, struct heading *headings,
                                 struct error *error)
{
    const struct raw_table *raw = &importer->raw;
    int count = raw->table.column_count;
    for (int i = 0; i < count; i++) {
        headings[i] = heading_parse(raw->table.columns[i].name);
    }
    for (int i = 0; i < count; i++) {
        struct other_headings around = look_around(headings, count, i);
        importer->meanings[i] =
            meaning_of(importer->options, &headings[i], raw->sources[i].unit, around);
        if (headings[i].says_axis && headings[i].plain && text_same(headings[i].unit, "cm")) {
            TRY(settle_cm(importer, i, around, error));
        }
    }
    name_tracks(importer, headings);
    return STATUS_OK;
}

/* DeepLabCut gives each point an x, a y that runs down the picture, and a likelihood. This
 * turns y over, and leaves gaps where the point is unlikely. */
static void likelihoods_apply(struct importer *importer)
{
    static const double LEAST_LIKELIHOOD = 0.6; /* DeepLabCut's own default cut-off */
    struct meaning *meanings = importer->meanings;
    const struct table *table = &importer->raw.table;
    for (int i = 0; i < table->column_count; i++) {
        char track[HEADING_SIZE];
        if (!text_ends_with(heading_copy(track, table->columns[i].name), "likelihood")) {
            continue;
        }
        track[strlen(track) - strlen("likelihood")] = '\0';
        const char *point = *track ? track : meanings[i].track;
        int x = meaning_find(importer, QUANTITY_X, point);
        int y = meaning_find(importer, QUANTITY_Y, point);
        if (x < 0 || y < 0 || *meanings[y].unit) {
            continue;
        }
        meanings[y].negated = true;
        meanings[x].in_pixels = meanings[y].in_pixels = !importer->options->lengths;
        size_t gaps = 0;
        for (size_t row = 0; row < table->row_count; row++) {
            if (table_at(table, row, i) < LEAST_LIKELIHOOD) {
                table->columns[x].values[row] = table->columns[y].values[row] = NAN;
                gaps++;
            }
        }
        if (gaps > 0) {
            buffer_printf(importer->notes, "left %zu gap%s where '%s' is under 0.6\n", gaps,
                          gaps == 1 ? "" : "s", table->columns[i].name);
        }
        int frames = table_find(table, "coords");
        if (frames >= 0) {
            meanings[frames] = (struct meaning){.quantity = QUANTITY_FRAME};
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
    struct heading heading = heading_parse(name);
    struct meaning given =
        meaning_of(importer->options, &heading, "", (struct other_headings){.same_quantity = true});
    given.negated |= meaning->negated;
    given.in_pixels = meaning->in_pixels;
    given.mapped = true;
    if (given.quantity == QUANTITY_OTHER) {
        heading_copy(given.new_name, name);
    } else if (*meaning->unit ||
               strcmp(given.unit, heading_parse(quantity_column(given.quantity)).unit) == 0) {
        /* "theta_rad" names the result, while "theta_deg" can only describe the file. */
        heading_copy(given.unit, meaning->unit);
    }
    *meaning = given;
    return STATUS_OK;
}

/* Clock times are the time, whatever their heading, unless another column gives it. */
static void choose_clock(struct importer *importer)
{
    const struct raw_table *raw = &importer->raw;
    for (int i = 0; i < raw->table.column_count; i++) {
        if (raw->sources[i].is_clock && !importer->meanings[i].mapped) {
            importer->meanings[i] = (struct meaning){.quantity = QUANTITY_TIME, .unwanted = true};
        }
    }
    for (int i = 0; i < raw->table.column_count; i++) {
        struct meaning *meaning = &importer->meanings[i];
        if (raw->sources[i].is_clock) {
            heading_copy(meaning->unit, "s");
            meaning->unwanted &= meaning_find(importer, QUANTITY_TIME, "") >= 0;
            buffer_printf(importer->account, "'%s' holds clock times, %s\n",
                          raw->table.columns[i].name,
                          meaning->unwanted ? "and is left out" : "which become seconds");
        }
    }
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
        buffer_add(importer->account,
                   "name the columns by number, as in --map t=1 --map theta=2\n");
    }
}

/* Which track is the bottle, its cap or its base, and which of two rival columns counts. */

/* All the tracks share the frame and the time. */
static bool is_of_a_track(const struct meaning *meaning)
{
    return meaning->quantity > QUANTITY_TIME && meaning->quantity < QUANTITY_OTHER;
}

/* The column at which the track of this number, from 1, first appears; or -1. */
static int nth_track(const struct importer *importer, double number)
{
    const struct meaning *meanings = importer->meanings;
    int seen = 0;
    for (int i = 0; i < importer->raw.table.column_count; i++) {
        bool is_new = is_of_a_track(&meanings[i]);
        for (int j = 0; j < i && is_new; j++) {
            is_new =
                !is_of_a_track(&meanings[j]) || !phrase_same(meanings[j].track, meanings[i].track);
        }
        if (is_new && ++seen == number) {
            return i;
        }
    }
    return -1;
}

/* As in "1 'mass A', 2 'mass B'". */
static const char *list_tracks(const struct importer *importer, char list[LIST_SIZE])
{
    heading_copy(list, "none");
    for (int number = 1, at = 0, i; at < LIST_SIZE && (i = nth_track(importer, number)) >= 0;
         number++) {
        at += snprintf(list + at, (size_t)(LIST_SIZE - at), "%s%d '%s'", at > 0 ? ", " : "", number,
                       importer->meanings[i].track);
    }
    return list;
}

static enum status find_track(const struct importer *importer, const char *typed,
                              char track[HEADING_SIZE], struct error *error)
{
    double number;
    int column = number_parse(typed, &number) ? nth_track(importer, number) : -1;
    for (int i = 0; i < importer->raw.table.column_count; i++) {
        if (*importer->meanings[i].track && phrase_same(importer->meanings[i].track, typed)) {
            column = i;
        }
    }
    if (column >= 0) {
        heading_copy(track, importer->meanings[column].track);
        return STATUS_OK;
    }
    char list[LIST_SIZE];
    return FAIL(error, STATUS_BAD_INPUT, "no track is named '%s'; the file's tracks are: %s", typed,
                list_tracks(importer, list));
}

/* Of the columns that name no track, only the position makes one. */
static bool belongs_to(const struct meaning *meaning, const char *track)
{
    return phrase_same(meaning->track, track) &&
           (*meaning->track || meaning->quantity == QUANTITY_X || meaning->quantity == QUANTITY_Y);
}

/* The cap's track becomes "cap", the base's "base", and the bottle's own loses its name. */
static enum status rename_tracks(struct importer *importer, struct error *error)
{
    const struct import_options *options = importer->options;
    char bottle[HEADING_SIZE] = "", cap[HEADING_SIZE] = "", base[HEADING_SIZE] = "";
    TRY(options->track ? find_track(importer, options->track, bottle, error) : STATUS_OK);
    TRY(options->cap ? find_track(importer, options->cap, cap, error) : STATUS_OK);
    TRY(options->base ? find_track(importer, options->base, base, error) : STATUS_OK);
    if (!options->cap != !options->base || (options->cap && text_same(cap, base))) {
        return FAIL(error, STATUS_BAD_INPUT, "--cap and --base go together, and name two tracks");
    }
    for (int i = 0; i < importer->raw.table.column_count; i++) {
        struct meaning *meaning = &importer->meanings[i];
        bool is_bottle = options->track && belongs_to(meaning, bottle);
        meaning->mapped |= is_bottle;
        if (options->base && belongs_to(meaning, base)) {
            heading_copy(meaning->track, "base");
        } else if (options->cap && belongs_to(meaning, cap)) {
            heading_copy(meaning->track, "cap");
        } else if (is_bottle) {
            heading_copy(meaning->track, "");
        } else if (!options->cap && track_role(meaning->track)) {
            heading_copy(meaning->track, track_role(meaning->track));
        }
    }
    return STATUS_OK;
}

/* Fills the gaps of one column from another, if they never disagree. */
static bool merge_columns(double *kept, const double *other, size_t count)
{
    for (size_t row = 0; row < count; row++) {
        if (kept[row] != other[row] && !isnan(kept[row]) && !isnan(other[row])) {
            return false;
        }
    }
    for (size_t row = 0; row < count; row++) {
        kept[row] = isnan(kept[row]) ? other[row] : kept[row];
    }
    return true;
}

/* The user's choice comes first, and then a plain name: "x" before "Position". */
static int standing(const struct meaning *meaning)
{
    return meaning->mapped ? 2 : !meaning->inferred;
}

static enum status settle_rivals(struct importer *importer, int first, int second,
                                 struct error *error)
{
    const struct raw_table *raw = &importer->raw;
    const struct table_column *columns = raw->table.columns;
    struct meaning *a = &importer->meanings[first];
    struct meaning *b = &importer->meanings[second];
    if (standing(a) != standing(b)) {
        (standing(a) > standing(b) ? b : a)->quantity = QUANTITY_OTHER;
        return STATUS_OK;
    }
    if (text_same(a->unit, b->unit) && a->negated == b->negated &&
        merge_columns(columns[first].values, columns[second].values, raw->table.row_count)) {
        b->unwanted = true;
        buffer_printf(importer->account, "left out column %d: it repeats column %d\n",
                      raw->sources[second].number, raw->sources[first].number);
        return STATUS_OK;
    }
    const char *name = quantity_column(a->quantity);
    return FAIL(error, STATUS_BAD_INPUT,
                "column %d ('%s') and column %d ('%s') could both be %s: choose with --map %s=%d "
                "or --map %s=%d",
                raw->sources[first].number, columns[first].name, raw->sources[second].number,
                columns[second].name, name, name, raw->sources[first].number, name,
                raw->sources[second].number);
}

static bool are_rivals(const struct meaning *a, const struct meaning *b)
{
    return a->quantity == b->quantity && a->quantity != QUANTITY_OTHER && !a->unwanted &&
           !b->unwanted && phrase_same(a->track, b->track);
}

/* A guess such as "Angle 2" may be any angle, so it gives way to the line from base to cap. */
static void prefer_line_to_guess(struct importer *importer)
{
    bool has_line = true;
    for (int i = 0; i < 4; i++) {
        int column =
            meaning_find(importer, i % 2 ? QUANTITY_Y : QUANTITY_X, i < 2 ? "cap" : "base");
        has_line &= column >= 0 &&
                    (importer->options->lengths || !is_pixels(importer->meanings[column].unit));
    }
    for (int i = 0; has_line && i < importer->raw.table.column_count; i++) {
        struct meaning *meaning = &importer->meanings[i];
        if (meaning->quantity == QUANTITY_ANGLE && standing(meaning) == 0) {
            meaning->quantity = QUANTITY_OTHER;
        }
    }
}

static enum status tracks_resolve(struct importer *importer, struct error *error)
{
    TRY(rename_tracks(importer, error));
    prefer_line_to_guess(importer);
    int count = importer->raw.table.column_count;
    const struct meaning *meanings = importer->meanings;

    /* First a chosen column displaces its rivals; then any that are left must agree. */
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < count; i++) {
            for (int j = i + 1; j < count; j++) {
                if ((pass > 0 || standing(&meanings[i]) != standing(&meanings[j])) &&
                    are_rivals(&meanings[i], &meanings[j])) {
                    TRY(settle_rivals(importer, i, j, error));
                }
            }
        }
    }
    if (nth_track(importer, 2) >= 0 && !importer->options->track &&
        meaning_find(importer, QUANTITY_X, "base") < 0) {
        char list[LIST_SIZE];
        buffer_printf(importer->notes,
                      "there are several tracks: %s; --track names the bottle's, or --cap and "
                      "--base the two that give its angle\n",
                      list_tracks(importer, list));
    }
    return STATUS_OK;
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
    struct heading *headings = calloc((size_t)count, sizeof *headings);
    enum status status = importer->meanings && headings ? read_headings(importer, headings, error)
                                                        : FAIL_MEMORY(error);
    free(headings);
    TRY(status);
    likelihoods_apply(importer);
    for (int i = 0; i < importer->options->map_count; i++) {
        status = apply_map(importer, importer->options->maps[i], error);
        TRY(EXPLAINED(status, error, "--map %s: ", importer->options->maps[i]));
    }
    choose_clock(importer);
    if (!raw->has_names) {
        explain_missing_header(importer);
    }
    return tracks_resolve(importer, error);
}
