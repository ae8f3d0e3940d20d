/* The real program on a pseudo-terminal, with libvterm as the screen that a user would see.
 * Every wait is for a condition, and fails the test with a picture of the screen if it never comes.
 */
#ifndef TESTS_SUPPORT_PTY_H
#define TESTS_SUPPORT_PTY_H

#include <stdbool.h>
#include <sys/types.h>
#include <termios.h>
#include <vterm.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Settings of TERM, those that report clicks first. */
enum {
    TERMS_WITH_MOUSE = 3,
    TERM_COUNT = 5,
};

extern const char *const TERMS[TERM_COUNT];

/* What is left out is an 80 x 24 xterm-256color in UTF-8. */
struct pty_setup {
    const char *program; /* in place of $BOTTLEFLIP */
    const char *const *arguments;
    const char *const *environment; /* "NAME=VALUE" sets and "NAME" unsets */
    const char *folder;             /* to run in */
    const char *output;             /* a file for stdout, in place of the terminal */
    int width, height;
    bool ignore_hang_up;
    bool silent;     /* the terminal answers no requests */
    long file_limit; /* bytes at which every file's disk is full */
};

struct pty {
    int master, reports; /* the shell reports the program's process id, then each stop */
    pid_t shell, program;
    struct termios modes_before;
    VTerm *terminal;
    VTermScreen *screen;
    bool silent;
    bool mouse_on, alternate_screen, cursor_hidden;
    double bytes_a_second; /* set this to slow the link; 0 is no limit */

    char *received; /* every byte so far */
    size_t received_count;
    char *text;
};

struct pty *pty_start(struct pty_setup setup);

/* Ends the program if it still runs. */
void pty_free(struct pty *pty);

void pty_type(struct pty *pty, const char *bytes);
void pty_click(struct pty *pty, int column, int row, bool pressed);
void pty_resize(struct pty *pty, int width, int height);
void pty_hang_up(struct pty *pty);

/* Takes in what the program writes for this long. */
void pty_run(struct pty *pty, double seconds);

/* The screen as lines of UTF-8, valid until the next call. */
const char *pty_text(struct pty *pty);
bool pty_shows(struct pty *pty, const char *text);

/* The number after the first `label` on the screen, or NAN. */
double pty_number(struct pty *pty, const char *label);

bool pty_is_as_before(const struct pty *pty);
bool pty_has_stopped(struct pty *pty);
double pty_cpu_seconds(const struct pty *pty);

/* The exit code, or 128 plus the signal. */
int pty_wait_exit(struct pty *pty);

#define pty_until(pty, condition)                                                                  \
    for (double pty_deadline = pty_new_deadline(); !(condition);) {                                \
        pty_keep_waiting(pty, pty_deadline, #condition, __FILE__, __LINE__);                       \
    }
#define pty_expect(pty, text) pty_until(pty, pty_shows(pty, text))

double pty_new_deadline(void);
void pty_keep_waiting(struct pty *pty, double deadline, const char *condition, const char *file,
                      int line);

/* A signal may cut the sleep short. */
void clock_sleep(double seconds);

#endif
