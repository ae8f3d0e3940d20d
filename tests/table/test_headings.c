/* The grammar of headings, clock times, and the layouts of particular trackers. */
#include <string.h>

#include "base/maths.h"
#include "support/suite.h"
#include "table/import/import.h"

static struct table table;
static struct buffer notes;

static void forget(void)
{
    table_free(&table);
    buffer_free(&notes);
}

static void read_text(const char *text, struct import_options options)
{
    struct error error;
    forget();
    ck_assert_msg(import_text(text, &options, &table, &notes, &error) == STATUS_OK, "%s\n%s",
                  error.message, text);
}

/* One row, in which the first column holds 1, the second 2, and so on. */
static void read_header(const char *header, struct import_options options)
{
    struct buffer text = {0};
    int number = 1;
    buffer_printf(&text, "%s\n1", header);
    for (const char *c = header; (c = strchr(c, ';')); c++) {
        buffer_printf(&text, ";%d", ++number);
    }
    read_text(buffer_text(&text), options);
    buffer_free(&text);
}

static void assert_column(const char *name, const double *wanted, size_t count)
{
    const double *values = table_values(&table, name);
    ck_assert_msg(values, "no %s:\n%s", name, buffer_text(&notes));
    ck_assert_uint_eq(table.row_count, count);
    for (size_t row = 0; row < count; row++) {
        ck_assert_msg(isnan(wanted[row]) ? isnan(values[row])
                                         : fabs(values[row] - wanted[row]) < 1e-12,
                      "%s is %.15g in row %zu:\n%s", name, values[row], row, buffer_text(&notes));
    }
}

#define ASSERT_COLUMN(name, ...)                                                                   \
    assert_column(name, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static bool noted(const char *words)
{
    return strstr(buffer_text(&notes), words) != NULL;
}

static const struct import_options PLAIN = {0};

static const struct {
    const char *header, *column;
    double value;
} HEADERS[] = {
    /* Units, wherever they stand. */
    {"Zeit (in ms);x", "t_s", 0.001},
    {"Temps (en ms);x", "t_s", 0.001},
    {"Time in (ms);x", "t_s", 0.001},
    {"t;x in [cm]", "x_m", 0.02},
    {"t;x en CM", "x_m", 0.02},
    {"t;角速度ω°/s", "omega_rad_s", 2 * DEGREE},
    {"Zeit t in ms;x", "t_s", 0.001},
    {"Время, мс;x", "t_s", 0.001},
    {"timeMs;x", "t_s", 0.001},
    {"timems;x", "t_s", 0.001},
    {"Time since start in ms;x", "t_s", 0.001},
    {"t;[cm] x", "x_m", 0.02},
    {"t;x_cm", "x_m", 0.02},
    {"T;X_CM", "x_m", 0.02},
    {"t;x in", "x_m", 0.0508},
    {"t;omegaRpm", "omega_rad_s", 4 * PI / 60},
    {"时间t/s;角速度ω/(rad·s⁻¹)", "omega_rad_s", 2},
    /* Runs and sockets. */
    {"Time (ms) Run #3;Position (mm) Run #3", "t_s", 0.001},
    {"Time (ms) Run #3;Position (mm) Run #3", "x_m", 0.002},
    {"Time (s) Run #1;Angle, Ch 1+2 (rad) Run #1", "theta_rad", 2},
    {"Time (s) Run #1;Angle (rad) Run #1;Angle (rad) Run #2", "run__2_theta_rad", 3},
    {"Latest: Time (s);Latest: Position (cm)", "x_m", 0.02},
    /* Noise. */
    {"t;θrot", "theta_rad", 2 * DEGREE},
    {"t;Angle 1 (°)", "theta_rad", 2 * DEGREE},
    {"t;Drehwinkel der Flasche [Grad]", "theta_rad", 2 * DEGREE},
    {"t;Ángulo de rotación (grados)", "theta_rad", 2 * DEGREE},
    {"t;瓶身旋转角度θ/°", "theta_rad", 2 * DEGREE},
    {"t;Ball 2 x-Koordinate;Ball 2 y-Koordinate", "ball_2_y_m", 3},
    /* Tracks. */
    {"t;xtop;ytop;xbottom;ybottom", "base_x_m", 4},
    {"t;xtop;ytop;xbottom;ybottom", "theta_rad", 0.75 * PI},
    {"t;capX;capY", "cap_y_m", 3},
    {"t;cap/x;cap/y", "cap_y_m", 3},
    {"t;1/x;1/y;2/x;2/y", "2_x_m", 4},
    {"t;ball/x (cm);ball/y (cm)", "ball_y_m", 0.03},
    {"t;x;y;1/x;1/y", "1/x", 4},
    {"t;x/cm base", "base_x_m", 0.02},
    {"t;xneck (cm);yneck (cm)", "neck_y_m", 0.03},
    {"t;x_mm_cap", "cap_x_m", 0.002},
    {"t;x (cap) (cm)", "cap_x_m", 0.02},
    {"t;x (m) cap;x (m) base", "base_x_m", 3},
    {"t;Position y du bouchon (en cm)", "cap_y_m", 0.02},
    {"t;瓶盖横坐标（厘米）;瓶底y坐标/cm", "base_y_m", 0.03},
    /* The other headings tell what CM is. */
    {"t;x base;x CM", "cm_x_m", 3},
    {"t;x_cap;x_cm", "cm_x_m", 3},
    {"t;cap_x_cm;x_cm", "x_m", 0.03},
    {"t;x_cap;x (cm)", "x_m", 0.03},
    /* Signs. */
    {"t;-y", "y_m", -2},
    {"t;−x cap (cm)", "cap_x_m", -0.02},
    {"t;– y (m)", "y_m", -2},
    {"t;(-y) (m)", "y_m", -2},
    {"t;cap -y (m)", "cap_y_m", -2},
    {"t;cap_-y_m", "cap_y_m", -2},
    {"t;cap-y (m)", "cap_y_m", 2},
    {"t;cap - y (m)", "cap_y_m", 2},
    /* Sums are not the angle. */
    {"t;2θ (deg)", "2θ (deg)", 2},
    {"t;90-theta (deg)", "90-theta (deg)", 2},
    {"t;theta-90 (deg)", "theta-90 (deg)", 2},
    {"t;x/2 (m)", "x/2 (m)", 2},
    /* A plain name comes first. */
    {"t;θrot;θ", "theta_rad", 3 * DEGREE},
    {"t;-y;y", "y_m", 3},
    {"t;Position (m);x (m)", "x_m", 3},
    {"T (°C);t", "t_s", 2},
    /* So does the line from base to cap, if it can be drawn. */
    {"t;x cap;y cap;x base;y base;Angle 2", "theta_rad", 0.75 * PI},
    {"t;x cap;y cap;x base;y base;Angle 2", "Angle 2", 6},
    {"t;x cap;y cap;x base;y base;Angle", "theta_rad", 6 * DEGREE},
    {"t;x cap (px);y cap (px);x base (px);y base (px);θrot", "theta_rad", 6 * DEGREE},
};

START_TEST(a_heading_gives_its_column)
{
    read_header(HEADERS[_i].header, (struct import_options){.angles = "deg"});
    ASSERT_COLUMN(HEADERS[_i].column, HEADERS[_i].value);
}
END_TEST

START_TEST(a_heading_that_only_mentions_a_quantity_is_left_alone)
{
    static const char *const NAMES[] = {"acc_x",
                                        "dx (m)",
                                        "dy (m)",
                                        "max (m)",
                                        "index",
                                        "x_in",
                                        "t_min",
                                        "theta1",
                                        "theta2",
                                        "x^2",
                                        "x'",
                                        "x/L",
                                        "x_m_low",
                                        "x (m) error",
                                        "y (m)/10",
                                        "water height (m)",
                                        "roll angle (deg)",
                                        "model_theta_rad",
                                        "file_t_s",
                                        "bottle_theta",
                                        "frame rate",
                                        "Qualität",
                                        "角加速度",
                                        "Gyroscope z (rad/s)"};
    struct buffer header = {0};
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        buffer_printf(&header, "%s%s", i > 0 ? ";" : "", NAMES[i]);
    }
    read_header(buffer_text(&header), PLAIN);
    buffer_free(&header);
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        ASSERT_COLUMN(NAMES[i], i + 1);
    }
}
END_TEST

START_TEST(a_column_still_answers_to_the_files_name_for_it)
{
    read_header("t;xbase;Position (m);x (m) error", PLAIN);
    int column;
    struct error error;
    assert_ok(table_choose(&table, "xbase", &column, &error), error);
    ck_assert_str_eq(table.columns[column].name, "base_x_m");
    assert_ok(table_choose(&table, "Position", &column, &error), error);
    ck_assert_str_eq(table.columns[column].name, "x_m");
}
END_TEST

static const char *const REFUSALS[][2] = {
    {"t,x CM\n0,1\n", "--lengths cm or --lengths m"},
    {"t,x\n8:15:30,1\n8:15:31,2\nTotal,3\n", "line 4: 'Total'"},
    {"t,x,θrot\n0,1,2\n", "--angles deg"},
    {"t,Bottle angle (deg),θrot (deg)\n0,1,2\n", "--map theta_rad=2 or"},
    {"<?xml version=\"1.0\"?>\n<object class=\"a.TrackerPanel\">\n{1,2,3}\n", "File > Export"},
    {"<?xml version=\"1.0\"?>\n<Row>\n1,2,3\n", "export the table"},
};

START_TEST(doubt_names_what_settles_it)
{
    struct error error;
    const char *text = REFUSALS[_i][0];
    ck_assert_int_eq(import_text(text, NULL, &table, NULL, &error), STATUS_BAD_INPUT);
    ck_assert_msg(strstr(error.message, REFUSALS[_i][1]), "%s", error.message);
}
END_TEST

START_TEST(options_settle_those_doubts)
{
    read_header("t;x CM", (struct import_options){.lengths = "m"});
    ASSERT_COLUMN("x_m", 2);
    read_header("t;x CM", (struct import_options){.lengths = "cm"});
    ASSERT_COLUMN("x_m", 0.02);
    read_header("t;xA;yA;xB;yB", (struct import_options){.cap = "A", .base = "B"});
    ASSERT_COLUMN("theta_rad", 0.75 * PI);
    read_header("t;cap y (px)", (struct import_options){.lengths = "1mm"});
    ck_assert(noted("--map '-y cap=2'"));
    read_header("t;cap y (px)",
                (struct import_options){.lengths = "1mm", .maps = {"-y cap=2"}, .map_count = 1});
    ASSERT_COLUMN("cap_y_m", -0.002);
}
END_TEST

START_TEST(a_video_is_sent_to_track)
{
    struct error error;
    ck_assert_int_eq(import_file("IMG_0042.MOV", NULL, &table, NULL, &error), STATUS_BAD_INPUT);
    ck_assert_msg(strstr(error.message, "bottleflip track"), "%s", error.message);
    ck_assert_int_eq(import_file("00001.m2ts", NULL, &table, NULL, &error), STATUS_BAD_INPUT);
    ck_assert_msg(strstr(error.message, "bottleflip track"), "%s", error.message);
}
END_TEST

START_TEST(exponents_are_read_as_java_writes_them)
{
    read_text("t;x\n0;3,5×10^−2\n1;1,250\u0415-1\n2;4×10^0\n", PLAIN);
    ASSERT_COLUMN("x_m", 0.035, 0.125, 4);
}
END_TEST

static const char *const CLOCKS[] = {
    "#T X Y\n0:00:00:00 1 5 \n0:00:00:05 2 5 \n0:00:01:10 3 5 \n",
    "t,x\n0:00:00:000,1\n0:00:00:050,2\n0:00:01:100,3\n",
    "Zeit;x\n00:00,0;1\n00:00,05;2\n00:01,1;3\n",
    "Time (hh:mm:ss),x\n14:03:59.00,1\n14:03:59.05,2\n14:04:00.10,3\n",
    "x,when\n1,2025-03-09T08:15:30.900Z\n2,2025-03-09T08:15:30.950Z\n3,2025-03-09T08:15:32Z\n",
    "时间\tx\n2025-3-9 8:15:30:0\t1\n2025-3-9 8:15:30:50\t2\n2025-3-9 8:15:31:100\t3\n",
    "t;x\n31.12.2024 23:59:59,5;1\n31.12.2024 23:59:59,55;2\n01.01.2025 00:00:00,6;3\n",
    "t,x\n3/9/25 12:59:59.0 PM,1\n3/9/25 12:59:59.05 PM,2\n3/9/25 1:00:00.1 PM,3\n",
    "t,x\n9 Mar 2025 08:15:30,1\n9 Mar 2025 08:15:30.05,2\n9 Mar 2025 08:15:31.1,3\n",
    "Started,2025-03-09 08:15:30\nt,x\n0,1\n0.05,2\n1.1,3\n",
    "Time,Elapsed time (ms),x\n08:15:30,0,1\n08:15:30,50,2\n08:15:31,1100,3\n",
};

START_TEST(clock_times_become_seconds)
{
    read_text(CLOCKS[_i], PLAIN);
    ASSERT_COLUMN("t_s", 0, 0.05, 1.1);
    ASSERT_COLUMN("x_m", 1, 2, 3);
    ck_assert_int_eq(table.column_count, _i == 0 ? 3 : 2);
}
END_TEST

START_TEST(a_video_clock_may_start_before_its_zero)
{
    read_text("#T X\n-0:00:01:04 1\n-0:00:00:04 2\n0:00:00:00 3\n0:00:00:04 4\n", PLAIN);
    ASSERT_COLUMN("t_s", -1.04, -0.04, 0, 0.04);
    read_text("t;x\n−00:00,5;1\n00:00,5;2\n", PLAIN);
    ASSERT_COLUMN("t_s", -0.5, 0.5);
}
END_TEST

START_TEST(a_doubtful_clock_gives_no_time)
{
    static const char *const TEXTS[] = {"t,x\n00:00:00:23,1\n00:00:01:00,2\n",
                                        "t,x\n12:30,1\n12:31,2\n",
                                        "t,x\n1/2/25 10:00:00,1\n2/2/25 10:00:01,2\n"};
    for (int i = 0; i < COUNT_OF(TEXTS); i++) {
        read_text(TEXTS[i], PLAIN);
        ck_assert(!table_values(&table, "t_s") && noted("--fps"));
    }
}
END_TEST

/* The cap leans left by an eighth of a turn in each row. The base's track starts a row late. */
START_TEST(stacked_tracks_are_set_side_by_side)
{
    read_text("#Export\n#T X Y\n\n# top\n0.0 1 3\n0.1 1 3\n0.2 0 2\n0.3 0 1\n\n"
              "# bottom\n0.1 1 1\n0.2 1 1\n0.3 1 1\n",
              PLAIN);
    ASSERT_COLUMN("t_s", 0, 0.1, 0.2, 0.3);
    ASSERT_COLUMN("theta_rad", NAN, 0, PI / 4, PI / 2);
    ck_assert(!noted("left out"));
    read_text("#T X Y\n0:00:00:00 1 3\n0:00:00:04 0 2\n\n0:00:00:00 1 1\n0:00:00:04 1 1\n",
              (struct import_options){.cap = "1", .base = "2"});
    ASSERT_COLUMN("theta_rad", 0, PI / 4);
    read_text("#T;X;Y\n;;\n# top;;\n0;1;3\n1;0;2\n;;\n# base;;\n0;1;1\n1;1;1\n", PLAIN);
    ASSERT_COLUMN("theta_rad", 0, PI / 4);
    read_text("t,x\n# swing\n0,1\n\n# flight\n1,2\n", PLAIN);
    ASSERT_COLUMN("x_m", 1, 2);
}
END_TEST

START_TEST(tracks_may_be_named_by_numbers)
{
    read_text("#multi:\n\t1\t\t2\t\nt\tx\ty\tx\ty\n0\t1\t3\t1\t1\n0.1\t0\t2\t1\t1\n",
              (struct import_options){.cap = "1", .base = "2"});
    ASSERT_COLUMN("theta_rad", 0, PI / 4);
}
END_TEST

START_TEST(deeplabcut_has_y_down_and_gaps_where_it_is_unsure)
{
    const char *text = "scorer,a,a,a,a,a,a\nbodyparts,base,base,base,top,top,top\n"
                       "coords,x,y,likelihood,x,y,likelihood\n"
                       "0,50,90,1,50,10,0.9\n1,50,90,1,7,7,0.2\n2,50,90,1,10,50,0.9\n";
    read_text(text, PLAIN);
    ASSERT_COLUMN("theta_rad", 0, NAN, PI / 4);
    ASSERT_COLUMN("cap_x_px", 50, NAN, 10);
    read_text(text, (struct import_options){.lengths = "2mm", .fps = 100});
    ASSERT_COLUMN("cap_y_m", -0.02, NAN, -0.1);
    ASSERT_COLUMN("t_s", 0, 0.01, 0.02);
    read_text("cap_likelihood,cap_y,cap_x\n1,10,50\n0.1,7,7\n", PLAIN);
    ASSERT_COLUMN("cap_y_px", -10, NAN);
}
END_TEST

START_TEST(kinovea_and_trackmate_are_read)
{
    read_text("\"Time\",\"cap/0/X\",\"cap/0/Y\",\"base/0/X\",\"base/0/Y\"\n"
              "\"0\",\"0\",\"50\",\"0\",\"30\"\n\"0.01\",\"-10\",\"40\",\"0\",\"30\"\n",
              (struct import_options){.lengths = "cm"});
    ASSERT_COLUMN("cap_y_m", 0.5, 0.4);
    ASSERT_COLUMN("theta_rad", 0, PI / 4);
    read_text("Time;Trajectory 1/0/X;Trajectory 1/0/Y\n0;1;2\n", PLAIN);
    ASSERT_COLUMN("y_m", 2);
    read_text("Time;Line 1/a/X;Line 1/a/Y;Line 1/b/X;Line 1/b/Y\n0;0;1;1;0\n",
              (struct import_options){.cap = "Line 1/a", .base = "Line 1/b"});
    ASSERT_COLUMN("theta_rad", PI / 4);
    read_text("LABEL,ID,QUALITY,POSITION_X,POSITION_Y,POSITION_T,FRAME\n"
              "Label,Spot ID,Quality,X,Y,T,Frame\nLabel,Spot ID,Quality,X,Y,T,Frame\n"
              ",,(quality),(cm),(micron),(sec),\n"
              "ID2,2,1,12,22,0.02,2\nID0,0,1,10,20,0.00,0\nID1,1,1,11,21,0.01,1\n",
              PLAIN);
    ASSERT_COLUMN("t_s", 0, 0.01, 0.02);
    ASSERT_COLUMN("x_m", 0.1, 0.11, 0.12);
    ASSERT_COLUMN("y_m", 20e-6, 21e-6, 22e-6);
}
END_TEST

START_TEST(sorted_rows_are_put_back_before_the_angle_is_unwrapped)
{
    read_text("t,θ (°)\n2,-160\n3,-60\n0,0\n1,100\n", PLAIN);
    ASSERT_COLUMN("theta_rad", 0, 100 * DEGREE, 200 * DEGREE, 300 * DEGREE);
    read_text("t,x\n0,1\n1,2\n0,3\n1,4\n", PLAIN); /* two runs */
    ASSERT_COLUMN("x_m", 1, 2, 3, 4);
}
END_TEST

#define UNEVEN_ROWS "0,0\n3,1\n6,2\n10.5,3\n13.5,4\n16.5,5\n21,6\n24,7\n"

START_TEST(an_uneven_clock_is_noted_but_lost_frames_are_not)
{
    read_text("t (ms),x\n" UNEVEN_ROWS, PLAIN);
    ck_assert(noted("uneven, at 292 rows a second") && noted("--fps"));
    read_text("t (ms),x\n0,0\n4,1\n12,2\n16,3\n28,4\n32,5\n40,6\n44,7\n", PLAIN);
    ck_assert(!noted("uneven"));
}
END_TEST

START_TEST(later_commands_hear_only_of_doubts_and_only_once)
{
    const struct import_options brief = {.brief = true};
    read_text("t,x (m),θ (°),who\n0,1,170,me\n1,,-170,me\n", brief);
    ck_assert_str_eq(buffer_text(&notes), "");
    read_text("t,x\n0,1\n1,2\n", brief);
    ck_assert(noted("taken to be in metres"));
    read_text("t,x,y\n0,(1),1\n1,(2),2\n", brief);
    ck_assert(noted("left out the column 'x'"));
    read_text("t,x\n" UNEVEN_ROWS, brief);
    ck_assert(noted("uneven") && !noted("between"));
    read_text("t_s,x_m\n" UNEVEN_ROWS, brief);
    ck_assert_str_eq(buffer_text(&notes), "");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, NULL, forget);
    tcase_add_loop_test(tests, a_heading_gives_its_column, 0, COUNT_OF(HEADERS));
    tcase_add_test(tests, a_heading_that_only_mentions_a_quantity_is_left_alone);
    tcase_add_test(tests, a_column_still_answers_to_the_files_name_for_it);
    tcase_add_loop_test(tests, doubt_names_what_settles_it, 0, COUNT_OF(REFUSALS));
    tcase_add_test(tests, options_settle_those_doubts);
    tcase_add_test(tests, a_video_is_sent_to_track);
    tcase_add_test(tests, exponents_are_read_as_java_writes_them);
    tcase_add_loop_test(tests, clock_times_become_seconds, 0, COUNT_OF(CLOCKS));
    tcase_add_test(tests, a_video_clock_may_start_before_its_zero);
    tcase_add_test(tests, a_doubtful_clock_gives_no_time);
    tcase_add_test(tests, stacked_tracks_are_set_side_by_side);
    tcase_add_test(tests, tracks_may_be_named_by_numbers);
    tcase_add_test(tests, deeplabcut_has_y_down_and_gaps_where_it_is_unsure);
    tcase_add_test(tests, kinovea_and_trackmate_are_read);
    tcase_add_test(tests, sorted_rows_are_put_back_before_the_angle_is_unwrapped);
    tcase_add_test(tests, an_uneven_clock_is_noted_but_lost_frames_are_not);
    tcase_add_test(tests, later_commands_hear_only_of_doubts_and_only_once);
    return "headings";
}
