/* What the chain and the balls share: both are a few mass points. */
#include "physics/contents/contents.h"

#include <stdlib.h>

void mass_points_destroy(struct contents *contents)
{
    free(contents);
}

void mass_points_move(struct contents *contents, struct move move)
{
    for (int i = 0; i < contents->count; i++) {
        struct mass_point *point = &((struct mass_points *)contents)->at[i];
        mass_point_move(point, move);
    }
}

void mass_points_shift(struct contents *contents, vec2 by)
{
    struct mass_point *points = ((struct mass_points *)contents)->at;
    for (int i = 0; i < contents->count; i++) {
        points[i].position = vec2_add(points[i].position, by);
    }
}

struct particle mass_points_particle(const struct contents *contents, const struct body *shell,
                                     int index)
{
    (void)shell;
    const struct mass_point *point = &((const struct mass_points *)contents)->at[index];
    return (struct particle){{point->position.x, point->position.y, 0},
                             {point->velocity.x, point->velocity.y, 0}};
}

void mass_points_archive(struct contents *contents, struct archive *archive)
{
    struct mass_point *points = ((struct mass_points *)contents)->at;
    for (int i = 0; i < contents->count; i++) {
        ARCHIVE(archive, points[i].position);
        ARCHIVE(archive, points[i].velocity);
        ARCHIVE(archive, points[i].acceleration);
    }
}
