/* What the Windows files share. */
#ifndef PLATFORM_WINDOWS_SYSTEM_H
#define PLATFORM_WINDOWS_SYSTEM_H

#define WIN32_LEAN_AND_MEAN
#include <stdio.h>
#include <windows.h>

enum {
    WIDE_SIZE = 32768 /* holds the longest path, and the longest command line */
};

/* The system's UTF-16. Returned by value, so that nothing is left to free: widen(path).text. */
struct wide {
    wchar_t text[WIDE_SIZE];
};

/* What is too long becomes empty, which names no file or program. */
struct wide widen(const char *utf8);

HANDLE handle_of(FILE *stream);

#endif
