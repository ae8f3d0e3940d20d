#include "figure/gnuplot.h"

#include <string.h>

#include "platform/files.h"
#include "platform/process.h"
#include "table/output.h"
#include "text/words.h"

/* Each fills a 16:9 slide, with letters that can be read from the back of the room. */
static const struct format {
    const char *extension, *terminal;
} FORMATS[] = {
    {".svg", "svg size 960,540 dynamic font 'sans,18' background '#ffffff'"},
    {".png", "pngcairo size 1920,1080 font 'sans,13' fontscale 2 linewidth 2 pointscale 2"},
    {".pdf", "pdfcairo size 10in,5.625in font 'sans,19' linewidth 1.5"},
    {".gp", NULL},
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

/* gnuplot does not report a full disk, so look for the mark that ends each format. */
static bool is_whole(const char *path)
{
    static const char *const ENDINGS[] = {"</svg>", "IEND", "%%EOF"};
    char tail[16] = {0};
    FILE *file = file_open(path, "rb");
    if (!file) {
        return false;
    }
    bool read = fseek(file, -(long)sizeof tail, SEEK_END) == 0 && fread(tail, sizeof tail, 1, file);
    fclose(file);
    for (int i = 0; read && i < COUNT_OF(ENDINGS); i++) {
        for (size_t at = 0; at + strlen(ENDINGS[i]) <= sizeof tail; at++) {
            if (memcmp(tail + at, ENDINGS[i], strlen(ENDINGS[i])) == 0) {
                return true;
            }
        }
    }
    return false;
}

static const char *const COMMAND[] = {"gnuplot", "--default-settings", NULL};

static enum status say_missing(struct error *error)
{
    return FAIL(error, STATUS_FAILED,
                "saving a figure needs gnuplot; install it with 'sudo apt install "
                "gnuplot-nox' (or dnf install gnuplot, pacman -S gnuplot, brew install "
                "gnuplot, winget install gnuplot.gnuplot)");
}

enum status gnuplot_start(const struct process *reader, struct process *gnuplot,
                          struct error *error)
{
    enum status status = process_start(COMMAND, PIPE_TO_STDIN, reader->pipe, gnuplot, error);
    return status == STATUS_OK || gnuplot->found ? status : say_missing(error);
}

static enum status run_gnuplot(const struct buffer *script, struct error *error)
{
    struct process_result result = {.found = true};
    TRY(buffer_status(script, error));
    enum status status = process_run(COMMAND, buffer_text(script), &result, error);
    if (!result.found) {
        return say_missing(error);
    }
    return status == STATUS_OK && result.exit_code != 0 ? gnuplot_failure(&result, error) : status;
}

enum status gnuplot_failure(struct process_result *result, struct error *error)
{
    char *said = text_trim(result->output);
    char *last_line = strrchr(said, '\n');
    return FAIL(error, STATUS_FAILED, "gnuplot failed: %s",
                last_line ? text_trim(last_line) : said);
}

static enum status draw(const struct buffer *commands, const char *terminal,
                        const struct output *output, struct error *error)
{
    struct buffer script = {0};
    buffer_printf(&script, "set encoding utf8\nset terminal %s noenhanced\nset output ", terminal);
    script_add_string(&script, output->draft);
    buffer_add_char(&script, '\n');
    buffer_add_buffer(&script, commands);
    buffer_add(&script, "unset output\n");
    enum status status = run_gnuplot(&script, error);
    buffer_free(&script);
    if (status == STATUS_OK && !path_is_stream(output->path) && !is_whole(output->draft)) {
        return FAIL(error, STATUS_FAILED, "gnuplot did not finish %s; is the disk full?",
                    output->path);
    }
    return status;
}

enum status gnuplot_write(const struct buffer *commands, struct output *output, struct error *error)
{
    TRY(gnuplot_check_path(output->path, error));
    const char *terminal = format_of(output->path)->terminal;
    if (terminal) {
        return draw(commands, terminal, output, error);
    }
    struct buffer text = {0};
    buffer_add(&text, "set encoding utf8\nset termoption noenhanced\n");
    buffer_add_buffer(&text, commands);
    output_add(output, &text);
    buffer_free(&text);
    return STATUS_OK;
}

enum status gnuplot_save(const struct figure *figure, const char *path, struct error *error)
{
    struct output output;
    TRY(gnuplot_check_path(path, error));
    TRY(output_open(&output, path, true, error));
    struct buffer commands = {0};
    script_add_figure(&commands, figure);
    enum status status = gnuplot_write(&commands, &output, error);
    buffer_free(&commands);
    return output_close(&output, status, error);
}
