#include "study/fit/objective.h"

#include <string.h>

enum {
    CUBIC_FRAMES = 4,
};

/* Finite differences, as shares of a parameter's size. Droplets make every result a little
 * rough, as do the steps through a blow, and a small step would measure only that roughness. */
static const double NOISY_STEP = 0.08;
static const double SMOOTH_STEP = 1e-3;

static const double BLOW_RATE = 2000; /* frames a second, to follow a bounce */
static const double MOST_FRAMES = 1e7;

/* An angle or a velocity that happens to be near zero is still changed by a useful amount. */
static double typical_size(const struct key *key, double value)
{
    if (strcmp(key->unit, "rad") == 0 || strcmp(key->name, "restitution") == 0) {
        return 1;
    }
    bool may_be_zero = strcmp(key->unit, "m/s") == 0 || strcmp(key->unit, "rad/s") == 0;
    return value == 0 || may_be_zero ? fmax(fabs(value), fmin(key->high - key->low, 1))
                                     : fabs(value);
}

static enum status take_key(struct objective *objective, const char *typed, struct error *error)
{
    struct parameter parameter;
    if (text_same(typed, TIME_OFFSET)) {
        return STATUS_OK;
    }
    TRY(parameter_find(&objective->scenario, typed, &parameter, error));
    const struct key *key = parameter.key;
    double value = parameter_number(&objective->scenario, parameter);
    struct unknown unknown = {
        .unit = key->unit, .value = value, .low = key->low, .high = key->high};
    const char *name = parameter_name(&objective->scenario, parameter, unknown.name);
    if (key->type != PARAMETER_NUMBER) {
        return FAIL(error, STATUS_BAD_INPUT, "%s does not vary smoothly, so it cannot be fitted",
                    name);
    }
    if (is_auto(value)) {
        return FAIL(error, STATUS_BAD_INPUT, "%s is auto: give it a start with --set %s=VALUE",
                    name, name);
    }
    for (int i = 0; i < objective->parameter_count; i++) {
        if (strcmp(objective->unknowns[i].name, name) == 0) {
            return FAIL(error, STATUS_BAD_INPUT, "--free names %s twice", name);
        }
    }
    if (objective->parameter_count == MAX_UNKNOWNS - 1) {
        return FAIL(error, STATUS_BAD_INPUT, "at most %d parameters can be free", MAX_UNKNOWNS - 1);
    }
    double size = typical_size(key, value);
    bool is_soft = strcmp(key->name, "stiffness") == 0 &&
                   (text_starts_with(name, "bottle.") || text_starts_with(name, "table."));
    if (is_soft) {
        unknown.value = size = 1 / sqrt(value);
        unknown.low = 1 / sqrt(0.999 * key->high);
        unknown.high = 1 / sqrt(1.001 * key->low);
        objective->scenario.world.fps = fmax(objective->scenario.world.fps, BLOW_RATE);
    }
    objective->is_softness[objective->parameter_count] = is_soft;
    objective->follows_landing |= is_soft || text_starts_with(name, "table.");
    unknown.step = (objective->is_noisy || is_soft ? NOISY_STEP : SMOOTH_STEP) * size;
    objective->sizes[objective->parameter_count] = size;
    objective->parameters[objective->parameter_count] = parameter;
    objective->unknowns[objective->parameter_count++] = unknown;
    return STATUS_OK;
}

/* How many free parameters have a name with this start and this end. */
static int count_free(const struct objective *objective, const char *start, const char *end)
{
    int count = 0;
    for (int i = 0; i < objective->parameter_count; i++) {
        const char *name = objective->unknowns[i].name;
        count += text_starts_with(name, start) && text_ends_with(name, end);
    }
    return count;
}

static bool is_coordinate(const char *name, const char *coordinate)
{
    size_t before = strlen(name) - strlen(coordinate);
    return text_ends_with(name, coordinate) && (before == 0 || name[before - 1] == '_');
}

/* A video's origin is wherever its user clicked, unless the fit is to find where things start. */
static enum freedom freedom_of(const struct objective *objective, const char *name)
{
    bool x_is_sought = count_free(objective, "", ".x");
    bool y_is_sought = count_free(objective, "", ".y") ||
                       (count_free(objective, "throw.", ".height") && !objective->follows_landing);
    if ((is_coordinate(name, "x_m") && !x_is_sought) ||
        (is_coordinate(name, "y_m") && !y_is_sought)) {
        return FREE_IN_ORIGIN;
    }
    bool is_angle = is_coordinate(name, "theta_rad") || is_coordinate(name, "theta");
    return is_angle ? FREE_IN_TURNS : FREE_IN_NOTHING;
}

static enum status take_column(struct objective *objective, const struct world *world,
                               const char *typed, struct error *error)
{
    const struct table *measured = objective->request->measured;
    if (objective->target_count == MAX_TARGETS) {
        return FAIL(error, STATUS_BAD_INPUT, "at most %d columns can be fitted", MAX_TARGETS);
    }
    int column;
    TRY(table_choose(measured, typed, &column, error));
    const char *name = measured->columns[column].name;
    struct probe probe;
    if (probe_find(world, name, &probe, error) != STATUS_OK) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the scene has no column like '%s': say what it is, as in --map 'omega=%s'",
                    name, name);
    }
    objective->targets[objective->target_count++] =
        (struct fitted_column){.column = column,
                               .probe = probe,
                               .freedom = freedom_of(objective, name),
                               .spread = table_spread(measured, column),
                               .limit = fit_sensor_limit(measured, column),
                               .weight = 1};
    return STATUS_OK;
}

/* Each measured column that changes, whose name is one of these two or ends in one. */
static void take_every(struct objective *objective, const struct world *world, const char *first,
                       const char *second)
{
    const struct table *measured = objective->request->measured;
    for (int i = 0; i < measured->column_count; i++) {
        const char *name = measured->columns[i].name;
        bool is_wanted = is_coordinate(name, first) || is_coordinate(name, second);
        bool is_water = strcmp(name, "water_x_m") == 0 || strcmp(name, "water_y_m") == 0;
        struct error unknown_to_the_scene;
        if (is_wanted && is_water == text_starts_with(first, "water_") &&
            table_spread(measured, i) > 0) {
            take_column(objective, world, name, &unknown_to_the_scene);
        }
    }
}

/* Whether every free parameter is one that shows in a bottle's turning. */
static bool angle_is_enough(const struct objective *objective)
{
    static const char *const STARTS[] = {"throw.spin", "throw.angle", "water.",
                                         "bottle.",    "chain.",      "balls."};
    int found = 0;
    for (int i = 0; i < COUNT_OF(STARTS); i++) {
        found += count_free(objective, STARTS[i], "");
    }
    return found == objective->parameter_count;
}

/* Spins and velocities are worked out from angles and positions, so they add nothing to those. */
static enum status choose_columns(struct objective *objective, const struct world *world,
                                  struct error *error)
{
    if (objective->request->columns) {
        char names[MAX_TARGETS * HEADING_SIZE];
        for (char *rest = text_copy_into(names, sizeof names, objective->request->columns); rest;) {
            TRY(take_column(objective, world, text_next_item(&rest), error));
        }
        return STATUS_OK;
    }
    if (objective->is_drop) {
        take_every(objective, world, "y_m", "y_m"); /* a drop shows in nothing else */
        if (objective->target_count > 0) {
            return STATUS_OK;
        }
    }
    take_every(objective, world, "theta_rad", "theta");
    if (objective->target_count == 0) {
        take_every(objective, world, "omega_rad_s", "omega_rad_s");
    }
    int turning = objective->target_count;
    if (turning == 0 || !angle_is_enough(objective)) {
        take_every(objective, world, "x_m", "y_m");
        if (objective->target_count == turning) {
            take_every(objective, world, "vx_m_s", "vy_m_s");
        }
    }
    take_every(objective, world, "y", "y"); /* the heights of a chain's droplets */
    if (objective->target_count == 0) {
        take_every(objective, world, "water_x_m", "water_y_m");
    }
    if (objective->target_count == 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the measurement has no angle, spin or position that changes: name one, as "
                    "in --map theta=COLUMN");
    }
    return STATUS_OK;
}

enum status objective_create(struct objective *objective, const struct scenario *scenario,
                             const struct fit_request *request, struct error *error)
{
    *objective = (struct objective){.request = request,
                                    .frame = 1 / scenario->world.fps,
                                    .follows_landing = request->landing,
                                    .flight = NAN};
    for (int i = 0; i < scenario->world.bottle_count; i++) {
        enum contents_model model = scenario->world.bottles[i].water.model;
        objective->is_noisy |= model == CONTENTS_FLUID || model == CONTENTS_BALLS;
    }
    TRY(fit_find_times(request, &objective->times, &objective->span, error));
    TRY(scenario_copy(&objective->scenario, scenario, error));
    char names[MAX_UNKNOWNS * UNKNOWN_NAME_SIZE];
    for (char *rest = text_copy_into(names, sizeof names, request->keys); rest;) {
        TRY(take_key(objective, text_next_item(&rest), error));
    }
    const struct throw_spec *throw = &scenario->world.bottles[0].throw;
    objective->is_drop = objective->follows_landing && scenario->world.bottle_count > 0 &&
                         throw->spin == 0 && throw->forward == 0;
    for (int i = 0; objective->is_drop && i < objective->parameter_count; i++) {
        objective->unknowns[i].step *= objective->is_softness[i] || objective->is_noisy ? 1 : 5;
        /* A drop may show any rebound. The least ones are all alike, so a search would stay there.
         */
        if (text_same(objective->unknowns[i].name, "table.restitution")) {
            objective->unknowns[i].value = 0.45;
            objective->unknowns[i].low = 0.03;
        }
    }
    double frame = 1 / objective->scenario.world.fps;
    *objective_offset(objective) =
        (struct unknown){.name = TIME_OFFSET,
                         .unit = "s",
                         .value = request->offset,
                         .low = -INFINITY,
                         .high = INFINITY,
                         .step = objective->is_noisy ? 2 * frame : frame / 10};
    objective->unknown_count = objective->parameter_count + is_auto(request->offset);
    if (objective->unknown_count == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "nothing is left to fit");
    }
    struct session *session = NULL;
    TRY(session_create(&objective->scenario, (struct session_options){0}, &session, error));
    enum status status = choose_columns(objective, session_world(session), error);
    session_destroy(session);
    return status;
}

static double parameter_value(const struct objective *objective, const double *values, int index)
{
    return objective->is_softness[index] ? 1 / square(values[index]) : values[index];
}

enum status objective_apply(const struct objective *objective, const double *values,
                            struct scenario *scenario, struct error *error)
{
    for (int i = 0; i < objective->parameter_count; i++) {
        TRY(parameter_set_number(scenario, objective->parameters[i],
                                 parameter_value(objective, values, i), error));
    }
    return STATUS_OK;
}

void objective_set_duration(struct objective *objective, double duration)
{
    if (!objective->flight_only &&
        (duration > objective->duration || duration < 0.7 * objective->duration)) {
        objective->duration = 1.1 * duration; /* the offset will move a little */
        table_free(&objective->prediction);
    }
}

static enum status record(struct objective *objective, struct session *session, size_t frames,
                          struct error *error)
{
    struct table *table = &objective->prediction;
    for (int i = 0; i < objective->target_count; i++) {
        TRY(table_add(table, "") ? STATUS_OK : FAIL_MEMORY(error));
    }
    objective->touchdown = NAN;
    while (table->row_count < frames) {
        struct reading reading = session_reading(session);
        const struct bottle *bottle = reading.world->bottle_count ? reading.world->bottles : NULL;
        if (bottle && bottle->flight.touched && isnan(objective->touchdown)) {
            objective->touchdown = bottle->flight.touchdown_time;
        }
        bool is_down = !isnan(objective->touchdown) || (bottle && bottle->body->pinned);
        if (objective->flight_only && table->row_count >= CUBIC_FRAMES && is_down) {
            break;
        }
        double row[MAX_TARGETS];
        for (int i = 0; i < objective->target_count; i++) {
            row[i] = probe_read(objective->targets[i].probe, &reading);
        }
        TRY(table_add_row(table, row, error));
        TRY(session_advance(session, error));
    }
    return STATUS_OK;
}

enum status objective_predict(struct objective *objective, const double *values,
                              struct error *error)
{
    double shown[MAX_UNKNOWNS];
    bool is_known = objective->prediction.row_count > 0;
    for (int i = 0; i < objective->parameter_count; i++) {
        is_known &= values[i] == objective->predicted_with[i];
        objective->predicted_with[i] = values[i];
        shown[i] = parameter_value(objective, values, i);
    }
    if (is_known) {
        return STATUS_OK;
    }
    table_free(&objective->prediction);
    objective->runs++;
    if (objective->request->progress) {
        objective->request->progress(objective->request->context, objective->runs,
                                     objective->unknowns, shown, objective->parameter_count);
    }
    TRY(objective_apply(objective, values, &objective->scenario, error));
    double frames = objective->duration * objective->scenario.world.fps;
    if (!(frames < MOST_FRAMES)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the measurement spans more than %.0f frames: is its time in seconds? Choose "
                    "a part with --from and --to",
                    MOST_FRAMES);
    }
    struct session *session;
    struct session_options options = {.world = {.threads = objective->request->threads}};
    TRY(session_create(&objective->scenario, options, &session, error));
    enum status status = record(objective, session, (size_t)fmax(frames, 0) + CUBIC_FRAMES, error);
    objective->prediction.row_count = status == STATUS_OK ? objective->prediction.row_count : 0;
    session_destroy(session);
    return status;
}

double objective_predicted_at(const struct objective *objective, int target, double time)
{
    double frames = time * objective->scenario.world.fps;
    double last = (double)(objective->prediction.row_count - 1);
    double first = clamp(floor(frames) - 1, 0, last - 3);
    const double *at = objective->prediction.columns[target].values + (size_t)first;
    double a = at[0], b = at[1], c = at[2], d = at[3];
    if (frames < 0 || frames > last) {
        return frames < 0 ? a + frames * (b - a) : d + (frames - last) * (d - c);
    }
    double u = frames - first; /* Newton's forward differences */
    return a + u * (b - a + (u - 1) / 2 * (c - 2 * b + a + (u - 2) / 3 * (d - 3 * (c - b) - a)));
}

/* Measurement less model; NAN for a row that is not compared. */
static double difference_at(const struct objective *objective, int target, size_t row,
                            double offset)
{
    const struct fitted_column *fitted = &objective->targets[target];
    double measured = table_at(objective->request->measured, row, fitted->column);
    if (!window_holds(objective->window, objective->times[row]) ||
        fabs(measured) >= fitted->limit) {
        return NAN;
    }
    return measured - objective_predicted_at(objective, target, objective->times[row] - offset);
}

static double find_shift(const struct objective *objective, int target, double offset)
{
    enum freedom freedom = objective->targets[target].freedom;
    double sum = 0;
    double count = 0;
    for (size_t row = 0; row < objective->request->measured->row_count; row++) {
        double difference = difference_at(objective, target, row, offset);
        if (isnan(difference)) {
            continue;
        }
        if (freedom != FREE_IN_ORIGIN) {
            /* Turns are counted at the start, before a wrong spin has had time to add one. */
            return freedom == FREE_IN_TURNS ? 2 * PI * round(difference / (2 * PI)) : 0;
        }
        sum += difference;
        count++;
    }
    return count > 0 ? sum / count : 0;
}

size_t objective_compare(struct objective *objective, double offset, double *residuals)
{
    size_t count = 0;
    for (int i = 0; i < objective->target_count; i++) {
        struct fitted_column *target = &objective->targets[i];
        target->shift = find_shift(objective, i, offset);
        size_t first = count;
        double squares = 0;
        for (size_t row = 0; row < objective->request->measured->row_count; row++) {
            double residual = difference_at(objective, i, row, offset) - target->shift;
            if (isnan(residual)) {
                continue;
            }
            squares += square(residual);
            if (residuals) {
                residuals[count] = target->weight * residual;
            }
            count++;
        }
        target->residual = count > first ? sqrt(squares / (double)(count - first)) : 0;
    }
    return count;
}

double objective_misfit(struct objective *objective, double offset)
{
    if (objective_compare(objective, offset, NULL) < 3 * (size_t)objective->target_count) {
        return INFINITY;
    }
    double misfit = 0;
    for (int i = 0; i < objective->target_count; i++) {
        double spread = objective->targets[i].spread;
        misfit += spread > 0 ? square(objective->targets[i].residual / spread) : 0;
    }
    return misfit;
}

enum status objective_evaluate(void *context, const double *values, double *residuals,
                               struct error *error)
{
    struct objective *objective = context;
    bool offset_is_free = objective->unknown_count > objective->parameter_count;
    TRY(objective_predict(objective, values, error));
    objective_compare(
        objective, offset_is_free ? values[objective->parameter_count] : objective->request->offset,
        residuals);
    return STATUS_OK;
}
