#include "study/parallel.h"

#ifdef _OPENMP
#include <omp.h>
#define BUILT_IN true
#define OMP(directive) _Pragma(#directive)
#define CORES omp_get_num_procs() /* that we may run on, which a batch system may have limited */
#else
#define BUILT_IN false
#define OMP(directive)
#define CORES 1
#endif

bool parallel_is_built_in(void)
{
    return BUILT_IN;
}

void parallel_run(int jobs, void (*work)(void *context, int job), void *context)
{
    OMP(omp parallel for num_threads(jobs) schedule(static, 1))
    for (int job = 0; job < jobs; job++) {
        work(context, job);
    }
}

void parallel_alone(void (*work)(void *context), void *context)
{
    OMP(omp critical(study))
    work(context);
}

int parallel_capacity(void)
{
    return CORES;
}
