/* Signals. Each handler only sets a flag and wakes terminal_wait; the main loop does the rest. */
#ifndef PLATFORM_SIGNALS_H
#define PLATFORM_SIGNALS_H

#include <stdbool.h>

/* From now on INT, TERM and HUP (on Windows, Ctrl-C and closing the console) ask the program to
 * stop instead of killing it. A HUP that was being ignored, as under nohup, stays ignored. */
void signals_catch_stop(void);

/* Any thread may ask. */
bool signals_stop_requested(void);

/* While the program does not catch those signals, they remove this file before they kill it. The
 * text must last until it is given to signals_keep_if_killed. On Windows the file stays. */
void signals_remove_if_killed(const char *path);
void signals_keep_if_killed(const char *path);

/* Call before curses starts. Ctrl-\ then asks the program to stop, so that it can put the terminal
 * back. Ctrl-Z is left to the main loop: when signals_take_suspend says that it was pressed, put
 * the terminal back and call signals_suspend, which returns after `fg`. */
void signals_catch_keys(void);
bool signals_take_suspend(void);
void signals_suspend(void);

/* Call after curses has installed its own handler, which still runs. A resize that comes just
 * before terminal_wait then wakes it too, instead of waiting for the next key. */
void signals_watch_resize(void);

#endif
