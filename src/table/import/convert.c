/* Into SI units, real time and our sense of rotation; then works out the time and the angle, and
 * gives the columns their names and order. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/maths.h"
#include "table/import/meaning.h"
#include "text/units.h"
#include "text/words.h"

/* What a number with no unit is taken to mean. */
struct assumptions {
    const char *angles; /* "deg", "rad", or NULL if nothing settles it */
    struct unit length;
    bool told_length;
};

static bool is_angular(enum measured_quantity quantity)
{
    return quantity == QUANTITY_ANGLE || quantity == QUANTITY_SPIN;
}

static bool is_rate(enum measured_quantity quantity)
{
    return quantity == QUANTITY_VX || quantity == QUANTITY_VY || quantity == QUANTITY_SPIN;
}

static enum status assume_length(const char *text, struct unit *length, struct error *error)
{
    const struct unit metre = {{1}, 1, 1};
    if (text && unit_parse(text, length) && unit_same_kind(length, &metre)) {
        return STATUS_OK;
    }
    *length = metre;
    if (text && (quantity_parse(text, "m", &length->multiplier, error) != STATUS_OK ||
                 length->multiplier <= 0)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--lengths takes a unit such as cm, or the size of a pixel such as 0.4mm; not "
                    "'%s'",
                    text);
    }
    return STATUS_OK;
}

/* A spin with no unit follows the angle beside it. */
static const char *assume_angles(const struct importer *importer)
{
    const struct table *table = &importer->raw.table;
    const char *unit = importer->options->angles;
    for (int i = 0; i < table->column_count && !unit; i++) {
        const struct meaning *meaning = &importer->meanings[i];
        const char *reason;
        if (meaning->quantity != QUANTITY_ANGLE || *meaning->unit) {
            continue;
        }
        unit = angles_evident_unit(table->columns[i].values, table->row_count, &reason);
        if (unit) {
            buffer_printf(importer->notes,
                          "'%s' has no unit; taken to be in %s because %s (--angles overrules)\n",
                          table->columns[i].name, unit, reason);
        }
    }
    return unit;
}

static enum status assume_unit(struct importer *importer, int column, struct assumptions *assumed,
                               struct unit *unit, struct error *error)
{
    struct meaning *meaning = &importer->meanings[column];
    const char *name = importer->raw.table.columns[column].name;
    if (is_angular(meaning->quantity)) {
        if (!assumed->angles) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "nothing says whether '%s' is in degrees or radians: add --angles deg or "
                        "--angles rad",
                        name);
        }
        unit_parse(assumed->angles, unit);
        snprintf(meaning->unit, sizeof meaning->unit, "%s%s", assumed->angles,
                 is_rate(meaning->quantity) ? "/s" : "");
    } else if (meaning->quantity == QUANTITY_TIME) {
        buffer_printf(importer->account, "'%s' has no unit; taken to be in seconds\n", name);
    } else {
        *unit = assumed->length;
        if (!importer->options->lengths && !assumed->told_length) {
            assumed->told_length = true;
            buffer_add(
                meaning->in_pixels ? importer->account : importer->notes,
                meaning->in_pixels
                    ? "lengths stay in pixels; give a pixel's size, as in --lengths 0.4mm\n"
                    : "lengths have no unit; taken to be in metres (--lengths cm overrules)\n");
        }
    }
    return STATUS_OK;
}

static enum status find_unit(struct importer *importer, int column, struct assumptions *assumed,
                             struct unit *unit, struct error *error)
{
    struct meaning *meaning = &importer->meanings[column];
    const char *name = importer->raw.table.columns[column].name;
    bool in_pixels = is_pixels(meaning->unit);
    *unit = (struct unit){.multiplier = 1, .divisor = 1};
    if (!*meaning->unit || (in_pixels && importer->options->lengths)) {
        if (in_pixels && meaning->quantity == QUANTITY_Y && !meaning->negated) {
            buffer_printf(
                importer->notes,
                "'%s' is taken to run up the picture; if it runs down, add --map '-y%s%s=%d'\n",
                name, *meaning->track ? " " : "", meaning->track,
                importer->raw.sources[column].number);
        }
        return assume_unit(importer, column, assumed, unit, error);
    }
    if (quantity_has_unit(meaning->quantity, meaning->unit)) {
        unit_parse(meaning->unit, unit);
        return STATUS_OK;
    }
    const char *remedy = in_pixels ? "; give a pixel's size, as in --lengths 0.4mm" : "";
    if (meaning->mapped) {
        return FAIL(error, STATUS_BAD_INPUT, "'%s' is in %s, so it cannot be %s%s", name,
                    meaning->unit, quantity_column(meaning->quantity), remedy);
    }
    buffer_printf(importer->notes, "'%s' is left as it is: %s is no unit of %s%s\n", name,
                  meaning->unit, quantity_column(meaning->quantity), remedy);
    meaning->quantity = QUANTITY_OTHER;
    return STATUS_OK;
}

static enum status convert_column(struct importer *importer, int column, struct unit unit,
                                  struct error *error)
{
    const struct import_options *options = importer->options;
    const struct table *table = &importer->raw.table;
    enum measured_quantity quantity = importer->meanings[column].quantity;
    double slow = options->slow > 0 ? options->slow : 1;
    unit.divisor *= quantity == QUANTITY_TIME ? slow : 1;
    unit.multiplier *= is_rate(quantity) ? slow : 1;
    unit.multiplier *= importer->meanings[column].negated ? -1 : 1;
    double zero = quantity == QUANTITY_ANGLE ? options->upright : 0;
    bool mirrored = options->mirror &&
                    (quantity == QUANTITY_X || quantity == QUANTITY_VX || is_angular(quantity));

    double *values = table->columns[column].values;
    for (size_t row = 0; row < table->row_count; row++) {
        values[row] = (unit_to_si(&unit, values[row]) - zero) * (mirrored ? -1 : 1);
        if (isinf(values[row])) {
            return FAIL(error, STATUS_BAD_INPUT, "row %zu of '%s' is too large to convert", row + 1,
                        table->columns[column].name);
        }
    }
    return STATUS_OK;
}

static void note_unconverted(const struct importer *importer)
{
    const struct import_options *options = importer->options;
    bool changes = options->slow > 0 || options->lengths || options->mirror;
    int others = 0;
    for (int i = 0; changes && i < importer->raw.table.column_count; i++) {
        if (importer->meanings[i].quantity == QUANTITY_OTHER) {
            buffer_printf(importer->account, "%s'%s'",
                          others++ > 0 ? ", " : "of unknown meaning, and so not converted: ",
                          importer->raw.table.columns[i].name);
        }
    }
    buffer_add(importer->account, others > 0 ? "\n" : "");
}

static enum status convert_units(struct importer *importer, struct error *error)
{
    struct assumptions assumed = {.angles = assume_angles(importer)};
    TRY(assume_length(importer->options->lengths, &assumed.length, error));
    for (int i = 0; i < importer->raw.table.column_count; i++) {
        const struct meaning *meaning = &importer->meanings[i];
        if (meaning->quantity == QUANTITY_OTHER || meaning->quantity == QUANTITY_FRAME ||
            meaning->unwanted) {
            continue;
        }
        struct unit unit;
        TRY(find_unit(importer, i, &assumed, &unit, error));
        if (meaning->quantity != QUANTITY_OTHER) {
            TRY(convert_column(importer, i, unit, error));
        }
    }
    note_unconverted(importer);
    return STATUS_OK;
}

static double *values_of(const struct importer *importer, enum measured_quantity quantity,
                         const char *track)
{
    int index = meaning_find(importer, quantity, track);
    return index < 0 ? NULL : importer->raw.table.columns[index].values;
}

/* A new column, which takes the place of any that had its meaning. NULL if memory ran out. */
static double *derive(struct importer *importer, enum measured_quantity quantity,
                      const char *source)
{
    int rival = meaning_find(importer, quantity, "");
    if (rival >= 0) {
        importer->meanings[rival].unwanted = true;
        buffer_printf(importer->account, "left out '%s', for the %s\n",
                      importer->raw.table.columns[rival].name, source);
    }
    importer->meanings[importer->raw.table.column_count] = (struct meaning){.quantity = quantity};
    return table_add(&importer->raw.table, source);
}

/* Velocities and spins were found on the file's own clock, so they change with it. */
static enum status time_from_frames(struct importer *importer, struct error *error)
{
    const struct table *table = &importer->raw.table;
    const double *frames = values_of(importer, QUANTITY_FRAME, "");
    const double *old_times = values_of(importer, QUANTITY_TIME, "");
    double *times = derive(importer, QUANTITY_TIME, frames ? "frames at --fps" : "rows at --fps");
    TRY(times ? STATUS_OK : FAIL_MEMORY(error));
    for (size_t row = 0; row < table->row_count; row++) {
        times[row] = (frames ? frames[row] : (double)row) / importer->options->fps;
    }
    double slowing = values_spread(old_times ? old_times : times, table->row_count) /
                     values_spread(times, table->row_count);
    for (int i = 0; i < table->column_count && slowing > 0 && isfinite(slowing); i++) {
        for (size_t row = 0; is_rate(importer->meanings[i].quantity) && row < table->row_count;
             row++) {
            table->columns[i].values[row] *= slowing;
        }
    }
    return STATUS_OK;
}

static enum status angle_from_points(struct importer *importer, struct error *error)
{
    const double *cap_x = values_of(importer, QUANTITY_X, "cap");
    const double *cap_y = values_of(importer, QUANTITY_Y, "cap");
    const double *base_x = values_of(importer, QUANTITY_X, "base");
    const double *base_y = values_of(importer, QUANTITY_Y, "base");
    bool asked = importer->options->cap != NULL;
    if (!cap_x || !cap_y || !base_x || !base_y) {
        return asked ? FAIL(error, STATUS_BAD_INPUT, "the cap and the base each need an x and a y")
                     : STATUS_OK;
    }
    if (!asked && values_of(importer, QUANTITY_ANGLE, "")) {
        return STATUS_OK;
    }
    double *angles = derive(importer, QUANTITY_ANGLE, "line from base to cap");
    TRY(angles ? STATUS_OK : FAIL_MEMORY(error));
    for (size_t row = 0; row < importer->raw.table.row_count; row++) {
        double left = base_x[row] - cap_x[row];
        double up = cap_y[row] - base_y[row];
        if (isfinite(left) && isfinite(up) && (left != 0 || up != 0)) {
            angles[row] = portable_atan2(left, up);
        }
    }
    return STATUS_OK;
}

static void unwrap(struct importer *importer, int column)
{
    const struct table *table = &importer->raw.table;
    const char *name = table->columns[column].name;
    struct unwrapping done = angles_unwrap(
        table->columns[column].values, values_of(importer, QUANTITY_TIME, ""), table->row_count);
    if (done.jumps > 0) {
        buffer_printf(importer->account, "unwrapped '%s' at %zu jump%s of a whole turn\n", name,
                      done.jumps, done.jumps == 1 ? "" : "s");
    }
    if (done.largest_step > 120 * DEGREE) {
        buffer_printf(importer->notes,
                      "'%s' moves %d degrees between two rows: check that no turn is lost\n", name,
                      (int)(done.largest_step / DEGREE));
    }
}

/* What Tracker calls the angle of a point mass is that of its position. */
static void check_angle(struct importer *importer)
{
    const double *x = values_of(importer, QUANTITY_X, "");
    const double *y = values_of(importer, QUANTITY_Y, "");
    const double *angles = values_of(importer, QUANTITY_ANGLE, "");
    size_t rows = importer->raw.table.row_count;
    size_t agreeing = 0;
    for (size_t row = 0; x && y && angles && row < rows; row++) {
        agreeing += fabs(remainder(angles[row] - atan2(y[row], x[row]), 2 * PI)) < 0.1 * DEGREE;
    }
    if (2 * agreeing > rows && values_spread(angles, rows) > 0) {
        buffer_add(importer->notes,
                   "warning: the angle is that of (x, y) from the origin: track the cap and the "
                   "base instead, or if the origin rides on the base, add --upright 90deg\n");
    }
}

/* A lost frame makes a step a whole multiple of its neighbour; a bad clock does not. */
static void check_steps(struct importer *importer, const double *times, size_t rows)
{
    size_t uneven = 0;
    for (size_t row = 2; row < rows; row++) {
        double step = times[row] - times[row - 1], before = times[row - 1] - times[row - 2];
        double ratio = step > before ? step / before : before / step;
        uneven += step == 0 || fabs(ratio - round(ratio)) > 0.15;
    }
    double rate = (double)(rows - 1) / values_spread(times, rows);
    if (uneven > 2 && 10 * uneven > rows && isfinite(rate)) {
        char number[NUMBER_SIZE];
        buffer_printf(importer->notes,
                      "the time steps are uneven, at %s rows a second on average: if the rows are "
                      "a video's frames, give the rate of filming with --fps\n",
                      number_format_rounded(number, rate, 3));
    }
}

/* A spreadsheet may have sorted the rows by another column. If a time comes twice, they are rather
 * several runs. */
static enum status order_rows(struct importer *importer, int column, struct error *error)
{
    struct table *table = &importer->raw.table;
    const double *times = table->columns[column].values;
    size_t back = 1, twin = 0, rows = table->row_count;
    while (back < rows && !(times[back] < times[back - 1])) {
        back++;
    }
    while (back < rows && twin < back && times[twin] != times[back]) {
        twin++;
    }
    if (back < rows) {
        buffer_printf(importer->notes, "the time goes back at row %zu of the numbers%s\n", back + 1,
                      twin < back ? "" : ", so the rows are put in order");
        TRY(twin < back ? STATUS_OK : table_sort(table, column, error));
    }
    check_steps(importer, times, rows);
    return STATUS_OK;
}

static void compose_name(const struct meaning *meaning, const char *old_name, struct buffer *name)
{
    bool known = meaning->quantity != QUANTITY_OTHER;
    if (*meaning->new_name) {
        buffer_add(name, meaning->new_name);
        return;
    }
    if (*meaning->track && (known || !strstr(old_name, meaning->track))) {
        for (const char *c = meaning->track; *c; c++) {
            bool plain = is_letter(*c) || is_digit(*c) || (unsigned char)*c >= 0x80;
            buffer_add_char(name, (char)(plain ? to_lower(*c) : '_'));
        }
        buffer_add_char(name, '_');
    }
    if (known && meaning->in_pixels) {
        buffer_add(name, meaning->quantity == QUANTITY_X ? "x_px" : "y_px");
        return;
    }
    buffer_add(name, known ? quantity_column(meaning->quantity) : old_name);
    if (!known && *meaning->unit && !*heading_parse(old_name).unit) {
        buffer_printf(name, " (%s)", meaning->unit);
    }
}

/* The bottle's own columns come first, in a recording's order. */
static int rank(const struct meaning *meaning)
{
    if (meaning->unwanted) {
        return QUANTITY_OTHER + 2;
    }
    bool is_chosen = meaning->quantity != QUANTITY_OTHER || meaning->mapped;
    return !is_chosen ? QUANTITY_OTHER + 1
                      : (*meaning->track ? QUANTITY_OTHER : (int)meaning->quantity);
}

static void sort_columns(struct importer *importer)
{
    struct table *table = &importer->raw.table;
    struct meaning *meanings = importer->meanings;
    for (int i = 1; i < table->column_count; i++) {
        struct meaning moved = meanings[i];
        int place = i;
        for (; place > 0 && rank(&moved) < rank(&meanings[place - 1]); place--) {
            meanings[place] = meanings[place - 1];
        }
        meanings[place] = moved;
        table_move(table, i, place);
    }
    while (meanings[table->column_count - 1].unwanted) {
        table_remove(table, table->column_count - 1);
    }
}

static enum status name_columns(struct importer *importer, struct error *error)
{
    struct table *table = &importer->raw.table;
    struct buffer name = {0};
    enum status status = STATUS_OK;
    int changes = 0;
    for (int i = 0; i < table->column_count && status == STATUS_OK; i++) {
        const struct meaning *meaning = &importer->meanings[i];
        const char *old_name = table->columns[i].name;
        buffer_truncate(&name, 0);
        compose_name(meaning, old_name, &name);
        if (rank(meaning) <= QUANTITY_OTHER && strcmp(buffer_text(&name), old_name) != 0) {
            bool shows_unit = *meaning->unit && !strstr(old_name, meaning->unit);
            buffer_printf(importer->account, "%s%s from '%s'%s%s", changes++ > 0 ? ", " : "",
                          buffer_text(&name), old_name, shows_unit ? " in " : "",
                          shows_unit ? meaning->unit : "");
        }
        status = name.failed ? FAIL_MEMORY(error) : table_rename(table, i, name.bytes, error);
    }
    buffer_add(importer->account, changes > 0 ? "\n" : "");
    buffer_free(&name);
    return status;
}

enum status columns_convert(struct importer *importer, struct error *error)
{
    TRY(convert_units(importer, error));
    TRY(importer->options->fps > 0 ? time_from_frames(importer, error) : STATUS_OK);
    TRY(angle_from_points(importer, error));
    sort_columns(importer);
    if (table_values(&importer->raw.table, "t_s")) {
        importer->notes = importer->account; /* imported before: its doubts were told then */
    }
    int time = meaning_find(importer, QUANTITY_TIME, "");
    TRY(time >= 0 ? order_rows(importer, time, error) : STATUS_OK);
    buffer_add(importer->account, time >= 0 ? ""
                                            : "no column is the time: name one with --map "
                                              "t=COLUMN, or count frames with --fps\n");
    for (int i = 0; i < importer->raw.table.column_count; i++) {
        if (importer->meanings[i].quantity == QUANTITY_ANGLE) {
            unwrap(importer, i);
        }
    }
    check_angle(importer);
    return name_columns(importer, error);
}
