#include "cli/run_report.h"

#include "cli/shared.h"
#include "physics/step_size.h"
#include "physics/throw/throw.h"
#include "platform/clock.h"
#include "text/number.h"

static const double SHOW_SECONDS = 0.5;
static const double LONG_RUN_SECONDS = 600;
static const int MANY_DROPLETS = 50000;
static const int BOTTLES_DESCRIBED = 4;

void announce_settling(const struct world_spec *world)
{
    for (int i = 0; i < world->bottle_count; i++) {
        const struct water_spec *water = &world->bottles[i].water;
        if (water->model == CONTENTS_FLUID && water->droplets > MANY_DROPLETS) {
            cli_note("settling %d droplets, which may take minutes", water->droplets);
        }
    }
}

static double frames_in_all(const struct session *session)
{
    int last = session_scenario(session)->record.last;
    double by_length = (double)session_throw_start(session) + session_throw_frames(session);
    return last != AUTO_INTEGER ? last : fmax(by_length, (double)session_last_frame(session));
}

static void announce(const struct session *session, double seconds_a_frame)
{
    const struct world *world = session_world(session);
    double frames = frames_in_all(session);
    bool open_ended =
        session_awaits_verdict(session) && session_scenario(session)->record.last == AUTO_INTEGER;
    /* A verdict usually comes within two seconds. */
    frames = open_ended ? fmin(frames, 2 * world->spec.fps) : frames;
    double minutes = frames * seconds_a_frame / 60;
    if (frames * seconds_a_frame > LONG_RUN_SECONDS) {
        cli_note("this needs about %.2g steps of %.2g s, which will take about %.0f %s; "
                 "Ctrl-C keeps the rows so far",
                 frames * world->clock.steps, world->clock.dt,
                 minutes < 120 ? minutes : minutes / 60, minutes < 120 ? "minutes" : "hours");
    }
}

void run_progress_update(struct run_progress *progress, const struct session *session)
{
    char warning[160];
    if (!progress->has_warned &&
        step_size_is_tiny(session_world(session), warning, sizeof warning)) {
        progress->has_warned = true;
        progress_erase(&progress->line);
        cli_note("%s", warning);
    }
    double now = clock_seconds();
    if (now < fmax(progress->line.started, progress->line.drawn_at) + SHOW_SECONDS) {
        return;
    }
    const struct clock *clock = &session_world(session)->clock;
    double done = (double)session_now(session).frame + (double)clock->step / fmax(clock->steps, 1);
    if (!progress->has_judged && done > 0) {
        progress->has_judged = true;
        announce(session, (now - progress->line.started) / done);
    }
    progress_say(&progress->line, "frame %lld, t = %.3f s", session_now(session).frame,
                 clock->time);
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

static void add_comparison(const struct comparisons *comparisons, int index, struct buffer *line)
{
    char text[256];
    comparison_describe(comparisons_get(comparisons, index), text, sizeof text);
    buffer_add(line, text);
}

static void warn_of_low_swing(const struct world *world, const struct bottle *bottle)
{
    double depth = throw_depth_in_table(world, bottle);
    if (depth > 1e-3) {
        cli_note("the swing passed through the table: raise throw.height by %.3f m, or set "
                 "throw.hand=pull and throw.height=auto",
                 ceil(depth * 1000) / 1000);
    }
}

void report_result(const struct session *session, bool compare)
{
    const struct world *world = session_world(session);
    const struct comparisons *comparisons = session_comparisons(session);
    struct buffer text = {0};
    bool has_verdicts = false;
    for (int i = 0; world->table && i < world->bottle_count && i < BOTTLES_DESCRIBED; i++) {
        warn_of_low_swing(world, &world->bottles[i]);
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
        buffer_add(&text, compare ? "\n" : "; ");
        add_comparison(comparisons, i, &text);
    }
    fprintf(stderr, "%s: %s\n", session_scenario(session)->name, buffer_text(&text));
    buffer_free(&text);
}
