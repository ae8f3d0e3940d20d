/* What the two interactive commands, play and replay, share. */
#ifndef CLI_COMMANDS_PLAY_H
#define CLI_COMMANDS_PLAY_H

#include "cli/import_options.h"
#include "tui/app.h"

/* clang-format off */
#define OPTIONS_SCREEN \
    {"paused", 0, NULL, "start paused"}, \
    {"break", 0, "CONDITION", "pause on contact, apex, verdict or 'omega_rad_s<6'"}, \
    {"plot", 0, "COL,...", "start with live plots of these columns"}, \
    {"glyphs", 0, "ascii|fine", "draw in ASCII, or in braille and blocks"}, \
    {"background", 0, "dark|light", "the terminal's background, if it does not say"}, \
    {"history", 0, "MB", "memory for stepping back quickly (20)"}, \
    OPTION_THREADS, \
    {"measured", 0, "FILE", "lay a measurement over the plots, read with the options below"}, \
    {"offset", 0, "S", "take this time_offset off the measurement's times"}, \
    OPTIONS_IMPORT
/* clang-format on */

/* Adds OPTIONS_SCREEN to `options`, and shows the scenario until the user quits. */
enum status play_on_screen(const struct arguments *arguments, const struct scenario *scenario,
                           struct app_options options, struct error *error);

#endif
