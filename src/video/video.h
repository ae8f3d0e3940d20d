/* Reads a video one frame at a time: upright, in the RGB of BT.709, with square pixels and with its
 * times. */
#ifndef VIDEO_VIDEO_H
#define VIDEO_VIDEO_H

#include "base/vector.h"
#include "platform/process.h"
#include "text/buffer.h"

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

/* How brightness is coded: in the usual way, or in one of the two for high dynamic range. */
enum video_transfer {
    TRANSFER_SDR,
    TRANSFER_PQ,
    TRANSFER_HLG,
};

/* What the file says of itself. Each is 0 if it says nothing. */
struct video_facts {
    double duration;     /* s */
    double play_rate;    /* frames a second, on average */
    double capture_rate; /* frames a second as filmed: Android's tag on slow motion */
    char codec[16];
    enum video_transfer transfer;
};

/* ffmpeg writes PPM pictures, and a log that has the time of each. */
struct video {
    const char *path;
    int longest_side;
    enum video_transfer converted; /* from which its filters convert */
    struct process ffmpeg;
    struct video_facts facts; /* known from the first frame on */
    struct video_frame frame;
    int count;                    /* of frames so far */
    double time_base, first_time; /* s */
    const char *refusal;          /* our words for a fault that the log has named, or NULL */
    char complaint[160];          /* ffmpeg's first error */
};

/* Whether the name ends as a video's does: ".mp4", ".MOV" and so on. */
bool path_is_video(const char *path);

/* Frames are shrunk until neither side is over `longest_side` pixels; 0 keeps their size. */
enum status video_open(struct video *video, const char *path, int longest_side,
                       struct error *error);

/* Sets `*frame` to the next frame, or to NULL after the last. The caller may draw on its pixels,
 * which last until the next call. A damaged or oversized video fails here; the message names it. */
enum status video_next(struct video *video, struct video_frame **frame, struct error *error);

/* The two parts of video_next that only parse, so that tests can feed them any bytes. */
enum status video_parse_frame(struct video *video, struct video_frame **frame, struct error *error);
enum status video_verdict(const struct video *video, int exit_code, struct error *error);

/* About how many frames there are, for a progress bar; never fewer than have been read. */
int video_expected_frames(const struct video *video);

/* Also after a failure, or before the last frame. */
void video_close(struct video *video);

/* Adds the filters that make those frames, for a filter graph. `size` is as in "640:480". */
void video_add_filters(struct buffer *filters, enum video_transfer transfer, const char *size);

/* process_start, with a message on how to install ffmpeg if it is missing. Put "file:" before each
 * path among the arguments, so that ffmpeg cannot take it for an option or a URL. */
enum status ffmpeg_start(const char *const *arguments, enum process_pipe direction,
                         struct process *process, struct error *error);

/* The table that `bottleflip track` writes. */
enum track_column {
    TRACK_FRAME,
    TRACK_TIME,
    TRACK_THETA,
    TRACK_BASE_X,
    TRACK_BASE_Y,
    TRACK_COLUMNS,
};

static const char *const TRACK_COLUMN_NAMES[TRACK_COLUMNS] = {"frame", "t_s", "theta_rad",
                                                              "base_x_m", "base_y_m"};

/* The bottle at one instant: where one point of it is, and its angle. */
struct observation {
    double time;
    vec2 point;
    double angle;
};

/* How many times slower than life a phone's video usually plays. Its file may not say. */
static const double USUAL_SLOWINGS[] = {1, 2, 4, 5, 8, 10, 16, 32};

#endif
