#include "support/run.h"

enum status process_run(const char *const *arguments, const char *input,
                        struct process_result *result, struct error *error)
{
    struct process process;
    enum status status = process_start(arguments, PIPE_TO_STDIN, NULL, &process, error);
    *result = (struct process_result){.found = process.found, .exit_code = -1};
    if (status == STATUS_OK) {
        fputs(input, process.pipe); /* if it stops reading, its exit code tells */
        process_finish(&process, false, result);
    }
    return status;
}
