/* gnuplot draws each frame, and pipes it to ffmpeg, which encodes the movie. */
#include "figure/movie/movie.h"

#include <string.h>

#include "base/vector.h"
#include "figure/gnuplot.h"
#include "platform/process.h"
#include "platform/signals.h"
#include "table/output.h"
#include "text/number.h"
#include "text/words.h"
#include "video/video.h"

struct encoding {
    int width, height; /* pixels */
    double rate;       /* frames a second */

    /* A video to go behind the drawing, or NULL. Every `stride`th frame from `first` is used. */
    const char *footage;
    int first, stride;
    struct bounds place; /* in pixels, from the top left corner */
};

struct encoder {
    struct process gnuplot, ffmpeg;
    const char *path;
    char terminal[256]; /* gnuplot's commands to start a clean page */
    int palette_frames; /* how many extra frames it needs first */
};

enum {
    MOST_ARGUMENTS = 64,
    /* A GIF has 256 colours. They are chosen from this many extra frames, which come first and are
     * then dropped. To choose them from all the frames, ffmpeg would keep all in memory. */
    PALETTE_FRAMES = 6,
};

static bool path_is_gif(const char *path)
{
    return text_ends_with(path, ".gif");
}

bool path_is_movie(const char *path)
{
    return path_is_gif(path) || text_ends_with(path, ".mp4");
}

/* Both streams get one tick for each frame, so that frames pair up by number, whatever the times in
 * the video are. */
static void add_footage_filters(struct buffer *filters, struct encoding encoding, const char *rate)
{
    struct bounds place = encoding.place;
    buffer_printf(filters,
                  "[1:V:0]trim=start_frame=%d,framestep=%d,settb=1,setpts=N,scale=%ld:%ld,setsar=1,"
                  "format=rgb24,pad=%d:%d:%ld:%ld:white[behind];[0:v]settb=1,setpts=N[drawn];"
                  "[behind][drawn]overlay=format=rgb:shortest=1,settb=AVTB,setpts=N/%s/TB,",
                  encoding.first, encoding.stride, lround(place.high.x) - lround(place.low.x),
                  lround(place.high.y) - lround(place.low.y), encoding.width, encoding.height,
                  lround(place.low.x), lround(place.low.y), rate);
}

static void add_colour_filters(struct buffer *filters, const struct encoder *encoder)
{
    if (encoder->palette_frames > 0) {
        buffer_printf(filters,
                      "split[first][rest];[first]trim=end_frame=%d,palettegen[palette];"
                      "[rest]trim=start_frame=%d,setpts=PTS-STARTPTS[frames];"
                      "[frames][palette]paletteuse=dither=none",
                      PALETTE_FRAMES, PALETTE_FRAMES);
    } else if (path_is_gif(encoder->path)) { /* footage needs new colours in each frame */
        buffer_add(filters, "split[each][frames];[each]palettegen=stats_mode=single[palette];"
                            "[frames][palette]paletteuse=new=1");
    } else if (path_is_movie(encoder->path)) { /* what every player and slide program takes */
        buffer_add(filters, "scale=out_color_matrix=bt709,format=yuv420p");
    } else {
        buffer_add(filters, "format=rgb24");
    }
}

/* The list of words ends with NULL. */
static void append(const char **arguments, const char *const *words)
{
    while (*arguments) {
        arguments++;
    }
    while (*words) {
        *arguments++ = *words++;
    }
}

#define APPEND(arguments, ...) append(arguments, (const char *[]){__VA_ARGS__, NULL})

/* For an MP4, ffmpeg takes H.264, where -crf sets the quality; or else MPEG-4, where -q does. */
static void append_format(const char **arguments, const char *path)
{
    if (path_is_gif(path)) {
        APPEND(arguments, "-final_delay", "120", "-f", "gif"); /* 1.2 s on the verdict */
    } else if (path_is_movie(path)) {
        APPEND(arguments, "-crf", "18", "-q:v", "2", "-preset", "veryfast", "-colorspace", "bt709",
               "-movflags", "+faststart", "-f", "mp4");
    } else {
        APPEND(arguments, "-c:v", "png", "-f", "image2pipe");
    }
}

static enum status start_ffmpeg(struct encoder *encoder, struct encoding encoding,
                                const char *draft, struct error *error)
{
    char rate[NUMBER_SIZE];
    number_format_rounded(rate, encoding.rate, 6);
    struct buffer filters = {0}, footage = {0}, target = {0};
    const char *arguments[MOST_ARGUMENTS] = {"ffmpeg", "-loglevel", "error", "-xerror", "-y"};
    APPEND(arguments, "-f", "image2pipe", "-c:v", "png", "-threads", "1", "-framerate", rate, "-i",
           "pipe:");
    if (encoding.footage) { /* its tags may say where it was filmed, so they are left behind */
        buffer_printf(&footage, "file:%s", encoding.footage);
        APPEND(arguments, "-protocol_whitelist", "file", "-i", buffer_text(&footage),
               "-map_metadata", "-1", "-r", rate);
        add_footage_filters(&filters, encoding, rate);
    }
    add_colour_filters(&filters, encoder);
    APPEND(arguments, "-filter_complex", buffer_text(&filters), "-an", "-sn", "-dn");
    append_format(arguments, encoder->path);
    buffer_printf(&target, "file:%s", draft);
    APPEND(arguments, buffer_text(&target));
    enum status status = filters.failed || footage.failed || target.failed
                             ? FAIL_MEMORY(error)
                             : ffmpeg_start(arguments, PIPE_TO_STDIN, &encoder->ffmpeg, error);
    buffer_free(&filters);
    buffer_free(&footage);
    buffer_free(&target);
    return status;
}

/* The output is a .gif, an .mp4, or a .png for one frame. Call encoder_finish afterwards, after a
 * failure too. */
static enum status encoder_start(struct encoder *encoder, struct encoding encoding,
                                 const struct output *output, struct error *error)
{
    bool has_one_palette = path_is_gif(output->path) && !encoding.footage;
    *encoder = (struct encoder){.path = output->path,
                                .palette_frames = has_one_palette ? PALETTE_FRAMES : 0};
    signals_catch_stop(); /* or ffmpeg could outlive us, and make the draft again */
    TRY(start_ffmpeg(encoder, encoding, output->draft, error));
    TRY(gnuplot_start(&encoder->ffmpeg, &encoder->gnuplot, error));
    char scale[NUMBER_SIZE];
    number_format_rounded(scale, encoding.width / PAGE_WIDTH, 3);
    snprintf(encoder->terminal, sizeof encoder->terminal,
             "set encoding utf8\nset terminal pngcairo size %d,%d font 'sans,13' fontscale %s "
             "linewidth %s pointscale %s rounded noenhanced %s\n",
             encoding.width, encoding.height, scale, scale, scale,
             encoding.footage ? "transparent" : "");
    return STATUS_OK;
}

/* Waits for the movie, or abandons it if `status` is a failure. ffmpeg prints only its errors, and
 * does not always fail after one. */
static enum status encoder_finish(struct encoder *encoder, enum status status, struct error *error)
{
    struct process_result gnuplot = {0}, ffmpeg = {0};
    if (signals_stop_requested()) {
        status = FAIL(error, STATUS_FAILED, "interrupted");
    }
    if (encoder->gnuplot.pipe) {
        process_finish(&encoder->gnuplot, status != STATUS_OK, &gnuplot);
    }
    if (encoder->ffmpeg.pipe) {
        process_finish(&encoder->ffmpeg, status != STATUS_OK, &ffmpeg);
    }
    if (status != STATUS_OK) {
        return status;
    }
    if (gnuplot.exit_code > 0 && *gnuplot.output) {
        return gnuplot_failure(&gnuplot, error);
    }
    if (ffmpeg.exit_code != 0 || gnuplot.exit_code != 0 || *ffmpeg.output) {
        ffmpeg.output[strcspn(ffmpeg.output, "\r\n")] = '\0';
        return FAIL(error, STATUS_FAILED, "ffmpeg did not finish %s: %s", encoder->path,
                    *ffmpeg.output ? ffmpeg.output : "it was stopped");
    }
    return STATUS_OK;
}

/* Sends the commands for one frame to gnuplot, and empties the buffer. It waits while the programs
 * are busy. */
static enum status encoder_send(struct encoder *encoder, struct buffer *commands,
                                struct error *error)
{
    TRY(buffer_status(commands, error));
    /* Unless the terminal is set anew, a transparent page keeps all that was on the last one. */
    bool sent = fputs(encoder->terminal, encoder->gnuplot.pipe) >= 0 &&
                fputs(buffer_text(commands), encoder->gnuplot.pipe) >= 0;
    buffer_truncate(commands, 0);
    if (!sent || signals_stop_requested()) {
        TRY(encoder_finish(encoder, STATUS_OK, error));
        return FAIL(error, STATUS_FAILED, "gnuplot stopped before the last frame");
    }
    return STATUS_OK;
}

/* The times that the movie shows: every `stride`th of a list. */
struct reel {
    const double *times;
    int count, stride;
};

static enum status send_page(struct encoder *encoder, struct storyboard *board, double time,
                             struct buffer *script, struct error *error)
{
    TRY(storyboard_seek(board, time, error));
    page_add(script, board, time);
    return encoder_send(encoder, script, error);
}

static enum status send_pages(struct encoder *encoder, struct storyboard *board, struct reel reel,
                              struct buffer *script, struct error *error)
{
    page_add_preamble(script, board);
    for (int i = 0; i < encoder->palette_frames; i++) {
        int sample = (reel.count - 1) * i / (encoder->palette_frames - 1) * reel.stride;
        TRY(send_page(encoder, board, reel.times[sample], script, error));
    }
    for (int done = 0, at = 0; done < reel.count; done++, at += reel.stride) {
        TRY(send_page(encoder, board, reel.times[at], script, error));
        board->request->drawn(board->request->context, done + 1, reel.count);
    }
    return STATUS_OK;
}

/* Takes the frames of the video that were filmed while the scene ran. */
static enum status choose_footage(const struct storyboard *board, struct encoding *encoding,
                                  struct reel *reel, struct error *error)
{
    const struct movie_request *request = board->request;
    const struct footage *footage = request->footage;
    const double *times = footage->times;
    double interval = (times[footage->frame_count - 1] - times[0]) / (footage->frame_count - 1);
    double from = unless_auto(request->at - interval / 2, reel->times[0]);
    double to = unless_auto(request->at + interval / 2, reel->times[reel->count - 1]);
    int first = 0, end = 0;
    for (int i = 0; i < footage->frame_count; i++) {
        first += times[i] < from;
        end += times[i] <= to;
    }
    if (end <= first) {
        return FAIL(error, STATUS_BAD_INPUT, "%s shows this scene only from %.3g to %.3g s",
                    footage->path, fmax(times[0], 0), times[footage->frame_count - 1]);
    }
    int stride = (int)clamp(round(board->speed / interval / MOVIE_RATE), 1, footage->frame_count);
    int count = is_auto(request->at) ? (end - first - 1) / stride + 1 : 1;
    *reel = (struct reel){times + first, count, stride};

    struct bounds part = page_scene_part(request);
    vec2 scale = {encoding->width / PAGE_WIDTH, encoding->height / PAGE_HEIGHT};
    encoding->rate = board->speed / interval / stride;
    encoding->footage = footage->path;
    encoding->first = first;
    encoding->stride = stride;
    encoding->place =
        (struct bounds){{part.low.x * scale.x, (PAGE_HEIGHT - part.high.y) * scale.y},
                        {part.high.x * scale.x, (PAGE_HEIGHT - part.low.y) * scale.y}};
    return STATUS_OK;
}

static enum status encode(struct storyboard *board, struct output *output, struct error *error)
{
    int width = board->request->width / 2 * 2; /* an MP4's sides are even */
    struct encoding encoding = {.width = width,
                                .height = 2 * (int)lround(width * PAGE_HEIGHT / PAGE_WIDTH / 2),
                                .rate = board->rate};
    struct reel reel = {board->shots.columns[SHOT_TIME].values, (int)board->shots.row_count, 1};
    if (board->request->footage) {
        TRY(choose_footage(board, &encoding, &reel, error));
    }
    struct encoder encoder;
    struct buffer script = {0};
    enum status status = encoder_start(&encoder, encoding, output, error);
    if (status == STATUS_OK) {
        status = send_pages(&encoder, board, reel, &script, error);
    }
    buffer_free(&script);
    return encoder_finish(&encoder, status, error);
}

enum status movie_write(struct storyboard *board, struct output *output, struct error *error)
{
    if (is_auto(board->request->at) || board->request->footage) {
        return encode(board, output, error);
    }
    TRY(storyboard_seek(board, board->request->at, error));
    struct buffer script = {0};
    page_add_preamble(&script, board);
    page_add(&script, board, storyboard_now(board));
    enum status status = gnuplot_write(&script, output, error);
    buffer_free(&script);
    return status;
}
