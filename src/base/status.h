/* How every layer reports failure: a status, and one line for the user in a struct error. */
#ifndef BASE_STATUS_H
#define BASE_STATUS_H

#include <assert.h> /* for what no input can cause */

#if defined(__MINGW32__)
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum status {
    STATUS_OK,
    STATUS_FAILED,    /* I/O or memory: exit code 1 */
    STATUS_BAD_INPUT, /* the user's input or usage: exit code 2 */
    STATUS_BAD_THROW, /* the same, for a throw that no hand can make: in a sweep, only a miss */
    STATUS_UNSTABLE,  /* the simulation ran away: exit code 1 */
};

struct error {
    char message[512]; /* one line, with no newline */
};

/* Control characters become spaces, so that quoted input cannot break the line. A character
 * that was cut short becomes '?'. */
void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts context in front of the message, as in "throw.ini:12: ". */
void error_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* return EXPLAINED(status, error, "%s: ", path); does that if the variable holds a failure. */
#define EXPLAINED(status, error, ...)                                                              \
    ((status) == STATUS_OK ? STATUS_OK : (error_prefix(error, __VA_ARGS__), (status)))

/* return FAIL(error, STATUS_BAD_INPUT, "no body is named '%s'", name); */
#define FAIL(error, code, ...) (error_set(error, __VA_ARGS__), (enum status)(code))
#define FAIL_MEMORY(error) FAIL(error, STATUS_FAILED, "out of memory")

/* Passes a failure on to the caller. Use it only where nothing is left to free. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        enum status tried = (call);                                                                \
        if (tried != STATUS_OK) {                                                                  \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

#endif
