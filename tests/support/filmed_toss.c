#include "support/filmed_toss.h"

#include "scenario/parameters/parameters.h"
#include "support/film.h"
#include "support/tracks.h"

enum {
    MOST_FRAMES = 400,
    STILL_FRAMES = 12, /* before the swing */
};

static enum status track_toss(const char *scene, struct table *track, struct flight *flight,
                              struct error *error)
{
    static struct scenario toss, own;
    TRY(scenario_open(&toss, "toss", error));
    enum status status = scenario_open(&own, scene, error);
    if (status == STATUS_OK) {
        own.world.bottles[0].throw = toss.world.bottles[0].throw;
        own.world.seed++; /* so that a prediction does not start from the very same water */
        struct tracking exact = {.every = 2, .length_scale = 1, .time_scale = 1};
        status = track_simulate(&own.world, exact, track, flight, error);
        scenario_free(&own);
    }
    scenario_free(&toss);
    return status;
}

enum status film_toss(const char *scene, int height, const char *path, struct error *error)
{
    static struct film_pose poses[MOST_FRAMES];
    struct table track = {0};
    struct flight flight;
    enum status status = track_toss(scene, &track, &flight, error);
    int count = 0;
    for (size_t row = 0; row < track.row_count && count < MOST_FRAMES; count++) {
        poses[count] = (struct film_pose){{table_at(&track, row, 2), table_at(&track, row, 3)},
                                          table_at(&track, row, 1)};
        row += count >= STILL_FRAMES;
    }
    table_free(&track);
    TRY(status);

    struct film film = film_default();
    film.width = height * 4 / 3;
    film.height = height;
    film.centre = (vec2){-0.2, 0.35};
    film.bands[0] = 0.03;
    film.bands[1] = 0.11;
    film.quality = 0;
    film.held_until = STILL_FRAMES + (int)(flight.release_time * film.rate);
    return film_write(&film, poses, count, path, error);
}
