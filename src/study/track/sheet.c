#include "study/track/stages.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    TILE = 240, /* pixels a side */
    COLUMNS = 6,
    ROWS = SHEET_TILES / COLUMNS,
    SHEET_BYTES = 3 * SHEET_TILES * TILE * TILE,
};

enum {
    BLACK = 0,
    WHITE = 0xffffff,
    YELLOW = 0xffe000,
    CYAN = 0x00e8ff,
    RED = 0xff3030
};

/* Three dots wide and five high: each octal digit is a row. */
static const unsigned DIGITS[] = {075557, 026227, 071747, 071717, 055711,
                                  074717, 074757, 071111, 075757, 075717};

static unsigned char *tile_pixel(unsigned char *tile, int x, int y)
{
    return tile + 3L * (y * COLUMNS * TILE + x);
}

static void fill_box(unsigned char *tile, int left, int top, int width, int height, int colour)
{
    for (int y = top < 0 ? 0 : top; y < top + height && y < TILE; y++) {
        for (int x = left < 0 ? 0 : left; x < left + width && x < TILE; x++) {
            for (int i = 0; i < 3; i++) {
                tile_pixel(tile, x, y)[i] = (unsigned char)(colour >> (16 - 8 * i));
            }
        }
    }
}

static void draw_dot(unsigned char *tile, vec2 at, int size, int colour)
{
    fill_box(tile, (int)round(at.x - size / 2.0), (int)round(at.y - size / 2.0), size, size,
             colour);
}

static void draw_number(unsigned char *tile, int number, int colour)
{
    char text[16];
    int length = snprintf(text, sizeof text, "%d", number);
    fill_box(tile, 0, 0, 12 * length + 5, 23, BLACK);
    for (int i = 0; i < length; i++) {
        for (int dot = 0; dot < 15; dot++) {
            if (DIGITS[text[i] - '0'] >> (14 - dot) & 1) {
                fill_box(tile, 4 + 12 * i + 3 * (dot % 3), 4 + 3 * (dot / 3), 3, 3, colour);
            }
        }
    }
}

static bool is_found(const struct track *track, int frame)
{
    return !isnan(table_at(&track->table, (size_t)frame, TRACK_THETA));
}

/* Of the point of the bottle's axis that lies `along` m from its base. */
static vec2 pixel_of(const struct track *track, int frame, double along, int height)
{
    size_t row = (size_t)frame;
    vec2 base = {table_at(&track->table, row, TRACK_BASE_X),
                 table_at(&track->table, row, TRACK_BASE_Y)};
    struct rotation lean = rotation_of(table_at(&track->table, row, TRACK_THETA));
    return track_to_pixels(&track->view, vec2_add(base, vec2_rotate((vec2){0, along}, lean)),
                           height);
}

static int nearest_found(const struct track *track, int frame)
{
    for (int away = 0;; away++) {
        if (frame - away >= 0 && is_found(track, frame - away)) {
            return frame - away;
        }
        if (frame + away < (int)track->table.row_count && is_found(track, frame + away)) {
            return frame + away;
        }
    }
}

/* A close-up of the bottle. In a gap it shows where the bottle was last or next seen. */
static void draw_tile(unsigned char *tile, const struct video_frame *frame,
                      const struct track *track, const double heights[2])
{
    double zoom = TILE / (2.4 * heights[1] * track->view.scale * frame->height);
    vec2 centre = pixel_of(track, nearest_found(track, frame->index), (heights[0] + heights[1]) / 2,
                           frame->height);
    vec2 corner = vec2_add_scaled(centre, (vec2){TILE, TILE}, -0.5 / zoom);
    for (int y = 1; y < TILE - 1; y++) {
        for (int x = 1; x < TILE - 1; x++) {
            vec2 from = vec2_add_scaled(corner, (vec2){x + 0.5, y + 0.5}, 1 / zoom);
            bool inside =
                from.x >= 0 && from.x < frame->width && from.y >= 0 && from.y < frame->height;
            for (int i = 0; inside && i < 3; i++) {
                tile_pixel(tile, x, y)[i] =
                    frame->rgb[3 * ((int)from.y * frame->width + (int)from.x) + i];
            }
        }
    }
    bool found = is_found(track, frame->index);
    draw_number(tile, frame->index, found ? WHITE : RED);
    const double along[] = {0, heights[0], heights[1]};
    const int colours[] = {WHITE, YELLOW, CYAN};
    for (int i = 0; found && i < COUNT_OF(along); i++) {
        vec2 pixel = pixel_of(track, frame->index, along[i], frame->height);
        vec2 at = vec2_scale(vec2_sub(pixel, corner), zoom);
        draw_dot(tile, at, 10, BLACK);
        draw_dot(tile, at, 6, colours[i]);
    }
}

/* Once it is full, a frame takes the place of the one whose neighbours are closest together. */
enum status sheet_offer(struct sheet *sheet, const struct video_frame *frame, struct error *error)
{
    struct kept_frame *kept = sheet->kept, new = {frame->index, sheet->count, sheet->interest};
    if (sheet->count == SHEET_TILES) {
        double least = 2 * (new.interest - kept[SHEET_TILES - 1].interest);
        int crowded = 0;
        for (int i = 1; i + 1 < SHEET_TILES; i++) {
            crowded = kept[i + 1].interest - kept[i - 1].interest < least ? i : crowded;
            least = fmin(least, kept[i + 1].interest - kept[i - 1].interest);
        }
        if (crowded == 0) {
            return STATUS_OK;
        }
        new.slot = kept[crowded].slot;
        memmove(kept + crowded, kept + crowded + 1,
                (size_t)(--sheet->count - crowded) * sizeof new);
    }
    kept[sheet->count++] = new;
    long size = 3L * frame->width * frame->height;
    sheet->store = sheet->store ? sheet->store : file_temporary();
    if (!sheet->store || fseek(sheet->store, new.slot *size, SEEK_SET) != 0 ||
        fwrite(frame->rgb, (size_t)size, 1, sheet->store) != 1) {
        return FAIL(error, STATUS_FAILED, "cannot write a temporary file: %s", strerror(errno));
    }
    return STATUS_OK;
}

static enum status write_png(const unsigned char *sheet, struct output *output, struct error *error)
{
    char target[PATH_SIZE + 8];
    snprintf(target, sizeof target, "file:%s", output->draft);
    /* clang-format off */
    const char *const arguments[] = {
        "ffmpeg", "-v", "error", "-f", "ppm_pipe", "-i", "-",
        "-c:v", "png", "-compression_level", "1", "-f", "image2pipe", "-y", target, NULL};
    /* clang-format on */
    struct process ffmpeg;
    TRY(ffmpeg_start(arguments, PIPE_TO_STDIN, &ffmpeg, error));
    fprintf(ffmpeg.pipe, "P6\n%d %d\n255\n", COLUMNS * TILE, ROWS * TILE);
    fwrite(sheet, 1, SHEET_BYTES, ffmpeg.pipe);
    struct process_result result;
    /* After a full disk it may complain, and still exit with 0. */
    if (process_finish(&ffmpeg, false, &result) != 0 || result.output[0]) {
        return FAIL(error, STATUS_FAILED, "cannot write %s: ffmpeg failed: %s", output->path,
                    result.output);
    }
    return STATUS_OK;
}

enum status sheet_write(const struct sheet *sheet, struct video_frame *frame,
                        const struct track_options *options, const struct track *track,
                        struct error *error)
{
    unsigned char *picture = calloc(SHEET_BYTES, 1);
    if (!picture) {
        return FAIL_MEMORY(error);
    }
    long size = 3L * frame->width * frame->height;
    bool is_whole = true;
    for (int i = 0; i < sheet->count; i++) {
        is_whole &= fseek(sheet->store, sheet->kept[i].slot * size, SEEK_SET) == 0 &&
                    fread(frame->rgb, (size_t)size, 1, sheet->store) == 1;
        frame->index = sheet->kept[i].index;
        draw_tile(tile_pixel(picture, i % COLUMNS * TILE, i / COLUMNS * TILE), frame, track,
                  options->heights);
    }
    enum status status = is_whole ? write_png(picture, options->sheet, error)
                                  : FAIL(error, STATUS_FAILED, "cannot read a temporary file back");
    free(picture);
    return status;
}
