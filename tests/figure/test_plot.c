/* import and plot, as a user types them. A figure's words are read from its SVG. */
#include <stdio.h>
#include <string.h>

#include "session/recording.h"
#include "support/shell.h"
#include "support/suite.h"

#define ICE "bottleflip run flip --set water.model=ice -o ice.csv 2>log\n"
#define VIDEO "printf 't;θ\\n1,1;150\\n1,2;-170\\n1,3;-120\\n' >video.txt\n"
#define MAP                                                                                        \
    "cat >map.csv <<END\n"                                                                         \
    "throw.spin,water.fill,throws,upright,unstable,rate,rate_low,rate_high,sweep_id\n"             \
    "10,0.2,4,1,0,0.25,0.05,0.7,1\n10,0.4,4,0,4,0,0,1,1\n"                                         \
    "20,0.2,4,2,0,0.5,0.15,0.85,1\n20,0.4,4,4,0,1,0.5,1,1\nEND\n"

/* `words` are between bars. */
static void assert_figure_says(const char *arguments, const char *words)
{
    char command[1000];
    snprintf(command, sizeof command,
             "bottleflip plot %s -o f.svg --force; words='%s'\n"
             "IFS='|'; for word in $words; do grep -qF \">$word<\" f.svg || { echo no $word; exit "
             "1; }; done",
             arguments, words);
    assert_shell(0, command);
}

START_TEST(import_writes_clean_csv_and_says_how_it_read)
{
    assert_says(0, "3 rows between semicolons, with decimal commas",
                VIDEO "bottleflip import video.txt -o clean.csv");
    assert_says(0, "t_s,theta_rad\n1.1,2.61799387799", "cat clean.csv");
    assert_shell(0, "bottleflip import - <clean.csv 2>log | cmp clean.csv");
    assert_says(2, "--force", "bottleflip import video.txt -o clean.csv");
    assert_shell(2, "bottleflip import video.txt -o video.txt --force");
    assert_says(0, "t_s,'=1+1\n0,NaN\n", "printf 't,=1+1\\n0,\\n1,2\\n' | bottleflip import -");
}
END_TEST

START_TEST(a_recording_passes_unchanged_and_loads_in_gnuplot)
{
    assert_shell(0, ICE "bottleflip import ice.csv 2>log | cmp ice.csv\n"
                        "gnuplot -e \"set datafile separator ','; set print '-';"
                        "stats 'ice.csv' using 't_s' nooutput; print STATS_records + 1\" >rows\n"
                        "test $(cat rows) = $(wc -l <ice.csv)");
}
END_TEST

START_TEST(a_recording_that_a_spreadsheet_saved_still_opens)
{
    assert_shell(0, ICE
                 "cp ice.ini saved.ini; { echo My throw\n"
                 "sed -E 's/^([^,]*),(.*)/\\2,\\1\\r/; s/,/;/g; s/\\./,/g' ice.csv; } >saved.csv");
    struct recording clean, saved;
    struct error error;
    assert_ok(recording_open(&clean, "ice.csv", &error), error);
    assert_ok(recording_open(&saved, "saved.csv", &error), error);
    ck_assert(saved.table.row_count == clean.table.row_count &&
              saved.table.column_count == clean.table.column_count);
    for (int i = 0; i < clean.table.column_count; i++) {
        for (size_t row = 0; row < clean.table.row_count; row++) {
            assert_near(table_at(&saved.table, row, i), table_at(&clean.table, row, i), 0);
        }
    }
    recording_free(&saved);

    assert_shell(0, "sed '1y/_e/ E/; 1s/framE/frame/' ice.csv >retyped.csv\n"
                    "bottleflip import retyped.csv 2>log | cmp ice.csv");

    /* A last row that lacks only its line end is whole, and a shorter one is torn. */
    assert_shell(0, "printf %s \"$(cat ice.csv)\" >saved.csv");
    assert_ok(recording_open(&saved, "saved.csv", &error), error);
    ck_assert_uint_eq(saved.table.row_count, clean.table.row_count);
    recording_free(&saved);
    assert_shell(0, "printf %s \"$(sed '$s/,[^,]*$//' ice.csv)\" >saved.csv");
    assert_ok(recording_open(&saved, "saved.csv", &error), error);
    ck_assert_uint_eq(saved.table.row_count, clean.table.row_count - 1);
    recording_free(&clean);
    recording_free(&saved);
}
END_TEST

START_TEST(the_terminal_shows_every_kind_of_figure)
{
    assert_shell(0, ICE VIDEO MAP);
    assert_says(0, "angle (deg)  - ice  o video",
                "bottleflip plot ice.csv video.txt --offset 1 --degrees 2>log");
    assert_says(0, "up: fill", "bottleflip plot map.csv | tail -n 3");
    assert_says(0, "share landing upright", "bottleflip plot map.csv -x water.fill");
    assert_says(0, "0.00 s",
                "bottleflip plot --strobe ice.csv >out; grep -q XX out; tail -n 1 out");
}
END_TEST

START_TEST(every_kind_of_figure_has_labelled_axes)
{
    assert_shell(0, ICE VIDEO MAP);
    assert_figure_says("ice.csv", "time (s)|angle (rad)|spin (rad/s)");
    assert_figure_says("ice.csv video.txt --degrees --label theory --title Flip",
                       "angle (deg)|theory|video|Flip");
    assert_figure_says("ice.csv -y kinetic,potential", "energy (J)|kinetic energy");
    assert_figure_says("map.csv", "spin at release (rad/s)|most forgiving throw");
    assert_figure_says("map.csv -x water.fill", "share landing upright|shaded: 95 % interval");
    assert_figure_says("--strobe flip --set water.droplets=200", "time (s)|height (m)");
    assert_figure_says("--strobe toss --set water.model=ice --poses 2 --from release --to 1.1",
                       "0.83|1.1");
    assert_figure_says("--strobe ice.csv -x x", "x (m)");
    assert_shell(0, "bottleflip plot map.csv -o f.png; head -c 4 f.png | grep -q PNG\n"
                    "bottleflip plot map.csv -o f.pdf; head -c 4 f.pdf | grep -q PDF");
}
END_TEST

START_TEST(labels_fit_their_plots_and_tiles)
{
    assert_shell(0, ICE MAP);
    assert_figure_says(
        "ice.csv --to 0.9 -y theta,omega,angular_momentum --ylabel \"the lean of the bottle\"",
        "the lean of the|bottle|spin (rad/s)|angular|momentum");
    ck_assert_str_eq(assert_shell(0, "grep -c '> 0.4<' f.svg"), "1\n");
    assert_shell(
        0, "printf 't,x\\n0,0\\n1,-1e-5\\n2,3\\n' >dip.csv; bottleflip plot dip.csv -o dip.svg\n"
           "test $(grep -c '>-0.5<' dip.svg) = 0; grep -q '> 0.5<' dip.svg");
    assert_figure_says("map.csv", " 10| 20");
    ck_assert_str_eq(assert_shell(0, "grep -o '> *[12][0-9]<' f.svg | tr -d '\\n'"), "> 10<> 20<");
}
END_TEST

START_TEST(a_figure_holds_the_right_numbers)
{
    assert_shell(0, VIDEO MAP
                 "data() { sed -n '/<< END/,/^END/p' f.gp | grep , ; }\n"
                 "bottleflip plot video.txt --offset 1 --degrees --from 0.15 -o f.gp\n"
                 "data | awk -F, '{ printf \"%g %g,\", $1, $2 }' >points\n"
                 "bottleflip plot map.csv -x water.fill -o f.gp --force; data >best\n"
                 "bottleflip plot map.csv -o f.gp --force; data | cut -d, -f1,5,6 >tiles");
    ck_assert_str_eq(assert_shell(0, "cat points"), "0.2 190,0.3 240,");
    ck_assert_str_eq(assert_shell(0, "cat best"), "0.2,0.5,0.15,0.85\n0.4,1,0.5,1\n");
    /* The cell whose throws were all unstable is a gap, and the last is the most forgiving. */
    ck_assert_str_eq(assert_shell(0, "cat tiles"), "10,0.25,0\n20,0.5,0\n20,1,1\n");
}
END_TEST

/* The last command does what gnuplot 6 does when its window is resized. */
START_TEST(a_saved_script_draws_the_same_panels_again)
{
    assert_shell(0, "printf 't,x,vx\\n0,1,3\\n1,2,1\\n2,4,0\\n' >two.csv\n"
                    "bottleflip plot two.csv -y x,vx -o f.gp; grep -q 'layout 2,1' f.gp\n"
                    "sed -n '/^set multiplot/,$p' f.gp | sed '/<< END/,/^END/d' >again.gp\n"
                    "gnuplot -d -e 'set terminal dumb; set output \"first\"' f.gp"
                    "           -e 'set output \"second\"' again.gp\n"
                    "grep -q '[*]' first; cmp first second");
}
END_TEST

START_TEST(names_stay_text)
{
    assert_shell(
        0, "name='`touch ran` \"; system(\"touch ran\") #'\"'\"' $(touch ran) @a_b^c'\n"
           "printf 't\\t%s\\n0\\t1\\n1\\t2\\n' \"x_1 $name\" >\"$name.csv\"\n"
           "cp \"$name.csv\" '<touch ran'\n"
           "bottleflip plot \"$name.csv\" '<touch ran' --title \"T $name\" -o \"|$name.svg\"\n"
           "test ! -e ran\n"
           "for start in '>' '>x_1 ' '>T '; do grep -qF \"$start$name<\" \"|$name.svg\"; done");
}
END_TEST

/* It has one stray row, and a gap. A saved script keeps every row. */
START_TEST(a_long_table_is_thinned_but_keeps_its_extremes)
{
    assert_shell(
        0, "awk 'BEGIN { print \"frame,t_s,energy_j\"; for (i = 0; i < 60000; i++)\n"
           "print i \",\" i \",\" (i == 777 ? 5 : i == 30001 ? \"NaN\" : sin(i)) }' >run.csv\n"
           "cut -d, -f2,3 run.csv >points.csv; mkdir bin\n"
           "printf '#!/bin/sh\\ncat >sent.gp\\n' >bin/gnuplot; chmod +x bin/gnuplot\n"
           "sent() { PATH=$PWD/bin:$PATH bottleflip plot $1 -y energy -o f.svg 2>log || :\n"
           "grep -qx 777,5 sent.gp\n"
           "test $(grep -c '^[0-9]' sent.gp) -lt $2; }\n"
           "sent run.csv 8000; grep -qx 30001,NaN sent.gp; sent points.csv 50000\n"
           "bottleflip plot run.csv -y energy -o f.gp; test $(grep -c '^[0-9]' f.gp) = 60000");
}
END_TEST

#define SWEEP                                                                                      \
    "sweep() { bottleflip sweep flip --set water.model=ice --vary throw.spin=9,10,11 --throws 4 "  \
    "--scatter throw.angle=20deg -j 1 \"$@\" >log 2>&1; }\n"                                       \
    "draw() { bottleflip plot \"$@\" -o f.gp --force; sort f.gp; }\n"                              \
    "reverse() { awk -F, '{ for (i = NF; i > 1; i--) printf \"%s,\", $i; print $1 }' $1; }\n"

START_TEST(a_sweep_that_a_spreadsheet_saved_is_drawn_and_merged_the_same)
{
    assert_shell(
        0, SWEEP
        "sweep --vary water.fill=0.25,0.5 -o map.csv --each each.csv\n"
        "draw map.csv >map; grep -q 'xlabel \"spin at release' map\n"
        "reverse map.csv >a.csv; draw a.csv | cmp map\n"
        "tr a-z_ 'A-Z ' <map.csv >a.csv; draw a.csv | cmp map\n"
        "{ head -n 1 map.csv; sed 1d map.csv | sort -r; } >a.csv; draw a.csv | cmp map\n"
        "awk -F, -v OFS=, '{ $(NF + 1) = $2; $2 = NR > 1 ? NR : \"row\" } 1' map.csv >a.csv\n"
        "draw a.csv | cmp map\n"
        "awk -F, -v OFS=, 'NR > 1 { $2 = 100 * $2 \"%\"; $6 = 100 * $6 \"%\" } 1' map.csv >a.csv\n"
        "draw a.csv | cmp map\n"
        "draw --phase each.csv >each 2>log\n"
        "reverse each.csv | tr a-z A-Z >a.csv; draw --phase a.csv 2>log | cmp each\n"
        "for i in 1 2; do sweep --vary water.fill=0.25,0.5 --shard $i/2 -o $i.csv\n"
        "reverse $i.csv >r$i.csv; done\n"
        "for files in 'r1.csv 2.csv' '1.csv r2.csv' 'r1.csv r2.csv'; do\n"
        "bottleflip merge $files 2>log | cmp map.csv; done");
    assert_says(2, "its columns were moved",
                SWEEP
                "sweep --best throw.up=1.5:3 -o best.csv; reverse best.csv | sed "
                "'2,$s/^\\([^,]*\\),[^,]*/\\1,2/; 3s/,2,/,3,/' >a.csv; bottleflip plot a.csv");
}
END_TEST

START_TEST(a_gnuplot_that_cannot_draw_is_named_as_the_cause)
{
#define WITH(gnuplot) "printf '#!/bin/sh\\n%s\\n' '" gnuplot "' >bin/gnuplot; PATH=$PWD/bin:$PATH\n"
#define MOVIE                                                                                      \
    "bottleflip movie flip --set water.model=ice --to 0.05 --width 160 -o out/f.mp4 --force"
    assert_shell(0, VIDEO "mkdir out bin; echo old >out/f.mp4; touch bin/gnuplot; chmod +x bin/*");
    assert_says(1, "gnuplot crashed",
                WITH("kill -SEGV $$") "bottleflip plot video.txt -o out/f.png");
    assert_says(1, "gnuplot crashed", WITH("kill -SEGV $$") MOVIE);
#define NO_CAIRO "export REAL=$(command -v gnuplot); " WITH("sed s/pngcairo/none/ | $REAL \"$@\"")
    assert_says(1, "without pngcairo", NO_CAIRO "bottleflip plot video.txt -o out/f.png");
    assert_says(1, "without pngcairo", NO_CAIRO MOVIE);
    assert_says(
        1, "it wrote nothing",
        "rm bin/gnuplot; printf '#!/bin/sh\\ncat >/dev/null\\n' >bin/ffmpeg; chmod +x bin/*\n"
        "PATH=$PWD/bin:$PATH " MOVIE);
    assert_shell(0, "rm bin/ffmpeg; printf '#!/bin/sh\\n' >bin/fc-list; chmod +x bin/*");
    assert_says(1, "no font here has '水': install one, as with 'sudo apt install fonts-wqy",
                "PATH=$PWD/bin:$PATH bottleflip plot video.txt --title 水瓶 -o out/f.pdf");
    assert_says(1, "no font here", "PATH=$PWD/bin:$PATH " MOVIE " --title 水瓶");
    ck_assert_str_eq(assert_shell(0, "ls -A out; cat out/f.mp4"), "f.mp4\nold\n");
    assert_shell(0, "PATH=$PWD/bin:$PATH bottleflip plot video.txt --title 水瓶 -o f.svg\n"
                    "mkdir -p gnuplot/bin; ln -s $(command -v gnuplot) gnuplot/bin/gnuplot.exe\n"
                    "ProgramFiles=$PWD PATH=$PWD/bin \"$BOTTLEFLIP\" plot video.txt -o winget.svg");
}
END_TEST

START_TEST(a_figure_that_fails_says_why_and_leaves_nothing)
{
    assert_shell(0, VIDEO "mkdir out broken; echo old >out/f.png\n"
                          "printf '#!/bin/sh\\necho no cairo; exit 1\\n' >broken/gnuplot\n"
                          "chmod +x broken/gnuplot");
    assert_says(1, "apt install gnuplot",
                "PATH=$PWD \"$BOTTLEFLIP\" plot video.txt -o out/f.png --force");
    assert_says(1, "gnuplot failed: no cairo",
                "PATH=$PWD/broken:$PATH bottleflip plot video.txt -o out/f.png --force");
    assert_says(2, "--force", "bottleflip plot video.txt -o out/f.png");
    assert_says(2, ".svg, .png or .pdf", "bottleflip plot video.txt -o out/f.jpg");
    assert_says(2, "did you mean 'theta'", "bottleflip plot video.txt -y thta -o out/g.png");
    assert_says(2, "no values in that range", "bottleflip plot video.txt --from 5 -o out/g.png");
    ck_assert_str_eq(assert_shell(0, "ls -A out; cat out/f.png"), "f.png\nold\n");
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_test(tests, import_writes_clean_csv_and_says_how_it_read);
    tcase_add_test(tests, a_recording_passes_unchanged_and_loads_in_gnuplot);
    tcase_add_test(tests, a_recording_that_a_spreadsheet_saved_still_opens);
    tcase_add_test(tests, the_terminal_shows_every_kind_of_figure);
    tcase_add_test(tests, every_kind_of_figure_has_labelled_axes);
    tcase_add_test(tests, labels_fit_their_plots_and_tiles);
    tcase_add_test(tests, a_figure_holds_the_right_numbers);
    tcase_add_test(tests, a_saved_script_draws_the_same_panels_again);
    tcase_add_test(tests, names_stay_text);
    tcase_add_test(tests, a_long_table_is_thinned_but_keeps_its_extremes);
    tcase_add_test(tests, a_sweep_that_a_spreadsheet_saved_is_drawn_and_merged_the_same);
    tcase_add_test(tests, a_gnuplot_that_cannot_draw_is_named_as_the_cause);
    tcase_add_test(tests, a_figure_that_fails_says_why_and_leaves_nothing);
    return "plot";
}
