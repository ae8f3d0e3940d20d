#include "figure/figure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "table/import/heading.h"

static const char *const PLAIN_WORDS[][2] = {
    {"t", "time"},
    {"theta", "angle"},
    {"omega", "spin"},
    {"y", "height y"},
    {"kinetic", "kinetic energy"},
    {"potential", "potential energy"},
    {"shell_kinetic", "shell's kinetic energy"},
    {"water_kinetic", "water's kinetic energy"},
    {"lost_air", "lost to air"},
    {"lost_table", "lost to table"},
    {"lost_water", "lost in water"},
    {"residual_theta", "residual angle"},
    {"residual_omega", "residual spin"},
    {"rate", "share landing upright"},
    {"clean_rate", "share landing cleanly"},
    {"spin_ratio", "share of spin kept"},
    {"touchdown_angle", "angle at touchdown"},
    {"water.fill", "fill, as a share of the volume"},
    {"water.volume", "volume of water"},
    {"water.viscosity", "viscosity"},
    {"water.model", "contents"},
    {"bottle.shape", "shape"},
    {"bottle.height_scale", "bottle's height, over the original"},
    {"bottle.radius_scale", "bottle's radius, over the original"},
    {"table.friction", "friction of the table"},
    {"table.restitution", "restitution of the table"},
    {"throw.spin", "spin at release"},
    {"throw.up", "upward speed at release"},
    {"throw.forward", "forward speed at release"},
    {"throw.angle", "angle at release"},
    {"throw.height", "height at release"},
};

void caption_set(char caption[CAPTION_SIZE], const char *text)
{
    text_copy_into(caption, CAPTION_SIZE, text);
}

int caption_wrap(char caption[CAPTION_SIZE], const char *text, int width)
{
    int lines = 1, letters = 0;
    caption_set(caption, text);
    for (char *c = caption, *space = NULL; *c; c++) {
        bool is_in_unit = memchr(caption, '(', (size_t)(c - caption));
        space = *c == ' ' && !is_in_unit ? c : space;
        letters += (*c & 0xc0) != 0x80; /* not the rest of a letter in UTF-8 */
        if (letters > width && space) {
            *space = '\n';
            c = space;
            space = NULL;
            letters = 0;
            lines++;
        }
    }
    return lines;
}

/* A sweep's axes are named for parameters, and the flip has every one that it may vary. */
const struct key *key_of_column(const char *name)
{
    struct scenario flip;
    struct parameter parameter;
    struct error unused;
    if (!strchr(name, '.') || scenario_open(&flip, "flip", &unused) != STATUS_OK) {
        return NULL;
    }
    bool found = parameter_find(&flip, name, &parameter, &unused) == STATUS_OK;
    scenario_free(&flip);
    return found ? parameter.key : NULL;
}

static bool is_identifier(const char *name)
{
    return name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")] == '\0';
}

struct label label_of(const char *name)
{
    struct label label = {0};
    struct heading heading = heading_parse(name);
    const struct key *key = key_of_column(name);
    bool is_ours = key || is_identifier(name);
    caption_set(label.unit, key ? key->unit : "");
    caption_set(label.words, name);
    if (!is_ours) {
        return label;
    }
    if (is_identifier(name)) {
        caption_set(label.words, heading.stem);
        caption_set(label.unit, heading.unit);
    }
    if (text_starts_with(name, "water") && is_digit(name[5]) && text_ends_with(name, "_y")) {
        caption_set(label.unit, "m"); /* the classic columns name no units */
    } else if (strcmp(name, "bottle_theta") == 0) {
        caption_set(label.unit, "rad");
    }
    for (int i = 0; i < COUNT_OF(PLAIN_WORDS); i++) {
        if (strcmp(label.words, PLAIN_WORDS[i][0]) == 0) {
            caption_set(label.words, PLAIN_WORDS[i][1]);
            return label;
        }
    }
    for (char *c = label.words; (c = strpbrk(c, "_."));) {
        *c = ' ';
    }
    return label;
}

void label_write(char caption[CAPTION_SIZE], struct label label)
{
    char text[2 * CAPTION_SIZE + 4];
    bool both = *label.words && *label.unit;
    snprintf(text, sizeof text, "%s%s%s%s", label.words, both ? " (" : "", label.unit,
             both ? ")" : "");
    caption_set(caption, text);
}

const char *label_kind(const char *unit)
{
    static const char *const KINDS[][2] = {
        {"m", "position"},   {"m/s", "velocity"},    {"J", "energy"},
        {"rad", "angle"},    {"deg", "angle"},       {"rad/s", "spin"},
        {"deg/s", "spin"},   {"kg m/s", "momentum"}, {"kg m²/s", "angular momentum"},
        {"kg m²", "inertia"}};
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        if (strcmp(unit, KINDS[i][0]) == 0) {
            return KINDS[i][1];
        }
    }
    return "";
}

void label_use_degrees(struct label *label, double *values, size_t count)
{
    if (strcmp(label->unit, "rad") == 0 || strcmp(label->unit, "rad/s") == 0) {
        caption_set(label->unit, strcmp(label->unit, "rad") == 0 ? "deg" : "deg/s");
        for (size_t i = 0; values && i < count; i++) {
            values[i] /= DEGREE;
        }
    }
}

void figure_take_x(struct figure *figure, double *x, size_t count,
                   const struct figure_request *request)
{
    for (size_t row = 0; row < count; row++) {
        x[row] = x[row] < request->from || x[row] > request->to ? NAN : x[row];
        figure->x_low = fmin(figure->x_low, x[row]);
        figure->x_high = fmax(figure->x_high, x[row]);
    }
}

bool table_is_throws(const struct table *table)
{
    return table_values(table, "sweep_id") && table_values(table, "throw");
}

void figure_free(struct figure *figure)
{
    session_destroy(figure->strobe.session);
    sketch_free(&figure->strobe.sketch);
    free(figure->tiles.values);
    table_free(&figure->theory);
}
