/* Tables as trackers, phones and spreadsheets save them. */
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "base/random.h"
#include "support/suite.h"
#include "table/import/import.h"
#include "table/import/meaning.h"
#include "text/file.h"
#include "text/words.h"

static const struct import_options IN_DEGREES = {.angles = "deg"};

static struct table table;
static struct buffer notes;

static void forget(void)
{
    table_free(&table);
    buffer_free(&notes);
}

static void read_bytes(const char *bytes, size_t count, const struct import_options *options)
{
    struct error error;
    forget();
    struct buffer text = {0};
    buffer_add_bytes(&text, bytes, count);
    assert_ok(decode_text(&text, &error), error);
    ck_assert_msg(import_text(text.bytes, options, &table, &notes, &error) == STATUS_OK, "%s\n%s",
                  error.message, bytes);
    buffer_free(&text);
}

static void read_text(const char *text, const struct import_options *options)
{
    read_bytes(text, strlen(text), options);
}

static double cell(const char *name, size_t row)
{
    const double *values = table_values(&table, name);
    ck_assert_msg(values && row < table.row_count, "no %s in row %zu:\n%s", name, row,
                  buffer_text(&notes));
    return values[row];
}

static void assert_noted(const char *words)
{
    ck_assert_msg(strstr(buffer_text(&notes), words), "'%s' is not in:\n%s", words,
                  buffer_text(&notes));
}

static void assert_is_the_clean_table(void)
{
    ck_assert_uint_eq(table.row_count, 2);
    ck_assert_int_eq(table.column_count, 3);
    assert_near(cell("t_s", 0), 0, 0);
    assert_near(cell("t_s", 1), 0.05, 1e-15);
    assert_near(cell("x_m", 0), -0.25, 1e-15);
    assert_near(cell("x_m", 1), 1.5, 1e-15);
    assert_near(cell("theta_rad", 0), 10 * DEGREE, 1e-15);
    assert_near(cell("theta_rad", 1), 22.5 * DEGREE, 1e-15);
}

static const char *const DIALECTS[] = {
    "t,x,theta\n0,-0.25,10\n0.05,1.5,22.5\n",
    "t,x,theta\r\n0,-0.25,10\r\n\r\n0.05,1.5,22.5",
    "t,x,theta\r0,-0.25,10\r0.05,1.5,22.5\r",
    "\ufefft,x,theta,\n0,-0.25,10,\n0.05,1.5,22.5,\n,,,\n",
    "mass A\nt\tx\tθ\n0,000E0\t-2,500E-1\t1,000E1\n5,000E-2\t1,500E0\t2,250E1\n",
    "sep=;\nZeit [ms];X in cm;Winkel in Grad\n0;−25;10\n50;150;22,5\n",
    "\"Time (s)\",\"X (m)\",\"Angle (°)\"\n\"0\",\"-0,25\",\"10\"\n\"0,05\",\"1,5\",\"22,5\"\n",
    "# Flip 3\n#  t (s)   x (mm)   θ\n   0   -250   10\n   0.05   1500   22.5\n",
    "Flip 3, 12 May\nFrame rate,240\n\nT,X,THETA\n0,-0.25,10\n0.05,1.5,22.5\n",
    "Vernier Format 2\nRun 1\nTime\tX\tAngle\nT\tX\tθ\ns\tm\t°\n\n0\t-0.25\t10\n0.05\t1.5\t22.5\n",
    "\"Latest: Time (s)\",\"Latest: X (m)\",\"Latest: Angle (deg)\"\n0,-0.25,10\n0.05,1.5,22.5\n",
    "时间/s，横坐标（cm），角度\n0，-25，10\n0.05，150，22.5\n",
    "时间,x,θ\n0,-0.25,10\n0.05,1.5,22.5\n",
    "t;x;angle (°)\n0;-0,25;10\n0,05;1,5;22,5\n",
    "theta_deg|t_ms|x_mm\n10|0|-250\n22.5|50|1,500.0\n",
    "t,x,θ,remark\n0 s,-25 cm,10°,let go\n0.05 s,150 cm,22.5°,\"high, fast\"\n",
};

START_TEST(every_dialect_gives_the_clean_table)
{
    read_text(DIALECTS[_i], &IN_DEGREES);
    assert_is_the_clean_table();
}
END_TEST

START_TEST(utf16_is_read_in_both_orders)
{
    const char *text = "\ufefft\tx\tθ\r\n0\t-0.25\t10\r\n0.05\t1.5\t22.5\r\n";
    char bytes[200];
    size_t count = 0;
    for (uint32_t code; *text; count += 2) {
        text += utf8_read(text, &code);
        bytes[count + (size_t)_i] = (char)(code & 0xff);
        bytes[count + 1 - (size_t)_i] = (char)(code >> 8);
    }
    read_bytes(bytes, count, &IN_DEGREES);
    assert_is_the_clean_table();
}
END_TEST

static const char *const REFUSALS[][2] = {
    {"", "empty"},
    {"t,x\n", "no rows of numbers"},
    {"t,θ\n0,0.1\n0.1,0.4\n", "--angles deg"},
    {"t,time,x\n0,5,1\n0.1,6,2\n", "--map t_s=1 or --map t_s=2"},
    {"t;x\n0;1,250\n1;2,500\n", "line 2: the mark in '1,250'"},
    {"theta\n0,5\n1,5\n", "--decimal comma"},
    {"t,x\n0,0,1,5\n0,1,1,6\n", "line 2 has 4 cells"},
    {"t,x\n0,1\n0.1,1.o\n0.2,3\n", "line 3: '1.o' in the column 'x'"},
    {"t x y\n0 1 2\n0.1 2\n", "line 3 has only 2 of 3"},
    {"t,x\n0,1\n\nt,x\n0,2\n", "line 4 starts a second table"},
    {"t,x\n0,1 cm\n1,2 mm\n", "line 3: '2 mm' is not in cm"},
    {"t,x (km)\n0,1e308\n", "too large"},
    {"[throw]\nspin = 16\nup = 2.5\n", "not a table"},
    {"mode = swing\nspin = 16\nup = 2.5\nheight = 0.25\n", "not a table"},
    {"Notes\nWe threw 20 bottles today.\nOf those 12 stood up.\n", "not a table"},
};

START_TEST(doubt_is_refused_with_its_cause)
{
    struct error error;
    const char *text = REFUSALS[_i][0];
    ck_assert_int_eq(import_text(text, NULL, &table, NULL, &error), STATUS_BAD_INPUT);
    ck_assert_msg(strstr(error.message, REFUSALS[_i][1]), "%s", error.message);
}
END_TEST

START_TEST(options_settle_each_doubt)
{
    read_text("t,time,x\n0,5,1\n0.1,6,2\n",
              &(struct import_options){.maps = {"t=2"}, .map_count = 1});
    assert_near(cell("t_s", 1), 6, 0);
    read_text("t;x\n0;1,250\n", &(struct import_options){.decimal = DECIMAL_COMMA});
    assert_near(cell("x_m", 0), 1.25, 0);
    read_text("t;x\n0;1,250\n", &(struct import_options){.decimal = DECIMAL_POINT});
    assert_near(cell("x_m", 0), 1250, 0);
    read_text("theta\n0,5\n1,5\n",
              &(struct import_options){.decimal = DECIMAL_COMMA, .angles = "rad", .fps = 100});
    assert_near(cell("theta_rad", 1), 1.5, 0);
    assert_near(cell("t_s", 1), 0.01, 0);
    read_text("0\t-0,25\t10\n0,05\t1,5\t22,5\n",
              &(struct import_options){
                  .maps = {"t=1", "x=2", "theta=3"}, .map_count = 3, .angles = "deg"});
    assert_is_the_clean_table();
    read_text("Time (s),Gyroscope z (rad/s)\n0,3\n",
              &(struct import_options){.maps = {"omega=gyroscope z"}, .map_count = 1});
    assert_near(cell("omega_rad_s", 0), 3, 0);
}
END_TEST

START_TEST(a_loggers_labels_are_not_prose)
{
    read_text("started\nangle = 5\nangle = 6\nangle = 8\n", NULL);
    assert_near(cell("column_3", 2), 8, 0);
    read_text("who hand t\nAnn left 1\nBo right 2\n", NULL);
    assert_near(cell("t_s", 1), 2, 0);
}
END_TEST

START_TEST(a_track_of_ours_changes_only_on_request)
{
    const char *track = "frame,t_s,theta_rad,base_x_m,base_y_m\n0,0,NaN,NaN,NaN\n1,0.5,0.1,0,1\n";
    read_text(track, NULL);
    assert_near(cell("t_s", 1), 0.5, 0);
    ck_assert_int_eq(table_find(&table, "frame"), 0);
    ck_assert_int_eq(table_find(&table, "base_y_m"), 4);
    read_text(track, &(struct import_options){.slow = 4, .spare_ours = true});
    assert_near(cell("t_s", 1), 0.125, 0);
}
END_TEST

START_TEST(nothing_is_left_out_or_assumed_in_silence)
{
    read_text("t,x,who\n0,,me\n# lost it\n0.1,NaN,me\n0.2,#DIV/0!,me\n0.15,4,me\n", NULL);
    ck_assert_uint_eq(table.row_count, 4);
    ck_assert(isnan(cell("x_m", 0)) && isnan(cell("x_m", 1)) && isnan(cell("x_m", 3)));
    assert_noted("holding no numbers: line 3");
    assert_noted("no value: 3 lines, from line 2");
    assert_noted("left out the column 'who'");
    assert_noted("taken to be in seconds");
    assert_noted("taken to be in metres");
    assert_noted("the time goes back at row 4");
}
END_TEST

START_TEST(slow_motion_pixels_and_mirrors_are_undone)
{
    const char *text = "t,x (px),θ,ω,v\n0,100,90,10,7\n0.8,200,60,20,7\n";
    read_text(
        text,
        &(struct import_options){
            .angles = "deg", .lengths = "0.5mm", .slow = 8, .mirror = true, .upright = PI / 2});
    assert_near(cell("t_s", 1), 0.1, 1e-15);
    assert_near(cell("x_m", 1), -0.1, 1e-15);
    assert_near(cell("theta_rad", 1), 30 * DEGREE, 1e-15);
    assert_near(cell("omega_rad_s", 1), -160 * DEGREE, 1e-15);
    assert_near(cell("v", 1), 7, 0);
    assert_noted("not converted: 'v'");
    read_text(text, &(struct import_options){.angles = "deg", .fps = 240});
    assert_near(cell("omega_rad_s", 1), 20 * DEGREE * 0.8 * 240, 1e-12);
}
END_TEST

/* The cap goes round the base anticlockwise, a quarter turn a row. */
#define QUARTER_TURNS "0,1,2,1,1\n0.1,0,1,1,1\n0.2,1,0,1,1\n0.3,2,1,1,1\n0.4,1,2,1,1\n"

START_TEST(a_cap_and_a_base_give_the_angle)
{
    static const struct {
        const char *text;
        struct import_options options;
    } FILES[] = {
        {"#multi:\n,cap,,base,\nt,x,y,x,y\n" QUARTER_TURNS, {.cap = NULL}},
        {"t,x_cap,y_cap,x_base,y_base\n" QUARTER_TURNS, {.cap = NULL}},
        {"#multi:\n,mass A,,mass B,\nt,x,y,x,y\n" QUARTER_TURNS, {.cap = "mass A", .base = "2"}},
        {"Time (s),X (m),Y (m),X 2 (m),Y 2 (m)\n" QUARTER_TURNS, {.cap = "1", .base = "2"}},
    };
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        read_text(FILES[i].text, &FILES[i].options);
        for (size_t row = 0; row < 5; row++) {
            assert_near(cell("theta_rad", row), (double)row * PI / 2, 1e-14);
        }
    }
    read_text(FILES[2].text, NULL);
    assert_noted("1 'mass A', 2 'mass B'; --track");
    read_text(FILES[2].text, &(struct import_options){.track = "mass A"});
    assert_near(cell("x_m", 3), 2, 0);
}
END_TEST

START_TEST(the_angle_of_a_position_is_not_taken_for_the_bottles_in_silence)
{
    read_text("t,x,y,θ\n0,1,0,0\n0.1,1,1,45\n0.2,0,2,90\n", &IN_DEGREES);
    assert_noted("warning: the angle is that of (x, y)");
}
END_TEST

START_TEST(a_wrap_shows_the_unit)
{
    read_text("t,θ\n0,170\n0.1,-175\n", NULL);
    assert_near(cell("theta_rad", 1), 185 * DEGREE, 1e-14);
    assert_noted("wraps round at 360");
    read_text("t,θ\n0,2.5\n1,2.8\n2,3.1\n3,-2.9\n4,-2.6\n", NULL);
    assert_near(cell("theta_rad", 4), 2 * PI - 2.6, 1e-14);
    assert_noted("wraps round at 2 pi");
}
END_TEST

START_TEST(unwrapping_keeps_every_turn_through_noise_and_a_gap)
{
    enum {
        ROWS = 200
    };
    struct random random = random_seeded(1, 0);
    for (int trial = 0; trial < 200; trial++) {
        double step = random_between(&random, -1, 1);
        double truth[ROWS], angles[ROWS];
        for (int row = 0; row < ROWS; row++) {
            truth[row] = row * step + 2 * DEGREE * random_normal(&random);
            angles[row] = row >= 100 && row < 110 ? NAN : wrap_angle(truth[row]);
        }
        angles_unwrap(angles, NULL, ROWS);
        assert_near(angles[ROWS - 1], truth[ROWS - 1], 1e-9);
    }
}
END_TEST

START_TEST(no_two_columns_share_a_name)
{
    read_text("t,1_a,1_a_2,a,a\n0,1,2,3,4\n", NULL);
    assert_near(cell("1_a_2", 0), 2, 0);
    assert_near(cell("1_a_3", 0), 3, 0);
    assert_near(cell("2_a", 0), 4, 0);
}
END_TEST

START_TEST(a_name_holds_nothing_that_a_terminal_would_obey)
{
    read_text("t,a\033[2Jb\xc2\x9b"
              "2J\n0,1\n",
              NULL);
    ck_assert_str_eq(table.columns[1].name, "a [2Jb 2J");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, forget);
    tcase_add_loop_test(tests, every_dialect_gives_the_clean_table, 0, COUNT_OF(DIALECTS));
    tcase_add_loop_test(tests, utf16_is_read_in_both_orders, 0, 2);
    tcase_add_loop_test(tests, doubt_is_refused_with_its_cause, 0, COUNT_OF(REFUSALS));
    tcase_add_test(tests, options_settle_each_doubt);
    tcase_add_test(tests, a_loggers_labels_are_not_prose);
    tcase_add_test(tests, a_track_of_ours_changes_only_on_request);
    tcase_add_test(tests, nothing_is_left_out_or_assumed_in_silence);
    tcase_add_test(tests, slow_motion_pixels_and_mirrors_are_undone);
    tcase_add_test(tests, a_cap_and_a_base_give_the_angle);
    tcase_add_test(tests, the_angle_of_a_position_is_not_taken_for_the_bottles_in_silence);
    tcase_add_test(tests, a_wrap_shows_the_unit);
    tcase_add_test(tests, unwrapping_keeps_every_turn_through_noise_and_a_gap);
    tcase_add_test(tests, no_two_columns_share_a_name);
    tcase_add_test(tests, a_name_holds_nothing_that_a_terminal_would_obey);
    return "import";
}
