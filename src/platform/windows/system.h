/* What the Windows files share. */
#ifndef PLATFORM_WINDOWS_SYSTEM_H
#define PLATFORM_WINDOWS_SYSTEM_H

#define WIN32_LEAN_AND_MEAN
#include <stdio.h>
#include <windows.h>

/* Between our UTF-8 and the system's UTF-16. Both return a string from malloc, or NULL. */
wchar_t *wide_from_utf8(const char *text);
char *utf8_from_wide(const wchar_t *text);

HANDLE handle_of(FILE *stream);

#endif
