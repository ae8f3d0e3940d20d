#include "figure/gnuplot.h"

#include <stdlib.h>
#include <string.h>

enum {
    FIRST_RARE_LETTER = 0x250, /* in Unicode; any font has those before it */
    FIRST_EAST_ASIAN_LETTER = 0x2e80,
};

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

bool draft_ends_with(const struct output *output, const char *ending)
{
    char tail[17] = {0};
    if (path_is_stream(output->path)) {
        return true;
    }
    FILE *file = file_open(output->draft, "rb");
    bool read = file && fseek(file, -16, SEEK_END) == 0 && fread(tail, 16, 1, file);
    for (int i = 0; i < 16; i++) {
        tail[i] = (char)(tail[i] ? tail[i] : ' ');
    }
    return file && fclose(file) == 0 && read && strstr(tail, ending);
}

/* With no font for a letter, pango draws black bars over the whole page, and says nothing. A system
 * that has no fc-list, such as Windows, has fonts for every script. */
enum status gnuplot_check_fonts(const char *text, struct error *error)
{
    uint32_t code = 0, last = 0;
    for (int length; *text && (length = utf8_read(text, &code)) > 0; text += length) {
        if (code < FIRST_RARE_LETTER || code == last) {
            continue;
        }
        char pattern[32];
        struct process list;
        struct process_result fonts;
        snprintf(pattern, sizeof pattern, ":charset=%x", (unsigned)(last = code));
        const char *const command[] = {"fc-list", pattern, "family", NULL};
        if (process_start(command, PIPE_TO_STDIN, NULL, &list, error) == STATUS_OK &&
            process_finish(&list, false, &fonts) == 0 && !*fonts.output) {
            return FAIL(error, STATUS_FAILED,
                        "no font here has '%.*s': install one, as with 'sudo apt install %s', or "
                        "save a figure as .svg",
                        length, text,
                        code >= FIRST_EAST_ASIAN_LETTER && code <= 0xffff ? "fonts-wqy-microhei"
                                                                          : "fonts-noto");
        }
    }
    return STATUS_OK;
}

enum status gnuplot_start(FILE *onward, struct process *gnuplot, struct error *error)
{
    /* It reads its own stdin byte by byte, but a named file in blocks. */
    const char *command[] = {"gnuplot", "--default-settings",
                             file_exists("/dev/stdin") ? "/dev/stdin" : NULL, NULL};
    enum status status = process_start(command, PIPE_TO_STDIN, onward, gnuplot, error);
    const char *programs = getenv("ProgramFiles"); /* winget puts it there, but not on PATH */
    char installed[PATH_SIZE];
    if (!gnuplot->found && programs) {
        snprintf(installed, sizeof installed, "%s/gnuplot/bin/gnuplot.exe", programs);
        command[0] = installed;
        status = process_start(command, PIPE_TO_STDIN, onward, gnuplot, error);
    }
    if (!gnuplot->found) {
        return FAIL(error, STATUS_FAILED,
                    "saving a figure needs gnuplot, in a folder on PATH; install it with 'sudo apt "
                    "install gnuplot-nox' (or dnf install gnuplot, pacman -S gnuplot, brew install "
                    "gnuplot, winget install gnuplot.gnuplot)");
    }
    TRY(status);
    fputs("set encoding utf8\n", gnuplot->pipe);
    return STATUS_OK;
}

enum status gnuplot_failure(struct process_result *result, struct error *error)
{
    char *said = text_trim(result->output);
    if (strstr(said, "terminal type")) {
        return FAIL(error, STATUS_FAILED,
                    "this gnuplot was built without pngcairo and pdfcairo: install a full one "
                    "(apt: gnuplot-nox, dnf: gnuplot), or save a figure as .svg");
    }
    char *last_line = strrchr(said, '\n');
    said = last_line ? text_trim(last_line) : said;
    bool crashed = result->exit_code < 0 || result->exit_code > 127;
    return FAIL(error, STATUS_FAILED, "gnuplot %s%s%s", crashed ? "crashed" : "failed",
                *said ? ": " : ", and said nothing: try another build of it", said);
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
    TRY(strstr(format->terminal, "cairo") ? gnuplot_check_fonts(buffer_text(commands), error)
                                          : STATUS_OK);
    TRY(gnuplot_start(NULL, &gnuplot, error));
    script_add_string(&path, output->draft);
    fprintf(gnuplot.pipe, "set terminal %s noenhanced\nset output %s\n%sunset output\n",
            format->terminal, buffer_text(&path), buffer_text(commands));
    buffer_free(&path);
    if (process_finish(&gnuplot, false, &result) != 0) {
        return gnuplot_failure(&result, error);
    }
    return draft_ends_with(output, format->ending)
               ? STATUS_OK
               : FAIL(error, STATUS_FAILED, "gnuplot did not finish %s; is the disk full?",
                      output->path);
}

enum status gnuplot_save(const struct figure *figure, const char *path, struct error *error)
{
    struct output output;
    TRY(output_open(&output, path, true, error));
    struct buffer commands = {0};
    script_add_figure(&commands, figure, !text_ends_with(path, ".gp"));
    enum status status = gnuplot_write(&commands, &output, error);
    buffer_free(&commands);
    return output_close(&output, status, error);
}
