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
static const char CONTAINERS[] =
    "mov,matroska,avi,gif,mpegts,mpeg,asf,ogg,flv,mxf,dv,nut,yuv4mpegpipe";

bool path_is_video(const char *path)
{
    static const char *const ENDINGS[] = {".mp4",  ".mov",  ".m4v", ".qt",  ".3gp",  ".3g2", ".mkv",
                                          ".webm", ".avi",  ".gif", ".mts", ".m2ts", ".m2t", ".ts",
                                          ".mpg",  ".mpeg", ".mod", ".vob", ".wmv",  ".asf", ".ogv",
                                          ".ogg",  ".flv",  ".mxf", ".dv",  ".nut",  ".y4m"};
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
static const char CHANGED[] = "its size or colours change in mid-clip; trim it to the throw";
static const char CUT_SHORT[] = "the video is damaged: its end is missing; copy it again";
static const char NO_DECODER[] =
    "this ffmpeg cannot decode it; install a full build, such as Debian's or Homebrew's ffmpeg, "
    "Gyan.FFmpeg by winget, or on Fedora the ffmpeg of RPM Fusion. Its codec is ";

/* Errors of ffmpeg's that have a plainer meaning. After some of them it still exits with 0. */
static const struct {
    const char *words, *refusal;
} KNOWN_ERRORS[] = {
    {"not on whitelist", NO_VIDEO},           {"matches no streams", NO_VIDEO},
    {"max pixel count", TOO_LARGE},           {"moov atom not found", NO_VIDEO},
    {"ended prematurely", CUT_SHORT},         {"partial file", CUT_SHORT},
    {"no decoder found", NO_DECODER},         {"not found for input stream", NO_DECODER},
    {"Unable to create decoder", NO_DECODER},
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
        if (!facts->codec[0]) { /* the first such line is of the stream that is read */
            const char *tag = after(text, "Video: none ("); /* of a codec that it does not know */
            sscanf(tag ? tag : after(text, "Video:"), "%15[a-zA-Z0-9_]", facts->codec);
            facts->transfer = strstr(text, "smpte2084")      ? TRANSFER_PQ
                              : strstr(text, "arib-std-b67") ? TRANSFER_HLG
                                                             : TRANSFER_SDR;
        }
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

/* A line is "[level] text", or "[part @ address] [level] text"; but one thread's line may begin in
 * the middle of another's. True if it announces a frame. */
static bool read_line(struct video *video, const char *line, double *time)
{
    const char *text;
    if (video->time_base > 0 && strstr(line, " pts_time:")) {
        *time = number_at(after(line, " pts:")) * video->time_base;
        return true;
    }
    if ((text = after(line, "config in time_base:"))) {
        video->time_base = number_at(text) / number_at(after(text, "/"));
        video->refusal = video->count > 0 ? CHANGED : video->refusal;
    } else if (text_starts_with(line, "[info] ")) {
        read_facts(&video->facts, after(line, "] "));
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

/* "P6\nWIDTH HEIGHT\n255\n" and the pixels, after the P. All frames have the size of the first. */
static enum status read_picture(FILE *file, struct video_frame *frame, struct error *error)
{
    char sides[2][6] = {"", ""};
    bool is_whole =
        fscanf(file, "6 %5[0-9] %5[0-9] 255", sides[0], sides[1]) == 2 && getc(file) == '\n';
    int width = (int)strtol(sides[0], NULL, 10), height = (int)strtol(sides[1], NULL, 10);
    if (!is_whole || width == 0 || height == 0 ||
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
        return FAIL(error, STATUS_BAD_INPUT, "%s%s", video->refusal,
                    video->refusal == NO_DECODER ? video->facts.codec : "");
    }
    if (exit_code == 0 && video->count > 0) {
        return STATUS_OK;
    }
    bool is_damaged =
        video->complaint[0] && (video->count > 0 || strstr(video->complaint, "Invalid data"));
    return FAIL(error, video->complaint[0] || exit_code == 0 ? STATUS_BAD_INPUT : STATUS_FAILED,
                "%sffmpeg stopped after %d frames. %s",
                is_damaged ? "it is damaged, or is not a video: " : "", video->count,
                video->complaint);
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

/* From a signal of high dynamic range, ld(0), to light, where 1 is the white of paper (ITU-R
 * BT.2100 and BT.2408). */
static const char *const TO_LIGHT[] = {
    [TRANSFER_PQ] = "st(0,pow(ld(0),1/78.84375));pow(max(ld(0)-0.8359375,0)/"
                    "(18.8515625-18.6875*ld(0)),1/0.1593017578)*10000/203",
    [TRANSFER_HLG] = "pow(if(lt(ld(0),0.5),ld(0)*ld(0)/3,(exp((ld(0)-0.55991073)/"
                     "0.17883277)+0.28466892)/12)/0.265,1.2)",
};

/* yadif makes a frame of each field of an interlaced frame, and leaves others alone. With these
 * flags, every version and machine gives the same bytes, and planes are the fast way to RGB. HDR is
 * converted by tables, since many builds lack zscale: to light, with highlights bent under 1; to
 * the primaries of BT.709 (BT.2407); and to its gamma. */
void video_add_filters(struct buffer *filters, enum video_transfer transfer, const char *size)
{
    buffer_printf(filters,
                  "yadif=1:deint=1,scale=%s:flags=area+full_chroma_int+accurate_rnd+bitexact,",
                  size);
    if (transfer != TRANSFER_SDR) {
        buffer_add(filters, "format=gbrp16le,lutrgb=");
        for (const char *channel = "rgb"; *channel; channel++) {
            buffer_printf(filters,
                          "%c='st(0,val/maxval);st(0,%s);maxval*ld(0)/pow(1+pow(ld(0),4),0.25)'%c",
                          *channel, TO_LIGHT[transfer], channel[1] ? ':' : ',');
        }
        buffer_add(filters, "colorchannelmixer=1.6605:-0.5876:-0.0728:0:"
                            "-0.1246:1.1329:-0.0083:0:-0.0182:-0.1006:1.1187,"
                            "lutrgb=r=gammaval(1/2.4):g=gammaval(1/2.4):b=gammaval(1/2.4),");
    }
    buffer_add(filters, "format=gbrp,format=rgb24,setparams=color_primaries=bt709:color_trc=bt709");
}

/* ffmpeg turns the frames upright before the filters. showinfo logs each frame's time. Then they
 * come one a second, so that every version of ffmpeg writes each just once. */
static enum status start_decoding(struct video *video, struct error *error)
{
    char input[PATH_SIZE + 8], shrink[48] = "1", size[160], most_pixels[16];
    snprintf(input, sizeof input, "file:%s", video->path);
    snprintf(most_pixels, sizeof most_pixels, "%d", VIDEO_MOST_PIXELS);
    if (video->longest_side > 0) {
        snprintf(shrink, sizeof shrink, "min(1,%d/max(iw*sar,ih))", video->longest_side);
    }
    snprintf(size, sizeof size, "'max(1,round(iw*sar*%s))':'max(1,round(ih*%s))'", shrink, shrink);
    struct buffer filters = {0};
    video_add_filters(&filters, video->converted, size);
    buffer_add(&filters, ",showinfo=checksum=0,settb=1,setpts=N");
    /* clang-format off */
    const char *const arguments[] = {
        "ffmpeg", "-nostdin", "-hide_banner", "-nostats", "-loglevel", "repeat+level+info",
        "-xerror", "-protocol_whitelist", "file", "-format_whitelist", CONTAINERS,
        "-max_pixels", most_pixels, "-i", input, "-map", "0:V:0", "-vf", buffer_text(&filters),
        "-map_metadata", "-1", "-r", "1", "-c:v", "ppm", "-threads", "1", "-f", "image2pipe", "-", NULL};
    /* clang-format on */
    enum status status = filters.failed
                             ? FAIL_MEMORY(error)
                             : ffmpeg_start(arguments, PIPE_FROM_STDOUT, &video->ffmpeg, error);
    buffer_free(&filters);
    return status;
}

enum status video_open(struct video *video, const char *path, int longest_side, struct error *error)
{
    *video = (struct video){.path = path, .longest_side = longest_side};
    TRY(check_file(path, error));
    return start_decoding(video, error);
}

enum status video_next(struct video *video, struct video_frame **frame, struct error *error)
{
    *frame = NULL;
    if (!video->ffmpeg.pipe) {
        return STATUS_OK;
    }
    enum status status = video_parse_frame(video, frame, error);
    if (*frame && video->converted != video->facts.transfer) { /* only now is it known to be HDR */
        video_close(video);
        *video = (struct video){.path = video->path,
                                .longest_side = video->longest_side,
                                .facts = video->facts,
                                .converted = video->facts.transfer};
        TRY(start_decoding(video, error));
        status = video_parse_frame(video, frame, error);
    }
    if (status == STATUS_OK && !*frame) {
        int exit_code = process_finish(&video->ffmpeg, false, NULL);
        status = video_verdict(video, exit_code, error);
    }
    return EXPLAINED(status, error, "%s: ", video->path);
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
