#include "video/ffmpeg.h"

enum status ffmpeg_start(const char *const *arguments, enum process_pipe direction,
                         struct process *process, struct error *error)
{
    enum status status = process_start(arguments, direction, process, error);
    if (!process->found) {
        return FAIL(error, STATUS_FAILED,
                    "videos need ffmpeg; install it with 'sudo apt install ffmpeg' (or dnf install "
                    "ffmpeg-free, pacman -S ffmpeg, brew install ffmpeg, winget install "
                    "Gyan.FFmpeg)");
    }
    return status;
}
