#include "validation/report.h"

#include <stdarg.h>

#include "validation/rig.h"

void row_begin(const char *what, ...)
{
    va_list arguments;
    va_start(arguments, what);
    char text[200];
    vsnprintf(text, sizeof text, what, arguments);
    va_end(arguments);
    printf("| %-58s ", text);
}

static void row_end(double reference, double ours, const char *error, const char *target,
                    const char *result)
{
    char known[32] = "";
    if (!isnan(reference)) {
        snprintf(known, sizeof known, "%.4g", reference);
    }
    printf("| %9s | %9.4g | %9s | %-13s | %-6s |\n", known, ours, error, target, result);
    fflush(stdout);
}

const char *row_result(enum row_claim claim, bool on_target)
{
    if (claim == KNOWN_MISS) {
        return on_target ? "STALE" : "miss";
    }
    return on_target ? "pass" : "FAIL";
}

void row_within_share(enum row_claim claim, double reference, double ours, double share)
{
    char error[32];
    char target[32];
    snprintf(error, sizeof error, "%+.1f %%", 100 * (ours / reference - 1));
    snprintf(target, sizeof target, "within %g %%", 100 * share);
    row_end(reference, ours, error, target, row_result(claim, fabs(ours / reference - 1) <= share));
}

static void row_with_difference(double reference, double ours, const char *target,
                                const char *result)
{
    char error[32] = "";
    if (!isnan(reference)) {
        snprintf(error, sizeof error, "%+.2g", ours - reference);
    }
    row_end(reference, ours, error, target, result);
}

void row_within(enum row_claim claim, double reference, double ours, double tolerance)
{
    char target[32];
    snprintf(target, sizeof target, "within %g", tolerance);
    row_with_difference(reference, ours, target,
                        row_result(claim, fabs(ours - reference) <= tolerance));
}

void row_at_most(enum row_claim claim, double reference, double ours, double limit)
{
    char target[32];
    snprintf(target, sizeof target, "at most %.3g", limit);
    row_with_difference(reference, ours, target, row_result(claim, ours <= limit));
}

void row_between(enum row_claim claim, double reference, double ours, double low, double high)
{
    char target[32];
    snprintf(target, sizeof target, "%.3g to %.3g", low, high);
    row_with_difference(reference, ours, target, row_result(claim, ours >= low && ours <= high));
}

void row_shown(double reference, double ours)
{
    row_with_difference(reference, ours, "", "");
}

static void cannot_write(const struct report *report)
{
    struct error error;
    require(FAIL(&error, STATUS_FAILED, "cannot write in the folder %s", report->folder), &error);
}

void curve_open(struct report *report, const char *name)
{
    if (report->folder) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s.dat", report->folder, name);
        report->curve = fopen(path, "wb");
        if (!report->curve) {
            cannot_write(report);
        }
    }
}

void curve_break(struct report *report)
{
    curve_add(report, "\n");
}

void curve_add(struct report *report, const char *format, ...)
{
    if (report->curve) {
        va_list arguments;
        va_start(arguments, format);
        vfprintf(report->curve, format, arguments);
        va_end(arguments);
        fputc('\n', report->curve);
    }
}

void curve_close(struct report *report)
{
    if (report->curve && fclose(report->curve) != 0) {
        cannot_write(report);
    }
    report->curve = NULL;
}
