/* The terminal, below curses. */
#ifndef PLATFORM_TERMINAL_H
#define PLATFORM_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

enum terminal_event {
    TERMINAL_TIMEOUT,
    TERMINAL_INPUT,
    TERMINAL_SIGNAL,  /* a stop request, Ctrl-Z or a resize: see process.h */
    TERMINAL_HUNG_UP, /* it has gone, as when a connection drops */
};

bool terminal_is(FILE *stream);

/* In cells. Returns false, and leaves both alone, if the stream is no terminal or has no size. */
bool terminal_size(FILE *stream, int *columns, int *rows);

/* Whether the stream is a terminal that obeys ANSI escape sequences. On Windows, turns them on. */
bool terminal_takes_escapes(FILE *stream);

/* Whether the terminal expects UTF-8, going by the LC_CTYPE locale that is set now. */
bool terminal_is_utf8(void);

/* Sleeps, using no CPU, until stdin has input or `seconds` have passed; for ever if negative. */
enum terminal_event terminal_wait(double seconds);

/* Whether a short write to stdout would return at once. */
bool terminal_can_write(void);

#endif
