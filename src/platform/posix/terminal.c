#include "platform/terminal.h"

#include <langinfo.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "platform/posix/wake.h"

enum {
    GONE = POLLHUP | POLLERR | POLLNVAL
};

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

static void drain(int descriptor)
{
    char bytes[64];
    while (read(descriptor, bytes, sizeof bytes) > 0) {
    }
}

enum terminal_event terminal_wait(double seconds)
{
    struct pollfd watched[] = {
        {.fd = STDIN_FILENO, .events = POLLIN},
        {.fd = signals_wake_descriptor(), .events = POLLIN},
    };
    int milliseconds = seconds < 0 ? -1 : (int)fmin(ceil(1000 * seconds), INT_MAX);
    int ready = poll(watched, 2, milliseconds);
    if (watched[0].revents & GONE) {
        return TERMINAL_HUNG_UP;
    }
    if (ready < 0 || watched[1].revents) {
        drain(watched[1].fd);
        return TERMINAL_SIGNAL;
    }
    return ready > 0 ? TERMINAL_INPUT : TERMINAL_TIMEOUT;
}

bool terminal_hung_up(void)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, 0) > 0 && (input.revents & GONE);
}

bool terminal_can_write(void)
{
    struct pollfd output = {.fd = STDOUT_FILENO, .events = POLLOUT};
    return poll(&output, 1, 0) != 0;
}
