#include "figure/gnuplot.h"

#include <string.h>

/* Each fills a 16:9 slide, with letters that can be read from the back of the room. */
static const struct format {
    const char *extension, *ending, *terminal;
} FORMATS[] = {
    {".svg", "</svg>", "svg size 960,540 dynamic font 'sans,18' background '#ffffff'"},
    {".png", "IEND", "pngcairo size 1920,1080 font 'sans,13' fontscale 2 linewidth 2 pointscale 2"},
    {".pdf", "%%EOF", "pdfcairo size 10in,5.625in font 'sans,19' linewidth 1.5"},
    {".gp", NULL, NULL},
};

static const struct format *format_of(const char *path)
{
    for (int i = 0; i < COUNT_OF(FORMATS); i++) {
        if (text_ends_with(path, FORMATS[i].extension)) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

enum status gnuplot_check_path(const char *path, struct error *error)
{
    if (!format_of(path)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s: a figure's name ends in .svg, .png or .pdf, or in .gp for its gnuplot "
                    "script",
                    path);
    }
    return STATUS_OK;
}

/* gnuplot does not report a full disk, so look for the mark that ends the format. */
static bool is_whole(const char *path, const char *ending)
{
    char tail[17] = {0};
    FILE *file = file_open(path, "rb");
    bool read = file && fseek(file, -16, SEEK_END) == 0 && fread(tail, 16, 1, file);
    for (int i = 0; i < 16; i++) {
        tail[i] = (char)(tail[i] ? tail[i] : ' ');
    }
    return file && fclose(file) == 0 && read && strstr(tail, ending);
}

enum status gnuplot_start(FILE *onward, struct process *gnuplot, struct error *error)
{
    static const char *const COMMAND[] = {"gnuplot", "--default-settings", NULL};
    if (process_start(COMMAND, PIPE_TO_STDIN, onward, gnuplot, error) == STATUS_OK) {
        fputs("set encoding utf8\n", gnuplot->pipe);
        return STATUS_OK;
    }
    return gnuplot->found
               ? STATUS_FAILED
               : FAIL(error, STATUS_FAILED,
                      "saving a figure needs gnuplot; install it with 'sudo apt install "
                      "gnuplot-nox' (or dnf install gnuplot, pacman -S gnuplot, brew install "
                      "gnuplot, winget install gnuplot.gnuplot)");
}

enum status gnuplot_failure(struct process_result *result, struct error *error)
{
    char *said = text_trim(result->output);
    char *last_line = strrchr(said, '\n');
    return FAIL(error, STATUS_FAILED, "gnuplot failed: %s",
                last_line ? text_trim(last_line) : said);
}

enum status gnuplot_write(const struct buffer *commands, struct output *output, struct error *error)
{
    TRY(gnuplot_check_path(output->path, error));
    TRY(buffer_status(commands, error));
    const struct format *format = format_of(output->path);
    if (!format->terminal) {
        fputs("set encoding utf8\nset termoption noenhanced\n", output->stream);
        output_add(output, commands);
        return STATUS_OK;
    }
    struct process gnuplot;
    struct process_result result;
    struct buffer path = {0};
    TRY(gnuplot_start(NULL, &gnuplot, error));
    script_add_string(&path, output->draft);
    fprintf(gnuplot.pipe, "set terminal %s noenhanced\nset output %s\n%sunset output\n",
            format->terminal, buffer_text(&path), buffer_text(commands));
    buffer_free(&path);
    if (process_finish(&gnuplot, false, &result) != 0) {
        return gnuplot_failure(&result, error);
    }
    return path_is_stream(output->path) || is_whole(output->draft, format->ending)
               ? STATUS_OK
               : FAIL(error, STATUS_FAILED, "gnuplot did not finish %s; is the disk full?",
                      output->path);
}

enum status gnuplot_save(const struct figure *figure, const char *path, struct error *error)
{
    struct output output;
    TRY(output_open(&output, path, true, error));
    struct buffer commands = {0};
    script_add_figure(&commands, figure);
    enum status status = gnuplot_write(&commands, &output, error);
    buffer_free(&commands);
    return output_close(&output, status, error);
}
