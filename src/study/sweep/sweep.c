/* The unit of work is a throw, not a cell, so that one cell of many throws fills every core too. */
#include "study/sweep/sweep.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "physics/water/sph/settle_cache.h"
#include "study/parallel.h"

/* Freed when the last of its throws that were started comes back. */
struct open_cell {
    int cell;
    int started, returned, finished;
    struct outcome outcomes[];
};

struct sweep {
    const struct sweep_plan *plan;
    const struct sweep_client *client;
    int next_cell;
    struct open_cell *filling; /* has throws yet to start; or NULL */
    atomic_bool failed;
    enum status status; /* of the first failure */
    struct error *error;
};

struct worker {
    struct sweep *sweep;
    struct open_cell *cell; /* of its present throw; NULL when there is no more work */
    int attempt;
    bool finished;
    enum status status;
    struct error error;
};

static bool is_stopping(const struct sweep *sweep)
{
    const struct sweep_client *client = sweep->client;
    return sweep->failed || (client->should_stop && client->should_stop(client->context));
}

static void fail(struct sweep *sweep, enum status status, const struct error *error)
{
    if (status != STATUS_OK && !sweep->failed) {
        sweep->failed = true;
        sweep->status = status;
        *sweep->error = *error;
    }
}

static void return_throw(struct worker *worker)
{
    struct sweep *sweep = worker->sweep;
    const struct sweep_client *client = sweep->client;
    struct open_cell *cell = worker->cell;
    fail(sweep, worker->status, &worker->error);
    cell->returned++;
    cell->finished += worker->finished;
    if (cell->finished == sweep->plan->throws) {
        fail(sweep, client->cell_done(client->context, cell->cell, cell->outcomes, &worker->error),
             &worker->error);
    }
    if (worker->finished && client->throw_done) {
        client->throw_done(client->context);
    }
    if (cell->returned == sweep->plan->throws) {
        free(cell);
    }
}

static void open_next_cell(struct sweep *sweep)
{
    const struct sweep_client *client = sweep->client;
    while (!sweep->filling && !sweep->failed && sweep->next_cell < plan_cells(sweep->plan)) {
        int cell = sweep->next_cell++;
        if (client->wants_cell && !client->wants_cell(client->context, cell)) {
            continue;
        }
        size_t outcomes = (size_t)sweep->plan->throws * sizeof(struct outcome);
        sweep->filling = calloc(1, sizeof(struct open_cell) + outcomes);
        if (sweep->filling) {
            sweep->filling->cell = cell;
        } else {
            struct error error;
            fail(sweep, FAIL_MEMORY(&error), &error);
        }
    }
}

/* Hands in the worker's last throw, and gives it the next. */
static void exchange(void *context)
{
    struct worker *worker = context;
    struct sweep *sweep = worker->sweep;
    if (worker->cell) {
        return_throw(worker);
    }
    open_next_cell(sweep);
    worker->cell = is_stopping(sweep) ? NULL : sweep->filling;
    if (worker->cell) {
        worker->attempt = worker->cell->started++;
        if (worker->cell->started == sweep->plan->throws) {
            sweep->filling = NULL;
        }
    }
}

static void make_throw(struct worker *worker, struct settle_cache *cache)
{
    struct trial trial;
    worker->status = trial_start(&trial, worker->sweep->plan, worker->cell->cell, worker->attempt,
                                 cache, &worker->error);
    while (!trial_is_over(&trial) && !is_stopping(worker->sweep)) {
        worker->status = trial_advance(&trial, &worker->error);
    }
    worker->finished = worker->status == STATUS_OK && trial_is_over(&trial);
    worker->cell->outcomes[worker->attempt] = trial.outcome;
    trial_end(&trial);
}

static void work(void *sweep, int job)
{
    (void)job;
    struct settle_cache *cache = settle_cache_create();
    struct worker worker = {.sweep = sweep};
    for (parallel_alone(exchange, &worker); worker.cell; parallel_alone(exchange, &worker)) {
        make_throw(&worker, cache);
    }
    settle_cache_destroy(cache);
}

enum status sweep_run(const struct sweep_plan *plan, int jobs, const struct sweep_client *client,
                      struct error *error)
{
    struct sweep sweep = {.plan = plan, .client = client, .error = error};
    int throws = plan_cells(plan) * plan->throws;
    parallel_run(jobs < throws ? jobs : throws, work, &sweep);
    free(sweep.filling);
    return sweep.status;
}
