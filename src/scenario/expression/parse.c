/* Text to terms, by precedence climbing. Each parse_ function returns the index of the term that
 * holds its value, or FAILED with the reason in the parser's error. */
#include <stdlib.h>
#include <string.h>

#include "scenario/expression/expression.h"
#include "text/number.h"
#include "text/words.h"

enum {
    FAILED = -1,
    MAX_DEFINITIONS = 32,
};

#define REFUSE(parser, ...) (error_set((parser)->error, __VA_ARGS__), FAILED)

struct definition {
    char name[EXPRESSION_NAME_SIZE];
    int term;
};

struct parser {
    const char *at;
    struct expression *expression;
    const struct scenario *scenario;
    const struct world *world;
    struct error *error;
    struct definition definitions[MAX_DEFINITIONS];
    int definition_count;
};

static int parse_operations(struct parser *parser, int weakest);

static bool is_name_character(char c)
{
    return is_letter(c) || is_digit(c) || c == '_' || c == '.';
}

/* Steps over `symbol` if it comes next. */
static bool take(struct parser *parser, const char *symbol)
{
    parser->at = text_skip_spaces(parser->at);
    size_t length = strlen(symbol);
    if (!text_starts_with(parser->at, symbol) ||
        (is_letter(symbol[0]) && is_name_character(parser->at[length]))) {
        return false;
    }
    parser->at += length;
    return true;
}

static bool take_name(struct parser *parser, char name[EXPRESSION_NAME_SIZE])
{
    parser->at = text_skip_spaces(parser->at);
    if (!is_letter(*parser->at)) {
        return false;
    }
    size_t length = 0;
    while (is_name_character(*parser->at) && length < EXPRESSION_NAME_SIZE - 1) {
        name[length++] = *parser->at++;
    }
    name[length] = '\0';
    return true;
}

static int expected(struct parser *parser, const char *what)
{
    const char *rest = text_skip_spaces(parser->at);
    return *rest ? REFUSE(parser, "expected %s before '%s'", what, rest)
                 : REFUSE(parser, "expected %s at the end", what);
}

/* There is always room: every term takes at least one character of the text. */
static int add_term(struct parser *parser, struct term term)
{
    meter_clear(&term.meter);
    parser->expression->terms[parser->expression->count] = term;
    return parser->expression->count++;
}

static int add_operation(struct parser *parser, const struct function *function, int left,
                         int right)
{
    struct term term = {.kind = TERM_CALL, .function = function, .arguments = {left, right, -1}};
    return add_term(parser, term);
}

static int parse_call(struct parser *parser, char *name)
{
    struct term term = {
        .kind = TERM_CALL, .function = function_find(text_lower(name)), .arguments = {-1, -1, -1}};
    if (!term.function) {
        struct suggestion suggestion = suggestion_for(name);
        for (const struct function *function = FUNCTIONS; function->name; function++) {
            if (is_letter(function->name[0])) {
                suggestion_consider(&suggestion, function->name);
            }
        }
        return REFUSE(parser, "no function is named '%s'%s", name,
                      strcmp(name, "log") == 0 ? "; the natural logarithm is 'ln'"
                                               : suggestion_phrase(&suggestion));
    }
    int count = 0;
    do {
        int argument = parse_operations(parser, 0);
        if (argument == FAILED) {
            return FAILED;
        }
        if (count < MAX_ARGUMENTS) {
            term.arguments[count] = argument;
        }
        count++;
    } while (take(parser, ","));
    if (!take(parser, ")")) {
        return expected(parser, "an operator or ')'");
    }
    int wanted = (int)clamp(count, term.function->fewest, term.function->most);
    if (count != wanted) {
        return REFUSE(parser, "%s takes %d argument%s, not %d", name, wanted,
                      wanted == 1 ? "" : "s", count);
    }
    return add_term(parser, term);
}

static int unknown_name(struct parser *parser, const char *name)
{
    struct suggestion suggestion = suggestion_for(name);
    for (int i = 0; i < parser->definition_count; i++) {
        suggestion_consider(&suggestion, parser->definitions[i].name);
    }
    parameters_suggest(parser->scenario, &suggestion);
    columns_suggest(parser->world, &suggestion);
    return REFUSE(parser, "no %s is named '%s'%s",
                  strchr(name, '.') ? "numeric parameter" : "column or definition", name,
                  suggestion_phrase(&suggestion));
}

/* Letter case matters only in definitions, where g and G are different things. */
static int parse_name(struct parser *parser, const char *name)
{
    for (int i = parser->definition_count - 1; i >= 0; i--) {
        if (strcmp(parser->definitions[i].name, name) == 0) {
            return parser->definitions[i].term;
        }
    }
    struct term term = {.kind = TERM_NUMBER};
    struct error ignored;
    if (text_same(name, "pi") || text_same(name, "deg")) {
        term.value = text_same(name, "pi") ? PI : DEGREE;
    } else if (text_same(name, "elapsed")) {
        term.kind = TERM_ELAPSED;
    } else if (column_find(parser->world, name, &term.column, &ignored) == STATUS_OK) {
        term.kind = TERM_COLUMN;
    } else if (parameter_find(parser->scenario, name, &term.parameter, &ignored) == STATUS_OK &&
               term.parameter.key->type <= PARAMETER_CHOICE) {
        term.kind = TERM_PARAMETER;
        term.value = parameter_number(parser->scenario, term.parameter);
    } else {
        return unknown_name(parser, name);
    }
    return add_term(parser, term);
}

static int parse_value(struct parser *parser)
{
    if (take(parser, "-") || take(parser, "−")) {
        int operand = parse_operations(parser, POWER_BINDING);
        return operand == FAILED ? FAILED : add_operation(parser, function_find("0-"), operand, -1);
    }
    if (take(parser, "(")) {
        int inner = parse_operations(parser, 0);
        return inner == FAILED || take(parser, ")") ? inner
                                                    : expected(parser, "an operator or ')'");
    }
    char name[EXPRESSION_NAME_SIZE];
    if (take_name(parser, name)) {
        return take(parser, "(") ? parse_call(parser, name) : parse_name(parser, name);
    }
    struct term term = {.kind = TERM_NUMBER};
    const char *end = number_scan(parser->at, DECIMAL_POINT, &term.value);
    if (!end) {
        return expected(parser, "a number, a name or '('");
    }
    parser->at = end;
    return add_term(parser, term);
}

/* A value, and every operation after it that binds at least as tightly as `weakest`. */
static int parse_operations(struct parser *parser, int weakest)
{
    int left = parse_value(parser);
    while (left != FAILED) {
        const char *before = parser->at;
        const struct function *sign = FUNCTIONS;
        while (sign->binding && !(sign->alias && take(parser, sign->alias)) &&
               !take(parser, sign->name)) {
            sign++;
        }
        if (!sign->binding || sign->binding < weakest) {
            parser->at = before;
            break;
        }
        int right = parse_operations(parser, sign->binding + (sign->binding != POWER_BINDING));
        left = right == FAILED ? FAILED : add_operation(parser, sign, left, right);
    }
    return left;
}

/* Any number of `NAME = VALUE;`, and then the result. */
static int parse_all(struct parser *parser)
{
    for (;;) {
        const char *start = parser->at;
        struct definition definition;
        if (!take_name(parser, definition.name) || take(parser, "==") || !take(parser, "=")) {
            parser->at = start;
            break;
        }
        if (parser->definition_count == MAX_DEFINITIONS) {
            return REFUSE(parser, "more than %d definitions", MAX_DEFINITIONS);
        }
        definition.term = parse_operations(parser, 0);
        if (definition.term == FAILED) {
            return FAILED;
        }
        if (!take(parser, ";")) {
            return expected(parser, "an operator, or ';' and the result,");
        }
        parser->definitions[parser->definition_count++] = definition;
    }
    int result = parse_operations(parser, 0);
    if (result != FAILED && *text_skip_spaces(parser->at) != '\0') {
        return expected(parser,
                        take(parser, ",") ? "a decimal point, not a comma," : "an operator");
    }
    return result;
}

enum status expression_compile(struct expression *expression, const char *text,
                               const struct scenario *scenario, const struct world *world,
                               struct error *error)
{
    *expression = (struct expression){.start_time = UNKNOWN};
    if (*text_skip_spaces(text) == '\0') {
        return STATUS_OK;
    }
    expression->terms = calloc(strlen(text), sizeof *expression->terms);
    if (!expression->terms) {
        return FAIL_MEMORY(error);
    }
    struct parser parser = {text, expression, scenario, world, .error = error};
    expression->result = parse_all(&parser);
    return expression->result == FAILED ? STATUS_BAD_INPUT : STATUS_OK;
}
