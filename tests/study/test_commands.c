/* sweep, merge and check, as a user types them. Ice stands in wherever water is not the point. */
#include <stdio.h>
#include <string.h>

#include "support/shell.h"
#include "support/suite.h"

#define ICE "bottleflip sweep flip --set water.model=ice "
#define SWEEP ICE "--vary throw.spin=8:12:3 --vary water.fill=0.2:0.4:2 --scatter throw.up=2% "
#define SHARDS "for i in 1 2 3 4; do " SWEEP "--shard $i/4 >$i.csv 2>log; done\n"

START_TEST(the_output_depends_on_neither_jobs_nor_shards)
{
    assert_says(0, "across: throw.spin   up: water.fill",
                SWEEP "--throws 2 -j 1 -o one.csv --each one.each 2>log; tail -n 4 log");
    assert_says(0, "throw.spin,water.fill,throws,upright,unstable,rate,rate_low,rate_high,",
                "cat one.csv");
    assert_shell(0, SWEEP "--throws 2 -j 5 -o five.csv --each five.each 2>log\n"
                          "cmp one.csv five.csv; cmp one.each five.each\n" SWEEP
                          "--throws 2 -j 5 2>log | cmp one.csv\n"
                          "for i in 1 2 3 4 5 6 7; do " SWEEP
                          "--throws 2 --shard $i/7 -o $i.csv; done\n"
                          "bottleflip merge 7.csv [3-6].csv 2.csv 1.csv 2>log | cmp one.csv");
}
END_TEST

START_TEST(each_listed_throw_reproduces_with_run)
{
    assert_shell(
        0, "water='flip --set water.droplets=80'\n"
           "bottleflip sweep $water --vary water.model=fluid:ice:2 --scatter throw.spin=9% "
           "--throws 3 --each each.csv >map.csv 2>log\n"
           "test $(wc -l <each.csv) = 7\n"
           "tail -n +2 each.csv | while IFS=, read model spin seed cell n phase u angle _; do\n"
           "  bottleflip run $water --set water.model=$model --set throw.spin=$spin "
           "--set world.seed=$seed >run.csv 2>log\n"
           "  awk -F, -v phase=$phase -v angle=$angle '$NF == 1 { flying = $5 }\n"
           "    END { exit !($NF == phase && (angle - flying)^2 < 0.1^2) }' run.csv\n"
           "done");
}
END_TEST

/* Its first cells are quick and its last would take minutes, so the signal comes in between. */
#define UNEVEN                                                                                     \
    "bottleflip sweep flip --set water.droplets=20000 --vary water.model=ice:fluid:2 "             \
    "--vary throw.spin=8:12:3 -j 2 -o map.csv "
#define AWAIT_ICE "until [ $(cat map.csv 2>log | wc -l) = 4 ]; do sleep 0.02; done\n"

START_TEST(kill_loses_no_finished_cell_and_one_file_takes_one_sweep)
{
    assert_says(0, "another command is writing map.csv",
                UNEVEN "& " AWAIT_ICE UNEVEN "--force || true\n"
                       "kill -9 $!; wait $! || true; test $(wc -l <map.csv) = 4");
}
END_TEST

START_TEST(an_interrupt_tells_how_to_go_on)
{
    assert_says(1, " of 300 cells in map.csv; the same command with --resume",
                ICE "--vary throw.spin=8:12:300 --throws 10 -o map.csv &\n"
                    "until [ $(cat map.csv 2>log | wc -l) -ge 2 ]; do sleep 0.02; done\n"
                    "kill -INT $!; wait $!");
}
END_TEST

START_TEST(resume_makes_only_what_is_missing)
{
    assert_shell(0, SWEEP "--throws 2 --resume -o whole.csv --each whole.each 2>log");
    /* Out of order, a row torn, and half of a cell's throws. */
    assert_says(
        0, "2 of 6 cells are done",
        "{ for row in 1 5 2 3; do sed -n ${row}p whole.csv; done; printf 12,0.4,2; } >map.csv\n"
        "head -n 8 whole.each >map.each\n" SWEEP "--throws 2 --resume -o map.csv --each map.each\n"
        "cmp whole.csv map.csv; cmp whole.each map.each");
    assert_shell(0, "head -n 3 whole.csv | sed '2s/^8,/8.5,/' >map.csv\n" SWEEP
                    "--throws 2 --resume -o map.csv 2>log; grep -q ^8.5, map.csv");
}
END_TEST

START_TEST(resume_refuses_another_sweep_and_leaves_its_file)
{
    assert_shell(0, SWEEP "--shard 1/2 -o map.csv; cp map.csv before.csv; echo 1,2 >notes.csv");
    assert_says(2, "another scenario", SWEEP "--shard 1/2 --resume -o map.csv --set throw.up=3");
    assert_says(2, "another --throws", SWEEP "--shard 1/2 --resume -o map.csv --throws 2");
    assert_says(2, "another --shard", SWEEP "--shard 2/2 --resume -o map.csv");
    assert_says(2, "another --shard", SWEEP "--resume -o map.csv");
    assert_says(2, "--resume goes on with it", SWEEP "--shard 1/2 -o map.csv");
    assert_says(2, "notes.csv is not a sweep", SWEEP "--resume -o notes.csv");
    assert_shell(0, "cmp map.csv before.csv; grep -qx 1,2 notes.csv");
}
END_TEST

START_TEST(merge_names_what_is_wrong)
{
    assert_shell(0, SHARDS SWEEP "--shard 2/4 --set throw.up=3 -o other.csv\n" SWEEP
                                 "--shard 2/3 -o third.csv; head -n 2 1.csv >short.csv");
    assert_says(2, "shard 3/4 is missing", "bottleflip merge 1.csv 2.csv 4.csv");
    assert_says(2, "shards 2/4 to 4/4 are missing", "bottleflip merge 1.csv");
    assert_says(2, "shard 2/4 is repeated", "bottleflip merge ?.csv 2.csv");
    assert_says(2, "other.csv is foreign", "bottleflip merge other.csv 1.csv 3.csv 4.csv");
    assert_says(2, "third.csv is foreign", "bottleflip merge ?.csv third.csv");
    assert_says(2, "short.csv is missing 1 of its 2", "bottleflip merge short.csv [234].csv");
    assert_says(2, "bad.csv:2: 'x'", "sed 2s/^8/x/ 1.csv >bad.csv; bottleflip merge bad.csv");
    assert_says(2, "format 4", "sed s/,3,1,4,/,4,1,4,/ 1.csv >new.csv; bottleflip merge new.csv");
    assert_shell(2, "bottleflip merge ?.csv -o 1.csv --force");
}
END_TEST

START_TEST(merge_reads_shards_that_a_spreadsheet_saved)
{
    assert_shell(0, SHARDS
                 "bottleflip merge ?.csv -o clean.csv 2>log\n"
                 "{ printf '\\357\\273\\277'; sed 's/,/;/g; 2,$s/\\./,/g; s/$/\\r/' 1.csv; } >a\n"
                 "printf %s \"$(sed 's/[^,]*/\"&\"/g' 2.csv)\" >b\n"
                 "{ head -n 1 3.csv | tr a-z_ 'A-Z '; tail -n +2 3.csv; } >c\n"
                 "bottleflip merge a b c 4.csv 2>log | cmp clean.csv");
    assert_says(2, "d:2: '#DIV/0!'", "sed '2s|^[^,]*|#DIV/0!|' 4.csv >d; bottleflip merge a b c d");
}
END_TEST

START_TEST(a_sweep_of_version_1_still_opens)
{
    assert_says(0, "Most forgiving throw: throw.spin=",
                "old=\"$ROOT\"/tests/study/sweep-1.0\n"
                "bottleflip merge \"$old\"/shard-*.csv 2>log | cmp \"$old\"/map.csv\n"
                "bottleflip plot \"$old\"/map.csv >picture; tail -n 2 log");
}
END_TEST

START_TEST(unstable_throws_are_counted_as_such)
{
    assert_says(0, "\n20,2,0,2,0,0,1,0,0,",
                "bottleflip sweep flip --set water.model=chain --set chain.stiffness=1e5 --set "
                "world.dt=0.004 "
                "--set world.integrator=euler --vary throw.spin=20:20:1 --throws 2 2>log\n"
                "grep -q '2 of 2 throws were unstable' log");
}
END_TEST

START_TEST(a_full_disk_and_a_closed_pipe_end_cleanly)
{
    assert_says(1, "cannot write", SWEEP "-o /dev/full");
    assert_says(0, "cannot write map.csv",
                "(ulimit -f 1; " ICE "--vary throw.spin=8:12:50 -j 1 -o map.csv) 2>&1 | cat &&\n"
                "  exit 1\n"
                "test $(awk -F, '{ print NF }' map.csv | uniq) = 14");
    assert_says(0, "throw.spin,", ICE "--vary throw.spin=8:12:1000000 | head -n 1");
}
END_TEST

START_TEST(bad_input_is_refused_with_its_cause)
{
    static const char *const CASES[][2] = {
        {"", "--vary KEY=FROM:TO:COUNT"},
        {"--vary throw.spin=1:2", "KEY=FROM:TO:COUNT"},
        {"--vary throw.spn=1:2:2", "did you mean 'throw.spin'"},
        {"--vary water.fill=0:2:3", "water.fill"},
        {"--vary throw.spin=1:2:0.5", "a whole number"},
        {"--vary throw.spin=1:1:2", "the same"},
        {"--vary world.seed=1:3:4", "only 3 values"},
        {"--vary throw.up=1:2:2 --vary throw.up=1:2:2", "twice"},
        {"--vary throw.up=1:2:4000 --vary throw.spin=1:2:1e12", "10 million"},
        {"--vary throw.up=1:2:11 --throws 1000000", "10 million"},
        {"--throws 99999999999", "10 million"},
        {"--throws 2 --scatter throw.up=-1", "0 or more"},
        {"--throws 2 --scatter bottle.centre=1mm", "auto"},
        {"--throws 2 --scatter world.tilt=5%", "percentage"},
        {"--throws 2 --set water.volume=0.1l --scatter water.fill=0.1", "water.volume"},
        {"--throws 2 --shard 0/2", "from 1"},
        {"--throws 2 --resume", "-o FILE"},
        {"--throws 2 -o a.csv --each ./a.csv", "both"},
        {"--throws 2 --set bottle.held=yes", "throws no bottle"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char command[200];
        snprintf(command, sizeof command, "bottleflip sweep flip %s", CASES[i][0]);
        const char *said = assert_says(2, CASES[i][1], command);
        ck_assert_str_eq(strchr(said, '\n'), "\n");
    }
    assert_shell(
        2, "bottleflip show flip >my.ini; bottleflip sweep my.ini --throws 2 --resume -o my.ini");
}
END_TEST

START_TEST(a_stretched_outline_is_the_outline_of_that_size)
{
    assert_shell(0,
                 "run() { bottleflip run flip --set water.model=ice \"$@\" 2>log; }\n"
                 "run --set 'bottle.profile=0 0.02, 0.05 0.03, 0.2 0.01' --set bottle.centre=0.1 "
                 "--set bottle.height_scale=0.5 --set bottle.radius_scale=2 >stretched.csv\n"
                 "run --set 'bottle.profile=0 0.04, 0.025 0.06, 0.1 0.02' "
                 "--set bottle.centre=0.05 | cmp stretched.csv\n"
                 "run --set bottle.shape=box --set bottle.radius_scale=0.5 >narrow.csv\n"
                 "run --set bottle.shape=box --set bottle.width=0.04 --set bottle.depth=0.03 | "
                 "cmp narrow.csv");
}
END_TEST

START_TEST(check_shows_each_refinement)
{
    /* So few droplets leave the grid at its coarsest, and so would twice as many. */
    assert_says(0, "ratio 1.26, drift small, 1 conclusion",
                "bottleflip check flip --set water.droplets=80 --throws 2 | awk '"
                "/^cell size/ { ratio = $4 / $6 } /drift/ { drift = $5 } "
                "/^(Converged|Not converged|The verdict does not)/ { n++ } END { printf "
                "\"ratio %.2f, drift %s, %d conclusion\", ratio, "
                "(drift > 0 && drift < 5) ? \"small\" : drift, n }'");

    /* Theory lets it stand up to 12.12 rad/s. Explicit Euler's extra energy tips it sooner. */
    const char *edge = assert_says(
        0, "The verdict does not hold",
        "bottleflip check flip $(printf -- '--set %s ' bottle.shape=cylinder bottle.radius=0.03 "
        "bottle.height=0.2 bottle.inertia=7.1167e-5 bottle.mass=0.02 water.model=none "
        "air.density=0 world.integrator=euler world.dt=0.0021 table.friction=10 "
        "table.kinetic_friction=10 table.restitution=0 throw.height=auto throw.angle=0.1 "
        "throw.up=-1 throw.forward=0 throw.spin=12.068 bottle.stiffness=rigid)");
    ck_assert_ptr_null(strstr(edge, "onverged"));
    assert_says(0, "\nConverged",
                "bottleflip check flip --set water.model=ice --set throw.spin=0 "
                "--set throw.angle=0 --set throw.up=0 --set throw.forward=0");
}
END_TEST

/* In the second, Euler's extra energy tips throws that a shorter step leaves standing. */
START_TEST(check_counts_landings_and_trusts_no_rate_that_moves)
{
    assert_says(
        0, "upright, of 6 6 6 6",
        "bottleflip check flip --set water.droplets=80 --throws 6 -o c.txt; tr -s ' ' <c.txt");
    const char *said = assert_says(
        0, "Not converged",
        "bottleflip check flip $(printf -- '--set %s ' bottle.shape=cylinder bottle.radius=0.03 "
        "bottle.height=0.2 bottle.inertia=7.1167e-5 bottle.mass=0.02 water.model=none "
        "air.density=0 world.integrator=euler world.dt=0.0042 world.fps=238 table.friction=10 "
        "table.restitution=0 throw.height=auto throw.angle=0.1 throw.up=-1 throw.forward=0 "
        "throw.spin=12.068 bottle.stiffness=rigid) --scatter throw.spin=0.02 | tr -s ' '");
    ck_assert_ptr_nonnull(strstr(said, "more --throws"));
}
END_TEST

START_TEST(bash_completes_commands_options_scenes_and_keys)
{
    assert_says(
        0, "sweep|--scatter|flip|throw.spin=|",
        "bottleflip completions bash >words; bash -c '. ./words\n"
        "try() { COMP_WORDS=(\"$@\") COMP_CWORD=$(($# - 1))\n"
        "  _bottleflip bottleflip \"${@: -1}\" \"${@: -2:1}\"; printf \"%s|\" $COMPREPLY; }\n"
        "try bottleflip swe; try bottleflip sweep --sc; try bottleflip run fli\n"
        "try bottleflip --set throw.sp'");
}
END_TEST

START_TEST(every_study_says_once_that_its_step_is_tiny)
{
    assert_shell(
        0, "printf '[scene]\\nbase = flip\\nlength = 0.03\\n[water]\\nmodel = ice\\n' >a.ini\n"
           "bottleflip run a.ini -o model.csv; tiny='--set world.dt=2e-5'\n"
           "says() { count=$1; shift; bottleflip \"$@\" 2>log >/dev/null\n"
           "  test \"$(grep -c 'step is tiny.*world.dt' log)\" = $count; }\n"
           "says 1 check a.ini $tiny; says 0 check a.ini\n"
           "says 1 fit a.ini model.csv --free throw.spin --offset 0 $tiny\n"
           "says 1 sweep a.ini --throws 2 $tiny; says 0 sweep a.ini --throws 2\n"
           "says 1 sweep a.ini --vary world.dt=1e-3,2e-5,2e-3");
}
END_TEST

START_TEST(a_message_cuts_no_character_in_two)
{
    assert_says(0, "水?' in the column",
                "printf 'throws,sweep_id\\n水水水水水水水水水水水水水水水,1\\n' >a.csv\n"
                "bottleflip merge a.csv 2>log || iconv -f utf-8 -t utf-8 log");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, the_output_depends_on_neither_jobs_nor_shards);
    tcase_add_test(tests, each_listed_throw_reproduces_with_run);
    tcase_add_test(tests, kill_loses_no_finished_cell_and_one_file_takes_one_sweep);
    tcase_add_test(tests, an_interrupt_tells_how_to_go_on);
    tcase_add_test(tests, resume_makes_only_what_is_missing);
    tcase_add_test(tests, resume_refuses_another_sweep_and_leaves_its_file);
    tcase_add_test(tests, merge_names_what_is_wrong);
    tcase_add_test(tests, merge_reads_shards_that_a_spreadsheet_saved);
    tcase_add_test(tests, a_sweep_of_version_1_still_opens);
    tcase_add_test(tests, unstable_throws_are_counted_as_such);
    tcase_add_test(tests, a_full_disk_and_a_closed_pipe_end_cleanly);
    tcase_add_test(tests, bad_input_is_refused_with_its_cause);
    tcase_add_test(tests, a_stretched_outline_is_the_outline_of_that_size);
    tcase_add_test(tests, check_shows_each_refinement);
    tcase_add_test(tests, check_counts_landings_and_trusts_no_rate_that_moves);
    tcase_add_test(tests, bash_completes_commands_options_scenes_and_keys);
    tcase_add_test(tests, every_study_says_once_that_its_step_is_tiny);
    tcase_add_test(tests, a_message_cuts_no_character_in_two);
    return "study commands";
}
