/* The names of a recording's files. */
#include "session/recorder.h"
#include "text/words.h"

char *recorder_default_path(const struct scenario *scenario, char path[PATH_SIZE])
{
    const char *stem = scenario->name[0] ? scenario->name : "recording";
    bool is_classic = scenario->record.columns == COLUMNS_CLASSIC;
    return output_fresh_name(path, is_classic ? "water_trajectory" : stem, ".csv");
}

bool recorder_keeps_scenario(const char *csv_path)
{
    return !path_is_stream(csv_path);
}

bool recorder_scenario_path(const char *csv_path, char path[PATH_SIZE])
{
    /* In "fill0.3" the dot starts no extension, and "fill0.4" must not get the same scenario. */
    const char *dot = strrchr(csv_path, '.');
    if (dot && !is_letter(dot[1])) {
        return snprintf(path, PATH_SIZE, "%s.ini", csv_path) < PATH_SIZE;
    }
    return path_with_extension(path, csv_path, ".ini");
}
