/* One frame of a movie, or a still, as gnuplot's commands: the scene, its captions and its plots.
 */
#ifndef FIGURE_MOVIE_PAGE_H
#define FIGURE_MOVIE_PAGE_H

#include "figure/movie/storyboard.h"

/* What every page needs, once. */
void page_add_preamble(struct buffer *script, const struct storyboard *board);

/* The page for this time. The storyboard's session must stand at the nearest frame. */
void page_add(struct buffer *script, const struct storyboard *board, double time);

/* The part of the page that shows the scene, in pixels from its bottom left corner. */
struct bounds page_scene_part(const struct movie_request *request);

#endif
