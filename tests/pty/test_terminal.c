/* The real program on every kind of terminal, in the situations where such programs fail. */
#include <signal.h>
#include <string.h>

#include "base/status.h"
#include "platform/clock.h"
#include "support/pty.h"
#include "support/shell.h"
#include "support/suite.h"

#define FLIP "flip", "--set", "water.droplets=60"
#define STILL_PENDULUM "pendulum", "--paused", "--set", "water.model=none", "--set", "throw.angle=0"

static struct pty *start(struct pty_setup setup)
{
    struct pty *pty = pty_start(setup);
    pty_expect(pty, "q quit");
    return pty;
}

static struct pty *start_on(int term, const char *const *arguments)
{
    return start((struct pty_setup){.arguments = arguments, .environment = WORDS(TERMS[term])});
}

static void quit(struct pty *pty)
{
    pty_type(pty, "q");
    ck_assert_int_eq(pty_wait_exit(pty), 0);
    ck_assert(pty_is_as_before(pty));
    pty_free(pty);
}

static bool has_sent(const struct pty *pty, size_t since, const char *bytes)
{
    for (size_t at = since; at + strlen(bytes) <= pty->received_count; at++) {
        if (memcmp(pty->received + at, bytes, strlen(bytes)) == 0) {
            return true;
        }
    }
    return false;
}

START_TEST(enter_throws_the_bottle_to_a_verdict)
{
    struct pty *pty = start_on(_i, WORDS(FLIP, "--set", "scene.speed=4"));
    pty_expect(pty, "Press Enter");
    pty_type(pty, "\r");
    pty_until(pty, pty_shows(pty, "\\o/") || pty_shows(pty, "fallen"));
    pty_type(pty, "\033OP");
    pty_expect(pty, "Parameters");
    quit(pty);
}
END_TEST

START_TEST(after_a_burst_of_resizes_the_screen_is_that_of_a_fresh_start)
{
    struct pty *fresh = start((struct pty_setup){
        .arguments = WORDS(FLIP), .environment = WORDS(TERMS[_i]), .width = 101, .height = 31});
    struct pty *pty = start_on(_i, WORDS(FLIP));
    for (int i = 0; i < 300; i++) {
        pty_resize(pty, 2 + i * 37 % 200, 2 + i * 11 % 60);
        pty_run(pty, i % 30 == 0 ? 0.01 : 0);
    }
    pty_resize(pty, 101, 31);
    pty_until(pty, (pty_run(fresh, 0.001), strcmp(pty_text(pty), pty_text(fresh)) == 0));
    quit(pty);
    quit(fresh);
}
END_TEST

START_TEST(keys_work_at_any_size)
{
    struct pty *pty = pty_start((struct pty_setup){.arguments = WORDS(STILL_PENDULUM),
                                                   .environment = WORDS(TERMS[_i]),
                                                   .width = 1,
                                                   .height = 1});
    pty_until(pty, has_sent(pty, 0, "\033[5n"));
    pty_type(pty, "...");
    pty_resize(pty, 20, 5);
    pty_expect(pty, "too small");
    pty_type(pty, "..");
    pty_resize(pty, 300, 100);
    pty_until(pty, pty_number(pty, "frame") == 5);
    quit(pty);
}
END_TEST

START_TEST(ctrl_z_gives_the_terminal_back_and_costs_no_simulated_time)
{
    struct pty *pty = start_on(_i, WORDS("pendulum", "--paused"));
    double started = clock_seconds();
    pty_type(pty, "p");
    pty_until(pty, pty_number(pty, "time") > 0);
    pty_type(pty, "\032");
    pty_until(pty, pty_has_stopped(pty));
    double stopped = clock_seconds();
    pty_until(pty, pty_is_as_before(pty));
    vterm_screen_reset(pty->screen, 1);
    pty_run(pty, 0.25);
    double resumed = clock_seconds();
    kill(pty->program, SIGCONT);
    pty_expect(pty, "q quit");
    double running = clock_seconds() - started - (resumed - stopped);
    ck_assert(pty_number(pty, "time") < running + 0.05);
    pty_until(pty, pty->mouse_on || _i >= TERMS_WITH_MOUSE);
    quit(pty);
}
END_TEST

/* The terminal is silent, or its receipts could fall between the bytes of a key. */
START_TEST(esc_is_a_key_and_a_split_arrow_is_one_key)
{
    struct pty *pty = start((struct pty_setup){.arguments = WORDS(STILL_PENDULUM),
                                               .environment = WORDS(TERMS[_i], "ESCDELAY=30000"),
                                               .silent = true});
    static const char *const PARTS[] = {"\033", "O", "C", "\033", "[", "C", "\033[1;5D"};
    for (int i = 0; i < COUNT_OF(PARTS); i++) {
        pty_type(pty, PARTS[i]);
        pty_run(pty, i == 0 ? 0.15 : 0.01); /* the first gap is too long but for ESCDELAY */
    }
    pty_type(pty, ".");
    pty_until(pty, pty_number(pty, "frame") == 1 && pty_number(pty, "tilt") == 10);
    quit(pty);

    pty = start_on(_i, WORDS(STILL_PENDULUM));
    pty_type(pty, "\033");
    pty_expect(pty, "Esc again");
    pty_type(pty, "\033");
    ck_assert_int_eq(pty_wait_exit(pty), 0);
    pty_free(pty);
}
END_TEST

START_TEST(a_click_is_one_impulse_however_long_it_lasts)
{
    struct pty *pty = start_on(_i, WORDS(STILL_PENDULUM, "--record", "clicks.csv"));
    pty_click(pty, 30, 12, true);
    pty_click(pty, 30, 12, false);
    pty_expect(pty, "Kick");
    pty_click(pty, 22, 12, true);
    pty_run(pty, 0.4);
    pty_click(pty, 22, 12, false);
    pty_type(pty, ".");
    quit(pty);
    assert_shell(0, "test $(grep -c '^frame.*= kick' clicks.ini) = 2");
}
END_TEST

START_TEST(a_click_beyond_column_223_hits_or_does_nothing)
{
    struct pty *pty = start((struct pty_setup){.arguments = WORDS(STILL_PENDULUM),
                                               .environment = WORDS(TERMS[_i]),
                                               .width = 500,
                                               .height = 30});
    pty_type(pty, "\033[M \xff/\033[M#\xff/\033[M q/."); /* as terminals with the old form send */
    pty_until(pty, pty_number(pty, "frame") == 1);
    ck_assert(pty_number(pty, "spin") == 0);
    pty_click(pty, 241, 15, true);
    pty_until(pty, pty_number(pty, "spin") > 0);
    quit(pty);
}
END_TEST

START_TEST(without_utf8_the_output_is_seven_bit)
{
    const char *locale = _i % 2 ? "LC_ALL=C" : "LC_ALL=xx_XX.UTF-8";
    struct pty *pty = start((struct pty_setup){.arguments = WORDS(FLIP, "--glyphs", "fine"),
                                               .environment = WORDS(TERMS[_i], locale)});
    pty_expect(pty, "need a UTF-8 locale");
    pty_type(pty, "g.");
    pty_until(pty, pty_number(pty, "frame") == 1);
    ck_assert(pty_shows(pty, "%%%") && pty_shows(pty, "###"));
    for (size_t i = 0; i < pty->received_count; i++) {
        ck_assert((unsigned char)pty->received[i] < 128);
    }
    quit(pty);
}
END_TEST

START_TEST(pasted_text_is_ignored_but_for_a_prompt)
{
    struct pty *pty = start_on(_i, WORDS(FLIP));
    ck_assert(has_sent(pty, 0, "\033[?2004h"));
    pty_type(pty, "\033[200~rather quick\r\033[Ctext\033\033[201~");
    pty_expect(pty, "Pasted text is ignored");
    ck_assert(pty_number(pty, "frame") == 0 && pty_number(pty, "tilt") == 0 &&
              !pty_shows(pty, "REC"));
    pty_type(pty, "J\033[200~1\r2\r\033[201~");
    pty_expect(pty, "Jump to: 12");
    pty_type(pty, "\r");
    pty_until(pty, pty_number(pty, "frame") == 12);
    pty_type(pty, "q");
    ck_assert(pty_wait_exit(pty) == 0 && has_sent(pty, 0, "\033[?2004l"));
    pty_free(pty);
}
END_TEST

START_TEST(fine_glyphs_and_colour_follow_the_user)
{
    struct pty *pty = start_on(0, WORDS(FLIP));
    ck_assert(has_sent(pty, 0, "38;5;") && has_sent(pty, 0, "48;5;") && !has_sent(pty, 0, "\xe2"));
    pty_type(pty, "g");
    pty_until(pty, has_sent(pty, 0, "▄"));
    size_t dark = pty->received_count;
    pty_type(pty, "\033]11;rgb:ffff/ffff/ffff\033\\");
    pty_until(pty, has_sent(pty, dark, "38;5;"));
    pty_type(pty, "L");
    pty_expect(pty, "dark background");
    quit(pty);

    pty = start((struct pty_setup){.arguments = WORDS(FLIP), .environment = WORDS("NO_COLOR=1")});
    ck_assert(!has_sent(pty, 0, "8;5;") && !has_sent(pty, 0, "[36m"));
    quit(pty);
}
END_TEST

/* Few machines have xterm-direct's description installed, so the test compiles its like. */
START_TEST(a_direct_colour_terminal_gets_red_green_and_blue)
{
    assert_shell(0,
                 "rgb='8;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%d'\n"
                 "printf '%s\\n' 'direct|direct colour,' ' RGB, colors#0x1000000, ccc@, initc@,'"
                 "  \" setaf=\\\\E[3${rgb}m, setab=\\\\E[4${rgb}m, use=xterm-256color,\" >entry\n"
                 "tic -x -o . entry");
    struct pty *pty = start((struct pty_setup){.arguments = WORDS(FLIP),
                                               .environment = WORDS("TERM=direct", "TERMINFO=.")});
    ck_assert(has_sent(pty, 0, "38;2;128;128;128m")); /* number 244, for faint text */
    ck_assert(has_sent(pty, 0, "38;2;175;135;95m"));  /* number 137, for the ground */
    ck_assert(!has_sent(pty, 0, "8;2;0;0;"));
    quit(pty);
}
END_TEST

START_TEST(answers_are_never_taken_for_keys)
{
    struct pty *pty = start((struct pty_setup){.arguments = WORDS(STILL_PENDULUM), .silent = true});
    pty_type(pty, "\033P>|q.\\q\033\\\033_Gi=1;q.\033\\\033]52;c;"
                  "qqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqqq\a.");
    pty_until(pty, pty_number(pty, "frame") == 1);
    pty_type(pty, "\033]11;rgba:ffff/ffff/ffff/ffff\033\\L");
    pty_expect(pty, "dark background");
    quit(pty);
}
END_TEST

/* As PuTTY does, libvterm sends codes for the number pad while it is in application mode. */
START_TEST(the_number_pad_types_also_after_ctrl_z)
{
    struct pty *pty = start_on(_i, WORDS(STILL_PENDULUM));
    for (int frame = 1; frame <= 2; frame++) {
        vterm_keyboard_key(pty->terminal, VTERM_KEY_KP_PERIOD, VTERM_MOD_NONE);
        pty_until(pty, pty_number(pty, "frame") == frame);
        pty_type(pty, "\032");
        pty_until(pty, pty_has_stopped(pty));
        pty_until(pty, pty_is_as_before(pty));
        size_t stopped = pty->received_count;
        kill(pty->program, SIGCONT);
        pty_until(pty, has_sent(pty, stopped, "\033[5n"));
    }
    quit(pty);
}
END_TEST

START_TEST(no_usable_terminal_gets_a_fallback_or_one_line)
{
    const struct pty_setup hopeless[] = {
        {.environment = WORDS("TERM"), .width = 200},
        {.environment = WORDS("TERM=dumb"), .width = 200},
        {.output = "screen.txt", .width = 200},
    };
    for (int i = 0; i < COUNT_OF(hopeless); i++) {
        struct pty *pty = pty_start(hopeless[i]);
        ck_assert_int_eq(pty_wait_exit(pty), 2);
        ck_assert(pty_shows(pty, "bottleflip run") && !has_sent(pty, 0, "\033"));
        ck_assert_ptr_eq(strchr(pty->received, '\n'), pty->received + pty->received_count - 1);
        pty_free(pty);
    }
    quit(start((struct pty_setup){.arguments = WORDS("pendulum"),
                                  .environment = WORDS("TERM=no-such-terminal")}));
    assert_says(0, "frame,t_s", "env -u TERM bottleflip run pendulum --time 0.01");
}
END_TEST

START_TEST(a_paused_program_sends_nothing_and_sleeps)
{
    struct pty *pty = start_on(_i, WORDS("pendulum"));
    pty_type(pty, "p");
    pty_expect(pty, "Paused");
    size_t bytes;
    double cpu;
    pty_until(pty, (bytes = pty->received_count, cpu = pty_cpu_seconds(pty), pty_run(pty, 0.2),
                    pty->received_count == bytes && pty_cpu_seconds(pty) == cpu));
    quit(pty);
}
END_TEST

/* On each terminal, and lastly on one that gives no receipts, where only a full link pushes back.
 */
START_TEST(a_slow_link_drops_pictures_and_never_frames)
{
    enum {
        LINK = 10000 /* bytes a second */
    };
    bool silent = _i == TERM_COUNT;
    struct pty *pty =
        start((struct pty_setup){.arguments = WORDS("pendulum", "--paused", "--record", "slow.csv",
                                                    "--set", "throw.spin=30"),
                                 .environment = WORDS(TERMS[_i % TERM_COUNT]),
                                 .silent = silent,
                                 .width = 120,
                                 .height = 40});
    size_t start_of_play = pty->received_count;
    pty->bytes_a_second = LINK;
    pty_type(pty, "p");
    pty_until(pty, pty->received_count > start_of_play + LINK / 2 && !pty_shows(pty, "Paused"));
    size_t at_key = pty->received_count;
    pty_type(pty, "p");
    pty_expect(pty, "Paused");
    ck_assert(silent || pty->received_count - at_key < LINK);
    ck_assert(!has_sent(pty, start_of_play, "\033[2J") &&
              !has_sent(pty, start_of_play, "\033[H\033[J"));
    quit(pty);
    assert_shell(0, "bottleflip run slow.ini | cmp - slow.csv");
}
END_TEST

START_TEST(printable_keys_stand_in_for_function_keys)
{
    struct pty *pty = start_on(_i, WORDS(STILL_PENDULUM));
    pty_type(pty, "llk)");
    pty_until(pty, pty_number(pty, "frame") == 100 && pty_number(pty, "tilt") == 10);
    pty_type(pty, "e");
    pty_expect(pty, "Parameters");
    pty_type(pty, "eo");
    pty_expect(pty, "Scenes");
    quit(pty);
}
END_TEST

START_TEST(keys_are_served_while_the_physics_cannot_keep_up)
{
    struct pty *pty = start_on(0, WORDS("pendulum", "--set", "world.dt=1e-7"));
    pty_expect(pty, "slowed to");
    pty_type(pty, "p");
    pty_expect(pty, "Paused");
    quit(pty);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_loop_test(tests, enter_throws_the_bottle_to_a_verdict, 0, TERM_COUNT);
    tcase_add_loop_test(tests, after_a_burst_of_resizes_the_screen_is_that_of_a_fresh_start, 0,
                        TERM_COUNT);
    tcase_add_loop_test(tests, keys_work_at_any_size, 0, TERM_COUNT);
    tcase_add_loop_test(tests, ctrl_z_gives_the_terminal_back_and_costs_no_simulated_time, 0,
                        TERM_COUNT);
    tcase_add_loop_test(tests, esc_is_a_key_and_a_split_arrow_is_one_key, 0, TERM_COUNT);
    tcase_add_loop_test(tests, a_click_is_one_impulse_however_long_it_lasts, 0, TERMS_WITH_MOUSE);
    tcase_add_loop_test(tests, a_click_beyond_column_223_hits_or_does_nothing, 0, TERMS_WITH_MOUSE);
    tcase_add_loop_test(tests, without_utf8_the_output_is_seven_bit, 0, TERM_COUNT);
    tcase_add_loop_test(tests, pasted_text_is_ignored_but_for_a_prompt, 0, TERM_COUNT);
    tcase_add_test(tests, fine_glyphs_and_colour_follow_the_user);
    tcase_add_test(tests, a_direct_colour_terminal_gets_red_green_and_blue);
    tcase_add_test(tests, answers_are_never_taken_for_keys);
    tcase_add_loop_test(tests, the_number_pad_types_also_after_ctrl_z, 0, TERM_COUNT);
    tcase_add_test(tests, no_usable_terminal_gets_a_fallback_or_one_line);
    tcase_add_loop_test(tests, a_paused_program_sends_nothing_and_sleeps, 0, TERM_COUNT);
    tcase_add_loop_test(tests, a_slow_link_drops_pictures_and_never_frames, 0, TERM_COUNT + 1);
    tcase_add_loop_test(tests, printable_keys_stand_in_for_function_keys, 0, TERM_COUNT);
    tcase_add_test(tests, keys_are_served_while_the_physics_cannot_keep_up);
    return "terminal";
}
