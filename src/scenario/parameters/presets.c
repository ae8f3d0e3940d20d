/* A preset is the first key of its section, and gives typical values to some of the others. It
 * leaves alone each one that the user has given, before it or after. */
#include <stdio.h>

#include "scenario/sections.h"

/* Its field has a bit for each of its keys that is given. */
static unsigned *given_bits(const struct scenario *scenario, struct parameter member)
{
    member.key = member.section->keys;
    return parameter_field(scenario, member);
}

/* 0 if no preset sets it. */
static unsigned bit_of(struct parameter parameter)
{
    const struct preset *preset = parameter.section->keys->preset;
    for (int i = 0; preset && preset->keys[i]; i++) {
        if (strcmp(preset->keys[i], parameter.key->name) == 0) {
            return 1U << i;
        }
    }
    return 0;
}

bool preset_may_set(const struct scenario *scenario, struct parameter parameter)
{
    return bit_of(parameter) && !preset_spares(scenario, parameter);
}

bool preset_spares(const struct scenario *scenario, struct parameter parameter)
{
    return bit_of(parameter) && (*given_bits(scenario, parameter) & bit_of(parameter));
}

void preset_spare(struct scenario *scenario, struct parameter parameter, bool is_given)
{
    if (bit_of(parameter) && preset_spares(scenario, parameter) != is_given) {
        *given_bits(scenario, parameter) ^= bit_of(parameter);
    }
}

bool preset_is_marked(struct parameter parameter, const char *text)
{
    const struct key *preset = parameter.section->keys;
    for (int choice = 0; bit_of(parameter) && preset->choices[choice]; choice++) {
        bool is_custom = !preset->choices[choice + 1];
        double value = preset->preset->values[choice][__builtin_ctz(bit_of(parameter))];
        char number[QUANTITY_SIZE], line[2 * QUANTITY_SIZE];
        snprintf(line, sizeof line, "%s " TYPICAL_MARK,
                 is_custom ? "" : key_number_text(parameter.key, value, number),
                 preset->choices[choice]);
        if (is_custom ? text_ends_with(text, line) : strcmp(text, line) == 0) {
            return true;
        }
    }
    return false;
}

enum status preset_apply(struct scenario *scenario, struct parameter preset, int choice,
                         struct error *error)
{
    bool is_custom = choice == key_choice_count(preset.key) - 1;
    struct parameter member;
    for (int i = 0;
         !is_custom && (member = parameter_beside(preset, preset.key->preset->keys[i])).key; i++) {
        if (preset_may_set(scenario, member)) {
            TRY(parameter_set_number(scenario, member, preset.key->preset->values[choice][i],
                                     error));
            preset_spare(scenario, member, false);
        }
    }
    return STATUS_OK;
}

/* The one that gives every value, or else the only one that gives all that are not the user's. */
int preset_of(const struct scenario *scenario, struct parameter preset)
{
    int custom = key_choice_count(preset.key) - 1, found = custom, count = 0;
    for (int choice = 0; choice < custom; choice++) {
        unsigned differing = 0;
        struct parameter member;
        for (int i = 0; (member = parameter_beside(preset, preset.key->preset->keys[i])).key; i++) {
            double typical = preset.key->preset->values[choice][i];
            differing |= same_number(parameter_number(scenario, member), typical) ? 0 : 1U << i;
        }
        if (differing == 0) {
            return choice;
        }
        if ((differing & ~*given_bits(scenario, preset)) == 0) {
            found = choice;
            count++;
        }
    }
    return count == 1 ? found : custom;
}
