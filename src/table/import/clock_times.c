/* Clock times as seconds: "0:00:01:04", "01:02.5", "2024-05-12T14:03:22.120Z", "2:03:22 PM". */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "table/import/raw_table.h"
#include "text/number.h"
#include "text/words.h"

static const double HOUR = 3600, DAY = 86400; /* s */
static const char DIGITS[] = "0123456789";

/* Reads "h:mm:ss" or "m:ss.s", with any fraction. Returns what follows, or NULL. */
static const char *scan_time(const char *text, bool has_date, double *seconds)
{
    bool has_short_hour = text[1] == ':';
    int parts = 0;
    size_t length = 0;
    *seconds = 0;
    do {
        text += parts > 0;
        length = strspn(text, DIGITS);
        if (length < 1 || length > 2) {
            return NULL;
        }
        *seconds = 60 * *seconds + (double)strtol(text, NULL, 10);
        text += length;
    } while (++parts < 3 && *text == ':');

    length = *text && strchr(".,:", *text) ? strspn(text + 1, DIGITS) : 0;
    double fraction = 0;
    if (*text == ':' && length > 0) {
        /* Kinovea writes hundredths or thousandths here, and a sensor milliseconds. In an editor's
         * "00:00:01:04" they are frames, at a rate that it does not give. */
        if (length > 3 || (length < 3 && !has_date && !has_short_hour)) {
            return NULL;
        }
        fraction = (double)strtol(text + 1, NULL, 10) / (length == 3 || has_date ? 1000 : 100);
    } else if (length > 0) {
        number_scan(text, DECIMAL_EITHER, &fraction);
    }
    *seconds += fraction;
    /* "12:30" could be hours or minutes. */
    return parts == 3 || (parts == 2 && length > 0) ? text + length + (length > 0) : NULL;
}

double clock_read(struct clock_column *column, const char *text)
{
    size_t minus = text_minus_length(text); /* before the moment that a video's clock calls zero */
    text += minus;
    const char *start = strchr(text, ':');
    while (start && start > text && is_digit(start[-1])) {
        start--;
    }
    size_t date_length = start ? (size_t)(start - text) : 0;
    if (!start || date_length >= sizeof column->date ||
        (date_length > 0 && (date_length < 6 || strcspn(text, DIGITS) >= date_length))) {
        return NAN;
    }
    double seconds;
    const char *rest = scan_time(start, date_length > 0, &seconds);
    if (!rest) {
        return NAN;
    }
    rest = text_skip_spaces(rest);
    if (text_starts_with(rest, "am") || text_starts_with(rest, "pm")) {
        seconds = fmod(seconds, DAY / 2) + (to_lower(*rest) == 'p' ? DAY / 2 : 0);
        rest += 2;
    }
    if (rest[strspn(rest, " ZUTCGM+-:0123456789")] != '\0') { /* only a time zone may follow */
        return NAN;
    }
    seconds = minus > 0 ? -seconds : seconds;
    if (column->count++ == 0) {
        column->origin = date_length > 0 || seconds >= HOUR ? seconds : 0;
    } else if (seconds < column->last - DAY / 2) {
        column->origin -= DAY; /* midnight has passed */
    } else {
        column->skips_days |= strncmp(column->date, text, date_length) != 0;
    }
    column->last = seconds;
    memcpy(column->date, text, date_length);
    return round((seconds - column->origin) * 1e9) / 1e9;
}
