/* Whatever ffmpeg writes gives frames or a message. Frames keep one size, and their times run on
 * from 0. The input is the log, then "@@", then the pictures. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "video/video.h"

static void check_frame(const struct video_frame *frame, const struct video_frame *last, int count)
{
    bool follows = count == 0 ? frame->time == 0
                              : frame->time >= last->time && frame->width == last->width &&
                                    frame->height == last->height;
    if (!follows || frame->index != count || !isfinite(frame->time) || frame->width < 1 ||
        frame->height < 1 || frame->width > VIDEO_MOST_PIXELS / frame->height) {
        abort();
    }
    memset(frame->rgb, 0, 3 * (size_t)frame->width * (size_t)frame->height);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    size_t split = 0;
    while (split + 2 < count && memcmp(bytes + split, "@@", 2) != 0) {
        split++;
    }
    if (split + 2 >= count) {
        return 0;
    }
    struct video video = {
        .ffmpeg = {.pipe = fmemopen((void *)(bytes + split + 2), count - split - 2, "r"),
                   .log = tmpfile()}};
    fwrite(bytes, 1, split, video.ffmpeg.log);
    fflush(video.ffmpeg.log);
    struct video_frame *frame = NULL, last = {0};
    struct error error = {""};
    enum status status;
    for (int i = 0; (status = video_parse_frame(&video, &frame, &error)) == STATUS_OK && frame;
         i++) {
        check_frame(frame, &last, i);
        last = *frame;
    }
    if (status == STATUS_OK) {
        status = video_verdict(&video, (int)(count % 2), &error);
    }
    if (status == STATUS_OK ? video.count == 0 : !error.message[0]) {
        abort();
    }
    fclose(video.ffmpeg.pipe);
    fclose(video.ffmpeg.log);
    free(video.frame.rgb);
    return 0;
}
