/* The stages of tracking: blobs.c (patches of the colour), band_pairs.c (which could be the bands,
 * and their direction), follow.c (which are, and how far they have turned), clock.c (when) and
 * sheet.c. Lengths are in pixels, with y down. */
#ifndef STUDY_TRACK_STAGES_H
#define STUDY_TRACK_STAGES_H

#include "study/track/track.h"

enum {
    MOST_BLOBS = 96, /* of one colour in one frame; the faintest are dropped */
    SHEET_TILES = 24,
};

/* A patch, and the rectangle that has the same second moments. */
struct blob {
    double area;
    vec2 centre;
    double xx, xy, yy; /* the variances and covariance of its pixels' places */
    double length, width;
    vec2 along;      /* unit vector */
    double strength; /* of its colour, from 0 to 255 */
};

struct blobs {
    struct blob items[MOST_BLOBS];
    int count;
};

/* Working memory, for frames of one size. Start with `{0}`, and free `pixels`. */
struct blob_finder {
    int width, height;
    unsigned char *strength, *depth; /* for each pixel */
    int *pixels;
    const unsigned char *rgb;
    int along[3], across[3]; /* the hue, and what is square to it, in 256ths */
};

enum status blobs_find(struct blob_finder *finder, const struct video_frame *frame, double hue,
                       struct blobs *blobs, struct error *error);

/* Near 1 for a rectangle or an ellipse; less for what is ragged, bent or hollow. */
static inline double blob_solidity(const struct blob *blob)
{
    return blob->area / (blob->length * blob->width);
}

/* Two blobs that could be the bands. Such pairs are all that is kept of a frame. */
struct band_pair {
    vec2 middle, span; /* the span runs from the band of the first colour to the other */
    float lengths[2];  /* of the longer band, then the shorter */
    float width;       /* the mean of the two */
    float tilts[2];    /* of each band's edges from square to the span, rad */
    float flaw;        /* 0 for two solid, like bars, square to the span */
    int frame;
    /* Pairs are linked from frame to frame into chains. */
    int previous; /* the index of the pair before it, or -1 */
    vec2 shift;   /* since the start of the chain, in spacings */
    double turn;  /* likewise, rad */
};

/* In the order of their frames. Start with `{0}`, and free `items`. */
struct band_pairs {
    struct band_pair *items;
    int count, capacity;
};

/* With one colour, give the same blobs twice. */
enum status band_pairs_add_frame(struct band_pairs *pairs, const struct video_frame *frame,
                                 const struct blobs *first, const struct blobs *second,
                                 struct error *error);

/* A second measure of the angle, from the long edges of the bands. A video stores colour coarsely,
 * which moves a band's centre. It stores brightness finely, and the edges show in that. */

/* How the edges count beside the centres, in one video. */
struct edge_weighing {
    double bias;   /* the mean tilt, rad, as from tape that is not quite square to the bottle */
    double weight; /* from 0 for the centres alone to 1 for the edges alone */
};

/* `chosen` has a pair for each frame, or NULL in a gap. */
struct edge_weighing edges_weigh(const struct band_pair *const *chosen, int frame_count);

/* The pair's span, turned by that share of its tilt. */
vec2 edges_correct(struct edge_weighing weighing, const struct band_pair *pair);

/* Free `chosen` and `scratch`, after a failure too. */
struct following {
    const struct band_pair **chosen; /* for each frame, or NULL where none will do */
    double *scratch;                 /* room for two numbers for each frame, and one more */
    int frame_count;
    int surest_frame; /* one in the midst of the throw */
    double spacing;   /* the usual distance between the bands, pixels */
};

/* How far one pair lies from another, in spacings, plus how far it is turned. */
double distance_between(const struct band_pair *a, const struct band_pair *b);

/* Links the pairs from `first` on, which are of one frame, to those of the frame before. Returns
 * how far any has turned, rad, less what is only noise. */
double follow_link(struct band_pairs *pairs, int first);

/* Leaves `chosen` NULL if no pair moves as a thrown bottle does. */
enum status follow_bottle(const struct band_pairs *pairs, int frame_count,
                          struct following *following, struct error *error);

/* Turns the frames' stamps into the times at which they were filmed, from 0. A frame that only
 * repeats the one before gets that one's time. */
void clock_set(double *times, const struct following *following, const struct video *video,
               const struct track_options *options, struct buffer *notes);

/* One for each frame. An angle is NAN in a gap, and is known only up to a multiple of `period`: a
 * whole turn for bands of two colours, and half a turn for bands of one. */
struct turning {
    double *angles;
    const double *times;
    int count;
    double period;
};

/* Makes the angles continuous, outward from the frame `start`. If the turns within a gap cannot be
 * counted, all that lies beyond it becomes a gap too, with a note. Returns the first or the last
 * frame with an angle: whichever has the bottle more nearly still and vertical, as it hangs or
 * stands. */
int turning_unwrap(struct turning *turning, int start, struct buffer *notes);

/* A contact sheet: frames with the track's marks on them, to see that it is right. They are chosen
 * as the video is read, and wait in a temporary file. Start with `{0}`, and close `store`. */
struct sheet {
    FILE *store;
    double interest; /* grows through the video; the frames are spread evenly over it */
    struct kept_frame {
        int index, slot;
        double interest;
    } kept[SHEET_TILES];
    int count;
};

enum status sheet_offer(struct sheet *sheet, const struct video_frame *frame, struct error *error);

/* `frame` has the video's size, and is overwritten. */
enum status sheet_write(const struct sheet *sheet, struct video_frame *frame,
                        const struct track_options *options, const struct track *track,
                        struct error *error);

#endif
