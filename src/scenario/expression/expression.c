#include "scenario/expression/expression.h"

#include <stdlib.h>

void expression_free(struct expression *expression)
{
    free(expression->terms);
    *expression = (struct expression){0};
}

static double call(struct term *term, const struct term *terms, double time)
{
    double argument[MAX_ARGUMENTS];
    for (int i = 0; i < MAX_ARGUMENTS; i++) {
        argument[i] = term->arguments[i] < 0 ? UNKNOWN : terms[term->arguments[i]].value;
    }
    return function_apply(term->function, argument, &term->meter, time);
}

void expression_restart(struct expression *expression, const struct compare_source *source)
{
    expression->start_time = UNKNOWN;
    for (int i = 0; i < expression->count; i++) {
        struct term *term = &expression->terms[i];
        if (term->kind == TERM_PARAMETER) {
            source->parameter(source->context, term->parameter, &term->value);
        } else if (term->kind == TERM_CALL && !term->function->measure) {
            /* So that a paused scene shows at once what a new parameter does to the theory. */
            term->value = call(term, expression->terms, UNKNOWN);
        } else if (term->kind == TERM_CALL && !term->function->lasting) {
            meter_clear(&term->meter);
            term->value = UNKNOWN;
        }
    }
}

void expression_observe(struct expression *expression, const struct compare_source *source)
{
    double time = source->world->clock.time;
    if (isnan(expression->start_time)) {
        expression->start_time = time;
    }
    for (int i = 0; i < expression->count; i++) {
        struct term *term = &expression->terms[i];
        if (term->kind == TERM_COLUMN) {
            term->value = source->column(source->context, term->column);
        } else if (term->kind == TERM_ELAPSED) {
            term->value = time - expression->start_time;
        } else if (term->kind == TERM_CALL) {
            term->value = call(term, expression->terms, time);
        }
    }
}

double expression_value(const struct expression *expression)
{
    return expression->count > 0 ? expression->terms[expression->result].value : UNKNOWN;
}

void expression_archive(struct expression *expression, struct archive *archive)
{
    ARCHIVE(archive, expression->start_time);
    for (int i = 0; i < expression->count; i++) {
        struct term *term = &expression->terms[i];
        ARCHIVE(archive, term->value);
        if (term->kind == TERM_CALL && term->function->measure) {
            ARCHIVE(archive, term->meter);
        }
    }
}
