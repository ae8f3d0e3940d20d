/* The forces where a ball overlaps a wall or another ball. */
#include "physics/contents/balls.h"

enum {
    MAX_WALL_TOUCHES = 8,
};

/* A ball against a wall or another ball. */
struct ball_touch {
    vec2 normal; /* towards the ball, in the world frame */
    double overlap;
};

/* A ball touches each side of the outline that it faces, and each corner that juts towards it. */
static int find_wall_touches(const struct balls *balls, const struct body *shell, vec2 position,
                             struct ball_touch touches[MAX_WALL_TOUCHES])
{
    vec2 centre = body_to_local(shell, position);
    double top = centre.y + balls->points.base.radius,
           bottom = centre.y - balls->points.base.radius;
    int count = 0;
    for (int i = 0; i < balls->corners && count < MAX_WALL_TOUCHES; i++) {
        vec2 corner = balls->outline[i];
        vec2 next = balls->outline[i + 1 < balls->corners ? i + 1 : 0];
        if ((corner.y > top && next.y > top) || (corner.y < bottom && next.y < bottom)) {
            continue;
        }
        vec2 side = vec2_sub(next, corner);
        vec2 side_before = vec2_sub(corner, balls->outline[(i > 0 ? i : balls->corners) - 1]);
        vec2 away = vec2_sub(centre, corner);
        double along = vec2_dot(away, side), whole = vec2_dot(side, side);
        if (along >= 0 && along < whole) {
            away = vec2_add_scaled(away, side, -along / whole);
        } else if (along >= 0 || vec2_dot(away, side_before) < 0) {
            continue;
        }
        double squared = vec2_dot(away, away);
        if (squared < square(balls->points.base.radius) && squared > 0) {
            double distance = sqrt(squared);
            vec2 normal = vec2_rotate(vec2_scale(away, 1 / distance), shell->now.rotation);
            touches[count++] = (struct ball_touch){normal, balls->points.base.radius - distance};
        }
    }
    return count;
}

static bool find_ball_touch(const struct balls *balls, int i, int k, struct ball_touch *touch)
{
    vec2 apart = vec2_sub(balls->ball[i].position, balls->ball[k].position);
    double squared = vec2_dot(apart, apart);
    if (squared >= square(2 * balls->points.base.radius) || squared == 0) {
        return false;
    }
    double distance = sqrt(squared);
    *touch = (struct ball_touch){vec2_scale(apart, 1 / distance),
                                 2 * balls->points.base.radius - distance};
    return true;
}

static vec2 touch_force(const struct balls *balls, struct ball_touch touch, vec2 slip,
                        double damping)
{
    double push = balls->stiffness * touch.overlap - damping * vec2_dot(slip, touch.normal);
    return vec2_scale(touch.normal, fmax(0, push));
}

vec2 balls_force_from_walls(const struct balls *balls, const struct body *shell, int i)
{
    struct ball_touch touches[MAX_WALL_TOUCHES];
    int count = find_wall_touches(balls, shell, balls->ball[i].position, touches);
    vec2 slip = mass_point_slip(&balls->ball[i], shell);
    vec2 force = {0, 0};
    for (int t = 0; t < count; t++) {
        force = vec2_add(force, touch_force(balls, touches[t], slip, balls->damping));
    }
    return force;
}

/* A pair has half the reduced mass, so less damping gives the same bounce. */
vec2 balls_force_between(const struct balls *balls, int i, int k)
{
    struct ball_touch touch;
    if (!find_ball_touch(balls, i, k, &touch)) {
        return (vec2){0, 0};
    }
    vec2 slip = vec2_sub(balls->ball[i].velocity, balls->ball[k].velocity);
    return touch_force(balls, touch, slip, balls->damping * sqrt(0.5));
}

double balls_elastic_energy(const struct balls *balls, const struct body *shell)
{
    double energy = 0;
    for (int i = 0; i < balls->points.base.count; i++) {
        struct ball_touch touches[MAX_WALL_TOUCHES];
        int count = find_wall_touches(balls, shell, balls->ball[i].position, touches);
        for (int t = 0; t < count; t++) {
            energy += balls->stiffness * square(touches[t].overlap) / 2;
        }
        for (int k = 0; k < i; k++) {
            if (find_ball_touch(balls, i, k, touches)) {
                energy += balls->stiffness * square(touches[0].overlap) / 2;
            }
        }
    }
    return energy;
}
