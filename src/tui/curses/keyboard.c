#include <stdlib.h>

#include "platform/clock.h"
#include "platform/terminal.h"
#include "tui/curses/escape.h"
#include "tui/curses/state.h"

static const struct {
    int code;
    int key;
} CURSES_KEYS[] = {
    {'\r', INPUT_ENTER},
    {KEY_ENTER, INPUT_ENTER},
    {'\b', INPUT_BACKSPACE},
    {KEY_BACKSPACE, INPUT_BACKSPACE},
    {KEY_UP, INPUT_UP},
    {KEY_DOWN, INPUT_DOWN},
    {KEY_LEFT, INPUT_LEFT},
    {KEY_RIGHT, INPUT_RIGHT},
    {KEY_HOME, INPUT_HOME},
    {KEY_END, INPUT_END},
    {KEY_PPAGE, INPUT_PAGE_UP},
    {KEY_NPAGE, INPUT_PAGE_DOWN},
    {KEY_DC, INPUT_DELETE},
    {KEY_F(1), INPUT_F1},
    {KEY_RESIZE, INPUT_RESIZE},
#ifdef PDCURSES
    {PADENTER, INPUT_ENTER},
    {KEY_A2, INPUT_UP},
    {KEY_C2, INPUT_DOWN},
    {KEY_B1, INPUT_LEFT},
    {KEY_B3, INPUT_RIGHT},
    {KEY_A1, INPUT_HOME},
    {KEY_C1, INPUT_END},
    {KEY_A3, INPUT_PAGE_UP},
    {KEY_C3, INPUT_PAGE_DOWN},
    {PADSLASH, '/'},
    {PADSTAR, '*'},
    {PADMINUS, '-'},
    {PADPLUS, '+'},
#endif
};

static struct input translate(int code)
{
    for (int i = 0; i < COUNT_OF(CURSES_KEYS); i++) {
        if (CURSES_KEYS[i].code == code) {
            return (struct input){.key = CURSES_KEYS[i].key};
        }
    }
    return (struct input){.key = code < 256 ? code : INPUT_NONE};
}

static void send(const struct screen *screen, const char *sequence)
{
    if (screen->takes_escapes) {
        fputs(sequence, stdout);
        fflush(stdout);
    }
}

#ifdef PDCURSES

/* It drops what is not in the mask. Windows reports a quick second press as a double click. */
static const mmask_t CLICKS =
    BUTTON1_PRESSED | BUTTON1_CLICKED | BUTTON1_DOUBLE_CLICKED | BUTTON1_TRIPLE_CLICKED;

static void start_mouse(const struct screen *screen)
{
    (void)screen;
    mouseinterval(0);
    mousemask(CLICKS | MOUSE_WHEEL_SCROLL | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
}

static struct input decode(int code)
{
    MEVENT event;
    if (code == KEY_MOUSE && getmouse(&event) == OK) { /* once: it never reports an empty queue */
        int key = event.bstate & CLICKS            ? INPUT_CLICK
                  : event.bstate & BUTTON4_PRESSED ? INPUT_WHEEL_UP
                  : event.bstate & BUTTON5_PRESSED ? INPUT_WHEEL_DOWN
                                                   : INPUT_NONE;
        return (struct input){key, event.x, event.y};
    }
    if (code == KEY_RESIZE) {
        resize_term(0, 0);
        curs_set(0);
    }
    return code >= 128 && code < 256 ? (struct input){0} : translate(code); /* not UTF-8 */
}

#else

enum {
    ESCAPE_MILLISECONDS = 50, /* a lone Esc still feels prompt */
    SEQUENCE_MILLISECONDS = 250,
};

/* We read the reports ourselves: the terminfo entries of tmux and screen would have ncurses use
 * the old form, which ends at column 223. */
static void start_mouse(const struct screen *screen)
{
    keyok(KEY_MOUSE, FALSE);
    if (tigetstr("kmous")) {
        send(screen, "\033[?1000h\033[?1006h");
    }
}

/* Esc has been read. If nothing that could continue it is waiting, it is the key itself. */
static struct input read_escape(void)
{
    int code = getch();
    if (!escape_introduces(code)) {
        if (code != ERR) {
            ungetch(code);
        }
        return (struct input){.key = INPUT_ESCAPE};
    }
    struct escape escape = {0};
    timeout(SEQUENCE_MILLISECONDS);
    while (code != ERR && !escape_add(&escape, code)) {
        do {
            code = getch();
        } while (code == KEY_RESIZE); /* the main loop looks at the size anyway */
    }
    timeout(0);
    return escape_decode(&escape, COLS);
}

static struct input decode(int code)
{
    return code == INPUT_ESCAPE ? read_escape() : translate(code);
}

#endif

void keyboard_request_receipt(struct screen *screen)
{
    if (screen->takes_escapes && (screen->gives_receipts || screen->receipts_due == 0)) {
        send(screen, "\033[5n");
        screen->receipts_due++;
        screen->last_request = clock_seconds();
    }
}

void keyboard_start(struct screen *screen)
{
    cbreak();
    noecho();
    noqiflush(); /* Ctrl-Z must not cut a picture short, or drop a receipt */
    keypad(stdscr, TRUE);
    send(screen, "\033>"); /* but the number pad types its digits: PuTTY's would send codes */
    timeout(0);
    typeahead(-1);
#ifndef PDCURSES
    if (!getenv("ESCDELAY")) {
        set_escdelay(ESCAPE_MILLISECONDS);
    }
#endif
    start_mouse(screen);
    if (screen->colours >= 256) {
        send(screen, "\033]11;?\033\\"); /* asks for the background's colour */
    }
}

/* Answers that came after we left would be typed into the shell, so we wait for them. */
void keyboard_stop(struct screen *screen)
{
    static const double PATIENCE = 1, PATIENCE_IF_SILENT = 0.25; /* s */
    double deadline = screen->gives_receipts ? clock_seconds() + PATIENCE
                                             : screen->last_request + PATIENCE_IF_SILENT;
    send(screen, "\033[?1006l\033[?1000l");
    while (screen->receipts_due > 0 && !terminal_hung_up()) {
        struct input ignored;
        double left = deadline - clock_seconds();
        if (left <= 0) {
            break;
        }
        if (!screen_read(screen, &ignored)) {
            terminal_wait(left);
        }
    }
    screen->receipts_due = 0;
}

bool screen_read(struct screen *screen, struct input *input)
{
    int code = getch();
    if (code == ERR) {
        return false;
    }
    *input = decode(code);
    if (input->key == INPUT_RECEIPT) {
        screen->gives_receipts = true;
        screen->receipts_due -= screen->receipts_due > 0;
    } else if (input->key == INPUT_REDRAW) {
        clearok(curscr, TRUE);
    }
    return true;
}
