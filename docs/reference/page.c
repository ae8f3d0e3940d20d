#include "page.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "text/buffer.h"

/* Leaves room for escapes within the 80 columns that mandoc asks for. */
static const size_t ROFF_WIDTH = 70;

static void print_escaped(const char *text, size_t length)
{
    for (const char *c = text; c < text + length; c++) {
        if (strchr("-^\"\\", *c)) {
            fputs(*c == '-' ? "\\-" : *c == '^' ? "\\(ha" : *c == '"' ? "\\(dq" : "\\e", stdout);
        } else {
            putchar(*c);
        }
    }
}

static void print_text(const char *text)
{
    print_escaped(text, strlen(text));
}

static void print_paragraph(const char *text)
{
    size_t column = 0;
    while (*text) {
        size_t length = strcspn(text, " ");
        if (column > 0) {
            column = column + length < ROFF_WIDTH ? column + 1 : 0;
            putchar(column > 0 ? ' ' : '\n');
        }
        if (column == 0 && strchr(".'", *text)) {
            fputs("\\&", stdout); /* or the line would be a request */
        }
        print_escaped(text, length);
        column += length;
        text += length + strspn(text + length, " ");
    }
    putchar('\n');
}

void print_list_start(const char *title, const char *introduction)
{
    printf(".SS %s\n", title);
    if (introduction) {
        print_paragraph(introduction);
    }
}

void print_entry(const char *names, const char *note, const char *meaning)
{
    fputs(".TP\n.BR \"", stdout);
    print_text(names);
    if (note) {
        fputs("\" \" (", stdout);
        print_text(note);
        putchar(')');
    }
    puts("\"");

    struct buffer sentence = {0};
    buffer_printf(&sentence, "%c%s.", toupper((unsigned char)meaning[0]), meaning + 1);
    print_paragraph(buffer_text(&sentence));
    buffer_free(&sentence);
}
