#include "text/words.h"
#include "tui/state.h"

void prompt_open(struct app *app, const char *label, const char *help, const char *offer,
                 prompt_accept *accept)
{
    app->prompt = (struct prompt){.accept = accept, .label = label, .help = help};
    line_edit_offer(&app->prompt.line, offer);
}

void prompt_input(struct app *app, struct input input)
{
    struct prompt *prompt = &app->prompt;
    if (input.key == INPUT_ENTER) {
        struct line_edit typed = prompt->line;
        const char *text = text_unquote(text_trim(typed.text));
        if (!*text || succeeded(app, prompt->accept(app, text, &app->error))) {
            prompt->accept = NULL;
        }
    } else if (input.key == INPUT_ESCAPE) {
        prompt->accept = NULL;
    } else {
        line_edit_key(&prompt->line, input.key);
    }
}

void prompt_draw(struct app *app, struct canvas screen)
{
    const struct prompt *prompt = &app->prompt;
    int last = screen.height - 1;
    bool refused = app->footer.message[0];
    footer_draw_text(screen, last, refused ? app->footer.colour : COLOUR_FAINT,
                     refused ? app->footer.message : prompt->help);
    canvas_clear(canvas_part(screen, (struct rect){0, last, screen.width, 1}));
    int start = canvas_printf(screen, 1, last, BOLD(COLOUR_ACCENT), "%s: ", prompt->label);
    line_edit_draw(&prompt->line,
                   canvas_part(screen, (struct rect){start, last, screen.width - start - 1, 1}),
                   PLAIN(COLOUR_PLAIN));
}
