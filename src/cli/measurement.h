/* Reading a measurement, from a table or a video, with the options that say how. */
#ifndef CLI_MEASUREMENT_H
#define CLI_MEASUREMENT_H

#include "cli/options.h"
#include "study/tolerance.h"
#include "study/track/track.h"
#include "table/import/import.h"

/* clang-format off */
#define OPTIONS_IMPORT \
    {"map", 0, "NAME=COLUMN", "say what a column is, by its name or number: theta=3"}, \
    {"angles", 0, "deg|rad", "the unit of angles and spins that name none"}, \
    {"lengths", 0, "UNIT", "the unit of lengths that name none: cm, or 0.4mm a pixel"}, \
    {"decimal", 0, "point|comma", "the decimal mark, where 1,250 could be read two ways"}, \
    {"slow", 0, "FACTOR", "the video plays this many times slower than life"}, \
    {"fps", 0, "RATE", "take times from frame numbers, filmed at this rate"}, \
    {"track", 0, "TRACK", "which of several tracks is the bottle"}, \
    {"cap", 0, "TRACK", "the track of the cap; with --base it gives the angle"}, \
    {"base", 0, "TRACK", "the track of the middle of the base"}, \
    {"upright", 0, "ANGLE", "the file's angle for an upright bottle: 90deg"}, \
    {"mirror", 0, NULL, "swap left and right, as if filmed from the other side"}, \
    OPTION_ENCODING
/* clang-format on */

/* Imports the file with those options, and says on stderr what may change a result; only `import`
 * tells all of how it was read. A file that bottleflip wrote is changed only if `change_ours`;
 * otherwise it passes without a word. */
enum status cli_import(const struct arguments *arguments, const char *path, bool change_ours,
                       struct table *table, struct error *error);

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
enum status cli_track(struct track_options options, const char *path, struct track *track,
                      struct error *error);

/* clang-format off */
#define OPTION_TOLERANCE \
    {"tolerance", 0, "KEY=SIGMA", "how well KEY was measured: bottle.mass=0.1g, bands=1mm"}
/* clang-format on */

enum status cli_tolerances(const struct arguments *arguments, const struct scenario *scene,
                           struct tolerances *tolerances, struct error *error);

#endif
