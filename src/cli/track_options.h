/* The options of every command that follows a bottle through a video. */
#ifndef CLI_TRACK_OPTIONS_H
#define CLI_TRACK_OPTIONS_H

#include "cli/options.h"
#include "study/track/track.h"

/* A command lists OPTIONS_TRACK; or, if it has OPTIONS_IMPORT already, OPTIONS_BANDS. */
/* clang-format off */
#define OPTIONS_BANDS \
    {"bands", 0, "LOW,HIGH", "the heights of the two bands above the base: 4cm,15cm"}, \
    {"colour", 0, "C[,C]", "the tape's colour, low band first: red, blue or #20a050"}, \
    {"swap", 0, NULL, "take the other band for the low one"}
#define OPTIONS_TRACK OPTIONS_BANDS, \
    {"slow", 0, "FACTOR", "the video plays this many times slower than life"}, \
    {"fps", 0, "RATE", "take times from frame numbers, filmed at this rate"}, \
    {"mirror", 0, NULL, "swap left and right, as if filmed from the other side"}
/* clang-format on */

enum status cli_track_options(const struct arguments *arguments, struct track_options *options,
                              struct error *error);

/* Tracks the video with those options and a progress bar, and says on stderr what it found. */
enum status cli_track(const struct arguments *arguments, const char *path, struct track *track,
                      struct error *error);

/* For `progress` in the options, with a struct progress as its context. */
void cli_count_frames(void *progress, int done, int total);

#endif
