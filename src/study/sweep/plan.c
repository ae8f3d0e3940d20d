#include "study/sweep/plan.h"

#include <string.h>

#include "base/random.h"
#include "text/number.h"

enum {
    KEPT_DIGITS = 12, /* so that a grid reads 0.3, not 0.30000000000000004 */
    MOST_DRAWS = 100,
};

static const char SEED[] = "world.seed";

int plan_cells(const struct sweep_plan *plan)
{
    int cells = 1;
    for (int a = 0; a < plan->axis_count; a++) {
        cells *= plan->axes[a].count;
    }
    return cells;
}

double round_to_digits(double value, int digits)
{
    char text[NUMBER_SIZE];
    number_parse(number_format_rounded(text, value, digits), &value);
    return value;
}

static double tidy(struct parameter parameter, double value)
{
    bool is_whole = parameter.key->type != PARAMETER_NUMBER;
    return is_whole ? round(value) : round_to_digits(value, KEPT_DIGITS);
}

double axis_value(const struct sweep_axis *axis, int index)
{
    if (axis->spacing == SPACING_LISTED) {
        return axis->listed[index];
    }
    int last = axis->count - 1;
    if (index == 0 || index == last) {
        return index == 0 ? axis->first : axis->last;
    }
    if (axis->spacing == SPACING_LOGARITHMIC) {
        double growth = portable_log(axis->last / axis->first) * index / last;
        return tidy(axis->parameter, axis->first * portable_exp(growth));
    }
    double value = (axis->first * (last - index) + axis->last * index) / last;
    bool is_rounded_zero = fabs(value) < 1e-12 * fabs(axis->last - axis->first);
    return is_rounded_zero ? 0 : tidy(axis->parameter, value);
}

void plan_cell_values(const struct sweep_plan *plan, int cell, double *values)
{
    for (int a = plan->axis_count - 1; a >= 0; a--) {
        values[a] = axis_value(&plan->axes[a], cell % plan->axes[a].count);
        cell /= plan->axes[a].count;
    }
}

struct sweep_plan plan_of_cell(const struct sweep_plan *plan, int cell, const double *searched)
{
    struct sweep_plan part = *plan;
    double values[MAX_AXES] = {0};
    plan_cell_values(plan, cell, values);
    part.axis_count += plan->searched_count;
    part.searched_count = 0;
    for (int a = 0; a < part.axis_count; a++) {
        struct sweep_axis *axis = &part.axes[a];
        if (a >= plan->axis_count) {
            values[a] = searched ? searched[a - plan->axis_count] : (axis->first + axis->last) / 2;
        }
        axis->spacing = SPACING_LISTED;
        axis->count = 1;
        axis->listed[0] = values[a];
    }
    return part;
}

/* FNV-1a. */
static uint64_t hash_of(const char *text)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (; *text; text++) {
        hash = (hash ^ (unsigned char)*text) * 0x100000001b3;
    }
    return hash;
}

/* A cell's first throw keeps the scenario's seed. The others are drawn from it, not counted up, so
 * that sweeps with seeds 1 and 2 have no throw in common. Throw k has one seed in every cell:
 * neighbours then share their settled water, and differ by their parameters, not by their luck. */
static int seed_of_throw(int seed, int attempt)
{
    struct random random = random_seeded((uint64_t)seed, (uint64_t)attempt);
    return attempt == 0 ? seed : (int)(random_bits(&random) % 1000000000);
}

/* Each parameter has its own stream, so scattering one more leaves the others' draws alone. */
static double draw(const struct sweep_scatter *scatter, double centre, int seed)
{
    const struct key *key = scatter->parameter.key;
    struct random random = random_seeded((uint64_t)seed, hash_of(scatter->name));
    double sigma = scatter->relative ? scatter->sigma * fabs(centre) : scatter->sigma;
    for (int i = 0; i < MOST_DRAWS; i++) {
        double value = tidy(scatter->parameter, centre + sigma * random_normal(&random));
        if (value >= key->low && value <= key->high) {
            return value;
        }
    }
    /* The range is so much narrower than sigma that the bell is flat across it. */
    return tidy(scatter->parameter, random_between(&random, key->low, key->high));
}

static enum status apply(struct scenario *scenario, struct throw_settings *settings,
                         const char *name, double value, struct error *error)
{
    int at = 0;
    while (at < settings->count && strcmp(settings->names[at], name) != 0) {
        at++;
    }
    settings->count += at == settings->count;
    settings->names[at] = name;
    settings->values[at] = value;
    return scenario_set_number(scenario, name, value, error);
}

enum status plan_throw(const struct sweep_plan *plan, int cell, int attempt,
                       struct scenario *scenario, struct throw_settings *settings,
                       struct error *error)
{
    struct scenario unwanted;
    scenario = scenario ? scenario : &unwanted;
    settings->count = 0;
    TRY(scenario_copy(scenario, plan->scenario, error));
    scenario->record.last = AUTO_INTEGER; /* a recording ends where its own throw did */
    enum status status = STATUS_OK;
    double values[MAX_AXES] = {0};
    plan_cell_values(plan, cell, values);
    for (int a = 0; a < plan->axis_count && status == STATUS_OK; a++) {
        status = apply(scenario, settings, plan->axes[a].name, values[a], error);
    }
    int seed = seed_of_throw(scenario->world.seed, attempt);
    for (int s = 0; s < plan->scatter_count && status == STATUS_OK; s++) {
        const struct sweep_scatter *scatter = &plan->scatters[s];
        double value = draw(scatter, parameter_number(scenario, scatter->parameter), seed);
        status = apply(scenario, settings, scatter->name, value, error);
    }
    if (status == STATUS_OK) {
        status = apply(scenario, settings, SEED, seed, error);
    }
    if (status != STATUS_OK || scenario == &unwanted) {
        scenario_free(scenario);
    }
    return status;
}

static void add_numbers(struct buffer *text, const char *name, double a, double b, int whole)
{
    char numbers[2][NUMBER_SIZE];
    buffer_printf(text, "%s %s %s %d\n", name, number_format(numbers[0], a),
                  number_format(numbers[1], b), whole);
}

enum status plan_id(const struct sweep_plan *plan, int *id, struct error *error)
{
    /* Only read, so it may share the arrays. A file's name and title change no result. */
    struct scenario nameless = *plan->scenario;
    nameless.name[0] = nameless.scene.title[0] = nameless.scene.watch[0] = '\0';

    struct buffer text = {0};
    scenario_write(&nameless, SCENARIO_CHANGES, &text);
    buffer_printf(&text, "%d %d\n", PHYSICS_REVISION, plan->throws);
    for (const struct sweep_axis *a = plan->axes; a < plan->axes + plan->axis_count; a++) {
        add_numbers(&text, a->name, a->first, a->last, a->count);
        for (int i = 0; a->spacing != SPACING_EVEN && i < a->count; i++) {
            add_numbers(&text, "at", 0, axis_value(a, i), i);
        }
    }
    for (int a = plan->axis_count; a < plan->axis_count + plan->searched_count; a++) {
        const struct sweep_axis *range = &plan->axes[a];
        add_numbers(&text, range->name, range->first, range->last,
                    plan_tries(plan) + plan->reused_id);
    }
    for (int s = 0; s < plan->scatter_count; s++) {
        const struct sweep_scatter *scatter = &plan->scatters[s];
        add_numbers(&text, scatter->name, 0, scatter->sigma, scatter->relative);
    }
    *id = (int)(100000000 + hash_of(buffer_text(&text)) % 900000000);
    enum status status = buffer_status(&text, error);
    buffer_free(&text);
    return status;
}

enum status settings_blame(const struct throw_settings *settings, enum status status,
                           struct error *error)
{
    struct buffer text = {0};
    for (int i = 0; i < settings->count; i++) {
        buffer_printf(&text, " --set %s=", settings->names[i]);
        buffer_add_number(&text, settings->values[i]);
    }
    error_prefix(error, "with%s: ", buffer_text(&text));
    buffer_free(&text);
    return status;
}
