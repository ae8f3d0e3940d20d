/* gnuplot draws each frame, and pipes it to ffmpeg, which encodes the movie. */
#ifndef FIGURE_MOVIE_ENCODER_H
#define FIGURE_MOVIE_ENCODER_H

#include "platform/process.h"
#include "table/output.h"

enum {
    /* A GIF has 256 colours. They are chosen from this many extra frames, which come first and are
     * then dropped. To choose them from all the frames, ffmpeg would keep all in memory. */
    PALETTE_FRAMES = 6,
};

struct encoding {
    int width, height; /* pixels */
    double rate;       /* frames a second */
};

struct encoder {
    struct process gnuplot, ffmpeg;
    const char *path;
};

bool path_is_gif(const char *path);

/* Whether the name ends in .gif or .mp4. */
bool path_is_movie(const char *path);

/* Starts both programs. Call encoder_finish afterwards, after a failure too. */
enum status encoder_start(struct encoder *encoder, struct encoding encoding,
                          const struct output *output, struct error *error);

/* Sends these commands to gnuplot, and empties the buffer. It waits while the programs are busy. */
enum status encoder_send(struct encoder *encoder, struct buffer *commands, struct error *error);

/* Waits for the movie, or abandons it if `status` is a failure. */
enum status encoder_finish(struct encoder *encoder, enum status status, struct error *error);

#endif
