/* A scene as a movie, or as one still: a storyboard is made first, and then a page for each frame.
 */
#ifndef FIGURE_MOVIE_MOVIE_H
#define FIGURE_MOVIE_MOVIE_H

#include "figure/figure.h"
#include "figure/sketch/art.h"
#include "scenario/scenario.h"
#include "session/session.h"
#include "video/video.h"

/* Where a scene lies in a video of its throw. Set the first four, and zero the rest. */
struct footage {
    const char *path;
    enum video_transfer transfer;
    double aspect; /* width over height */
    /* A row of enum track_column for each frame. Lengths are heights of the picture, from its
     * bottom left corner. A match turns its times into the scene's. */
    struct table track;

    bool mirror;                /* the scene's x runs to the left */
    struct bounds view;         /* what a frame shows, m; x is negated if `mirror` */
    bool by_swing;              /* false if the scene has none, so that its flight was matched */
    double angle_rms, base_rms; /* of that match, rad and m */
};

/* Fails if the video does not show the throw of the scene's first bottle. */
enum status footage_match(struct footage *footage, const struct scenario *scenario,
                          struct error *error);

enum {
    MOST_MOVIE_PLOTS = 3,
    MOST_MOVIE_FRAMES = 3600,
    FILM_RATE = 120, /* frames in a second of the scene, in a practice film */
    MOVIE_RATE = 30, /* frames a second, or as near as whole frames of the scene allow */
};

/* Times are in seconds from the start of the scene or the recording. */
struct movie_request {
    double from, to; /* or AUTO */
    double at;       /* the time of a still; AUTO for a movie */
    double speed;    /* 1 is real time; or AUTO */
    int width;       /* of a movie, in pixels */
    enum tint_kind tint;
    const char *title, *plots; /* either may be NULL; `plots` has commas between columns */
    bool degrees;
    const struct footage *footage; /* to draw on, or NULL */
    const double *bands; /* the heights of two bands of tape, m, for a practice film; or NULL */

    /* Told of each frame of the first run, and then of each that is drawn. */
    void (*played)(void *context, const struct session *session);
    void (*drawn)(void *context, int done, int total);
    void *context;
};

/* The columns of the table. The plotted ones follow them. */
enum shot_column {
    SHOT_TIME,
    SHOT_TRAIL_X, /* the centre of mass of the first thing that moves */
    SHOT_TRAIL_Y,
    SHOT_MIDDLE_X, /* of what the camera follows */
    SHOT_MIDDLE_Y,
    SHOT_PLOTS,
};

struct movie_plot {
    int column; /* for column_read */
    char label[CAPTION_SIZE];
    double factor; /* from the column's unit to the label's */
};

/* Start with `{0}`, and free it after a failure too. */
struct storyboard {
    const struct movie_request *request;
    struct session *session;
    struct table shots; /* a row for each frame of the movie */
    double fps;         /* of the session */
    double speed, rate; /* the movie's own: simulated seconds, and frames, in a second */
    struct movie_plot plots[MOST_MOVIE_PLOTS];
    int plot_count;
    double release, touchdown; /* of the first bottle's last throw, or NAN */

    int trailed;         /* the body that leaves a trail, or -1 */
    struct bounds whole; /* of everything, at all times */
    vec2 subject_size;   /* the most that the camera must hold at once */
};

enum status storyboard_make(struct storyboard *board, const struct scenario *scenario,
                            const struct movie_request *request, struct error *error);
void storyboard_free(struct storyboard *board);

/* Takes the session to the frame that is nearest to this time. */
enum status storyboard_seek(struct storyboard *board, double time, struct error *error);

/* The time at which the session stands. */
double storyboard_now(const struct storyboard *board);

/* What the camera sees now, in a picture of this width over height. */
struct bounds storyboard_view(const struct storyboard *board, double aspect);

/* What every page needs, once. */
void page_add_preamble(struct buffer *script, const struct storyboard *board);

/* The page for this time. The storyboard's session must stand at the nearest frame. */
void page_add(struct buffer *script, const struct storyboard *board, double time);

/* The part of the page that shows the scene, in pixels from its bottom left corner. */
struct bounds page_scene_part(const struct movie_request *request);

/* Whether the name ends in .gif or .mp4. */
bool path_is_movie(const char *path);

/* Writes to an output that is open, and leaves it open. */
enum status movie_write(struct storyboard *board, struct output *output, struct error *error);

#endif
