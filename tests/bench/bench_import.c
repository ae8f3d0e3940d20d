/* Importing a long Tracker export and writing it as CSV: does the cost follow the size? */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/maths.h"
#include "bench/usage.h"
#include "table/import/import.h"

/* The least first, because a process's peak memory never falls. */
static const int ROWS[] = {100000, 1000000};

/* Tabs, decimal commas and wrapped degrees. Returns the size in bytes. */
static double write_export(FILE *file, int rows)
{
    fputs("bottle\nt\tx\ty\tθ\n", file);
    for (int row = 0; row < rows; row++) {
        char line[100];
        double t = row / 240.0;
        snprintf(line, sizeof line, "%.9E\t%.9E\t%.9E\t%.9E\n", t, cos(t), sin(t),
                 wrap_angle(20 * t) / DEGREE);
        for (char *point = line; (point = strchr(point, '.'));) {
            *point = ',';
        }
        fputs(line, file);
    }
    return (double)ftell(file);
}

static enum status measure(int rows, struct error *error)
{
    char path[] = "/tmp/bottleflip-bench-XXXXXX";
    int descriptor = mkstemp(path);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file) {
        return FAIL(error, STATUS_FAILED, "cannot write %s", path);
    }
    double bytes = write_export(file, rows);
    fclose(file);

    struct table table;
    double start = usage_cpu_seconds();
    enum status status = import_file(path, NULL, &table, NULL, error);
    double read = usage_cpu_seconds();
    if (status == STATUS_OK) {
        status = table_save(&table, path, true, error);
    }
    double end = usage_cpu_seconds();
    double peak = (double)usage_peak_memory();
    printf("| %zu | %.1f | %.2f | %.2f | %.2f | %.0f | %.1f |\n", table.row_count, bytes / 1e6,
           read - start, end - read, 1e6 * (end - start) / rows, peak / 1e6, peak / bytes);
    table_free(&table);
    unlink(path);
    return status;
}

int main(void)
{
    puts("| Rows imported | File, MB | Reading, CPU s | Writing, CPU s | Both, µs a row | Peak "
         "memory, MB | Over the file's size |");
    puts("|---|---|---|---|---|---|---|");
    for (int i = 0; i < COUNT_OF(ROWS); i++) {
        struct error error;
        if (measure(ROWS[i], &error) != STATUS_OK) {
            fprintf(stderr, "%s\n", error.message);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
