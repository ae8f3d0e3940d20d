#include "scenario/action.h"

#include <stdlib.h>

#include "text/words.h"

enum status action_list_add(struct action_list *list, const struct action *action,
                            struct error *error)
{
    if (list->count == list->capacity) {
        int capacity = list->capacity ? 2 * list->capacity : 8;
        struct action *grown = realloc(list->at, (size_t)capacity * sizeof *grown);
        if (!grown) {
            return FAIL_MEMORY(error);
        }
        list->at = grown;
        list->capacity = capacity;
    }
    struct action copy = *action;
    copy.name = copy.value = NULL;
    if (action->kind == ACTION_SET) {
        copy.name = text_copy(action->name);
        copy.value = text_copy(action->value);
        if (!copy.name || !copy.value) {
            free(copy.name);
            free(copy.value);
            return FAIL_MEMORY(error);
        }
    }
    list->at[list->count++] = copy;
    return STATUS_OK;
}

enum status action_list_copy(struct action_list *copy, const struct action_list *list, int count,
                             struct error *error)
{
    *copy = (struct action_list){0};
    for (int i = 0; i < count; i++) {
        enum status status = action_list_add(copy, &list->at[i], error);
        if (status != STATUS_OK) {
            action_list_free(copy);
            return status;
        }
    }
    return STATUS_OK;
}

static int compare_actions(const void *first, const void *second)
{
    const struct action *a = first;
    const struct action *b = second;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    int order = moment_compare(a->moment, b->moment);
    return order != 0 ? order : a->line - b->line;
}

void action_list_sort(struct action_list *list)
{
    if (list->count > 1) {
        qsort(list->at, (size_t)list->count, sizeof *list->at, compare_actions);
    }
}

void action_list_free(struct action_list *list)
{
    for (int i = 0; i < list->count; i++) {
        free(list->at[i].name);
        free(list->at[i].value);
    }
    free(list->at);
    *list = (struct action_list){0};
}
