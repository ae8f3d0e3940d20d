/* Over the whole allowed range of every parameter, a run stays finite or stops with its cause. A
 * failure prints the command that shows it. RANGE_SEEDS=N in the environment draws more worlds. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "scenario/parameters/parameters.h"
#include "scenario/sections.h"
#include "session/session.h"
#include "support/suite.h"

enum {
    STEPS = 150,
    SEEDS = 60,
    MOST_SETTINGS = 8,
    MOST_DROPLETS = 60, /* more change nothing here but the time taken */
};

/* Between them they use every section. */
static const struct start {
    const char *scene, *setting;
} STARTS[] = {
    {"flip", "throw.up=-3"},       {"flip", "throw.mode=swing"},  {"flip", "water.model=ice"},
    {"flip", "planet.radius=0.1"}, {"flip", "water.model=balls"}, {"dam", "world.seed=2"},
    {"pendulum", "world.seed=2"},  {"pair", "world.seed=2"},      {"collide", "world.seed=2"},
    {"spring", "world.seed=2"},    {"cannon", "world.seed=2"},    {"orbit", "world.seed=2"},
    {"float", "world.seed=2"},     {"incline", "world.seed=2"},   {"spinner", "planet.radius=1"},
};

struct trial {
    struct scenario scenario;
    struct buffer command;
};

static void set(struct trial *trial, struct parameter parameter, double value)
{
    struct error error;
    char name[PARAMETER_NAME_SIZE];
    if (strcmp(parameter.key->name, "droplets") == 0) {
        value = fmin(value, MOST_DROPLETS);
    }
    assert_ok(parameter_set_number(&trial->scenario, parameter, value, &error), error);
    buffer_printf(&trial->command, " --set %s=", parameter_name(&trial->scenario, parameter, name));
    parameter_write(&trial->scenario, parameter, &trial->command);
}

static struct trial begin(struct start start)
{
    struct trial trial = {0};
    struct error error;
    assert_ok(scenario_open(&trial.scenario, start.scene, &error), error);
    assert_ok(scenario_assign(&trial.scenario, start.setting, &error), error);
    buffer_printf(&trial.command, "bottleflip run %s --set %s", start.scene, start.setting);
    for (struct parameter each = {0}; parameter_next(&trial.scenario, &each);) {
        if (strcmp(each.key->name, "droplets") == 0) {
            set(&trial, each, 20);
        }
    }
    return trial;
}

static void discard(struct trial *trial)
{
    scenario_free(&trial->scenario);
    buffer_free(&trial->command);
}

static void assert_finite(const struct session *session, const char *command)
{
    struct reading reading = session_reading(session);
    struct column_list columns;
    struct error error;
    assert_ok(column_list_create(&columns, &reading.world->spec, COLUMNS_ALL, &error), error);
    for (int i = 0; i < columns.count; i++) {
        char name[COLUMN_NAME_SIZE];
        if (!isfinite(column_read(&reading, columns.at[i]))) {
            ck_abort_msg("%s: %s is not finite", command,
                         column_name(reading.world, columns.at[i], name));
        }
    }
    column_list_free(&columns);
}

/* Returns whether the scenario was accepted. */
static bool run_and_discard(struct trial *trial)
{
    const char *command = buffer_text(&trial->command);
    struct session *session = NULL;
    struct error error = {{0}};
    enum status status =
        session_create(&trial->scenario, (struct session_options){0}, &session, &error);
    bool accepted = status == STATUS_OK;
    for (int step = 0; status == STATUS_OK && step < STEPS; step++) {
        status = session_step(session, &error);
    }
    if (accepted && session_now(session).step == 0) {
        assert_finite(session, command);
    }
    const char *message = error.message;
    bool is_clear = strlen(message) > 20 && !strstr(message, "nan") && !strstr(message, "inf ");
    ck_assert_msg(status == STATUS_OK || (status != STATUS_FAILED && is_clear), "%s: %s", command,
                  message);
    session_destroy(session);
    discard(trial);
    return accepted;
}

static bool moves_the_world(struct parameter parameter)
{
    return parameter.key->type <= PARAMETER_CHOICE && !parameter_is_presentation(parameter);
}

static double highest(const struct key *key)
{
    return key->choices ? key_choice_count(key) - 1 : key->high;
}

START_TEST(each_parameter_at_each_end)
{
    struct trial plain = begin(STARTS[_i]);
    int runs = 0, accepted = 0;
    for (struct parameter each = {0}; parameter_next(&plain.scenario, &each);) {
        for (int end = 0; moves_the_world(each) && each.part < 2 && end < 2; end++) {
            struct trial trial = begin(STARTS[_i]);
            set(&trial, each, end ? highest(each.key) : each.key->low);
            accepted += run_and_discard(&trial);
            runs++;
        }
    }
    discard(&plain);
    ck_assert_int_gt(accepted, runs * 2 / 3);
}
END_TEST

/* Ranges span many decades, so the exponent is what is drawn evenly. */
static double draw(struct random *random, const struct key *key)
{
    double high = highest(key);
    if (key->type != PARAMETER_NUMBER) {
        return floor(random_between(random, key->low, high + 1));
    }
    if (random_between(random, 0, 1) < 0.2) {
        return random_bits(random) % 2 ? key->low : high;
    }
    double least = key->low > 0 ? key->low : fmin(high * 1e-3, 1e-6);
    double size = exp(random_between(random, log(least), log(high)));
    return clamp(key->low < 0 && random_bits(random) % 2 ? -size : size, key->low, high);
}

static struct parameter pick(struct random *random, const struct scenario *scenario)
{
    struct parameter chosen;
    struct error error;
    assert_ok(parameter_find(scenario, "world.gravity", &chosen, &error), error);
    uint64_t seen = 0;
    for (struct parameter each = {0}; parameter_next(scenario, &each);) {
        if (moves_the_world(each) && random_bits(random) % ++seen == 0) {
            chosen = each;
        }
    }
    return chosen;
}

START_TEST(several_parameters_anywhere_in_their_ranges)
{
    const char *wanted = getenv("RANGE_SEEDS");
    long seeds = wanted ? strtol(wanted, NULL, 10) : SEEDS;
    int accepted = 0;
    for (long seed = 0; seed < seeds; seed++) {
        struct random random = random_seeded((uint64_t)seed, (uint64_t)_i);
        struct trial trial = begin(STARTS[_i]);
        for (long i = 0; i <= 1 + seed % MOST_SETTINGS; i++) {
            struct parameter parameter = pick(&random, &trial.scenario);
            set(&trial, parameter, draw(&random, parameter.key));
        }
        accepted += run_and_discard(&trial);
    }
    ck_assert_int_gt(accepted, seeds / 3);
}
END_TEST

START_TEST(the_starts_use_every_section)
{
    for (const struct section *section = SECTIONS; section->name; section++) {
        bool used = false;
        for (int i = 0; i < COUNT_OF(STARTS) && !used; i++) {
            struct trial trial = begin(STARTS[i]);
            used = part_count(&trial.scenario, section->kind) > 0;
            discard(&trial);
        }
        ck_assert_msg(used, "no start has a [%s]", section->name);
    }
}
END_TEST

const char *add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_parameter_at_each_end, 0, COUNT_OF(STARTS));
    tcase_add_loop_test(tests, several_parameters_anywhere_in_their_ranges, 0, COUNT_OF(STARTS));
    tcase_add_test(tests, the_starts_use_every_section);
    return "parameter ranges";
}
