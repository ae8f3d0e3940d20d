#include "study/parallel.h"

#include "platform/machine.h"

#ifdef _OPENMP
#define OMP(directive) _Pragma(#directive)
#define HAS_THREADS 1
#else
#define OMP(directive)
#define HAS_THREADS 0
#endif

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
    return HAS_THREADS ? machine_cores() : 1;
}
