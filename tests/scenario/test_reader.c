/* Scenario text, read and written. */
#include <string.h>

#include "base/random.h"
#include "scenario/parameters/parameters.h"
#include "scenario/scenario.h"
#include "scenario/warnings.h"
#include "support/shell.h"
#include "support/suite.h"

static struct error error;

static struct scenario parsed(const char *text)
{
    struct scenario scenario;
    assert_ok(scenario_parse(&scenario, text, "own.ini", &error), error);
    return scenario;
}

static double number(const struct scenario *scenario, const char *name)
{
    struct parameter parameter;
    assert_ok(parameter_find(scenario, name, &parameter, &error), error);
    return parameter_number(scenario, parameter);
}

/* In their values, whoever gave them. Frees both. */
static void assert_same(struct scenario one, struct scenario other)
{
    struct buffer a = {0}, b = {0};
    given_forget(&one, true);
    given_forget(&other, true);
    scenario_write(&one, SCENARIO_COMPLETE, &a);
    scenario_write(&other, SCENARIO_COMPLETE, &b);
    size_t at = 0;
    while (at < a.length && a.bytes[at] == b.bytes[at]) {
        at++;
    }
    size_t from = at < 40 ? 0 : at - 40;
    ck_assert_msg(a.bytes[at] == b.bytes[at], "'%.80s' is not '%.80s'", a.bytes + from,
                  b.bytes + from);
    buffer_free(&a);
    buffer_free(&b);
    scenario_free(&one);
    scenario_free(&other);
}

static const char CLEAN[] = "[bottle]\nheight = 0.25\n[water]\nfill = 0.5\n"
                            "[world]\nintegrator = semi-implicit\n[throw]\nspin = -12.5\n"
                            "[actions]\n0.5 s = kick bottle x=0.25 spin=0.125\n";

/* Shell commands that print the clean file in another way. */
static const char *const VARIANTS[] = {
    "sed 's/$/\\r/' clean.ini",
    "tr '\\n' '\\r' <clean.ini",
    "printf '\\357\\273\\277'; cat clean.ini",
    "iconv -t UTF-16 clean.ini",
    "printf '\\376\\377'; iconv -t UTF-16BE clean.ini",
    "echo '# 我的水瓶'; cat clean.ini",
    "tr a-z A-Z <clean.ini",
    "sed 's/0\\./0,/g; s/12\\.5/12,5/; s/0,125/0.125/' clean.ini",
    "sed 's/ = /=/' clean.ini",
    "sed 's/ = /\\t:  /; s/^/   /' clean.ini",
    "sed 's/ = \\(.*\\)/ = \"\\1\"/' clean.ini",
    "sed 's/ = \\(.*\\)/ = “\\1”/' clean.ini",
    "sed 's/$/  # why/' clean.ini",
    "sed 's/$/ ; why/' clean.ini",
    "sed 's/\\[/[ /; s/]/ ]/' clean.ini",
    "sed 's/ = /＝/; s/\\[/【/; s/]/】/' clean.ini",
    "sed 's/= 0.5$/= ０．５/; s/= 0.25/= 0。25/; s/semi/ｓｅｍｉ/; s/fill/ｆｉｌｌ/' clean.ini",
    "sed 's/-12/−12/; s/semi-implicit/Semi_Implicit/' clean.ini",
    "sed 's/= 0.25/= 25 cm/; s/= 0.5/= 50%/; s/12.5/12.5 rad\\/s/; s/0.5 s/500 ms/' clean.ini",
    "sed '/water/d; s/fill/water.fill/' clean.ini",
    "sed 's/ spin=/ \\\\\\n  spin=/' clean.ini",
    "head -c -1 clean.ini",
};

START_TEST(a_file_as_people_save_it_reads_as_the_clean_one)
{
    struct buffer command = {0};
    buffer_printf(&command, "printf '%s' >clean.ini; (%s) >variant.ini", CLEAN, VARIANTS[_i]);
    assert_shell(0, buffer_text(&command));
    assert_shell(1, "cmp clean.ini variant.ini");
    buffer_free(&command);
    struct scenario variant;
    assert_ok(scenario_open(&variant, "variant.ini", &error), error);
    assert_same(variant, parsed(CLEAN));
}
END_TEST

static const struct {
    const char *text, *message;
} FAULTS[] = {
    {"", "own.ini sets nothing"},
    {"[water]\nfil = 1", "own.ini:2: there is no parameter 'water.fil'; did you mean 'water.fill'"},
    {"\n\n[watre]\nfill = 1", "own.ini:3: there is no section [watre]; did you mean 'water'"},
    {"[water]\nspin = 1", "did you mean 'throw.spin'"},
    {"[water]\nfill 0.3", "own.ini:2: 'fill 0.3' is neither"},
    {"[bottle]\nprofile = 0 3cm,\n20cm 3cm", "to continue a line, end it with"},
    {"[water\nfill = 0.3", "own.ini:1: '[water' is neither"},
    {"water.fill = 30", "for a percentage, add %"},
    {"water.fill =", "is empty"},
    {"water.fill = nan", "not a finite number"},
    {"water.fill = auto", "not allowed"},
    {"water.fill = 0.3 0.4", "not one number"},
    {"water.density = 1,250", "decimals or thousands"},
    {"water.droplets = 1.000", "without a separator"},
    {"water.droplets = 20.5", "not a whole number"},
    {"water.model = ise", "did you mean 'ice'"},
    {"bottle.height = 22", "such as cm or mm"},
    {"bottle.height = 22 kg", "a unit like m"},
    {"bottle.held = maybe", "yes or no"},
    {"bottle.profile = 0 0.03; 0.2", "point 2 lacks its second number"},
    {"bottle.profile = 0 0.03; 20 0.03", "out of range"},
    {"format = 4", "format 4 is newer"},
    {"[scene]\nnovelty = 1\nformat = 4", "format 4 is newer"},
    {"format = new", "not a version number"},
    {"base = flpi", "did you mean 'flip'"},
    {"[scene]\ntitle = Mine\n[water]\nfill = 0.3", "own.ini:3: [water] needs a [bottle]"},
    {"[throw]\nspin = 3\n[body.ball]", "begin it with 'base = flip'"},
    {"[body]\nmass = 1", "needs a name"},
    {"[body.1st]", "cannot be a name"},
    {"[body.water]", "water_x_m is taken"},
    {"[bottle.a]\n[body.a]", "both a bottle and a body"},
    {"[world.a]", "takes no name"},
    {"[body.ball]\n[spring.s]\nto = bal", "own.ini:3: spring.s.to: no body is named 'bal'"},
    {"[actions]\nsoon = reset", "'soon' is not a time"},
    {"[actions]\nframe 1.5 = reset", "is not a time"},
    {"[actions]\n1 s = reset", "stamp a reset with a frame"},
    {"[actions]\n1 s = jump", "'jump' is not an action"},
    {"[actions]\n1 s = kick bottle", "needs a body and an impulse"},
    {"[actions]\n1 s = kick bottle z=1", "not 'z'"},
    {"[actions]\n1 s = kick bottle x=1e300", "out of range"},
    {"[actions]\n1 s = set water.fill = 0.5", "cannot change while the scene runs"},
    {"[actions]\nframe 1 = set world.gravity = -1", "own.ini:2: world.gravity"},
};

START_TEST(a_fault_is_named_with_its_line)
{
    for (int i = 0; i < COUNT_OF(FAULTS); i++) {
        struct scenario scenario;
        enum status status = scenario_parse(&scenario, FAULTS[i].text, "own.ini", &error);
        ck_assert_msg(status == STATUS_BAD_INPUT && strstr(error.message, FAULTS[i].message),
                      "'%s' gives %d: %s", FAULTS[i].text, status, error.message);
    }
}
END_TEST

START_TEST(what_no_single_line_shows_is_caught_afterwards)
{
    static const char *const CASES[][2] = {
        {"[scene]\ntitle = a", "the scene is empty"},
        {"[body.a]\n[spring.s]", "[spring.s] needs a body"},
        {"[body.a]\n[pivot.p]", "[pivot.p] needs a 'body'"},
        {"[body.a]\n[force.f]", "[force.f] needs a 'body'"},
        {"world.dt = 0.1", "world.fps"},
        {"record.first = 9\nrecord.last = 3", "comes before"},
        {"planet.mass = 1", "planet.radius"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct scenario scenario = parsed(CASES[i][0]);
        ck_assert_int_eq(scenario_check(&scenario, &error), STATUS_BAD_INPUT);
        ck_assert_msg(strstr(error.message, CASES[i][1]), "%s", error.message);
        scenario_free(&scenario);
    }
}
END_TEST

START_TEST(a_later_setting_wins_unless_it_is_a_preset)
{
    struct scenario scenario = parsed("[bottle]\nheight = 1\npreset = 1.5l\nradius = 5cm\n"
                                      "shape = cylinder\n[water]\nfill = 0.9\nvolume = 1 l");
    ck_assert_double_eq(number(&scenario, "bottle.height"), 1);
    ck_assert_double_eq(number(&scenario, "bottle.radius"), 0.05);
    assert_near(number(&scenario, "water.fill"), 1e-3 / (M_PI * 0.05 * 0.05), 1e-12);
    assert_ok(scenario_assign(&scenario, "water.fill=25%", &error), error);
    ck_assert_double_eq(number(&scenario, "water.fill"), 0.25);
    ck_assert(isnan(number(&scenario, "water.volume")));
    ck_assert_int_eq(scenario_assign(&scenario, "water.fill=2", &error), STATUS_BAD_INPUT);
    ck_assert_double_eq(number(&scenario, "water.fill"), 0.25);
    scenario_free(&scenario);
}
END_TEST

START_TEST(a_few_lines_change_the_flip_or_the_base_that_they_name)
{
    struct scenario scenario;
    assert_ok(scenario_open(&scenario, "flip", &error), error);
    assert_ok(scenario_assign(&scenario, "water.fill=0.5", &error), error);
    assert_same(scenario, parsed("[water]\nfill = 0.5"));
    assert_ok(scenario_open(&scenario, "bounce", &error), error);
    assert_ok(scenario_assign(&scenario, "world.gravity=1.62", &error), error);
    assert_same(scenario, parsed("base = bounce\n[world]\ngravity = 1.62"));
}
END_TEST

static void assert_round_trip(const struct scenario *scenario)
{
    for (enum scenario_style style = SCENARIO_COMMENTED; style <= SCENARIO_COMPLETE; style++) {
        struct buffer text = {0};
        struct scenario copy;
        scenario_write(scenario, style, &text);
        assert_ok(scenario_copy(&copy, scenario, &error), error);
        assert_same(copy, parsed(buffer_text(&text)));
        buffer_free(&text);
    }
}

START_TEST(what_is_written_reads_back_exactly)
{
    struct scenario scenario;
    assert_ok(scenario_open(&scenario, builtin_name(_i), &error), error);
    assert_round_trip(&scenario);
    struct random random = random_seeded(1, (uint64_t)_i);
    for (int pass = 0; pass < 5; pass++) {
        for (struct parameter each = {0}; parameter_next(&scenario, &each);) {
            double value = each.key->choices
                               ? (double)(random_bits(&random) % 5)
                               : random_between(&random, each.key->low, each.key->high + 1e-9);
            if (each.key->type == PARAMETER_POINTS) {
                parameter_set(&scenario, each, "0 0.03; 0.1 0.04; 0.2 0.01", &error);
            } else if (random_bits(&random) % 3 == 0) {
                bool is_whole = each.key->type != PARAMETER_NUMBER;
                parameter_set_number(&scenario, each, is_whole ? round(value) : value, &error);
            }
        }
        assert_round_trip(&scenario);
    }
    scenario_free(&scenario);
}
END_TEST

START_TEST(any_title_stays_as_it_was_typed)
{
    static const char *const TITLES[] = {
        "a # b", "a ; b",        "\"a\"",       "'a'",  "“a”", "a \\", "[a]",
        "= a",   "水瓶：１＝２", "a \"b\" # c", "// a", "#",   "\"",
    };
    struct scenario scenario = parsed("bottle.profile = 0 3cm; 0.2 1cm\nbottle.shape = box");
    for (int i = 0; i < COUNT_OF(TITLES); i++) {
        assert_ok(scenario_set(&scenario, "scene.title", TITLES[i], &error), error);
        ck_assert_str_eq(scenario.scene.title, TITLES[i]);
        assert_round_trip(&scenario);
    }
    ck_assert_int_eq(scenario_set(&scenario, "scene.title", "a\n[b]", &error), STATUS_BAD_INPUT);
    scenario_free(&scenario);
}
END_TEST

START_TEST(points_may_be_set_apart_in_any_usual_way)
{
    static const char *const PROFILES[] = {
        "bottle.profile = (0, 0.03), (0.2, 0.01)",
        "bottle.profile = 0 0,03; 0,2 0,01",
        "bottle.profile = 0cm 3cm, 20 cm 10 mm",
        "bottle.profile = 0:0.03, 0.2:0.01 # cone",
    };
    for (int i = 0; i < COUNT_OF(PROFILES); i++) {
        assert_same(parsed(PROFILES[i]), parsed("bottle.profile = 0 0.03; 0.2 0.01"));
    }
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_loop_test(tests, a_file_as_people_save_it_reads_as_the_clean_one, 0,
                        COUNT_OF(VARIANTS));
    tcase_add_test(tests, a_fault_is_named_with_its_line);
    tcase_add_test(tests, what_no_single_line_shows_is_caught_afterwards);
    tcase_add_test(tests, a_later_setting_wins_unless_it_is_a_preset);
    tcase_add_test(tests, a_few_lines_change_the_flip_or_the_base_that_they_name);
    tcase_add_loop_test(tests, what_is_written_reads_back_exactly, 0, builtin_count());
    tcase_add_test(tests, any_title_stays_as_it_was_typed);
    tcase_add_test(tests, points_may_be_set_apart_in_any_usual_way);
    return "scenario text";
}
