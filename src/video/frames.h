/* Parses what ffmpeg writes as it decodes: PPM pictures, and a log that has the time of each.
 * Nothing here starts a process, so tests can feed it any bytes. */
#ifndef VIDEO_FRAMES_H
#define VIDEO_FRAMES_H

#include <stdbool.h>
#include <stdio.h>

#include "base/status.h"

enum {
    VIDEO_MOST_PIXELS = 4096 * 4096, /* in one frame: 4K passes, and 8K does not */
    VIDEO_MOST_FRAMES = 30000,       /* two minutes at 240 a second */
};

struct video_frame {
    int width, height;
    unsigned char *rgb; /* three bytes a pixel, in rows from the top */
    int index;          /* from 0 */
    double time;        /* s of playing, since the first frame */
};

/* What the file says of itself. Each is 0 if it says nothing. */
struct video_facts {
    double duration;     /* s */
    double play_rate;    /* frames a second, on average */
    double capture_rate; /* frames a second as filmed: Android's tag on slow motion */
};

/* Set the first three, and zero the rest. */
struct frame_parser {
    FILE *pictures;
    size_t (*read_log)(void *source, char *bytes, size_t size); /* 0 if there is no more yet */
    void *source;

    struct video_frame frame;
    struct video_facts facts;
    int count;                    /* of frames so far */
    double time_base, first_time; /* s */
    const char *refusal;          /* our words for a fault that the log has named, or NULL */
    char complaint[160];          /* ffmpeg's first error */
    char chunk[1024], line[256];  /* of the log; the end of a longer line is dropped */
    size_t chunk_at, chunk_length, line_length;
};

/* Sets `*frame` to the next frame, which lasts until the next call; or to NULL at the end. */
enum status frame_parser_next(struct frame_parser *parser, struct video_frame **frame,
                              struct error *error);

/* After the last frame: whether the video was whole, given ffmpeg's exit code. */
enum status frame_parser_verdict(const struct frame_parser *parser, int exit_code,
                                 struct error *error);

void frame_parser_free(struct frame_parser *parser);

#endif
