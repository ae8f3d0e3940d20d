#include "tui/dialogs/dialogs.h"

#include <string.h>

#include "tui/state.h"

bool dialog_toggle(struct app *app, const struct dialog *dialog)
{
    app->dialog = app->dialog == dialog ? NULL : dialog;
    app->menu = (struct menu){0};
    return app->dialog != NULL;
}

bool dialog_lets_through(int key, const char *own)
{
    return key == INPUT_ESCAPE || key == 'q' || (key < INPUT_BACKSPACE && strchr(own, key));
}
