/* The manual, the completions and the stored files, held to the program. */
#include <string.h>

#include "cli/commands.h"
#include "session/recording.h"
#include "support/shell.h"
#include "support/suite.h"
#include "text/file.h"
#include "text/words.h"

static struct buffer manual;

static void read_manual(void)
{
    struct error error;
    assert_ok(file_read("man/bottleflip.1", MEBIBYTE, "a manual", &manual, &error), error);
    char *end = manual.bytes;
    for (const char *c = manual.bytes; *c; c++) {
        *end = *c;
        end += *c != '\\' || c[1] != '-';
    }
    *end = '\0';
}

static bool is_in_name(char c)
{
    return is_letter(c) || is_digit(c) || c == '_' || c == '-';
}

/* Whether the word is between this heading and the next of its rank, or of a higher one. */
static bool section_has(const char *heading, const char *word)
{
    const char *start = strstr(manual.bytes, heading);
    ck_assert_msg(start, "bottleflip.1 lacks %s", heading);
    const char *end = strstr(start + 1, text_starts_with(heading, "\n.SH") ? "\n.SH" : "\n.S");
    for (const char *at = start; (at = strstr(at + 1, word)) && at < end;) {
        if (!is_in_name(at[-1]) && !is_in_name(at[strlen(word)])) {
            return true;
        }
    }
    return false;
}

static bool is_an_option(const char *name, size_t length)
{
    for (int i = 0; COMMANDS[i]; i++) {
        for (const struct command_option *option = COMMANDS[i]->options; option && option->name;
             option++) {
            if (strlen(option->name) == length && strncmp(option->name, name, length) == 0) {
                return true;
            }
        }
    }
    return text_starts_with(name, "help") || text_starts_with(name, "version");
}

START_TEST(the_manual_has_every_option_and_no_other)
{
    for (int i = 0; COMMANDS[i]; i++) {
        char heading[40], word[40];
        snprintf(heading, sizeof heading, "\n.SS %s", COMMANDS[i]->name);
        ck_assert(section_has(heading, COMMANDS[i]->name));
        for (const struct command_option *option = COMMANDS[i]->options; option && option->name;
             option++) {
            snprintf(word, sizeof word, "--%s", option->name);
            ck_assert_msg(section_has(heading, word) || section_has("\n.SH COMMON OPTIONS", word) ||
                              section_has("\n.SH SCREEN OPTIONS", word) ||
                              section_has("\n.SH MEASUREMENT OPTIONS", word),
                          "bottleflip.1 lacks %s %s", COMMANDS[i]->name, word);
        }
    }
    for (const char *at = manual.bytes; (at = strstr(at, "--"));) {
        at += 2;
        size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz-");
        ck_assert_msg(is_an_option(at, length), "there is no option --%.*s", (int)length, at);
    }
}
END_TEST

#define GENERATE "\"${BOTTLEFLIP%/*}/docs/reference/generate\" "

START_TEST(the_generated_reference_is_up_to_date)
{
    assert_shell(0, "for page in \"$ROOT\"/man/*; do " GENERATE
                    "\"$page\" >fresh; diff \"$page\" fresh >changes ||"
                    "{ echo \"$page is stale: run make docs\"; head -n 4 changes; exit 1; }; done");
}
END_TEST

START_TEST(a_lost_entry_comes_back_and_a_broken_region_is_refused)
{
    assert_shell(0, "grep -v '^.BR \"viscosity' \"$ROOT/man/bottleflip.5\" >stale.5;" GENERATE
                    "stale.5 >fresh.5; cmp fresh.5 \"$ROOT/man/bottleflip.5\"");
    assert_shell(1, "cmp stale.5 fresh.5");
    assert_says(1, "has no end",
                "grep -m 1 'make docs: ' \"$ROOT/man/bottleflip.5\" >a.5;" GENERATE "a.5 >out");
    assert_says(1, "no region named colours",
                "sed s/parameters/colours/ a.5 >b.5;" GENERATE "b.5 >out");
}
END_TEST

START_TEST(the_manual_has_every_column_of_a_sweep)
{
    assert_shell(0,
                 "bottleflip sweep flip --set water.model=none --vary throw.up=2:3:2 "
                 "--shard 1/2 -o a.csv; for name in $(head -n 1 a.csv | cut -d, -f2- | tr , ' ');"
                 "do sed -n '/^.SS Of a sweep/,/^.SH/p' $ROOT/man/bottleflip.1 | grep -w $name;"
                 "done");
}
END_TEST

START_TEST(the_changelog_has_this_release_and_no_page_is_empty)
{
    assert_shell(0, "release=$(echo " BOTTLEFLIP_VERSION " | cut -d. -f1,2);"
                    "grep -x \"## $release\" $ROOT/docs/changelog.md");
    assert_shell(0, "for page in $ROOT/docs/*.md; do grep '^# ' $page; done");
}
END_TEST

START_TEST(the_examples_run)
{
    assert_shell(0, "sed -n '/^.EX/,/^.EE/ { /^bottleflip/ { s/\\\\-/-/g; p; }; }' "
                    "$ROOT/man/bottleflip.1 | sed 's/droplets=200/droplets=30/;"
                    "s/run flip/& --set water.droplets=30/' >examples; sh -e examples;"
                    "test -s quarter.csv && test -s ice.csv");
    assert_shell(0, "sed -n '/^```sh/,/^```$/ { /^```/d; p; }' $ROOT/docs/formats.md |"
                    "sed 's/run flip /&--set water.droplets=30 /' | sh -e; test -s faster.csv");
    assert_says(
        0, "omega_rad_s",
        "grep '^| gnuplot' $ROOT/docs/formats.md | cut -d'`' -f2 | gnuplot -e 'set term dumb' -");
}
END_TEST

START_TEST(bash_completes_commands_options_scenes_and_keys)
{
    assert_shell(0, "bottleflip completions bash >complete.bash; touch slope.ini;"
                    "echo 'COMP_WORDS=(bottleflip \"$@\") COMP_CWORD=$#;"
                    "_bottleflip bottleflip \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\";"
                    "echo \"<${COMPREPLY[*]}>\"' >>complete.bash");
    assert_says(0, "<sweep>", "bash complete.bash swe");
    assert_says(0, "<slosh slope.ini>", "bash complete.bash run slo");
    assert_says(0, "<--resume>", "bash complete.bash sweep flip --res");
    assert_says(0, "<water.fill=>", "bash complete.bash run flip --set water.fi");
}
END_TEST

/* These files were written by release 1.0. Never change them: a later release must open them. */
START_TEST(files_of_the_first_release_still_open)
{
    assert_shell(0, "cp $ROOT/tests/fixtures/* .; bottleflip run scenario-1.0.ini --time 0.1;"
                    "bottleflip import recording-1.0.csv; bottleflip plot recording-1.0.csv;"
                    "bottleflip run recording-1.0.ini >again.csv");
    /* Later water may move differently, but the columns, frames and times stay. */
    assert_shell(0,
                 "head -n 1 again.csv | grep \"^$(head -n 1 recording-1.0.csv)\";"
                 "cut -d, -f1,2 again.csv >times; cut -d, -f1,2 recording-1.0.csv | cmp - times");
    struct recording recording;
    struct error error;
    assert_ok(recording_open(&recording, "recording-1.0.csv", &error), error);
    ck_assert_uint_eq(recording.table.row_count, 21);
    ck_assert_int_eq(recording.scenario.timeline.count, 5);
    ck_assert_double_eq(table_values(&recording.table, "omega_rad_s")[0], 20);
    recording_free(&recording);
}
END_TEST

static void free_manual(void)
{
    buffer_free(&manual);
}

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, read_manual, free_manual);
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, the_manual_has_every_option_and_no_other);
    tcase_add_test(tests, the_generated_reference_is_up_to_date);
    tcase_add_test(tests, a_lost_entry_comes_back_and_a_broken_region_is_refused);
    tcase_add_test(tests, the_manual_has_every_column_of_a_sweep);
    tcase_add_test(tests, the_changelog_has_this_release_and_no_page_is_empty);
    tcase_add_test(tests, the_examples_run);
    tcase_add_test(tests, bash_completes_commands_options_scenes_and_keys);
    tcase_add_test(tests, files_of_the_first_release_still_open);
    return "manual";
}
