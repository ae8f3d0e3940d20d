#include "tui/screen.h"

#include <stdlib.h>
#include <string.h>

#include "platform/clock.h"
#include "platform/process.h"
#include "platform/terminal.h"

#define NCURSES_WIDECHAR 1
#define PDC_NCMOUSE
#if defined(_WIN32) && __has_include(<pdcurses.h>)
#include <pdcurses.h> /* MSYS2's name for it */
#else
#define PDC_WIDE
#include <curses.h>
#endif

#ifndef PDCURSES
#include <term.h>
#endif

static struct screen {
    SCREEN *terminal;
    int colours;          /* 0 for none */
    bool default_colours; /* whether the terminal's own colours can be asked for */
    bool light_background;
    short pairs[COLOUR_COUNT][COLOUR_COUNT]; /* by wash and ink; 0 until it is first used */
    short pair_count;

    /* A link such as SSH swallows megabytes without pushing back. So we ask the terminal for a
     * receipt after each picture, and keep only a few pictures on their way. */
    bool takes_escapes;
    bool gives_receipts;
    int receipts_due;
    double last_request; /* s */

    double paste_ends; /* s: unless more of it comes by then */
} screen;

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

static void send(const char *sequence)
{
    if (screen.takes_escapes) {
        fputs(sequence, stdout);
        fflush(stdout);
    }
}

#ifdef PDCURSES

/* It drops what is not in the mask. Windows reports a quick second press as a double click. */
static const mmask_t CLICKS =
    BUTTON1_PRESSED | BUTTON1_CLICKED | BUTTON1_DOUBLE_CLICKED | BUTTON1_TRIPLE_CLICKED;

static void start_input(void)
{
    mouseinterval(0);
    mousemask(CLICKS | MOUSE_WHEEL_SCROLL | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
}

static const double PASTE_PATIENCE = 0.1; /* s */

/* A console does not mark a paste. But nobody types so many keys in an instant, unless it is the
 * same key held down. */
static bool starts_paste(int code)
{
    enum {
        BURST = 8
    };
    int codes[BURST] = {code}, count = 1, changes = 0;
    while (count < BURST && codes[count - 1] < KEY_MIN && (codes[count] = getch()) != ERR) {
        changes += codes[count] != codes[count - 1];
        count++;
    }
    bool is_burst = count == BURST && changes > BURST / 2;
    while (--count > 0) {
        ungetch(codes[count]);
    }
    return is_burst;
}

static struct input decode(int code)
{
    MEVENT event;
    if (starts_paste(code)) {
        screen.paste_ends = clock_seconds() + PASTE_PATIENCE;
    }
    if (code == KEY_MOUSE && getmouse(&event) == OK) { /* once: it never reports an empty queue */
        int key = event.bstate & CLICKS            ? INPUT_CLICK
                  : event.bstate & BUTTON4_PRESSED ? INPUT_WHEEL_UP
                  : event.bstate & BUTTON5_PRESSED ? INPUT_WHEEL_DOWN
                                                   : INPUT_NONE;
        return (struct input){key, event.x, event.y, false};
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

static const double PASTE_PATIENCE = 2; /* s, in case the mark at its end is lost */

static void start_input(void)
{
    if (!getenv("ESCDELAY")) {
        set_escdelay(ESCAPE_MILLISECONDS);
    }
    /* We read mouse reports ourselves: the terminfo entries of tmux and screen would have ncurses
     * use the old form, which ends at column 223. */
    keyok(KEY_MOUSE, FALSE);
    if (tigetstr("kmous")) {
        send("\033[?1000h\033[?1006h");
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

/* Turns on what curses does not know about. */
static void keyboard_start(void)
{
    cbreak();
    noecho();
    noqiflush(); /* Ctrl-Z must not cut a picture short, or drop a receipt */
    keypad(stdscr, TRUE);
    send("\033>"); /* but the number pad types its digits: PuTTY's would send codes */
    timeout(0);
    typeahead(-1);
    send("\033[?2004h"); /* marks the start and the end of a paste */
    start_input();
    if (screen.colours >= 256) {
        send("\033]11;?\033\\"); /* asks for the background's colour */
    }
}

/* Answers that came after we left would be typed into the shell, so we wait for them. */
static void keyboard_stop(void)
{
    static const double PATIENCE = 1, PATIENCE_IF_SILENT = 0.25; /* s */
    double deadline = screen.gives_receipts ? clock_seconds() + PATIENCE
                                            : screen.last_request + PATIENCE_IF_SILENT;
    send("\033[?1006l\033[?1000l\033[?2004l");
    while (screen.receipts_due > 0) {
        struct input ignored;
        double left = deadline - clock_seconds();
        if (left <= 0 || (!screen_read(&ignored) && terminal_wait(left) == TERMINAL_HUNG_UP)) {
            break;
        }
    }
    screen.receipts_due = 0;
}

bool screen_read(struct input *input)
{
    int code = getch();
    if (code == ERR) {
        return false;
    }
    *input = decode(code);
    double now = clock_seconds();
    input->pasted =
        input->key == INPUT_PASTE_START || (now < screen.paste_ends && input->key < INPUT_RESIZE);
    if (input->pasted || input->key == INPUT_PASTE_END) {
        screen.paste_ends = input->pasted ? now + PASTE_PATIENCE : 0;
    }
    if (input->key == INPUT_RECEIPT) {
        screen.gives_receipts = true;
        screen.receipts_due -= screen.receipts_due > 0;
    } else if (input->key == INPUT_REDRAW) {
        clearok(curscr, TRUE);
    }
    return true;
}

enum {
    MAX_RECEIPTS_DUE = 2
};

/* A receipt that takes longer has been lost, s. */
static const double RECEIPT_PATIENCE = 3;

#define HEADLESS_REMEDY "'bottleflip run' works without one"

enum status screen_check(struct error *error)
{
    if (!terminal_is(stdin) || !terminal_is(stdout)) {
        return FAIL(error, STATUS_BAD_INPUT, "standard %s is not a terminal; " HEADLESS_REMEDY,
                    terminal_is(stdout) ? "input" : "output");
    }
#ifndef PDCURSES
    if (!terminal_takes_escapes(stdout)) {
        const char *name = getenv("TERM");
        return FAIL(error, STATUS_BAD_INPUT,
                    "TERM is %s: try 'TERM=xterm bottleflip', or 'bottleflip run' for a CSV",
                    name && *name ? name : "not set");
    }
#endif
    return STATUS_OK;
}

/* Asked first, because a newterm that fails leaks memory. NULL stands for TERM. */
static bool is_described(const char *name)
{
#ifdef PDCURSES
    (void)name;
    return true;
#else
    int reason;
    return setupterm(name, fileno(stdout), &reason) == OK && del_curterm(cur_term) == OK;
#endif
}

/* A terminal that this machine has never heard of, as often over SSH, is most likely an xterm. */
static enum status start_curses(struct error *error)
{
    static const char *const NAMES[] = {NULL, "xterm", "vt100"};
    for (int i = 0; i < COUNT_OF(NAMES) && !screen.terminal; i++) {
        screen.terminal = is_described(NAMES[i]) ? newterm(NAMES[i], stdout, stdin) : NULL;
    }
    if (!screen.terminal) {
        return FAIL(error, STATUS_FAILED,
                    "no terminal descriptions were found: install ncurses-base, or set TERMINFO");
    }
#ifndef PDCURSES
    const char *move_cursor = tigetstr("cup");
    if (!move_cursor) {
        endwin();
        delscreen(screen.terminal);
        return FAIL(error, STATUS_BAD_INPUT,
                    "TERM names a terminal that cannot move its cursor: try TERM=xterm");
    }
    screen.takes_escapes = strncmp(move_cursor, "\033[", 2) == 0;

    /* Until it has been left and entered once, ncurses 6.4 writes out each move of the cursor by
     * itself. After that a picture is one write, which is cheaper and cannot tear. */
    endwin();
    refresh();
#endif
    return STATUS_OK;
}

#if defined(NCURSES_EXT_COLORS) && NCURSES_EXT_COLORS >= 20170401

/* xterm's palette past the 16 named colours: a cube of 6 x 6 x 6, then 24 greys. */
static int rgb_of(int number)
{
    static const int LEVELS[] = {0, 95, 135, 175, 215, 255};
    if (number >= 232) {
        return 0x010101 * (8 + 10 * (number - 232));
    }
    if (number < 16) {
        return (number & 1 ? 0xff0000 : 0) | (number & 2 ? 0xff00 : 0) | (number & 4 ? 0xff : 0);
    }
    int cube = number - 16;
    return LEVELS[cube / 36] << 16 | LEVELS[cube / 6 % 6] << 8 | LEVELS[cube % 6];
}

/* With a TERM such as xterm-direct a colour's number is its red, green and blue. But up to 256 of
 * the lowest still name the palette, so a pure blue gets a trace of green. */
static int terminal_colour(int number)
{
    bool is_direct = COLORS >= 1 << 24;
    return is_direct && number >= 8 ? rgb_of(number) | (rgb_of(number) < 256 ? 0x100 : 0) : number;
}

static void set_pair(int pair, int ink, int paper)
{
    init_extended_pair(pair, terminal_colour(ink), terminal_colour(paper));
}

#else

static void set_pair(int pair, int ink, int paper)
{
    init_pair((short)pair, (short)ink, (short)paper);
}

#endif

/* An attr_t holds the number of a pair in a byte, so only the pairs in use get one. */
static attr_t mix(enum colour colour, enum colour wash)
{
    bool light = screen.light_background && screen.default_colours;
    int ink = palette_number(colour, screen.colours, light);
    int paper = screen.default_colours ? palette_number(wash, screen.colours, light) : COLOR_BLACK;
    if (ink == TERMINAL_DEFAULT && wash == COLOUR_PLAIN) {
        return colour == COLOUR_FAINT ? A_DIM : A_NORMAL;
    }
#ifdef PDCURSES
    if (ink >= 0 && ink < 16) { /* it may count blue, green, red where ANSI counts the other way */
        ink = (ink & 8) | (ink & 1 ? COLOR_RED : 0) | (ink & 2 ? COLOR_GREEN : 0) |
              (ink & 4 ? COLOR_BLUE : 0);
    }
#endif
    short *pair = &screen.pairs[wash][colour];
    if (*pair == 0 && screen.pair_count + 1 < int_min(COLOR_PAIRS, 256)) {
        *pair = ++screen.pair_count;
        set_pair(*pair, ink, paper);
    }
    return (attr_t)COLOR_PAIR(*pair);
}

static int start_colours(void)
{
    const char *no_colour = getenv("NO_COLOR");
    if ((no_colour && *no_colour) || !has_colors() || start_color() != OK) {
        return 0;
    }
    /* For any more, PDCurses writes escape sequences. */
    return terminal_takes_escapes(stdout) ? COLORS : int_min(COLORS, 8);
}

enum status screen_open(struct error *error)
{
    screen = (struct screen){0};
    signals_catch_stop();
    signals_catch_keys();
    TRY(start_curses(error));
    signals_watch_resize();

    screen.colours = start_colours();
    screen.default_colours = screen.colours > 0 && use_default_colors() == OK;
    leaveok(stdscr, TRUE);
    curs_set(0);
    keyboard_start();
    return STATUS_OK;
}

void screen_close(void)
{
    keyboard_stop();
    endwin();
    delscreen(screen.terminal);
}

void screen_suspend(void)
{
    keyboard_stop();
    endwin();
    signals_suspend();
    clearok(curscr, TRUE);
    refresh();
    keyboard_start();
}

static bool is_tinted(void)
{
    return screen.colours >= 256 && screen.default_colours;
}

enum status screen_fit(struct canvas *canvas, bool *resized, struct error *error)
{
    if (!canvas->cells || getmaxx(stdscr) != canvas->width || getmaxy(stdscr) != canvas->height) {
        canvas_free(canvas);
        *resized = true;
        TRY(canvas_create(canvas, getmaxx(stdscr), getmaxy(stdscr), GLYPHS_ASCII, error));
        canvas->tinted = is_tinted();
    }
    return STATUS_OK;
}

bool screen_is_ready(void)
{
    if (screen.gives_receipts && screen.receipts_due >= MAX_RECEIPTS_DUE) {
        if (clock_seconds() - screen.last_request < RECEIPT_PATIENCE) {
            return false;
        }
        screen.gives_receipts = false; /* until the next one comes */
        screen.receipts_due = 1;
    }
    return true;
}

static void put_cell(int column, int row, struct canvas_cell cell)
{
    attr_t attributes = mix(cell.style.colour, is_tinted() ? cell.wash : COLOUR_PLAIN) |
                        (cell.style.attributes & ATTRIBUTE_REVERSE ? A_REVERSE : A_NORMAL) |
                        (cell.style.attributes & ATTRIBUTE_BOLD ? A_BOLD : A_NORMAL);
    if (cell.glyph < 128) {
        chtype character = cell.glyph | attributes;
        mvaddchnstr(row, column, &character, 1);
    } else {
        cchar_t character;
        wchar_t glyph[] = {(wchar_t)cell.glyph, 0};
        setcchar(&character, glyph, attributes & ~A_COLOR, (short)PAIR_NUMBER(attributes), NULL);
        mvadd_wchnstr(row, column, &character, 1);
    }
}

void screen_show(struct canvas canvas, bool light_background)
{
    if (screen.light_background != light_background) {
        screen.light_background = light_background;
        memset(screen.pairs, 0, sizeof screen.pairs);
        screen.pair_count = 0;
    }
    erase();
    for (int row = 0; row < canvas.height; row++) {
        for (int column = 0; column < canvas.width; column++) {
            struct canvas_cell cell = canvas.cells[row * canvas.stride + column];
            if (cell.glyph != ' ' || cell.style.attributes || cell.wash) {
                put_cell(column, row, cell);
            }
        }
    }
    refresh();
    if (screen.takes_escapes && (screen.gives_receipts || screen.receipts_due == 0)) {
        send("\033[5n"); /* asks for a receipt */
        screen.receipts_due++;
        screen.last_request = clock_seconds();
    }
}
