/* Finding a scenario: among the built-in scenes, or in a file. */

#include <stdio.h>

#include "platform/files.h"
#include "scenario/scenario.h"
#include "scenario/warnings.h"
#include "text/file.h"
#include "text/words.h"

static const struct {
    const char *name;
    const unsigned char *text;
} SCENES[] = {
#include "builtin_scenes.inc"
};

int builtin_count(void)
{
    return COUNT_OF(SCENES);
}

const char *builtin_name(int index)
{
    return SCENES[index].name;
}

const char *builtin_text(const char *name)
{
    for (int i = 0; i < builtin_count(); i++) {
        if (text_same(name, SCENES[i].name)) {
            return (const char *)SCENES[i].text;
        }
    }
    return NULL;
}

struct suggestion builtin_suggestion(const char *typed)
{
    struct suggestion suggestion = suggestion_for(typed);
    for (int i = 0; i < builtin_count(); i++) {
        suggestion_consider(&suggestion, SCENES[i].name);
    }
    return suggestion;
}

#define SIZE_LIMIT (16 * MEBIBYTE)

static enum status open_file(struct scenario *scenario, const char *path, struct error *error)
{
    struct buffer text = {0};
    TRY(file_read_text(path, SIZE_LIMIT, "a scenario", &text, error));
    enum status status;
    if (text_starts_with(text.bytes, "frame,")) {
        status = FAIL(error, STATUS_BAD_INPUT,
                      "%s is a recording's table; its scenario is the .ini file beside it", path);
    } else {
        status = scenario_parse(scenario, text.bytes, path, error);
    }
    buffer_free(&text);
    return status;
}

bool scenario_may_exist(const char *source)
{
    return builtin_text(source) || strpbrk(source, "./\\") || file_exists(source);
}

enum status scenario_open(struct scenario *scenario, const char *source, struct error *error)
{
    *scenario = (struct scenario){0};
    const char *builtin = builtin_text(source);
    if (!scenario_may_exist(source)) {
        struct suggestion suggestion = builtin_suggestion(source);
        return FAIL(error, STATUS_BAD_INPUT, "no scene or file is named '%.80s'%s", source,
                    suggestion.best[0] ? suggestion_phrase(&suggestion)
                                       : "; 'bottleflip scenes' lists the scenes");
    }
    TRY(builtin ? scenario_parse(scenario, builtin, source, error)
                : open_file(scenario, source, error));
    const char *stem = path_last_part(source), *dot = strrchr(stem, '.');
    int length = (int)(dot && dot > stem ? (size_t)(dot - stem) : strlen(stem));
    snprintf(scenario->name, TITLE_SIZE, "%.*s", length, length < TITLE_SIZE ? stem : "scene");
    if (builtin) {
        text_lower(scenario->name);
        given_forget(scenario, true);
    }
    return STATUS_OK;
}
