/* Which track is the bottle, its cap or its base, and which of two rival columns counts. */
#include <math.h>
#include <string.h>

#include "table/import/meaning.h"
#include "text/words.h"

enum {
    MOST_LISTED = 8,
};

/* All the tracks share the frame and the time. */
static bool is_of_a_track(const struct meaning *meaning)
{
    return meaning->quantity > QUANTITY_TIME && meaning->quantity < QUANTITY_OTHER;
}

/* The column at which the track of this number, from 1, first appears; or -1. */
static int nth_track(const struct importer *importer, double number)
{
    const struct meaning *meanings = importer->meanings;
    int seen = 0;
    for (int i = 0; i < importer->raw.table.column_count; i++) {
        bool is_new = is_of_a_track(&meanings[i]);
        for (int j = 0; j < i && is_new; j++) {
            is_new =
                !is_of_a_track(&meanings[j]) || !phrase_same(meanings[j].track, meanings[i].track);
        }
        if (is_new && ++seen == number) {
            return i;
        }
    }
    return -1;
}

static void list_tracks(const struct importer *importer, struct buffer *list)
{
    for (int number = 1, i; number <= MOST_LISTED && (i = nth_track(importer, number)) >= 0;
         number++) {
        const char *track = importer->meanings[i].track;
        buffer_printf(list, "%s%d%s%s%s", number > 1 ? ", " : "", number, *track ? " '" : "", track,
                      *track ? "'" : "");
    }
}

static enum status find_track(const struct importer *importer, const char *typed,
                              char track[HEADING_SIZE], struct error *error)
{
    double number;
    int column = number_parse(typed, &number) ? nth_track(importer, number) : -1;
    for (int i = 0; i < importer->raw.table.column_count; i++) {
        if (*importer->meanings[i].track && phrase_same(importer->meanings[i].track, typed)) {
            column = i;
        }
    }
    if (column >= 0) {
        heading_copy(track, importer->meanings[column].track);
        return STATUS_OK;
    }
    struct buffer list = {0};
    list_tracks(importer, &list);
    error_set(error, "no track is named '%s'; the file's tracks are: %s", typed,
              list.length > 0 ? buffer_text(&list) : "none");
    buffer_free(&list);
    return STATUS_BAD_INPUT;
}

/* Of the columns that name no track, only the position makes one. */
static bool belongs_to(const struct meaning *meaning, const char *track)
{
    return phrase_same(meaning->track, track) &&
           (*meaning->track || meaning->quantity == QUANTITY_X || meaning->quantity == QUANTITY_Y);
}

/* The cap's track becomes "cap", the base's "base", and the bottle's own loses its name. */
static enum status rename_tracks(struct importer *importer, struct error *error)
{
    const struct import_options *options = importer->options;
    char bottle[HEADING_SIZE] = "", cap[HEADING_SIZE] = "", base[HEADING_SIZE] = "";
    TRY(options->track ? find_track(importer, options->track, bottle, error) : STATUS_OK);
    TRY(options->cap ? find_track(importer, options->cap, cap, error) : STATUS_OK);
    TRY(options->base ? find_track(importer, options->base, base, error) : STATUS_OK);
    if (!options->cap != !options->base || (options->cap && text_same(cap, base))) {
        return FAIL(error, STATUS_BAD_INPUT, "--cap and --base go together, and name two tracks");
    }
    for (int i = 0; i < importer->raw.table.column_count; i++) {
        struct meaning *meaning = &importer->meanings[i];
        bool is_bottle = options->track && belongs_to(meaning, bottle);
        meaning->mapped |= is_bottle;
        if (options->base && belongs_to(meaning, base)) {
            heading_copy(meaning->track, "base");
        } else if (options->cap && belongs_to(meaning, cap)) {
            heading_copy(meaning->track, "cap");
        } else if (is_bottle) {
            heading_copy(meaning->track, "");
        } else if (!options->cap && track_role(meaning->track)) {
            heading_copy(meaning->track, track_role(meaning->track));
        }
    }
    return STATUS_OK;
}

/* Fills the gaps of one column from another, if they never disagree. */
static bool merge_columns(double *kept, const double *other, size_t count)
{
    for (size_t row = 0; row < count; row++) {
        if (kept[row] != other[row] && !isnan(kept[row]) && !isnan(other[row])) {
            return false;
        }
    }
    for (size_t row = 0; row < count; row++) {
        kept[row] = isnan(kept[row]) ? other[row] : kept[row];
    }
    return true;
}

/* The user's choice comes first, and then a plain name: "x" before "Position". */
static int standing(const struct meaning *meaning)
{
    return meaning->mapped ? 2 : !meaning->inferred;
}

static enum status settle_rivals(struct importer *importer, int first, int second,
                                 struct error *error)
{
    const struct raw_table *raw = &importer->raw;
    const struct table_column *columns = raw->table.columns;
    struct meaning *a = &importer->meanings[first];
    struct meaning *b = &importer->meanings[second];
    if (standing(a) != standing(b)) {
        (standing(a) > standing(b) ? b : a)->quantity = QUANTITY_OTHER;
        return STATUS_OK;
    }
    if (text_same(a->unit, b->unit) && a->negated == b->negated &&
        merge_columns(columns[first].values, columns[second].values, raw->table.row_count)) {
        b->unwanted = true;
        buffer_printf(importer->account, "left out column %d: it repeats column %d\n",
                      raw->sources[second].number, raw->sources[first].number);
        return STATUS_OK;
    }
    const char *name = quantity_column(a->quantity);
    return FAIL(error, STATUS_BAD_INPUT,
                "column %d ('%s') and column %d ('%s') could both be %s: choose with --map %s=%d "
                "or --map %s=%d",
                raw->sources[first].number, columns[first].name, raw->sources[second].number,
                columns[second].name, name, name, raw->sources[first].number, name,
                raw->sources[second].number);
}

static bool are_rivals(const struct meaning *a, const struct meaning *b)
{
    return a->quantity == b->quantity && a->quantity != QUANTITY_OTHER && !a->unwanted &&
           !b->unwanted && phrase_same(a->track, b->track);
}

/* A guess such as "Angle 2" may be any angle, so it gives way to the line from base to cap. */
static void prefer_line_to_guess(struct importer *importer)
{
    bool has_line = true;
    for (int i = 0; i < 4; i++) {
        int column =
            meaning_find(importer, i % 2 ? QUANTITY_Y : QUANTITY_X, i < 2 ? "cap" : "base");
        has_line &= column >= 0 &&
                    (importer->options->lengths || !is_pixels(importer->meanings[column].unit));
    }
    for (int i = 0; has_line && i < importer->raw.table.column_count; i++) {
        struct meaning *meaning = &importer->meanings[i];
        if (meaning->quantity == QUANTITY_ANGLE && standing(meaning) == 0) {
            meaning->quantity = QUANTITY_OTHER;
        }
    }
}

enum status tracks_resolve(struct importer *importer, struct error *error)
{
    TRY(rename_tracks(importer, error));
    prefer_line_to_guess(importer);
    int count = importer->raw.table.column_count;
    const struct meaning *meanings = importer->meanings;

    /* First a chosen column displaces its rivals; then any that are left must agree. */
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < count; i++) {
            for (int j = i + 1; j < count; j++) {
                if ((pass > 0 || standing(&meanings[i]) != standing(&meanings[j])) &&
                    are_rivals(&meanings[i], &meanings[j])) {
                    TRY(settle_rivals(importer, i, j, error));
                }
            }
        }
    }
    if (nth_track(importer, 2) >= 0 && !importer->options->track &&
        meaning_find(importer, QUANTITY_X, "base") < 0) {
        buffer_add(importer->notes, "there are several tracks: ");
        list_tracks(importer, importer->notes);
        buffer_add(importer->notes, "; --track names the bottle's, or --cap and --base the two "
                                    "that give its angle\n");
    }
    return STATUS_OK;
}
