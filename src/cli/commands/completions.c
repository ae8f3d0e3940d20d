/* Shell completions, written from the tables of commands, scenes and parameters. */
#include <string.h>

#include "cli/commands.h"
#include "scenario/parameters/parameters.h"
#include "scenario/scenario.h"
#include "table/output.h"

/* What may follow an option, or stand as an operand. */
enum filler {
    FILL_NOTHING,
    FILL_FILE,
    FILL_SCENE, /* a built-in one, or a file */
    FILL_KEY,
};

/* Words between spaces. */
struct vocabulary {
    struct buffer commands, scenes;
    struct buffer keys; /* of the default scene, each with its '=' */
};

static enum filler filler_for(const char *placeholder)
{
    if (strstr(placeholder, "SCENE")) {
        return FILL_SCENE;
    }
    if (strstr(placeholder, "KEY=")) {
        return FILL_KEY;
    }
    return strstr(placeholder, "FILE") ? FILL_FILE : FILL_NOTHING;
}

/* Prints text that will stand between single quotes, less each character in `unwanted`. */
static void print_help(const char *help, const char *unwanted)
{
    for (; *help; help++) {
        if (*help == '\'') {
            printf("'\\''");
        } else if (!strchr(unwanted, *help)) {
            putchar(*help);
        }
    }
}

static void print_bash_case(const struct command *command)
{
    static const char *const KINDS[] = {"nothing", "file", "scene", "key"};
    printf("    %s)\n        kind=%s options='--help", command->name,
           KINDS[filler_for(command->operands)]);
    for (const struct command_option *option = command->options; option->name; option++) {
        printf(" --%s", option->name);
    }
    printf("'\n        case $previous in\n");
    for (const struct command_option *option = command->options; option->name; option++) {
        if (option->value) {
            char letter[] = {'|', '-', option->letter, '\0'};
            printf("        --%s%s) kind=%s ;;\n", option->name, option->letter ? letter : "",
                   KINDS[filler_for(option->value)]);
        }
    }
    printf("        esac ;;\n");
}

static void print_bash(const struct vocabulary *words)
{
    printf("_bottleflip() {\n"
           "    local word=$2 previous=$3 command=play kind options words=\n"
           "    local commands='%s'\n"
           "    if ((COMP_CWORD == 1)); then\n"
           "        words=$commands\n"
           "    elif [[ \" $commands \" == *\" ${COMP_WORDS[1]} \"* ]]; then\n"
           "        command=${COMP_WORDS[1]}\n"
           "    fi\n"
           "    case $command in\n",
           buffer_text(&words->commands));
    for (int i = 0; COMMANDS[i]; i++) {
        print_bash_case(COMMANDS[i]);
    }
    printf("    esac\n"
           "    [[ $previous == = || ${COMP_WORDS[COMP_CWORD]} == = ]] && kind=nothing\n"
           "    [[ $word == -* ]] && kind=option\n"
           "    case $kind in\n"
           "    option) words=$options ;;\n"
           "    scene) words+=' %s' ;;\n"
           "    key) words='%s'\n"
           "        compopt -o nospace 2>/dev/null ;;\n"
           "    esac\n"
           "    local IFS=$'\\n'\n"
           "    COMPREPLY=($(IFS=' ' compgen -W \"$words\" -- \"$word\"))\n"
           "    if [[ $kind == file || $kind == scene ]]; then\n"
           "        compopt -o filenames 2>/dev/null\n"
           "        while read -r word; do\n"
           "            [[ $word ]] && COMPREPLY+=(\"$word\")\n"
           "        done <<<\"$(compgen -f -- \"$word\")\"\n"
           "    fi\n"
           "}\n"
           "complete -F _bottleflip bottleflip\n",
           buffer_text(&words->scenes), buffer_text(&words->keys));
}

static void print_zsh_case(const struct command *command)
{
    static const char *const ACTIONS[] = {" ", "_files", "_bottleflip_scenes", "_bottleflip_keys"};
    printf("%s)\n    _arguments '--help[show help]'", command->name);
    for (const struct command_option *option = command->options; option->name; option++) {
        const char *equals = option->value ? "=" : "";
        if (option->letter) {
            printf(" \\\n        {-%c,--%s%s}'[", option->letter, option->name, equals);
        } else {
            printf(" \\\n        '*--%s%s[", option->name, equals);
        }
        print_help(option->help, "[]");
        printf("]");
        if (option->value) {
            printf(":value:%s", ACTIONS[filler_for(option->value)]);
        }
        printf("'");
    }
    printf(" \\\n        '*:operand:%s' ;;\n", ACTIONS[filler_for(command->operands)]);
}

static void print_zsh(const struct vocabulary *words)
{
    printf("#compdef bottleflip\n"
           "_bottleflip_scenes() { compadd -- %s; _files }\n"
           "_bottleflip_keys() { compadd -S '' -- %s }\n"
           "local command=play\n"
           "local -a commands=(\n",
           buffer_text(&words->scenes), buffer_text(&words->keys));
    for (int i = 0; COMMANDS[i]; i++) {
        printf("    '%s:", COMMANDS[i]->name);
        print_help(COMMANDS[i]->summary, "");
        printf("'\n");
    }
    printf(")\n"
           "if ((CURRENT == 2)); then\n"
           "    _describe command commands\n"
           "elif ((${commands[(I)${(b)words[2]}:*]})); then\n"
           "    command=$words[2]\n"
           "    shift words\n"
           "    ((CURRENT--))\n"
           "fi\n"
           "case $command in\n");
    for (int i = 0; COMMANDS[i]; i++) {
        print_zsh_case(COMMANDS[i]);
    }
    printf("esac\nreturn 0\n");
}

static void print_fish_command(const struct command *command)
{
    static const char *const ACTIONS[] = {"-f", "-F", "-F -a \"$scenes\"", "-f -a \"$keys\""};
    printf("complete -c bottleflip -n __fish_is_first_arg -a %s -d '", command->name);
    print_help(command->summary, "\\");
    printf("'\n");

    char start[100];
    snprintf(start, sizeof start, "complete -c bottleflip -n '__bottleflip_is %s'", command->name);
    if (filler_for(command->operands) != FILL_NOTHING) {
        printf("%s %s\n", start, ACTIONS[filler_for(command->operands)]);
    }
    for (const struct command_option *option = command->options; option->name; option++) {
        printf("%s -l %s", start, option->name);
        if (option->letter) {
            printf(" -s %c", option->letter);
        }
        if (option->value) {
            printf(" -r %s", ACTIONS[filler_for(option->value)]);
        }
        printf(" -d '");
        print_help(option->help, "\\");
        printf("'\n");
    }
}

static void print_fish(const struct vocabulary *words)
{
    printf("function __bottleflip_is\n"
           "    set -l command (commandline -opc)[2]\n"
           "    contains -- \"$command\" %s; or set command play\n"
           "    test $command = $argv[1]\n"
           "end\n"
           "set -l scenes %s\n"
           "set -l keys %s\n"
           "complete -c bottleflip -f\n"
           "complete -c bottleflip -l help -d 'show help'\n",
           buffer_text(&words->commands), buffer_text(&words->scenes), buffer_text(&words->keys));
    for (int i = 0; COMMANDS[i]; i++) {
        print_fish_command(COMMANDS[i]);
    }
}

static enum status gather(struct vocabulary *words, struct error *error)
{
    for (int i = 0; COMMANDS[i]; i++) {
        buffer_printf(&words->commands, "%s%s", i > 0 ? " " : "", COMMANDS[i]->name);
    }
    for (int i = 0; i < builtin_count(); i++) {
        buffer_printf(&words->scenes, "%s%s", i > 0 ? " " : "", builtin_name(i));
    }
    struct scenario scenario;
    TRY(scenario_open(&scenario, DEFAULT_SCENE, error));
    for (struct parameter parameter = {0}; parameter_next(&scenario, &parameter);) {
        char name[PARAMETER_NAME_SIZE];
        buffer_printf(&words->keys, "%s%s=", words->keys.length > 0 ? " " : "",
                      parameter_name(&scenario, parameter, name));
    }
    scenario_free(&scenario);
    bool failed = words->commands.failed || words->scenes.failed || words->keys.failed;
    return failed ? FAIL_MEMORY(error) : STATUS_OK;
}

static enum status completions(const struct arguments *arguments, struct error *error)
{
    static const struct {
        const char *name;
        void (*print)(const struct vocabulary *words);
    } SHELLS[] = {{"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}};

    int shell = 0;
    while (strcmp(arguments->operands[0], SHELLS[shell].name) != 0) {
        if (++shell == COUNT_OF(SHELLS)) {
            return FAIL(error, STATUS_BAD_INPUT, "the shell must be bash, zsh or fish, not '%s'",
                        arguments->operands[0]);
        }
    }
    struct vocabulary words = {0};
    enum status status = gather(&words, error);
    if (status == STATUS_OK) {
        SHELLS[shell].print(&words);
        status = output_flush_stdout(error);
    }
    buffer_free(&words.commands);
    buffer_free(&words.scenes);
    buffer_free(&words.keys);
    return status;
}

static const struct command_option OPTIONS[] = {{0}};

const struct command COMPLETIONS_COMMAND = {
    .name = "completions",
    .operands = "SHELL",
    .summary = "print the Tab completions for bash, zsh or fish",
    .details = "`make install` puts them where each shell looks.\n",
    .example = "bottleflip completions bash",
    .options = OPTIONS,
    .run = completions,
};
