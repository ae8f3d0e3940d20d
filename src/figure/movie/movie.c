/* gnuplot draws each frame, and pipes it to ffmpeg, which encodes the movie. */
#include "figure/movie/movie.h"

#include <string.h>

#include "figure/gnuplot.h"
#include "text/number.h"

enum {
    MOST_ARGUMENTS = 64,
    /* A GIF has 256 colours. They are chosen from this many extra frames, which come first and are
     * then dropped. To choose them from all the frames, ffmpeg would keep all in memory. */
    PALETTE_FRAMES = 6,
};

struct encoder {
    struct storyboard *board;
    const struct output *output; /* a .gif, an .mp4, or a .png for one frame */
    int width, height;           /* pixels */
    double rate;                 /* frames a second */
    const double *times; /* the movie shows `count` of them: every `stride`th from `first` */
    int first, stride, count;
    int palette_frames;
    struct buffer filters, script;
    struct process gnuplot, ffmpeg;
};

bool path_is_movie(const char *path)
{
    return text_ends_with(path, ".gif") || text_ends_with(path, ".mp4");
}

/* Takes the frames of the video that were filmed while the scene ran. Both streams get one tick for
 * each frame, so that frames pair up by number, whatever the times in the video are. */
static enum status lay_over_footage(struct encoder *encoder, struct error *error)
{
    const struct movie_request *request = encoder->board->request;
    const struct footage *footage = request->footage;
    const double *times = footage->track.columns[TRACK_TIME].values;
    int frames = (int)footage->track.row_count;
    double interval = (times[frames - 1] - times[0]) / (frames - 1);
    double from = unless_auto(request->at - interval / 2, encoder->times[0]);
    double to = unless_auto(request->at + interval / 2, encoder->times[encoder->count - 1]);
    int end = 0;
    for (int i = 0; i < frames; i++) {
        encoder->first += times[i] < from;
        end += times[i] <= to;
    }
    if (end <= encoder->first) {
        return FAIL(error, STATUS_BAD_INPUT, "%s shows this scene only from %.3g to %.3g s",
                    footage->path, fmax(times[0], 0), times[frames - 1]);
    }
    double rate = encoder->board->speed / interval;
    encoder->times = times;
    encoder->stride = (int)clamp(round(rate / MOVIE_RATE), 1, frames);
    encoder->count = is_auto(request->at) ? (end - encoder->first - 1) / encoder->stride + 1 : 1;
    encoder->rate = rate / encoder->stride;

    struct bounds part = page_scene_part(request);
    vec2 scale = {encoder->width / PAGE_WIDTH, encoder->height / PAGE_HEIGHT};
    long left = lround(part.low.x * scale.x), top = lround((PAGE_HEIGHT - part.high.y) * scale.y);
    char number[NUMBER_SIZE], size[48];
    snprintf(size, sizeof size, "%ld:%ld", lround(part.high.x * scale.x) - left,
             lround((PAGE_HEIGHT - part.low.y) * scale.y) - top);
    buffer_add(&encoder->filters, "[1:V:0]");
    video_add_filters(&encoder->filters, footage->transfer, size);
    buffer_printf(&encoder->filters,
                  ",trim=start_frame=%d,framestep=%d,settb=1,setpts=N,setsar=1,sidedata=delete,"
                  "pad=%d:%d:%ld:%ld:white[behind];[0:v]settb=1,setpts=N[drawn];"
                  "[behind][drawn]overlay=format=rgb:shortest=1,settb=AVTB,setpts=N/%s/TB,",
                  encoder->first, encoder->stride, encoder->width, encoder->height, left, top,
                  number_format_rounded(number, encoder->rate, 6));
    return STATUS_OK;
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

static void choose_format(struct encoder *encoder, const char **arguments)
{
    struct buffer *filters = &encoder->filters;
    if (text_ends_with(encoder->output->path, ".mp4")) {
        /* What every player takes: H.264, where -crf sets the quality; or MPEG-4, where -q does. */
        buffer_add(filters, "scale=out_color_matrix=bt709,format=yuv420p");
        APPEND(arguments, "-crf", "18", "-q:v", "2", "-preset", "veryfast", "-bf", "0", "-subq",
               "1", "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709",
               "-movflags", "+faststart", "-f", "mp4");
    } else if (!path_is_movie(encoder->output->path)) {
        buffer_add(filters, "format=rgb24");
        APPEND(arguments, "-c:v", "png", "-f", "image2pipe");
    } else if (encoder->board->request->footage) { /* it needs new colours in each frame */
        buffer_add(filters, "split[each][frames];[each]palettegen=stats_mode=single[palette];"
                            "[frames][palette]paletteuse=new=1");
        APPEND(arguments, "-final_delay", "120", "-f", "gif");
    } else {
        encoder->palette_frames = PALETTE_FRAMES;
        buffer_printf(filters,
                      "split[first][rest];[first]trim=end_frame=%d,palettegen[palette];"
                      "[rest]trim=start_frame=%d,setpts=PTS-STARTPTS[frames];"
                      "[frames][palette]paletteuse=dither=none",
                      PALETTE_FRAMES, PALETTE_FRAMES);
        APPEND(arguments, "-final_delay", "120", "-f", "gif"); /* 1.2 s on the verdict */
    }
}

static enum status start_programs(struct encoder *encoder, struct error *error)
{
    const struct footage *footage = encoder->board->request->footage;
    char rate[NUMBER_SIZE], source[PATH_SIZE + 8], target[PATH_SIZE + 8];
    const char *title = encoder->board->request->title;
    TRY(gnuplot_check_fonts(title ? title : "", error));
    TRY(footage ? lay_over_footage(encoder, error) : STATUS_OK);
    number_format_rounded(rate, encoder->rate, 6);
    const char *arguments[MOST_ARGUMENTS] = {"ffmpeg", "-loglevel", "error", "-xerror", "-y"};
    APPEND(arguments, "-f", "image2pipe", "-c:v", "png", "-threads", "1", "-framerate", rate, "-i",
           "pipe:");
    if (footage) { /* its tags may say where it was filmed, so they are left behind */
        snprintf(source, sizeof source, "file:%s", footage->path);
        APPEND(arguments, "-protocol_whitelist", "file", "-i", source, "-map_metadata", "-1", "-r",
               rate);
    }
    choose_format(encoder, arguments);
    TRY(buffer_status(&encoder->filters, error));
    snprintf(target, sizeof target, "file:%s", encoder->output->draft);
    /* One thread keeps up with gnuplot, and gives the same bytes on any number of cores. */
    APPEND(arguments, "-filter_complex_threads", "1", "-threads", "1", "-filter_complex",
           encoder->filters.bytes, "-an", "-sn", "-dn", target);
    signals_catch_stop(); /* or ffmpeg could outlive us, and make the draft again */
    TRY(ffmpeg_start(arguments, PIPE_TO_STDIN, &encoder->ffmpeg, error));
    return gnuplot_start(encoder->ffmpeg.pipe, &encoder->gnuplot, error);
}

/* It waits while the programs are busy, and ends early if one of them has. */
static enum status send_pages(struct encoder *encoder, struct error *error)
{
    const struct movie_request *request = encoder->board->request;
    struct buffer *script = &encoder->script;
    double scale = encoder->width / PAGE_WIDTH;
    page_add_preamble(script, encoder->board);
    for (int i = -encoder->palette_frames; i < encoder->count && !signals_stop_requested(); i++) {
        int shown = i < 0 ? (encoder->count - 1) * (i + PALETTE_FRAMES) / (PALETTE_FRAMES - 1) : i;
        double time = encoder->times[encoder->first + shown * encoder->stride];
        TRY(storyboard_seek(encoder->board, time, error));
        if (i == -encoder->palette_frames || request->footage) { /* or a clear page is not wiped */
            script_add(script,
                       "set terminal pngcairo size #,# font 'sans,13' fontscale # linewidth # "
                       "pointscale # rounded noenhanced ",
                       (double[]){encoder->width, encoder->height, scale, scale, scale});
            buffer_add(script, request->footage ? "transparent\n" : "\n");
        }
        page_add(script, encoder->board, time);
        TRY(buffer_status(script, error));
        if (fputs(script->bytes, encoder->gnuplot.pipe) < 0) {
            break;
        }
        buffer_truncate(script, 0);
        request->drawn(request->context, int_max(i + 1, 0), encoder->count);
    }
    return signals_stop_requested() ? FAIL(error, STATUS_FAILED, "interrupted") : STATUS_OK;
}

/* Waits for the movie, or abandons it if `status` is a failure. ffmpeg prints only its errors, and
 * does not always fail after one. */
static enum status finish_programs(struct encoder *encoder, enum status status, struct error *error)
{
    struct process_result gnuplot = {0}, ffmpeg = {0};
    if (encoder->gnuplot.pipe) {
        process_finish(&encoder->gnuplot, status != STATUS_OK, &gnuplot);
    }
    if (encoder->ffmpeg.pipe) {
        process_finish(&encoder->ffmpeg, status != STATUS_OK, &ffmpeg);
    }
    TRY(status);
    if (gnuplot.exit_code != 0) {
        return gnuplot_failure(&gnuplot, error);
    }
    if (ffmpeg.exit_code != 0 || *ffmpeg.output || !draft_ends_with(encoder->output, "")) {
        ffmpeg.output[strcspn(ffmpeg.output, "\r\n")] = '\0';
        return FAIL(error, STATUS_FAILED, "ffmpeg did not finish %s: %s", encoder->output->path,
                    *ffmpeg.output ? ffmpeg.output
                                   : (ffmpeg.exit_code ? "it was stopped" : "it wrote nothing"));
    }
    return STATUS_OK;
}

enum status movie_write(struct storyboard *board, struct output *output, struct error *error)
{
    const struct movie_request *request = board->request;
    int width = request->width / 2 * 2; /* an MP4's sides are even */
    struct encoder encoder = {.board = board,
                              .output = output,
                              .width = width,
                              .height = 2 * (int)lround(width * PAGE_HEIGHT / PAGE_WIDTH / 2),
                              .rate = board->rate,
                              .times = board->shots.columns[SHOT_TIME].values,
                              .stride = 1,
                              .count = (int)board->shots.row_count};
    enum status status;
    if (is_auto(request->at) || request->footage) {
        status = start_programs(&encoder, error);
        status = status == STATUS_OK ? send_pages(&encoder, error) : status;
        status = finish_programs(&encoder, status, error);
    } else {
        TRY(storyboard_seek(board, request->at, error));
        page_add_preamble(&encoder.script, board);
        page_add(&encoder.script, board, storyboard_now(board));
        status = gnuplot_write(&encoder.script, output, error);
    }
    buffer_free(&encoder.filters);
    buffer_free(&encoder.script);
    return status;
}
