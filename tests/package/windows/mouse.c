/* mouse.exe COMMAND: runs the command in our console. Once the file "go" exists, it gives the
 * console a double click and a turn of the wheel, as Windows reports them. */
#include <windows.h>

static void send_mouse(HANDLE console, DWORD buttons, DWORD flags)
{
    INPUT_RECORD record = {.EventType = MOUSE_EVENT};
    record.Event.MouseEvent = (MOUSE_EVENT_RECORD){{30, 12}, buttons, 0, flags};
    DWORD written;
    WriteConsoleInputW(console, &record, 1, &written);
    Sleep(100);
}

int main(int argc, char **argv)
{
    STARTUPINFOA start = {.cb = sizeof start};
    PROCESS_INFORMATION child;
    if (argc != 2 ||
        !CreateProcessA(NULL, argv[1], NULL, NULL, TRUE, 0, NULL, NULL, &start, &child)) {
        return 2;
    }
    while (GetFileAttributesA("go") == INVALID_FILE_ATTRIBUTES) {
        Sleep(50);
    }
    HANDLE console = GetStdHandle(STD_INPUT_HANDLE);
    send_mouse(console, FROM_LEFT_1ST_BUTTON_PRESSED, 0);
    send_mouse(console, 0, 0);
    send_mouse(console, FROM_LEFT_1ST_BUTTON_PRESSED, DOUBLE_CLICK);
    send_mouse(console, 0, 0);
    send_mouse(console, WHEEL_DELTA << 16, MOUSE_WHEELED);
    DWORD code = 2;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &code);
    return (int)code;
}
