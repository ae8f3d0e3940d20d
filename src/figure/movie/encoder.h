/* gnuplot draws each frame, and pipes it to ffmpeg, which encodes the movie. */
#ifndef FIGURE_MOVIE_ENCODER_H
#define FIGURE_MOVIE_ENCODER_H

#include "base/vector.h"
#include "platform/process.h"
#include "table/output.h"

struct encoding {
    int width, height; /* pixels */
    double rate;       /* frames a second */

    /* A video to go behind the drawing, or NULL. Every `stride`th frame from `first` is used. */
    const char *footage;
    int first, stride;
    struct bounds place; /* in pixels, from the top left corner */
};

struct encoder {
    struct process gnuplot, ffmpeg;
    const char *path;
    char terminal[256]; /* gnuplot's commands to start a clean page */
    int palette_frames; /* how many extra frames it needs first */
};

bool path_is_gif(const char *path);

/* Whether the name ends in .gif or .mp4. */
bool path_is_movie(const char *path);

/* The output is a .gif, an .mp4, or a .png for one frame. Call encoder_finish afterwards, after a
 * failure too. */
enum status encoder_start(struct encoder *encoder, struct encoding encoding,
                          const struct output *output, struct error *error);

/* Sends the commands for one frame to gnuplot, and empties the buffer. It waits while the programs
 * are busy. */
enum status encoder_send(struct encoder *encoder, struct buffer *commands, struct error *error);

/* Waits for the movie, or abandons it if `status` is a failure. */
enum status encoder_finish(struct encoder *encoder, enum status status, struct error *error);

#endif
