/* What the default flip costs on an 80 x 24 xterm-256color, from Enter to the verdict.
 *
 * Drawing is timed in a copy of this program, which plays the same flip on the same terminal with
 * a stopwatch round everything but the physics. All else is measured on the real program. */
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "platform/clock.h"
#include "support/pty.h"
#include "tui/app.h"
#include "tui/screen.h"

static const double PICTURE = 1.0 / PICTURES_A_SECOND; /* s */
static const double REST = 2; /* s that the paused program is watched for */

static double thread_seconds(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

static int play_with_stopwatch(enum glyphs glyphs)
{
    struct app_options options = {.glyphs = glyphs, .has_fine_glyphs = true};
    struct scenario scenario;
    struct app *app;
    struct canvas canvas = {0};
    bool resized;
    struct error error;
    setlocale(LC_CTYPE, "");
    if (scenario_open(&scenario, DEFAULT_SCENE, &error) != STATUS_OK ||
        app_create(&scenario, &options, &app, &error) != STATUS_OK ||
        screen_open(&error) != STATUS_OK || screen_fit(&canvas, &resized, &error) != STATUS_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    double drawing = 0;
    int pictures = 0;
    for (app_input(app, (struct input){.key = INPUT_ENTER}, 1);
         !phase_is_verdict(app_world(app)->bottles[0].flight.phase);) {
        double due = clock_seconds() + PICTURE;
        app_pass_time(app, PICTURE, INFINITY);
        double start = thread_seconds();
        for (struct input receipt; screen_read(&receipt);) {
        }
        app_draw(app, canvas);
        screen_show(canvas, false);
        drawing += thread_seconds() - start;
        pictures++;
        clock_sleep(fmax(due - clock_seconds(), 0)); /* the caches go as cold as they really do */
    }
    screen_close();
    printf("share %g of a core\n", drawing / (pictures * PICTURE));
    canvas_free(&canvas);
    app_destroy(app);
    scenario_free(&scenario);
    return EXIT_SUCCESS;
}

static double drawing_share(const char *self, const char *glyphs)
{
    struct pty *pty = pty_start((struct pty_setup){.program = self, .arguments = WORDS(glyphs)});
    pty_wait_exit(pty);
    double share = pty_number(pty, "share");
    pty_free(pty);
    return share;
}

struct cost {
    double bytes, busiest_bytes; /* a second */
    double speed, core, drawing, megabytes;
    double paused_bytes, paused_seconds;
};

static void watch_throw(struct pty *pty, struct cost *cost)
{
    size_t first_byte = pty->received_count, second_byte = first_byte;
    double start = clock_seconds(), second = start, cpu = pty_cpu_seconds(pty);
    pty_type(pty, "\r");
    while (!pty_shows(pty, "\\o/") && !pty_shows(pty, "fallen")) {
        pty_run(pty, PICTURE);
        if (clock_seconds() >= second + 1) {
            double rate = (double)(pty->received_count - second_byte) / (clock_seconds() - second);
            cost->busiest_bytes = fmax(cost->busiest_bytes, rate);
            second = clock_seconds();
            second_byte = pty->received_count;
        }
    }
    double seconds = clock_seconds() - start;
    cost->bytes = (double)(pty->received_count - first_byte) / seconds;
    cost->core = (pty_cpu_seconds(pty) - cpu) / seconds;
    cost->speed = pty_number(pty, "time") / seconds;
}

static void watch_pause(struct pty *pty, struct cost *cost)
{
    pty_type(pty, "p");
    pty_expect(pty, "Paused");
    pty_run(pty, 0.5);
    size_t bytes = pty->received_count;
    double cpu = pty_cpu_seconds(pty);
    pty_run(pty, REST);
    cost->paused_bytes = (double)(pty->received_count - bytes);
    cost->paused_seconds = pty_cpu_seconds(pty) - cpu;
}

static struct cost measure(const char *self, const char *glyphs)
{
    struct cost cost = {0};
    struct pty *pty =
        pty_start((struct pty_setup){.arguments = WORDS("--threads", "1", "--glyphs", glyphs)});
    pty_expect(pty, "q quit");
    watch_throw(pty, &cost);
    watch_pause(pty, &cost);
    pty_type(pty, "q");
    pty_wait_exit(pty);
    pty_free(pty);

    struct rusage usage; /* of the largest child so far, in kibibytes */
    getrusage(RUSAGE_CHILDREN, &usage);
    cost.megabytes = (double)usage.ru_maxrss * 1024 / 1e6;
    cost.drawing = drawing_share(self, glyphs);
    return cost;
}

int main(int count, char **arguments)
{
    if (count > 1) {
        return play_with_stopwatch(strcmp(arguments[1], "fine") == 0 ? GLYPHS_FINE : GLYPHS_ASCII);
    }
    struct cost ascii = measure(arguments[0], "ascii"), fine = measure(arguments[0], "fine");
    printf("| The default flip at 80x24, one thread | ASCII | Fine glyphs |\n|---|---|---|\n");
    printf("| Sent, kB a second | %.1f | %.1f |\n", ascii.bytes / 1e3, fine.bytes / 1e3);
    printf("| Sent in the busiest second, kB | %.1f | %.1f |\n", ascii.busiest_bytes / 1e3,
           fine.busiest_bytes / 1e3);
    printf("| Drawing, %% of a core | %.2f | %.2f |\n", 100 * ascii.drawing, 100 * fine.drawing);
    printf("| Everything, %% of a core | %.0f | %.0f |\n", 100 * ascii.core, 100 * fine.core);
    printf("| Simulated seconds a second | %.3f | %.3f |\n", ascii.speed, fine.speed);
    printf("| Peak memory, MB | %.1f | %.1f |\n", ascii.megabytes, fine.megabytes);
    printf("| Paused for %.0f s: CPU, ms | %.3f | %.3f |\n", REST, 1e3 * ascii.paused_seconds,
           1e3 * fine.paused_seconds);
    printf("| Paused for %.0f s: bytes sent | %.0f | %.0f |\n", REST, ascii.paused_bytes,
           fine.paused_bytes);
    return EXIT_SUCCESS;
}
