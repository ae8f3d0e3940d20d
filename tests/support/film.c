#include "support/film.h"

#include <stdlib.h>
#include <string.h>

#include "video/video.h"

enum {
    SAMPLES = 6,     /* of each pixel, spread over its area and over the exposure */
    SKIN = 0xc06858, /* over half as red as the tape */
    PAPER = 0xe4e2e0,
    CLEAR = -1,
};

/* Where the bottle is at one instant of the exposure. */
struct instant {
    vec2 base;
    struct rotation lean;
};

struct film film_default(void)
{
    return (struct film){.width = 480,
                         .height = 360,
                         .rate = 120,
                         .centre = {-0.2, 0.38},
                         .view = 0.9,
                         .bottle_height = 0.21,
                         .radius = 0.032,
                         .bands = {0.04, 0.14},
                         .tape_width = 0.019,
                         .colours = {0xd0302a, 0xd0302a},
                         .exposure = 0.5,
                         .noise = 6,
                         .quality = 6,
                         .crf = 26,
                         .seed = 1};
}

struct film_pose film_flip(double time)
{
    double swing = clamp(time, 0, 0.3) / 0.3, flight = clamp(time - 0.3, 0, 0.55);
    double slowing = 2 * (2 * PI - 2.4 - 16 * 0.55) / square(0.55);
    double theta = 2.4 * square(swing) + 16 * flight + slowing * square(flight) / 2;
    double rise = (4.905 * square(0.55) - 0.25) / 0.55;
    vec2 centre = {-0.45 + 0.12 * square(swing) + 0.6 * flight,
                   0.2 + 0.13 * square(square(swing)) + rise * flight - 4.905 * square(flight)};
    return (struct film_pose){vec2_sub(centre, vec2_rotate((vec2){0, 0.08}, rotation_of(theta))),
                              theta};
}

static bool in_box(vec2 point, vec2 centre, double half_width, double half_height)
{
    return fabs(point.x - centre.x) < half_width && fabs(point.y - centre.y) < half_height;
}

static int room_colour(const struct film *film, vec2 point)
{
    vec2 seen = vec2_scale(vec2_sub(point, film->centre), 1 / film->view);
    vec2 shelf = vec2_add_scaled(film->centre, (vec2){0.4, 0.15}, film->view);
    for (int i = 0; film->clutter && i < 2; i++) {
        if (in_box(point, (vec2){shelf.x, shelf.y + film->bands[i]}, film->radius,
                   film->tape_width / 2)) {
            return (int)film->colours[i];
        }
    }
    if (film->clutter && (in_box(seen, (vec2){-0.45, 0.35}, 0.08, 0.1) ||
                          in_box(seen, (vec2){0.1, 0.42}, 0.04, 0.01))) {
        return 0xc82828;
    }
    return point.y < 0 ? 0x8a7458 : ((int)floor(point.x * 8) % 2 ? 0x8c9088 : 0x70787c);
}

/* `point` is in the bottle's own axes. Sets how brightly it is lit. */
static int bottle_colour(const struct film *film, int frame, vec2 point, double *light)
{
    *light = 1;
    double reach = INFINITY; /* the height down to which the hand comes */
    if (frame < film->held_until) {
        reach = film->bands[1] + film->tape_width / 2;
    }
    if (in_box(point, (vec2){0.015, reach + 0.05}, 0.035, 0.05)) {
        return SKIN;
    }
    if (frame >= film->hidden[0] && frame < film->hidden[1]) {
        double edge = film->radius * (1 - 0.5 * (frame - film->hidden[0] + 0.5));
        if (point.x > edge - 0.005 && in_box(point, (vec2){0, film->bands[1]}, 0.05, 0.025)) {
            return SKIN;
        }
    }
    double shoulder = (film->bottle_height - point.y) / (0.2 * film->bottle_height);
    double across = point.x / (film->radius * clamp(shoulder, 0.4, 1));
    if (point.y < 0 || shoulder < 0 || fabs(across) > 1) {
        return CLEAR;
    }
    *light = 0.9 + 0.08 * across - 0.15 * square(across);
    if (film->glint && fabs(across - 0.1) < 0.17) {
        return PAPER;
    }
    for (int i = 0; i < 2; i++) {
        if (fabs(point.y - film->bands[i]) < film->tape_width / 2) {
            return (int)film->colours[i];
        }
    }
    return PAPER;
}

static vec2 world_at(const struct film *film, double column, double row)
{
    vec2 from_centre = {column - film->width / 2.0, film->height / 2.0 - row};
    return vec2_add_scaled(film->centre, from_centre, film->view / film->height);
}

static int channel_of(int colour, int channel)
{
    return colour >> (16 - 8 * channel) & 255;
}

/* `pixel` holds the room already. */
static void expose(const struct film *film, const struct instant *instants, int frame, int column,
                   int row, unsigned char *pixel)
{
    double sums[3] = {0};
    for (int k = 0; k < SAMPLES; k++) {
        vec2 point = world_at(film, column + (k * 5 % SAMPLES + 0.5) / SAMPLES,
                              row + ((k * 2 + k / 3) % SAMPLES + 0.5) / SAMPLES);
        double light;
        int colour = bottle_colour(
            film, frame, vec2_unrotate(vec2_sub(point, instants[k].base), instants[k].lean),
            &light);
        for (int i = 0; i < 3; i++) {
            sums[i] += colour == CLEAR ? pixel[i] : light * channel_of(colour, i);
        }
    }
    for (int i = 0; i < 3; i++) {
        pixel[i] = (unsigned char)(sums[i] / SAMPLES + 0.5);
    }
}

static void draw_bottle(const struct film *film, const struct film_pose *poses, int count,
                        int frame, unsigned char *rgb)
{
    struct film_pose now = poses[frame];
    struct instant instants[SAMPLES];
    for (int k = 0; k < SAMPLES; k++) {
        double when = film->exposure * ((k + 0.5) / SAMPLES - 0.5);
        struct film_pose other = poses[(int)clamp(frame + (when < 0 ? -1 : 1), 0, count - 1)];
        instants[k] =
            (struct instant){vec2_between(now.base, other.base, fabs(when)),
                             rotation_of(now.theta + (other.theta - now.theta) * fabs(when))};
    }
    double half = film->bottle_height / 2, pixels = film->height / film->view;
    struct rotation lean = rotation_of(now.theta);
    vec2 middle = vec2_add(now.base, vec2_rotate((vec2){0, half}, lean));
    vec2 at = vec2_scale(vec2_sub(middle, world_at(film, 0, 0)), pixels);
    double blur = vec2_length(vec2_sub(instants[0].base, instants[SAMPLES - 1].base));
    double across = ((half + 0.05) * fabs(lean.sin) + 0.055 * fabs(lean.cos) + blur) * pixels;
    double up = ((half + 0.05) * fabs(lean.cos) + 0.055 * fabs(lean.sin) + blur) * pixels;
    for (int row = (int)fmax(-at.y - up, 0); row < film->height && row < -at.y + up; row++) {
        for (int column = (int)fmax(at.x - across, 0);
             column < film->width && column < at.x + across; column++) {
            expose(film, instants, frame, column, row, rgb + 3L * (row * film->width + column));
        }
    }
}

/* `room` and `rgb` each hold a frame. */
static void send_frames(const struct film *film, const struct film_pose *poses, int count,
                        unsigned char *room, unsigned char *rgb, FILE *pipe)
{
    size_t size = 3 * (size_t)film->width * (size_t)film->height;
    for (int i = 0; i < film->width * film->height; i++) {
        int row = i / film->width;
        int colour = room_colour(film, world_at(film, i % film->width + 0.5, row + 0.5));
        for (int channel = 0; channel < 3; channel++) {
            room[3 * i + channel] = (unsigned char)channel_of(colour, channel);
        }
    }
    for (int frame = 0; frame < count && !ferror(pipe); frame++) {
        memcpy(rgb, room, size);
        draw_bottle(film, poses, count, frame, rgb);
        fwrite(rgb, 1, size, pipe);
    }
}

enum status film_write(const struct film *film, const struct film_pose *poses, int count,
                       const char *path, struct error *error)
{
    char size[32], rate[32], filters[96], quality[16], output[4200];
    snprintf(size, sizeof size, "%dx%d", film->width, film->height);
    snprintf(rate, sizeof rate, "%g", film->rate);
    /* The filter's Gaussian noise has an rms of its strength over root 3. */
    snprintf(filters, sizeof filters, "format=yuv420p,noise=alls=%.0f:allf=t:all_seed=%d",
             film->noise * sqrt(3), film->seed);
    snprintf(quality, sizeof quality, "%d", film->quality ? film->quality : film->crf);
    snprintf(output, sizeof output, "file:%s", path);
    /* clang-format off */
    const char *const arguments[] = {
        "ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgb24", "-s", size, "-r", rate,
        "-i", "-", "-vf", filters, "-c:v", film->quality ? "mpeg4" : "libx264",
        film->quality ? "-q:v" : "-crf", quality, "-preset", "superfast", "-y", output, NULL};
    /* clang-format on */
    size_t bytes = 3 * (size_t)film->width * (size_t)film->height;
    unsigned char *frames = malloc(2 * bytes);
    struct process ffmpeg;
    enum status status =
        frames ? ffmpeg_start(arguments, PIPE_TO_STDIN, &ffmpeg, error) : FAIL_MEMORY(error);
    if (status == STATUS_OK) {
        send_frames(film, poses, count, frames, frames + bytes, ffmpeg.pipe);
        struct process_result result;
        if (process_finish(&ffmpeg, false, &result) != 0) {
            status = FAIL(error, STATUS_FAILED, "ffmpeg failed: %s", result.output);
        }
    }
    free(frames);
    return status;
}
