/* Reads a video one frame at a time: upright, in RGB, with square pixels and with its times.
 *
 *     struct video video;
 *     struct video_frame *frame;
 *     enum status status = video_open(&video, path, 0, error);
 *     while (status == STATUS_OK && (status = video_next(&video, &frame, error)) == STATUS_OK &&
 *            frame) { ... }
 *     video_close(&video);
 */
#ifndef VIDEO_VIDEO_H
#define VIDEO_VIDEO_H

#include "base/vector.h"
#include "platform/process.h"
#include "video/frames.h"

/* It must not move while it is open. */
struct video {
    const char *path;
    struct process ffmpeg;
    struct frame_parser parser; /* its `facts` are known from the first frame on */
};

/* Whether the name ends as a video's does: ".mp4", ".MOV" and so on. */
bool path_is_video(const char *path);

/* Frames are shrunk until neither side is over `longest_side` pixels; 0 keeps their size. */
enum status video_open(struct video *video, const char *path, int longest_side,
                       struct error *error);

/* Sets `*frame` to the next frame, or to NULL after the last. The caller may draw on its pixels,
 * which last until the next call. A damaged or oversized video fails here; the message names it. */
enum status video_next(struct video *video, struct video_frame **frame, struct error *error);

/* About how many frames there are, for a progress bar; never fewer than have been read. */
int video_expected_frames(const struct video *video);

/* Also after a failure, or before the last frame. */
void video_close(struct video *video);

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
