/* Lists of terms and their meanings, printed as roff for a manual. */
#ifndef DOCS_REFERENCE_PAGE_H
#define DOCS_REFERENCE_PAGE_H

/* `introduction` is whole sentences, or NULL. */
void print_list_start(const char *title, const char *introduction);

/* `names` has spaces between its names. `note` follows them in brackets, unless it is NULL.
 * `meaning` gets a capital letter and a full stop. */
void print_entry(const char *names, const char *note, const char *meaning);

#endif
