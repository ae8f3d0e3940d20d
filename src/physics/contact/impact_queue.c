#include "physics/contact/impact_queue.h"

#include <stdlib.h>

bool agenda_init(struct agenda *agenda, int capacity)
{
    *agenda = (struct agenda){
        .heap = calloc((size_t)capacity + 1, sizeof *agenda->heap),
        .place = calloc((size_t)capacity + 1, sizeof *agenda->place),
    };
    return agenda->heap && agenda->place;
}

void agenda_free(struct agenda *agenda)
{
    free(agenda->heap);
    free(agenda->place);
}

static void put(struct agenda *agenda, int place, struct appointment appointment)
{
    agenda->heap[place] = appointment;
    agenda->place[appointment.pair] = place;
}

/* Fills the hole at `place`, after moving it up or down to where the appointment belongs. */
static void sift(struct agenda *agenda, int place, struct appointment appointment)
{
    const struct appointment *heap = agenda->heap;
    for (; place > 1 && heap[place / 2].left < appointment.left; place /= 2) {
        put(agenda, place, heap[place / 2]);
    }
    for (int child = 2 * place; child <= agenda->count; child = 2 * place) {
        if (child < agenda->count && heap[child + 1].left > heap[child].left) {
            child++;
        }
        if (heap[child].left <= appointment.left) {
            break;
        }
        put(agenda, place, heap[child]);
        place = child;
    }
    put(agenda, place, appointment);
}

void agenda_set(struct agenda *agenda, struct appointment appointment)
{
    int place = agenda->place[appointment.pair];
    sift(agenda, place > 0 ? place : ++agenda->count, appointment);
}

void agenda_cancel(struct agenda *agenda, int pair)
{
    int place = agenda->place[pair];
    if (place > 0) {
        struct appointment last = agenda->heap[agenda->count--];
        agenda->place[pair] = 0;
        if (last.pair != pair) {
            sift(agenda, place, last);
        }
    }
}

bool agenda_take_earliest(struct agenda *agenda, struct appointment *appointment)
{
    if (agenda->count == 0) {
        return false;
    }
    *appointment = agenda->heap[1];
    agenda_cancel(agenda, appointment->pair);
    return true;
}
