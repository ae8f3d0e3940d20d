/* The terminal, and the signals that wake a wait for it. */
#include "platform/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "platform/process.h"

enum {
    MOST_DRAFTS = 8,
};

static const char *_Atomic drafts[MOST_DRAFTS];
static atomic_bool stop_requested, suspend_requested;
static int wake_pipe[2] = {-1, -1};
static void (*curses_on_resize)(int);

/* A signal that arrives just before poll() would not interrupt it. So each handler also writes a
 * byte to a pipe, which poll() watches. */
static void open_wake_pipe(void)
{
    if (wake_pipe[0] >= 0 || pipe(wake_pipe) != 0) {
        return;
    }
    for (int end = 0; end < 2; end++) {
        fcntl(wake_pipe[end], F_SETFL, O_NONBLOCK);
        fcntl(wake_pipe[end], F_SETFD, FD_CLOEXEC);
    }
}

static void on_signal(int number)
{
    int saved_errno = errno;
    if (number == SIGTSTP) {
        suspend_requested = true;
    } else if (number != SIGWINCH) {
        stop_requested = true;
    } else if (curses_on_resize) {
        curses_on_resize(number);
    }
    ssize_t written = write(wake_pipe[1], "", 1);
    (void)written; /* a full pipe wakes the reader just as well */
    errno = saved_errno;
}

static void set_handler(int number, void (*handler)(int))
{
    struct sigaction action = {.sa_flags = SA_RESTART};
    action.sa_handler = handler;
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

static void catch_signal(int number)
{
    open_wake_pipe();
    set_handler(number, on_signal);
}

static bool has_handler(int number, void (*handler)(int))
{
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 && action.sa_handler == handler;
}

void signals_catch_stop(void)
{
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    if (!has_handler(SIGHUP, SIG_IGN)) {
        catch_signal(SIGHUP);
    }
}

bool signals_stop_is_caught(void)
{
    return has_handler(SIGINT, on_signal);
}

bool signals_stop_requested(void)
{
    return stop_requested;
}

static void remove_drafts_and_die(int number)
{
    for (int i = 0; i < MOST_DRAFTS; i++) {
        const char *draft = drafts[i];
        if (draft) {
            unlink(draft);
        }
    }
    set_handler(number, SIG_DFL);
    raise(number);
}

static void exchange_draft(const char *old, const char *new)
{
    for (int i = 0; i < MOST_DRAFTS; i++) {
        if (drafts[i] == old) {
            drafts[i] = new;
            return;
        }
    }
}

void signals_remove_if_killed(const char *path)
{
    static const int STOPS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    exchange_draft(NULL, path);
    for (size_t i = 0; i < sizeof STOPS / sizeof *STOPS; i++) {
        if (has_handler(STOPS[i], SIG_DFL)) {
            set_handler(STOPS[i], remove_drafts_and_die);
        }
    }
}

void signals_keep_if_killed(const char *path)
{
    exchange_draft(path, NULL);
}

void signals_catch_keys(void)
{
    catch_signal(SIGQUIT);
    if (!has_handler(SIGTSTP, SIG_IGN)) {
        catch_signal(SIGTSTP);
    }
}

bool signals_take_suspend(void)
{
    return atomic_exchange(&suspend_requested, false);
}

void signals_suspend(void)
{
    set_handler(SIGTSTP, SIG_DFL);
    raise(SIGTSTP);
    catch_signal(SIGTSTP);
}

void signals_watch_resize(void)
{
    struct sigaction old;
    if (sigaction(SIGWINCH, NULL, &old) != 0 || old.sa_handler == on_signal) {
        return;
    }
    if (old.sa_handler != SIG_DFL && old.sa_handler != SIG_IGN) {
        curses_on_resize = old.sa_handler;
    }
    catch_signal(SIGWINCH);
}

bool terminal_is(FILE *stream)
{
    return isatty(fileno(stream));
}

bool terminal_size(FILE *stream, int *columns, int *rows)
{
    struct winsize size;
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) {
        return false;
    }
    *columns = size.ws_col;
    *rows = size.ws_row;
    return true;
}

bool terminal_takes_escapes(FILE *stream)
{
    const char *name = getenv("TERM");
    return terminal_is(stream) && name && *name && strcmp(name, "dumb") != 0;
}

bool terminal_is_utf8(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

enum terminal_event terminal_wait(double seconds)
{
    struct pollfd watched[] = {
        {.fd = STDIN_FILENO, .events = POLLIN},
        {.fd = wake_pipe[0], .events = POLLIN},
    };
    int milliseconds = seconds < 0 ? -1 : (int)fmin(ceil(1000 * seconds), INT_MAX);
    int ready = poll(watched, 2, milliseconds);
    if (watched[0].revents & (POLLHUP | POLLERR | POLLNVAL)) {
        return TERMINAL_HUNG_UP;
    }
    if (ready < 0 || watched[1].revents) {
        for (char bytes[64]; read(wake_pipe[0], bytes, sizeof bytes) > 0;) {
        }
        return TERMINAL_SIGNAL;
    }
    return ready > 0 ? TERMINAL_INPUT : TERMINAL_TIMEOUT;
}

bool terminal_can_write(void)
{
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    return poll(&output, 1, 0) != 0;
}
