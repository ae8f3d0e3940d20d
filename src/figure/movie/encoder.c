#include "figure/movie/encoder.h"

#include <string.h>

#include "figure/gnuplot.h"
#include "table/video/ffmpeg.h"
#include "text/number.h"
#include "text/words.h"

enum {
    MOST_ARGUMENTS = 48,
};

bool path_is_gif(const char *path)
{
    return text_ends_with(path, ".gif");
}

bool path_is_movie(const char *path)
{
    return path_is_gif(path) || text_ends_with(path, ".mp4");
}

static void add_filters(struct buffer *filters, bool is_gif)
{
    if (is_gif) {
        buffer_printf(filters,
                      "split[first][rest];[first]trim=end_frame=%d,palettegen[palette];"
                      "[rest]trim=start_frame=%d,setpts=PTS-STARTPTS[frames];"
                      "[frames][palette]paletteuse=dither=none",
                      PALETTE_FRAMES, PALETTE_FRAMES);
    } else { /* the only colours that every player and slide program takes */
        buffer_add(filters, "scale=out_color_matrix=bt709,format=yuv420p");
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

/* ffmpeg takes H.264 for an MP4, where -crf sets the quality; or else MPEG-4, where -q does. */
static enum status start_ffmpeg(struct process *ffmpeg, struct encoding encoding,
                                const struct output *output, struct error *error)
{
    bool is_gif = path_is_gif(output->path);
    char rate[NUMBER_SIZE];
    struct buffer filters = {0}, target = {0};
    add_filters(&filters, is_gif);
    buffer_printf(&target, "file:%s", output->draft);
    const char *arguments[MOST_ARGUMENTS] = {"ffmpeg", "-loglevel", "error", "-xerror", "-y"};
    APPEND(arguments, "-f", "image2pipe", "-c:v", "png", "-threads", "1", "-framerate",
           number_format_rounded(rate, encoding.rate, 6), "-i", "pipe:");
    APPEND(arguments, "-filter_complex", buffer_text(&filters), "-an");
    if (!is_gif) {
        APPEND(arguments, "-crf", "18", "-q:v", "2", "-preset", "veryfast", "-colorspace", "bt709",
               "-movflags", "+faststart");
    }
    APPEND(arguments, "-f", is_gif ? "gif" : "mp4", buffer_text(&target));
    enum status status = filters.failed || target.failed
                             ? FAIL_MEMORY(error)
                             : ffmpeg_start(arguments, PIPE_TO_STDIN, ffmpeg, error);
    buffer_free(&filters);
    buffer_free(&target);
    return status;
}

enum status encoder_start(struct encoder *encoder, struct encoding encoding,
                          const struct output *output, struct error *error)
{
    *encoder = (struct encoder){.path = output->path};
    TRY(start_ffmpeg(&encoder->ffmpeg, encoding, output, error));
    TRY(gnuplot_start(&encoder->ffmpeg, &encoder->gnuplot, error));
    char scale[NUMBER_SIZE];
    number_format_rounded(scale, encoding.width / PAGE_WIDTH, 3);
    fprintf(encoder->gnuplot.pipe,
            "set encoding utf8\nset terminal pngcairo size %d,%d font 'sans,13' fontscale %s "
            "linewidth %s pointscale %s noenhanced\n",
            encoding.width, encoding.height, scale, scale, scale);
    return STATUS_OK;
}

enum status encoder_send(struct encoder *encoder, struct buffer *commands, struct error *error)
{
    TRY(buffer_status(commands, error));
    bool sent = fputs(buffer_text(commands), encoder->gnuplot.pipe) >= 0;
    buffer_truncate(commands, 0);
    if (!sent) {
        TRY(encoder_finish(encoder, STATUS_OK, error));
        return FAIL(error, STATUS_FAILED, "gnuplot stopped before the last frame");
    }
    return STATUS_OK;
}

/* ffmpeg prints only its errors, and does not always fail after one. */
enum status encoder_finish(struct encoder *encoder, enum status status, struct error *error)
{
    struct process_result gnuplot = {0}, ffmpeg = {0};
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
