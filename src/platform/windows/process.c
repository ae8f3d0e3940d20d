/* The child has one pipe, and writes its messages to a nameless temporary file, so the two sides
 * can never both wait, however much each has to say. */
#include "platform/process.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include "platform/files.h"
#include "platform/windows/system.h"

#include <shellapi.h>

static UINT former_code_page;

static void restore_code_page(void)
{
    fflush(NULL);
    SetConsoleOutputCP(former_code_page);
}

/* The new arguments last as long as the process, as the old ones would have. */
bool process_prepare(int *argc, char ***argv)
{
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    former_code_page = GetConsoleOutputCP();
    if (former_code_page != 0 && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_code_page);
    }

    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **arguments = wide ? calloc((size_t)count + 1, sizeof *arguments) : NULL;
    bool whole = arguments != NULL;
    for (int i = 0; whole && i < count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        arguments[i] = malloc((size_t)size);
        whole = arguments[i] &&
                WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, arguments[i], size, NULL, NULL) > 0;
    }
    LocalFree(wide);
    *argc = count;
    *argv = arguments;
    return whole;
}

/* Quotes one argument so that the child's C library reads it back unchanged: a quote is escaped
 * by a backslash, and backslashes are doubled only where a quote follows them. */
static char *add_quoted(char *end, const char *argument)
{
    *end++ = '"';
    for (const char *c = argument; *c; c++) {
        char after_backslashes = c[strspn(c, "\\")];
        if (after_backslashes == '"' || after_backslashes == '\0') {
            *end++ = '\\';
        }
        *end++ = *c;
    }
    *end++ = '"';
    *end++ = ' ';
    return end;
}

static char *join_arguments(const char *const *arguments)
{
    size_t size = 1;
    for (int i = 0; arguments[i]; i++) {
        size += 2 * strlen(arguments[i]) + 3;
    }
    char *line = calloc(size, 1);
    char *end = line;
    for (int i = 0; line && arguments[i]; i++) {
        end = add_quoted(end, arguments[i]);
    }
    return line;
}

/* A copy of a handle for a child to inherit, with only these rights; or NULL. */
static HANDLE lend(HANDLE handle, DWORD rights)
{
    HANDLE self = GetCurrentProcess(), copy = NULL;
    return DuplicateHandle(self, handle, self, &copy, rights | SYNCHRONIZE, TRUE, 0) ? copy : NULL;
}

/* The child may only append to the log, so our reading cannot move the place where it writes. */
static bool start_piped(const char *command, bool reading, FILE *onward, struct process *process)
{
    enum {
        PIPE_BYTES = 1 << 20
    };
    HANDLE ends[2];
    if (!CreatePipe(&ends[0], &ends[1], NULL, PIPE_BYTES)) {
        return false;
    }
    HANDLE ours = ends[reading ? 0 : 1], theirs = ends[reading ? 1 : 0];
    SetHandleInformation(theirs, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    int descriptor = _open_osfhandle((intptr_t)ours, reading ? _O_RDONLY : _O_WRONLY);
    FILE *stream = descriptor >= 0 ? _fdopen(descriptor, reading ? "rb" : "wb") : NULL;
    HANDLE messages = stream ? lend(handle_of(process->log), FILE_APPEND_DATA) : NULL;
    HANDLE next = onward ? lend(handle_of(onward), FILE_GENERIC_WRITE) : NULL;
    HANDLE output = onward ? next : messages;
    STARTUPINFOW streams = {.cb = sizeof streams,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = reading ? NULL : theirs,
                            .hStdOutput = reading ? theirs : output,
                            .hStdError = messages};
    PROCESS_INFORMATION child;
    struct wide line = widen(command);
    bool started =
        messages && output &&
        CreateProcessW(NULL, line.text, NULL, NULL, TRUE, 0, NULL, NULL, &streams, &child);
    DWORD cause = GetLastError();
    CloseHandle(theirs);
    CloseHandle(messages);
    CloseHandle(next);
    process->found = started || cause != ERROR_FILE_NOT_FOUND;
    if (started) {
        CloseHandle(child.hThread);
        process->pipe = stream;
        process->id = (intptr_t)child.hProcess;
    } else if (stream) {
        fclose(stream);
    } else if (descriptor >= 0) {
        _close(descriptor);
    } else {
        CloseHandle(ours);
    }
    SetLastError(cause);
    return started;
}

enum status process_start(const char *const *arguments, enum process_pipe direction, FILE *onward,
                          struct process *process, struct error *error)
{
    *process = (struct process){.found = true};
    char *command = join_arguments(arguments);
    if (!command) {
        return FAIL_MEMORY(error);
    }
    process->log = file_temporary();
    bool started =
        process->log && start_piped(command, direction == PIPE_FROM_STDOUT, onward, process);
    DWORD cause = GetLastError();
    free(command);
    if (!started) {
        if (process->log) {
            fclose(process->log);
        }
        return FAIL(error, STATUS_FAILED, "cannot run %s: Windows error %lu", arguments[0], cause);
    }
    return STATUS_OK;
}

size_t process_read_log(struct process *process, char *bytes, size_t size)
{
    OVERLAPPED place = {.Offset = (DWORD)process->log_read,
                        .OffsetHigh = (DWORD)(process->log_read >> 32)};
    DWORD count = 0;
    ReadFile(handle_of(process->log), bytes, (DWORD)size, &count, &place);
    process->log_read += count;
    return count;
}

int process_finish(struct process *process, bool kill_it, struct process_result *result)
{
    if (kill_it) {
        TerminateProcess((HANDLE)process->id, (UINT)-1);
    }
    fclose(process->pipe);
    process->pipe = NULL;
    HANDLE child = (HANDLE)process->id;
    DWORD code = 0;
    WaitForSingleObject(child, INFINITE);
    int exit_code = GetExitCodeProcess(child, &code) ? (int)code : -1;
    CloseHandle(child);
    if (result) {
        *result = (struct process_result){.found = true, .exit_code = exit_code};
        process_read_log(process, result->output, sizeof result->output - 1);
    }
    fclose(process->log);
    return exit_code;
}
