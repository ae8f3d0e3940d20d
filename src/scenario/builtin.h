/* The built-in scenes: the files of scenario/builtin, embedded at build time. */
#ifndef SCENARIO_BUILTIN_H
#define SCENARIO_BUILTIN_H

#include "text/suggest.h"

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
