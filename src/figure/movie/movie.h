/* A scene as a movie, or as one still. docs/movies.md says what the picture shows. */
#ifndef FIGURE_MOVIE_MOVIE_H
#define FIGURE_MOVIE_MOVIE_H

#include "figure/movie/storyboard.h"

/* Writes to an output that is open, and leaves it open. */
enum status movie_write(struct storyboard *board, struct output *output, struct error *error);

#endif
