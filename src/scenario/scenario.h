/* A scenario: a world, how to show it, what to compare with theory, and what happens when.
 * Its parameters are read and set by name through parameters.h. */
#ifndef SCENARIO_SCENARIO_H
#define SCENARIO_SCENARIO_H

#include "scenario/action.h"
#include "scenario/columns.h"
#include "scenario/expression/compare.h"
#include "text/buffer.h"
#include "text/words.h"

enum {
    SCENARIO_FORMAT = 3,
    TITLE_SIZE = 100,
    SENTENCE_SIZE = 400,
    AUTO_INTEGER = -1, /* `auto` in a whole-number parameter */
};

enum scene_camera {
    SCENE_CAMERA_AUTO,
    SCENE_CAMERA_FOLLOW,
    SCENE_CAMERA_WHOLE,
};

enum scene_trail {
    SCENE_TRAIL_AUTO,
    SCENE_TRAIL_PATH,
    SCENE_TRAIL_STROBE,
    SCENE_TRAIL_NONE,
};

/* Flags, which a file lists by name. */
enum {
    SCENE_ARROW_VELOCITY = 1,
    SCENE_ARROW_FORCES = 2,
    SCENE_ARROW_RIM = 4,
};

/* The [scene] section. Nothing in it changes the motion. */
struct scene_spec {
    char title[TITLE_SIZE];
    char watch[SENTENCE_SIZE];
    double length; /* s of a headless run; AUTO: until the verdict */
    double speed;  /* of playback: simulated seconds a second */
    bool wait;     /* for Enter, at the start and after each reset */
    enum scene_camera camera;
    enum scene_trail trail;
    int arrows;                /* SCENE_ARROW_ flags */
    char focus[NAME_SIZE];     /* the body that keys and panel address; empty: the first movable */
    char plots[SENTENCE_SIZE]; /* column names between commas; empty: the front end chooses */
    double kick;               /* the angular impulse of one key press, N m s, or AUTO */
    double push;               /* the linear one, N s, or AUTO */
};

/* The [record] section: which rows and columns go into the CSV. */
struct record_spec {
    enum column_set columns;
    int every;       /* frames between rows, or AUTO_INTEGER */
    int first, last; /* session frames; `last` may be AUTO_INTEGER */
};

/* The [aim] section. */
struct aim_spec {
    char body[NAME_SIZE];   /* the projectile; empty if the scene has nothing to aim */
    char target[NAME_SIZE]; /* the body at whose starting position it is aimed */
    bool high;              /* the lob, instead of the flat shot */
};

/* Owns its arrays. All zeros is safe to free. */
struct scenario {
    char name[TITLE_SIZE]; /* the built-in name, or the file's without folder and extension */
    const char *note; /* follows the name, if the upgrade of its file changes results; or NULL */
    struct scene_spec scene;
    struct record_spec record;
    struct aim_spec aim;
    struct world_spec world;
    struct compare_spec *compares;
    int compare_count;
    struct action_list script;   /* stamped in seconds: they happen in every throw */
    struct action_list timeline; /* stamped with session frames: what a user did */
    struct given_setting *given; /* for warnings.h; a copy has none */
    int given_count;
};

/* `source` is a built-in scene's name or a file's path; a built-in name wins. After a failure of
 * these there is nothing to free. */
enum status scenario_open(struct scenario *scenario, const char *source, struct error *error);
/* `text` is UTF-8; `origin` stands for the file's name in messages. */
enum status scenario_parse(struct scenario *scenario, const char *text, const char *origin,
                           struct error *error);
enum status scenario_copy(struct scenario *copy, const struct scenario *scenario,
                          struct error *error);
void scenario_free(struct scenario *scenario);

/* False for a bare word that names no scene and no file, and so is likely mistyped. */
bool scenario_may_exist(const char *source);

/* The index that the body or bottle of this name will have in the world, or -1. */
int scenario_find_body(const struct scenario *scenario, const char *name);
/* The same as an error, with "did you mean". */
enum status scenario_require_body(const struct scenario *scenario, const char *name,
                                  struct error *error);

/* What no single setting can tell: a spring tied to nothing, a step longer than a frame, too many
 * droplets in all. Call it after the last setting; session_create does so too. */
enum status scenario_check(const struct scenario *scenario, struct error *error);

/* Its world, made quickly to look at: any fluid is ice, which has the same centre and needs no
 * settling, and any swing is at its release. */
enum status scenario_freeze(const struct scenario *scenario, struct world **world,
                            struct error *error);

/* Sets the elevation and azimuth at which the projectile of [aim] reaches its target, through any
 * gravity, drag and wind. For a target out of reach, the message says how far short it falls. */
enum status scenario_aim(struct scenario *scenario, struct error *error);

enum scenario_style {
    SCENARIO_COMMENTED, /* to edit: with help, and without what does not apply to the scene */
    SCENARIO_REFERENCE, /* the same, with every parameter */
    SCENARIO_COMPLETE,  /* to keep: every parameter */
    SCENARIO_CHANGES,   /* only what differs from the defaults, which a new parameter does not */
};

/* Adds a file's text, which loads as the same scenario. Ask buffer_status() afterwards. */
void scenario_write(const struct scenario *scenario, enum scenario_style style,
                    struct buffer *text);

/* The built-in scenes: the files of scenario/builtin, embedded at build time. */

#define OPENING_SCENE "toss" /* on the screen, when no scene is named */
#define DEFAULT_SCENE "flip" /* everywhere else */

/* In the order of a menu: bottles first. Load one for its title and its line on what to watch. */
int builtin_count(void);
const char *builtin_name(int index);

/* The file of the scene with this name, in any letter case; NULL if there is none. */
const char *builtin_text(const char *name);

/* The nearest name to a mistyped one. */
struct suggestion builtin_suggestion(const char *typed);

#endif
