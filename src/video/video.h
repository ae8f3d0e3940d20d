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

#endif
