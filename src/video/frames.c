#include "video/frames.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "text/number.h"
#include "text/words.h"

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

static void read_error(struct frame_parser *parser, const char *text)
{
    for (int i = 0; i < COUNT_OF(KNOWN_ERRORS) && !parser->refusal; i++) {
        if (strstr(text, KNOWN_ERRORS[i].words)) {
            parser->refusal = KNOWN_ERRORS[i].refusal;
        }
    }
    if (!parser->complaint[0]) {
        text_copy_into(parser->complaint, sizeof parser->complaint, text);
    }
}

/* A line is "[level] text", or "[part @ address] [level] text". True if it announces a frame. */
static bool read_line(struct frame_parser *parser, const char *line, double *time)
{
    const char *text = after(line, "] ");
    if (text_starts_with(line, "[info] ")) {
        read_facts(&parser->facts, text);
    } else if (text_starts_with(line, "[Parsed_showinfo") && text) {
        if (text_starts_with(text, "[info] config in time_base:")) {
            parser->time_base = number_at(after(text, ":")) / number_at(after(text, "/"));
        } else if (text_starts_with(text, "[info] n:")) {
            *time = number_at(after(text, " pts:")) * parser->time_base;
            return true;
        }
    } else if ((text = after(line, "[error] ")) || (text = after(line, "[fatal] "))) {
        read_error(parser, text);
    }
    return false;
}

/* Reads up to the line of the next frame. ffmpeg writes that before the picture, so it is there. */
static bool read_log(struct frame_parser *parser, double *time)
{
    for (;;) {
        if (parser->chunk_at == parser->chunk_length) {
            parser->chunk_at = 0;
            parser->chunk_length =
                parser->read_log(parser->source, parser->chunk, sizeof parser->chunk);
            if (parser->chunk_length == 0) {
                return false;
            }
        }
        char c = parser->chunk[parser->chunk_at++];
        if (c == '\n' || c == '\r') {
            parser->line[parser->line_length] = '\0';
            parser->line_length = 0;
            if (read_line(parser, parser->line, time)) {
                return true;
            }
        } else if (parser->line_length + 1 < sizeof parser->line) {
            parser->line[parser->line_length++] = c;
        }
    }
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

enum status frame_parser_next(struct frame_parser *parser, struct video_frame **frame,
                              struct error *error)
{
    *frame = NULL;
    double time = NAN;
    if (getc(parser->pictures) == EOF) {
        while (read_log(parser, &time)) {
        }
        return STATUS_OK;
    }
    TRY(read_picture(parser->pictures, &parser->frame, error));
    if (!read_log(parser, &time)) {
        return FAIL(error, STATUS_FAILED,
                    "ffmpeg's log of times was cut short; is the disk of temporary files full?");
    }
    if (parser->count == VIDEO_MOST_FRAMES ||
        parser->facts.duration * parser->facts.play_rate > VIDEO_MOST_FRAMES) {
        return FAIL(error, STATUS_BAD_INPUT, "%s", TOO_LONG);
    }
    if (parser->count == 0) {
        parser->first_time = time;
    }
    time -= parser->first_time;
    if (!isfinite(time) || time < parser->frame.time) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the video is damaged: the time of frame %d is missing, or runs backwards",
                    parser->count);
    }
    parser->frame.index = parser->count++;
    parser->frame.time = time;
    *frame = &parser->frame;
    return STATUS_OK;
}

enum status frame_parser_verdict(const struct frame_parser *parser, int exit_code,
                                 struct error *error)
{
    if (parser->refusal) {
        return FAIL(error, STATUS_BAD_INPUT, "%s", parser->refusal);
    }
    if (exit_code != 0 && !parser->complaint[0]) {
        return FAIL(error, STATUS_FAILED, "ffmpeg stopped after %d frames", parser->count);
    }
    if (parser->count == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "it is damaged, or is not a video (ffmpeg: %s)",
                    parser->complaint[0] ? parser->complaint : "no frames");
    }
    if (exit_code != 0) {
        return FAIL(error, STATUS_BAD_INPUT, "the video is damaged near frame %d (ffmpeg: %s)",
                    parser->count, parser->complaint);
    }
    return STATUS_OK;
}

void frame_parser_free(struct frame_parser *parser)
{
    free(parser->frame.rgb);
    parser->frame.rgb = NULL;
}
