#include "cli/progress.h"

#include <stdarg.h>
#include <string.h>

#include "cli/commands.h"
#include "physics/step.h"
#include "platform/clock.h"
#include "platform/terminal.h"

/* The job that the running command is a step of. Its shares run from 0 to 1. */
static struct {
    struct progress line;
    const char *step; /* NULL between steps */
    double from, to;  /* of that step */
    double skipped;   /* done by an earlier run */
} job;

static int screen_width(void)
{
    int columns = 80, rows = 0;
    terminal_size(stderr, &columns, &rows);
    return columns;
}

struct progress progress_start(const char *things)
{
    return (struct progress){
        .started = clock_seconds(), .on_terminal = terminal_is(stderr), .things = things};
}

void progress_say(struct progress *progress, const char *format, ...)
{
    if (!progress->on_terminal) {
        return;
    }
    char line[512];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    int width = screen_width() - 1; /* writing in the last column may start a new line */
    fprintf(stderr, "\r%-*.*s\r", width, width, line);
    fflush(stderr);
    progress->on_screen = *line != '\0';
    progress->drawn_at = clock_seconds();
}

static void write_duration(char *text, size_t size, double seconds)
{
    if (seconds < 100) {
        snprintf(text, size, "%.0f s", ceil(seconds));
    } else if (seconds < 100 * 60) {
        snprintf(text, size, "%.0f min", seconds / 60);
    } else {
        snprintf(text, size, "%.0f h %.0f min", floor(seconds / 3600),
                 floor(fmod(seconds, 3600) / 60));
    }
}

/* `skipped` is the share that says nothing of the pace. */
static void draw_bar(struct progress *progress, double share, double skipped, const char *words)
{
    double now = clock_seconds();
    if (!progress->on_terminal || (progress->on_screen && now < progress->drawn_at + 0.1)) {
        return;
    }
    char left[32] = "?";
    if (share > skipped) {
        write_duration(left, sizeof left,
                       (now - progress->started) * (1 - share) / (share - skipped));
    }
    char bar[31] = "";
    int width = (int)clamp(screen_width() - 50, 5, sizeof bar - 1);
    memset(bar, '-', (size_t)width);
    memset(bar, '#', (size_t)(share * width));
    progress_say(progress, "[%s] %3.0f%%  %s, %s left", bar, floor(100 * share), words, left);
}

void progress_count(void *context, int done, int total)
{
    struct progress *progress = context;
    double share = done < total ? (double)done / total : 1;
    if (!job.step) {
        char words[80];
        snprintf(words, sizeof words, "%d of %d %s", done, total, progress->things);
        draw_bar(progress, share, progress->done_before / fmax(total, 1), words);
        return;
    }
    share = job.from + share * (job.to - job.from);
    if (done > 0 && done == progress->done_before) {
        job.skipped = share;
        job.line.started = clock_seconds();
    }
    draw_bar(&job.line, share, job.skipped, job.step);
}

void progress_begin_step(const char *name, double share)
{
    job.line = job.line.things ? job.line : progress_start("steps");
    job.step = name;
    job.from = job.to;
    job.to = fmin(job.from + share, 1);
    draw_bar(&job.line, job.from, job.skipped, name);
}

void progress_end_step(void)
{
    job.step = NULL;
    progress_erase(&job.line);
}

bool progress_is_step(void)
{
    return job.step != NULL;
}

void progress_erase(struct progress *progress)
{
    if (progress->on_screen) {
        progress_say(progress, "%s", "");
    }
}

static const double SHOW_SECONDS = 0.5;
static const double LONG_RUN_SECONDS = 600;

static double frames_in_all(const struct session *session)
{
    int last = session_scenario(session)->record.last;
    double by_length = (double)session_throw_start(session) + session_throw_frames(session);
    return last != AUTO_INTEGER ? last : fmax(by_length, (double)session_last_frame(session));
}

static void announce(const struct session *session, double seconds_a_frame)
{
    const struct world *world = session_world(session);
    double frames = frames_in_all(session);
    bool open_ended =
        session_awaits_verdict(session) && session_scenario(session)->record.last == AUTO_INTEGER;
    /* A verdict usually comes within two seconds. */
    frames = open_ended ? fmin(frames, 2 * world->spec.fps) : frames;
    double minutes = frames * seconds_a_frame / 60;
    if (frames * seconds_a_frame > LONG_RUN_SECONDS) {
        cli_note("this needs about %.2g steps of %.2g s, which will take about %.0f %s; "
                 "Ctrl-C keeps the rows so far",
                 frames * world->clock.steps, world->clock.dt,
                 minutes < 120 ? minutes : minutes / 60, minutes < 120 ? "minutes" : "hours");
    }
}

void run_progress_update(struct run_progress *progress, const struct session *session)
{
    char warning[160];
    if (!progress->has_warned &&
        step_size_is_tiny(session_world(session), warning, sizeof warning)) {
        progress->has_warned = true;
        progress_erase(&progress->line);
        cli_note("%s", warning);
    }
    double now = clock_seconds();
    if (job.step || now < fmax(progress->line.started, progress->line.drawn_at) + SHOW_SECONDS) {
        return;
    }
    const struct clock *clock = &session_world(session)->clock;
    double done = (double)session_now(session).frame + (double)clock->step / fmax(clock->steps, 1);
    if (!progress->has_judged && done > 0) {
        progress->has_judged = true;
        announce(session, (now - progress->line.started) / done);
    }
    progress_say(&progress->line, "frame %lld, t = %.3f s", session_now(session).frame,
                 clock->time);
}
