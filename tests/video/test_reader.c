/* Reading frames through ffmpeg. The videos are tiny, and made here. */
#include <stdlib.h>
#include <string.h>

#include "support/shell.h"
#include "support/suite.h"
#include "video/video.h"

/* Six frames, 64 by 32, at 30 a second: black, with a red left half. */
#define FILM "ffmpeg -v error -f lavfi -i 'color=black:64x32:r=30:d=0.2,drawbox=w=32:c=red:t=fill' "

struct reading {
    enum status status;
    struct error error;
    struct video_facts facts;
    int count, width, height, first_red, first_green, last_red;
    double times[8];
};

static struct reading read_video(const char *path, int longest_side)
{
    struct reading got = {0};
    struct video video;
    struct video_frame *frame;
    got.status = video_open(&video, path, longest_side, &got.error);
    while (got.status == STATUS_OK &&
           (got.status = video_next(&video, &frame, &got.error)) == STATUS_OK && frame) {
        got.width = frame->width;
        got.height = frame->height;
        got.first_red = frame->rgb[0];
        got.first_green = frame->rgb[1];
        got.last_red = frame->rgb[3 * frame->width * frame->height - 3];
        got.times[got.count++ % COUNT_OF(got.times)] = frame->time;
    }
    got.facts = video.facts;
    video_close(&video);
    return got;
}

static void assert_refused(const char *path, const char *words)
{
    struct reading got = read_video(path, 0);
    ck_assert_msg(got.status == STATUS_BAD_INPUT && strstr(got.error.message, words) &&
                      strstr(got.error.message, path),
                  "%s: %s", path, got.error.message);
}

START_TEST(frames_have_their_own_times_when_the_rate_varies)
{
    assert_shell(0, FILM "-vf 'setpts=N*N+3' -c:v mpeg4 a.mkv");
    struct reading got = read_video("a.mkv", 32);
    assert_ok(got.status, got.error);
    ck_assert(got.count == 6 && got.width == 32 && got.height == 16);
    for (int i = 0; i < got.count; i++) {
        assert_near(got.times[i], i * i / 30.0, 1e-3);
    }
}

START_TEST(a_phone_file_is_turned_upright_and_gives_its_true_rate)
{
    assert_shell(0, FILM "-c:v mpeg4 a.mp4\n"
                         "tag='-metadata com.android.capture.fps=240 -movflags use_metadata_tags'\n"
                         "ffmpeg -v error -display_rotation 90 -i a.mp4 -c copy $tag b.mp4 ||\n"
                         "ffmpeg -v error -i a.mp4 -c copy -metadata:s:v rotate=90 $tag b.mp4");
    struct reading got = read_video("b.mp4", 0);
    assert_ok(got.status, got.error);
    ck_assert(got.width == 32 && got.height == 64 && got.first_red < 30 && got.last_red > 220);
    assert_near(got.facts.capture_rate, 240, 0);
    assert_near(got.facts.play_rate, 30, 0);
    assert_near(got.facts.duration, 0.2, 1e-9);
}

/* The red of BT.709, at half the light of paper white, is (0.627, 0.069, 0.016) / 2 in BT.2020.
 * These are its signals by the formulas of BT.2100. It should come back as pure red, at
 * 0.5^(1/2.4). */
START_TEST(hdr_is_converted_to_the_colours_of_bt709)
{
    static const char *const CODED[][2] = {{"smpte2084", "0x76452d"}, {"arib-std-b67", "0x8b381f"}};
    char command[400];
    snprintf(command, sizeof command,
             "ffmpeg -v error -f lavfi -i color=%s:32x32:d=0.2,format=rgb24 -vf "
             "scale=out_color_matrix=bt2020,format=yuv420p10le,"
             "setparams=colorspace=bt2020nc:color_primaries=bt2020:color_trc=%s -colorspace "
             "bt2020nc -color_trc %s -c:v ffv1 a.mkv",
             CODED[_i][1], CODED[_i][0], CODED[_i][0]);
    assert_shell(0, command);
    struct reading got = read_video("a.mkv", 0);
    assert_ok(got.status, got.error);
    ck_assert_int_eq(got.count, 5);
    assert_near(got.first_red, 191, 5);
    ck_assert_int_lt(got.first_green, 35);
}

START_TEST(a_missing_decoder_is_named)
{
    assert_shell(0, FILM "-c:v mpeg4 -vtag XVID a.avi; LC_ALL=C sed 's/XVID/vvc9/g' a.avi >b.avi");
    assert_refused("b.avi", "this ffmpeg cannot decode it");
    assert_refused("b.avi", "Its codec is vvc9");
}

START_TEST(a_name_is_only_a_name)
{
    static const char *const NAMES[] = {"-version", "concat:a|b", "pipe:0", "it's %d $x.mp4"};
    assert_shell(0, FILM "-c:v mpeg4 a.mp4");
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        ck_assert_int_eq(rename(i ? NAMES[i - 1] : "a.mp4", NAMES[i]), 0);
        ck_assert_int_eq(read_video(NAMES[i], 0).count, 6);
    }
}

START_TEST(a_playlist_is_not_followed)
{
    assert_shell(0, FILM "a.ts\n"
                         "printf 'ffconcat version 1.0\\nfile a.ts\\n' >list.mp4\n"
                         "printf '#EXTM3U\\n#EXT-X-TARGETDURATION:1\\n#EXTINF:1,\\na.ts\\n"
                         "#EXT-X-ENDLIST\\n' >list.m3u8");
    ck_assert_int_eq(read_video("a.ts", 0).count, 6);
    assert_refused("list.mp4", "playlist");
    assert_refused("list.m3u8", "playlist");
}

START_TEST(damaged_and_oversized_videos_are_refused)
{
    assert_shell(0,
                 FILM "-c:v mjpeg a.mp4 -c:v mjpeg a.mkv -c:v mjpeg -movflags faststart b.mp4\n"
                      "for f in a.mp4 a.mkv b.mp4; do\n"
                      "    head -c $(($(wc -c <$f) * 3 / 4)) $f >cut-$f\n"
                      "done; echo words >text.mp4; mkdir folder.mp4\n"
                      "ffmpeg -v error -f lavfi -i color=s=4200x4200 -frames 1 -c:v mjpeg big.avi\n"
                      "ffmpeg -v error -f lavfi -i color=s=8x8:d=1201 -c:v rawvideo long.avi");
    assert_refused("cut-a.mp4", "damaged");
    assert_refused("cut-a.mkv", "damaged");
    assert_refused("cut-b.mp4", "damaged");
    assert_refused("text.mp4", "damaged");
    assert_refused("folder.mp4", "ordinary file");
    assert_refused("missing.mp4", "cannot open");
    assert_refused("big.avi", "larger than 4K");
    assert_refused("long.avi", "trim it");
    ck_assert_int_eq(read_video("long.avi", 0).count, 0);
}

START_TEST(a_missing_ffmpeg_says_how_to_install_it)
{
    assert_shell(0, "echo >a.mp4");
    const char *former = getenv("PATH");
    char *path = strdup(former ? former : "");
    setenv("PATH", ".", 1);
    struct reading got = read_video("a.mp4", 0);
    setenv("PATH", path, 1);
    free(path);
    ck_assert(got.status == STATUS_FAILED && strstr(got.error.message, "apt install ffmpeg"));
}

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, frames_have_their_own_times_when_the_rate_varies);
    tcase_add_test(tests, a_phone_file_is_turned_upright_and_gives_its_true_rate);
    tcase_add_loop_test(tests, hdr_is_converted_to_the_colours_of_bt709, 0, 2);
    tcase_add_test(tests, a_missing_decoder_is_named);
    tcase_add_test(tests, a_name_is_only_a_name);
    tcase_add_test(tests, a_playlist_is_not_followed);
    tcase_add_test(tests, damaged_and_oversized_videos_are_refused);
    tcase_add_test(tests, a_missing_ffmpeg_says_how_to_install_it);
    return "video reader";
}
