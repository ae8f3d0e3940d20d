#include "cli/progress.h"

#include <stdarg.h>
#include <string.h>

#include "base/maths.h"
#include "platform/clock.h"
#include "platform/terminal.h"

static int screen_width(void)
{
    int columns = 80, rows = 0;
    terminal_size(stderr, &columns, &rows);
    return columns;
}

struct progress progress_start(void)
{
    return (struct progress){.started = clock_seconds(), .on_terminal = terminal_is(stderr)};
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

void progress_count(struct progress *progress, long long done, long long total, const char *things)
{
    double now = clock_seconds();
    if (!progress->on_terminal || (progress->on_screen && now < progress->drawn_at + 0.1)) {
        return;
    }
    char left[32] = "?";
    if (done > progress->done_before) {
        double pace = (now - progress->started) / (double)(done - progress->done_before);
        write_duration(left, sizeof left, pace * fmax((double)(total - done), 0));
    }
    double share = done < total ? (double)done / (double)total : 1;
    char bar[31] = "";
    int width = (int)clamp(screen_width() - 50, 5, sizeof bar - 1);
    memset(bar, '-', (size_t)width);
    memset(bar, '#', (size_t)(share * width));
    progress_say(progress, "[%s] %3.0f%%  %lld of %lld %s, %s left", bar, floor(100 * share), done,
                 total, things, left);
}

void progress_erase(struct progress *progress)
{
    if (progress->on_screen) {
        progress_say(progress, "%s", "");
    }
}
