/* Whatever ffmpeg writes gives frames or a message. Frames keep one size, and their times run on
 * from 0. The input is the log, then "@@", then the pictures. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "video/frames.h"

struct log {
    const char *bytes;
    size_t left, most_at_once;
};

static size_t read_log(void *source, char *bytes, size_t size)
{
    struct log *log = source;
    size_t count = size < log->left ? size : log->left;
    count = count < log->most_at_once ? count : log->most_at_once;
    memcpy(bytes, log->bytes, count);
    log->bytes += count;
    log->left -= count;
    return count;
}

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
    struct log log = {(const char *)bytes, split, 1 + count % 2000};
    struct frame_parser parser = {.pictures =
                                      fmemopen((void *)(bytes + split + 2), count - split - 2, "r"),
                                  .read_log = read_log,
                                  .source = &log};
    struct video_frame *frame = NULL, last = {0};
    struct error error = {""};
    enum status status;
    for (int i = 0; (status = frame_parser_next(&parser, &frame, &error)) == STATUS_OK && frame;
         i++) {
        check_frame(frame, &last, i);
        last = *frame;
    }
    if (status == STATUS_OK) {
        status = frame_parser_verdict(&parser, (int)(count % 2), &error);
    }
    if (status == STATUS_OK ? parser.count == 0 : !error.message[0]) {
        abort();
    }
    fclose(parser.pictures);
    frame_parser_free(&parser);
    return 0;
}
