/* film SCENE VIDEO   makes the video that the tournament guide starts from. */
#include <stdio.h>
#include <stdlib.h>

#include "support/filmed_toss.h"

enum {
    HEIGHT = 720, /* pixels */
};

int main(int argc, char **argv)
{
    struct error error = {.message = "usage: film SCENE VIDEO"};
    if (argc != 3 || film_toss(argv[1], HEIGHT, argv[2], &error) != STATUS_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
