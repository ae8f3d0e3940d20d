/* Nothing but the spec decides a result: not the instruction set or the threads. */
#include <stdlib.h>

#include "support/specs.h"
#include "support/suite.h"

/* Enough for two threads, and not a whole number of lanes. */
static const int MANY_DROPLETS = 6001;
static const double HONEY = 10; /* Pa s */

static struct world_spec landing(enum vessel_shape shape, int droplets)
{
    struct world_spec spec = plain_world();
    spec.table.present = true;
    struct bottle_spec *bottle = add_bottle(&spec, CONTENTS_FLUID);
    bottle->vessel.shape = shape;
    bottle->vessel.width = bottle->vessel.depth = 0.06;
    bottle->water.droplets = droplets;
    bottle->throw = (struct throw_spec){.spin = 20, .up = -2.5, .height = 0.13, .angle = 0.3};
    return spec;
}

static struct world *landed(const struct world_spec *spec, struct world_options options)
{
    struct world *world;
    struct error error;
    assert_ok(world_create(spec, options, &world, &error), error);
    run_for(world, 0.05);
    ck_assert(world->bottles[0].flight.touched);
    return world;
}

/* Destroys both. */
static void assert_same_bits(struct world *a, struct world *b)
{
    const struct bottle *one = &a->bottles[0], *other = &b->bottles[0];
    ck_assert_mem_eq(&one->body->now, &other->body->now, sizeof one->body->now);
    for (int i = 0; i < one->contents->count; i++) {
        struct particle ours = one->contents->kind->particle(one->contents, one->body, i);
        struct particle theirs = other->contents->kind->particle(other->contents, other->body, i);
        ck_assert_mem_eq(&ours, &theirs, sizeof ours);
    }
    world_destroy(a);
    world_destroy(b);
}

START_TEST(every_instruction_set_gives_the_same_bits)
{
    struct world_spec spec = landing(_i % 2 ? VESSEL_BOX : VESSEL_PET, 75);
    spec.integrator = _i % 2 ? INTEGRATOR_RK4 : INTEGRATOR_SEMI_IMPLICIT;
    spec.bottles[0].water.viscosity = _i / 2 ? HONEY : 0.001;
    assert_same_bits(landed(&spec, (struct world_options){.without_avx2 = true}),
                     landed(&spec, (struct world_options){0}));
    spec_free(&spec);
}
END_TEST

START_TEST(two_threads_give_the_bits_of_one)
{
    struct world_spec spec = landing(VESSEL_PET, MANY_DROPLETS);
    spec.bottles[0].water.viscosity = _i ? HONEY : 0.001;
    assert_same_bits(landed(&spec, (struct world_options){.threads = 2}),
                     landed(&spec, (struct world_options){.threads = 1}));
    spec_free(&spec);
}
END_TEST

START_TEST(a_snapshot_holds_all_that_the_water_remembers)
{
    struct world_spec spec = landing(VESSEL_PET, 100);
    spec.integrator = (enum integrator)_i;
    spec.bottles[0].water.viscosity = _i % 2 ? HONEY : 0.001;
    struct world *first = landed(&spec, (struct world_options){0}), *second = make_world(&spec);
    void *snapshot = malloc(world_snapshot_size(first));
    world_save(first, snapshot);
    world_restore(second, snapshot);
    free(snapshot);
    assert_near(world_totals(first).elastic, world_totals(second).elastic, 0);
    run_for(first, 0.05);
    run_for(second, 0.05);
    assert_same_bits(first, second);
}
END_TEST

static void assert_refused(struct world_spec *spec, const char *cause)
{
    struct world *world;
    struct error error;
    ck_assert_int_eq(world_create(spec, (struct world_options){0}, &world, &error),
                     STATUS_BAD_INPUT);
    ck_assert_msg(strstr(error.message, cause), "%s", error.message);
}

START_TEST(water_that_cannot_be_made_is_refused_by_name)
{
    struct world_spec spec = landing(VESSEL_PET, MAX_DROPLETS + 1);
    struct bottle_spec *bottle = &spec.bottles[0];
    assert_refused(&spec, "the limit is 200000");
    bottle->water.droplets = 100;
    bottle->water.column = 0.1;
    assert_refused(&spec, "bottle.shape = box");
    bottle->vessel.shape = VESSEL_BOX;
    assert_refused(&spec, "wider than the box");
    bottle->water.column = 0.01;
    assert_refused(&spec, "widen it");
    spec_free(&spec);
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_instruction_set_gives_the_same_bits, 0, 4);
    tcase_add_loop_test(tests, two_threads_give_the_bits_of_one, 0, 2);
    tcase_add_loop_test(tests, a_snapshot_holds_all_that_the_water_remembers, 0, INTEGRATOR_COUNT);
    tcase_add_test(tests, water_that_cannot_be_made_is_refused_by_name);
    return "water sameness";
}
