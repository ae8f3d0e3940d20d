/* A contact sheet: frames of the video with the track's marks on them, to see that it is right. */
#ifndef STUDY_TRACK_SHEET_H
#define STUDY_TRACK_SHEET_H

#include "study/track/track.h"
#include "table/output.h"

/* Reads the video again, and writes a PNG to the open output. */
enum status sheet_write(const char *video_path, const struct track_options *options,
                        const struct track *track, struct output *output, struct error *error);

#endif
