#include "figure/movie/movie.h"

#include "figure/gnuplot.h"
#include "figure/movie/encoder.h"
#include "figure/movie/page.h"

static enum status send_page(struct encoder *encoder, struct storyboard *board, int row,
                             struct buffer *script, struct error *error)
{
    TRY(storyboard_seek(board, table_at(&board->shots, (size_t)row, SHOT_TIME), error));
    page_add(script, board);
    return encoder_send(encoder, script, error);
}

static enum status send_pages(struct encoder *encoder, struct storyboard *board,
                              struct buffer *script, struct error *error)
{
    int count = (int)board->shots.row_count;
    page_add_preamble(script, board);
    for (int i = 0; i < PALETTE_FRAMES && path_is_gif(encoder->path); i++) {
        TRY(send_page(encoder, board, (count - 1) * i / (PALETTE_FRAMES - 1), script, error));
    }
    for (int row = 0; row < count; row++) {
        TRY(send_page(encoder, board, row, script, error));
        board->request->drawn(board->request->context, row + 1, count);
    }
    return STATUS_OK;
}

enum status movie_write(struct storyboard *board, struct output *output, struct error *error)
{
    int width = board->request->width / 2 * 2; /* an MP4's sides are even */
    struct encoding encoding = {width, 2 * (int)lround(width * PAGE_HEIGHT / PAGE_WIDTH / 2),
                                board->rate};
    struct encoder encoder;
    struct buffer script = {0};
    enum status status = encoder_start(&encoder, encoding, output, error);
    if (status == STATUS_OK) {
        status = send_pages(&encoder, board, &script, error);
    }
    buffer_free(&script);
    return encoder_finish(&encoder, status, error);
}

enum status movie_write_still(struct storyboard *board, struct output *output, struct error *error)
{
    TRY(storyboard_seek(board, board->request->at, error));
    struct buffer script = {0};
    page_add_preamble(&script, board);
    page_add(&script, board);
    enum status status = gnuplot_write(&script, output, error);
    buffer_free(&script);
    return status;
}
