/* Into SI units, real time and our sense of rotation. */
#include <math.h>
#include <stdio.h>
#include <string.h>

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
    *length = (struct unit){{1}, 1, 1};
    struct unit named;
    if (!text) {
        return STATUS_OK;
    }
    if (unit_parse(text, &named) && unit_same_kind(&named, length)) {
        *length = named;
    } else if (quantity_parse(text, "m", &length->multiplier, error) != STATUS_OK ||
               length->multiplier <= 0) {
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
            buffer_add(
                importer->account,
                meaning->in_pixels
                    ? "lengths stay in pixels; give a pixel's size, as in --lengths 0.4mm\n"
                    : "lengths have no unit; taken to be in metres (--lengths cm overrules)\n");
        }
        assumed->told_length = true;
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

enum status units_convert(struct importer *importer, struct error *error)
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
