/* DeepLabCut gives each point an x, a y that runs down the picture, and a likelihood. */
#include <math.h>
#include <string.h>

#include "table/import/meaning.h"
#include "text/words.h"

void likelihoods_apply(struct importer *importer)
{
    static const double LEAST_LIKELIHOOD = 0.6; /* DeepLabCut's own default cut-off */
    struct meaning *meanings = importer->meanings;
    const struct table *table = &importer->raw.table;
    for (int i = 0; i < table->column_count; i++) {
        char track[HEADING_SIZE];
        if (!text_ends_with(heading_copy(track, table->columns[i].name), "likelihood")) {
            continue;
        }
        track[strlen(track) - strlen("likelihood")] = '\0';
        const char *point = *track ? track : meanings[i].track;
        int x = meaning_find(importer, QUANTITY_X, point);
        int y = meaning_find(importer, QUANTITY_Y, point);
        if (x < 0 || y < 0 || *meanings[y].unit) {
            continue;
        }
        meanings[y].negated = true;
        meanings[x].in_pixels = meanings[y].in_pixels = !importer->options->lengths;
        size_t gaps = 0;
        for (size_t row = 0; row < table->row_count; row++) {
            if (table_at(table, row, i) < LEAST_LIKELIHOOD) {
                table->columns[x].values[row] = table->columns[y].values[row] = NAN;
                gaps++;
            }
        }
        if (gaps > 0) {
            buffer_printf(
                importer->notes,
                "left a gap in %zu row%s where the likelihood in column %d is under 0.6\n", gaps,
                gaps == 1 ? "" : "s", importer->raw.sources[i].number);
        }
        int frames = table_find(table, "coords");
        if (frames >= 0) {
            meanings[frames] = (struct meaning){.quantity = QUANTITY_FRAME};
        }
    }
}
