/* Works out the time and the angle, and gives the columns their names and order. */
#include <string.h>

#include "base/maths.h"
#include "table/import/meaning.h"
#include "text/words.h"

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

static enum status time_from_frames(struct importer *importer, struct error *error)
{
    const double *frames = values_of(importer, QUANTITY_FRAME, "");
    if (values_of(importer, QUANTITY_SPIN, "") || values_of(importer, QUANTITY_VX, "") ||
        values_of(importer, QUANTITY_VY, "")) {
        buffer_add(importer->notes, "--fps leaves velocities and spins on the file's own clock; "
                                    "--slow would scale them too\n");
    }
    double *times = derive(importer, QUANTITY_TIME, frames ? "frames at --fps" : "rows at --fps");
    if (!times) {
        return FAIL_MEMORY(error);
    }
    for (size_t row = 0; row < importer->raw.table.row_count; row++) {
        times[row] = (frames ? frames[row] : (double)row) / importer->options->fps;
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
    if (!angles) {
        return FAIL_MEMORY(error);
    }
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

/* A lost frame makes a step a whole number of times as long as its neighbour; a bad clock does not.
 */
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

static void check_times(struct importer *importer)
{
    const double *times = values_of(importer, QUANTITY_TIME, "");
    if (!times) {
        buffer_add(importer->account, "no column is the time: name one with --map t=COLUMN, or "
                                      "count frames with --fps\n");
        return;
    }
    for (size_t row = 1; row < importer->raw.table.row_count; row++) {
        if (times[row] < times[row - 1]) {
            buffer_printf(importer->notes, "the time goes back at row %zu of the numbers\n",
                          row + 1);
            return;
        }
    }
    check_steps(importer, times, importer->raw.table.row_count);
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

static bool is_chosen(const struct meaning *meaning)
{
    return meaning->quantity != QUANTITY_OTHER || meaning->mapped;
}

/* The bottle's own columns come first, in a recording's order. */
static int rank(const struct meaning *meaning)
{
    if (meaning->unwanted) {
        return QUANTITY_OTHER + 2;
    }
    return !is_chosen(meaning) ? QUANTITY_OTHER + 1
                               : (*meaning->track ? QUANTITY_OTHER : (int)meaning->quantity);
}

static void sort_columns(struct importer *importer)
{
    struct table *table = &importer->raw.table;
    struct meaning *meanings = importer->meanings;
    for (int i = 1; i < table->column_count; i++) {
        for (int j = i; j > 0 && rank(&meanings[j]) < rank(&meanings[j - 1]); j--) {
            struct meaning meaning = meanings[j];
            struct table_column column = table->columns[j];
            meanings[j] = meanings[j - 1];
            table->columns[j] = table->columns[j - 1];
            meanings[j - 1] = meaning;
            table->columns[j - 1] = column;
        }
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
        if (is_chosen(meaning) && strcmp(buffer_text(&name), old_name) != 0) {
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

enum status columns_finish(struct importer *importer, struct error *error)
{
    TRY(importer->options->fps > 0 ? time_from_frames(importer, error) : STATUS_OK);
    TRY(angle_from_points(importer, error));
    sort_columns(importer);
    if (table_values(&importer->raw.table, "t_s")) {
        importer->notes = importer->account; /* imported before: its doubts were told then */
    }
    for (int i = 0; i < importer->raw.table.column_count; i++) {
        if (importer->meanings[i].quantity == QUANTITY_ANGLE) {
            unwrap(importer, i);
        }
    }
    check_angle(importer);
    check_times(importer);
    return name_columns(importer, error);
}
