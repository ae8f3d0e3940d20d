#include "physics/water/sph/settle_cache.h"

#include <stdlib.h>

#include "physics/water/sph/settle.h"

static const size_t MOST_BYTES = (size_t)32 << 20;

struct entry {
    struct entry *next;
    struct settle_key key;
    double kernel_scale;
    float positions[]; /* every x, then every y, then every z */
};

/* A list, with the latest used first. */
struct settle_cache {
    struct entry *first;
};

struct settle_cache *settle_cache_create(void)
{
    return calloc(1, sizeof(struct settle_cache));
}

static void drop_from(struct entry **link)
{
    while (*link) {
        struct entry *entry = *link;
        *link = entry->next;
        free(entry);
    }
}

void settle_cache_destroy(struct settle_cache *cache)
{
    if (cache) {
        drop_from(&cache->first);
        free(cache);
    }
}

static bool same_vessel(const struct vessel *a, const struct vessel *b)
{
    bool same = a->is_box == b->is_box && a->half_depth == b->half_depth &&
                a->profile.count == b->profile.count;
    for (int i = 0; same && i < a->profile.count; i++) {
        same = a->profile.at[i].x == b->profile.at[i].x && a->profile.at[i].y == b->profile.at[i].y;
    }
    return same;
}

static bool same_key(const struct settle_key *a, const struct settle_key *b)
{
    return a->seed == b->seed && a->count == b->count && a->volume == b->volume &&
           a->gravity == b->gravity && a->sound == b->sound && same_vessel(&a->vessel, &b->vessel);
}

static size_t entry_size(const struct settle_key *key)
{
    return sizeof(struct entry) + 3 * (size_t)key->count * sizeof(float);
}

static struct field3 positions_in(struct entry *entry)
{
    float *x = entry->positions, *y = x + entry->key.count;
    return (struct field3){x, y, y + entry->key.count};
}

static void copy_positions(struct field3 to, struct field3 from, int count)
{
    size_t size = (size_t)count * sizeof(float);
    memcpy(to.x, from.x, size);
    memcpy(to.y, from.y, size);
    memcpy(to.z, from.z, size);
}

bool settle_cache_fetch(struct settle_cache *cache, const struct settle_key *key,
                        struct fluid *fluid)
{
    if (!cache) {
        return false;
    }
    for (struct entry **link = &cache->first; *link; link = &(*link)->next) {
        struct entry *entry = *link;
        if (same_key(&entry->key, key)) {
            copy_positions(fluid->droplets.position, positions_in(entry), key->count);
            fluid->scales.kernel_scale = entry->kernel_scale;
            *link = entry->next;
            entry->next = cache->first;
            cache->first = entry;
            return true;
        }
    }
    return false;
}

void settle_cache_keep(struct settle_cache *cache, const struct settle_key *key,
                       const struct fluid *fluid)
{
    /* Without memory for it, this state is simply settled again next time. */
    struct entry *entry = cache ? malloc(entry_size(key)) : NULL;
    if (!entry) {
        return;
    }
    entry->key = *key;
    entry->kernel_scale = fluid->scales.kernel_scale;
    copy_positions(positions_in(entry), fluid->droplets.position, key->count);
    entry->next = cache->first;
    cache->first = entry;

    struct entry **link = &cache->first;
    for (size_t bytes = 0; *link && (bytes += entry_size(&(*link)->key)) <= MOST_BYTES;) {
        link = &(*link)->next;
    }
    drop_from(link);
}
