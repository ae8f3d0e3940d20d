/* Windows has console events instead of signals, and neither Ctrl-Z nor SIGPIPE. A resize comes as
 * console input. */
#include "platform/terminal.h"

#include <math.h>
#include <stdatomic.h>

#include "platform/process.h"
#include "platform/windows/system.h"

static atomic_bool stop_requested;
static HANDLE wake_event;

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

bool terminal_is(FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode);
}

bool terminal_size(FILE *stream, int *columns, int *rows)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(handle_of(stream), &screen)) {
        return false;
    }
    *columns = screen.srWindow.Right - screen.srWindow.Left + 1;
    *rows = screen.srWindow.Bottom - screen.srWindow.Top + 1;
    return true;
}

/* Wine 8 accepts the mode for escape sequences, and then prints them as text. */
static bool is_wine(void)
{
    return GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != NULL;
}

bool terminal_takes_escapes(FILE *stream)
{
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stream), &mode) && !is_wine() &&
           SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool terminal_is_utf8(void)
{
    return GetConsoleOutputCP() == CP_UTF8;
}

enum terminal_event terminal_wait(double seconds)
{
    HANDLE watched[] = {GetStdHandle(STD_INPUT_HANDLE), wake_event};

    /* Wine starts to deliver keys only once somebody has looked for one. */
    INPUT_RECORD record;
    DWORD waiting = 0;
    if (!PeekConsoleInputW(watched[0], &record, 1, &waiting)) {
        return TERMINAL_HUNG_UP;
    }
    if (waiting > 0) {
        return TERMINAL_INPUT;
    }

    DWORD milliseconds = seconds < 0 ? INFINITE : (DWORD)fmin(ceil(1000 * seconds), MAXLONG);
    switch (WaitForMultipleObjects(watched[1] ? 2 : 1, watched, FALSE, milliseconds)) {
    case WAIT_OBJECT_0:
        return TERMINAL_INPUT;
    case WAIT_OBJECT_0 + 1:
        return TERMINAL_SIGNAL;
    case WAIT_TIMEOUT:
        return TERMINAL_TIMEOUT;
    default:
        return TERMINAL_HUNG_UP;
    }
}

/* A console takes each write whole, before the call returns. */
bool terminal_can_write(void)
{
    return true;
}
