#include "scenario/expression/compare.h"

#include <stdio.h>
#include <stdlib.h>

#include "scenario/expression/expression.h"
#include "text/number.h"

enum comparison_side {
    THEORY,
    MEASURE,
    HOLDS,
    SIDES,
};

enum {
    DIGITS = 6,
};

struct compiled_comparison {
    struct compare_spec spec;
    struct expression side[SIDES];
};

struct comparisons {
    int count;
    struct compiled_comparison rows[];
};

static enum status compile_row(struct compiled_comparison *row, const struct compare_source *source,
                               struct error *error)
{
    const char *const keys[SIDES] = {"theory", "measure", "holds"};
    const char *const texts[SIDES] = {row->spec.theory, row->spec.measure, row->spec.holds};
    for (int side = 0; side < SIDES; side++) {
        enum status status = expression_compile(&row->side[side], texts[side], source, error);
        if (status != STATUS_OK) {
            error_prefix(error, "compare.%s.%s: ", row->spec.name, keys[side]);
            return status;
        }
    }
    return STATUS_OK;
}

enum status comparisons_create(const struct compare_spec *specs, int count,
                               const struct compare_source *source,
                               struct comparisons **comparisons, struct error *error)
{
    struct comparisons *made = calloc(1, sizeof *made + (size_t)count * sizeof made->rows[0]);
    if (!made) {
        return FAIL_MEMORY(error);
    }
    made->count = count;
    for (int i = 0; i < count; i++) {
        made->rows[i].spec = specs[i];
        enum status status = compile_row(&made->rows[i], source, error);
        if (status != STATUS_OK) {
            comparisons_destroy(made);
            return status;
        }
    }
    comparisons_observe(made, source);
    *comparisons = made;
    return STATUS_OK;
}

/* The expressions of all rows, counted through. */
static struct expression *expression_at(struct comparisons *comparisons, int index)
{
    return &comparisons->rows[index / SIDES].side[index % SIDES];
}

void comparisons_destroy(struct comparisons *comparisons)
{
    for (int i = 0; comparisons && i < SIDES * comparisons->count; i++) {
        expression_free(expression_at(comparisons, i));
    }
    free(comparisons);
}

void comparisons_observe(struct comparisons *comparisons, const struct compare_source *source)
{
    for (int i = 0; i < SIDES * comparisons->count; i++) {
        expression_observe(expression_at(comparisons, i), source);
    }
}

void comparisons_disturb(struct comparisons *comparisons, const struct compare_source *source)
{
    for (int i = 0; i < SIDES * comparisons->count; i++) {
        expression_restart(expression_at(comparisons, i), source);
    }
}

void comparisons_archive(struct comparisons *comparisons, struct archive *archive)
{
    for (int i = 0; i < SIDES * comparisons->count; i++) {
        expression_archive(expression_at(comparisons, i), archive);
    }
}

int comparisons_count(const struct comparisons *comparisons)
{
    return comparisons->count;
}

struct comparison comparisons_get(const struct comparisons *comparisons, int index)
{
    const struct compiled_comparison *row = &comparisons->rows[index];
    bool fails = expression_value(&row->side[HOLDS]) == 0;
    const char *reason = row->spec.otherwise[0] ? row->spec.otherwise : "out of its range";
    return (struct comparison){
        .name = row->spec.name,
        .label = row->spec.label[0] ? row->spec.label : row->spec.name,
        .unit = row->spec.unit,
        .theory = fails ? UNKNOWN : expression_value(&row->side[THEORY]),
        .measured = expression_value(&row->side[MEASURE]),
        .no_theory = fails ? reason : NULL,
    };
}

static const char *with_unit(char *text, size_t size, double value, const char *unit)
{
    if (isnan(value)) {
        return "unknown";
    }
    char number[NUMBER_SIZE];
    snprintf(text, size, "%s%s%s", number_format_rounded(number, value, DIGITS), unit[0] ? " " : "",
             unit);
    return text;
}

void comparison_describe(struct comparison comparison, char *line, size_t size)
{
    char theory[NUMBER_SIZE + COMPARE_UNIT_SIZE];
    char measured[NUMBER_SIZE + COMPARE_UNIT_SIZE];
    if (comparison.no_theory) {
        snprintf(line, size, "%s: no theory (%s), measured %s", comparison.label,
                 comparison.no_theory,
                 with_unit(measured, sizeof measured, comparison.measured, comparison.unit));
        return;
    }
    char difference[NUMBER_SIZE] = "";
    double percent = 100 * (comparison.measured / comparison.theory - 1);
    if (fabs(percent) < 1000) { /* beyond that, the theory is as good as zero */
        int hundredths = (int)(100 * fabs(percent) + 0.5);
        snprintf(difference, sizeof difference, " (%c%d.%02d %%)",
                 percent < 0 && hundredths > 0 ? '-' : '+', hundredths / 100, hundredths % 100);
    }
    snprintf(line, size, "%s: theory %s, measured %s%s", comparison.label,
             with_unit(theory, sizeof theory, comparison.theory, comparison.unit),
             with_unit(measured, sizeof measured, comparison.measured, comparison.unit),
             difference);
}
