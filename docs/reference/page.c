#include "page.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "text/buffer.h"

/* Leaves room for escapes within the 80 columns that mandoc asks for. */
static const size_t ROFF_WIDTH = 70;

static void print_escaped(enum markup markup, const char *text, size_t length)
{
    for (const char *c = text; c < text + length; c++) {
        if (markup == ROFF && strchr("-^\"\\", *c)) {
            fputs(*c == '-' ? "\\-" : *c == '^' ? "\\(ha" : *c == '"' ? "\\(dq" : "\\e", stdout);
        } else {
            printf("%s%c", markup == MARKDOWN && *c == '|' ? "\\" : "", *c);
        }
    }
}

static void print_text(enum markup markup, const char *text)
{
    print_escaped(markup, text, strlen(text));
}

static void print_roff_paragraph(const char *text)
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
        print_escaped(ROFF, text, length);
        column += length;
        text += length + strspn(text + length, " ");
    }
    putchar('\n');
}

void print_list_start(enum markup markup, const char *title, const char *introduction,
                      const char *term)
{
    if (markup == MARKDOWN) {
        printf("\n### %s\n\n", title);
        if (introduction) {
            printf("%s\n\n", introduction);
        }
        printf("| %s | Meaning |\n|---|---|\n", term);
        return;
    }
    printf(".SS %s\n", title);
    if (introduction) {
        print_roff_paragraph(introduction);
    }
}

static void print_roff_entry(const char *names, const char *note, const char *sentence)
{
    fputs(".TP\n.BR \"", stdout);
    print_text(ROFF, names);
    if (note) {
        fputs("\" \" (", stdout);
        print_text(ROFF, note);
        putchar(')');
    }
    puts("\"");
    print_roff_paragraph(sentence);
}

static void print_markdown_entry(const char *names, const char *note, const char *sentence)
{
    fputs("| `", stdout);
    for (const char *c = names; *c; c++) {
        if (*c == ' ') {
            fputs("` `", stdout);
        } else {
            print_escaped(MARKDOWN, c, 1);
        }
    }
    putchar('`');
    if (note) {
        printf(" (%s)", note);
    }
    fputs(" | ", stdout);
    print_text(MARKDOWN, sentence);
    puts(" |");
}

void print_entry(enum markup markup, const char *names, const char *note, const char *meaning)
{
    struct buffer sentence = {0};
    buffer_printf(&sentence, "%c%s", toupper((unsigned char)meaning[0]), meaning + 1);
    if (markup == ROFF) {
        buffer_add_char(&sentence, '.');
        print_roff_entry(names, note, buffer_text(&sentence));
    } else {
        print_markdown_entry(names, note, buffer_text(&sentence));
    }
    buffer_free(&sentence);
}
