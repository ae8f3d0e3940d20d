#include "figure/movie/movie.h"

#include "figure/gnuplot.h"
#include "figure/movie/encoder.h"

/* The times that the movie shows: every `stride`th of a list. */
struct reel {
    const double *times;
    int count, stride;
};

static enum status send_page(struct encoder *encoder, struct storyboard *board, double time,
                             struct buffer *script, struct error *error)
{
    TRY(storyboard_seek(board, time, error));
    page_add(script, board, time);
    return encoder_send(encoder, script, error);
}

static enum status send_pages(struct encoder *encoder, struct storyboard *board, struct reel reel,
                              struct buffer *script, struct error *error)
{
    page_add_preamble(script, board);
    for (int i = 0; i < encoder->palette_frames; i++) {
        int sample = (reel.count - 1) * i / (encoder->palette_frames - 1) * reel.stride;
        TRY(send_page(encoder, board, reel.times[sample], script, error));
    }
    for (int done = 0, at = 0; done < reel.count; done++, at += reel.stride) {
        TRY(send_page(encoder, board, reel.times[at], script, error));
        board->request->drawn(board->request->context, done + 1, reel.count);
    }
    return STATUS_OK;
}

/* Takes the frames of the video that were filmed while the scene ran. */
static enum status choose_footage(const struct storyboard *board, struct encoding *encoding,
                                  struct reel *reel, struct error *error)
{
    const struct movie_request *request = board->request;
    const struct footage *footage = request->footage;
    const double *times = footage->times;
    double interval = (times[footage->frame_count - 1] - times[0]) / (footage->frame_count - 1);
    double from = unless_auto(request->at - interval / 2, reel->times[0]);
    double to = unless_auto(request->at + interval / 2, reel->times[reel->count - 1]);
    int first = 0, end = 0;
    for (int i = 0; i < footage->frame_count; i++) {
        first += times[i] < from;
        end += times[i] <= to;
    }
    if (end <= first) {
        return FAIL(error, STATUS_BAD_INPUT, "%s shows this scene only from %.3g to %.3g s",
                    footage->path, fmax(times[0], 0), times[footage->frame_count - 1]);
    }
    int stride = (int)clamp(round(board->speed / interval / MOVIE_RATE), 1, footage->frame_count);
    int count = is_auto(request->at) ? (end - first - 1) / stride + 1 : 1;
    *reel = (struct reel){times + first, count, stride};

    struct bounds part = page_scene_part(request);
    vec2 scale = {encoding->width / PAGE_WIDTH, encoding->height / PAGE_HEIGHT};
    encoding->rate = board->speed / interval / stride;
    encoding->footage = footage->path;
    encoding->first = first;
    encoding->stride = stride;
    encoding->place =
        (struct bounds){{part.low.x * scale.x, (PAGE_HEIGHT - part.high.y) * scale.y},
                        {part.high.x * scale.x, (PAGE_HEIGHT - part.low.y) * scale.y}};
    return STATUS_OK;
}

static enum status encode(struct storyboard *board, struct output *output, struct error *error)
{
    int width = board->request->width / 2 * 2; /* an MP4's sides are even */
    struct encoding encoding = {.width = width,
                                .height = 2 * (int)lround(width * PAGE_HEIGHT / PAGE_WIDTH / 2),
                                .rate = board->rate};
    struct reel reel = {board->shots.columns[SHOT_TIME].values, (int)board->shots.row_count, 1};
    if (board->request->footage) {
        TRY(choose_footage(board, &encoding, &reel, error));
    }
    struct encoder encoder;
    struct buffer script = {0};
    enum status status = encoder_start(&encoder, encoding, output, error);
    if (status == STATUS_OK) {
        status = send_pages(&encoder, board, reel, &script, error);
    }
    buffer_free(&script);
    return encoder_finish(&encoder, status, error);
}

enum status movie_write(struct storyboard *board, struct output *output, struct error *error)
{
    if (is_auto(board->request->at) || board->request->footage) {
        return encode(board, output, error);
    }
    TRY(storyboard_seek(board, board->request->at, error));
    struct buffer script = {0};
    page_add_preamble(&script, board);
    page_add(&script, board, storyboard_now(board));
    enum status status = gnuplot_write(&script, output, error);
    buffer_free(&script);
    return status;
}
