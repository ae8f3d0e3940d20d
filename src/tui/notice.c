#include "tui/notice.h"

#include <stdarg.h>
#include <stdio.h>

static const double NEWS_SECONDS = 4;

void say(struct notice *notice, enum colour colour, const char *format, ...)
{
    if (notice->insists) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notice->message, sizeof notice->message, format, arguments);
    va_end(arguments);
    notice->colour = colour;
    notice->age = 0;
    notice->changed = true;
}

bool succeeded(struct notice *notice, enum status status)
{
    if (status != STATUS_OK) {
        say(notice, COLOUR_BAD, "%s", notice->error.message);
    }
    return status == STATUS_OK;
}

void notice_clear(struct notice *notice)
{
    notice->message[0] = '\0';
    notice->insists = false;
}

void notice_pass_time(struct notice *notice, double elapsed)
{
    notice->age += elapsed;
    if (notice->age > NEWS_SECONDS && notice->colour == COLOUR_ACCENT) {
        notice_clear(notice);
    }
}
