#include "cli/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scenario/parameters/value.h"
#include "text/suggest.h"

static enum status refuse_option(const struct command *command, const char *word,
                                 struct error *error)
{
    char name[SUGGESTION_SIZE];
    const char *bare = word + strspn(word, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(bare, "="), bare);
    struct suggestion suggestion = suggestion_for(name);
    for (const struct option *option = command->options; option && option->name; option++) {
        suggestion_consider(&suggestion, option->name);
    }
    if (suggestion.best[0]) {
        return FAIL(error, STATUS_BAD_INPUT, "there is no option '%.60s'; did you mean '--%s'?",
                    word, suggestion.best);
    }
    if (strchr(name, '.') && strchr(word, '=')) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "there is no option '%.60s'; did you mean '--set %.60s'?", word, bare);
    }
    return FAIL(error, STATUS_BAD_INPUT, "there is no option '%.60s'; see 'bottleflip %s --help'",
                word, command->name);
}

/* `attached` gets the value that is part of the word, or NULL. */
static const struct option *match(const struct command *command, const char *word,
                                  const char **attached)
{
    for (const struct option *option = command->options; option && option->name; option++) {
        size_t length = strlen(option->name);
        if (word[1] != '-' && strcmp(word + 1, option->name) == 0 && length > 1) {
            return NULL; /* "-output" is a slip, and not "-o utput" */
        }
        if (word[1] == option->letter) {
            *attached = word[2] ? word + 2 + (word[2] == '=') : NULL;
            return option;
        }
        if (word[1] == '-' && strncmp(word + 2, option->name, length) == 0) {
            const char *rest = word + 2 + length;
            if (*rest == '\0' || *rest == '=') {
                *attached = *rest ? rest + 1 : NULL;
                return option;
            }
        }
    }
    return NULL;
}

/* Reads the option at words[*at], and moves `at` to the last word that it uses. */
static enum status parse_option(struct arguments *arguments, int count, char *const *words, int *at,
                                struct error *error)
{
    const char *value = NULL;
    const struct option *option = match(arguments->command, words[*at], &value);
    if (!option) {
        return refuse_option(arguments->command, words[*at], error);
    }
    if (!option->value && value) {
        return FAIL(error, STATUS_BAD_INPUT, "--%s takes no value", option->name);
    }
    if (option->value && !value && *at + 1 < count && strncmp(words[*at + 1], "--", 2) != 0) {
        value = words[++*at];
    }
    if (option->value && (!value || !*value)) {
        return FAIL(error, STATUS_BAD_INPUT, "--%s needs a value: --%s %s", option->name,
                    option->name, option->value);
    }
    arguments->options[arguments->option_count++] =
        (struct given_option){option, value ? value : ""};
    return STATUS_OK;
}

static enum status check_operands(const struct arguments *arguments, struct error *error)
{
    const struct command *command = arguments->command;
    if (arguments->operand_count < command->least_operands) {
        return FAIL(error, STATUS_BAD_INPUT, "'%s' needs %s, as in: %s", command->name,
                    command->operands, command->example);
    }
    if (arguments->operand_count > command->most_operands) {
        const char *extra = arguments->operands[command->most_operands];
        return FAIL(error, STATUS_BAD_INPUT, "'%.60s' is one argument too many%s", extra,
                    strchr(extra, '=') ? "; each KEY=VALUE needs its own option, such as --set"
                                       : "");
    }
    return STATUS_OK;
}

enum status arguments_parse(struct arguments *arguments, const struct command *command, int count,
                            char *const *words, struct error *error)
{
    *arguments = (struct arguments){
        .command = command,
        .operands = calloc((size_t)count + 1, sizeof *arguments->operands),
        .options = calloc((size_t)count + 1, sizeof *arguments->options),
    };
    if (!arguments->operands || !arguments->options) {
        return FAIL_MEMORY(error);
    }
    enum status status = STATUS_OK;
    bool options_ended = false;
    for (int at = 0; at < count && status == STATUS_OK; at++) {
        const char *word = words[at];
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            arguments->operands[arguments->operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            arguments->wants_help = true;
            return STATUS_OK;
        } else {
            status = parse_option(arguments, count, words, &at, error);
        }
    }
    return status == STATUS_OK ? check_operands(arguments, error) : status;
}

void arguments_free(struct arguments *arguments)
{
    free((void *)arguments->operands);
    free(arguments->options);
    *arguments = (struct arguments){0};
}

const char *option_next(const struct arguments *arguments, const char *name, int *at)
{
    while (*at < arguments->option_count) {
        const struct given_option *given = &arguments->options[(*at)++];
        if (strcmp(given->option->name, name) == 0) {
            return given->value;
        }
    }
    return NULL;
}

const char *option_text(const struct arguments *arguments, const char *name)
{
    const char *last = NULL;
    const char *text = NULL;
    for (int at = 0; (text = option_next(arguments, name, &at));) {
        last = text;
    }
    return last;
}

bool option_given(const struct arguments *arguments, const char *name)
{
    return option_text(arguments, name) != NULL;
}

/* An option's value is read as a parameter's is: the same units, and the same messages. */
static enum status read_value(const struct arguments *arguments, struct key key, void *field,
                              struct error *error)
{
    const char *text = option_text(arguments, key.name);
    if (!text) {
        return STATUS_OK;
    }
    union value value;
    enum status status = value_parse(&key, text, &value, error);
    if (status == STATUS_OK) {
        memcpy(field, &value, key.size);
    } else {
        error_prefix(error, "--%s: ", key.name);
    }
    return status;
}

enum status option_integer(const struct arguments *arguments, const char *name, int low, int high,
                           int *value, struct error *error)
{
    struct key key = {name, PARAMETER_INTEGER, .size = sizeof *value, "", low, high};
    return read_value(arguments, key, value, error);
}

enum status option_quantity(const struct arguments *arguments, const char *name, const char *unit,
                            double low, double high, double *value, struct error *error)
{
    struct key key = {name, PARAMETER_NUMBER, .size = sizeof *value, unit, low, high};
    return read_value(arguments, key, value, error);
}

enum status option_choice(const struct arguments *arguments, const char *name,
                          const char *const *choices, int *value, struct error *error)
{
    struct key key = {name, PARAMETER_CHOICE, .size = sizeof *value, "", .choices = choices};
    return read_value(arguments, key, value, error);
}
