/* Each connected patch is cut out at a share of its own strongest colour, so dim light and blur do
 * not change its size. It is then described by its moments (Horn, Robot Vision, 1986, ch. 3). */
#include "study/track/stages.h"

#include <stdlib.h>
#include <string.h>

enum {
    FAINTEST = 20,  /* a strength below this is grey */
    LEAST_AREA = 8, /* pixels */
    DEPTHS = 3,     /* a pixel is in a patch, in its body, and in its core */
};

/* A pixel's weight rises from 0 to 1 between these shares of the patch's peak. The core parts the
 * tape from a paler thing that touches it, such as a hand. */
static const struct cut {
    double from, to;
} BODY = {0.2, 0.8}, CORE = {0.6, 0.8};

static const double LEAST_SOLIDITY = 0.4; /* of a bent band with a glint in it */

struct patch {
    int *pixels;
    int count;
};

/* A pixel's colour is a point in the plane across the grey axis of the RGB cube. Its strength is
 * how far that lies towards the hue, less how far it lies to either side. Dividing by the
 * brightness keeps shaded tape strong, and makes pale skin weak. */
static int measure_strength(struct blob_finder *finder, int pixel)
{
    const unsigned char *rgb = finder->rgb + 3L * pixel;
    const int *along = finder->along, *across = finder->across;
    int towards = along[0] * rgb[0] + along[1] * rgb[1] + along[2] * rgb[2];
    int aside = across[0] * rgb[0] + across[1] * rgb[1] + across[2] * rgb[2];
    int value = towards - abs(aside);
    if (value < 256 * FAINTEST * 2 / 5) { /* as most are: no gain could make it count */
        return 0;
    }
    int gain = 256 * 500 / (rgb[0] + rgb[1] + rgb[2] + 200); /* never great: the dark is noisy */
    value = value * gain / (256 * 256);
    finder->strength[pixel] = (unsigned char)(value < 255 ? value : 255);
    return finder->strength[pixel];
}

/* Lists at `pixels` all that join `seed`, have its depth and reach `level`; they go one deeper. */
static struct patch flood(struct blob_finder *finder, int seed, int level, int *pixels)
{
    int width = finder->width, size = width * finder->height;
    int depth = finder->depth[seed]++, count = 1;
    pixels[0] = seed;
    for (int i = 0; i < count; i++) {
        int at = pixels[i], x = at % width;
        const int neighbours[] = {x > 0 ? at - 1 : -1, x + 1 < width ? at + 1 : -1, at - width,
                                  at + width};
        for (int k = 0; k < COUNT_OF(neighbours); k++) {
            int next = neighbours[k];
            if (next >= 0 && next < size && finder->depth[next] == depth &&
                (depth == 0 ? measure_strength(finder, next) : finder->strength[next]) >= level) {
                finder->depth[next]++;
                pixels[count++] = next;
            }
        }
    }
    return (struct patch){pixels, count};
}

/* The eigenvalues of the covariance give the sides: a side of length L has variance L^2 / 12. */
static void find_rectangle(struct blob *blob)
{
    double mean = (blob->xx + blob->yy) / 2;
    double spread = vec2_length((vec2){(blob->xx - blob->yy) / 2, blob->xy});
    struct rotation axis = rotation_of(portable_atan2(2 * blob->xy, blob->xx - blob->yy) / 2);
    blob->length = sqrt(12 * (mean + spread) + 1);
    blob->width = sqrt(12 * fmax(mean - spread, 0) + 1);
    blob->along = (vec2){axis.cos, axis.sin};
}

/* Its area is 0 if it is a speck, or if the edge of the frame may have cut it. */
static struct blob describe(const struct blob_finder *finder, struct patch patch, struct cut cut,
                            int peak)
{
    double area = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0, strength = 0;
    for (int i = 0; i < patch.count; i++) {
        int at = patch.pixels[i], column = at % finder->width, row = at / finder->width;
        if (column == 0 || row == 0 || column + 1 == finder->width || row + 1 == finder->height) {
            return (struct blob){0};
        }
        double share = (double)finder->strength[at] / peak;
        double weight = clamp((share - cut.from) / (cut.to - cut.from), 0, 1);
        area += weight;
        x += weight * column;
        y += weight * row;
        xx += weight * column * column;
        xy += weight * column * row;
        yy += weight * row * row;
        strength += weight * finder->strength[at];
    }
    if (area < LEAST_AREA) {
        return (struct blob){0};
    }
    x /= area;
    y /= area;
    struct blob blob = {.area = area,
                        .centre = {x + 0.5, y + 0.5},
                        .xx = xx / area - x * x,
                        .xy = xy / area - x * y,
                        .yy = yy / area - y * y,
                        .strength = strength / area};
    find_rectangle(&blob);
    return blob;
}

static void keep(struct blobs *blobs, struct blob blob)
{
    if (blob.area == 0 || blob_solidity(&blob) < LEAST_SOLIDITY) {
        return;
    }
    if (blobs->count < MOST_BLOBS) {
        blobs->items[blobs->count++] = blob;
        return;
    }
    struct blob *faintest = blobs->items;
    for (int i = 1; i < MOST_BLOBS; i++) {
        faintest = blobs->items[i].strength < faintest->strength ? &blobs->items[i] : faintest;
    }
    if (blob.strength > faintest->strength) {
        *faintest = blob;
    }
}

/* The mean of its strongest pixels. The one strongest would be mostly noise. */
static int peak_of(const struct blob_finder *finder, struct patch patch)
{
    int most = 0;
    for (int i = 0; i < patch.count; i++) {
        int strength = finder->strength[patch.pixels[i]];
        most = strength > most ? strength : most;
    }
    double sum = 0, count = 0;
    for (int i = 0; i < patch.count; i++) {
        int strength = finder->strength[patch.pixels[i]];
        if (strength >= 0.75 * most) {
            sum += strength;
            count++;
        }
    }
    return (int)(sum / count);
}

/* The next part of `whole` that reaches `level`, searching on from `*at`; empty after the last. */
static struct patch next_part(struct blob_finder *finder, struct patch whole, int depth, int level,
                              int *at)
{
    for (; *at < whole.count; ++*at) {
        int pixel = whole.pixels[*at];
        if (finder->depth[pixel] == depth && finder->strength[pixel] >= level) {
            return flood(finder, pixel, level, whole.pixels + whole.count);
        }
    }
    return (struct patch){0};
}

/* Tape has one even colour. If much of a body is paler than its core, either might be the tape. */
static void keep_body(struct blob_finder *finder, struct patch body, int peak, struct blobs *blobs)
{
    struct blob blob = describe(finder, body, BODY, peak);
    keep(blobs, blob);
    int level = (int)(CORE.from * peak), strong = 0;
    for (int i = 0; i < body.count; i++) {
        strong += finder->strength[body.pixels[i]] >= level;
    }
    if (blob.area > 0 && strong > 0.75 * blob.area && blob_solidity(&blob) > 0.85) {
        return;
    }
    struct patch core;
    for (int at = 0; (core = next_part(finder, body, 2, level, &at)).count > 0;) {
        keep(blobs, describe(finder, core, CORE, peak));
    }
}

static void keep_patch(struct blob_finder *finder, struct patch patch, struct blobs *blobs)
{
    int peak = peak_of(finder, patch);
    if (patch.count < LEAST_AREA || peak < 2 * FAINTEST) {
        return;
    }
    struct patch body;
    for (int at = 0; (body = next_part(finder, patch, 1, (int)(BODY.from * peak), &at)).count;) {
        keep_body(finder, body, peak, blobs);
    }
}

/* By the parallel axis theorem. */
static struct blob both(const struct blob *a, const struct blob *b)
{
    double area = a->area + b->area, p = a->area / area, q = b->area / area;
    vec2 apart = vec2_sub(b->centre, a->centre);
    struct blob blob = {.area = area,
                        .centre = vec2_between(a->centre, b->centre, q),
                        .xx = p * a->xx + q * b->xx + p * q * apart.x * apart.x,
                        .xy = p * a->xy + q * b->xy + p * q * apart.x * apart.y,
                        .yy = p * a->yy + q * b->yy + p * q * apart.y * apart.y,
                        .strength = p * a->strength + q * b->strength};
    find_rectangle(&blob);
    return blob;
}

/* The side, in that direction, of a rectangle with the blob's variance there. */
static double extent(const struct blob *blob, vec2 u)
{
    return sqrt(1 + 12 * (blob->xx * u.x * u.x + 2 * blob->xy * u.x * u.y + blob->yy * u.y * u.y));
}

static bool are_alike(double a, double b)
{
    return fmin(a, b) > 0.45 * fmax(a, b);
}

/* End to end, and not side by side as two whole bands are. The gap may be a third of the whole. */
static bool are_one_band(const struct blob *a, const struct blob *b)
{
    vec2 span = vec2_sub(b->centre, a->centre);
    double apart = vec2_length(span);
    if (apart == 0 || apart > a->length + b->length) {
        return false;
    }
    vec2 along = vec2_scale(span, 1 / apart), across = vec2_perp(along);
    double lengths[] = {extent(a, along), extent(b, along)}, sum = lengths[0] + lengths[1];
    double widths[] = {extent(a, across), extent(b, across)};
    return apart > 0.4 * sum && apart < sum && lengths[0] > 0.8 * widths[0] &&
           lengths[1] > 0.8 * widths[1] && are_alike(widths[0], widths[1]) &&
           are_alike(a->strength, b->strength);
}

/* A glint cuts a band in two. This puts the pieces together again. */
static void join_pieces(struct blobs *blobs)
{
    struct blobs pieces = *blobs;
    bool used[MOST_BLOBS] = {false};
    blobs->count = 0;
    for (int i = 0; i < pieces.count; i++) {
        const struct blob *a = &pieces.items[i];
        for (int j = i + 1; j < pieces.count; j++) {
            if (are_one_band(a, &pieces.items[j])) {
                keep(blobs, both(a, &pieces.items[j]));
                used[i] = used[j] = true;
            }
        }
        if (!used[i]) {
            keep(blobs, *a);
        }
    }
}

enum status blobs_find(struct blob_finder *finder, const struct video_frame *frame, double hue,
                       struct blobs *blobs, struct error *error)
{
    size_t size = (size_t)frame->width * (size_t)frame->height;
    if (!finder->pixels) {
        int *pixels = malloc(size * (DEPTHS * sizeof *pixels + 2));
        if (!pixels) {
            return FAIL_MEMORY(error);
        }
        unsigned char *bytes = (unsigned char *)(pixels + DEPTHS * size);
        *finder = (struct blob_finder){frame->width, frame->height, bytes, bytes + size,
                                       .pixels = pixels};
    }
    for (int i = 0; i < 3; i++) {
        struct rotation primary = rotation_of(i * 2 * PI / 3 - hue);
        finder->along[i] = (int)round(256 * primary.cos);
        finder->across[i] = (int)round(256 * primary.sin);
    }
    finder->rgb = frame->rgb;
    memset(finder->depth, 0, size);
    blobs->count = 0;
    /* A patch that is worth keeping has a pixel in an even row and an even column. */
    for (int row = 0; row < frame->height; row += 2) {
        for (int pixel = row * frame->width; pixel < (row + 1) * frame->width; pixel += 2) {
            if (measure_strength(finder, pixel) >= FAINTEST && finder->depth[pixel] == 0) {
                keep_patch(finder, flood(finder, pixel, FAINTEST, finder->pixels), blobs);
            }
        }
    }
    join_pieces(blobs);
    return STATUS_OK;
}
