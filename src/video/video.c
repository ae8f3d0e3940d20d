#include "video/video.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "platform/files.h"
#include "text/number.h"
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

static const char NO_VIDEO[] = "it is damaged, or is not a video; give the camera's own file "
                               "(MP4, MOV, MKV, WebM, AVI, MTS or GIF), not a picture or playlist";
static const char TOO_LARGE[] = "its frames are larger than 4K; film at 1080p, or shrink it";
static const char TOO_LONG[] = "it has over 30000 frames; trim it to one throw";
static const char CUT_SHORT[] = "the video is damaged: its end is missing; copy it again";

/* Errors of ffmpeg's that have a plainer meaning. After some of them it still exits with 0. */
static const struct {
    const char *words, *refusal;
} KNOWN_ERRORS[] = {
    {"not on whitelist", NO_VIDEO},   {"matches no streams", NO_VIDEO},
    {"max pixel count", TOO_LARGE},   {"moov atom not found", CUT_SHORT},
    {"ended prematurely", CUT_SHORT}, {"partial file", CUT_SHORT},
};

/* What follows `words` in the line, or NULL. */
static const char *after(const char *line, const char *words)
{
    const char *found = line ? strstr(line, words) : NULL;
    return found ? text_skip_spaces(found + strlen(words)) : NULL;
}

/* NAN if there is none. */
static double number_at(const char *text)
{
    double value;
    return text && number_scan(text, DECIMAL_POINT, &value) ? value : NAN;
}

/* Keeps the first sensible value. */
static void learn(double *fact, double value)
{
    if (*fact == 0 && value > 1e-9 && value < 1e9) {
        *fact = value;
    }
}

/* "Duration: 00:00:02.50, ...", "com.android.capture.fps: 240.0", and
 * "Stream #0:0: Video: h264, ..., 29.97 fps, ...". */
static void read_facts(struct video_facts *facts, const char *text)
{
    if (text_starts_with(text, "Duration:")) {
        const char *hours = after(text, ":"), *minutes = after(hours, ":");
        learn(&facts->duration,
              3600 * number_at(hours) + 60 * number_at(minutes) + number_at(after(minutes, ":")));
    } else if (text_starts_with(text, "com.android.capture.fps")) {
        learn(&facts->capture_rate, number_at(after(text, ":")));
    } else if (text_starts_with(text, "Stream #") && strstr(text, "Video:")) {
        const char *rate = strstr(text, " fps");
        while (rate && rate > text && rate[-1] != ' ') {
            rate--;
        }
        learn(&facts->play_rate, number_at(rate));
    }
}

static void read_error(struct video *video, const char *text)
{
    for (int i = 0; i < COUNT_OF(KNOWN_ERRORS) && !video->refusal; i++) {
        if (strstr(text, KNOWN_ERRORS[i].words)) {
            video->refusal = KNOWN_ERRORS[i].refusal;
        }
    }
    if (!video->complaint[0]) {
        text_copy_into(video->complaint, sizeof video->complaint, text);
    }
}

/* A line is "[level] text", or "[part @ address] [level] text". True if it announces a frame. */
static bool read_line(struct video *video, const char *line, double *time)
{
    const char *text = after(line, "] ");
    if (text_starts_with(line, "[info] ")) {
        read_facts(&video->facts, text);
    } else if (text_starts_with(line, "[Parsed_showinfo") && text) {
        if (text_starts_with(text, "[info] config in time_base:")) {
            video->time_base = number_at(after(text, ":")) / number_at(after(text, "/"));
        } else if (text_starts_with(text, "[info] n:")) {
            *time = number_at(after(text, " pts:")) * video->time_base;
            return true;
        }
    } else if ((text = after(line, "[error] ")) || (text = after(line, "[fatal] "))) {
        read_error(video, text);
    }
    return false;
}

/* Reads up to the line of the next frame. ffmpeg writes that before the picture, so it is there. */
static bool read_log(struct video *video, double *time)
{
    char line[512];
    bool is_whole = true; /* the rest of a longer line is dropped */
    for (size_t count; (count = process_read_log(&video->ffmpeg, line, sizeof line - 1)) > 0;) {
        line[count] = '\0';
        size_t length = strcspn(line, "\r\n");
        video->ffmpeg.log_read -= (long long)(count - length - (length < count));
        line[length] = '\0';
        if (is_whole && read_line(video, line, time)) {
            return true;
        }
        is_whole = length < count;
    }
    return false;
}

/* A number of up to five digits and the byte that ends it; else 0. */
static int read_size(FILE *file, int end)
{
    int size = 0, c = getc(file);
    for (; c >= '0' && c <= '9' && size < 10000; c = getc(file)) {
        size = 10 * size + c - '0';
    }
    return c == end ? size : 0;
}

/* "P6\nWIDTH HEIGHT\n255\n" and the pixels, after the P. All frames have the size of the first. */
static enum status read_picture(FILE *file, struct video_frame *frame, struct error *error)
{
    int kind = read_size(file, '\n');
    int width = read_size(file, ' ');
    int height = read_size(file, '\n');
    int brightest = read_size(file, '\n');
    if (kind != 6 || brightest != 255 || width == 0 || height == 0 ||
        (frame->rgb && (width != frame->width || height != frame->height))) {
        return FAIL(error, STATUS_FAILED, "ffmpeg sent a picture that cannot be read");
    }
    if (width > VIDEO_MOST_PIXELS / height) {
        return FAIL(error, STATUS_BAD_INPUT, "%s", TOO_LARGE);
    }
    size_t size = 3 * (size_t)width * (size_t)height;
    if (!frame->rgb) {
        *frame = (struct video_frame){.width = width, .height = height, .rgb = malloc(size)};
    }
    if (!frame->rgb) {
        return FAIL_MEMORY(error);
    }
    if (fread(frame->rgb, 1, size, file) != size) {
        return FAIL(error, STATUS_FAILED, "ffmpeg stopped in the middle of a frame");
    }
    return STATUS_OK;
}

enum status video_parse_frame(struct video *video, struct video_frame **frame, struct error *error)
{
    *frame = NULL;
    double time = NAN;
    if (getc(video->ffmpeg.pipe) == EOF) {
        while (read_log(video, &time)) {
        }
        return STATUS_OK;
    }
    TRY(read_picture(video->ffmpeg.pipe, &video->frame, error));
    if (!read_log(video, &time)) {
        return FAIL(error, STATUS_FAILED,
                    "ffmpeg's log of times was cut short; is the disk of temporary files full?");
    }
    if (video->count == VIDEO_MOST_FRAMES ||
        video->facts.duration * video->facts.play_rate > VIDEO_MOST_FRAMES) {
        return FAIL(error, STATUS_BAD_INPUT, "%s", TOO_LONG);
    }
    if (video->count == 0) {
        video->first_time = time;
    }
    time -= video->first_time;
    if (!isfinite(time) || time < video->frame.time) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the video is damaged: the time of frame %d is missing, or runs backwards",
                    video->count);
    }
    video->frame.index = video->count++;
    video->frame.time = time;
    *frame = &video->frame;
    return STATUS_OK;
}

enum status video_verdict(const struct video *video, int exit_code, struct error *error)
{
    if (video->refusal) {
        return FAIL(error, STATUS_BAD_INPUT, "%s", video->refusal);
    }
    if (exit_code != 0 && !video->complaint[0]) {
        return FAIL(error, STATUS_FAILED, "ffmpeg stopped after %d frames", video->count);
    }
    if (video->count == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "it is damaged, or is not a video (ffmpeg: %s)",
                    video->complaint[0] ? video->complaint : "no frames");
    }
    if (exit_code != 0) {
        return FAIL(error, STATUS_BAD_INPUT, "the video is damaged near frame %d (ffmpeg: %s)",
                    video->count, video->complaint);
    }
    return STATUS_OK;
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
    char input[PATH_SIZE + 8], filters[256], most_pixels[16];
    write_filters(filters, sizeof filters, longest_side);
    snprintf(most_pixels, sizeof most_pixels, "%d", VIDEO_MOST_PIXELS);
    snprintf(input, sizeof input, "file:%s", path);
    /* clang-format off */
    const char *const arguments[] = {
        "ffmpeg", "-nostdin", "-hide_banner", "-nostats", "-loglevel", "repeat+level+info",
        "-xerror", "-protocol_whitelist", "file", "-format_whitelist", CONTAINERS,
        "-max_pixels", most_pixels, "-i", input,
        "-map", "0:V:0", "-vsync", "passthrough", "-vf", filters,
        "-c:v", "ppm", "-threads", "1", "-f", "image2pipe", "-", NULL};
    /* clang-format on */
    return ffmpeg_start(arguments, PIPE_FROM_STDOUT, &video->ffmpeg, error);
}

enum status video_next(struct video *video, struct video_frame **frame, struct error *error)
{
    *frame = NULL;
    if (!video->ffmpeg.pipe) {
        return STATUS_OK;
    }
    enum status status = video_parse_frame(video, frame, error);
    if (status == STATUS_OK && !*frame) {
        int exit_code = process_finish(&video->ffmpeg, false, NULL);
        status = video_verdict(video, exit_code, error);
    }
    if (status != STATUS_OK) {
        error_prefix(error, "%s: ", video->path);
    }
    return status;
}

int video_expected_frames(const struct video *video)
{
    const struct video_facts *facts = &video->facts;
    double stated = fmin(round(facts->duration * facts->play_rate), VIDEO_MOST_FRAMES);
    return (int)fmax(stated, video->count);
}

void video_close(struct video *video)
{
    if (video->ffmpeg.pipe) {
        process_finish(&video->ffmpeg, true, NULL);
    }
    free(video->frame.rgb);
}
