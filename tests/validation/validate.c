/* Runs one case, and prints its rows of the table. `make validate` runs them all. */
#include <stdlib.h>

#include "validation/cases.h"

static const struct {
    const char *name;
    void (*run)(struct report *report, int droplets);
} CASES[] = {
    {"slosh", validate_slosh},
    {"still", validate_still},
    {"dam", validate_dam},
    {"inertia", validate_inertia},
    {"spheric", validate_spheric},
    {"viscosity", validate_viscosity},
    {"rigid", validate_rigid},
    {"touchdown", validate_touchdown},
    {"bounce", validate_bounce},
    {"spin", validate_spin},
    {"success", validate_success},
    {"cavity", validate_cavity},
    {"conservation", validate_conservation},
    {"drops", validate_drops},
    {"window", validate_window},
    {"seeds", validate_seeds},
    {"assumptions", validate_assumptions},
    {"energy", validate_energy},
    {"openfoam", validate_openfoam},
    {"scatter", validate_scatter},
    {"video", validate_video},
    {"flips", validate_flips},
    {"prediction", validate_prediction},
};

static const int FEWEST_DROPLETS = 400;

int main(int argc, char **argv)
{
    char *end = NULL;
    long droplets = argc == 3 || argc == 4 ? strtol(argv[2], &end, 10) : 0;
    bool usable = droplets >= FEWEST_DROPLETS && droplets <= MAX_DROPLETS / 2 && *end == '\0';
    for (int i = 0; usable && i < COUNT_OF(CASES); i++) {
        if (strcmp(argv[1], CASES[i].name) == 0) {
            CASES[i].run(&(struct report){.folder = argv[3]}, (int)droplets);
            return EXIT_SUCCESS;
        }
    }
    fprintf(stderr,
            "usage: validate CASE DROPLETS [FOLDER]\nDROPLETS: %d to %d\nCASE:", FEWEST_DROPLETS,
            MAX_DROPLETS / 2);
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        fprintf(stderr, " %s", CASES[i].name);
    }
    fprintf(stderr, "\n");
    return 2;
}
