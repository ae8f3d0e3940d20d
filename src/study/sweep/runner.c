/* The unit of work is a throw, not a cell, so that one cell of many throws fills every core too. */
#include "study/sweep/runner.h"

#include <stdlib.h>

#include "study/parallel.h"

/* One core's throw, which outlasts a pause. */
struct worker {
    struct runner *runner;
    struct planned_throw throw; /* has no plan when there is no more work */
    struct trial trial;
    enum status status;
    struct error error;
};

struct runner {
    struct runner_client client;
    int offered, total;                  /* throws */
    const struct worker *_Atomic failed; /* the first that did, or NULL */
    int worker_count;
    struct worker workers[];
};

struct runner *runner_create(struct runner_client client, int jobs)
{
    int total = plan_cells(client.plan) * client.plan->throws;
    jobs = jobs < total ? jobs : total;
    struct runner *runner = calloc(1, sizeof *runner + (size_t)jobs * sizeof *runner->workers);
    if (runner) {
        *runner = (struct runner){.client = client, .total = total, .worker_count = jobs};
        for (int i = 0; i < jobs; i++) {
            runner->workers[i] = (struct worker){.runner = runner};
        }
    }
    return runner;
}

static void choose_throw(void *context)
{
    struct worker *worker = context;
    struct runner *runner = worker->runner;
    const struct runner_client *client = &runner->client;
    while (runner->offered < runner->total) {
        div_t number = div(runner->offered++, client->plan->throws);
        worker->throw = (struct planned_throw){client->plan, number.quot, number.rem};
        if (!client->choose || client->choose(client->context, &worker->throw)) {
            return;
        }
    }
    worker->throw.plan = NULL;
}

static void hand_in(void *context)
{
    struct worker *worker = context;
    struct runner *runner = worker->runner;
    if (worker->status == STATUS_OK) {
        worker->status = runner->client.take(runner->client.context, worker->throw,
                                             &worker->trial.outcome, &worker->error);
    }
    if (worker->status != STATUS_OK && !runner->failed) {
        runner->failed = worker;
    }
}

static void work(void *context, int job)
{
    struct runner *runner = context;
    struct worker *worker = &runner->workers[job];
    const struct planned_throw *throw = &worker->throw;
    for (bool paused = false; !paused && !runner->failed;) {
        if (trial_is_over(&worker->trial)) {
            parallel_alone(choose_throw, worker);
            if (!throw->plan) {
                return;
            }
            worker->status = trial_start(&worker->trial, throw->plan, throw->cell, throw->attempt,
                                         &worker->error);
        } else {
            worker->status = trial_advance(&worker->trial, &worker->error);
        }
        if (trial_is_over(&worker->trial)) {
            parallel_alone(hand_in, worker);
        }
        paused = runner->client.should_pause && runner->client.should_pause(runner->client.context);
    }
}

enum status runner_work(struct runner *runner, struct error *error)
{
    parallel_run(runner->worker_count, work, runner);
    const struct worker *failed = runner->failed;
    if (failed) {
        *error = failed->error;
    }
    return failed ? failed->status : STATUS_OK;
}

void runner_destroy(struct runner *runner)
{
    for (int i = 0; runner && i < runner->worker_count; i++) {
        trial_end(&runner->workers[i].trial);
    }
    free(runner);
}

enum status runner_run(struct runner_client client, int jobs, struct error *error)
{
    struct runner *runner = runner_create(client, jobs);
    enum status status = runner ? runner_work(runner, error) : FAIL_MEMORY(error);
    runner_destroy(runner);
    return status;
}
