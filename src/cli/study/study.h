/* `bottleflip study`. It makes no throw and draws no figure itself: it runs the other commands, and
 * its page prints those very command lines. steps.c runs them, questions.c chooses them and reads
 * their answers, and page.c writes the page. */
#ifndef CLI_STUDY_STUDY_H
#define CLI_STUDY_STUDY_H

#include "cli/options.h"
#include "study/sweep/sweep_format.h"
#include "study/tolerance.h"

enum {
    MAX_SLOTS = 40,
};

/* Plain text for one place in page.html. A figure's is empty, or says why the figure is missing. */
struct slot {
    const char *name;
    struct buffer text;
};

/* How many throws a study spends on what. */
struct effort {
    const char *fills, *droplets;  /* as for --vary */
    int tries, throws;             /* of each case that is compared, at few droplets */
    int final_tries, final_throws; /* of the best fill, at the scene's own resolution */
    int trust_throws, heights;
    bool searches_all; /* or else only the spin and the upward speed */
    const char *movie; /* its options */
};

/* Start with zeros, but for the first four. */
struct study {
    const struct arguments *arguments;
    const char *folder;
    const struct effort *effort;
    struct scenario *scene; /* bottle.ini; and best.ini, once that is known */
    int jobs;
    bool may_replace; /* files that exist */

    struct sweep_plan hand;  /* holds its scatter */
    double capacity, height; /* of the bottle: m^3 and m */
    double speed; /* sqrt(g height): bottles of all sizes fly alike if their throws scale with it */
    struct table counts;  /* water.fill, throws and upright; or no columns */
    struct table cells;   /* of the last sweep */
    struct table fills;   /* the sweep over water.fill */
    int sweeps, unstable; /* so far */

    struct slot slots[MAX_SLOTS];
    struct buffer summary; /* summary.csv */
    struct buffer missing; /* a line for each cause of a figure that is not there */
    struct buffer line;    /* the command that is being put together */
};

/* steps.c */

/* Of a file in the study's folder. Returns `path`. */
char *study_path(const struct study *study, const char *name, char path[PATH_SIZE]);
enum status study_write(const struct study *study, const char *name, const struct buffer *text,
                        struct error *error);

/* These add words to the next command: any; the hand's scatter times `scale`; and a search of all
 * the throws that a hand can make. */
#define step_add(study, ...)                                                                       \
    (buffer_printf(&(study)->line, __VA_ARGS__), buffer_add_char(&(study)->line, ' '))
void step_add_scatter(struct study *study, double scale);
void step_add_search(struct study *study, int tries, bool is_frozen);

/* These run it, with -o `name`. `share` is its part of a study's time, in per cent. A sweep's
 * result is then in `cells`. A figure that cannot be drawn is no failure, and the page says why. */
enum status step_run(struct study *study, const char *name, double share, struct error *error);
enum status step_sweep(struct study *study, const char *name, double share, struct error *error);
enum status step_figure(struct study *study, const char *name, struct error *error);

/* questions.c */
enum status study_answer(struct study *study, struct error *error);

/* page.c */

/* `name` must last. The page leaves out each line with a slot that nobody has asked for. */
struct buffer *page_slot(struct study *study, const char *name);
#define page_say(study, name, ...) buffer_printf(page_slot(study, name), __VA_ARGS__)
void page_write(struct study *study, struct buffer *html);

#endif
