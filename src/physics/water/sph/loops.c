#include "physics/water/sph/loops.h"

static bool processor_has_avx2(void)
{
#if defined(__x86_64__) && defined(__GNUC__)
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

const struct loops *loops_for(enum lanes_path path)
{
    const struct loops *paths[LANES_PATH_COUNT] = {
        [LANES_PLAIN] = LOOPS_PLAIN,
        [LANES_SSE2] = LOOPS_SSE2,
        [LANES_NEON] = LOOPS_NEON,
        [LANES_AVX2] = processor_has_avx2() ? LOOPS_AVX2 : NULL,
    };
    for (int slower = LANES_PLAIN; slower < LANES_PATH_COUNT; slower++) {
        if (paths[slower]) {
            paths[LANES_FASTEST] = paths[slower];
        }
    }
    return paths[path];
}

bool lanes_path_available(enum lanes_path path)
{
    return loops_for(path) != NULL;
}

const char *lanes_path_name(enum lanes_path path)
{
    static const char *const NAMES[LANES_PATH_COUNT] = {[LANES_PLAIN] = "plain C",
                                                        [LANES_SSE2] = "SSE2",
                                                        [LANES_NEON] = "NEON",
                                                        [LANES_AVX2] = "AVX2"};
    int named = LANES_PLAIN;
    while (path == LANES_FASTEST && loops_for((enum lanes_path)named) != loops_for(path)) {
        named++;
    }
    return NAMES[path == LANES_FASTEST ? named : (int)path];
}

/* What a block costs, in chunks of neighbours: its own, and two for each droplet's other work. */
static int block_cost(const struct fluid *fluid, int block)
{
    return 2 * BLOCK + fluid->neighbours.lists[block].count;
}

void share_out_blocks(struct fluid *fluid)
{
    int total = 0;
    for (int block = 0; block < fluid->blocks; block++) {
        total += block_cost(fluid, block);
    }
    int block = 0, before = 0;
    for (int thread = 1; thread < fluid->threads; thread++) {
        while (before + block_cost(fluid, block) / 2 < total / fluid->threads * thread) {
            before += block_cost(fluid, block++);
        }
        fluid->first_block[thread] = block;
    }
    fluid->first_block[fluid->threads] = fluid->blocks;
}

static void run_share(struct fluid *fluid, block_loop *loop, int thread)
{
    for (int block = fluid->first_block[thread]; block < fluid->first_block[thread + 1]; block++) {
        loop(fluid, block);
    }
}

void for_each_block(struct fluid *fluid, block_loop *loop)
{
    if (fluid->threads == 1) {
        run_share(fluid, loop, 0);
        return;
    }
#ifdef _OPENMP
#pragma omp parallel for num_threads(fluid->threads) schedule(static, 1)
#endif
    for (int thread = 0; thread < fluid->threads; thread++) {
        run_share(fluid, loop, thread);
    }
}
