/* Every command that writes files, against a bad path, a full disk, a second writer and kill -9.
 * A command runs under ptrace, so that we see its files between any two of its system calls. */
#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/commands.h"
#include "support/shell.h"
#include "support/suite.h"
#include "table/output.h"
#include "text/file.h"
#include "text/words.h"

#define ICE "flip --set water.model=ice "
#define SWEEP "sweep " ICE "--vary throw.spin=8:12:4 -j 1 "
#define SWING "bottleflip run pendulum --set water.model=none --time 0.3 -o in.csv"

enum {
    MOST_FILES = 4,
};

static const struct writer {
    const char *words;             /* $1, $2... are its outputs; --force is added */
    const char *files[MOST_FILES]; /* a name for each of those */
    const char *inputs;            /* the commands that make them */
    bool grows;                    /* its files are row files */
    const char *beside;            /* a scenario that it keeps beside the first */
} WRITERS[] = {
    {"run flip --set water.model=balls --time 0.05 -o $1 --droplets $2",
     {"a.csv", "d.csv"},
     .grows = true,
     .beside = "a.ini"},
    {SWEEP "-o $1 --each $2", {"map.csv", "each.csv"}, .grows = true},
    {"merge in.csv -o $1", {"map.csv"}, .inputs = "bottleflip " SWEEP "-o in.csv"},
    {"show flip -o $1", {"flip.ini"}, .inputs = NULL},
    {"check " ICE "--throws 0 -j 1 -o $1", {"check.txt"}, .inputs = NULL},
    {"track in.avi --bands 4cm,14cm -o $1 --sheet $2",
     {"track.csv", "sheet.png"},
     .inputs = "ffmpeg -v error -f lavfi -i color=gray:160x96:d=0.4,drawbox=60:20:24:8:red:fill,"
               "drawbox=60:60:24:8:red:fill,crop=96:96:4*n:0 in.avi"},
    {"predict " ICE "in.csv --throws 1 -o $1 --save $2 --flight $3",
     {"rows.csv", "throw.ini", "flight.csv"},
     .inputs = "bottleflip run toss --set water.model=ice -o in.csv"},
    {"import in.csv -o $1", {"clean.csv"}, .inputs = SWING},
    {"plot in.csv -o $1", {"figure.svg"}, .inputs = SWING},
    {"plot in.csv -o $1", {"figure.gp"}, .inputs = SWING},
    {"movie " ICE "--to 0.01 --width 160 -o $1", {"flip.mp4"}, .inputs = NULL},
#ifdef HAVE_CMINPACK
    {"fit in.ini in.csv --free throw.angle --offset 0 -o $1 --save $2 --residuals $3",
     {"values.csv", "fitted.ini", "residuals.csv"},
     .inputs = SWING},
#endif
};

static const char OLD[] = "old\n";
static struct error error;

/* Its outputs are in out/, but for number `astray`, whose folder does not exist. */
static const char *command_of(const struct writer *writer, int astray)
{
    static struct buffer line;
    buffer_truncate(&line, 0);
    buffer_add(&line, "set --");
    for (int i = 0; i < MOST_FILES && writer->files[i]; i++) {
        buffer_printf(&line, " %s/%s", i == astray ? "none" : "out", writer->files[i]);
    }
    buffer_printf(&line, "; exec bottleflip %s --force", writer->words);
    return buffer_text(&line);
}

static int file_count(const struct writer *writer)
{
    int count = 0;
    while (count < MOST_FILES && writer->files[count]) {
        count++;
    }
    return count;
}

static void put_old_files_back(void)
{
    assert_shell(0, "rm -rf out; cp -R old out");
}

/* right/ gets what an undisturbed command writes, and old/ and out/ an old file for each. */
static const struct writer *prepare(int row)
{
    const struct writer *writer = &WRITERS[row];
    assert_shell(0, writer->inputs ? writer->inputs : ":");
    assert_shell(0, "mkdir out old");
    assert_shell(0, command_of(writer, -1));
    assert_shell(0, "mv out right; for name in $(ls right); do echo old >old/$name; done");
    put_old_files_back();
    return writer;
}

static struct buffer contents_of(const char *folder, const char *name)
{
    char path[PATH_SIZE];
    struct buffer bytes = {0};
    snprintf(path, sizeof path, "%s/%s", folder, name);
    assert_ok(file_read(path, 64 * MEBIBYTE, "an output", &bytes, &error), error);
    return bytes;
}

static int count_lines(const struct buffer *text)
{
    int count = 0;
    for (size_t i = 0; i < text->length; i++) {
        count += text->bytes[i] == '\n';
    }
    return count;
}

/* It is the old file, or the new one; or, if it grows, the new one's first rows. */
static void assert_whole(const struct writer *writer, const char *name)
{
    struct buffer now = contents_of("out", name), right = contents_of("right", name);
    const char *text = buffer_text(&now);
    bool is_start = now.length <= right.length && memcmp(text, right.bytes, now.length) == 0;
    bool ends_row = now.length == 0 || text[now.length - 1] == '\n';
    bool is_new = name == writer->beside ? count_lines(&now) == count_lines(&right)
                  : writer->grows        ? is_start && ends_row
                                         : is_start && now.length == right.length;
    ck_assert_msg(is_new || strcmp(text, OLD) == 0, "%s: %s is torn", writer->words, name);
    buffer_free(&now);
    buffer_free(&right);
}

static void assert_all_whole(const struct writer *writer)
{
    for (int i = 0; i < file_count(writer); i++) {
        assert_whole(writer, writer->files[i]);
    }
    if (writer->beside) {
        assert_whole(writer, writer->beside);
    }
}

/* Of the files in a folder, hidden ones too. */
struct sizes {
    long total, largest;
};

static struct sizes sizes_in(const char *path)
{
    struct sizes sizes = {0};
    DIR *folder = opendir(path);
    ck_assert_ptr_nonnull(folder);
    struct stat facts;
    for (struct dirent *entry; (entry = readdir(folder));) {
        if (fstatat(dirfd(folder), entry->d_name, &facts, 0) == 0 && S_ISREG(facts.st_mode)) {
            sizes.total += facts.st_size;
            sizes.largest = facts.st_size > sizes.largest ? facts.st_size : sizes.largest;
        }
    }
    closedir(folder);
    return sizes;
}

struct traced {
    pid_t process;
    int status; /* from waitpid */
    int syncs;  /* how often it has waited for the disk */
};

/* Lets it run until it next enters or leaves a system call. False once it has ended. */
static bool step(struct traced *traced)
{
    long signal = WSTOPSIG(traced->status);
    ptrace(PTRACE_SYSCALL, traced->process, NULL, (signal & 0x7f) == SIGTRAP ? 0 : signal);
    waitpid(traced->process, &traced->status, 0);
    struct __ptrace_syscall_info call = {0};
    ptrace(PTRACE_GET_SYSCALL_INFO, traced->process, sizeof call, &call);
    traced->syncs += call.op == PTRACE_SYSCALL_INFO_ENTRY && call.entry.nr == SYS_fsync;
    return WIFSTOPPED(traced->status);
}

/* Starts the command, and holds it just after it has first written something. */
static struct traced catch_writing(const struct writer *writer)
{
    struct traced traced = {.process = fork()};
    if (traced.process == 0) {
        setenv("ASAN_OPTIONS", "detect_leaks=0", 1); /* that check needs ptrace for itself */
        if (freopen("log", "w", stdout) && freopen("log", "a", stderr) &&
            ptrace(PTRACE_TRACEME, 0, NULL, NULL) == 0) {
            execlp("sh", "sh", "-c", command_of(writer, -1), NULL);
        }
        _exit(127);
    }
    waitpid(traced.process, &traced.status, 0);
    ck_assert_msg(WIFSTOPPED(traced.status), "this system does not allow ptrace");
    ptrace(PTRACE_SETOPTIONS, traced.process, NULL, PTRACE_O_TRACESYSGOOD | PTRACE_O_EXITKILL);
    for (long old = sizes_in("old").total; sizes_in("out").total == old;) {
        ck_assert_msg(step(&traced), "%s: ended without writing", writer->words);
    }
    return traced;
}

START_TEST(a_bad_path_is_found_before_anything_is_done)
{
    const struct writer *writer = prepare(_i);
    for (int astray = 0; astray < file_count(writer); astray++) {
        const char *said = assert_says(1, "cannot write none/", command_of(writer, astray));
        ck_assert_ptr_eq(strchr(said, '\n'), said + strlen(said) - 1);
        assert_shell(0, "diff -r old out; rm out/*");
        assert_says(1, "cannot write none/", command_of(writer, astray));
        assert_shell(0, "rmdir out");
        put_old_files_back();
    }
}
END_TEST

/* The disk has no room at all, and then room for all but the end of the largest file. */
START_TEST(a_full_disk_keeps_the_old_files_or_whole_rows)
{
    const struct writer *writer = prepare(_i);
    const long ROOM[] = {0, sizes_in("right").largest - 16};
    for (int i = 0; i < COUNT_OF(ROOM); i++) {
        struct buffer command = {0};
        /* The limit would stop its message too, but for the pipe. */
        buffer_printf(&command, "{ prlimit --fsize=%ld sh -c '%s' || echo exit $?; } 2>&1 | cat",
                      ROOM[i], command_of(writer, -1));
        assert_says(0, "\nexit 1\n", buffer_text(&command));
        buffer_free(&command);
        assert_all_whole(writer);
        assert_shell(0,
                     writer->grows ? "test \"$(ls -A out)\" = \"$(ls old)\"" : "diff -r old out");
        put_old_files_back();
    }
}
END_TEST

START_TEST(a_second_writer_is_refused_and_the_first_is_whole_at_every_instant)
{
    const struct writer *writer = prepare(_i);
    struct traced first = catch_writing(writer);
    assert_says(1, "another command is writing out/", command_of(writer, -1));
    do {
        assert_all_whole(writer);
    } while (step(&first));
    ck_assert_int_eq(first.status, 0);
    ck_assert_int_ge(first.syncs, file_count(writer) + (writer->beside != NULL));
    assert_shell(0, "diff -r right out");
}
END_TEST

START_TEST(kill_9_tears_nothing_and_the_next_command_tidies_up)
{
    const struct writer *writer = prepare(_i);
    struct traced first = catch_writing(writer);
    kill(first.process, SIGKILL);
    waitpid(first.process, NULL, 0);
    assert_all_whole(writer);
    assert_shell(0, "test \"$(ls out)\" = \"$(ls old)\"");
    assert_shell(0, command_of(writer, -1));
    assert_shell(0, "diff -r right out");
}
END_TEST

/* `play` needs a terminal, so tests/pty has its part. */
START_TEST(every_command_that_writes_has_a_row)
{
    for (const struct command *const *command = COMMANDS; *command; command++) {
        /* A study writes through the others, and study/test_report.c stops and resumes one. */
        bool writes = false, has_row = *command == &PLAY_COMMAND || *command == &STUDY_COMMAND;
        for (const struct command_option *option = (*command)->options; option && option->name;
             option++) {
            writes |= strcmp(option->name, "force") == 0;
        }
        for (int i = 0; i < COUNT_OF(WRITERS); i++) {
            has_row |= text_starts_with(WRITERS[i].words, (*command)->name);
        }
#ifndef HAVE_CMINPACK
        has_row |= *command == &FIT_COMMAND;
#endif
        ck_assert_msg(has_row || !writes, "add '%s' to WRITERS", (*command)->name);
    }
}
END_TEST

START_TEST(links_and_permissions_are_kept)
{
    assert_shell(0, "mkdir far; echo old >far/real; chmod 640 far/real; ln -s far/real link.ini\n"
                    "ln -s far/new dangling.csv; ln -s far/figure link.svg\n"
                    "bottleflip show flip -o link.ini --force\n"
                    "bottleflip run " ICE "--time 0.1 -o dangling.csv\n"
                    "bottleflip plot dangling.csv -o link.svg\n"
                    "test -L link.ini; test -L dangling.csv; test -L link.svg\n"
                    "bottleflip show flip | cmp - far/real; test $(stat -c %a far/real) = 640");
    ck_assert_str_eq(assert_shell(0, "ls -A far"), "figure\nnew\nreal\n");
    assert_shell(0, "name=$(printf '水%.0s' $(seq 83)).ini; bottleflip show flip -o $name\n"
                    "cmp $name far/real");
}
END_TEST

START_TEST(pipes_and_the_shells_own_files_are_written_straight)
{
    assert_shell(0, "bottleflip show flip >right; bottleflip " SWEEP ">>right 2>log\n"
                    "bottleflip show flip -o /dev/stdout >got\n"
                    "bottleflip " SWEEP "-o /dev/fd/3 3>>got 2>log; cmp right got\n"
                    "mkfifo pipe; cat pipe >got & bottleflip show flip -o pipe; wait\n"
                    "cat pipe >>got & bottleflip " SWEEP "-o pipe 2>log; wait; cmp right got\n"
                    "bottleflip show flip -o /dev/null; test -p pipe; test -c /dev/null");
    ck_assert_str_eq(assert_shell(0, "ls -A"), "got\nlog\npipe\nright\n");
}
END_TEST

START_TEST(a_draft_and_a_growing_file_keep_each_other_out)
{
    struct row_file rows;
    struct output output;
    assert_ok(row_file_open(&rows, "a.csv", false, &error), error);
    ck_assert_int_eq(output_open(&output, "./a.csv", true, &error), STATUS_FAILED);
    assert_ok(row_file_close(&rows, STATUS_OK, &error), error);

    assert_ok(output_open(&output, "a.csv", false, &error), error);
    ck_assert_int_eq(row_file_open(&rows, "./a.csv", true, &error), STATUS_FAILED);
    assert_shell(0, "echo theirs >a.csv");
    ck_assert_int_eq(output_close(&output, STATUS_OK, &error), STATUS_BAD_INPUT);
    ck_assert_str_eq(assert_shell(0, "ls -A; cat a.csv"), "a.csv\ntheirs\n");
}
END_TEST

START_TEST(an_interrupt_leaves_no_draft)
{
    int status = 0;
    pid_t child = fork();
    if (child == 0) {
        struct output output;
        signal(SIGINT, SIG_DFL);
        _exit(output_open(&output, "a.csv", false, &error) == STATUS_OK ? raise(SIGINT) : 1);
    }
    ck_assert(waitpid(child, &status, 0) == child && WTERMSIG(status) == SIGINT);
    ck_assert_str_eq(assert_shell(0, "ls -A"), "");
}
END_TEST

START_TEST(force_does_not_replace_a_read_only_file)
{
    enum {
        NOBODY = 65534
    };
    assert_shell(0, "chmod 777 .; echo old >kept; chmod 444 kept");
    uid_t user = geteuid();
    ck_assert(user != 0 || seteuid(NOBODY) == 0); /* root may write to anything */
    enum status beside = output_check("other", true, &error);
    enum status status = output_check("kept", true, &error);
    ck_assert(seteuid(user) == 0 && beside == STATUS_OK && status == STATUS_FAILED);
    ck_assert_str_eq(error.message, "cannot write kept: Permission denied");
}
END_TEST

/* The zeros start in the heading, inside a row, and between two rows. */
START_TEST(a_sweep_goes_on_after_a_power_cut)
{
    assert_shell(0, "bottleflip " SWEEP "-o map.csv --each each.csv\n"
                    "rows=$(head -n 3 map.csv | wc -c)\n"
                    "for size in 0 9 $((rows - 3)) $rows; do\n"
                    "  for name in map each; do\n"
                    "    head -c $size $name.csv >$name.cut; truncate -s 4096 $name.cut\n"
                    "  done\n"
                    "  bottleflip " SWEEP "-o map.cut --each each.cut --resume 2>log\n"
                    "  cmp map.csv map.cut; cmp each.csv each.cut\n"
                    "done; grep -q resuming log");
}
END_TEST

const char *add_tests(TCase *tests)
{
    const int rows = COUNT_OF(WRITERS);
    tcase_add_checked_fixture(tests, shell_enter, shell_leave);
    tcase_add_loop_test(tests, a_bad_path_is_found_before_anything_is_done, 0, rows);
    tcase_add_loop_test(tests, a_full_disk_keeps_the_old_files_or_whole_rows, 0, rows);
    tcase_add_loop_test(tests, a_second_writer_is_refused_and_the_first_is_whole_at_every_instant,
                        0, rows);
    tcase_add_loop_test(tests, kill_9_tears_nothing_and_the_next_command_tidies_up, 0, rows);
    tcase_add_test(tests, every_command_that_writes_has_a_row);
    tcase_add_test(tests, links_and_permissions_are_kept);
    tcase_add_test(tests, pipes_and_the_shells_own_files_are_written_straight);
    tcase_add_test(tests, a_draft_and_a_growing_file_keep_each_other_out);
    tcase_add_test(tests, an_interrupt_leaves_no_draft);
    tcase_add_test(tests, force_does_not_replace_a_read_only_file);
    tcase_add_test(tests, a_sweep_goes_on_after_a_power_cut);
    return "outputs";
}
