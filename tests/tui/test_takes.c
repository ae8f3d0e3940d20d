/* A recording is never erased, whatever the user does to the past. */
#include <string.h>

#include "base/random.h"
#include "support/seat.h"
#include "support/shell.h"
#include "text/file.h"

#define EACH_RERUNS "for csv in *.csv; do bottleflip run ${csv%.csv}.ini 2>log | cmp - $csv; done"

static const struct app_options RECORDING = {.record_path = "take.csv"};

START_TEST(changing_the_past_keeps_the_earlier_take_and_names_it)
{
    struct seat seat = seat_open("flip water.model=ice", RECORDING);
    seat_type(&seat, "\n");
    seat_wait(&seat, 1);
    seat_type(&seat, "^");
    assert_shell(0, "cp take.csv whole");
    seat_type(&seat, _i ? ")(..l" : "]");
    assert_shows(&seat, "kept as take-earlier.csv");
    seat_type(&seat, "]]");
    assert_hides(&seat, "kept as");
    seat_close(&seat);
    assert_shell(
        0, "test $(wc -l <whole) -gt 50; head -c $(wc -c <whole) take-earlier.csv | cmp - whole;"
           "test ! -e take-earlier-2.csv;" EACH_RERUNS);
}
END_TEST

START_TEST(a_take_that_cannot_be_kept_is_not_cut)
{
    struct seat seat = seat_open("pendulum", (struct app_options){.record_path = "here/take.csv"});
    seat_wait(&seat, 0.5);
    seat_type(&seat, "(");
    assert_shell(0, "mv here gone; cp gone/take.csv whole");
    seat_type(&seat, "a");
    assert_shows(&seat, "Recording stopped");
    seat_close(&seat);
    assert_shell(0, "cd gone; cmp take.csv ../whole;" EACH_RERUNS);
}
END_TEST

static void make_folder(void)
{
    assert_shell(0, "mkdir here");
}

/* Adds the file to `seen`, unless it is what was added last. */
static void note_rows(FILE *seen, struct buffer *last)
{
    struct buffer now = {0};
    struct error error;
    assert_ok(file_read("take.csv", 16 * MEBIBYTE, "a recording", &now, &error), error);
    bool has_grown = strncmp(buffer_text(&now), buffer_text(last), last->length) == 0;
    fputs(buffer_text(&now) + (has_grown ? last->length : 0), seen);
    buffer_free(last);
    *last = now;
}

START_TEST(every_row_once_written_is_still_in_some_file)
{
    static const char *const SCENES[] = {"pendulum", "flip water.model=ice", "collide",
                                         "toss water.droplets=40"};
    static const char KEYS[] = "\n\n pp..,,,><<(()^^$adwDhlk0im[]=FbG";
    struct seat seat = seat_open(SCENES[_i % COUNT_OF(SCENES)], RECORDING);
    struct random random = random_seeded(21, (uint64_t)_i);
    struct buffer last = {0};
    FILE *seen = fopen("seen", "w");
    ck_assert_ptr_nonnull(seen);
    seat_type(&seat, "\n)(a"); /* so that every run changes the past at least once */
    for (int i = 0; i < 60; i++) {
        int key = (unsigned char)KEYS[random_bits(&random) % strlen(KEYS)];
        seat_press(&seat, i < 55 && key == 'G' ? ',' : key);
        seat_wait(&seat, 0.03 * (double)(random_bits(&random) % 3));
        note_rows(seen, &last);
    }
    seat_close(&seat);
    buffer_free(&last);
    fclose(seen);
    assert_shell(0, "test -s take-earlier.csv; sort -u *.csv >kept;"
                    "test -z \"$(sort -u seen | comm -23 - kept)\";" EACH_RERUNS);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_checked_fixture(tests, make_folder, NULL);
    tcase_add_loop_test(tests, changing_the_past_keeps_the_earlier_take_and_names_it, 0, 2);
    tcase_add_test(tests, a_take_that_cannot_be_kept_is_not_cut);
    tcase_add_loop_test(tests, every_row_once_written_is_still_in_some_file, 0, 12);
    return "takes";
}
