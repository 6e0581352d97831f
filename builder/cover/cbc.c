/* The integer program of a set cover, solved by the program `cbc`.
 *
 * CBC can overrun its own time limit by minutes, so it runs as a child that can be killed. Its
 * answer is checked before it is used.
 */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "builder/cover/kernel.h"
#include "game/support/bytes.h"

/* CBC is told to stop a little early, which leaves it time to write the best that it has. */
static const double OWN_SHARE_OF_TIME = 0.85;

typedef struct {
    char folder[PATH_MAX - 16], model[PATH_MAX], start[PATH_MAX], answer[PATH_MAX];
} solver_files;

static pc_status fail_file(const char *path, pc_error *error)
{
    return FAIL(error, PC_ERR_SYSTEM, "cannot write %s for the set cover solver: %s", path,
                strerror(errno));
}

static pc_status make_files(solver_files *files, pc_error *error)
{
    const char *parent = getenv("TMPDIR");
    (void)snprintf(files->folder, sizeof files->folder, "%s/pcbase-XXXXXX",
                   parent && *parent == '/' ? parent : "/tmp");
    if (!mkdtemp(files->folder))
        return fail_file(files->folder, error);
    (void)snprintf(files->model, sizeof files->model, "%s/model.lp", files->folder);
    (void)snprintf(files->start, sizeof files->start, "%s/start.txt", files->folder);
    (void)snprintf(files->answer, sizeof files->answer, "%s/answer.txt", files->folder);
    return PC_OK;
}

static void remove_files(const solver_files *files)
{
    unlink(files->model);
    unlink(files->start);
    unlink(files->answer);
    rmdir(files->folder);
}

/* Frees the text. */
static pc_status write_text(const char *path, byte_buffer *text, pc_error *error)
{
    FILE *file = text->failed ? NULL : fopen(path, "we");
    bool written = file && fwrite(text->data, 1, text->size, file) == text->size;
    written = file && fclose(file) == 0 && written;
    pc_status status = written ? PC_OK : fail_file(path, error);
    buffer_free(text);
    return status;
}

static pc_status write_model(const cover_kernel *kernel, const char *path, pc_error *error)
{
    byte_buffer text = {0};
    buffer_printf(&text, "Minimize\n size:");
    for (size_t set = 0; set < kernel->sets.rows; set++)
        buffer_printf(&text, " + x%zu\n", set);
    buffer_printf(&text, "Subject To\n");
    for (size_t element = 0; element < kernel->elements.rows; element++) {
        buffer_printf(&text, " e%zu:", element);
        FOR_EACH_BIT (set, matrix_row(&kernel->elements, element), kernel->elements.words)
            buffer_printf(&text, " + x%zu\n", set);
        buffer_printf(&text, " >= 1\n");
    }
    buffer_printf(&text, "Binaries\n");
    for (size_t set = 0; set < kernel->sets.rows; set++)
        buffer_printf(&text, " x%zu\n", set);
    buffer_printf(&text, "End\n");
    return write_text(path, &text, error);
}

static pc_status write_start(const cover_kernel *kernel, const bool *taken, const char *path,
                             pc_error *error)
{
    byte_buffer text = {0};
    for (size_t set = 0; set < kernel->sets.rows; set++)
        buffer_printf(&text, "%zu x%zu %d\n", set, set, taken[set]);
    return write_text(path, &text, error);
}

static bool start_solver(solver_files *files, double seconds, pid_t *child)
{
    char limit[32];
    (void)snprintf(limit, sizeof limit, "%.0fe-3", 1000 * seconds * OWN_SHARE_OF_TIME);
    char *arguments[] = {"cbc",       files->model, "-timeMode", "elapsed",   "-seconds",    limit,
                         "-mipstart", files->start, "-solve",    "-solution", files->answer, NULL};
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0)
        return false;
    bool ready = true;
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        ready &= posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0) == 0;
    bool started = ready && posix_spawnp(child, "cbc", &actions, NULL, arguments, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return started;
}

/* Returns once the child has ended or been killed. */
static pc_status await_solver(pid_t child, double seconds, bool *killed, job *work, pc_error *error)
{
    const struct timespec pause = {.tv_nsec = 2000000};
    double start = job_clock();
    while (waitpid(child, NULL, WNOHANG) == 0) {
        double spent = job_clock() - start;
        pc_status status = job_check(work, error);
        if (status != PC_OK || spent > seconds) {
            kill(child, SIGKILL);
            while (waitpid(child, NULL, 0) < 0 && errno == EINTR)
                continue;
            *killed = true;
            return status;
        }
        job_report(work, "smallest set (seconds)", (uint64_t)spent, (uint64_t)seconds);
        nanosleep(&pause, NULL);
    }
    return job_check(work, error);
}

/* A status line, then "NUMBER xSET VALUE COST" for each set. */
static cover_proof read_answer(const char *path, size_t set_count, uint64_t *picked)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return COVER_NO_SOLVER;
    char line[256];
    cover_proof proof = COVER_NO_SOLVER;
    if (fgets(line, sizeof line, file))
        proof = strncmp(line, "Optimal", strlen("Optimal")) == 0 ? COVER_PROVED : COVER_TIMED_OUT;
    while (proof != COVER_NO_SOLVER && fgets(line, sizeof line, file)) {
        char *at = strchr(line, 'x');
        size_t set = at ? strtoul(at + 1, &at, 10) : SIZE_MAX;
        if (set < set_count && strtod(at, NULL) > 0.5)
            bitset_add(picked, set);
    }
    (void)fclose(file);
    return proof;
}

static bool improves(const cover_kernel *kernel, const uint64_t *picked, const bool *taken)
{
    const bit_matrix *elements = &kernel->elements;
    for (size_t element = 0; element < elements->rows; element++) {
        uint64_t holders = 0;
        for (size_t i = 0; i < elements->words; i++)
            holders |= matrix_row(elements, element)[i] & picked[i];
        if (!holders)
            return false;
    }
    return bitset_count(picked, elements->words) <= kernel_count_taken(kernel, taken);
}

static pc_status adopt_answer(const cover_kernel *kernel, const char *path, bool *taken,
                              cover_proof *proof, job *work, pc_error *error)
{
    uint64_t *picked = job_alloc(work, kernel->elements.words, sizeof *picked, error);
    if (!picked)
        return PC_ERR_MEMORY;
    *proof = read_answer(path, kernel->sets.rows, picked);
    if (improves(kernel, picked, taken))
        for (size_t set = 0; set < kernel->sets.rows; set++)
            taken[set] = bitset_has(picked, set);
    else if (*proof == COVER_PROVED)
        *proof = COVER_NO_SOLVER;
    job_free(picked);
    return PC_OK;
}

static pc_status solve_in(solver_files *files, const cover_kernel *kernel, double seconds,
                          bool *taken, cover_proof *proof, job *work, pc_error *error)
{
    TRY(write_model(kernel, files->model, error));
    TRY(write_start(kernel, taken, files->start, error));
    pid_t child;
    *proof = COVER_NO_SOLVER;
    if (!start_solver(files, seconds, &child))
        return PC_OK;
    bool killed = false;
    TRY(await_solver(child, seconds, &killed, work, error));
    *proof = COVER_TIMED_OUT;
    return killed ? PC_OK : adopt_answer(kernel, files->answer, taken, proof, work, error);
}

pc_status kernel_run_cbc(const cover_kernel *kernel, double seconds, bool *taken,
                         cover_proof *proof, job *work, pc_error *error)
{
    solver_files files;
    TRY(make_files(&files, error));
    pc_status status = solve_in(&files, kernel, seconds, taken, proof, work, error);
    remove_files(&files);
    return status;
}
