#include "study/tolerance.h"

#include <string.h>

#include "session/session.h"
#include "text/words.h"

/* Scales that show whole grams weigh the bottle, and the water as a difference. A ruler reads an
 * edge to 1 mm, but the middle of a band or a point of balance less well. */
static const double USUAL_BANDS = 0.002;
static const struct {
    const char *key, *sigma, *words;
} USUAL[] = {
    {"bottle.mass", "0.5g", "the empty mass"},
    {"water.volume", "2ml", "the amount of water"},
    {"bottle.height", "1mm", "the height"},
    {"bottle.radius", "0.5mm", "the radius"},
    {"bottle.height_scale", "0.5%", "the height"},
    {"bottle.radius_scale", "1.5%", "the radius"},
    {"bottle.centre", "3mm", "the empty bottle's point of balance"},
};

/* Replaces any that has this name. A fill is kept as a volume, which a wider bottle does not
 * change. */
static enum status set_sigma(struct tolerances *tolerances, const struct session *session,
                             const char *name, const char *sigma, struct error *error)
{
    const struct scenario *scene = session_settings(session);
    struct parameter parameter;
    TRY(parameter_find(scene, name, &parameter, error));
    if (parameter.key->type != PARAMETER_NUMBER || text_starts_with(name, "throw.")) {
        return FAIL(error, STATUS_BAD_INPUT, "%s is not measured on the bottle or the table", name);
    }
    bool is_fill = parameter_is(parameter, "water", "fill"), is_share = strchr(sigma, '%') != NULL;
    struct tolerance new = {0};
    TRY(spread_parse(sigma, is_share ? "" : parameter.key->unit, &new.sigma, error));
    TRY(is_fill ? parameter_find(scene, "water.volume", &parameter, error) : STATUS_OK);
    parameter_name(scene, parameter, new.name);
    new.value = unless_auto(parameter_number(scene, parameter), auto_value(session, parameter));
    new.sigma *= is_share  ? fabs(new.value)
                 : is_fill ? session_world(session)->bottles[0].vessel.volume
                           : 1;
    if (!parameter_applies(scene, parameter) || !isfinite(new.value)) {
        return FAIL(error, STATUS_BAD_INPUT, "%s has no effect in this scene", name);
    }
    if (new.sigma < 0 || (new.value > 0 && new.sigma > new.value)) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "SIGMA must be from 0 to the value, %g %s; give it its unit", new.value,
                    parameter.key->unit);
    }
    int at = 0;
    while (at < tolerances->count && strcmp(tolerances->at[at].name, new.name) != 0) {
        at++;
    }
    if (at == MAX_TOLERANCES) {
        return FAIL(error, STATUS_BAD_INPUT, "at most %d values have a tolerance", MAX_TOLERANCES);
    }
    new.words = tolerances->at[at].words;
    tolerances->at[at] = new;
    tolerances->count += at == tolerances->count;
    return STATUS_OK;
}

static enum status read_typed(struct tolerances *tolerances, const struct session *session,
                              const char *typed, struct error *error)
{
    char name[2 * PARAMETER_NAME_SIZE],
        *sigma = strchr(text_copy_into(name, sizeof name, typed), '=');
    if (!sigma) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "write KEY=SIGMA, as in bottle.mass=0.1g or bands=1mm");
    }
    *sigma++ = '\0';
    if (!text_same(text_trim(name), "bands")) {
        return set_sigma(tolerances, session, text_trim(name), sigma, error);
    }
    TRY(spread_parse(sigma, "m", &tolerances->bands, error));
    return tolerances->bands >= 0 && tolerances->bands <= 0.02
               ? STATUS_OK
               : FAIL(error, STATUS_BAD_INPUT, "SIGMA must be from 0 to 20mm; give it its unit");
}

enum status tolerances_read(struct tolerances *tolerances, const struct scenario *scene,
                            const char *const *typed, struct error *error)
{
    *tolerances = (struct tolerances){.bands = USUAL_BANDS};
    struct session *session;
    TRY(session_create(scene, (struct session_options){0}, &session, error));
    bool is_outlined =
        scene->world.bottle_count > 0 && scene->world.bottles[0].vessel.shape == VESSEL_PROFILE;
    for (int i = 0; i < COUNT_OF(USUAL); i++) { /* one that this bottle lacks is left out */
        if ((is_outlined || !text_ends_with(USUAL[i].key, "_scale")) &&
            set_sigma(tolerances, session, USUAL[i].key, USUAL[i].sigma, error) == STATUS_OK) {
            tolerances->at[tolerances->count - 1].words = USUAL[i].words;
        }
    }
    enum status status = STATUS_OK;
    while (*typed && (status = read_typed(tolerances, session, *typed, error)) == STATUS_OK) {
        typed++;
    }
    session_destroy(session);
    int kept = 0;
    for (int i = 0; i < tolerances->count; i++) {
        tolerances->at[kept] = tolerances->at[i];
        kept += tolerances->at[i].sigma > 0;
    }
    tolerances->count = kept;
    return EXPLAINED(status, error, "--tolerance %s: ", *typed);
}

/* Ice needs no settling, so this is quick. */
static bool can_be_made(const struct scenario *scenario)
{
    struct world *world;
    struct error cause;
    bool is_made = scenario_freeze(scenario, &world, &cause) == STATUS_OK;
    world_destroy(is_made ? world : NULL);
    return is_made;
}

void tolerances_apply(const struct tolerances *tolerances, const double *deviations,
                      struct scenario *scenario)
{
    for (int halves = 2; halves >= 0 && (halves == 2 || !can_be_made(scenario)); halves--) {
        for (int i = 0; i < tolerances->count; i++) {
            const struct tolerance *at = &tolerances->at[i];
            struct error beyond_range;
            scenario_set_number(scenario, at->name,
                                at->value + halves * deviations[i] * at->sigma / 2, &beyond_range);
        }
    }
}
