#include "physics/contact/impact_queue.h"

#include <stdlib.h>

bool impact_queue_init(struct impact_queue *queue, int capacity)
{
    *queue = (struct impact_queue){
        .heap = calloc((size_t)capacity + 1, sizeof *queue->heap),
        .place = calloc((size_t)capacity + 1, sizeof *queue->place),
    };
    return queue->heap && queue->place;
}

void impact_queue_free(struct impact_queue *queue)
{
    free(queue->heap);
    free(queue->place);
}

static void put(struct impact_queue *queue, int place, struct appointment appointment)
{
    queue->heap[place] = appointment;
    queue->place[appointment.pair] = place;
}

/* Fills the hole at `place`, after moving it up or down to where the appointment belongs. */
static void sift(struct impact_queue *queue, int place, struct appointment appointment)
{
    const struct appointment *heap = queue->heap;
    for (; place > 1 && heap[place / 2].left < appointment.left; place /= 2) {
        put(queue, place, heap[place / 2]);
    }
    for (int child = 2 * place; child <= queue->count; child = 2 * place) {
        if (child < queue->count && heap[child + 1].left > heap[child].left) {
            child++;
        }
        if (heap[child].left <= appointment.left) {
            break;
        }
        put(queue, place, heap[child]);
        place = child;
    }
    put(queue, place, appointment);
}

void impact_queue_set(struct impact_queue *queue, struct appointment appointment)
{
    int place = queue->place[appointment.pair];
    sift(queue, place > 0 ? place : ++queue->count, appointment);
}

void impact_queue_cancel(struct impact_queue *queue, int pair)
{
    int place = queue->place[pair];
    if (place > 0) {
        struct appointment last = queue->heap[queue->count--];
        queue->place[pair] = 0;
        if (last.pair != pair) {
            sift(queue, place, last);
        }
    }
}

bool impact_queue_take_earliest(struct impact_queue *queue, struct appointment *appointment)
{
    if (queue->count == 0) {
        return false;
    }
    *appointment = queue->heap[1];
    impact_queue_cancel(queue, appointment->pair);
    return true;
}
