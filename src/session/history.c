#include "session/history.h"

#include <stdlib.h>
#include <string.h>

static long long frame_at(const struct history *history, int index)
{
    return index < 0 ? 0 : history->at[index].place.now.frame;
}

static void forget(struct history *history, int index)
{
    history->used -= history->at[index].size;
    free(history->at[index].bytes);
    history->count--;
    memmove(&history->at[index], &history->at[index + 1],
            (size_t)(history->count - index) * sizeof history->at[0]);
}

/* The one whose loss leaves the smallest gap for its distance from the present. */
static int least_missed(const struct history *history, long long present)
{
    int least = 0;
    double least_loss = INFINITY;
    for (int i = 0; i < history->count; i++) {
        long long frame = frame_at(history, i);
        long long next = i + 1 < history->count ? frame_at(history, i + 1)
                                                : (present > frame ? present : 2 * frame - present);
        double loss = (double)(next - frame_at(history, i - 1)) / (double)llabs(present - frame);
        if (loss < least_loss) {
            least = i;
            least_loss = loss;
        }
    }
    return least;
}

static int count_up_to(const struct history *history, long long frame)
{
    int count = history->count;
    while (count > 0 && frame_at(history, count - 1) > frame) {
        count--;
    }
    return count;
}

const struct snapshot *history_find(const struct history *history, long long frame)
{
    int count = count_up_to(history, frame);
    return count > 0 ? &history->at[count - 1] : NULL;
}

unsigned char *history_add(struct history *history, struct place place, size_t size)
{
    const struct snapshot *before = history_find(history, place.now.frame);
    if (size > history->budget || (before && before->place.now.frame == place.now.frame)) {
        return NULL;
    }
    while (history->count == MAX_SNAPSHOTS || history->used + size > history->budget) {
        forget(history, least_missed(history, place.now.frame));
    }
    unsigned char *bytes = malloc(size);
    if (bytes) {
        int index = count_up_to(history, place.now.frame);
        memmove(&history->at[index + 1], &history->at[index],
                (size_t)(history->count - index) * sizeof history->at[0]);
        history->at[index] = (struct snapshot){place, bytes, size};
        history->count++;
        history->used += size;
    }
    return bytes;
}

void history_cut(struct history *history, long long first)
{
    while (history->count > 0 && frame_at(history, history->count - 1) >= first) {
        forget(history, history->count - 1);
    }
}
