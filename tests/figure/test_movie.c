/* Movies and stills: their shapes against closed forms, and the command as a user types it. */
#include <stdlib.h>
#include <string.h>

#include "figure/sketch/art.h"
#include "scenario/parameters/parameters.h"
#include "session/session.h"
#include "support/film.h"
#include "support/shell.h"
#include "support/suite.h"
#include "video/video.h"

#define ICE "bottleflip movie flip --set water.model=ice "

static struct error error;

/* Of the polygon in one block of a finished sketch. Anticlockwise counts as positive. */
static double area_of_block(const struct sketch *sketch, const char *name)
{
    char *at = strstr(sketch->blocks.bytes, name);
    ck_assert_ptr_nonnull(at);
    double area = 0;
    vec2 last = {0, 0};
    for (at = strchr(at, '\n'); at[1] != 'E';) {
        vec2 point;
        point.x = strtod(at + 1, &at);
        point.y = strtod(at + 1, &at);
        area += vec2_cross(last, point) / 2;
        last = point;
    }
    return area;
}

static double highest_in_block(const struct sketch *sketch, const char *name)
{
    const char *at = strstr(sketch->blocks.bytes, name), *end = strstr(at, "\nEND");
    double highest = 0;
    while ((at = strchr(at + 1, ',')) && at < end) {
        highest = fmax(highest, strtod(at + 1, NULL));
    }
    return highest;
}

static struct session *session_of(const char *const *settings)
{
    struct scenario scenario;
    struct session *session = NULL;
    assert_ok(scenario_open(&scenario, "flip", &error), error);
    for (; *settings; settings++) {
        assert_ok(scenario_assign(&scenario, *settings, &error), error);
    }
    assert_ok(session_create(&scenario, (struct session_options){0}, &session, &error), error);
    scenario_free(&scenario);
    return session;
}

/* A ring, and a disc that the wall cuts in half. */
START_TEST(a_contour_has_holes_and_follows_the_wall)
{
    struct vessel vessel;
    struct vessel_spec box = {.shape = VESSEL_BOX, .width = 2, .height = 2, .depth = 1};
    assert_ok(vessel_init(&vessel, &box, &error), error);
    struct mesh mesh = mesh_of(&vessel, 0.015);
    static mesh_field field;
    for (int row = 0; row < mesh.rows; row++) {
        for (int column = 0; column < mesh.columns; column++) {
            vec2 point = mesh_point(&mesh, column, row);
            field[row][column] = (float)fmax(0.1 - fabs(hypot(point.x + 0.3, point.y - 1) - 0.4),
                                             0.3 - hypot(point.x - 1, point.y - 1));
        }
    }
    struct sketch sketch = {.view = {{-2, -1}, {2, 3}}, .pixel = 0.002};
    sketch_contour(&sketch, FILL(0, 1), &mesh, field);
    sketch_finish(&sketch);
    /* Two polygons: a link between them would show as a hairline in a PDF. */
    ck_assert_int_eq(sketch.block_count, 2);
    assert_near(area_of_block(&sketch, "$shape0"), PI * (0.25 - 0.09), 1e-3);
    assert_near(area_of_block(&sketch, "$shape1"), PI * 0.09 / 2, 1e-3);
    sketch_free(&sketch);
}
END_TEST

START_TEST(a_fill_is_clipped_to_the_view)
{
    struct sketch sketch = {.view = {{0, 0}, {1, 1}}, .pixel = 0.001};
    sketch_polygon(&sketch, FILL(0, 1), (vec2[]){{-90, -90}, {90, -90}, {90, 90}}, 3);
    sketch_disc(&sketch, FILL(1, 1), (vec2){1, 1}, 0.5);
    sketch_finish(&sketch);
    assert_near(area_of_block(&sketch, "$shape0"), 0.5, 1e-3);
    assert_near(area_of_block(&sketch, "$shape1"), PI / 16, 1e-3);
    sketch_free(&sketch);
}
END_TEST

START_TEST(calm_water_is_drawn_at_its_level_with_no_veil_over_it)
{
    struct session *session = session_of((const char *[]){
        "bottle.shape=cylinder", "bottle.held=true", "throw.angle=0", "water.fill=0.4", NULL});
    const struct bottle *bottle = &session_world(session)->bottles[0];
    struct sketch sketch = {.view = {{-1, -1}, {1, 1}}, .pixel = 0.0005};
    struct tint tint = tint_for(TINT_DEPTH, bottle);
    sketch_water(&sketch, bottle, &tint);
    sketch_finish(&sketch);
    double width = 2 * bottle->vessel.radius, level = 0.4 * bottle->vessel.height;
    assert_near(area_of_block(&sketch, "$shape5") / width, level, 0.002);
    assert_near(highest_in_block(&sketch, "$shape0"), level, 0.003); /* the first of 5 veils */
    sketch_free(&sketch);
    session_destroy(session);
}
END_TEST

START_TEST(a_movie_has_each_frame_at_the_speed_asked_for)
{
    assert_shell(0, ICE "--to 0.1 --speed 0.25 --width 161 -o ./-a:b%d.gif\n" ICE
                        "--from 0.05 --to 0.1 --speed 0.125 --width 160 --plot omega -o a.mp4\n"
                        "facts() { ffprobe -v error -count_frames -of csv=p=0 -show_entries "
                        "stream=width,height,nb_read_frames$2 file:$1; }\n"
                        "facts -a:b%d.gif >facts; facts a.mp4 ,r_frame_rate >>facts");
    ck_assert_str_eq(assert_shell(0, "cat facts"), "160,90,13\n160,90,30/1,13\n");
}
END_TEST

START_TEST(a_still_has_its_captions_and_a_title_stays_text)
{
    assert_shell(0, "bottleflip run flip --set water.droplets=200 --time 0.3 -o a.csv 2>log\n"
                    "bottleflip movie a.csv --at 0.25 --plot theta,omega --degrees --water speed "
                    "--title '`touch x` \"#@' -o a.svg; test ! -e x\n"
                    "for words in '0.250 s' 'in flight' 'angle (deg)' 'spin (deg/s)' '1 m/s' "
                    "'`touch x` \"#@'; do grep -qF \">$words<\" a.svg; done; grep -q ' cm<' a.svg");
    assert_shell(
        0, "bottleflip movie a.csv --at 0.25 --plot theta,omega,shell_angular_momentum -o b.svg\n"
           "grep -qF '>shell angular<' b.svg");
    assert_shell(0, "for scene in pendulum orbit spring 'flip --set water.model=balls' "
                    "'flip --set water.model=ice --set throw.mode=swing'; do\n"
                    "bottleflip movie $scene --at 0.05 -o a.gp --force; cat a.gp; done >all.gp\n"
                    "export LC_ALL=C.UTF-8 # in an ASCII locale gnuplot warns of its degree sign\n"
                    "gnuplot -e \"set terminal svg; set output 'all.svg'\" all.gp 2>log\n"
                    "test ! -s log");
}
END_TEST

/* Dropped by 0.2 m, it lands after 0.202 s: in the frame that ends at 49 / 240 s. */
START_TEST(the_release_and_the_touchdown_go_by_name)
{
    assert_shell(0, ICE "--set bottle.shape=cylinder --set bottle.height=0.2 --set water.fill=1 "
                        "--set throw.spin=0 --set throw.up=0 --set throw.angle=0 "
                        "--set throw.height=0.3 --at touchdown -o a.gp; grep -qF '\"0.204 s' a.gp");
    assert_shell(0, "bottleflip movie toss --set water.model=ice --at release -o b.gp\n"
                    "grep -qF '\"0.83' b.gp; grep -qF 'in flight' b.gp");
    assert_says(2, "no time passes", ICE "--from touchdown --to release -o a.gif");
    assert_says(2, "bounce has no release", "bottleflip movie bounce --from release -o a.gif");
}
END_TEST

START_TEST(a_measured_outline_has_a_cap_if_it_has_a_neck)
{
    static const char *const PROFILES[] = {
        "bottle.profile=0 3cm, 12cm 3cm, 17cm 14mm, 20cm 14mm",
        "bottle.profile=0 3cm, 20cm 3cm",
        "bottle.profile=0 4cm, 20cm 1cm",
    };
    for (int i = 0; i < COUNT_OF(PROFILES); i++) {
        struct session *session =
            session_of((const char *[]){"water.model=none", PROFILES[i], NULL});
        assert_near(session_world(session)->bottles[0].vessel.cap_height, i == 0 ? 0.016 : 0, 1e-9);
        session_destroy(session);
    }
}
END_TEST

/* `fit` holds the track against the scene that was filmed. */
START_TEST(a_practice_film_is_tracked_to_a_degree_and_two_millimetres)
{
    assert_shell(
        0,
        "toss='toss --set water.droplets=100'\n"
        "bottleflip movie $toss --bands 4cm,15cm --to 1.15 --width 480 -o film.mp4\n"
        "bottleflip track film.mp4 --bands 4cm,15cm -o track.csv 2>log\n"
        "grep -q 'filmed at 120 frames' log; grep -q 'in 139 of 139 frames' log\n"
        "bottleflip fit $toss track.csv --free time_offset -y theta,base_x,base_y "
        "--residuals r.csv 2>log\n"
        "awk -F, 'NR > 1 { angle += $5^2; place += $8^2 + $11^2 }\n"
        "         END { exit angle > NR * 0.0175^2 || place > NR * 0.002^2 || NR < 130 }' r.csv");
    assert_says(2, "is an .mp4", ICE "--bands 4cm,15cm -o film.gif");
    assert_says(2, "no bottle as high as 40 cm", ICE "--bands 4cm,40cm -o other.mp4");
}
END_TEST

START_TEST(mistakes_are_named)
{
    assert_says(2, "-o flip.gif", ICE);
    assert_says(2, "a still needs --at", ICE "-o a.png");
    assert_says(2, "a still needs --at", ICE "--at 0.1 -o a.gif");
    assert_says(2, "omega_rad_s", ICE "--plot omega_rad_z -o a.gif");
    assert_says(2, "no time passes", ICE "--from 0.3 --to 0.2 -o a.gif");
    assert_says(2, "over 3600 frames", ICE "--to 1000 -o a.gif");
    assert_says(2, "--speed", ICE "--slow 8 -o a.gif");
    assert_says(2, "is an input", "touch v.mp4; " ICE "--over v.mp4 -o v.mp4 --force");
    assert_shell(0, "rm v.mp4; mkdir bin; ln -s $(command -v bottleflip) bin");
    assert_says(1, "apt install ffmpeg", "PATH=bin " ICE "-o a.gif");
    assert_says(1, "apt install gnuplot",
                "ln -s $(command -v ffmpeg) bin; PATH=bin " ICE "-o a.gif");
    ck_assert_str_eq(assert_shell(0, "ls -A"), "bin\n");
}
END_TEST

/* It comes once ffmpeg has begun to write. As at a terminal it is sent to the children too, for
 * `timeout` passes it to its whole group. All three hold the pipe to `cat`, which ends with the
 * last. */
START_TEST(an_interrupt_leaves_no_file)
{
    assert_says(0, "interrupted",
                "{ timeout 0 " ICE "--to 20 --width 320 -o a.gif 3>&1 &\n"
                "until test -s .draft-a.gif; do kill -0 $!; sleep 0.02; done\n"
                "kill -INT $!; wait $! || echo interrupted; } | cat");
    ck_assert_str_eq(assert_shell(0, "ls -A"), "");
}
END_TEST

/* gnuplot's own handler can deadlock, and we would wait for it for ever. */
START_TEST(an_interrupt_does_not_reach_gnuplot)
{
    assert_shell(0,
                 "mkdir bin; printf '%s\\n' '#!/usr/bin/env bash' 'kill -INT $$'"
                 " \"exec $(command -v gnuplot) \\\"\\$@\\\"\" >bin/gnuplot; chmod +x bin/gnuplot;"
                 "PATH=$PWD/bin:$PATH " ICE "--to 0.05 --width 320 -o a.gif; test -s a.gif");
}
END_TEST

/* The middle of the box round the yellow ghost, or round the red tape, in the scene's metres. The
 * legend is left out. */
static vec2 middle_of(const struct video_frame *frame, const struct film *film, bool tape)
{
    vec2 low = {INFINITY, INFINITY}, high = {0, 0};
    const unsigned char *rgb = frame->rgb;
    for (int y = 0; y < 0.85 * frame->height; y++) {
        for (int x = 0; x < frame->width; x++, rgb += 3) {
            if (rgb[0] > 150 && (tape ? rgb[1] < 70 : rgb[1] > 150 && rgb[1] > rgb[2] + 35)) {
                low = (vec2){fmin(low.x, x), fmin(low.y, y)};
                high = (vec2){fmax(high.x, x + 1), fmax(high.y, y + 1)};
            }
        }
    }
    vec2 offset = vec2_sub((vec2){frame->width, frame->height}, vec2_add(low, high));
    return vec2_add_scaled(film->centre, offset, film->view / frame->height / 2);
}

/* The scene is filmed from behind, from part of a frame into its swing. */
START_TEST(the_drawn_bottle_lies_on_the_filmed_one)
{
    enum {
        FRAMES = 70,
        FIRST_SHOWN = 48,
    };
    struct scenario scenario;
    struct session *session;
    assert_shell(0, "printf '%s\\n' water.model=ice bottle.shape=cylinder throw.mode=swing "
                    "throw.hand=cubic >swing.ini");
    assert_ok(scenario_open(&scenario, "swing.ini", &error), error);
    scenario.world.fps = 480;
    assert_ok(session_create(&scenario, (struct session_options){0}, &session, &error), error);
    scenario_free(&scenario);
    struct film film = film_default();
    struct film_pose poses[FRAMES];
    vec2 middles[FRAMES], tapes[FRAMES];
    film.centre = (vec2){0, 0.3};
    film.held_until = 0;
    film.clutter = false;
    for (int i = 0; i < FRAMES; i++) {
        assert_ok(session_seek(session, (struct moment){.frame = 4 * i + 1}, &error), error);
        const struct bottle *bottle = &session_world(session)->bottles[0];
        vec2 base = body_to_world(bottle->body, (vec2){0, 0});
        poses[i] = (struct film_pose){{-base.x, base.y}, -bottle->body->now.angle};
        middles[i] = body_to_world(bottle->body, (vec2){0, bottle->vessel.height / 2});
        tapes[i] = body_to_world(bottle->body, (vec2){0, 0.09});
    }
    session_destroy(session);
    assert_ok(film_write(&film, poses, FRAMES, "throw.mp4", &error), error);
    assert_says(0, "by its swing",
                "bottleflip movie swing.ini "
                "--over throw.mp4 --bands "
                "4cm,14cm --from 0.4 --to 0.45 --speed 0.125 --width 640 -o over.mp4");

    struct video video;
    struct video_frame *frame = NULL;
    assert_ok(video_open(&video, "over.mp4", 0, &error), error);
    for (int i = FIRST_SHOWN; i < FIRST_SHOWN + 6; i++) {
        assert_ok(video_next(&video, &frame, &error), error);
        ck_assert_ptr_nonnull(frame);
        assert_near(vec2_length(vec2_sub(middle_of(frame, &film, false), middles[i])), 0, 0.005);
        assert_near(vec2_length(vec2_sub(middle_of(frame, &film, true), tapes[i])), 0, 0.005);
    }
    video_close(&video);
    assert_says(0, "the scene starts 0.49",
                "ffmpeg -v error -i throw.mp4 -vf tpad=start=60:start_mode=clone late.mp4;"
                "bottleflip movie swing.ini "
                "--over late.mp4 --bands 4cm,14cm --at 0.4 -o late.png");
    assert_says(0, "bt709,bt709,bt709",
                "ffmpeg -v error -i throw.mp4 -q:v 2 -color_trc arib-std-b67 -color_primaries "
                "bt2020 -colorspace bt2020nc -c:v libx264 hlg.mp4;"
                "bottleflip movie swing.ini --over hlg.mp4 --bands "
                "4cm,14cm --from 0.4 --to 0.42 --width 160 -o sdr.mp4\n"
                "ffprobe -v error -of csv=p=0 -show_entries "
                "stream=color_space,color_transfer,color_primaries sdr.mp4");
    assert_says(2, "does not show the throw",
                ICE "--set throw.spin=3 --over throw.mp4 --bands 4cm,14cm -o other.mp4");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, a_contour_has_holes_and_follows_the_wall);
    tcase_add_test(tests, a_fill_is_clipped_to_the_view);
    tcase_add_test(tests, calm_water_is_drawn_at_its_level_with_no_veil_over_it);
    tcase_add_test(tests, a_movie_has_each_frame_at_the_speed_asked_for);
    tcase_add_test(tests, a_still_has_its_captions_and_a_title_stays_text);
    tcase_add_test(tests, the_release_and_the_touchdown_go_by_name);
    tcase_add_test(tests, a_measured_outline_has_a_cap_if_it_has_a_neck);
    tcase_add_test(tests, a_practice_film_is_tracked_to_a_degree_and_two_millimetres);
    tcase_add_test(tests, mistakes_are_named);
    tcase_add_test(tests, an_interrupt_leaves_no_file);
    tcase_add_test(tests, an_interrupt_does_not_reach_gnuplot);
    tcase_add_test(tests, the_drawn_bottle_lies_on_the_filmed_one);
    return "movie";
}
