/* Any bytes are a table or get a message, under any options. A table has rows and no infinity, a
 * measurement has no name twice, and either makes a figure or gets a message. */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "figure/gnuplot.h"
#include "physics/spec.h"
#include "table/import/import.h"
#include "text/file.h"

static const struct import_options OPTIONS[] = {
    {.spare_ours = true},
    {.angles = "deg", .slow = 8, .mirror = true, .upright = 1},
    {.angles = "rad", .decimal = DECIMAL_COMMA, .lengths = "0.4mm", .fps = 240},
    {.angles = "deg", .decimal = DECIMAL_POINT, .cap = "1", .base = "2"},
    {.angles = "rad", .maps = {"t=1", "theta=2"}, .map_count = 2, .track = "1"},
    {.angles = "deg", .maps = {"-y cap=3"}, .map_count = 1, .brief = true, .track = "CM"},
};

static void check_table(const struct table *table)
{
    if (table->column_count == 0 || table->row_count == 0) {
        abort();
    }
    for (int i = 0; i < table->column_count; i++) {
        if (table_find(table, table->columns[i].name) != i && !table_is_ours(table) &&
            !table_is_sweep(table)) {
            abort();
        }
        for (size_t row = 0; row < table->row_count; row++) {
            if (isinf(table->columns[i].values[row])) {
                abort();
            }
        }
    }
}

static void make_figure(struct figure_source *source)
{
    static struct figure figure;
    const struct figure_request request = {.from = AUTO, .to = AUTO};
    struct buffer script = {0};
    struct error error;
    figure = (struct figure){0};
    if (figure_of_tables(&figure, source, 1, &request, &error) == STATUS_OK) {
        script_add_figure(&script, &figure, true);
    }
    buffer_free(&script);
    figure_free(&figure);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    struct figure_source source = {0};
    struct error error;
    struct buffer text = {0};
    buffer_add_bytes(&text, (const char *)bytes, count);
    if (decode_text(&text, &error) == STATUS_OK &&
        import_text(text.bytes, &OPTIONS[count % COUNT_OF(OPTIONS)], &source.table, NULL, &error) ==
            STATUS_OK) {
        check_table(&source.table);
        make_figure(&source);
        table_free(&source.table);
    }
    buffer_free(&text);
    return 0;
}
