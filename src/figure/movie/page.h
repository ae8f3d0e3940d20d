/* One frame of a movie, or a still, as gnuplot's commands: the scene, its captions and its plots.
 */
#ifndef FIGURE_MOVIE_PAGE_H
#define FIGURE_MOVIE_PAGE_H

#include "figure/movie/storyboard.h"

/* What every page needs, once. */
void page_add_preamble(struct buffer *script, const struct storyboard *board);

/* The page for the moment at which the storyboard's session stands. */
void page_add(struct buffer *script, const struct storyboard *board);

#endif
