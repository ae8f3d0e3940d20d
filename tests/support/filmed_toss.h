/* Stands in for a student's video, so that the tournament guide can run without one. */
#ifndef TESTS_SUPPORT_FILMED_TOSS_H
#define TESTS_SUPPORT_FILMED_TOSS_H

#include "base/status.h"

/* Throws the bottle of the scenario file `scene` with the hand of `toss`, and films it at 120
 * frames a second, with red bands at 3 and 11 cm. `height` is the picture's, in pixels: a multiple
 * of 6. */
enum status film_toss(const char *scene, int height, const char *path, struct error *error);

#endif
