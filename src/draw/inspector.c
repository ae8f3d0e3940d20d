/* One body or particle in numbers: where it is, how it moves, and each force on it. */
#include "draw/panel.h"

/* Where the next line goes. */
struct inspector {
    struct canvas canvas;
    int row;
};

static void write_heading(struct inspector *out, const char *label, const char *third)
{
    canvas_printf(out->canvas, 0, out->row++, PLAIN(COLOUR_ACCENT), "%-14s%10s%10s%10s", label, "x",
                  "y", third);
}

static void write_vector(struct inspector *out, const char *label, vec3 vector, int decimals)
{
    canvas_printf(out->canvas, 0, out->row++, PLAIN(COLOUR_PLAIN), "%-14.14s%10s%10s%10s", label,
                  readout_to(vector.x, 4, decimals).text, readout_to(vector.y, 4, decimals).text,
                  readout_to(vector.z, 4, decimals).text);
}

static void write_number(struct inspector *out, const char *label, double value, const char *unit)
{
    canvas_printf(out->canvas, 0, out->row++, PLAIN(COLOUR_PLAIN), "%-14s%10s %s", label,
                  readout_to(value, 4, 12).text, unit);
}

static void write_motion(struct inspector *out, struct particle motion)
{
    write_heading(out, "", "z");
    write_vector(out, "position m", motion.position, 4);
    write_vector(out, "velocity m/s", motion.velocity, 4);
}

/* A body's third column is the torque about its anchor; a particle's is the force along z. */
static void write_forces(struct inspector *out, const struct force_report *report, bool with_torque)
{
    write_heading(out, "forces, N", with_torque ? "torque Nm" : "z");
    int decimals = with_torque ? 6 : 12;
    vec3 sum = {0, 0, 0};
    double sideways = 0;
    for (int i = 0; i < report->count; i++) {
        const struct named_force *named = &report->forces[i];
        vec3 shown = {named->force.x, named->force.y, with_torque ? named->torque : named->force.z};
        write_vector(out, named->name, shown, decimals);
        sum = (vec3){sum.x + shown.x, sum.y + shown.y, sum.z + shown.z};
        sideways += named->force.z;
    }
    write_vector(out, "sum", sum, decimals);
    if (with_torque && sideways != 0) {
        write_number(out, "sum along z", sideways, "N");
    }
}

static void inspect_particle(struct inspector *out, const struct bottle *bottle, int index)
{
    const struct contents *contents = bottle->contents;
    struct particle_report report = {0};
    contents->kind->report(contents, bottle->body, index, &report);
    canvas_printf(out->canvas, 0, out->row++, BOLD(COLOUR_PLAIN), "%s %d of %s",
                  bottle->model == CONTENTS_BALLS ? "ball" : "droplet", index, bottle->body->name);
    write_number(out, "mass", 1000 * report.mass, "g");
    if (bottle->model == CONTENTS_FLUID) {
        write_number(out, "density", report.density, "kg/m3");
        write_number(out, "pressure", report.pressure, "Pa");
    }
    write_motion(out, contents->kind->particle(contents, bottle->body, index));
    write_forces(out, &report.forces, false);
}

static void inspect_body(struct inspector *out, const struct world *world, int index)
{
    const struct body *body = &world->bodies[index];
    vec2 centre = body_centre(body);
    vec2 velocity = body_velocity_at(body, centre);
    struct force_report forces = world_body_forces(world, index);
    canvas_text(out->canvas, 0, out->row++, BOLD(COLOUR_PLAIN), body->name);
    write_number(out, "mass", body->mass, "kg");
    write_number(out, "angle", body->now.angle, "rad");
    write_number(out, "spin", body->now.spin, "rad/s");
    write_motion(out, (struct particle){{centre.x, centre.y, body->now.z},
                                        {velocity.x, velocity.y, body->now.z_velocity}});
    write_forces(out, &forces, true);
}

void inspector_draw(struct canvas canvas, const struct world *world, struct selection selected)
{
    canvas_clear(canvas);
    struct inspector out = {canvas, 0};
    const struct bottle *bottle = selected_particle_bottle(world, selected);
    if (bottle) {
        inspect_particle(&out, bottle, selected.particle);
    } else if (selected.body >= 0 && selected.body < world->body_count) {
        inspect_body(&out, world, selected.body);
    } else {
        canvas_text(canvas, 0, 0, PLAIN(COLOUR_PLAIN), "nothing is selected");
    }
}
