/* Snapshots. Each part of the world lists its changing state once, in a function that serves for
 * measuring, saving and loading alike. The bytes never leave the process. */
#ifndef PHYSICS_ARCHIVE_H
#define PHYSICS_ARCHIVE_H

#include <stddef.h>
#include <string.h>

struct archive {
    unsigned char *save_to;         /* set while saving */
    const unsigned char *load_from; /* set while loading; with neither, only `size` grows */
    size_t size;
};

static inline void archive_bytes(struct archive *archive, void *data, size_t size)
{
    if (archive->save_to && size > 0) {
        memcpy(archive->save_to + archive->size, data, size);
    } else if (archive->load_from && size > 0) {
        memcpy(data, archive->load_from + archive->size, size);
    }
    archive->size += size;
}

#define ARCHIVE(archive, field) archive_bytes(archive, &(field), sizeof(field))

#endif
