#include "video/video.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "platform/files.h"
#include "text/buffer.h"
#include "text/words.h"

enum status ffmpeg_start(const char *const *arguments, enum process_pipe direction,
                         struct process *process, struct error *error)
{
    enum status status = process_start(arguments, direction, NULL, process, error);
    if (!process->found) {
        return FAIL(error, STATUS_FAILED,
                    "videos need ffmpeg; install it with 'sudo apt install ffmpeg' (or dnf install "
                    "ffmpeg-free, pacman -S ffmpeg, brew install ffmpeg, winget install "
                    "Gyan.FFmpeg)");
    }
    return status;
}

/* Only containers that hold their own frames: a playlist could name other files, or hosts. */
static const char CONTAINERS[] = "mov,matroska,avi,gif,mpegts,mpeg,asf";

bool path_is_video(const char *path)
{
    static const char *const ENDINGS[] = {".mp4", ".mov", ".m4v",  ".3gp", ".mkv",  ".webm", ".avi",
                                          ".gif", ".mts", ".m2ts", ".mpg", ".mpeg", ".wmv"};
    for (int i = 0; i < COUNT_OF(ENDINGS); i++) {
        if (text_ends_with(path, ENDINGS[i])) {
            return true;
        }
    }
    return false;
}

static size_t read_log(void *process, char *bytes, size_t size)
{
    return process_read_log(process, bytes, size);
}

static enum status check_file(const char *path, struct error *error)
{
    if (file_exists(path) && !file_is_regular(path)) {
        return FAIL(error, STATUS_BAD_INPUT, "%s: a video must be an ordinary file", path);
    }
    FILE *file = file_open(path, "rb");
    if (!file) {
        return FAIL(error, STATUS_BAD_INPUT, "cannot open %s: %s", path, strerror(errno));
    }
    fclose(file);
    return STATUS_OK;
}

/* ffmpeg turns the frames upright before these filters. showinfo logs each frame's time. Then
 * setpts spaces the frames evenly, or the writer would complain of a rate that varies. */
static void write_filters(char *filters, size_t size, int longest_side)
{
    char shrink[48] = "1";
    if (longest_side > 0) {
        snprintf(shrink, sizeof shrink, "min(1,%d/max(iw*sar,ih))", longest_side);
    }
    snprintf(filters, size,
             "scale=w='max(1,round(iw*sar*%s))':h='max(1,round(ih*%s))':flags=area,"
             "format=rgb24,showinfo=checksum=0,setpts=N/TB",
             shrink, shrink);
}

enum status video_open(struct video *video, const char *path, int longest_side, struct error *error)
{
    *video = (struct video){.path = path};
    TRY(check_file(path, error));
    char filters[256], most_pixels[16];
    write_filters(filters, sizeof filters, longest_side);
    snprintf(most_pixels, sizeof most_pixels, "%d", VIDEO_MOST_PIXELS);
    struct buffer input = {0};
    buffer_printf(&input, "file:%s", path);
    /* clang-format off */
    const char *const arguments[] = {
        "ffmpeg", "-nostdin", "-hide_banner", "-nostats", "-loglevel", "repeat+level+info",
        "-xerror", "-protocol_whitelist", "file", "-format_whitelist", CONTAINERS,
        "-max_pixels", most_pixels, "-i", buffer_text(&input),
        "-map", "0:V:0", "-vsync", "passthrough", "-vf", filters,
        "-c:v", "ppm", "-threads", "1", "-f", "image2pipe", "-", NULL};
    /* clang-format on */
    enum status status = buffer_status(&input, error);
    if (status == STATUS_OK) {
        status = ffmpeg_start(arguments, PIPE_FROM_STDOUT, &video->ffmpeg, error);
    }
    buffer_free(&input);
    video->parser = (struct frame_parser){
        .pictures = video->ffmpeg.pipe, .read_log = read_log, .source = &video->ffmpeg};
    return status;
}

enum status video_next(struct video *video, struct video_frame **frame, struct error *error)
{
    *frame = NULL;
    if (!video->ffmpeg.pipe) {
        return STATUS_OK;
    }
    enum status status = frame_parser_next(&video->parser, frame, error);
    if (status == STATUS_OK && !*frame) {
        int exit_code = process_finish(&video->ffmpeg, false, NULL);
        status = frame_parser_verdict(&video->parser, exit_code, error);
    }
    if (status != STATUS_OK) {
        error_prefix(error, "%s: ", video->path);
    }
    return status;
}

int video_expected_frames(const struct video *video)
{
    const struct video_facts *facts = &video->parser.facts;
    double stated = fmin(round(facts->duration * facts->play_rate), VIDEO_MOST_FRAMES);
    return (int)fmax(stated, video->parser.count);
}

void video_close(struct video *video)
{
    if (video->ffmpeg.pipe) {
        process_finish(&video->ffmpeg, true, NULL);
    }
    frame_parser_free(&video->parser);
}
