#include "table/import/heading.h"

#include <string.h>

#include "text/units.h"
#include "text/words.h"

/* Names are matched in lower case, without spaces or punctuation. */
static const struct {
    const char *column, *unit, *names;
} QUANTITIES[] = {
    [QUANTITY_FRAME] = {"frame", "", "frame frames framenumber bild 帧 帧数 帧号 "},
    [QUANTITY_TIME] = {"t_s", "s",
                       "t time timestamp elapsedtime secondselapsed zeit temps tiempo tempo tijd "
                       "tid czas время Время 时间 時間 时间t 时刻 시간 "},
    [QUANTITY_X] = {"x_m", "m", "x xposition positionx posx xpos x坐标 横坐标 "},
    [QUANTITY_Y] = {"y_m", "m", "y yposition positiony posy ypos y坐标 纵坐标 height höhe 高度 "},
    [QUANTITY_Z] = {"z_m", "m", "z zposition positionz posz zpos z坐标 "},
    [QUANTITY_ANGLE] = {"theta_rad", "rad",
                        "theta θ Θ ϑ phi φ Φ angle rotation rotationangle winkel drehwinkel ángulo "
                        "angulo angolo hoek vinkel угол Угол 角度 角度θ 转角 각도 "},
    [QUANTITY_VX] = {"vx_m_s", "m/s", "vx xvelocity velocityx "},
    [QUANTITY_VY] = {"vy_m_s", "m/s", "vy yvelocity velocityy "},
    [QUANTITY_SPIN] = {"omega_rad_s", "rad/s",
                       "omega ω Ω spin angularvelocity angularspeed winkelgeschwindigkeit "
                       "vitesseangulaire velocidadangular 角速度 角速度ω 각속도 "},
};

/* Units as they end a name such as "vx_m_s"; the longer come first. */
static const char *const SUFFIXES[][2] = {
    {"_kg_m2_s", "kg m²/s"}, {"_kg_m_s", "kg m/s"}, {"_kg_m2", "kg m²"},
    {"_rad_s2", "rad/s²"},   {"_rad_s", "rad/s"},   {"_deg_s", "deg/s"},
    {"_m_s2", "m/s²"},       {"_m_s", "m/s"},       {"_cm_s", "cm/s"},
    {"_mm_s", "mm/s"},       {"_n_m", "N m"},       {"_rad", "rad"},
    {"_deg", "deg"},         {"_degrees", "deg"},   {"_radians", "rad"},
    {"_rpm", "rpm"},         {"_s", "s"},           {"_sec", "s"},
    {"_ms", "ms"},           {"_us", "us"},         {"_m", "m"},
    {"_cm", "cm"},           {"_mm", "mm"},         {"_px", "px"},
    {"_kg", "kg"},           {"_j", "J"},           {"_n", "N"},
    {"_pa", "Pa"},
};

static const char *const BRACKETS[][2] = {{"(", ")"}, {"[", "]"}, {"（", "）"}, {"（", ")"}};

const char *quantity_column(enum measured_quantity quantity)
{
    return QUANTITIES[quantity].column;
}

const char *quantity_unit(enum measured_quantity quantity)
{
    return QUANTITIES[quantity].unit;
}

char *heading_copy(char copy[HEADING_SIZE], const char *text)
{
    return text_copy_into(copy, HEADING_SIZE, text);
}

static const char *skip_punctuation(const char *text)
{
    while (*text && !is_letter(*text) && !is_digit(*text) && (unsigned char)*text < 0x80) {
        text++;
    }
    return text;
}

/* Compares `a` with `b` up to the character `end`. */
static bool same_words_until(const char *a, const char *b, char end)
{
    for (;; a++, b++) {
        a = skip_punctuation(a);
        b = *b == end ? "" : skip_punctuation(b);
        if (*a == '\0' || to_lower(*a) != to_lower(*b)) {
            return *a == *b;
        }
    }
}

bool heading_same_words(const char *a, const char *b)
{
    return same_words_until(a, b, '\0');
}

bool heading_is_among(const char *name, const char *words)
{
    for (; *words; words = strchr(words, ' ') + 1) {
        if (same_words_until(name, words, ' ')) {
            return true;
        }
    }
    return false;
}

static enum measured_quantity quantity_named(const char *stem)
{
    if (strpbrk(stem, "'\"^|*+/%")) {
        return QUANTITY_OTHER; /* x', θ^2 and |y| are derived */
    }
    int quantity = 0;
    while (quantity < QUANTITY_OTHER && !heading_is_among(stem, QUANTITIES[quantity].names)) {
        quantity++;
    }
    return (enum measured_quantity)quantity;
}

/* Ends `text` at `cut`, and puts what lay `skip` bytes beyond that into `unit`. */
static void cut_unit(char *cut, size_t skip, char unit[HEADING_SIZE])
{
    heading_copy(unit, text_trim(cut + skip));
    *cut = '\0';
}

static bool cut_bracketed_unit(char *text, char unit[HEADING_SIZE])
{
    for (int i = 0; i < COUNT_OF(BRACKETS); i++) {
        char *opening = strstr(text, BRACKETS[i][0]);
        if (opening && text_ends_with(text, BRACKETS[i][1])) {
            text[strlen(text) - strlen(BRACKETS[i][1])] = '\0';
            cut_unit(opening, strlen(BRACKETS[i][0]), unit);
            return true;
        }
    }
    return false;
}

/* "t/s", "t in s", "t, s" and "angle deg": only what is surely a unit, after a name we know. */
static bool cut_plain_unit(char *text, char unit[HEADING_SIZE])
{
    static const char *const JOINTS[] = {"/", " in ", " en ", ",", " ", "°"};
    for (int i = 0; i < COUNT_OF(JOINTS); i++) {
        char *joint = strstr(text, JOINTS[i]);
        size_t skip = (unsigned char)JOINTS[i][0] < 0x80 ? strlen(JOINTS[i]) : 0;
        struct unit parsed;
        if (!joint || !joint[skip] || !unit_parse(joint + skip, &parsed)) {
            continue;
        }
        char stem[HEADING_SIZE];
        heading_copy(stem, text)[joint - text] = '\0';
        if (quantity_named(stem) != QUANTITY_OTHER) {
            cut_unit(joint, skip, unit);
            return true;
        }
    }
    return false;
}

static void cut_suffix_unit(char *text, char unit[HEADING_SIZE])
{
    for (int i = 0; i < COUNT_OF(SUFFIXES); i++) {
        if (text_ends_with(text, SUFFIXES[i][0])) {
            text[strlen(text) - strlen(SUFFIXES[i][0])] = '\0';
            heading_copy(unit, SUFFIXES[i][1]);
            return;
        }
    }
}

char *heading_bare_unit(const char *text, char copy[HEADING_SIZE])
{
    char whole[HEADING_SIZE];
    heading_copy(whole, text);
    return cut_bracketed_unit(whole, copy) && !*whole ? copy : heading_copy(copy, text);
}

struct heading heading_parse(const char *name)
{
    struct heading heading = {0};
    char store[HEADING_SIZE];
    char *text = text_unquote(text_trim(heading_copy(store, name)));
    char *colon = strrchr(text, ':');
    if (colon && colon[1] != '\0') {
        *colon = '\0';
        heading_copy(heading.track, text_trim(text));
        text = text_trim(colon + 1);
    }
    if (!cut_plain_unit(text, heading.unit) && !cut_bracketed_unit(text, heading.unit)) {
        cut_suffix_unit(text, heading.unit);
    }
    char unit[HEADING_SIZE];
    heading_copy(heading.unit, heading_bare_unit(heading.unit, unit));
    heading_copy(heading.stem, text_trim(text));
    heading.quantity = quantity_named(heading.stem);
    return heading;
}

static enum measured_quantity coordinate_named(char letter)
{
    letter = to_lower(letter);
    return letter == 'x' ? QUANTITY_X : (letter == 'y' ? QUANTITY_Y : QUANTITY_OTHER);
}

enum measured_quantity heading_find_point(const char *stem, char point[HEADING_SIZE])
{
    size_t length = strlen(stem);
    if (length < 2) {
        return QUANTITY_OTHER;
    }
    enum measured_quantity quantity = coordinate_named(stem[0]);
    if (quantity != QUANTITY_OTHER && !is_letter(stem[1])) {
        heading_copy(point, skip_punctuation(stem + 1));
    } else {
        quantity =
            is_letter(stem[length - 2]) ? QUANTITY_OTHER : coordinate_named(stem[length - 1]);
        heading_copy(point, stem)[length - 1] = '\0';
    }
    length = strlen(point);
    while (length > 0 && *skip_punctuation(point + length - 1) == '\0') {
        point[--length] = '\0';
    }
    return length > 0 ? quantity : QUANTITY_OTHER;
}

bool heading_answers_to(const char *name, const char *typed)
{
    struct heading heading = heading_parse(name);
    struct heading wanted = heading_parse(typed);
    return text_same(name, typed) || text_same(heading.stem, typed) ||
           (heading.quantity != QUANTITY_OTHER && heading.quantity == wanted.quantity &&
            !*wanted.track);
}
