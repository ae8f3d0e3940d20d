#include "tui/keys/bindings.h"

#include <string.h>

#include "tui/app_state.h"

enum {
    TRAVELS = NOT_IN_GAME | NOT_LINKED,
    CARD = HINT_THROW | HINT_SCENE, /* the five jobs that a lesson starts with */
    AIMS = NOT_IN_REPLAY | ADDS_UP,
};

/* clang-format off */
const struct binding BINDINGS[] = {
    {"Experiment", {{INPUT_ENTER, 0}, {'t', 0}}, {command_throw, NULL}, 0, "throw, or start",
        {HINT_THROW | HINT_AIM | HINT_GAME, "Enter", "throw"}, "throw, or start the scene"},
    {NULL, {{' ', 0}}, {command_reset, NULL}, 0, "reset", {HINT_GAME, "Space", "give up"}, NULL},
    {NULL, {{'[', -1}, {']', 1}}, {NULL, command_spin}, AIMS, "next throw's spin",
        {HINT_AIM, "[ ]", "raise"}, "spin of the next throw, or the cannon's elevation"},
    {NULL, {{'-', -1}, {'=', 1}}, {NULL, command_power}, AIMS, "its power", {0},
        "its power, or the cannon's speed"},
    {NULL, {{'f', -1}, {'F', 1}}, {NULL, command_fill}, AIMS, "its fill", {0},
        "its fill, or the cannon's azimuth"},
    {NULL, {{'*', 0}}, {command_solve_aim, NULL}, LAB_ONLY, "aim the cannon",
        {HINT_AIM, "*", "solve aim"}, "aim the cannon at its target"},
    {NULL, {{'a', 1}, {'d', -1}}, {NULL, command_twist}, LAB_ONLY, "angular impulse",
        {CARD, "a d", "twist"}, "angular impulse, anticlockwise or clockwise"},
    {NULL, {{'w', PUSH_UP}, {'s', PUSH_DOWN}, {'A', PUSH_LEFT}, {'D', PUSH_RIGHT}},
        {NULL, command_push}, LAB_ONLY, "impulse (or click)", {HINT_SCENE, "wsAD", "push"},
        "impulse up, down, left or right"},
    {NULL, {{INPUT_LEFT, -1}, {INPUT_RIGHT, 1}, {'h', -1}, {'l', 1}}, {NULL, command_tilt},
        NOT_IN_GAME | ADDS_UP, "tilt gravity", {CARD, "h l", "tilt"}, "tilt gravity by 5 degrees"},
    {NULL, {{INPUT_UP, 1}, {INPUT_DOWN, -1}, {'k', 1}, {'j', -1}}, {NULL, command_gravity},
        LAB_ONLY | ADDS_UP, "its strength", {0}, "change its strength by 1 m/s^2"},
    {NULL, {{'0', 0}}, {command_normal_gravity, NULL}, LAB_ONLY, "normal gravity", {0},
        "the scene's own gravity, with no tilt"},
    {NULL, {{'i', 1}}, {NULL, command_integrator}, LAB_ONLY, "next integrator",
        {CARD | HINT_AIM, "i", "integrator"}, "next integrator: semi-implicit, Verlet, RK4, Euler"},
    {NULL, {{'m', 1}}, {NULL, command_contents}, LAB_ONLY, "next contents", {0},
        "next contents: fluid, ice, chain, balls, none"},
    {NULL, {{'r', 0}}, {command_record, NULL}, NOT_IN_REPLAY, "record, or stop",
        {CARD | HINT_AIM, "r", "record"}, "start recording under a new name, or stop"},

    {"Time", {{'p', 0}}, {command_pause, NULL}, 0, "pause, or go on",
        {HINT_PAUSED | HINT_REPLAY, "p", "pause/play"}, NULL},
    {NULL, {{'{', -1}, {'}', 1}}, {NULL, command_speed}, ADDS_UP, "slower, faster",
        {HINT_GAME, "{ }", "speed"}, "halve or double the playback speed, from 1/64 to 4"},
    {NULL, {{',', -1}, {'.', 1}}, {NULL, command_frames}, TRAVELS | ADDS_UP, "a frame back, on",
        {CARD | HINT_PAUSED | HINT_INSPECTING | HINT_REPLAY, ".", "step"},
        "one frame back or forward"},
    {NULL, {{'<', -1}, {'>', 1}}, {NULL, command_step}, TRAVELS, "a step back, on",
        {HINT_PAUSED, "< >", "substep"}, "one integrator step back or forward"},
    {NULL, {{INPUT_PAGE_UP, -100}, {INPUT_PAGE_DOWN, 100}, {'(', -100}, {')', 100}},
        {NULL, command_frames}, TRAVELS | ADDS_UP, "100 frames", {HINT_REPLAY, "( )", "seek"},
        "100 frames back or forward"},
    {NULL, {{INPUT_HOME, -1}, {INPUT_END, 1}, {'^', -1}, {'$', 1}}, {NULL, command_go_to_end},
        TRAVELS, "start, latest frame", {0},
        "go to the start of this throw, or to the latest frame"},
    {NULL, {{'J', 0}}, {command_jump, NULL}, TRAVELS, "jump to a frame",
        {HINT_PAUSED | HINT_REPLAY, "J", "jump"},
        "jump to a frame (120), by frames (+10) or to a time (0.5 s)"},

    {NULL, {{'!', 0}}, {command_break, NULL}, NOT_IN_GAME, "pause on a condition", {0}, NULL},

    {"Look", {{'b', 1}, {'B', -1}}, {NULL, command_body}, 0, "choose the body",
        {HINT_INSPECTING, "b B", "body"},
        "choose the body that the keys act on and the panel describes"},
    {NULL, {{'n', 1}, {'N', -1}}, {NULL, command_droplet}, ADDS_UP, "choose a droplet",
        {HINT_INSPECTING, "n N", "droplet"}, NULL},
    {NULL, {{'x', 0}}, {command_inspect, NULL}, 0, "inspect it",
        {HINT_PAUSED | HINT_INSPECTING, "x", "inspect"},
        "inspect it: position, velocity, density and each force"},
    {NULL, {{'P', 0}}, {command_panel, NULL}, NOT_IN_GAME, "more numbers, or fewer", {0},
        "every number in the panel, or only the main ones"},
    {NULL, {{'v', 0}}, {command_plots, NULL}, 0, "plots",
        {HINT_THROW | HINT_AIM | HINT_SCENE | HINT_PAUSED | HINT_REPLAY, "v", "plots"},
        "show or hide the live plots"},
    {NULL, {{'V', 0}}, {command_choose_plots, NULL}, 0, "choose what to plot", {0}, NULL},
    {NULL, {{'O', 0}}, {command_measurement, NULL}, 0, "overlay a measurement", {0},
        "lay a measurement over the plots, or take it off"},
    {NULL, {{'c', 1}}, {NULL, command_camera}, 0, "camera", {0},
        "next camera: automatic, following, whole scene"},
    {NULL, {{'z', 1}, {'Z', -1}}, {NULL, command_zoom}, ADDS_UP, "zoom in, out", {0},
        "zoom in or out, as the mouse wheel does"},
    {NULL, {{'T', 1}}, {NULL, command_trail}, 0, "trail, or strobe", {0},
        "next trail: automatic, path, strobe, none"},
    {NULL, {{'u', 1}}, {NULL, command_arrows}, 0, "velocity, force arrows", {0},
        "next arrows: velocity, forces, both, a point on the rim"},
    {NULL, {{'g', 0}}, {command_glyphs, NULL}, 0, "ASCII or fine glyphs", {0}, NULL},
    {NULL, {{'y', 1}}, {NULL, command_shading}, 0, "shade by depth or speed", {0},
        "shade the water by depth or by speed"},
    {NULL, {{'L', 0}}, {command_background, NULL}, 0, "light or dark colours", {0},
        "colours for a light or a dark background"},

    {"More", {{INPUT_TAB, 0}, {'o', 0}}, {command_scenes, NULL}, NOT_IN_REPLAY, "scenes",
        {HINT_THROW | HINT_AIM | HINT_SCENE, "Tab", "scenes"},
        "choose a scene; there, / opens a scenario file"},
    {NULL, {{INPUT_F1, DIALOG_EDITOR}, {'e', DIALOG_EDITOR}}, {NULL, command_dialog}, LAB_ONLY,
        "edit parameters", {HINT_THROW | HINT_AIM | HINT_SCENE, "e", "edit"},
        "edit parameters while it runs"},
    {NULL, {{'W', 0}}, {command_save, NULL}, 0, "save the scenario", {0},
        "save the parameters as a scenario"},
    {NULL, {{'G', 0}}, {command_game, NULL}, NOT_IN_REPLAY | NOT_LINKED, "play the game",
        {HINT_THROW | HINT_GAME, "G", "game"}, "start or leave the game"},
    {NULL, {{'M', DIALOG_MAP}}, {NULL, command_dialog}, LAB_ONLY, "success map",
        {HINT_THROW, "M", "map"}, NULL},
    {NULL, {{'?', DIALOG_HELP}}, {NULL, command_dialog}, 0, "help", {HINT_ALWAYS, "?", "help"},
        NULL},
    {NULL, {{'q', 0}}, {command_quit, NULL}, 0, "quit", {HINT_ALWAYS, "q", "quit"}, NULL},
};
/* clang-format on */

const int BINDING_COUNT = COUNT_OF(BINDINGS);

char *binding_key_list(const struct binding *binding, char list[KEY_LIST_SIZE])
{
    static const char *const NAMES[] = {
        [' '] = "Space",         [INPUT_TAB] = "Tab",      [INPUT_ENTER] = "Enter",
        [INPUT_UP] = "Up",       [INPUT_DOWN] = "Down",    [INPUT_LEFT] = "Left",
        [INPUT_RIGHT] = "Right", [INPUT_HOME] = "Home",    [INPUT_END] = "End",
        [INPUT_F1] = "F1",       [INPUT_PAGE_UP] = "PgUp", [INPUT_PAGE_DOWN] = "PgDn",
    };
    int length = 0;
    for (int i = 0; i < KEYS_A_BINDING && binding->keys[i].key; i++) {
        int key = binding->keys[i].key;
        const char typed[] = {(char)key, '\0'};
        length +=
            snprintf(list + length, (size_t)(KEY_LIST_SIZE - length), "%s%s", i > 0 ? " " : "",
                     key < COUNT_OF(NAMES) && NAMES[key] ? NAMES[key] : typed);
    }
    return list;
}

bool bindings_allow(struct app *app, unsigned flags)
{
    const char *refusal =
        flags & NOT_IN_REPLAY && app->replay.recording
            ? "A replay cannot be changed. To experiment, open its .ini with bottleflip"
        : flags & NOT_IN_GAME && app->in_game ? "Not in the game: G leaves it"
        : flags & NOT_LINKED && app->link     ? "Not while linked: the partner cannot follow"
                                              : NULL;
    if (refusal) {
        say(&app->notice, COLOUR_WARNING, "%s", refusal);
    }
    return !refusal;
}

int bindings_run(struct app *app, int key, int presses)
{
    for (const struct binding *binding = BINDINGS; binding < BINDINGS + BINDING_COUNT; binding++) {
        for (int i = 0; i < KEYS_A_BINDING; i++) {
            if (binding->keys[i].key == key && bindings_allow(app, binding->flags)) {
                int served = binding->flags & ADDS_UP ? presses : 1;
                if (binding->command.run) {
                    binding->command.run(app);
                } else {
                    binding->command.run_by(app, served * binding->keys[i].amount);
                }
                return served;
            }
        }
    }
    return presses;
}

static enum hint_flag situation(const struct app *app)
{
    if (app->in_game) {
        return HINT_GAME;
    }
    if (app->inspecting) {
        return HINT_INSPECTING;
    }
    if (app->replay.recording) {
        return HINT_REPLAY;
    }
    if (app->playback.state == PLAYBACK_PAUSED) {
        return HINT_PAUSED;
    }
    if (session_settings(app->session)->aim.body[0]) {
        return HINT_AIM;
    }
    return act_is_a_throw(&app->playback) ? HINT_THROW : HINT_SCENE;
}

static int hint_width(const struct binding *binding)
{
    return (int)(strlen(binding->hint.keys) + strlen(binding->hint.text)) + 3;
}

/* As many as fit, but always help and quit. */
void bindings_draw_hints(const struct app *app, struct canvas line)
{
    int room = line.width + 2;
    for (int i = 0; i < BINDING_COUNT; i++) {
        room -= BINDINGS[i].hint.when == HINT_ALWAYS ? hint_width(&BINDINGS[i]) : 0;
    }
    enum hint_flag now = situation(app);
    int column = 0;
    for (const struct binding *binding = BINDINGS; binding < BINDINGS + BINDING_COUNT; binding++) {
        if (binding->hint.when == HINT_ALWAYS ||
            (binding->hint.when & now && column + hint_width(binding) <= room)) {
            column = strip_item(line, column, 0, binding->hint.keys, "%s", binding->hint.text);
        }
    }
}
