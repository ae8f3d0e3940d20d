/* A study's page is page.html, with each {{slot}} filled in. It has no script, and needs only the
 * files beside it. */
#include <assert.h>
#include <string.h>

#include "cli/study/study.h"
#include "text/words.h"

static const struct {
    const char *name;
    const unsigned char *text;
} TEMPLATE[] = {
#include "study_page.inc"
};

static struct slot *find_slot(struct study *study, const char *name, size_t length)
{
    struct slot *slot = study->slots;
    while (slot->name && (strncmp(slot->name, name, length) != 0 || slot->name[length] != '\0')) {
        slot++;
    }
    assert(slot < study->slots + MAX_SLOTS - 1);
    return slot;
}

struct buffer *page_slot(struct study *study, const char *name)
{
    struct slot *slot = find_slot(study, name, strlen(name));
    slot->name = name;
    return &slot->text;
}

static void fill_in(const struct slot *slot, struct buffer *html)
{
    bool is_figure = text_ends_with(slot->name, ".svg") || text_ends_with(slot->name, ".gif");
    if (is_figure && slot->text.length == 0) {
        buffer_printf(html, "<a href=%s><img src=%s alt=%s></a>", slot->name, slot->name,
                      slot->name);
    } else if (is_figure) {
        buffer_printf(html, "<p class=missing>%s is missing: ", slot->name);
    }
    for (const char *at = buffer_text(&slot->text); *at; at++) {
        buffer_printf(html, strchr("<>&\"", *at) ? "&#%d;" : "%c", *at);
    }
    html->failed |= slot->text.failed;
}

void page_write(struct study *study, struct buffer *html)
{
    size_t line_start = 0;
    for (const char *at = (const char *)TEMPLATE[0].text; *at; at++) {
        size_t length = strncmp(at, "{{", 2) == 0 ? strcspn(at + 2, "}") : 0;
        const struct slot *slot = length > 0 ? find_slot(study, at + 2, length) : NULL;
        if (!slot) {
            buffer_add_char(html, *at);
            line_start = *at == '\n' ? html->length : line_start;
        } else if (slot->name) {
            fill_in(slot, html);
            at += length + 3;
        } else {
            buffer_truncate(html, line_start);
            at = strchr(at, '\n');
        }
    }
}
