/* Any bytes are a scenario or get a message, and a scenario that is written reads back the same. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scenario/scenario.h"
#include "text/file.h"

static void check_round_trip(const struct scenario *scenario)
{
    struct buffer first = {0};
    struct buffer second = {0};
    struct scenario again;
    struct error error;
    scenario_write(scenario, SCENARIO_COMPLETE, &first);
    if (scenario_parse(&again, buffer_text(&first), "written", &error) != STATUS_OK) {
        fprintf(stderr, "%s\n%s\n", buffer_text(&first), error.message);
        abort();
    }
    scenario_write(&again, SCENARIO_COMPLETE, &second);
    if (strcmp(buffer_text(&first), buffer_text(&second)) != 0) {
        fprintf(stderr, "%s\nreads back as\n%s\n", buffer_text(&first), buffer_text(&second));
        abort();
    }
    scenario_free(&again);
    buffer_free(&first);
    buffer_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    struct buffer text = {0};
    struct scenario scenario;
    struct error error;
    buffer_add_bytes(&text, (const char *)bytes, count);
    if (decode_text(&text, &error) == STATUS_OK &&
        scenario_parse(&scenario, buffer_text(&text), "fuzz", &error) == STATUS_OK) {
        if (scenario_check(&scenario, &error) == STATUS_OK) {
            check_round_trip(&scenario);
        }
        scenario_free(&scenario);
    }
    buffer_free(&text);
    return 0;
}
