/* What the user is told. Every part of the front end may say something; the footer shows it. */
#ifndef TUI_NOTICE_H
#define TUI_NOTICE_H

#include "draw/canvas.h"
#include "text/buffer.h"

enum {
    NOTICE_SIZE = 640
};

/* A message stays until the next key. Plain news also fades while the scene plays. */
struct notice {
    char message[NOTICE_SIZE];
    enum colour colour;
    double age;            /* s of playing */
    bool insists;          /* no other message replaces it before the next key */
    bool changed;          /* since it was last drawn */
    struct error error;    /* of the last call that failed */
    struct buffer summary; /* lines to print once the screen is closed */
};

void say(struct notice *notice, enum colour colour, const char *format, ...) PRINTF_LIKE(3, 4);

/* For news of the user's files. */
#define insist(notice, ...)                                                                        \
    ((notice)->insists = false, say(notice, __VA_ARGS__), (notice)->insists = true)

/* For a call that was given &notice->error: says why, if it failed. */
bool succeeded(struct notice *notice, enum status status);

void notice_clear(struct notice *notice);
void notice_pass_time(struct notice *notice, double elapsed);

#endif
