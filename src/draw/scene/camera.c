#include "draw/scene/camera.h"

/* So that a lone point can be framed, m. */
static const double SMALLEST_SCENE = 1e-4;

void bounds_include(struct bounds *bounds, vec2 centre, double radius)
{
    vec2 reach = {radius, radius};
    bounds_join(bounds, (struct bounds){vec2_sub(centre, reach), vec2_add(centre, reach)});
}

void bounds_join(struct bounds *bounds, struct bounds other)
{
    bounds->low = (vec2){fmin(bounds->low.x, other.low.x), fmin(bounds->low.y, other.low.y)};
    bounds->high = (vec2){fmax(bounds->high.x, other.high.x), fmax(bounds->high.y, other.high.y)};
}

struct camera camera_framing(struct bounds bounds, int width, int height)
{
    if (bounds_are_empty(bounds)) {
        bounds_include(&bounds, (vec2){0, 0}, 1);
    }
    vec2 size = bounds_size(bounds);
    double across = fmax(width - 3, 1) / fmax(size.x, SMALLEST_SCENE);
    double upward = fmax(height - 2, 1) * CELL_ASPECT / fmax(size.y, SMALLEST_SCENE);
    return (struct camera){vec2_add_scaled(bounds.low, size, 0.5), fmin(across, upward), width,
                           height};
}
