#include "cli/measurement.h"

#include <stdlib.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/progress.h"
#include "text/units.h"
#include "text/words.h"

static enum status read_words(const struct arguments *arguments, struct import_options *options,
                              struct error *error)
{
    static const char *const ANGLES[] = {"deg", "rad", NULL};
    static const char *const MARKS[] = {"point", "comma", NULL};
    int angles = COUNT_OF(ANGLES) - 1;
    int mark = COUNT_OF(MARKS) - 1;
    TRY(option_choice(arguments, "angles", ANGLES, &angles, error));
    TRY(option_choice(arguments, "decimal", MARKS, &mark, error));
    options->angles = ANGLES[angles];
    options->decimal = (enum decimal_mark)(DECIMAL_POINT + mark);
    options->lengths = option_text(arguments, "lengths");
    options->track = option_text(arguments, "track");
    options->cap = option_text(arguments, "cap");
    options->base = option_text(arguments, "base");
    options->mirror = option_given(arguments, "mirror");

    const char *map;
    for (int at = 0; (map = option_next(arguments, "map", &at));) {
        if (options->map_count == IMPORT_MAX_MAPS) {
            return FAIL(error, STATUS_BAD_INPUT, "--map may be given %d times", IMPORT_MAX_MAPS);
        }
        options->maps[options->map_count++] = map;
    }
    return STATUS_OK;
}

/* Into values that start as 0. */
static enum status read_film_speed(const struct arguments *arguments, double *slow, double *fps,
                                   struct error *error)
{
    TRY(option_quantity(arguments, "slow", "", 1e-3, 1e6, slow, error));
    TRY(option_quantity(arguments, "fps", "Hz", 1, 1e7, fps, error));
    if (*slow > 0 && *fps > 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "give --slow or --fps, not both: --fps is the rate of filming");
    }
    return STATUS_OK;
}

enum status cli_import(const struct arguments *arguments, const char *path, bool change_ours,
                       struct table *table, struct error *error)
{
    struct import_options options = {.spare_ours = !change_ours,
                                     .brief = strcmp(arguments->command->name, "import") != 0};
    *table = (struct table){0};
    TRY(read_words(arguments, &options, error));
    TRY(read_film_speed(arguments, &options.slow, &options.fps, error));
    TRY(option_quantity(arguments, "upright", "rad", -2 * PI, 2 * PI, &options.upright, error));
    struct buffer notes = {0};
    enum status status = import_file(path, &options, table, &notes, error);
    if (status == STATUS_OK && (change_ours || !table_is_ours(table))) {
        cli_note_lines(path, buffer_text(&notes));
    }
    buffer_free(&notes);
    return status;
}

/* The hues of common tapes, in degrees. */
static const struct {
    const char *name;
    double hue;
} COLOURS[] = {{"red", 0},    {"orange", 25}, {"yellow", 55},  {"green", 135},
               {"cyan", 185}, {"blue", 220},  {"purple", 275}, {"pink", 325}};

static const double LEAST_HUE_DIFFERENCE = 45 * DEGREE;

static enum status read_hue(const char *text, double *hue, struct error *error)
{
    for (int i = 0; i < COUNT_OF(COLOURS); i++) {
        if (text_same(text, COLOURS[i].name)) {
            *hue = COLOURS[i].hue * DEGREE;
            return STATUS_OK;
        }
    }
    const char *digits = text + (*text == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--colour: '%s' is not red, orange, yellow, green, cyan, blue, purple, pink, "
                    "or a code such as #20a050",
                    text);
    }
    unsigned long code = strtoul(digits, NULL, 16);
    double red = (double)(code >> 16), green = (double)(code >> 8 & 255),
           blue = (double)(code & 255);
    vec2 colour = {red - (green + blue) / 2, sqrt(3) / 2 * (green - blue)};
    if (vec2_length(colour) < 40) {
        return FAIL(error, STATUS_BAD_INPUT, "--colour: '%s' is too grey; use bright tape", text);
    }
    *hue = portable_atan2(colour.y, colour.x);
    return STATUS_OK;
}

static enum status read_colours(const char *text, double hues[2], struct error *error)
{
    char copy[128], *rest = text_copy_into(copy, sizeof copy, text);
    TRY(read_hue(text_next_item(&rest), &hues[0], error));
    hues[1] = hues[0];
    if (rest) {
        TRY(read_hue(text_trim(rest), &hues[1], error));
    }
    if (hues[0] != hues[1] && fabs(wrap_angle(hues[1] - hues[0])) < LEAST_HUE_DIFFERENCE) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--colour: '%s' are too alike to tell apart; name only one of them", text);
    }
    return STATUS_OK;
}

static enum status read_heights(const char *text, double heights[2], struct error *error)
{
    char copy[128], *rest = text_copy_into(copy, sizeof copy, text ? text : "");
    const char *low = text_next_item(&rest);
    if (!rest || strchr(rest, ',')) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "give the heights of the middles of the two bands above the base, as in "
                    "--bands 4cm,15.5cm");
    }
    if (quantity_parse(low, "m", &heights[0], error) != STATUS_OK ||
        quantity_parse(text_trim(rest), "m", &heights[1], error) != STATUS_OK) {
        error_prefix(error, "--bands: ");
        return STATUS_BAD_INPUT;
    }
    if (heights[0] > 1 || heights[1] > 1) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--bands %s is over a metre; give each height its unit, as in 4cm,15cm", text);
    }
    if (heights[0] < 0 || heights[1] < heights[0] + 0.01) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "--bands %s: LOW must be 0 or more, and HIGH at least 1 cm above it", text);
    }
    return STATUS_OK;
}

enum status cli_track_options(const struct arguments *arguments, struct track_options *options,
                              struct error *error)
{
    *options = (struct track_options){.swap = option_given(arguments, "swap"),
                                      .mirror = option_given(arguments, "mirror")};
    const char *colours = option_text(arguments, "colour");
    TRY(read_heights(option_text(arguments, "bands"), options->heights, error));
    TRY(read_colours(colours ? colours : "red", options->hues, error));
    return read_film_speed(arguments, &options->slow, &options->fps, error);
}

enum status cli_track(struct track_options options, const char *path, struct track *track,
                      struct error *error)
{
    struct progress progress = progress_start("frames");
    options.progress = progress_count;
    options.context = &progress;
    struct buffer notes = {0};
    enum status status = track_video(path, &options, track, &notes, error);
    progress_erase(&progress);
    cli_note_lines(path, buffer_text(&notes));
    buffer_free(&notes);
    return status;
}

enum status cli_tolerances(const struct arguments *arguments, const struct scenario *scene,
                           struct tolerances *tolerances, struct error *error)
{
    const char *typed[4 * MAX_TOLERANCES];
    for (int count = 0, at = 0; (typed[count] = option_next(arguments, "tolerance", &at));) {
        if (++count == COUNT_OF(typed)) {
            return FAIL(error, STATUS_BAD_INPUT, "--tolerance is given too often");
        }
    }
    return tolerances_read(tolerances, scene, typed, error);
}
