/* Tracking videos of a known flip. */
#include "base/random.h"
#include "study/track/stages.h"
#include "support/film.h"
#include "support/shell.h"
#include "support/suite.h"

enum {
    FRAMES = 120
};

#define TRACK "bottleflip track --bands 4cm,14cm "

static const struct track_options RED_BANDS = {.heights = {0.04, 0.14}};

static struct film_pose poses[FRAMES];

/* `direction` -1 throws to the left. */
static void shoot(struct film film, double direction, int count)
{
    for (int i = 0; i < count; i++) {
        poses[i] = film_flip(i / film.rate);
        poses[i].base.x *= direction;
        poses[i].theta *= direction;
    }
    film.centre.x *= direction;
    struct error error;
    assert_ok(film_write(&film, poses, count, "a.mp4", &error), error);
}

static struct track track_of(const char *path, struct track_options options)
{
    struct track track;
    struct buffer notes = {0};
    struct error error;
    assert_ok(track_video(path, &options, &track, &notes, &error), error);
    buffer_free(&notes);
    return track;
}

/* Checks each frame that has marks, frees the track, and returns the number of gaps. */
static int check_track(struct track track, double sign)
{
    int gaps = 0, count = (int)track.table.row_count;
    double squares = 0;
    for (size_t i = 0; i < track.table.row_count; i++) {
        double off = table_at(&track.table, i, TRACK_THETA) - sign * poses[i].theta;
        if (isnan(off)) {
            gaps++;
            continue;
        }
        squares += square(off);
        assert_near(off, 0, 3 * DEGREE);
        assert_near(table_at(&track.table, i, TRACK_BASE_X),
                    sign * (poses[i].base.x - poses[0].base.x), 0.008);
        assert_near(table_at(&track.table, i, TRACK_BASE_Y), poses[i].base.y, 0.008);
    }
    assert_near(sqrt(squares / (count - gaps)), 0, 1 * DEGREE);
    table_free(&track.table);
    return gaps;
}

START_TEST(a_hand_and_still_red_things_do_not_mislead_and_a_hidden_band_leaves_a_gap)
{
    struct film film = film_default();
    film.clutter = true;
    film.held_until = 36;
    film.hidden[0] = 50;
    film.hidden[1] = 66;
    shoot(film, 1, FRAMES);
    struct track track = track_of("a.mp4", RED_BANDS);
    for (size_t i = 51; i < 66; i++) {
        ck_assert(isnan(table_at(&track.table, i, TRACK_THETA)));
    }
    assert_near(table_at(&track.table, 60, TRACK_TIME), 0.5, 1e-6);
    ck_assert_int_le(check_track(track, 1), 20);
}

START_TEST(two_colours_and_a_throw_to_the_left_at_30_frames_a_second)
{
    struct film film = film_default();
    film.colours[0] = 0x2060c8;
    film.colours[1] = 0x28a050;
    film.rate = 30;
    film.exposure = 0.125;
    shoot(film, -1, 30);
    struct track_options options = {{0.04, 0.14}, {220 * DEGREE, 135 * DEGREE}, .mirror = true};
    struct track track = track_of("a.mp4", options);
    vec2 base = {table_at(&track.table, 29, TRACK_BASE_X), 0};
    vec2 pixel = track_to_pixels(&track.view, base, film.height);
    assert_near(pixel.x, 240 - 0.2 * 400, 2);
    assert_near(pixel.y, 180 + 0.38 * 400, 2);
    ck_assert_int_le(check_track(track, -1), 1);
    assert_says(0, "cap down in frame 0", TRACK "a.mp4 --colour '#28a050,blue' -o a.csv");
    assert_says(2, "found no two bands", TRACK "a.mp4");
}

/* Stored on its side, at 30 frames a second, with the true rate in a tag. */
START_TEST(an_android_slow_motion_file_gives_true_times_and_other_commands_read_the_track)
{
    struct film film = film_default();
    shoot(film, 1, FRAMES);
    assert_shell(0, "ffmpeg -v error -i a.mp4 -vf transpose=1,setpts=4*PTS -r 30 -c:v mpeg4 -q:v 2 "
                    "b.mp4\n"
                    "tag='-metadata com.android.capture.fps=120 -movflags use_metadata_tags'\n"
                    "ffmpeg -v error -display_rotation 90 -i b.mp4 -c copy $tag c.mp4 ||\n"
                    "ffmpeg -v error -i b.mp4 -c copy -metadata:s:v rotate=90 $tag c.mp4");
    ck_assert_int_le(check_track(track_of("c.mp4", RED_BANDS), 1), 1);
    assert_says(0, "below in frame 0", TRACK "c.mp4 -o c.csv --sheet 'm%d.png'");
    assert_says(0, "frame,t_s,theta_rad,base_x_m,base_y_m\n0,0,", "cat c.csv");
    assert_says(0, "\n30,0.25,", "grep -B1 ^30, c.csv");
    assert_says(0, "PNG", "head -c 4 m%d.png | tail -c 3");
    assert_says(0, "30,0.125,", TRACK "c.mp4 --fps 240 | grep ^30,");
    assert_says(0, "30,0.25,", TRACK "c.mp4 --slow 4 | grep ^30,");
    assert_shell(0, "bottleflip import c.csv | cmp - c.csv; bottleflip plot c.csv");
}

#define ENCODE " -c:v mpeg4 -q:v 3 "

/* The film is at 120 frames a second. In each copy of it, every frame that is kept must get the
 * time at which it was filmed. */
START_TEST(the_cameras_clock_is_found_whatever_a_copy_has_done_to_it)
{
    static const struct {
        const char *command, *name, *note;
    } COPIES[] = {
        {"-c copy -video_track_timescale 300", "b.mov", "at 120 frames"},
        {"-vf 'settb=1/9000,setpts=PTS+random(0)*20' -enc_time_base 1/9000" ENCODE, "b.mkv",
         "at 120 frames"},
        {"-vf 'select=mod(n+1\\,17),setpts=4*PTS+gt(N\\,0)*0.3/TB' -metadata "
         "com.android.capture.fps=120" ENCODE,
         "b.mkv", "slow-motion tag"},
        {"-vf 'select=not(mod(n\\,2)),fps=120'" ENCODE, "b.mp4", "dropped 60 repeated"},
        {"-vf fps=150" ENCODE, "b.avi", "dropped 30 repeated"},
        {"-vf 'select=not(mod(n\\,5)),fps=60'" ENCODE, "b.mkv", "at 24 frames"},
        {"-vf fps=100" ENCODE, "b.mp4", "left frames out"},
        {"-vf 'select=n-50,fps=120'" ENCODE, "b.nut", "dropped 1 repeated"},
        {"-vf interlace=lowpass=0 -flags +ildct+ilme -c:v mpeg2video -q:v 2", "b.ts",
         "at 120 frames"},
    };
    shoot(film_default(), 1, FRAMES);
    for (int i = 0; i < COUNT_OF(COPIES); i++) {
        char command[400];
        snprintf(command, sizeof command, "ffmpeg -v error -y -i a.mp4 %s %s", COPIES[i].command,
                 COPIES[i].name);
        assert_shell(0, command);
        struct track track;
        struct buffer notes = {0};
        struct error error;
        assert_ok(track_video(COPIES[i].name, &RED_BANDS, &track, &notes, &error), error);
        ck_assert_msg(strstr(buffer_text(&notes), COPIES[i].note), "%s: %s", command,
                      buffer_text(&notes));
        track_drop_repeats(&track.table);
        double squares = 0, count = 0;
        for (size_t row = 0; row < track.table.row_count; row++) {
            double off = table_at(&track.table, row, TRACK_THETA) -
                         film_flip(table_at(&track.table, row, TRACK_TIME)).theta;
            squares += isnan(off) ? 0 : square(off);
            count += !isnan(off);
        }
        /* A frame late is 9 degrees. */
        ck_assert_msg(count > 20 && sqrt(squares / count) < 1 * DEGREE, "%s: %g deg", command,
                      sqrt(squares / count) / DEGREE);
        table_free(&track.table);
        buffer_free(&notes);
    }
}

START_TEST(the_low_band_is_found_from_the_landing_when_the_swing_is_cut_off)
{
    struct film film = film_default();
    for (int i = 0; i < 40; i++) {
        poses[i] = film_flip(0.32 + i / 60.0);
    }
    struct error error;
    assert_ok(film_write(&film, poses, 40, "a.mp4", &error), error);
    ck_assert_int_eq(check_track(track_of("a.mp4", RED_BANDS), 1), 0);
    struct track swapped = track_of("a.mp4", (struct track_options){{0.04, 0.14}, .swap = true});
    assert_near(table_at(&swapped.table, 39, TRACK_THETA), PI, 2 * DEGREE);
    table_free(&swapped.table);
}

START_TEST(bands_that_a_glint_cuts_in_two_are_followed_whole)
{
    struct film film = film_default();
    film.rate = 60;
    film.exposure = 0.1;
    film.glint = true;
    shoot(film, 1, 60);
    ck_assert_int_le(check_track(track_of("a.mp4", RED_BANDS), 1), 3);
}

/* The centres alone are 1.4 degrees off here. */
START_TEST(the_edges_keep_the_angle_true_when_compression_smears_the_colour)
{
    struct film film = film_default();
    film.rate = 60;
    film.noise = film.quality = 15;
    film.seed = 2;
    shoot(film, 1, 60);
    ck_assert_int_le(check_track(track_of("a.mp4", RED_BANDS), 1), 6);
}

/* With errors of rms s in the span and e in each edge, the best weight is s^2 / (s^2 + e^2 / 2). A
 * slow tilt adds its variance below the line, and a constant one changes nothing. */
START_TEST(the_edges_count_as_much_as_they_are_worth)
{
    enum {
        COUNT = 20000
    };
    static const struct {
        double span, edge, slow, weight;
    } CASES[] = {{2, 2, 0, 2.0 / 3}, {2, 0, 0, 1}, {0, 2, 0, 0}, {1, 0, 4, 1.0 / 9}};
    static struct band_pair pairs[COUNT];
    static const struct band_pair *chosen[COUNT];
    struct random random = random_seeded(1, 1);
    for (int i = 0; i < COUNT; i++) {
        double shared =
            3 + CASES[_i].span * random_normal(&random) + CASES[_i].slow * portable_sin(i / 100.0);
        pairs[i].span = (vec2){0, 40};
        for (int band = 0; band < 2; band++) {
            double tilt = shared + CASES[_i].edge * random_normal(&random);
            pairs[i].tilts[band] = (float)(tilt * DEGREE);
        }
        chosen[i] = i % 50 > 0 ? &pairs[i] : NULL;
    }
    struct edge_weighing weighing = edges_weigh(chosen, COUNT);
    assert_near(weighing.weight, CASES[_i].weight, 0.04);
    assert_near(weighing.bias, 3 * DEGREE, 0.1 * DEGREE);
    ck_assert(edges_weigh(chosen, 3).weight == 0); /* one step proves nothing */
}

START_TEST(turns_that_cannot_be_counted_are_left_out)
{
    struct film film = film_default();
    film.rate = 60;
    film.hidden[0] = 26;
    film.hidden[1] = 54;
    shoot(film, 1, 60);
    assert_says(0, "left out all after frame 2", TRACK "a.mp4 -o a.csv");
    assert_says(0, "NaN,NaN,NaN", "tail -1 a.csv");
}

START_TEST(still_bands_and_bad_options_are_refused)
{
    struct film film = film_default();
    film.clutter = true;
    film.rate = 1e4;
    shoot(film, 1, 10);
    assert_says(2, "found no two bands", TRACK "a.mp4 -o a.csv --sheet a.png");
    assert_shell(0, "test \"$(ls -A)\" = a.mp4");
    assert_shell(0, "ffmpeg -v error -f lavfi -i testsrc2=320x240:d=2 -c:v mpeg4 flicker.mp4");
    assert_says(2, "found no two bands", TRACK "flicker.mp4");
    assert_says(2, "--bands 4cm,15.5cm", "bottleflip track a.mp4");
    assert_says(2, "its unit", "bottleflip track a.mp4 --bands 4,14cm");
    assert_says(2, "HIGH at least", "bottleflip track a.mp4 --bands 14cm,4cm");
    assert_says(2, "'beige' is not red", TRACK "a.mp4 --colour beige");
    assert_says(2, "too grey", TRACK "a.mp4 --colour '#ffffff'");
    assert_says(2, "too alike", TRACK "a.mp4 --colour red,orange");
    assert_says(2, "not both", TRACK "a.mp4 --slow 8 --fps 240");
    assert_says(2, "name the same file", TRACK "a.mp4 --sheet a.png -o a.png");
    assert_says(2, ".png", TRACK "a.mp4 --sheet a.pdf");
}

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests,
                   a_hand_and_still_red_things_do_not_mislead_and_a_hidden_band_leaves_a_gap);
    tcase_add_test(tests, two_colours_and_a_throw_to_the_left_at_30_frames_a_second);
    tcase_add_test(tests,
                   an_android_slow_motion_file_gives_true_times_and_other_commands_read_the_track);
    tcase_add_test(tests, the_cameras_clock_is_found_whatever_a_copy_has_done_to_it);
    tcase_add_test(tests, the_low_band_is_found_from_the_landing_when_the_swing_is_cut_off);
    tcase_add_test(tests, bands_that_a_glint_cuts_in_two_are_followed_whole);
    tcase_add_test(tests, the_edges_keep_the_angle_true_when_compression_smears_the_colour);
    tcase_add_loop_test(tests, the_edges_count_as_much_as_they_are_worth, 0, 4);
    tcase_add_test(tests, turns_that_cannot_be_counted_are_left_out);
    tcase_add_test(tests, still_bands_and_bad_options_are_refused);
    return "track";
}
