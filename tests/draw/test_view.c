/* The picture of a world, read as text. */
#include <stdlib.h>
#include <string.h>

#include "draw/panel.h"
#include "draw/scene/camera.h"
#include "support/picture.h"
#include "support/specs.h"
#include "support/suite.h"

/* The close-up of an 80 x 24 screen. */
enum {
    WIDTH = 41,
    HEIGHT = 20,
};

struct shot {
    struct world *world;
    struct view *view;
    struct view_options options;
    struct canvas canvas;
};

static struct shot shot_of(struct world_spec *spec, enum glyphs glyphs)
{
    struct shot shot = {make_world(spec), .options.selected = {0, -1},
                        .canvas = picture_new(WIDTH, HEIGHT, glyphs)};
    shot.view = calloc(1, sizeof *shot.view);
    ck_assert_ptr_nonnull(shot.view);
    trails_reset(&shot.view->trails);
    return shot;
}

static struct shot bottle_shot(enum contents_model model, double angle, enum glyphs glyphs)
{
    struct world_spec spec = plain_world();
    add_bottle(&spec, model)->throw.angle = angle;
    return shot_of(&spec, glyphs);
}

static void shoot(struct shot *shot)
{
    view_draw(shot->view, shot->world, &shot->options, shot->canvas);
}

static void shot_free(struct shot *shot)
{
    world_destroy(shot->world);
    free(shot->view);
    canvas_free(&shot->canvas);
}

static vec2 local_at(const struct shot *shot, vec2 cell)
{
    vec2 point;
    ck_assert(view_cell_to_world(shot->view, (int)cell.x, (int)cell.y, &point));
    return body_to_local(&shot->world->bodies[0], point);
}

/* Floods the blanks from a cell, sideways and up and down. Returns whether it got to the edge. */
static bool leaks(struct canvas canvas, int column, int row)
{
    struct canvas_cell *cell = canvas_at(canvas, column, row);
    if (!cell || cell->glyph != ' ') {
        return !cell;
    }
    cell->glyph = '+';
    return leaks(canvas, column - 1, row) || leaks(canvas, column + 1, row) ||
           leaks(canvas, column, row - 1) || leaks(canvas, column, row + 1);
}

START_TEST(at_every_angle_the_bottle_is_whole_with_its_cap_on)
{
    for (int degrees = 0; degrees < 360; degrees += 3) {
        struct shot shot = bottle_shot(CONTENTS_NONE, degrees * DEGREE, (enum glyphs)_i);
        double height = shot.world->bottles[0].vessel.height;
        shoot(&shot);
        struct ink cap = picture_ink(shot.canvas, NULL, COLOUR_CAP);
        ck_assert_int_ge(cap.count, 6);
        assert_near(local_at(&shot, cap.middle).x, 0, 0.06 * height);
        assert_near(local_at(&shot, cap.middle).y, height, 0.06 * height);
        ck_assert_msg(!leaks(shot.canvas, WIDTH / 2, HEIGHT / 2), "a gap at %d degrees:\n%s",
                      degrees, picture_text(shot.canvas));
        shot_free(&shot);
    }
}

START_TEST(a_bottle_takes_twice_as_many_columns_lying_as_rows_standing)
{
    vec2 sizes[2];
    for (int i = 0; i < 2; i++) {
        struct shot shot = bottle_shot(CONTENTS_NONE, i * PI / 2, GLYPHS_ASCII);
        shoot(&shot);
        struct bounds bounds = picture_ink(shot.canvas, NULL, COLOUR_SHELL).bounds;
        bounds_join(&bounds, picture_ink(shot.canvas, NULL, COLOUR_CAP).bounds);
        sizes[i] = bounds_size(bounds);
        shot_free(&shot);
    }
    ck_assert(sizes[0].y > 0.7 * HEIGHT);
    assert_near(sizes[1].x, 2 * sizes[0].y, 3);
    assert_near(sizes[0].x, 2 * sizes[1].y, 3);
}

START_TEST(still_water_is_one_body_under_a_surface_at_its_level)
{
    struct shot shot = bottle_shot(CONTENTS_FLUID, 0, GLYPHS_ASCII);
    const struct bottle *bottle = &shot.world->bottles[0];
    shoot(&shot);
    struct ink surface = picture_ink(shot.canvas, "w%", COLOUR_COUNT);
    vec2 top = {surface.middle.x, surface.bounds.low.y};
    assert_near(local_at(&shot, top).y, bottle->level, 0.012); /* a row */
    for (int row = (int)top.y + 1; local_at(&shot, (vec2){0, row}).y > 0.012; row++) {
        for (int column = -3; column <= 3; column++) {
            const struct canvas_cell *cell = canvas_at(shot.canvas, WIDTH / 2 + column, row);
            ck_assert(cell->glyph == '%' && cell->wash == COLOUR_DEEP);
        }
    }
    shot_free(&shot);
}

START_TEST(spinning_water_climbs_the_bottle_and_stays_in_it)
{
    struct world_spec spec = plain_world();
    add_bottle(&spec, CONTENTS_FLUID)->throw.spin = 20;
    struct shot shot = shot_of(&spec, GLYPHS_ASCII);
    const struct vessel *vessel = &shot.world->bottles[0].vessel;
    double highest = 0;
    int drops = 0;
    for (int picture = 0; picture < 30; picture++) {
        run_for(shot.world, 0.0125);
        shot.options.shading = (enum shading)(picture % SHADING_COUNT);
        shoot(&shot);
        drops += picture_ink(shot.canvas, "o", COLOUR_COUNT).count;
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int column = i % WIDTH, row = i / WIDTH;
            if (strchr("%w", canvas_at(shot.canvas, column, row)->glyph)) {
                vec2 local = local_at(&shot, (vec2){column, row});
                ck_assert(vessel_clearance(vessel, (vec3){local.x, local.y, 0}, NULL) > -0.003);
                highest = fmax(highest, local.y);
            }
        }
    }
    ck_assert(highest > 0.7 * vessel->height && drops > 5);
    shot_free(&shot);
}

START_TEST(each_kind_of_contents_has_its_own_characters)
{
    static const struct {
        enum contents_model model;
        const char *glyphs;
    } KINDS[] = {{CONTENTS_FLUID, "%"}, {CONTENTS_ICE, "X"}, {CONTENTS_CHAIN, "O8"}};
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        struct shot shot = bottle_shot(KINDS[i].model, 0, GLYPHS_ASCII);
        shoot(&shot);
        for (int j = 0; j < COUNT_OF(KINDS); j++) {
            int count = picture_ink(shot.canvas, KINDS[j].glyphs, COLOUR_COUNT).count;
            ck_assert(i == j ? count >= 3 : count == 0);
        }
        shot_free(&shot);
    }
}

START_TEST(a_click_finds_the_body_and_the_droplet_that_are_drawn_there)
{
    struct shot shot = bottle_shot(CONTENTS_FLUID, 0, GLYPHS_ASCII);
    shoot(&shot);
    vec2 water = picture_ink(shot.canvas, "%", COLOUR_COUNT).middle;
    shot.options.selected = view_pick(shot.view, shot.world, (int)water.x, (int)water.y);
    ck_assert(shot.options.selected.body == 0 && shot.options.selected.particle >= 0);
    shoot(&shot);
    ck_assert(vec2_length(vec2_sub(picture_ink(shot.canvas, "@", COLOUR_COUNT).middle, water)) < 2);
    ck_assert_int_eq(view_pick(shot.view, shot.world, 1, 1).body, -1);
    shot_free(&shot);
}

static struct shot thrown_ball(void)
{
    struct world_spec spec = plain_world();
    spec.table.present = true;
    struct body_spec *ball = add_body(&spec, "ball");
    ball->position = (vec3){0, 0.1, 0};
    ball->velocity = (vec3){2, 4, 0};
    return shot_of(&spec, GLYPHS_ASCII);
}

static int fly(struct shot *shot, int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        run_for(shot->world, 1.0 / 240);
        trails_observe(&shot->view->trails, shot->world);
    }
    shoot(shot);
    return picture_ink(shot->canvas, ".'", COLOUR_COUNT).count;
}

START_TEST(the_camera_holds_still_for_a_whole_arc)
{
    struct shot shot = thrown_ball();
    vec2 before, after;
    shoot(&shot);
    view_cell_to_world(shot.view, 0, 0, &before);
    ck_assert_int_gt(fly(&shot, 190), 20);
    view_cell_to_world(shot.view, 0, 0, &after);
    ck_assert(vec2_length(vec2_sub(after, before)) < 0.02);
    shot_free(&shot);
}

START_TEST(a_trail_follows_the_clock_back_and_forward_until_it_branches)
{
    struct shot shot = thrown_ball();
    void *early = malloc(world_snapshot_size(shot.world));
    ck_assert_ptr_nonnull(early);
    int short_trail = fly(&shot, 40);
    world_save(shot.world, early);
    int long_trail = fly(&shot, 120);
    for (int branched = 0; branched <= 1; branched++) {
        world_restore(shot.world, early);
        ck_assert_int_eq(fly(&shot, 0), short_trail);
        if (branched) {
            trails_branch(&shot.view->trails, shot.world);
        }
        run_for(shot.world, 0.5); /* a jump, which the view does not see */
        ck_assert(branched ? fly(&shot, 0) < long_trail - 10 : fly(&shot, 0) == long_trail);
    }
    free(early);
    shot_free(&shot);
}

START_TEST(arrows_point_the_right_way_and_their_names_are_whole)
{
    struct shot shot = thrown_ball();
    shot.options.arrows = SCENE_ARROW_VELOCITY | SCENE_ARROW_FORCES;
    shot.options.trail = SCENE_TRAIL_NONE;
    fly(&shot, 98); /* the apex */
    struct canvas below_legend = canvas_part(shot.canvas, (struct rect){0, 1, WIDTH, HEIGHT});
    struct ink weight = picture_ink(below_legend, "v", COLOUR_BAD);
    struct ink velocity = picture_ink(below_legend, ">", COLOUR_GOOD);
    ck_assert(weight.count == 1 && velocity.count == 1);
    ck_assert(weight.middle.y > velocity.middle.y && velocity.middle.x > weight.middle.x);
    assert_shows(shot.canvas, " weight");
    shot_free(&shot);
}

START_TEST(the_panel_fits_every_reading_with_its_unit)
{
    struct world_spec spec = plain_world();
    spec.table.present = true;
    spec.tilt = 5 * DEGREE;
    struct bottle_spec *bottle = add_bottle(&spec, CONTENTS_ICE);
    bottle->throw = (struct throw_spec){.spin = 12.5, .height = 1, .angle = PI / 2};
    struct world *world = make_world(&spec);
    run_for(world, 0.1);
    struct canvas canvas = picture_new(PANEL_WIDTH, PANEL_HEIGHT, GLYPHS_ASCII);
    struct panel_info info = {.scene = "flip",
                              .detailed = true,
                              .frame = 24,
                              .speed = 0.25,
                              .recording = "a.csv",
                              .next = &world->spec.bottles[0]};
    panel_draw(canvas, world, &info);
    static const char *const READINGS[] = {
        "in flight", "0.100 s",       " 24",   "161.6 deg", "12.50 rad/s", "height",
        "velocity",  "kg m2",         "N m s", " J",        "9.81 m/s2",   "5.0 deg",
        "% ice",     "semi-implicit", " ms",   "1/4 x",     "REC",         "a.csv"};
    for (int i = 0; i < COUNT_OF(READINGS); i++) {
        assert_shows(canvas, READINGS[i]);
    }
    info.detailed = false;
    panel_draw(canvas, world, &info);
    assert_shows(canvas, "5.0 deg");
    assert_shows(canvas, "semi-implicit");
    assert_lacks(canvas, "kg m2");
    struct canvas low = canvas_part(canvas, (struct rect){0, 0, PANEL_WIDTH, 5});
    panel_draw(low, world, &info);
    assert_shows(low, "0.100 s");
    assert_shows(low, "REC");
    canvas_free(&canvas);
    world_destroy(world);
}

START_TEST(any_size_zoom_and_option_draws_only_what_can_be_shown)
{
    struct shot shot = bottle_shot((enum contents_model)_i, 1, GLYPHS_ASCII);
    for (int i = 0; i < 400; i++) {
        canvas_free(&shot.canvas);
        shot.canvas = picture_new(i * 7 % 90, i % 31, (enum glyphs)(i / 3 % 2));
        shot.canvas.tinted = i / 7 % 2;
        shot.options =
            (struct view_options){i % CAMERA_COUNT, i % TRAIL_COUNT,         i / 5 % SHADING_COUNT,
                                  (unsigned)i % 8,  {i % 5 - 1, i % 13 - 1}, i % 25 - 12};
        run_for(shot.world, i % 40 == 0 ? 0.01 : 0);
        shoot(&shot);
        ck_assert_ptr_null(strchr(picture_text(shot.canvas), '?'));
    }
    shot_free(&shot);
}

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, at_every_angle_the_bottle_is_whole_with_its_cap_on, GLYPHS_ASCII,
                        GLYPHS_FINE + 1);
    tcase_add_test(tests, a_bottle_takes_twice_as_many_columns_lying_as_rows_standing);
    tcase_add_test(tests, still_water_is_one_body_under_a_surface_at_its_level);
    tcase_add_test(tests, spinning_water_climbs_the_bottle_and_stays_in_it);
    tcase_add_test(tests, each_kind_of_contents_has_its_own_characters);
    tcase_add_test(tests, a_click_finds_the_body_and_the_droplet_that_are_drawn_there);
    tcase_add_test(tests, the_camera_holds_still_for_a_whole_arc);
    tcase_add_test(tests, a_trail_follows_the_clock_back_and_forward_until_it_branches);
    tcase_add_test(tests, arrows_point_the_right_way_and_their_names_are_whole);
    tcase_add_test(tests, the_panel_fits_every_reading_with_its_unit);
    tcase_add_loop_test(tests, any_size_zoom_and_option_draws_only_what_can_be_shown, 0,
                        CONTENTS_COUNT);
    return "view";
}
