#include "study/predict/trajectory.h"

#include <stdlib.h>
#include <string.h>

enum {
    FEWEST_OBSERVATIONS = 12,
    TERMS = 4, /* of a cubic */
};

static const double KERNEL_REACH = 5; /* standard deviations */

static enum status take_rows(struct trajectory *trajectory, const struct table *table,
                             const struct bottle *bottle, struct error *error)
{
    static const char *const POINTS[][2] = {
        {"base_x_m", "base_y_m"}, {"x_m", "y_m"}, {"cap_x_m", "cap_y_m"}};
    const double heights[] = {0, bottle->shell_centre, bottle->vessel.height};
    const double *time = table_values(table, "t_s"), *angle = table_values(table, "theta_rad");
    const double *x = NULL, *y = NULL;
    for (int i = 0; i < COUNT_OF(POINTS) && !(x && y); i++) {
        x = table_values(table, POINTS[i][0]);
        y = table_values(table, POINTS[i][1]);
        trajectory->local = (vec2){0, heights[i]};
    }
    if (!time || !angle || !x || !y) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "it has no %s; a prediction needs the time, the angle and the place of the "
                    "base, or tracks of the cap and the base. See --fps, --map, --cap and --base",
                    !time ? "time" : (!angle ? "angle" : "x and y"));
    }
    struct observation *at = calloc(table->row_count + 1, sizeof *at + 2 * sizeof(double));
    if (!at) {
        return FAIL_MEMORY(error);
    }
    trajectory->at = at;
    trajectory->scratch = (double *)(at + table->row_count);
    int count = 0;
    for (size_t row = 0; row < table->row_count; row++) {
        if (count > 0 && time[row] < at[count - 1].time) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "its time runs backwards at row %zu; give one throw in each file", row + 1);
        }
        if (isfinite(time[row] + x[row] + y[row] + angle[row]) &&
            (count == 0 || time[row] > at[count - 1].time)) {
            at[count++] = (struct observation){time[row], {x[row], y[row]}, angle[row]};
        }
    }
    trajectory->count = count;
    if (count < FEWEST_OBSERVATIONS) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "only %d rows have a rising time, an angle and a place; at least %d are needed",
                    count, FEWEST_OBSERVATIONS);
    }
    return STATUS_OK;
}

/* The distance from the base to the cap; NAN unless both were tracked. */
static double measure_length(const struct table *table, double *scratch)
{
    const double *base_x = table_values(table, "base_x_m"), *cap_x = table_values(table, "cap_x_m");
    const double *base_y = table_values(table, "base_y_m"), *cap_y = table_values(table, "cap_y_m");
    int count = 0;
    for (size_t row = 0; base_x && base_y && cap_x && cap_y && row < table->row_count; row++) {
        scratch[count] = vec2_length((vec2){cap_x[row] - base_x[row], cap_y[row] - base_y[row]});
        count += isfinite(scratch[count]) != 0;
    }
    return count > 0 ? values_quantile(scratch, count, 0.5) : (double)NAN;
}

static void orient(struct trajectory *trajectory, struct buffer *notes)
{
    struct observation *at = trajectory->at;
    double turn = 0;
    for (int i = 0; i < trajectory->count; i++) {
        turn = fabs(at[i].angle - at[0].angle) > fabs(turn) ? at[i].angle - at[0].angle : turn;
    }
    double sense = turn < 0 ? -1 : 1, whole_turns = at[0].angle - wrap_angle(at[0].angle);
    for (int i = 0; i < trajectory->count; i++) {
        at[i].angle = sense * (at[i].angle - whole_turns);
        at[i].point.x *= sense;
    }
    buffer_add(notes, turn < 0 ? "it turns clockwise: mirrored, so that it turns anticlockwise\n"
                               : "it turns anticlockwise\n");
}

enum status trajectory_read(struct trajectory *trajectory, const struct table *table,
                            const struct bottle *bottle, struct buffer *notes, struct error *error)
{
    *trajectory = (struct trajectory){0};
    TRY(take_rows(trajectory, table, bottle, error));
    double *scratch = trajectory->scratch;
    orient(trajectory, notes);
    trajectory->length = measure_length(table, scratch);
    for (int i = 0; i + 1 < trajectory->count; i++) {
        scratch[i] = trajectory->at[i + 1].time - trajectory->at[i].time;
    }
    trajectory->interval = values_quantile(scratch, trajectory->count - 1, 0.5);
    return STATUS_OK;
}

void trajectory_rescale(struct trajectory *trajectory, double length, double time)
{
    for (int i = 0; i < trajectory->count; i++) {
        trajectory->at[i].time *= time;
        trajectory->at[i].point = vec2_scale(trajectory->at[i].point, length);
    }
    trajectory->length *= length;
    trajectory->point_noise *= length;
    trajectory->interval *= time;
    trajectory->smoothing *= time;
}

/* The fourth divided difference of five observations, scaled to the size of their noise. Smooth
 * motion nearly cancels in it. */
static struct observation roughness(const struct observation *five)
{
    struct observation sum = {0};
    double squares = 0;
    for (int i = 0; i < 5; i++) {
        double weight = 1;
        for (int j = 0; j < 5; j++) {
            weight /= j == i ? 1 : five[i].time - five[j].time;
        }
        sum.point = vec2_add_scaled(sum.point, five[i].point, weight);
        sum.angle += weight * five[i].angle;
        squares += square(weight);
    }
    return (struct observation){0, vec2_scale(sum.point, 1 / sqrt(squares)),
                                sum.angle / sqrt(squares)};
}

void trajectory_measure_noise(struct trajectory *trajectory, int first, int last)
{
    /* The medians of |x| and of the length of (x, y), for normal noise of rms 1. */
    const double median_size = 0.6745, median_length = 1.1774;
    int count = last - first - 3;
    assert(count > 0);
    double *sizes = trajectory->scratch;
    for (int i = 0; i < count; i++) {
        struct observation rough = roughness(&trajectory->at[first + i]);
        sizes[i] = vec2_length(rough.point);
        sizes[count + i] = fabs(rough.angle);
    }
    trajectory->point_noise = values_quantile(sizes, count, 0.5) / median_length;
    trajectory->angle_noise = values_quantile(sizes + count, count, 0.5) / median_size;
}

/* Whether the middle one of five strays from the rest by far more than the noise does, and by more
 * than the bottle moves in a row, which an impact does not. */
static bool is_stray(const struct trajectory *trajectory, const struct observation *five,
                     double extent)
{
    const double noises = 8, least_angle = 1 * DEGREE, least_share = 0.005; /* of the extent */
    struct observation rough = roughness(five);
    double step = vec2_length(vec2_sub(five[4].point, five[0].point)) / 4;
    double turn = fabs(five[4].angle - five[0].angle) / 4;
    return vec2_length(rough.point) >
               noises * trajectory->point_noise + step + least_share * extent ||
           fabs(rough.angle) > noises * trajectory->angle_noise + turn + least_angle;
}

static double stray_size(const struct trajectory *trajectory, const struct observation *five)
{
    struct observation rough = roughness(five);
    return vec2_length(rough.point) / (trajectory->point_noise + 1e-9) +
           fabs(rough.angle) / (trajectory->angle_noise + 1e-9);
}

void trajectory_drop_strays(struct trajectory *trajectory, struct buffer *notes)
{
    trajectory_measure_noise(trajectory, 0, trajectory->count - 1);
    struct observation *at = trajectory->at;
    int count = trajectory->count;
    double extent = 0;
    for (int i = 0; i < count; i++) {
        extent = fmax(extent, vec2_length(vec2_sub(at[i].point, at[0].point)));
    }
    /* A stray roughens its neighbours too, but less than itself. */
    for (int i = 2; i + 2 < count && count > FEWEST_OBSERVATIONS; i++) {
        const struct observation *five = &at[i - 2];
        double size = stray_size(trajectory, five);
        if (is_stray(trajectory, five, extent) &&
            (i + 3 == count || size >= stray_size(trajectory, five + 1)) &&
            (i + 4 >= count || size >= stray_size(trajectory, five + 2))) {
            memmove(&at[i], &at[i + 1], (size_t)(--count - i) * sizeof *at);
        }
    }
    int strays = trajectory->count - count;
    if (strays > 0) {
        buffer_printf(notes, "left out %d stray row%s\n", strays, strays == 1 ? "" : "s");
    }
    trajectory->count = count;
}

int trajectory_index(const struct trajectory *trajectory, double time)
{
    int low = 0, high = trajectory->count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (trajectory->at[middle].time < time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* In a gap it widens, so that three observations on each side still count. */
static double kernel_width(const struct trajectory *trajectory, double time)
{
    int next = (int)clamp(trajectory_index(trajectory, time), 3, trajectory->count - 3);
    double reach = fmax(time - trajectory->at[next - 3].time, trajectory->at[next + 2].time - time);
    return sqrt(sqrt(square(square(trajectory->smoothing)) + square(square(reach / 3.5))));
}

/* Local polynomial regression (Cleveland, 1979). */
struct point_motion trajectory_at(const struct trajectory *trajectory, double time)
{
    double width = kernel_width(trajectory, time);
    double moments[2 * TERMS - 1] = {0}, fits[3][TERMS] = {{0}};
    int last = trajectory_index(trajectory, time + KERNEL_REACH * width);
    for (int i = trajectory_index(trajectory, time - KERNEL_REACH * width); i <= last; i++) {
        const struct observation *at = &trajectory->at[i];
        double u = (at->time - time) / width, term = portable_exp(-u * u / 2);
        for (int power = 0; power < COUNT_OF(moments); power++) {
            moments[power] += term;
            if (power < TERMS) {
                fits[0][power] += term * at->point.x;
                fits[1][power] += term * at->point.y;
                fits[2][power] += term * at->angle;
            }
            term *= u;
        }
    }
    for (int i = 0; i < COUNT_OF(fits); i++) {
        double matrix[TERMS * TERMS];
        for (int cell = 0; cell < TERMS * TERMS; cell++) {
            matrix[cell] = moments[cell / TERMS + cell % TERMS];
        }
        linear_solve(TERMS, matrix, fits[i]);
    }
    return (struct point_motion){.local = trajectory->local,
                                 .position = {fits[0][0], fits[1][0]},
                                 .velocity = {fits[0][1] / width, fits[1][1] / width},
                                 .angle = fits[2][0],
                                 .spin = fits[2][1] / width};
}
