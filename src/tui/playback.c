#include "tui/playback.h"

#include "platform/clock.h"

/* Wall-clock seconds. After a stall, playback catches up by no more than LONGEST_DEBT. */
static const double LONGEST_DEBT = 0.25;
static const double LAP = 0.5;
static const double SEEK_AT_ONCE = 0.25; /* a longer jump shows its progress, and can be stopped */
static const double FRAME_GRACE = 0.05;  /* past the budget, to reach the end of a frame */

/* Simulated seconds. */
static const double SLOW_PULL = 0.15; /* before the release, from when a swing is in slow motion */
static const double SLOW_BLOW = 0.06; /* after the touchdown, for which it is slower still */
static const double SLOW_ROCKING = 0.7; /* after the touchdown, when slow motion ends */
static const double SETTLING = 4; /* that the water is watched for, once its bottle is still */

static const double KEEPING_UP = 0.9; /* share of the speed asked for */

static void enter(struct playback *playback, enum playback_state state)
{
    if (playback->state != state) {
        playback->owed = playback->achieved = playback->lap_wall = playback->lap_world = 0;
    }
    playback->state = state;
    playback->changed = true;
    if (state != PLAYBACK_PLAYING) {
        live_recording_flush(playback->recording);
    }
}

void playback_await_start(struct playback *playback)
{
    if (session_settings(playback->session)->scene.wait) {
        enter(playback, PLAYBACK_READY);
    } else if (playback->state != PLAYBACK_PAUSED) {
        enter(playback, PLAYBACK_PLAYING);
    }
}

void playback_play(struct playback *playback)
{
    const struct replay *replay = playback->replay;
    long long frame = playback_frame(playback);
    if (replay->recording &&
        (frame >= replay_last_frame(replay) || frame < replay_first_frame(replay))) {
        playback_seek(playback, 0);
    }
    if (playback->state == PLAYBACK_SEEKING) {
        playback->after_seeking = PLAYBACK_PLAYING;
    } else {
        enter(playback, PLAYBACK_PLAYING);
    }
}

void playback_pause(struct playback *playback)
{
    enter(playback, PLAYBACK_PAUSED);
}

void playback_note_act(struct playback *playback)
{
    playback->reached = session_now(playback->session).frame;
    trails_branch(playback->trails, playback_world(playback));
}

long long playback_frame(const struct playback *playback)
{
    return playback->replay->posed ? playback->replay->frame : session_now(playback->session).frame;
}

/* Turns a replay to its recorded rows, for this reason. False if there are none. */
static bool fall_back(struct playback *playback, struct error reason)
{
    struct replay *replay = playback->replay;
    if (!replay->recording || replay->recording->table.row_count == 0 ||
        !succeeded(playback->notice, replay_create_posed(replay, &playback->notice->error))) {
        return false;
    }
    replay->frame = session_now(playback->session).frame;
    replay_show(replay, playback->trails, replay->frame);
    say(playback->notice, COLOUR_WARNING,
        "This release computes differently; showing what was recorded (%s)", reason.message);
    return true;
}

void playback_check_replay(struct playback *playback)
{
    struct error difference;
    if (playback->replay->recording && !playback->replay->posed &&
        recording_differs(playback->replay->recording, playback->session, &difference)) {
        fall_back(playback, difference);
    }
}

enum stage {
    STAGE_OPEN,
    STAGE_JUDGED, /* while the water settles */
    STAGE_OVER,
};

/* Only a scene that waits for Enter has an end. */
static enum stage stage_of(const struct playback *playback)
{
    const struct world *world = playback_world(playback);
    if (!session_settings(playback->session)->scene.wait) {
        return STAGE_OPEN;
    }
    if ((double)world->clock.frame >= session_throw_frames(playback->session)) {
        return STAGE_OVER;
    }
    const struct bottle *bottle = world->bottles;
    if (!session_awaits_verdict(playback->session) || !phase_is_verdict(bottle->flight.phase)) {
        return STAGE_OPEN;
    }
    bool settles = bottle->model == CONTENTS_FLUID &&
                   world->clock.time < bottle->flight.still_since + SETTLING;
    return settles ? STAGE_JUDGED : STAGE_OVER;
}

double playback_pace(const struct playback *playback)
{
    const struct world *world = playback_shown_world(playback);
    double speed = playback->speed;
    if (speed >= 1 || speed != session_settings(playback->session)->scene.speed ||
        !is_lone_free_bottle(world)) {
        return speed;
    }
    const struct flight *flight = &world->bottles[0].flight;
    bool winds_up =
        flight->swinging && world->clock.time < world->bottles[0].swing.duration - SLOW_PULL;
    double landed_for = flight->touched ? world->clock.time - flight->touchdown_time : NAN;
    if (winds_up || landed_for > SLOW_ROCKING) {
        return fmin(1, 4 * speed);
    }
    return landed_for < SLOW_BLOW ? speed / 2 : speed;
}

static void arrive(struct playback *playback, enum stage before)
{
    struct moment now = session_now(playback->session);
    if (now.frame > playback->reached) {
        playback->reached = now.frame;
    }
    if (now.step == 0) {
        if (playback_world(playback)->clock.frame == 0) {
            trails_reset(playback->trails); /* the timeline held a reset */
        }
        trails_observe(playback->trails, playback_world(playback));
        playback_check_replay(playback);
    }
    if (playback->state == PLAYBACK_PLAYING && !playback->replay->recording &&
        stage_of(playback) > before && now.frame >= session_last_frame(playback->session)) {
        playback->throw_ended |= before == STAGE_OPEN;
        enter(playback, stage_of(playback) == STAGE_OVER ? PLAYBACK_ENDED : PLAYBACK_PLAYING);
    }
}

/* Steps to the end of the frame, or until something stops it. Returns whether it got there. */
static bool advance(struct playback *playback, double deadline)
{
    playback->changed = true;
    if (playback->replay->posed) {
        replay_show(playback->replay, playback->trails, playback->replay->frame + 1);
        return true;
    }
    enum stage before = stage_of(playback);
    int watched = playback->state == PLAYBACK_PLAYING ? playback->breakpoint_count : 0;
    int hit = -1;
    do {
        playback->lap_world += playback_world(playback)->clock.dt;
        enum status status = session_step_until(playback->session, playback->breakpoints, watched,
                                                &hit, &playback->notice->error);
        if (status != STATUS_OK) {
            if (!fall_back(playback, playback->notice->error)) {
                enter(playback, PLAYBACK_ENDED);
                succeeded(playback->notice, status);
            }
            return false;
        }
    } while (session_now(playback->session).step != 0 && hit < 0 &&
             (clock_seconds() < deadline + FRAME_GRACE || stage_of(playback) != before));

    arrive(playback, before);
    if (hit >= 0 && playback->state == PLAYBACK_PLAYING) {
        playback_pause(playback);
        say(playback->notice, COLOUR_WARNING, "Paused on %s, at frame %lld. p goes on",
            playback->breakpoints[hit].text, playback_frame(playback));
    }
    return session_now(playback->session).step == 0;
}

static void measure_speed(struct playback *playback, double elapsed, bool behind)
{
    playback->lap_wall += elapsed;
    if (playback->lap_wall >= LAP) {
        double speed = playback->lap_world / playback->lap_wall;
        playback->achieved =
            behind && speed < KEEPING_UP * fmin(playback->speed, playback_pace(playback)) ? speed
                                                                                          : 0;
        playback->lap_wall = playback->lap_world = 0;
    }
}

static void play(struct playback *playback, double elapsed, double deadline)
{
    double pace = playback_pace(playback);
    double rate = pace * playback_world(playback)->spec.fps;
    playback->owed = fmin(playback->owed + rate * elapsed, fmax(1, rate * LONGEST_DEBT));
    while (playback->state == PLAYBACK_PLAYING && playback->owed >= 1) {
        if (playback->replay->recording &&
            playback_frame(playback) >= replay_last_frame(playback->replay)) {
            enter(playback, PLAYBACK_ENDED);
            say(playback->notice, COLOUR_GOOD, "End of the recording. Enter plays it again");
        } else if (advance(playback, deadline)) {
            playback->owed = playback_pace(playback) == pace ? playback->owed - 1 : 0;
        }
        if (clock_seconds() >= deadline) {
            break;
        }
    }
    measure_speed(playback, elapsed, playback->owed >= 1);
}

/* With no time limit it does a slice at a time, so that a far goal cannot hang the caller. */
static void seek_on(struct playback *playback, double deadline)
{
    enum {
        SLICE = 2000
    };
    for (int frames = 0; playback->state == PLAYBACK_SEEKING; frames++) {
        if (playback->replay->posed) {
            replay_show(playback->replay, playback->trails, playback->goal);
        }
        if (playback_frame(playback) >= playback->goal) {
            enter(playback, playback->after_seeking);
        } else if (frames == SLICE || (frames > 0 && clock_seconds() >= deadline)) {
            break;
        } else {
            advance(playback, deadline);
        }
    }
}

void playback_pass_time(struct playback *playback, double elapsed, double budget)
{
    double deadline = clock_seconds() + budget;
    playback->throw_ended = false;
    if (playback->state == PLAYBACK_PLAYING) {
        play(playback, elapsed, deadline);
    } else {
        seek_on(playback, deadline);
    }
}

static void go_to(struct playback *playback, struct moment moment)
{
    long long throw_start = session_throw_start(playback->session);
    succeeded(playback->notice, session_seek(playback->session, moment, &playback->notice->error));
    if (session_throw_start(playback->session) != throw_start) {
        trails_reset(playback->trails);
    }
}

void playback_seek(struct playback *playback, long long frame)
{
    playback->goal = replay_clamp(playback->replay, frame < 0 ? 0 : frame);
    playback->after_seeking = PLAYBACK_PAUSED;
    if (!playback->replay->posed) {
        long long known = playback->goal < playback->reached ? playback->goal : playback->reached;
        if (known != playback_frame(playback) || playback->goal == known) {
            go_to(playback, (struct moment){known, 0});
        }
    }
    enter(playback, PLAYBACK_SEEKING);
    seek_on(playback, clock_seconds() + SEEK_AT_ONCE);
}

void playback_step(struct playback *playback, bool forward)
{
    struct moment now = session_now(playback->session);
    long long frame = forward || now.step == 0 ? now.frame + (forward ? 1 : -1) : now.frame;
    playback_pause(playback);
    if (playback->replay->posed) {
        playback_seek(playback, playback->replay->frame + (forward ? 1 : -1));
    } else if (replay_clamp(playback->replay, frame) != frame) {
        return;
    } else if (!forward) {
        succeeded(playback->notice, session_step_back(playback->session, &playback->notice->error));
    } else if (succeeded(playback->notice,
                         session_step(playback->session, &playback->notice->error))) {
        arrive(playback, STAGE_OVER);
    }
}

enum status playback_add_breakpoint(struct playback *playback, const char *text,
                                    struct error *error)
{
    if (playback->breakpoint_count == MAX_BREAKPOINTS) {
        return FAIL(error, STATUS_BAD_INPUT, "at most %d conditions can be watched",
                    MAX_BREAKPOINTS);
    }
    struct breakpoint *breakpoint = &playback->breakpoints[playback->breakpoint_count];
    TRY(breakpoint_parse(playback->session, text, breakpoint, error));
    playback->breakpoint_count++;
    return STATUS_OK;
}
