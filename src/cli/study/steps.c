/* Running another command as one step of a study. */
#include <string.h>

#include "base/maths.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/study/study.h"
#include "platform/process.h"
#include "text/words.h"

enum {
    MOST_WORDS = 100,
    MOST_FILES = 8,
};

char *study_path(const struct study *study, const char *name, char path[PATH_SIZE])
{
    snprintf(path, PATH_SIZE, "%s%s/%s", *study->folder == '-' ? "./" : "", study->folder, name);
    return path;
}

enum status study_write(const struct study *study, const char *name, const struct buffer *text,
                        struct error *error)
{
    char path[PATH_SIZE];
    return output_write(study_path(study, name, path), study->may_replace, text, error);
}

void step_add_scatter(struct study *study, double scale)
{
    for (int s = 0; s < study->hand.scatter_count; s++) {
        const struct sweep_scatter *scatter = &study->hand.scatters[s];
        bool is_angle = strcmp(scatter->parameter.key->unit, "rad") == 0;
        double unit = scatter->relative ? 0.01 : is_angle ? DEGREE : 1;
        step_add(study, "--scatter %s=%.4g%s", scatter->name, scale * scatter->sigma / unit,
                 scatter->relative ? "%"
                 : is_angle        ? "deg"
                                   : "");
    }
}

/* The ends are those of a flick of the wrist: up to 28 rad/s for a bottle of 500 ml. Water spreads
 * only if its spin outweighs gravity, so only ice is thrown slowly. */
void step_add_search(struct study *study, int tries, bool is_frozen)
{
    double speed = study->speed, spin = speed / study->height;
    step_add(study, "--tries %d --best throw.spin=%.3g:%.3g", tries, (is_frozen ? 1 : 2) * spin,
             (is_frozen ? 3 : 4) * spin);
    step_add(study, "--best throw.up=%.2g:%.2g", 0.1 * speed, 1.2 * speed);
    if (study->effort->searches_all) {
        step_add(study, "--best throw.angle=80deg:150deg --best throw.forward=%.2g:%.2g",
                 -0.2 * speed, 0.7 * speed);
    }
}

static bool is_file_name(const char *word)
{
    static const char *const ENDINGS[] = {".ini", ".csv", ".txt", ".svg", ".gif"};
    bool is = false;
    for (int i = 0; i < COUNT_OF(ENDINGS); i++) {
        is |= text_ends_with(word, ENDINGS[i]);
    }
    return is;
}

/* As a shell would in the study's folder, with `more` options that change no result. */
static enum status execute(const struct study *study, const char *more, struct error *error)
{
    static char paths[MOST_FILES][PATH_SIZE];
    struct buffer line = {0};
    buffer_printf(&line, "%s%s", buffer_text(&study->line), more);
    if (text_starts_with(buffer_text(&line), "sweep") ||
        text_starts_with(buffer_text(&line), "check")) {
        buffer_printf(&line, " -j %d", study->jobs);
    }
    TRY(buffer_status(&line, error));
    char *words[MOST_WORDS] = {0};
    int count = 0, files = 0;
    for (char *at = line.bytes; *at && count < MOST_WORDS - 1; at += strspn(at, " ")) {
        bool is_quoted = *at == '\'';
        char *word = at + is_quoted;
        at = word + strcspn(word, is_quoted ? "'" : " ");
        if (*at) {
            *at++ = '\0';
        }
        bool is_file = is_file_name(word) && files < MOST_FILES;
        words[count++] = is_file ? study_path(study, word, paths[files++]) : word;
    }
    struct arguments arguments;
    enum status status = arguments_parse(&arguments, command_find(words[0]), count, words, error);
    status = status == STATUS_OK ? command_run(&arguments, error) : status;
    arguments_free(&arguments);
    buffer_free(&line);
    return status;
}

enum status step_run(struct study *study, const char *name, double share, struct error *error)
{
    step_add(study, "-o %s", name);
    TRY(buffer_status(&study->line, error));
    const char *line = buffer_text(&study->line);
    bool resumes = text_starts_with(line, "sweep") && option_given(study->arguments, "resume");
    progress_begin_step(name, share / (study->counts.row_count > 0 ? 125 : 100));
    enum status status = execute(study,
                                 resumes              ? "--resume"
                                 : study->may_replace ? "--force"
                                                      : "",
                                 error);
    /* The first sweep has shown that this is the same study, but --tolerance or --counts is new. */
    if (status == STATUS_BAD_INPUT && resumes && study->sweeps > 0) {
        status = execute(study, "--force", error);
    }
    progress_end_step();
    page_say(study, "commands", "bottleflip %s--force\n", line);
    buffer_truncate(&study->line, 0);
    return signals_stop_requested()
               ? FAIL(error, STATUS_FAILED, "stopped at %s; the same command with --resume goes on",
                      name)
               : status;
}

enum status step_sweep(struct study *study, const char *name, double share, struct error *error)
{
    char path[PATH_SIZE];
    TRY(step_run(study, name, share, error));
    table_free(&study->cells);
    TRY(sweep_read(&study->cells, study_path(study, name, path), error));
    TRY(format_check_cells(&study->cells, path, error));
    study->sweeps++;
    for (size_t row = 0; row < study->cells.row_count; row++) {
        study->unstable += (int)cells_column(&study->cells, CELL_UNSTABLE)[row];
    }
    return STATUS_OK;
}

enum status step_figure(struct study *study, const char *name, struct error *error)
{
    enum status status = step_run(study, name, text_ends_with(name, ".gif") ? 2 : 0.4, error);
    const char *cause = status == STATUS_OK ? "" : error->message;
    page_say(study, name, "%s", cause);
    if (!strstr(buffer_text(&study->missing), cause)) {
        buffer_printf(&study->missing, "%s\n", cause);
    }
    return signals_stop_requested() ? status : STATUS_OK;
}
