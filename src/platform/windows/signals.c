/* Windows has console events instead of signals, and neither Ctrl-Z nor SIGPIPE. A resize comes as
 * console input. */
#include "platform/signals.h"

#include <stdatomic.h>

#include "platform/windows/system.h"

static atomic_bool stop_requested;
static HANDLE wake_event;

HANDLE signals_wake_event(void)
{
    return wake_event;
}

/* Runs in a thread of its own. */
static BOOL WINAPI on_console_event(DWORD event)
{
    stop_requested = true;
    SetEvent(wake_event);
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        /* The console is closing, and returning would end the process before it has saved. */
        Sleep(INFINITE);
    }
    return TRUE;
}

void signals_catch_stop(void)
{
    if (!wake_event) {
        wake_event = CreateEventW(NULL, FALSE, FALSE, NULL);
        SetConsoleCtrlHandler(on_console_event, TRUE);
    }
}

bool signals_stop_requested(void)
{
    return stop_requested;
}

void signals_remove_if_killed(const char *path)
{
    (void)path;
}

void signals_keep_if_killed(const char *path)
{
    (void)path;
}

void signals_ignore_broken_pipe(void)
{
}

void signals_catch_keys(void)
{
}

bool signals_take_suspend(void)
{
    return false;
}

void signals_suspend(void)
{
}

void signals_watch_resize(void)
{
}
