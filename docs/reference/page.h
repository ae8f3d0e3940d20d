/* Lists of terms and their meanings, printed as roff for a manual or as Markdown for a page. */
#ifndef DOCS_REFERENCE_PAGE_H
#define DOCS_REFERENCE_PAGE_H

enum markup {
    ROFF,
    MARKDOWN,
};

/* `introduction` is whole sentences, or NULL. `term` heads a Markdown table's first column. */
void print_list_start(enum markup markup, const char *title, const char *introduction,
                      const char *term);

/* `names` has spaces between its names. `note` follows them in brackets, unless it is NULL.
 * `meaning` gets a capital letter and, in a manual, a full stop. */
void print_entry(enum markup markup, const char *names, const char *note, const char *meaning);

#endif
