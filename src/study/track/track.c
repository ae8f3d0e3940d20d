#include "study/track/track.h"

#include <stdlib.h>

#include "study/track/stages.h"

enum {
    LONGEST_SIDE = 960, /* pixels. A 1080p video stores its colour no finer than this */
};

/* What one pass through the video needs, and leaves. */
struct scan {
    struct video video;
    struct blob_finder finder;
    struct band_pairs pairs;
    struct following following;
    struct sheet sheet;
};

static bool has_one_colour(const struct track_options *options)
{
    return options->hues[0] == options->hues[1];
}

/* Gives the table a row for each frame, with its time of playing. */
static enum status scan_frames(struct scan *scan, const struct track_options *options,
                               struct table *table, struct error *error)
{
    for (int i = 0; i < TRACK_COLUMNS; i++) {
        if (!table_add(table, TRACK_COLUMN_NAMES[i])) {
            return FAIL_MEMORY(error);
        }
    }
    struct blobs blobs[2];
    int colours = has_one_colour(options) ? 1 : 2;
    for (;;) {
        struct video_frame *frame;
        TRY(video_next(&scan->video, &frame, error));
        if (!frame) {
            return STATUS_OK;
        }
        for (int i = 0; i < colours; i++) {
            TRY(blobs_find(&scan->finder, frame, options->hues[i], &blobs[i], error));
        }
        int first = scan->pairs.count, expected = video_expected_frames(&scan->video);
        TRY(band_pairs_add_frame(&scan->pairs, frame, &blobs[0], &blobs[colours - 1], error));
        /* The sheet's frames follow the turning most, and time a little. */
        scan->sheet.interest += follow_link(&scan->pairs, first) + PI / 2 / fmax(expected, 100);
        TRY(options->sheet ? sheet_offer(&scan->sheet, frame, error) : STATUS_OK);
        TRY(table_add_row(table, (double[]){frame->index, frame->time, NAN, NAN, NAN}, error));
        if (options->progress) {
            options->progress(options->context, frame->index + 1, expected);
        }
    }
}

static void find_angles(struct table *table, const struct following *following,
                        const struct track_options *options, struct buffer *notes)
{
    double *angles = table->columns[TRACK_THETA].values;
    struct turning turning = {angles, table->columns[TRACK_TIME].values, following->frame_count,
                              has_one_colour(options) ? PI : 2 * PI};
    struct edge_weighing weighing = edges_weigh(following->chosen, following->frame_count);
    for (int i = 0; i < turning.count; i++) {
        if (following->chosen[i]) {
            vec2 span = edges_correct(weighing, following->chosen[i]);
            angles[i] = portable_atan2(-span.x, -span.y);
        }
    }
    int upright = turning_unwrap(&turning, following->surest_frame, notes);

    bool reverse = options->swap;
    bool inverted = portable_cos(angles[upright]) < 0;
    if (has_one_colour(options)) {
        reverse = inverted != options->swap;
        buffer_printf(notes, "the low band is taken to be the one that is %s in frame %d%s\n",
                      options->swap ? "above" : "below", upright,
                      options->swap ? "" : "; if that is wrong, add --swap");
    } else if (inverted != reverse) {
        buffer_printf(notes, "the bottle is cap down in frame %d; if not, add --swap\n", upright);
    }
    double shift = NAN; /* puts the first angle within half a turn of upright */
    for (int i = 0; i < turning.count; i++) {
        shift = isnan(shift) ? wrap_angle(angles[i] + (reverse ? PI : 0)) - angles[i] : shift;
        angles[i] = (angles[i] + shift) * (options->mirror ? -1 : 1);
    }
}

static void find_bases(struct track *track, const struct following *following,
                       const struct track_options *options, int picture_height)
{
    const double *angles = track->table.columns[TRACK_THETA].values;
    double *x = track->table.columns[TRACK_BASE_X].values;
    double *y = track->table.columns[TRACK_BASE_Y].values;
    double scale = following->spacing / (options->heights[1] - options->heights[0]); /* pixels/m */
    double middle = (options->heights[0] + options->heights[1]) / 2;
    double right = options->mirror ? -1 : 1;
    vec2 origin = {NAN, NAN};
    for (int i = 0; i < following->frame_count; i++) {
        if (following->chosen[i] && !isnan(angles[i])) {
            struct rotation lean = rotation_of(angles[i]);
            x[i] = right * following->chosen[i]->middle.x / scale + middle * lean.sin;
            y[i] = -following->chosen[i]->middle.y / scale - middle * lean.cos;
            origin = (vec2){isnan(origin.x) ? x[i] : origin.x, y[i]};
        }
    }
    for (int i = 0; i < following->frame_count; i++) {
        x[i] -= origin.x;
        y[i] -= origin.y;
    }
    scale /= picture_height;
    track->view = (struct track_view){scale, vec2_scale((vec2){right * origin.x, -origin.y}, scale),
                                      options->mirror};
}

/* Digits finer than a microsecond, microradian or micrometre would be noise. */
static void round_off(struct table *table)
{
    for (int column = TRACK_TIME; column < table->column_count; column++) {
        double *values = table->columns[column].values;
        for (size_t row = 0; row < table->row_count; row++) {
            values[row] = round(values[row] * 1e6) / 1e6;
        }
    }
}

static void note_gaps(const struct table *table, struct buffer *notes)
{
    size_t found = 0, gap = 0, longest = 0, longest_end = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        gap = isnan(table_at(table, row, TRACK_THETA)) ? gap + 1 : 0;
        found += gap == 0;
        if (gap > longest) {
            longest = gap;
            longest_end = row;
        }
    }
    buffer_printf(notes, "found both bands in %zu of %zu frames", found, table->row_count);
    if (longest > 1) {
        buffer_printf(notes, "; the longest gap is frames %zu to %zu", longest_end + 1 - longest,
                      longest_end);
    }
    buffer_add_char(notes, '\n');
}

static enum status run_stages(struct scan *scan, const char *path,
                              const struct track_options *options, struct track *track,
                              struct buffer *notes, struct error *error)
{
    TRY(video_open(&scan->video, path, LONGEST_SIDE, error));
    TRY(scan_frames(scan, options, &track->table, error));
    TRY(follow_bottle(&scan->pairs, scan->video.count, &scan->following, error));
    if (!scan->following.chosen) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s: found no two bands of that colour that move together; check --colour, and "
                    "that both bands go right round the bottle and are well lit",
                    path);
    }
    clock_set(track->table.columns[TRACK_TIME].values, &scan->following, &scan->video, options,
              notes);
    find_angles(&track->table, &scan->following, options, notes);
    find_bases(track, &scan->following, options, scan->video.frame.height);
    track->aspect = (double)scan->video.frame.width / scan->video.frame.height;
    track->transfer = scan->video.facts.transfer;
    round_off(&track->table);
    note_gaps(&track->table, notes);
    buffer_printf(notes, "by the distance between the bands, the picture is %.2f m high\n",
                  1 / track->view.scale);
    return options->sheet ? sheet_write(&scan->sheet, &scan->video.frame, options, track, error)
                          : STATUS_OK;
}

enum status track_video(const char *path, const struct track_options *options, struct track *track,
                        struct buffer *notes, struct error *error)
{
    *track = (struct track){0};
    struct scan scan = {0};
    enum status status = run_stages(&scan, path, options, track, notes, error);
    video_close(&scan.video);
    if (scan.sheet.store) {
        fclose(scan.sheet.store);
    }
    free(scan.finder.pixels);
    free(scan.pairs.items);
    free((void *)scan.following.chosen);
    free(scan.following.scratch);
    if (status != STATUS_OK) {
        table_free(&track->table);
    }
    return status;
}

void track_drop_repeats(struct table *table)
{
    size_t kept = 1;
    for (size_t row = 1; row < table->row_count; row++) {
        bool is_new = table_at(table, row, TRACK_TIME) > table_at(table, kept - 1, TRACK_TIME);
        for (int i = 0; is_new && i < TRACK_COLUMNS; i++) {
            table->columns[i].values[kept] = table_at(table, row, i);
        }
        kept += is_new;
    }
    table->row_count = kept;
}
