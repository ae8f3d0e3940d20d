/* bottleflip run */
#include "cli/commands.h"
#include "cli/progress.h"
#include "platform/process.h"
#include "text/number.h"

static const int BOTTLES_DESCRIBED = 4;

static enum status apply_time(const struct arguments *arguments, struct scenario *scenario,
                              struct error *error)
{
    double time = AUTO;
    TRY(option_quantity(arguments, "time", "s", 0, 1e10, &time, error));
    bool is_given = !is_auto(time);
    double frames = whole_frames((is_given ? time : scenario->scene.length) * scenario->world.fps);
    if (frames > LAST_FRAME) {
        return FAIL(
            error, STATUS_BAD_INPUT,
            "%s: that is %.3g frames, and the limit is %.0f; shorten it, or lower world.fps",
            is_given ? "--time" : "scene.length", frames, LAST_FRAME);
    }
    if (is_given) {
        scenario->record.last = (int)frames;
        if (scenario->record.last < scenario->record.first) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "--time ends at frame %d, before the recording starts (record.first = %d)",
                        scenario->record.last, scenario->record.first);
        }
    }
    return STATUS_OK;
}

/* Stops early, without a failure of its own, if the recorder has stopped. */
static enum status play_out(struct session *session, const struct recorder *recorder,
                            struct error *error)
{
    struct run_progress progress = {.line = progress_start("frames")};
    long long first = session_scenario(session)->record.first;
    enum status status = STATUS_OK;
    while (status == STATUS_OK && !recorder_has_stopped(recorder) &&
           (!session_is_finished(session) || session_now(session).frame < first)) {
        status = session_step(session, error);
        run_progress_update(&progress, session);
        if (status == STATUS_OK && signals_stop_requested()) {
            status =
                FAIL(error, STATUS_FAILED, "interrupted at frame %lld", session_now(session).frame);
        }
    }
    progress_erase(&progress.line);
    return status;
}

static void describe_bottle(const struct bottle *bottle, bool is_named, struct buffer *line)
{
    const struct flight *flight = &bottle->flight;
    buffer_printf(line, "%s%s%s", is_named ? bottle->body->name : "", is_named ? " " : "",
                  flight->phase == PHASE_LANDING ? "not yet at rest" : phase_name(flight->phase));
    if (flight->touched && flight->release_spin != 0) {
        buffer_printf(line, " (touchdown at %.3f s and %.1f deg, spin %.3g to %.3g rad/s)",
                      flight->touchdown_time, flight->touchdown_angle / DEGREE,
                      flight->release_spin, flight->touchdown_spin);
    }
    buffer_add(line, ", ");
}

/* One line; with `compare`, another for each comparison. */
static void report_result(const struct session *session, bool compare)
{
    const struct world *world = session_world(session);
    const struct comparisons *comparisons = session_comparisons(session);
    struct buffer text = {0};
    bool has_verdicts = false;
    for (int i = 0; world->table && i < world->bottle_count && i < BOTTLES_DESCRIBED; i++) {
        if (world->bottles[i].flight.phase != PHASE_HELD) {
            describe_bottle(&world->bottles[i], world->bottle_count > 1, &text);
            has_verdicts = true;
        }
    }
    char time[NUMBER_SIZE];
    long long frames = session_now(session).frame;
    buffer_printf(&text, "%s s in %lld frame%s", number_format_rounded(time, world->clock.time, 6),
                  frames, frames == 1 ? "" : "s");
    int shown = compare ? comparisons_count(comparisons)
                        : !has_verdicts && comparisons_count(comparisons) > 0;
    for (int i = 0; i < shown; i++) {
        char line[256];
        comparison_describe(comparisons_get(comparisons, i), line, sizeof line);
        buffer_printf(&text, "%s%s", compare ? "\n" : "; ", line);
    }
    fprintf(stderr, "%s: %s\n", session_scenario(session)->name, buffer_text(&text));
    buffer_free(&text);
}

static enum status record(const struct arguments *arguments, struct session *session,
                          struct error *error)
{
    struct recorder_options options = {
        .path = option_text(arguments, "output"),
        .droplets_path = option_text(arguments, "droplets"),
        .force = option_given(arguments, "force"),
        .first = session_scenario(session)->record.first,
    };
    struct recorder *recorder = NULL;
    signals_catch_stop();
    TRY(recorder_start(session, options, &recorder, error));
    enum status status = play_out(session, recorder, error);
    struct error later;
    enum status stopped = recorder_stop(recorder, status == STATUS_OK ? error : &later);
    status = status == STATUS_OK ? stopped : status;
    if (status == STATUS_OK && session_is_finished(session) && !progress_is_step()) {
        report_result(session, option_given(arguments, "compare"));
    }
    return status;
}

static enum status run(const struct arguments *arguments, struct scenario *scenario,
                       struct error *error)
{
    struct session_options options = {0};
    TRY(apply_time(arguments, scenario, error));
    TRY(cli_threads(arguments, &options.world.threads, error));
    if (option_given(arguments, "droplets") && scenario->world.bottle_count == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "--droplets: this scene has no bottle");
    }
    TRY(cli_check_recording(arguments, option_text(arguments, "output"), error));
    TRY(cli_check_output(arguments, option_text(arguments, "droplets"), error));
    if (option_given(arguments, "aim")) {
        TRY(scenario_aim(scenario, error));
    }
    struct session *session = NULL;
    TRY(session_create(scenario, options, &session, error));
    enum status status = record(arguments, session, error);
    session_destroy(session);
    return status;
}

static const struct command_option OPTIONS[] = {
    OPTION_SET,
    OPTION_ENCODING,
    {"time", 0, "S", "simulated seconds to run, whatever the verdict"},
    OPTION_EVERY,
    OPTION_COLUMNS,
    {"droplets", 0, "FILE", "also write every droplet's position to FILE"},
    {"aim", 0, NULL, "first solve the launch that hits the scene's target"},
    {"compare", 0, NULL, "print every comparison of theory and measurement"},
    OPTION_THREADS,
    {"output", 'o', "FILE", "write the CSV to FILE, and its scenario beside it"},
    OPTION_FORCE,
    {0},
};

const struct command RUN_COMMAND = {
    .name = "run",
    .operands = "SCENE",
    .summary = "run a scene with no screen, and write its CSV",
    .details = "The CSV goes to stdout, and a one-line result to stderr. With no --time it\n"
               "runs until the verdict, or for the scene's own length.\n",
    .example = "bottleflip run flip --set water.fill=25% -o quarter.csv",
    .options = OPTIONS,
    .run_scene = run,
};
