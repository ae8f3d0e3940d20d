/* The life of the water: making it, placing it, choosing its step, and saving it. */
#include "physics/water/water.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>

static const double MARKERS_A_CELL = 4, FEWEST_MARKERS = 512;
static const int MOST_ITERATIONS = 200; /* of a Poisson solve, which usually takes five */
/* With fewer markers than this each, threads spend longer waiting than working. */
static const int FEWEST_MARKERS_A_THREAD = 3000;

/* Limits on the step. The method stays stable beyond them, but loses accuracy. */
static const double WAVE_SHARE = 0.2; /* of sqrt(h / g) */
static const double MOST_CELLS_A_STEP = 2.5, MOST_CELLS_IN_A_BLOW = 1;
static const double MOST_TURN_A_STEP = 0.1; /* rad */

/* Many arrays in one allocation. They are placed twice: first with no memory, to learn the size. */
struct arena {
    char *memory; /* starts at a cache line */
    size_t used;
};

/* An array is padded to the next cache line, or by a whole line if it ends on one. */
static void *arena_take(struct arena *arena, int count, size_t size)
{
    char *array = arena->memory ? arena->memory + arena->used : NULL;
    arena->used += ((size_t)count * size / CACHE_LINE + 1) * CACHE_LINE;
    return array;
}

#define ARENA_PLACE(arena, array, count) ((array) = arena_take(arena, count, sizeof *(array)))

static void place_arrays(struct water *water, struct arena *arena)
{
    struct grid *grid = &water->grid;
    int cells = grid->count;
    ARENA_PLACE(arena, grid->capacity, cells);
    ARENA_PLACE(arena, grid->inner, cells);
    for (int axis = 0; axis < AXES; axis++) {
        ARENA_PLACE(arena, grid->centre[axis], cells);
        ARENA_PLACE(arena, grid->opening[axis], cells);
        ARENA_PLACE(arena, grid->clearance[axis], cells);
    }
    ARENA_PLACE(arena, grid->safe_radius, SLICES_A_CELL * grid->size[Y]);
    ARENA_PLACE(arena, water->bundles, water->bundle_count);
    ARENA_PLACE(arena, water->slots, WIDTH * water->bundle_count);
    ARENA_PLACE(arena, water->block_sums, water->block_count);
    ARENA_PLACE(arena, water->was_liquid, cells);
    ARENA_PLACE(arena, water->tear_time, cells);
    ARENA_PLACE(arena, water->pressures, cells);
    ARENA_PLACE(arena, water->volumes, cells);
    ARENA_PLACE(arena, water->runs, cells / WIDTH);
    ARENA_PLACE(arena, water->was_run, cells / WIDTH);
    ARENA_PLACE(arena, water->row_of, cells);
    ARENA_PLACE(arena, water->cell_of, cells);
    ARENA_PLACE(arena, water->face_row_of, cells);
    ARENA_PLACE(arena, water->end_pressure, cells);
    ARENA_PLACE(arena, water->shift_pressure, cells);
    for (struct faces *faces = water->faces; faces < water->faces + AXES; faces++) {
        for (int i = 0; i < COUNT_OF(faces->singles); i++) {
            ARENA_PLACE(arena, faces->singles[i], cells);
        }
        ARENA_PLACE(arena, faces->deposits, 2 * cells);
        ARENA_PLACE(arena, faces->flows, 2 * cells);
    }
}

/* Each step writes these before it reads them, but for the air's row. */
static void place_lists(struct water *water, struct arena *arena)
{
    int rows = 1 + grid_most_inside(&water->grid);
    ARENA_PLACE(arena, water->face_of, rows);
    for (int axis = 0; axis < AXES; axis++) {
        ARENA_PLACE(arena, water->faces[axis].thick, rows);
    }
    struct poisson *poisson = &water->poisson;
    ARENA_PLACE(arena, poisson->rows, rows);
    ARENA_PLACE(arena, poisson->solution, rows);
    ARENA_PLACE(arena, poisson->residual, rows);
    ARENA_PLACE(arena, poisson->change, rows);
    ARENA_PLACE(arena, poisson->direction, rows);
    ARENA_PLACE(arena, poisson->rest, rows);
}

static struct arena arena_in(char *memory)
{
    return (struct arena){memory + (-(uintptr_t)memory & (CACHE_LINE - 1)), 0};
}

/* Most of it is never touched, and so costs no memory. */
static bool allocate(struct water *water)
{
    struct arena arrays = {0}, lists = {0};
    place_arrays(water, &arrays);
    place_lists(water, &lists);
    water->arrays = calloc(arrays.used + CACHE_LINE, 1);
    water->lists = malloc(lists.used + CACHE_LINE);
    if (!water->arrays || !water->lists) {
        return false;
    }
    arrays = arena_in(water->arrays);
    lists = arena_in(water->lists);
    place_arrays(water, &arrays);
    place_lists(water, &lists);
    struct poisson *air = &water->poisson;
    *air->rows = (struct poisson_row){0};
    *air->solution = *air->residual = *air->change = *air->rest = (float8){0};
    return true;
}

static void destroy(struct contents *contents)
{
    free(((struct water *)contents)->arrays);
    free(((struct water *)contents)->lists);
    free(contents);
}

static void choose_sizes(struct water *water, const struct contents_setup *setup)
{
    int droplets = setup->bottle->water.droplets;
    assert(droplets > 0 && droplets <= MAX_DROPLETS);
    water->setup = *setup;
    water->setup.options = NULL; /* valid only while the water is made */
    water->grid = grid_around(setup->vessel, setup->volume, droplets);
    double h = water->grid.spacing;
    double cells = setup->volume / 2 / (h * h * h); /* in the half that is solved */
    water->bundle_count =
        (int)ceil(fmax(MARKERS_A_CELL * cells, fmax(droplets, FEWEST_MARKERS)) / WIDTH - 1e-9);
    water->block_count = (water->bundle_count + BUNDLES_A_BLOCK - 1) / BUNDLES_A_BLOCK;
    int markers = WIDTH * water->bundle_count;
    water->marker_volume = (float)(cells / markers);
    int busy_threads = markers / FEWEST_MARKERS_A_THREAD;
    water->threads = (int)fmax(1, fmin(setup->options->threads, busy_threads));
    water->poisson.threads = water->threads;
    /* In a long tube, news travels only a few cells in each. */
    water->poisson.most_iterations = MOST_ITERATIONS + water->grid.size[X] + water->grid.size[Y];
    water->kind = FLUID_CONTENTS;
#ifdef HAVE_AVX2_TWINS
    if (!setup->options->without_avx2 && __builtin_cpu_supports("avx2")) {
        water->kind.project = water_project_avx2;
        water->kind.advect = water_advect_avx2;
    }
#endif
    water->contents = (struct contents){
        .kind = &water->kind,
        .count = droplets,
        .marker_count = markers,
        .radius = portable_cbrt(setup->volume / droplets) / 2,
        .mass = setup->bottle->water.density * setup->volume,
    };
}

static enum status create(const struct contents_setup *setup, struct contents **contents,
                          struct error *error)
{
    TRY(settle_check(setup, error));
    struct water *water = calloc(1, sizeof *water);
    if (!water) {
        return FAIL_MEMORY(error);
    }
    choose_sizes(water, setup);
    if (!allocate(water)) {
        destroy(&water->contents);
        return FAIL_MEMORY(error);
    }
    grid_cut(&water->grid);
    water_settle(water);
    water->contents.rest_centre = vec2_scale(water->sums.place, water->grid.spacing);
    *contents = &water->contents;
    return STATUS_OK;
}

static void place(struct contents *contents, const struct body *shell)
{
    /* The sums were about the base while the water settled. */
    struct water *water = (struct water *)contents;
    struct marker_sums *sums = &water->sums;
    vec2 moved = vec2_scale(shell->anchor, -1 / water->grid.spacing);
    sums->spread += vec2_dot(moved, vec2_add_scaled(moved, sums->place, 2));
    sums->place = vec2_add(sums->place, moved);

    water->carrier = (struct mass_point){.velocity = shell->now.velocity,
                                         .acceleration = spec_gravity(water->setup.world)};
    water->carrier.velocity.x += water->setup.bottle->water.nudge;
    water->spin = shell->now.spin;
    water->is_dammed = !is_auto(water->setup.bottle->water.column);

    /* A bottle that starts in motion has just been thrown, and its water is weightless. */
    bool thrown = shell->inverse_mass > 0 && vec2_length(shell->now.velocity) > 0;
    double scale = thrown ? 0 : water->setup.bottle->water.density * water->grid.spacing;
    vec2 weight =
        vec2_unrotate(vec2_scale(water->carrier.acceleration, scale), shell->now.rotation);
    water->pressure_lanes = (float4){0, (float)weight.x, (float)weight.y, 0};
}

static double begin_frame(struct contents *contents, const struct body *shell)
{
    struct water *water = (struct water *)contents;
    const struct water_spec *spec = &water->setup.bottle->water;
    water->viscosity = spec->viscosity / spec->density;
    double h = water->grid.spacing;
    double step = WAVE_SHARE * sqrt(h / fmax(water->setup.world->gravity, EARTH_GRAVITY));
    step = fmin(step, MOST_CELLS_A_STEP / water->sums.fastest);
    return fmin(step, MOST_TURN_A_STEP / fabs(shell->now.spin));
}

/* A blow sets the water moving at about its own speed. */
static double automatic_step(const struct contents *contents, double stable, double blow)
{
    return fmin(stable,
                MOST_CELLS_IN_A_BLOW * ((const struct water *)contents)->grid.spacing / blow);
}

/* A step's kick stands for the time around its start. A held column has no weight before t = 0, so
 * its first kick is half of one. */
static void accelerate(struct contents *contents, struct body *shell, vec2 gravity)
{
    struct water *water = (struct water *)contents;
    water->carrier.acceleration = vec2_scale(gravity, water->is_dammed && shell->held ? 0.5 : 1);
}

static void move(struct contents *contents, struct move move)
{
    mass_point_move(&((struct water *)contents)->carrier, move);
}

static void shift(struct contents *contents, vec2 by)
{
    struct mass_point *carrier = &((struct water *)contents)->carrier;
    carrier->position = vec2_add(carrier->position, by);
}

static void archive(struct contents *contents, struct archive *archive)
{
    struct water *water = (struct water *)contents;
    size_t cells = (size_t)water->grid.count;
    assert(!water->shell_has_added_mass);
    archive_bytes(archive, water->bundles, (size_t)water->bundle_count * sizeof *water->bundles);
    archive_bytes(archive, water->was_liquid, cells);
    archive_bytes(archive, water->pressures, cells * sizeof *water->pressures);
    archive_bytes(archive, water->tear_time, cells * sizeof *water->tear_time);
    ARCHIVE(archive, water->is_torn);
    ARCHIVE(archive, water->pressure_lanes);
    ARCHIVE(archive, water->carrier);
    ARCHIVE(archive, water->spin);
    ARCHIVE(archive, water->sums);
    ARCHIVE(archive, water->last_wall);
    ARCHIVE(archive, water->agitation);
    ARCHIVE(archive, water->is_dammed);
    ARCHIVE(archive, water->is_struck);
    ARCHIVE(archive, water->contents.is_unsolved);
    ARCHIVE(archive, contents->drift);
}

const struct contents_kind FLUID_CONTENTS = {
    .create = create,
    .destroy = destroy,
    .place = place,
    .begin_frame = begin_frame,
    .automatic_step = automatic_step,
    .accelerate = accelerate,
    .move = move,
    .shift = shift,
    .project = water_project,
    .advect = water_advect,
    .tear = water_tear,
    .add_totals = water_add_totals,
    .particle = water_particle,
    .report = water_report,
    .archive = archive,
};
