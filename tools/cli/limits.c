/* --threads, --memory, --time-limit and Ctrl-C. */
#include <ctype.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <strings.h>

#include "game/support/job.h"
#include "tools/cli/request.h"

static int interrupted;

static void note_interrupt(int signal_number)
{
    (void)signal_number;
    __atomic_store_n(&interrupted, 1, __ATOMIC_RELAXED);
}

bool cli_interrupted(void)
{
    return __atomic_load_n(&interrupted, __ATOMIC_RELAXED);
}

/* The first signal asks the work to stop in good order; a second ends the process. */
static void catch_interrupts(void)
{
    static bool caught;
    if (caught)
        return;
    caught = true;
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

static pc_status read_memory(const char *text, uint64_t *bytes, pc_error *error)
{
    static const char units[] = "KMGT";
    char *end;
    double size = strtod(text, &end);
    end += strspn(end, " ");
    const char *unit = *end ? strchr(units, toupper((unsigned char)*end)) : NULL;
    if (unit) {
        size = ldexp(size, 10 * (int)(unit - units + 1));
        end += strcasecmp(end + 1, "iB") == 0 ? 2 : 1;
    }
    /* A small bare number was surely not meant as bytes. */
    if ((*end && strcasecmp(end, "B") != 0) || !(size >= (unit ? 1 : 0x1p20) && size < 0x1p60))
        return FAIL(error, PC_ERR_INPUT, "--memory takes a size such as 512M or 8G, not '%s'",
                    text);
    *bytes = (uint64_t)size;
    return PC_OK;
}

pc_status cli_limits(cli_request *request, pc_limits *limits, pc_error *error)
{
    int64_t threads = 0;
    TRY(cli_integer(request, "threads", 1, JOB_MAX_THREADS, &threads, error));
    *limits = (pc_limits){.threads = (int32_t)threads,
                          .cancel = &interrupted,
                          .progress = progress_report,
                          .progress_context = &request->run->progress};
    TRY(cli_number(request, "time-limit", 0, 1e9, &limits->seconds, error));
    const char *memory = cli_value(request, "memory");
    if (memory)
        TRY(read_memory(memory, &limits->memory_bytes, error));
    catch_interrupts();
    return PC_OK;
}
