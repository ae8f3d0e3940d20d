/* Known words are found in a heading whether they are joined ("angleDeg", "瓶盖x") or apart. Letter
 * case, spaces and punctuation do not count. In a list, each word is followed by a space. */
#include "table/import/heading.h"

#include <stddef.h>
#include <string.h>

#include "text/units.h"
#include "text/words.h"

struct phrase {
    size_t start, length; /* bytes */
};

enum script {
    PUNCTUATION,
    DIGIT,
    SMALL_LETTER,
    CAPITAL,
    SIGN, /* such as ° */
    OTHER_ALPHABET,
    IDEOGRAPH,
};

static bool is_continuation(char c)
{
    return ((unsigned char)c & 0xc0) == 0x80;
}

/* The first byte of a character in UTF-8 is enough to tell. */
static enum script script_of(char first)
{
    unsigned char byte = (unsigned char)first;
    if (is_letter(first) || (byte >= 0xc3 && byte <= 0xc5)) { /* those are accented letters */
        return to_lower(first) == first ? SMALL_LETTER : CAPITAL;
    }
    if (byte >= 0x80) {
        return byte == 0xc2 ? SIGN : (byte >= 0xe3 ? IDEOGRAPH : OTHER_ALPHABET);
    }
    return is_digit(first) ? DIGIT : PUNCTUATION;
}

/* Words end where the script changes, except after a capital, and at every ideograph. */
static bool is_boundary(const char *text, const char *at)
{
    if (at == text || is_continuation(*at)) {
        return at == text;
    }
    const char *before = at - 1;
    while (before > text && is_continuation(*before)) {
        before--;
    }
    enum script left = script_of(*before), right = script_of(*at);
    return left == right ? left == IDEOGRAPH : !(left == CAPITAL && right == SMALL_LETTER);
}

static const char *skip_punctuation(const char *text)
{
    while (*text && script_of(*text) == PUNCTUATION) {
        text++;
    }
    return text;
}

/* Where `text` has spelt the word that starts the list, or NULL if it spells something else. */
static const char *after_word(const char *text, const char *list)
{
    for (; *list != ' '; list++, text++) {
        text = skip_punctuation(text);
        if (to_lower(*text) != to_lower(*list)) {
            return NULL;
        }
    }
    return text;
}

/* The longest run of whole words in `text` that spells one of the list; or one of length 0. */
static struct phrase phrase_find(const char *text, const char *list)
{
    struct phrase best = {0};
    for (const char *at = text; *at; at++) {
        for (const char *word = is_boundary(text, at) && script_of(*at) != PUNCTUATION ? list : "";
             *word; word = strchr(word, ' ') + 1) {
            const char *end = after_word(at, word);
            if (end && is_boundary(text, end) && (size_t)(end - at) > best.length) {
                best = (struct phrase){(size_t)(at - text), (size_t)(end - at)};
            }
        }
    }
    return best;
}

/* Writes spaces over every such run. */
static void phrase_erase(char *text, const char *list)
{
    for (struct phrase found; (found = phrase_find(text, list)).length > 0;) {
        memset(text + found.start, ' ', found.length);
    }
}

char *phrase_tidy(char *text)
{
    for (size_t end = strlen(text); end > 0 && script_of(text[end - 1]) == PUNCTUATION; end--) {
        text[end - 1] = '\0';
    }
    return text + (skip_punctuation(text) - text);
}

/* Whether the whole of `text` spells one of the list. */
static bool phrase_is_among(const char *text, const char *list)
{
    for (; *list; list = strchr(list, ' ') + 1) {
        const char *end = after_word(text, list);
        if (end && *skip_punctuation(end) == '\0') {
            return true;
        }
    }
    return false;
}

bool phrase_same(const char *a, const char *b)
{
    for (;; a++, b++) {
        a = skip_punctuation(a);
        b = skip_punctuation(b);
        if (*a == '\0' || to_lower(*a) != to_lower(*b)) {
            return *a == *b;
        }
    }
}

#define POSITION_WORDS                                                                             \
    "position pos coordinate coordinates coord koordinate koordinat coordonnée coordenada "       \
    "posición posição posizione positie координата Координата 坐标 座標 位置 "
#define AXIS_NOISE POSITION_WORDS "axis achse 轴 方向 "
#define TURNING_NOISE                                                                              \
    "rot rotation rotación bottle flasche bouteille botella 瓶子 瓶身 水瓶 旋转 转动 "

static const char SMALL_WORDS[] = "en of the de du la del der des 的 ";

static const struct {
    const char *column, *unit, *names, *noise;
} QUANTITIES[] = {
    [QUANTITY_FRAME] = {"frame", "", "frame frames framenumber bild 帧 帧数 帧号 ",
                        "no nr num index idx "},
    [QUANTITY_TIME] = {"t_s", "s",
                       "t time timestamp elapsedtime secondselapsed zeit temps tiempo tempo tijd "
                       "tid czas время Время час Час 时间 時間 时间t 时刻 시간 ",
                       "elapsed sincestart relative experiment video t "},
    [QUANTITY_X] = {"x_m", "m", "x xposition positionx posx xpos x坐标 横坐标 ", AXIS_NOISE},
    [QUANTITY_Y] = {"y_m", "m",
                    "y yposition positiony posy ypos y坐标 纵坐标 height höhe höheh 高度 高度h ",
                    AXIS_NOISE},
    [QUANTITY_Z] = {"z_m", "m", "z zposition positionz posz zpos z坐标 ", AXIS_NOISE},
    [QUANTITY_ANGLE] = {"theta_rad", "rad",
                        "theta θ Θ ϑ phi φ Φ angle rotation rotationangle winkel drehwinkel ángulo "
                        "Ángulo ângulo Ângulo angulo angolo hoek vinkel угол Угол кут Кут 角度 "
                        "角度θ 转角 각도 ",
                        TURNING_NOISE "angle theta θ phi φ "},
    [QUANTITY_VX] = {"vx_m_s", "m/s", "vx xvelocity velocityx x速度 x方向速度 水平速度 ", "vx "},
    [QUANTITY_VY] = {"vy_m_s", "m/s", "vy yvelocity velocityy y速度 y方向速度 竖直速度 ", "vy "},
    [QUANTITY_SPIN] = {"omega_rad_s", "rad/s",
                       "omega ω Ω spin angularvelocity angularspeed winkelgeschwindigkeit "
                       "vitesseangulaire velocidadangular 角速度 角速度ω 각속도 ",
                       TURNING_NOISE "omega ω rate "},
};

/* Units as they end a name such as "energy_j", whatever it measures; the longer come first. */
static const char *const SUFFIXES[][2] = {
    {"_kg_m2_s", "kg m²/s"}, {"_kg_m_s", "kg m/s"}, {"_kg_m2", "kg m²"}, {"_rad_s2", "rad/s²"},
    {"_rad_s", "rad/s"},     {"_deg_s", "deg/s"},   {"_m_s2", "m/s²"},   {"_m_s", "m/s"},
    {"_cm_s", "cm/s"},       {"_mm_s", "mm/s"},     {"_n_m", "N m"},     {"_n_s", "N s"},
    {"_rad", "rad"},         {"_deg", "deg"},       {"_degrees", "deg"}, {"_radians", "rad"},
    {"_rpm", "rpm"},         {"_s", "s"},           {"_sec", "s"},       {"_ms", "ms"},
    {"_us", "us"},           {"_m", "m"},           {"_cm", "cm"},       {"_mm", "mm"},
    {"_px", "px"},           {"_kg", "kg"},         {"_j", "J"},         {"_n", "N"},
    {"_pa", "Pa"},
};

static const char *const BRACKETS[][2] = {{"(", ")"}, {"[", "]"}, {"（", "）"}, {"（", ")"}};

const char *quantity_column(enum measured_quantity quantity)
{
    return QUANTITIES[quantity].column;
}

bool quantity_has_unit(enum measured_quantity quantity, const char *text)
{
    struct unit given, wanted;
    return *text && unit_parse(text, &given) && unit_parse(QUANTITIES[quantity].unit, &wanted) &&
           unit_same_kind(&given, &wanted);
}

bool is_pixels(const char *unit)
{
    return phrase_is_among(unit, "px pixel pixels 像素 pxs pixelss ");
}

const char *track_role(const char *track)
{
    if (phrase_is_among(track, "cap top lid deckel oben bouchon tapa 瓶盖 盖 顶部 瓶口 ")) {
        return "cap";
    }
    return phrase_is_among(track, "base bottom boden unten fond 瓶底 底 底部 ") ? "base" : NULL;
}

char *heading_copy(char copy[HEADING_SIZE], const char *text)
{
    return text_copy_into(copy, HEADING_SIZE, text);
}

/* What stands in the brackets that open at `text`, less an "in". Returns what follows them, or
 * NULL. */
static char *read_brackets(char *text, char inside[HEADING_SIZE])
{
    for (int i = 0; i < COUNT_OF(BRACKETS); i++) {
        if (!text_starts_with(text, BRACKETS[i][0])) {
            continue;
        }
        char *start = text + strlen(BRACKETS[i][0]);
        int depth = 1;
        for (char *end = start; *end; end++) {
            depth += text_starts_with(end, BRACKETS[i][0]) - text_starts_with(end, BRACKETS[i][1]);
            if (depth == 0) {
                char store[HEADING_SIZE];
                heading_copy(store, start)[end - start] = '\0';
                start = text_trim(store);
                bool has_in = text_starts_with(start, "in ") || text_starts_with(start, "en ");
                heading_copy(inside, has_in ? start + 3 : start);
                return end + strlen(BRACKETS[i][1]);
            }
        }
    }
    return NULL;
}

char *heading_bare_unit(const char *text, char copy[HEADING_SIZE])
{
    char whole[HEADING_SIZE];
    const char *after = read_brackets(heading_copy(whole, text), copy);
    return after && !*after ? copy : heading_copy(copy, text);
}

/* What may follow a unit: "Run #1" or "cap", but not "error" or "/10". */
static bool names_a_run(const char *text)
{
    return track_role(text) || (is_digit(text[strlen(text) - 1]) && !strpbrk(text, "*/^(["));
}

/* Cuts `text` at a unit in brackets, and returns what followed; NULL if there is none. Brackets at
 * the very end may hold a unit that we do not know. */
static char *cut_bracketed_unit(char *text, char unit[HEADING_SIZE])
{
    for (char *c = text; *c; c++) {
        char inside[HEADING_SIZE];
        struct unit known;
        char *after = read_brackets(c, inside);
        if (after && (*after ? (c == text || names_a_run(after)) && unit_parse(inside, &known)
                             : !track_role(inside))) {
            heading_copy(unit, inside);
            *c = '\0';
            return text_trim(after);
        }
    }
    return NULL;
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

/* The length of a unit of the quantity that starts at `words + at`, or 0. Only a cap or a base may
 * follow it, so that "x_m_low" keeps its name. */
static size_t bare_unit_length(const struct heading *heading, const char *words, size_t at)
{
    const char *start = words + at;
    size_t length = strcspn(start, " _,");
    length = track_role(start + length) ? length : strlen(start);
    char unit[HEADING_SIZE];
    heading_copy(unit, start)[length] = '\0';
    /* "x_in" and "t_min" are hardly inches and minutes. */
    bool is_word = phrase_is_among(unit, "in min h ") &&
                   (start[length] != '\0' || !strchr(" /,", heading->stem[at - 1]));
    bool fits =
        quantity_has_unit(heading->mentioned, unit) || (heading->says_axis && is_pixels(unit));
    return is_boundary(words, start) && script_of(*start) != PUNCTUATION && fits && !is_word
               ? length
               : 0;
}

/* Takes a unit from the words after the quantity: "t/s", "t in s", "angleDeg", "x_mm_cap". */
static void take_bare_unit(struct heading *heading, char *words, size_t from)
{
    size_t at = from, length = 0;
    while (words[at] && (length = bare_unit_length(heading, words, at)) == 0) {
        at++;
    }
    heading_copy(heading->unit, words + at)[length] = '\0';
    memset(words + at, ' ', length);
    if (length > 0 && words[at + length] == '\0') {
        phrase_erase(words + from, "in en ");
        while (at > from && strchr(" /,_", words[at - 1])) {
            at--;
        }
        heading->stem[at] = words[at] = '\0';
    }
}

/* Separates a name from a unit that is joined to it in small letters: "timems", "thetadeg". */
static void cut_joined_unit(char *text, char unit[HEADING_SIZE])
{
    for (enum measured_quantity i = QUANTITY_TIME; i < QUANTITY_OTHER; i++) {
        for (const char *name = QUANTITIES[i].names; *name; name = strchr(name, ' ') + 1) {
            const char *end = after_word(text, name);
            bool is_long = end && end - text >= 4; /* "th" is no time in hours */
            if (is_long && is_letter(end[-1]) && is_letter(*end) && quantity_has_unit(i, end)) {
                heading_copy(unit, end);
                text[end - text] = '\0';
            }
        }
    }
}

/* The longest name wins: "v_x" over "x". */
static struct phrase find_quantity(struct heading *heading, char *words)
{
    struct phrase best = {0};
    for (int quantity = 0; quantity < QUANTITY_OTHER; quantity++) {
        struct phrase found = phrase_find(words, QUANTITIES[quantity].names);
        if (found.length > 0 && found.length >= best.length) {
            best = found;
            heading->mentioned = (enum measured_quantity)quantity;
        }
    }
    if (best.length == 0 && (best = phrase_find(words, POSITION_WORDS)).length > 0) {
        heading->mentioned = QUANTITY_X; /* along a motion sensor's one axis */
    } else if (best.length == 0 && *words) {
        char *letter = strchr("xXyY", *words) ? words : words + strlen(words) - 1;
        heading->joined = strchr("xXyY", *letter) != NULL;
        if (heading->joined) {
            best = (struct phrase){(size_t)(letter - words), 1};
            heading->mentioned = to_lower(*letter) == 'x' ? QUANTITY_X : QUANTITY_Y;
        }
    }
    return best;
}

/* A minus starts the heading, or the quantity's own word: "-y cap" or "cap -y". In "cap-y" and
 * "cap - y" it is a hyphen. */
static bool take_minus(char *words, size_t name_start)
{
    for (size_t at = 0; at < name_start; at++) {
        size_t length = text_minus_length(words + at);
        if (length > 0 &&
            (at == 0 || (at + length == name_start && strchr(" _(", words[at - 1])))) {
            memset(words + at, ' ', length);
            return true;
        }
    }
    return false;
}

static void read_words(struct heading *heading)
{
    char words[HEADING_SIZE];
    char *channel = strstr(heading_copy(words, heading->stem), ", Ch "); /* a sensor's socket */
    if (channel) {
        *channel = '\0';
    }
    heading->says_position = phrase_find(words, POSITION_WORDS).length > 0;
    struct phrase name = find_quantity(heading, words);
    if (heading->mentioned == QUANTITY_OTHER) {
        return;
    }
    heading->says_axis = strcspn(words + name.start, "xXyY") < name.length;
    heading->negated = take_minus(words, name.start);
    memset(words + name.start, ' ', name.length);
    if (!*heading->unit && !heading->joined && heading->mentioned != QUANTITY_FRAME) {
        take_bare_unit(heading, words, name.start + name.length);
    }
    bool is_derived = strpbrk(words, "'\"^|*+%") || strstr(words, "²"); /* x', θ^2 or |y| */
    bool is_classic = !*heading->unit && !heading->says_axis &&
                      text_starts_with(words, "bottle_"); /* a recording's own */
    heading->has_slash = strchr(words, '/') != NULL;
    if (is_derived || is_classic || (heading->has_slash && !heading->says_axis)) {
        heading->mentioned = QUANTITY_OTHER;
        return;
    }
    heading->plain = !channel && !heading->negated &&
                     phrase_is_among(heading->stem, QUANTITIES[heading->mentioned].names);
    phrase_erase(words, QUANTITIES[heading->mentioned].noise);
    phrase_erase(words, SMALL_WORDS);
    heading_copy(heading->rest, phrase_tidy(words));
    heading->quantity = *heading->rest || heading->has_slash ? QUANTITY_OTHER : heading->mentioned;
}

struct heading heading_parse(const char *name)
{
    struct heading heading = {.mentioned = QUANTITY_OTHER, .quantity = QUANTITY_OTHER};
    char store[HEADING_SIZE];
    char *text = text_unquote(text_trim(heading_copy(store, name)));
    char *colon = strrchr(text, ':');
    if ((text_ends_with(text, "/x") || text_ends_with(text, "/y")) && strchr(text, '/')[2]) {
        colon = strrchr(text, '/'); /* Kinovea's "TRACK/POINT/X", where a lone point is 0 */
        *(strstr(text, "/0/") ? strstr(text, "/0/") : colon) = '\0';
    }
    if (colon && colon[1] != '\0') {
        *colon = '\0';
        heading_copy(heading.track, text_trim(text));
        text = text_trim(colon + 1);
    }
    char *after = cut_bracketed_unit(text, heading.unit);
    if (!after) {
        cut_suffix_unit(text, heading.unit);
    } else if (!*text) {
        text = after;
    } else if (*after) {
        heading_copy(heading.track, after);
    }
    text = text_trim(text);
    /* What joins a name to a unit in brackets: "ω/(rad/s)", "Time in (ms)". */
    if (after &&
        (text_ends_with(text, " in") || text_ends_with(text, " en") || text_ends_with(text, "/"))) {
        text[strlen(text) - (text_ends_with(text, "/") ? 1 : 3)] = '\0';
    }
    heading_copy(heading.stem, text_trim(text));
    if (!*heading.unit) {
        cut_joined_unit(heading.stem, heading.unit);
    }
    bool is_whole = strcmp(heading.stem, text_trim(text)) == 0 && (!after || !*after);
    read_words(&heading);
    heading.plain &= is_whole;
    return heading;
}

bool heading_answers_to(const char *name, const char *typed)
{
    struct heading heading = heading_parse(name);
    struct heading wanted = heading_parse(typed);
    const char *role = track_role(wanted.rest);
    /* "xbase" still means the column that has become base_x_m. */
    bool same_track =
        *heading.rest ? phrase_same(role ? role : wanted.rest, heading.rest) : !*wanted.rest;
    return text_same(name, typed) || text_same(heading.stem, typed) ||
           (heading.mentioned != QUANTITY_OTHER && heading.mentioned == wanted.mentioned &&
            same_track && heading.plain == !*heading.rest && !*wanted.track);
}
