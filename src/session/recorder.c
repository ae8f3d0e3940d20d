/* Writing a recording. */
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>

#include "platform/clock.h"
#include "platform/files.h"
#include "session/recording.h"
#include "session/session.h"
#include "table/output.h"
#include "text/buffer.h"
#include "text/file.h"
#include "text/number.h"
#include "text/words.h"

/* The clock decides only when rows reach the disk. */
static const double FLUSH_SECONDS = 0.4;

/* Where a frame's rows start in the two files. */
struct mark {
    long long frame, table, droplets;
};

struct recorder {
    struct session *session;
    struct listener listener;
    struct record_spec record; /* of the frames heard so far */
    struct column_list columns;
    double *values; /* of one row */

    struct row_file table, droplets;
    char scenario_path[PATH_SIZE]; /* empty if none is kept */
    struct buffer scenario;        /* as last saved */
    double flushed_at;
    bool is_stopping;

    bool may_branch;
    struct buffer marks;  /* one struct mark for each row */
    char kept[PATH_SIZE]; /* the last take that was set aside, until that is reported */

    enum status status; /* the first failure, after which nothing is written */
    struct error failure;
};

/* Rows first, and then the scenario that describes them; but a disk that has no room for the
 * scenario gets neither. */
static enum status save(struct recorder *recorder, struct buffer *scenario, struct error *error)
{
    struct output output = {0};
    enum status status = STATUS_OK;
    bool changed = strcmp(buffer_text(scenario), buffer_text(&recorder->scenario)) != 0;
    if (recorder->scenario_path[0] && (changed || recorder->is_stopping)) {
        TRY(output_open(&output, recorder->scenario_path, true, error));
        output.is_interim = !recorder->is_stopping;
        output_add(&output, scenario);
        status = output.cause ? output_failure(output.path, output.cause, error) : STATUS_OK;
    }
    if (status == STATUS_OK) {
        status = row_file_send(&recorder->droplets, error);
    }
    if (status == STATUS_OK) {
        status = row_file_send(&recorder->table, error);
    }
    return output_close(&output, status, error);
}

static void describe(const struct recorder *recorder, const struct action_list *timeline,
                     struct buffer *text)
{
    struct scenario scenario = *session_scenario(recorder->session);
    scenario.record = recorder->record;
    scenario.timeline = *timeline;
    scenario_write(&scenario, SCENARIO_COMPLETE, text);
}

enum status recorder_flush(struct recorder *recorder, struct error *error)
{
    if (recorder->status == STATUS_OK) {
        struct buffer text = {0};
        if (recorder->scenario_path[0]) {
            describe(recorder, &session_scenario(recorder->session)->timeline, &text);
        }
        recorder->status = buffer_status(&text, &recorder->failure);
        if (recorder->status == STATUS_OK) {
            recorder->status = save(recorder, &text, &recorder->failure);
        }
        buffer_free(&recorder->scenario);
        recorder->scenario = text;
        recorder->flushed_at = clock_seconds();
    }
    if (recorder->status != STATUS_OK) {
        *error = recorder->failure;
    }
    return recorder->status;
}

static void add_droplets(struct buffer *rows, const struct reading *reading)
{
    const struct world *world = reading->world;
    int id = 0;
    char frame[NUMBER_SIZE], time[NUMBER_SIZE], start[2 * NUMBER_SIZE + 2]; /* of every row */
    snprintf(start, sizeof start, "%s,%s,", number_format(frame, (double)reading->frame),
             number_format(time, world->clock.time));
    for (const struct bottle *bottle = world->bottles;
         bottle < world->bottles + world->bottle_count; bottle++) {
        const struct contents *contents = bottle->contents;
        for (int i = 0; contents && i < contents->count; i++) {
            vec3 at = contents->kind->particle(contents, bottle->body, i).position;
            buffer_add(rows, start);
            csv_add_numbers(rows, (double[]){id++, at.x, at.y, at.z}, 4);
        }
    }
}

static enum status add_row(struct recorder *recorder, struct reading reading, struct error *error)
{
    for (int i = 0; i < recorder->columns.count; i++) {
        recorder->values[i] = column_read(&reading, recorder->columns.at[i]);
        if (!isfinite(recorder->values[i])) {
            char name[COLUMN_NAME_SIZE];
            return FAIL(error, STATUS_UNSTABLE, "%s has no finite value at frame %lld",
                        column_name(reading.world, recorder->columns.at[i], name), reading.frame);
        }
    }
    if (recorder->may_branch) {
        struct mark mark = {reading.frame, row_file_size(&recorder->table),
                            row_file_size(&recorder->droplets)};
        buffer_add_bytes(&recorder->marks, (const char *)&mark, sizeof mark);
    }
    csv_add_numbers(&recorder->table.rows, recorder->values, recorder->columns.count);
    if (recorder->droplets.stream) {
        add_droplets(&recorder->droplets.rows, &reading);
    }
    return buffer_status(&recorder->marks, error);
}

static void hear_frame(void *context, const struct session *session)
{
    struct recorder *recorder = context;
    struct reading reading = session_reading(session);
    struct error error;
    if (recorder_has_stopped(recorder)) {
        return;
    }
    if (reading.frame % frames_between_rows(&recorder->record) == 0) {
        enum status status = add_row(recorder, reading, &error);
        if (status != STATUS_OK) {
            recorder_flush(recorder, &recorder->failure);
            recorder->status = status;
            recorder->failure = error;
            return;
        }
    }
    recorder->record.last = (int)reading.frame;
    size_t waiting = recorder->table.rows.length + recorder->droplets.rows.length;
    if (waiting > ROW_FILE_BATCH + 4 * recorder->scenario.length ||
        clock_seconds() > recorder->flushed_at + FLUSH_SECONDS) {
        recorder_flush(recorder, &error);
    }
}

/* Copies every row so far to NAME-earlier.csv, with the scenario that gives them. */
static enum status keep_take(struct recorder *recorder, const struct action_list *timeline,
                             struct error *error)
{
    char stem[PATH_SIZE + 16], path[PATH_SIZE], scenario_path[PATH_SIZE];
    int length = (int)(strlen(recorder->scenario_path) - strlen(".ini"));
    snprintf(stem, sizeof stem, "%.*s-earlier", length, recorder->scenario_path);
    if (!recorder_scenario_path(output_fresh_name(path, stem, ".csv"), scenario_path)) {
        return output_failure(stem, ENAMETOOLONG, error);
    }
    struct buffer texts[2] = {0};
    struct output outputs[2] = {0};
    TRY(file_read(recorder->table.path, SIZE_MAX / 2, "a recording", &texts[0], error));
    buffer_add(&texts[0], buffer_text(&recorder->table.rows));
    describe(recorder, timeline, &texts[1]);
    enum status status = STATUS_OK;
    for (int i = 0; i < 2; i++) {
        if (status == STATUS_OK) {
            status = output_open(&outputs[i], i ? scenario_path : path, false, error);
        }
        if (status == STATUS_OK) {
            output_add(&outputs[i], &texts[i]);
        }
        buffer_free(&texts[i]);
    }
    TRY(output_close_all(outputs, 2, status, error));
    memcpy(recorder->kept, path, sizeof path);
    return STATUS_OK;
}

static enum status cut_rows(struct recorder *recorder, long long first,
                            const struct action_list *before, struct error *error)
{
    struct mark cut = {.frame = -1};
    while (recorder->marks.length > 0) {
        struct mark last;
        memcpy(&last, recorder->marks.bytes + recorder->marks.length - sizeof last, sizeof last);
        if (last.frame < first) {
            break;
        }
        cut = last;
        buffer_truncate(&recorder->marks, recorder->marks.length - sizeof last);
    }
    if (cut.frame < 0) {
        return STATUS_OK;
    }
    if (recorder->scenario_path[0]) { /* if it cannot be kept, it is not cut */
        TRY(keep_take(recorder, before, error));
    }
    TRY(row_file_cut(&recorder->table, cut.table, error));
    return row_file_cut(&recorder->droplets, cut.droplets, error);
}

static void hear_cut(void *context, long long first, const struct action_list *before)
{
    struct recorder *recorder = context;
    struct record_spec *record = &recorder->record;
    if (recorder->status == STATUS_OK) {
        recorder->status = cut_rows(recorder, first, before, &recorder->failure);
    }
    record->first = first < record->first ? (int)first : record->first;
    record->last = first > record->first ? (int)first - 1 : record->first;
}

bool recorder_kept_a_take(struct recorder *recorder, char path[PATH_SIZE])
{
    memcpy(path, recorder->kept, PATH_SIZE);
    recorder->kept[0] = '\0';
    return path[0];
}

static enum status open_table(struct recorder *recorder, struct recorder_options options,
                              struct error *error)
{
    const char *path = options.path;
    if (!path_is_stream(path)) {
        if (!recorder_scenario_path(path, recorder->scenario_path)) {
            return output_failure(path, ENAMETOOLONG, error);
        }
        if (text_ends_with(path, ".ini")) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "%s: the scenario beside a recording ends in .ini, so name this one .csv",
                        path);
        }
    }
    TRY(row_file_open(&recorder->table, path, options.force, error));
    if (recorder->scenario_path[0]) {
        TRY(output_check(recorder->scenario_path, options.force, error));
    }
    for (int i = 0; i < recorder->columns.count; i++) {
        char name[COLUMN_NAME_SIZE];
        column_name(session_world(recorder->session), recorder->columns.at[i], name);
        buffer_printf(&recorder->table.rows, "%s%c", name,
                      i + 1 < recorder->columns.count ? ',' : '\n');
    }
    return STATUS_OK;
}

static enum status open_droplets(struct recorder *recorder, struct recorder_options options,
                                 struct error *error)
{
    const char *path = options.droplets_path;
    bool is_shared = path_is_stdout(path) ? path_is_stdout(options.path)
                                          : file_is_regular(path) &&
                                                file_stream_is_same(recorder->table.stream, path);
    if (!is_shared) {
        TRY(row_file_open(&recorder->droplets, path, options.force, error));
    }
    if (is_shared || file_is_same(recorder->scenario_path, path)) {
        return FAIL(error, STATUS_BAD_INPUT, "the droplets need a file of their own, not %s", path);
    }
    buffer_add(&recorder->droplets.rows, "frame,t_s,id,x_m,y_m,z_m\n");
    return STATUS_OK;
}

static enum status open_files(struct recorder *recorder, struct recorder_options options,
                              struct error *error)
{
    recorder->record.first = recorder->record.last = (int)recorder->listener.next;
    /* By the scenario as it began, which is all that a rerun knows when it starts. */
    const struct world_spec *world = &session_scenario(recorder->session)->world;
    TRY(column_list_create(&recorder->columns, world, recorder->record.columns, error));
    recorder->values = malloc((size_t)recorder->columns.count * sizeof *recorder->values);
    TRY(recorder->values ? STATUS_OK : FAIL_MEMORY(error));
    TRY(open_table(recorder, options, error));
    if (options.droplets_path) {
        TRY(open_droplets(recorder, options, error));
    }
    return recorder->scenario_path[0] ? recorder_flush(recorder, error) : STATUS_OK;
}

static enum status close_and_free(struct recorder *recorder, enum status status,
                                  struct error *error)
{
    status = row_file_close(&recorder->table, status, error);
    status = row_file_close(&recorder->droplets, status, error);
    column_list_free(&recorder->columns);
    buffer_free(&recorder->scenario);
    buffer_free(&recorder->marks);
    free(recorder->values);
    free(recorder);
    return status;
}

enum status recorder_start(struct session *session, struct recorder_options options,
                           struct recorder **recorder, struct error *error)
{
    struct recorder *made = calloc(1, sizeof *made);
    if (!made) {
        return FAIL_MEMORY(error);
    }
    made->session = session;
    made->may_branch = options.may_branch;
    made->listener = (struct listener){made, hear_frame, hear_cut, options.first, NULL};
    made->record = session_scenario(session)->record;
    session_listen(session, &made->listener);
    enum status status = open_files(made, options, error);
    if (status != STATUS_OK) {
        made->status = status;
        session_unlisten(session, &made->listener);
        return close_and_free(made, status, error);
    }
    *recorder = made;
    return STATUS_OK;
}

enum status recorder_stop(struct recorder *recorder, struct error *error)
{
    if (!recorder) {
        return STATUS_OK;
    }
    session_unlisten(recorder->session, &recorder->listener);
    recorder->is_stopping = true;
    return close_and_free(recorder, recorder_flush(recorder, error), error);
}

bool recorder_has_stopped(const struct recorder *recorder)
{
    return recorder->status != STATUS_OK || recorder->table.reader_left ||
           recorder->droplets.reader_left;
}

const char *recorder_path(const struct recorder *recorder)
{
    return recorder->table.path;
}

char *recorder_default_path(const struct scenario *scenario, char path[PATH_SIZE])
{
    const char *stem = scenario->name[0] ? scenario->name : "recording";
    bool is_classic = scenario->record.columns == COLUMNS_CLASSIC;
    return output_fresh_name(path, is_classic ? "water_trajectory" : stem, ".csv");
}

bool recorder_scenario_path(const char *csv_path, char path[PATH_SIZE])
{
    /* In "fill0.3" the dot starts no extension, and "fill0.4" must not get the same scenario. */
    const char *dot = strrchr(csv_path, '.');
    if (dot && !is_letter(dot[1])) {
        return snprintf(path, PATH_SIZE, "%s.ini", csv_path) < PATH_SIZE;
    }
    return path_with_extension(path, csv_path, ".ini");
}
