#include "cli/options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scenario/sections.h"
#include "text/words.h"

enum {
    MAX_OPTIONS = 64,      /* of one command */
    FIRST_LONG_CODE = 256, /* getopt_long's code for an option with no letter: past every letter */
};

static enum status refuse_option(const struct command *command, const char *word,
                                 struct error *error)
{
    char name[SUGGESTION_SIZE];
    const char *bare = word + strspn(word, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(bare, "="), bare);
    struct suggestion suggestion = suggestion_for(name);
    for (const struct command_option *option = command->options; option->name; option++) {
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

/* A command's options as getopt_long takes them. */
struct getopt_tables {
    struct option names[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 3];
};

static void fill_tables(const struct command_option *options, struct getopt_tables *tables)
{
    /* '+' stops at each operand, whatever POSIXLY_CORRECT says, and ':' leaves the errors to us. */
    *tables = (struct getopt_tables){.letters = "+:"};
    char *letters = tables->letters + strlen(tables->letters);
    for (int i = 0; i < MAX_OPTIONS && options[i].name; i++) {
        int has_value = options[i].value ? required_argument : no_argument;
        int code = options[i].letter ? options[i].letter : FIRST_LONG_CODE + i;
        tables->names[i] = (struct option){options[i].name, has_value, NULL, code};
        if (options[i].letter) {
            letters += snprintf(letters, 3, "%c%s", options[i].letter, has_value ? ":" : "");
        }
    }
}

/* getopt_long would take "--forc" for --force, which a new option could make ambiguous, and
 * "-output" for "-o utput". Both are slips. */
static bool is_slip(const char *word, const char *name)
{
    if (word[1] == '-') {
        return strcspn(word + 2, "=") != strlen(name);
    }
    return strlen(name) > 1 && strcmp(word + 1, name) == 0;
}

/* Reads the option at words[optind]. */
static enum status parse_option(struct arguments *arguments, const struct getopt_tables *tables,
                                int count, char *const *words, struct error *error)
{
    const char *word = words[optind];
    int code = getopt_long(count, words, tables->letters, tables->names, NULL);
    bool refused = code == '?' || code == ':';
    int index = 0;
    while (tables->names[index].name && tables->names[index].val != (refused ? optopt : code)) {
        index++;
    }
    const struct command_option *option = &arguments->command->options[index];
    if (!option->name || is_slip(word, option->name)) {
        return refuse_option(arguments->command, word, error);
    }
    bool is_short = word[1] != '-';
    bool is_attached = is_short ? word[2] != '\0' : strchr(word, '=') != NULL;
    if (!option->value && is_attached) {
        return FAIL(error, STATUS_BAD_INPUT, "--%s takes no value", option->name);
    }
    const char *value = option->value && !refused ? optarg + (is_short && word[2] == '=') : "";
    if (option->value && (!*value || (!is_attached && strncmp(value, "--", 2) == 0))) {
        return FAIL(error, STATUS_BAD_INPUT, "--%s needs a value: --%s %s", option->name,
                    option->name, option->value);
    }
    arguments->options[arguments->option_count++] = (struct given_option){option, value};
    return STATUS_OK;
}

static enum status check_operands(const struct arguments *arguments, struct error *error)
{
    const struct command *command = arguments->command;
    const char *usage = command->operands;
    int most = (*usage != '\0') + (strchr(usage, ' ') != NULL), least = most - (*usage == '[');
    if (arguments->operand_count < least) {
        return FAIL(error, STATUS_BAD_INPUT, "'%s' needs %s, as in: %s", command->name,
                    command->operands, command->example);
    }
    if (arguments->operand_count > most && !strstr(usage, "...")) {
        const char *extra = arguments->operands[most];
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
    struct getopt_tables tables;
    fill_tables(command->options, &tables);
    optind = 0; /* a call with no words then makes every C library's getopt_long start afresh */
    getopt_long(1, words, tables.letters, tables.names, NULL);

    bool options_ended = false;
    for (optind = 1; optind < count;) {
        const char *word = words[optind];
        if (options_ended || word[0] != '-' || word[1] == '\0') {
            arguments->operands[arguments->operand_count++] = words[optind++];
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
            optind++;
        } else if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            arguments->wants_help = true;
            return STATUS_OK;
        } else {
            TRY(parse_option(arguments, &tables, count, words, error));
        }
    }
    return check_operands(arguments, error);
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
    const char *last = NULL, *text;
    for (int at = 0; (text = option_next(arguments, name, &at));) {
        last = text;
    }
    return last;
}

bool option_given(const struct arguments *arguments, const char *name)
{
    return option_text(arguments, name) != NULL;
}

enum status options_refuse(const struct arguments *arguments, const char *const *options,
                           const char *reason, struct error *error)
{
    for (; *options; options++) {
        if (option_given(arguments, *options)) {
            return FAIL(error, STATUS_BAD_INPUT, "--%s %s", *options, reason);
        }
    }
    return STATUS_OK;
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
    TRY(EXPLAINED(status, error, "--%s: ", key.name));
    memcpy(field, &value, key.size);
    return STATUS_OK;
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
