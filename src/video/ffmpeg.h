/* Starting ffmpeg, which reads and writes every video for us. */
#ifndef VIDEO_FFMPEG_H
#define VIDEO_FFMPEG_H

#include "platform/process.h"

/* process_start, with a message on how to install ffmpeg if it is missing. Put "file:" before each
 * path among the arguments, so that ffmpeg cannot take it for an option or a URL. */
enum status ffmpeg_start(const char *const *arguments, enum process_pipe direction,
                         struct process *process, struct error *error);

#endif
