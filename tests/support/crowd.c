#include "support/crowd.h"

#include <stdio.h>

#include "support/specs.h"

static struct body_spec *add_numbered(struct world_spec *spec)
{
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "body%d", spec->body_count);
    return add_body(spec, name);
}

static void choose_shape(struct body_spec *body, struct random *random)
{
    body->shape = (enum body_shape)(random_bits(random) % 3);
    body->radius = random_between(random, 0.025, 0.05);
    body->width = random_between(random, 0.03, 0.07);
    body->height = random_between(random, 0.03, 0.07);
    body->vertices.count = 3 + (int)(random_bits(random) % 4);
    for (int i = 0; i < body->vertices.count; i++) {
        double angle = (i + random_between(random, 0, 0.4)) * 2 * PI / body->vertices.count;
        body->vertices.at[i] = vec2_rotate((vec2){body->radius, 0}, rotation_of(angle));
    }
}

double add_crowd(struct world_spec *spec, struct random *random, int count, double spacing,
                 double speed)
{
    int columns = (int)ceil(sqrt(count));
    for (int i = 0; i < count; i++) {
        struct body_spec *body = add_numbered(spec);
        choose_shape(body, random);
        int row = i / columns;
        body->position = (vec3){(i % columns + 0.5) * spacing, (row + 0.5) * spacing, 0};
        body->velocity.x = random_between(random, -speed, speed);
        body->velocity.y = random_between(random, -speed, speed);
        body->angle = random_between(random, -PI, PI);
        body->spin = random_between(random, -10 * speed, 10 * speed);
        body->mass = portable_exp(random_between(random, -1.5, 1.5));
        body->surface.friction = fmax(0, random_between(random, -0.3, 1.5));
        body->surface.kinetic_friction = body->surface.friction * random_between(random, 0.5, 1);
        body->surface.restitution = clamp(random_between(random, -0.2, 1.4), 0, 1);
    }
    return columns * spacing;
}

void add_pen(struct world_spec *spec, double side)
{
    for (int i = 0; i < 4; i++) {
        struct body_spec *wall = add_numbered(spec);
        vec2 outward = vec2_rotate((vec2){side / 2, 0}, rotation_of(i * PI / 2));
        wall->shape = BODY_BOX;
        wall->fixed = true;
        wall->width = i % 2 == 0 ? 0.001 : 2 * side;
        wall->height = i % 2 == 0 ? 2 * side : 0.001;
        wall->position = (vec3){side / 2 + outward.x, side / 2 + outward.y, 0};
        wall->surface.friction = 0.5;
    }
}
