/* The program, as a user at a shell meets it. */
#include <stdio.h>
#include <string.h>

#include "cli/commands.h"
#include "support/shell.h"
#include "support/suite.h"

#define COARSE "bottleflip run flip --set water.droplets=40 "
#define ICE "bottleflip run flip --set water.model=ice "

/* The address sanitizer reserves terabytes, so it cannot run under a cap on memory. */
#ifdef __SANITIZE_ADDRESS__
#define CAPPED "ulimit -t 20; "
#else
#define CAPPED "ulimit -t 5; ulimit -v 100000; "
#endif

static void assert_one_line(int code, const char *words, const char *command)
{
    const char *output = assert_says(code, words, command);
    ck_assert_msg(strncmp(output, "bottleflip: ", 12) == 0 && strchr(output, '\n')[1] == '\0',
                  "%s says:\n%s", command, output);
}

START_TEST(a_run_writes_the_promised_columns_and_one_line_of_result)
{
    assert_shell(0, COARSE ">a.csv 2>result");
    ck_assert_str_eq(assert_shell(0, "head -n 1 a.csv"),
                     "frame,t_s,x_m,y_m,theta_rad,vx_m_s,vy_m_s,omega_rad_s,water_x_m,water_y_m,"
                     "inertia_kg_m2,angular_momentum_kg_m2_s,momentum_x_kg_m_s,momentum_y_kg_m_s,"
                     "kinetic_j,potential_j,energy_j,phase\n");
    assert_shell(1, "sed 1d a.csv | grep '[^-+0-9.e,]'");
    assert_shell(0, "awk -F, 'NR > 1 && (NF != 18 || $1 != NR - 2) { exit 1 }' a.csv");
    assert_shell(0, "test $(wc -l <result) = 1; grep -E '^flip: (upright|fallen|on its)' result");
    assert_says(0, "1 2 verdict",
                "sed '1d; s/.*,//; s/[345]/verdict/' a.csv | uniq | tr '\\n' ' '");
    assert_shell(0, "test \"$(ls)\" = \"$(printf 'a.csv\\nresult')\"");
}
END_TEST

START_TEST(a_recordings_scenario_gives_the_same_rows_and_result)
{
    assert_shell(0, COARSE "-o a.csv 2>first; bottleflip run a.ini >b.csv 2>second;"
                           "cmp a.csv b.csv; sed s/^flip/a/ first | cmp - second");
    assert_shell(0, COARSE "--every 7 --columns all --time 0.3 --threads 2 -o fill0.3;"
                           "bottleflip run fill0.3.ini | cmp - fill0.3");
}
END_TEST

START_TEST(options_choose_the_rows_and_columns)
{
    assert_says(0, "frame 0 50 100 ", ICE "--time 500ms --every=50 | cut -d, -f1 | tr '\\n' ' '");
    assert_says(0,
                "frame,water0_y,water1_y,water2_y,water3_y,water4_y,water5_y,water6_y,water7_y,"
                "water8_y,water9_y,bottle_theta\n0,",
                "bottleflip run pendulum --columns classic --time 0.1 -o a.csv; cat a.csv");
    assert_says(0, "frame 0 10 20 ", "cut -d, -f1 a.csv | tr '\\n' ' '");
    assert_says(0, ",ball_x_m,", "bottleflip run bounce --time 0");
    assert_says(0, "frame,t_s,id,x_m,y_m,z_m\n0,0,0,",
                COARSE "--time 0.05 --droplets d.csv >/dev/null; head -n 2 d.csv");
    assert_shell(0, "test $(wc -l <d.csv) = $((13 * 40 + 1))");
}
END_TEST

START_TEST(each_scene_is_listed_and_what_show_prints_runs_alike)
{
    assert_shell(0, "for scene in $(bottleflip scenes | cut -d' ' -f1); do"
                    "  bottleflip show $scene |"
                    "    sed 's/^droplets = [0-9]*/droplets = 50/' >$scene.ini;"
                    "  set -- $(awk '/^\\[water/ { s = substr($1, 2, length($1) - 2) }"
                    "    /^droplets/ { print \"--set\", s \".droplets=50\" }' $scene.ini);"
                    "  bottleflip run $scene \"$@\" --time 0.02 >built-in;"
                    "  bottleflip run $scene.ini --time 0.02 | cmp - built-in;"
                    "done; test -e flip.ini");
    assert_shell(0, "bottleflip show flip --source | cmp - $ROOT/src/scenario/builtin/flip.ini");
    assert_says(0, "stiffness", "bottleflip show flip --all | grep -A 1 '^.chain'");
    assert_says(0, "The water climbs", "bottleflip scenes --long");
}
END_TEST

static const struct {
    int code;
    const char *words, *command;
} MISTAKES[] = {
    {2, "did you mean 'run'", "bottleflip rnu flip"},
    {2, "did you mean 'flip'", "bottleflip run flpi"},
    {2, "did you mean 'sweep'", "bottleflip help sweap"},
    {2, "did you mean '--time'", ICE "--tiem 1"},
    {2, "did you mean '--set water.fill=0.3'", ICE "--water.fill=0.3"},
    {2, "did you mean 'water.fill'", ICE "--set water.fil=0.3"},
    {2, "did you mean 'classic'", ICE "--columns clasic"},
    {2, "needs SCENE", "bottleflip run"},
    {2, "needs its own option", ICE "throw.up=3"},
    {2, "--time needs a value", ICE "--time"},
    {2, "--force takes no value", ICE "--force=yes"},
    {2, "not KEY=VALUE", ICE "--set water.fill"},
    {2, "water.fill: '1.5' is out of range (0 to 1)", ICE "--set water.fill=1.5"},
    {2, "--time: '-1' is out of range", ICE "--time -1"},
    {2, "--every: '0' is out of range", ICE "--every 0"},
    {2, "needs a chain", ICE "--columns classic"},
    {2, "world.fps", ICE "--set world.dt=0.1"},
    {2, "no bottle", "bottleflip run bounce --droplets d.csv"},
    {2, "a file of their own", COARSE "-o a.csv --droplets a.csv"},
    {2, "name this one .csv", ICE "-o a.ini"},
    {2, "none.ini: No such file", "bottleflip run none.ini"},
    {2, "is a folder", "bottleflip run ."},
    {2, "bash, zsh or fish", "bottleflip completions csh"},
    {1, "none/a.csv: No such file", ICE "-o none/a.csv"},
    {1, "none/d.csv: No such file", ICE "-o a.csv --droplets none/d.csv"},
    {1, "Is a directory", ICE "-o ."},
    {1, "No space left", ICE "-o /dev/full"},
    {1, "No space left", ICE ">/dev/full"},
    {1, "No space left", "bottleflip show flip >/dev/full"},
    {1, "No space left", "bottleflip --help >/dev/full"},
    {1, "Bad file descriptor", ICE ">&-"},

    {2, "200000", CAPPED "bottleflip run flip --set water.droplets=200001"},
    {2, "the limit is 200000",
     CAPPED "bottleflip run pair --set left.droplets=150000 --set right.droplets=150000"},
    {2, "16 MiB", CAPPED "bottleflip run /dev/zero"},
    {2, "the limit is 100000", CAPPED ICE "--set world.dt=1e-9"},
    {2, "the limit is 2000000000", CAPPED ICE "--time 1e9"},
    {2, "10 million", CAPPED "bottleflip sweep flip --vary throw.up=1:2:5000 --throws 2001"},
};

START_TEST(a_mistake_gets_one_line_its_exit_code_and_no_file)
{
    assert_one_line(MISTAKES[_i].code, MISTAKES[_i].words, MISTAKES[_i].command);
    ck_assert_str_eq(assert_shell(0, "ls -A"), "");
}
END_TEST

START_TEST(a_file_past_a_limit_is_refused_at_once)
{
    assert_shell(0, "truncate -s 16777217 big.ini; truncate -s 268435457 big.csv");
    assert_one_line(2, "16 MiB", CAPPED "bottleflip run big.ini");
    assert_one_line(2, "256 MiB", CAPPED "bottleflip import big.csv");
    assert_shell(0, "seq -f '[body.b%g]' 2000 >crowd.ini; bottleflip show crowd.ini;"
                    "echo '[bottle.more]' >>crowd.ini");
    assert_one_line(2, "crowd.ini:2001: too many bodies: the limit is 2000",
                    CAPPED "bottleflip run crowd.ini");
}
END_TEST

START_TEST(a_file_is_overwritten_only_by_force_and_an_input_never)
{
    assert_shell(0, "echo kept | tee a.csv b.ini >d.csv; bottleflip show bounce -o own.ini;"
                    "cp own.ini copy; ln -s own.ini link.csv");
    assert_one_line(2, "a.csv exists; give --force", ICE "-o a.csv");
    assert_one_line(2, "b.ini exists", ICE "-o b.csv");
    assert_one_line(2, "d.csv exists", COARSE "-o c.csv --droplets d.csv");
    assert_one_line(2, "b.ini exists", "bottleflip show flip -o b.ini");
    assert_one_line(2, "input", "bottleflip run own.ini -o own.csv --force");
    assert_one_line(2, "input", "bottleflip run own.ini -o link.csv --force");
    assert_one_line(2, "input", "bottleflip show own.ini -o ./own.ini --force");
    ck_assert_str_eq(assert_shell(0, "cmp own.ini copy; cat a.csv b.ini d.csv; ls | wc -l"),
                     "kept\nkept\nkept\n6\n");
    assert_shell(0, ICE "-o a.csv --force; bottleflip run a.ini | cmp - a.csv");
    assert_one_line(2, "its scenario is the .ini", "bottleflip run a.csv");
}
END_TEST

START_TEST(an_unstable_run_names_the_cause_and_keeps_its_good_rows)
{
    assert_one_line(
        1, "stable step",
        "bottleflip run flip "
        "--set world.dt=4ms --set water.model=chain --set chain.stiffness=1e5 -o a.csv");
    assert_one_line(1, "Euler",
                    "bottleflip run pendulum --set world.integrator=euler --set world.dt=4ms "
                    "--set chain.stiffness=1e4 --set chain.mode=1 -o b.csv");
    assert_shell(1, "grep -iE 'nan|inf' a.csv b.csv");
    assert_shell(0, "grep -q ^0, a.csv; bottleflip run a.ini | cmp - a.csv");
}
END_TEST

START_TEST(a_full_disk_leaves_whole_rows_and_a_scenario_that_gives_them)
{
    assert_one_line(1, "cannot write a.csv", "ulimit -f 1200;" ICE "--time 100 -o a.csv");
    assert_shell(0, "test $(wc -l <a.csv) -gt 1; bottleflip run a.ini | cmp - a.csv");
    assert_one_line(1, "cannot write b.ini", "ulimit -f 1;" ICE "-o b.csv");
    ck_assert_str_eq(assert_shell(0, "ls -A"), "a.csv\na.ini\n");
}
END_TEST

START_TEST(a_closed_pipe_ends_the_run_quietly)
{
    ck_assert_str_eq(assert_shell(0, "{ " ICE "--time 20000; echo $? >code; } 2>log | head -c 5;"
                                     "cat code; grep -v 'will take' log || true"),
                     "frame0\n");
    /* The reader closes its end, and only then lets the writer start. */
    assert_shell(0, ICE "-o a.csv; mkfifo closed; for words in 'show flip' 'plot a.csv' "
                        "'import a.csv' --help; do"
                        "  { read -r go <closed; bottleflip $words; touch ended; } |"
                        "    { exec <&-; echo >closed; }; rm ended;"
                        "done");
}
END_TEST

START_TEST(a_very_long_run_is_announced_and_an_interrupt_keeps_its_rows)
{
    assert_says(0, "interrupted at frame",
                ICE "--time 8e6 --set world.dt=1e-6 -o a.csv 2>log & run=$!;"
                    "until grep -qs 'will take about' log; do kill -0 $run; sleep 0.1; done;"
                    "kill $run; wait $run || test $? = 1; cat log");
    assert_shell(0, "grep -q ^0, a.csv; bottleflip run a.ini | cmp - a.csv");
}
END_TEST

START_TEST(options_mean_the_same_however_they_are_spelt)
{
    assert_shell(0, "bottleflip show --set throw.spin=-3 -o ./-a.ini flip;"
                    "for words in 'flip --set=throw.spin=-3 -o -b.ini' '-o=-b.ini -- -a.ini'"
                    "    '-o-b.ini ./-a.ini' './-a.ini --output -b.ini'; do"
                    "  POSIXLY_CORRECT=1 bottleflip show $words; cmp ./-a.ini ./-b.ini;"
                    "  rm ./-b.ini; done");
    assert_one_line(2, "did you mean '--force'", "bottleflip show flip --forc");
    assert_one_line(2, "did you mean '--output'", "bottleflip show flip -output a.ini");
    assert_one_line(2, "--output needs a value", "bottleflip show flip -o --force");
    assert_one_line(2, "--output needs a value", "bottleflip show flip --output");
    assert_one_line(2, "--force takes no value", "bottleflip show flip --force=no");
    assert_one_line(2, "--long takes no value", "bottleflip scenes -ll");
}
END_TEST

START_TEST(a_named_encoding_is_obeyed)
{
    assert_shell(0, "printf 'scene.title = \\302\\356\\344\\340\\nbase = bounce\\n' >a.ini");
    assert_says(0, "\"Вода\"", "bottleflip show a.ini --encoding windows-1251");
    assert_one_line(2, "--encoding gbk or --encoding windows-1252", "bottleflip show a.ini");
    assert_one_line(2, "a.ini: this is not text in utf-8", "bottleflip run a.ini --encoding utf-8");
    assert_one_line(2, "--encoding", "printf 'ab\\1\\2' >b.csv; bottleflip import b.csv");
    for (int i = 0; COMMANDS[i]; i++) {
        if (strstr(COMMANDS[i]->operands, "SCENE") || strstr(COMMANDS[i]->operands, "FILE")) {
            char command[100];
            snprintf(command, sizeof command, "bottleflip %s a.ini %s --encoding runes",
                     COMMANDS[i]->name, strchr(COMMANDS[i]->operands, ' ') ? "b.csv" : "");
            assert_one_line(2, "knows no 'runes'", command);
        }
    }
}
END_TEST

START_TEST(every_command_has_help_with_an_example_that_parses)
{
    for (int i = 0; COMMANDS[i]; i++) {
        char command[100];
        snprintf(command, sizeof command, "bottleflip %s --help | tail -n 2", COMMANDS[i]->name);
        assert_says(0, COMMANDS[i]->example, command);
        snprintf(command, sizeof command, "bottleflip --help | grep '^  %s'", COMMANDS[i]->name);
        assert_shell(0, command);

        char example[300], *words[40];
        int count = 0;
        snprintf(example, sizeof example, "%s", COMMANDS[i]->example);
        for (char *word = strtok(example, " "); word; word = strtok(NULL, " ")) {
            words[count++] = word;
        }
        int skipped = count > 1 && command_find(words[1]) ? 1 : 0;
        struct arguments arguments;
        struct error error;
        assert_ok(
            arguments_parse(&arguments, COMMANDS[i], count - skipped, words + skipped, &error),
            error);
        arguments_free(&arguments);
    }
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, a_run_writes_the_promised_columns_and_one_line_of_result);
    tcase_add_test(tests, a_recordings_scenario_gives_the_same_rows_and_result);
    tcase_add_test(tests, options_choose_the_rows_and_columns);
    tcase_add_test(tests, each_scene_is_listed_and_what_show_prints_runs_alike);
    tcase_add_loop_test(tests, a_mistake_gets_one_line_its_exit_code_and_no_file, 0,
                        COUNT_OF(MISTAKES));
    tcase_add_test(tests, a_file_past_a_limit_is_refused_at_once);
    tcase_add_test(tests, a_file_is_overwritten_only_by_force_and_an_input_never);
    tcase_add_test(tests, an_unstable_run_names_the_cause_and_keeps_its_good_rows);
    tcase_add_test(tests, a_full_disk_leaves_whole_rows_and_a_scenario_that_gives_them);
    tcase_add_test(tests, a_closed_pipe_ends_the_run_quietly);
    tcase_add_test(tests, a_very_long_run_is_announced_and_an_interrupt_keeps_its_rows);
    tcase_add_test(tests, options_mean_the_same_however_they_are_spelt);
    tcase_add_test(tests, a_named_encoding_is_obeyed);
    tcase_add_test(tests, every_command_has_help_with_an_example_that_parses);
    return "command line";
}
