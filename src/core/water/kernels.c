#include "core/water/kernels.h"

static bool processor_has_avx2(void)
{
#if defined(__x86_64__) && defined(__GNUC__)
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

const struct kernels *kernels_for(enum lanes_path path)
{
    const struct kernels *paths[LANES_PATH_COUNT] = {
        [LANES_PLAIN] = KERNELS_PLAIN,
        [LANES_SSE2] = KERNELS_SSE2,
        [LANES_NEON] = KERNELS_NEON,
        [LANES_AVX2] = processor_has_avx2() ? KERNELS_AVX2 : NULL,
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
    return kernels_for(path) != NULL;
}

const char *lanes_path_name(enum lanes_path path)
{
    static const char *const NAMES[LANES_PATH_COUNT] = {[LANES_PLAIN] = "plain C",
                                                        [LANES_SSE2] = "SSE2",
                                                        [LANES_NEON] = "NEON",
                                                        [LANES_AVX2] = "AVX2"};
    int named = LANES_PLAIN;
    while (path == LANES_FASTEST && kernels_for((enum lanes_path)named) != kernels_for(path)) {
        named++;
    }
    return NAMES[path == LANES_FASTEST ? named : (int)path];
}

void for_each_block(struct fluid *fluid, block_kernel *kernel)
{
#ifdef _OPENMP
    if (fluid->threads > 1) {
#pragma omp parallel for num_threads(fluid->threads) schedule(static)
        for (int block = 0; block < fluid->blocks; block++) {
            kernel(fluid, block);
        }
        return;
    }
#endif
    for (int block = 0; block < fluid->blocks; block++) {
        kernel(fluid, block);
    }
}
