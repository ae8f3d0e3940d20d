/* generate PAGE   prints a manual with its generated regions made afresh.
 *
 * A region starts at a comment line that holds "make docs: " and a name from REGIONS, or
 * "options COMMAND". It ends at one that holds "make docs: end". */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "page.h"
#include "scenario/columns.h"
#include "scenario/sections.h"
#include "text/file.h"
#include "text/words.h"
#include "tui/keys/bindings.h"

static const char *page_path;

static _Noreturn void stop(const char *fault, const char *name)
{
    fprintf(stderr, "%s: %s%s\n", page_path, fault, name);
    exit(EXIT_FAILURE);
}

static void require(enum status status, const struct error *error)
{
    if (status != STATUS_OK) {
        stop(error->message, "");
    }
}

static const char *help_of(const char *name, const char *help)
{
    if (!help || !help[0]) {
        stop("the table has no help for ", name);
    }
    return help;
}

static void print_parameter(const struct key *key)
{
    struct buffer note = {0}, meaning = {0};
    key_describe_range(key, &note);
    buffer_printf(&note, "%s%s%s", key->initial[0] ? "; default " : "", key->initial,
                  key->live ? "; live" : "");
    buffer_add(&meaning, help_of(key->name, key->help));
    if (key->more) {
        buffer_printf(&meaning, ". %s", key->more);
    }
    print_entry(key->name, buffer_text(&note), buffer_text(&meaning));
    buffer_free(&note);
    buffer_free(&meaning);
}

static void print_parameters(void)
{
    for (const struct section *section = SECTIONS; section->name; section++) {
        const char *name = section->name;
        char title[2 * PARAMETER_NAME_SIZE];
        if (section->kind == PART_BOTTLE) {
            snprintf(title, sizeof title, "[%s], [%s.name]", name, name);
        } else {
            snprintf(title, sizeof title, "[%s%s]", name,
                     section->kind == PART_SCENARIO ? "" : ".name");
        }
        print_list_start(title, section->help);
        for (const struct key *key = section->keys; key->name; key++) {
            print_parameter(key);
        }
    }
}

static bool list_holds(const struct column_list *list, int column)
{
    for (int i = 0; i < list->count; i++) {
        if (list->at[i] == column) {
            return true;
        }
    }
    return false;
}

/* Neighbours with the same help share an entry. */
static void print_column_list(const struct world *world, const struct column_list *list)
{
    struct buffer names = {0};
    for (int i = 0; i < list->count; i++) {
        char name[COLUMN_NAME_SIZE];
        column_name(world, list->at[i], name);
        const char *help = help_of(name, column_help(list->at[i]));
        buffer_printf(&names, "%s%s", names.length > 0 ? " " : "", name);
        const char *next = i + 1 < list->count ? column_help(list->at[i + 1]) : NULL;
        if (!next || strcmp(next, help) != 0) {
            print_entry(buffer_text(&names), column_owner(list->at[i]), help);
            buffer_truncate(&names, 0);
        }
    }
    buffer_free(&names);
}

/* A bottle with a chain has every column. */
static void print_columns(void)
{
    struct scenario scenario;
    struct world *world = NULL;
    struct column_list standard, classic, all;
    struct error error;
    require(scenario_parse(&scenario, "water.model = chain", "chain", &error), &error);
    require(world_create(&scenario.world, (struct world_options){0}, &world, &error), &error);
    require(column_list_create(&standard, &world->spec, COLUMNS_STANDARD, &error), &error);
    require(column_list_create(&classic, &world->spec, COLUMNS_CLASSIC, &error), &error);
    require(column_list_create(&all, &world->spec, COLUMNS_ALL, &error), &error);

    struct column_list rest = {.at = all.at};
    for (int i = standard.count; i < all.count; i++) {
        char name[COLUMN_NAME_SIZE];
        bool repeats_a_total = text_starts_with(column_name(world, all.at[i], name), "bottle_");
        if (!repeats_a_total && !list_holds(&classic, all.at[i])) {
            rest.at[rest.count++] = all.at[i];
        }
    }

    print_list_start("Standard columns", NULL);
    print_column_list(world, &standard);
    print_list_start("All columns",
                     "The standard columns come first. Then come these, and each total again for "
                     "each body, as in bottle_energy_j.");
    print_column_list(world, &rest);
    print_list_start("Classic columns", "These alone, for a bottle that holds a chain.");
    print_column_list(world, &classic);

    column_list_free(&standard);
    column_list_free(&classic);
    column_list_free(&all);
    world_destroy(world);
    scenario_free(&scenario);
}

static void print_keys(void)
{
    for (const struct binding *binding = BINDINGS; binding < BINDINGS + BINDING_COUNT; binding++) {
        char keys[KEY_LIST_SIZE];
        if (binding->heading) {
            print_list_start(binding->heading, NULL);
        }
        binding_key_list(binding, keys);
        print_entry(keys, NULL, help_of(keys, binding->manual ? binding->manual : binding->help));
    }
}

static bool offers(const struct command *command, const char *name, const char *help)
{
    for (int i = 0; command->options[i].name; i++) {
        if (strcmp(command->options[i].name, name) == 0 &&
            strcmp(command->options[i].help, help) == 0) {
            return true;
        }
    }
    return false;
}

/* The manual has sections of their own for the common options, for those of `import`, and for
 * those of `replay`. */
static bool is_listed_elsewhere(const struct command *command, const char *name, const char *help)
{
    static const struct command_option COMMON[] = {OPTION_SET,      OPTION_OUTPUT,  OPTION_FORCE,
                                                   OPTION_ENCODING, OPTION_THREADS, {0}};
    const struct command common = {.options = COMMON};
    const struct command *const sections[] = {&common, command_find("import"),
                                              command_find("replay")};
    for (int i = 0; i < COUNT_OF(sections) && sections[i] != command; i++) {
        if (offers(sections[i], name, help)) {
            return true;
        }
    }
    return false;
}

static void print_options(const char *command_name)
{
    const struct command *command = command_find(command_name);
    if (!command) {
        stop("there is no command named ", command_name);
    }
    for (const struct command_option *option = command->options; option && option->name; option++) {
        if (is_listed_elsewhere(command, option->name, option->help)) {
            continue;
        }
        struct buffer usage = {0};
        if (option->letter) {
            buffer_printf(&usage, "-%c, ", option->letter);
        }
        buffer_printf(&usage, "--%s%s%s", option->name, option->value ? " " : "",
                      option->value ? option->value : "");
        print_entry(buffer_text(&usage), NULL, help_of(option->name, option->help));
        buffer_free(&usage);
    }
}

static const struct {
    const char *name;
    void (*print)(void);
} REGIONS[] = {
    {"parameters", print_parameters},
    {"columns", print_columns},
    {"keys", print_keys},
};

static void print_region(const char *name)
{
    if (text_starts_with(name, "options ")) {
        print_options(name + strlen("options "));
        return;
    }
    for (int i = 0; i < COUNT_OF(REGIONS); i++) {
        if (strcmp(name, REGIONS[i].name) == 0) {
            REGIONS[i].print();
            return;
        }
    }
    stop("there is no region named ", name);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: generate PAGE\n", stderr);
        return 2;
    }
    page_path = argv[1];
    const char *marker = ".\\\" make docs: %39[a-z ]";
    struct buffer page = {0};
    struct error error;
    require(file_read(page_path, MEBIBYTE, "a page", &page, &error), &error);

    bool in_region = false;
    for (const char *line = buffer_text(&page); *line;) {
        int length = (int)strcspn(line, "\n");
        char name[40];
        bool is_marker = sscanf(line, marker, name) == 1;
        if (is_marker && in_region != (strcmp(name, "end") == 0)) {
            stop("this marker is out of place: ", name);
        }
        if (is_marker || !in_region) {
            printf("%.*s\n", length, line);
        }
        if (is_marker && !in_region) {
            print_region(name);
        }
        in_region = in_region != is_marker;
        line += length + (line[length] == '\n');
    }
    if (in_region) {
        stop("the last region has no end", "");
    }
    buffer_free(&page);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
