#include "support/pty.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "platform/clock.h"
#include "text/words.h"

static const double PATIENCE = 60; /* s */
static const double GLANCE = 0.004;

const char *const TERMS[TERM_COUNT] = {"TERM=xterm-256color", "TERM=tmux", "TERM=screen",
                                       "TERM=linux", "TERM=vt100"};

/* Not Check's, since the benchmark and the README's pictures use this file too. */
#define REQUIRE(condition) require(condition, #condition)

static void require(bool holds, const char *condition)
{
    if (!holds) {
        perror(condition);
        exit(EXIT_FAILURE);
    }
}

static void set_environment(const char *const *settings)
{
    for (; settings && *settings; settings++) {
        if (strchr(*settings, '=')) {
            putenv((char *)*settings); /* it is never written to, and outlives the exec */
        } else {
            unsetenv(*settings);
        }
    }
}

static void become_program(const struct pty_setup *setup)
{
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN);
    tcsetpgrp(STDIN_FILENO, getpid());
    signal(SIGTTOU, SIG_DFL);
    signal(SIGTSTP, SIG_DFL);
    set_environment(WORDS("TERM=xterm-256color", "LC_ALL=C.UTF-8", "NO_COLOR", "ESCDELAY", "LINES",
                          "COLUMNS", "COLORFGBG"));
    set_environment(setup->environment);
    if (setup->file_limit > 0) {
        struct rlimit limit = {(rlim_t)setup->file_limit, (rlim_t)setup->file_limit};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    const char *arguments[32] = {setup->program ? setup->program : getenv("BOTTLEFLIP")};
    for (int i = 0; setup->arguments && setup->arguments[i]; i++) {
        arguments[i + 1] = setup->arguments[i];
    }
    if (arguments[0] && (!setup->folder || chdir(setup->folder) == 0) &&
        (!setup->output || freopen(setup->output, "w", stdout))) {
        execv(arguments[0], (char *const *)arguments);
    }
    _exit(127);
}

/* Ctrl-Z stops only a job that has a shell above it in its session, so we play that shell. */
static void become_shell(const struct pty_setup *setup, int slave, int reports)
{
    setsid();
    ioctl(slave, TIOCSCTTY, 0);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        dup2(slave, stream);
    }
    signal(SIGHUP, setup->ignore_hang_up ? SIG_IGN : SIG_DFL);
    pid_t program = fork();
    if (program == 0) {
        become_program(setup);
    }
    int status = 0;
    while (write(reports, &program, sizeof program) > 0 &&
           waitpid(program, &status, WUNTRACED) == program && WIFSTOPPED(status)) {
    }
    _exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

static int on_property(VTermProp property, VTermValue *value, void *user)
{
    struct pty *pty = user;
    if (property == VTERM_PROP_MOUSE) {
        pty->mouse_on = value->number != VTERM_PROP_MOUSE_NONE;
    } else if (property == VTERM_PROP_ALTSCREEN) {
        pty->alternate_screen = value->boolean;
    } else if (property == VTERM_PROP_CURSORVISIBLE) {
        pty->cursor_hidden = !value->boolean;
    }
    return 1;
}

static void on_answer(const char *bytes, size_t count, void *user)
{
    const struct pty *pty = user;
    if (!pty->silent) {
        ssize_t written = write(pty->master, bytes, count);
        (void)written; /* the program may have gone */
    }
}

static void open_screen(struct pty *pty, int width, int height)
{
    static const VTermScreenCallbacks CALLBACKS = {.settermprop = on_property};
    pty->terminal = vterm_new(height, width);
    vterm_set_utf8(pty->terminal, 1);
    vterm_output_set_callback(pty->terminal, on_answer, pty);
    pty->screen = vterm_obtain_screen(pty->terminal);
    vterm_screen_set_callbacks(pty->screen, &CALLBACKS, pty);
    vterm_screen_enable_altscreen(pty->screen, 1);
    vterm_screen_reset(pty->screen, 1);
    pty_resize(pty, width, height);
}

struct pty *pty_start(struct pty_setup setup)
{
    struct pty *pty = calloc(1, sizeof *pty);
    REQUIRE(pty != NULL);
    pty->silent = setup.silent;
    pty->master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    REQUIRE(pty->master >= 0 && grantpt(pty->master) == 0 && unlockpt(pty->master) == 0);
    int slave = open(ptsname(pty->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    int reports[2];
    REQUIRE(slave >= 0 && pipe(reports) == 0 && tcgetattr(slave, &pty->modes_before) == 0);
    open_screen(pty, setup.width ? setup.width : 80, setup.height ? setup.height : 24);

    pty->shell = fork();
    if (pty->shell == 0) {
        close(pty->master);
        become_shell(&setup, slave, reports[1]);
    }
    close(slave);
    close(reports[1]);
    pty->reports = reports[0];
    REQUIRE(read(pty->reports, &pty->program, sizeof pty->program) == sizeof pty->program);
    return pty;
}

void pty_free(struct pty *pty)
{
    if (pty->shell > 0) {
        kill(pty->program, SIGKILL);
        waitpid(pty->shell, NULL, 0);
    }
    pty_hang_up(pty);
    close(pty->reports);
    vterm_free(pty->terminal);
    free(pty->received);
    free(pty->text);
    free(pty);
}

void pty_type(struct pty *pty, const char *bytes)
{
    REQUIRE(write(pty->master, bytes, strlen(bytes)) == (ssize_t)strlen(bytes));
}

void pty_click(struct pty *pty, int column, int row, bool pressed)
{
    vterm_mouse_move(pty->terminal, row, column, VTERM_MOD_NONE);
    vterm_mouse_button(pty->terminal, 1, pressed, VTERM_MOD_NONE);
}

void pty_resize(struct pty *pty, int width, int height)
{
    struct winsize size = {.ws_col = (unsigned short)width, .ws_row = (unsigned short)height};
    vterm_set_size(pty->terminal, height, width);
    REQUIRE(ioctl(pty->master, TIOCSWINSZ, &size) == 0);
}

void pty_hang_up(struct pty *pty)
{
    if (pty->master >= 0) {
        close(pty->master);
    }
    pty->master = -1;
}

/* Returns whether anything came. */
static bool receive(struct pty *pty, double seconds)
{
    char bytes[16384];
    size_t most = sizeof bytes;
    if (pty->bytes_a_second > 0) {
        most = (size_t)(pty->bytes_a_second * GLANCE);
        clock_sleep(GLANCE);
    }
    struct pollfd master = {.fd = pty->master, .events = POLLIN};
    if (poll(&master, 1, (int)(1000 * seconds)) <= 0) {
        return false;
    }
    ssize_t count = read(pty->master, bytes, most);
    if (count <= 0) {
        clock_sleep(seconds);
        return false;
    }
    pty->received = realloc(pty->received, pty->received_count + (size_t)count + 1);
    REQUIRE(pty->received != NULL);
    memcpy(pty->received + pty->received_count, bytes, (size_t)count);
    pty->received_count += (size_t)count;
    pty->received[pty->received_count] = 0;
    vterm_input_write(pty->terminal, bytes, (size_t)count);
    return true;
}

void pty_run(struct pty *pty, double seconds)
{
    double end = clock_seconds() + seconds;
    while (clock_seconds() < end) {
        receive(pty, GLANCE);
    }
}

const char *pty_text(struct pty *pty)
{
    int width, height;
    vterm_get_size(pty->terminal, &height, &width);
    struct buffer text = {0};
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            VTermScreenCell cell;
            vterm_screen_get_cell(pty->screen, (VTermPos){row, column}, &cell);
            utf8_add(&text, cell.chars[0] ? cell.chars[0] : ' ');
        }
        buffer_add_char(&text, '\n');
    }
    free(pty->text);
    buffer_add(&text, "");
    pty->text = text.bytes;
    return pty->text;
}

bool pty_shows(struct pty *pty, const char *text)
{
    return strstr(pty_text(pty), text) != NULL;
}

double pty_number(struct pty *pty, const char *label)
{
    for (const char *at = pty_text(pty); (at = strstr(at, label)) != NULL;) {
        char *end;
        at += strlen(label);
        double value = strtod(at, &end);
        if (end != at) {
            return value;
        }
    }
    return NAN;
}

bool pty_is_as_before(const struct pty *pty)
{
    struct termios modes;
    return tcgetattr(pty->master, &modes) == 0 && modes.c_lflag == pty->modes_before.c_lflag &&
           modes.c_iflag == pty->modes_before.c_iflag &&
           modes.c_oflag == pty->modes_before.c_oflag && !pty->mouse_on && !pty->alternate_screen &&
           !pty->cursor_hidden;
}

bool pty_has_stopped(struct pty *pty)
{
    struct pollfd reports = {.fd = pty->reports, .events = POLLIN};
    pid_t program;
    return poll(&reports, 1, 0) > 0 && read(pty->reports, &program, sizeof program) > 0;
}

double pty_cpu_seconds(const struct pty *pty)
{
    clockid_t clock;
    struct timespec used = {0};
    REQUIRE(clock_getcpuclockid(pty->program, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

int pty_wait_exit(struct pty *pty)
{
    int status = 0;
    pty_until(pty, waitpid(pty->shell, &status, WNOHANG) == pty->shell);
    pty->shell = 0;
    while (receive(pty, 0)) {
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

double pty_new_deadline(void)
{
    return clock_seconds() + PATIENCE;
}

void pty_keep_waiting(struct pty *pty, double deadline, const char *condition, const char *file,
                      int line)
{
    if (clock_seconds() > deadline) {
        fputs(pty_text(pty), stderr);
        kill(pty->program, SIGKILL);
        fprintf(stderr, "%s:%d: waited in vain for %s\n", file, line, condition);
        exit(EXIT_FAILURE);
    }
    receive(pty, 5 * GLANCE);
}

void clock_sleep(double seconds)
{
    if (seconds > 0) {
        struct timespec span = {.tv_sec = (time_t)seconds};
        span.tv_nsec = (long)(1e9 * (seconds - (double)span.tv_sec));
        nanosleep(&span, NULL);
    }
}
