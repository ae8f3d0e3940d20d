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

struct comparisons {
    int count;
    struct compare_spec specs[MAX_COMPARISONS];
    struct expression expressions[MAX_COMPARISONS * SIDES]; /* side by side for each */
};

static double call(struct term *term, const struct term *terms, double time)
{
    double argument[MAX_ARGUMENTS];
    for (int i = 0; i < MAX_ARGUMENTS; i++) {
        argument[i] = term->arguments[i] < 0 ? UNKNOWN : terms[term->arguments[i]].value;
    }
    return function_apply(term->function, argument, &term->meter, time);
}

static void restart(struct expression *expression, const struct scenario *scenario)
{
    expression->start_time = UNKNOWN;
    for (int i = 0; i < expression->count; i++) {
        struct term *term = &expression->terms[i];
        if (term->kind == TERM_PARAMETER) {
            term->value = parameter_number(scenario, term->parameter);
        } else if (term->kind == TERM_CALL && !term->function->measure) {
            /* So that a paused scene shows at once what a new parameter does to the theory. */
            term->value = call(term, expression->terms, UNKNOWN);
        } else if (term->kind == TERM_CALL && !term->function->lasting) {
            meter_clear(&term->meter);
            term->value = UNKNOWN;
        }
    }
}

static void observe(struct expression *expression, struct reading *reading)
{
    double time = reading->world->clock.time;
    if (isnan(expression->start_time)) {
        expression->start_time = time;
    }
    for (int i = 0; i < expression->count; i++) {
        struct term *term = &expression->terms[i];
        if (term->kind == TERM_COLUMN) {
            term->value = column_read(reading, term->column);
        } else if (term->kind == TERM_ELAPSED) {
            term->value = time - expression->start_time;
        } else if (term->kind == TERM_CALL) {
            term->value = call(term, expression->terms, time);
        }
    }
}

static double expression_value(const struct expression *expression)
{
    return expression->count > 0 ? expression->terms[expression->result].value : UNKNOWN;
}

/* The world's own parameters, and not those that wait for a reset. */
static struct scenario parameters_of(const struct scenario *settings, const struct world *world)
{
    return (struct scenario){.scene = settings->scene, .world = world->spec};
}

enum status comparisons_create(const struct scenario *settings, struct reading reading,
                               struct comparisons **comparisons, struct error *error)
{
    struct comparisons *made = calloc(1, sizeof *made);
    if (!made) {
        return FAIL_MEMORY(error);
    }
    made->count = settings->compare_count;
    struct scenario scenario = parameters_of(settings, reading.world);
    for (int i = 0; i < SIDES * made->count; i++) {
        const struct compare_spec *spec = &settings->compares[i / SIDES];
        const char *const keys[SIDES] = {"theory", "measure", "holds"};
        const char *const texts[SIDES] = {spec->theory, spec->measure, spec->holds};
        made->specs[i / SIDES] = *spec;
        enum status status = expression_compile(&made->expressions[i], texts[i % SIDES], &scenario,
                                                reading.world, error);
        if (status != STATUS_OK) {
            comparisons_destroy(made);
            return EXPLAINED(status, error, "compare.%s.%s: ", spec->name, keys[i % SIDES]);
        }
    }
    comparisons_observe(made, reading);
    *comparisons = made;
    return STATUS_OK;
}

void comparisons_destroy(struct comparisons *comparisons)
{
    for (int i = 0; comparisons && i < SIDES * comparisons->count; i++) {
        free(comparisons->expressions[i].terms);
    }
    free(comparisons);
}

void comparisons_observe(struct comparisons *comparisons, struct reading reading)
{
    for (int i = 0; i < SIDES * comparisons->count; i++) {
        observe(&comparisons->expressions[i], &reading);
    }
}

void comparisons_disturb(struct comparisons *comparisons, const struct scenario *settings,
                         const struct world *world)
{
    struct scenario scenario = parameters_of(settings, world);
    for (int i = 0; i < SIDES * comparisons->count; i++) {
        restart(&comparisons->expressions[i], &scenario);
    }
}

void comparisons_archive(struct comparisons *comparisons, struct archive *archive)
{
    for (int i = 0; i < SIDES * comparisons->count; i++) {
        struct expression *expression = &comparisons->expressions[i];
        ARCHIVE(archive, expression->start_time);
        for (int at = 0; at < expression->count; at++) {
            struct term *term = &expression->terms[at];
            ARCHIVE(archive, term->value);
            if (term->kind == TERM_CALL && term->function->measure) {
                ARCHIVE(archive, term->meter);
            }
        }
    }
}

int comparisons_count(const struct comparisons *comparisons)
{
    return comparisons->count;
}

struct comparison comparisons_get(const struct comparisons *comparisons, int index)
{
    const struct compare_spec *spec = &comparisons->specs[index];
    const struct expression *sides = &comparisons->expressions[(size_t)index * SIDES];
    bool fails = expression_value(&sides[HOLDS]) == 0;
    const char *reason = spec->otherwise[0] ? spec->otherwise : "out of its range";
    return (struct comparison){
        .name = spec->name,
        .label = spec->label[0] ? spec->label : spec->name,
        .unit = spec->unit,
        .theory = fails ? UNKNOWN : expression_value(&sides[THEORY]),
        .measured = expression_value(&sides[MEASURE]),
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

    char difference[NUMBER_SIZE] = "";
    double percent = 100 * (comparison.measured / comparison.theory - 1);
    if (fabs(percent) < 1000) { /* beyond that, the theory is as good as zero */
        int hundredths = (int)(100 * fabs(percent) + 0.5);
        snprintf(difference, sizeof difference, " (%c%d.%02d %%)",
                 percent < 0 && hundredths > 0 ? '-' : '+', hundredths / 100, hundredths % 100);
    }
    snprintf(
        line, size,
        comparison.no_theory ? "%s: no theory (%s), measured %s%s" : "%s: theory %s, measured %s%s",
        comparison.label,
        comparison.no_theory ? comparison.no_theory
                             : with_unit(theory, sizeof theory, comparison.theory, comparison.unit),
        with_unit(measured, sizeof measured, comparison.measured, comparison.unit), difference);
}
