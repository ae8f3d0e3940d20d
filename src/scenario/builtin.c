#include "scenario/builtin.h"

#include <stddef.h>

#include "base/status.h"
#include "text/words.h"

static const struct {
    const char *name;
    const unsigned char *text;
} SCENES[] = {
#include "builtin_scenes.inc"
    {NULL, NULL},
};

int builtin_count(void)
{
    return COUNT_OF(SCENES) - 1;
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
